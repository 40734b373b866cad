/** @file A game with its variations. Nodes keep their numbers, and a change makes a new game. */

import { turn } from './fen.js';

/** @import { Game, Node, Ply } from '../wire.js' */

/**
 * The nodes that lead to `id`, from the first move to `id` itself.
 * @param {Game} game
 * @param {number} id
 */
export function path(game, id) {
  const ids = [];
  for (let at = id; at !== 0; at = game.nodes[at].parent ?? 0) ids.push(at);
  return ids.reverse();
}

/**
 * The last node of the line that goes on from `id`.
 * @param {Game} game
 * @param {number} id
 */
export function lineEnd(game, id) {
  let at = id;
  while (game.nodes[at].children.length > 0) at = game.nodes[at].children[0];
  return at;
}

/** @param {Game} game */
export const mainLine = (game) => path(game, lineEnd(game, 0));

/**
 * A position as the server takes it: with its history, which repetition depends on.
 * @param {Game} game
 * @param {number} id
 */
export const history = (game, id) => ({
  fen: game.nodes[0].fen,
  moves: path(game, id).map((at) => game.nodes[at].uci),
});

/**
 * @param {Game} game
 * @param {number} id
 * @param {Partial<Node>} change
 * @returns {Game}
 */
export const edit = (game, id, change) => ({
  ...game,
  nodes: game.nodes.with(id, { ...game.nodes[id], ...change }),
});

/** @param {Ply} ply */
export const isNull = ({ uci }) => uci === '0000';

/**
 * Gives `changed` the result of its main line. A result stays with the move after which it was
 * given, and so it comes back with that move.
 * @param {Game} old
 * @param {Game} changed
 * @returns {Game}
 */
function withResult(old, changed) {
  const [was, end] = [lineEnd(old, 0), lineEnd(changed, 0)];
  if (was === end) return changed;
  const given = (/** @type {Game} */ game) =>
    [0, ...mainLine(game)].map((id) => game.nodes[id].result).findLast(Boolean);
  const { Result = '*' } = old.tags;
  const game = Result === '*' || given(old) ? changed : edit(changed, was, { result: Result });
  const { san, fen } = game.nodes[end];
  const mate = san.endsWith('#') && (turn(fen) === 'black' ? '1-0' : '0-1');
  const result = mate || (given(game) ?? '*');
  return result === Result ? game : { ...game, tags: { ...game.tags, Result: result } };
}

/**
 * Plays moves from `id`, along the nodes that already have them.
 * @param {Game} game
 * @param {number} id
 * @param {Ply[]} plies
 */
export function extend(game, id, plies) {
  let grown = game;
  let at = id;
  for (const { uci, san, from, to, fen } of plies) {
    const { children } = grown.nodes[at];
    let next = children.find((child) => grown.nodes[child].uci === uci);
    if (next === undefined) {
      next = grown.nodes.length;
      grown = edit(grown, at, { children: [...children, next] });
      const notes = { preface: '', comment: '', glyphs: [] };
      grown.nodes.push({ uci, san, from, to, fen, parent: at, children: [], ...notes });
    }
    at = next;
  }
  return { game: withResult(game, grown), id: at };
}

/**
 * Cuts off a move and all that follows it.
 * @param {Game} game
 * @param {number} id
 */
export function remove(game, id) {
  const parent = game.nodes[id].parent ?? 0;
  const children = game.nodes[parent].children.filter((at) => at !== id);
  return withResult(game, edit(game, parent, { children }));
}

/**
 * Makes the line to `id` the main line.
 * @param {Game} game
 * @param {number} id
 */
export function promote(game, id) {
  const changed = path(game, id).reduce((promoted, at) => {
    const parent = game.nodes[at].parent ?? 0;
    const others = game.nodes[parent].children.filter((child) => child !== at);
    return edit(promoted, parent, { children: [at, ...others] });
  }, game);
  return withResult(game, changed);
}

/**
 * A game with no moves.
 * @param {string} fen
 * @param {Game['tags']} tags
 * @returns {Game}
 */
export function startingAt(fen, tags = {}) {
  const notes = { preface: '', comment: '', glyphs: [] };
  const start = { uci: '', san: '', from: '', to: '', fen, parent: null, children: [], ...notes };
  return { tags, nodes: [start] };
}

/** @param {Game} game */
export const isFinished = ({ tags }) => (tags.Result ?? '*') !== '*';
