/** @file Everything that the page shows, and who hears when it changes. */

/** @import { Analysis, Game, Model, Ply, Side, Standing, Verdict, Weights } from './wire.js' */
/** @import { Arrow, Mark } from './board/board.js' */

/**
 * @typedef {object} Play A game against the engine, which goes on at the end of the main line.
 * @property {Side} side The user's.
 * @property {string} opponent
 * @property {Model} model For an opponent that plays the board's model.
 * @property {number} first The node where it began.
 */

/**
 * @typedef {object} Puzzle A position in which a better move is to be found.
 * @property {string} title
 * @property {string} fen
 * @property {Ply} played The mistake.
 * @property {string} reason What is wrong with that.
 * @property {Ply[]} solution
 */

/**
 * @typedef {object} Drill Puzzles, which borrow the board.
 * @property {Puzzle[]} queue The one on the board comes first.
 * @property {boolean} missed Whether that one has had a wrong try, or has been shown.
 * @property {number} solved
 * @property {Pick<Kept, 'game' | 'current' | 'flipped' | 'review' | 'play'>} before
 */

/** @typedef {{ marks: Mark[], arrows: Arrow[], caption: string }} Spotlight */

/**
 * @typedef {object} Kept What survives a reload.
 * @property {Game} game
 * @property {number} current The node on the board.
 * @property {boolean} flipped
 * @property {string} tab
 * @property {Model} model
 * @property {Weights | null} weights The sliders.
 * @property {{ id: string, name: string, weights?: Weights | null } | null} file The model file last loaded.
 * @property {boolean} engineOn
 * @property {number} lineCount
 * @property {boolean} showThreat
 * @property {boolean} showSquares
 * @property {boolean} showLater
 * @property {boolean} showWeak
 * @property {Play | null} play
 * @property {(Verdict & { node: number })[] | null} review
 * @property {Drill | null} drill
 * @property {Record<string, boolean>} drilled Whether each puzzle was solved when last tried, by FEN.
 */

/**
 * @typedef {object} Passing
 * @property {number} visit Counts the positions that have been on the board.
 * @property {string | null} picked
 * @property {Standing | null} standing It lags the board until `measured`.
 * @property {boolean} measured
 * @property {Analysis | null} analysis
 * @property {Spotlight | null} spotlight What is pointed at.
 * @property {Spotlight | null} remark What the position is on the board for. It stays until a move.
 * @property {boolean} reviewing
 * @property {boolean} offline
 */

/** @type {Kept} */
export const KEPT = {
  game: { tags: {}, nodes: [] },
  current: 0,
  flipped: false,
  tab: 'squares',
  model: { name: '' },
  weights: null,
  file: null,
  engineOn: true,
  lineCount: 3,
  showThreat: false,
  showSquares: true,
  showLater: false,
  showWeak: false,
  play: null,
  review: null,
  drill: null,
  drilled: {},
};

/** @type {Readonly<Kept & Passing>} */
export const state = {
  ...KEPT,
  visit: 0,
  picked: null,
  standing: null,
  measured: false,
  analysis: null,
  spotlight: null,
  remark: null,
  reviewing: false,
  offline: false,
};

/** @type {{ inputs: () => unknown[], react: () => void, seen: unknown[] | null }[]} */
const watchers = [];
let scheduled = false;

/** @param {Partial<Kept & Passing>} change Values are replaced, never altered in place. */
export function update(change) {
  Object.assign(state, change);
  if (!scheduled) queueMicrotask(notify);
  scheduled = true;
}

/**
 * Calls `react` at the start, and whenever one of `inputs` has changed.
 * @param {() => unknown[]} inputs
 * @param {() => void} react
 */
export function watch(inputs, react) {
  watchers.push({ inputs, react, seen: null });
  update({});
}

function notify() {
  scheduled = false;
  for (const watcher of watchers) {
    const inputs = watcher.inputs();
    if (watcher.seen?.every((seen, index) => seen === inputs[index])) continue;
    watcher.seen = inputs;
    watcher.react();
  }
}

/** Whether the user is to find a move unaided. */
export const unaided = () => state.play !== null || state.drill !== null;
