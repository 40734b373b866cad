/** @file Puzzles, one after another. One that is missed comes back at the end. */

import { part } from '../dom.js';
import { turn } from '../game/fen.js';
import { goTo, here, play } from '../game/navigation.js';
import { extend, history, path, startingAt } from '../game/tree.js';
import { show, snapshot } from '../game/undo.js';
import { tell } from '../notice.js';
import { Latest, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital, counted } from '../words.js';

/** @import { Drill, Puzzle } from '../state.js' */

/** A reply that came at once would be missed. */
const PAUSE_MILLISECONDS = 400;
const latest = new Latest();
let isShown = false;

/** @param {Drill} drill */
function present(drill) {
  const [{ fen }] = drill.queue;
  isShown = false;
  goTo(0, startingAt(fen));
  update({ drill, flipped: turn(fen) === 'black', review: null, play: null });
}

/** @param {Puzzle[]} queue */
export function drill(queue) {
  if (queue.length > 0) present({ queue, missed: false, solved: 0, before: snapshot() });
}

/** @param {boolean} isSolved */
function record(isSolved) {
  const { drill, drilled } = state;
  if (!drill || drill.missed) return;
  update({
    drill: { ...drill, missed: !isSolved },
    drilled: { ...drilled, [drill.queue[0].fen]: isSolved },
  });
}

function next() {
  const { drill } = state;
  if (!drill) return;
  const [puzzle, ...rest] = drill.queue;
  const isSolved = part('drill').matches('.right') && !drill.missed;
  const queue = drill.missed ? [...rest, puzzle] : rest;
  const solved = drill.solved + Number(isSolved);
  if (queue.length > 0) return present({ ...drill, queue, solved, missed: false });
  show(drill.before);
  tell(`The drill is over: you solved ${counted(solved, 'puzzle')}.`);
}

/**
 * @param {string} text
 * @param {'open' | 'right' | 'wrong'} outcome
 */
function say(text, outcome) {
  const { queue = [], missed = false } = state.drill ?? {};
  const isLast = queue.length === 1 && !missed;
  part('drill-text').textContent = text;
  part('drill').className = `card ${outcome}`;
  part('drill-again').hidden = outcome !== 'wrong';
  part('drill-show').hidden = outcome === 'right';
  part('drill-next').textContent = outcome !== 'right' ? 'Skip' : isLast ? 'Finish' : 'Next puzzle';
  part('drill-next').classList.toggle('primary', outcome === 'right');
}

/**
 * @param {Puzzle} puzzle
 * @param {string} praise
 */
function solve({ played, reason }, praise) {
  record(true);
  const again = state.drill?.missed ? ' This one will come back.' : '';
  say(`${praise} In the game, ${played.san} ${reason}.${again}`, 'right');
}

function judge() {
  const signal = latest.renew();
  const { drill, game, current } = state;
  const onError = complain(part('drill-error'));
  if (!drill) return;
  const [puzzle] = drill.queue;
  const { played, solution } = puzzle;
  const plies = path(game, current).length;
  const { san, uci, parent } = here();
  const arrows = plies === 0 ? [{ from: played.from, to: played.to, kind: 'threat' }] : [];
  const caption = `${puzzle.title}. Solved: ${drill.solved}. To go: ${drill.queue.length}.`;
  update({ remark: { marks: [], arrows, caption } });
  if (plies === 0) {
    say(`Find a better move for ${capital(turn(puzzle.fen))} than ${played.san}.`, 'open');
  } else if (plies % 2 === 0) {
    say(`✓ Right. The reply is ${san}. What now?`, 'open');
  } else if (uci === solution[plies - 1].uci && plies === solution.length) {
    const line = solution.map((ply) => ply.san).join(' ');
    solve(puzzle, isShown ? `The answer is ${line}.` : `✓ ${san} is the best move.`);
  } else if (uci === solution[plies - 1].uci) {
    say(`✓ ${san}.`, 'open');
    setTimeout(() => signal.aborted || play([solution[plies]]), PAUSE_MILLISECONDS);
  } else {
    const isOld = plies === 1 && uci === played.uci;
    const conclude = (
      /** @type {{ is_good: boolean, reason: string | null }} */ { is_good, reason },
    ) => {
      if (is_good && !isOld)
        return solve(puzzle, `✓ ${san} is as good as ${solution[plies - 1].san}.`);
      record(false);
      say(
        `✗ ${san} ${isOld ? `is the move of the game${reason ? '. It ' : ''}` : ''}${reason ?? ''}.`,
        'wrong',
      );
    };
    const attempt = { ...history(game, parent ?? 0), tried: uci, best: solution[plies - 1].uci };
    follow('attempt', attempt, signal).then(conclude, onError);
    say(`Looking at ${san}…`, 'open');
  }
}

/** @param {number} plies Of the solution, which alone are then on the board. */
function setOut(plies) {
  const [{ fen, solution }] = state.drill?.queue ?? [];
  const { game, id } = extend(startingAt(fen), 0, solution.slice(0, plies));
  goTo(id, game);
}

export function startDrill() {
  part('drill-again').onclick = () => setOut(path(state.game, state.current).length - 1);
  part('drill-next').onclick = next;
  part('drill-stop').onclick = () => {
    show(snapshot());
    update({ remark: null });
  };
  part('drill-show').onclick = () => {
    record(false);
    isShown = true;
    setOut(Infinity);
  };
  watch(() => [state.drill?.queue, state.visit, state.offline], judge);
}
