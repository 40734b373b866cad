/** @file A game with its variations. Nodes keep their numbers, and a change makes a new game. */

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
  return { game: grown, id: at };
}

/**
 * Cuts off a move and all that follows it.
 * @param {Game} game
 * @param {number} id
 */
export function remove(game, id) {
  const parent = game.nodes[id].parent ?? 0;
  return edit(game, parent, { children: game.nodes[parent].children.filter((at) => at !== id) });
}

/**
 * Makes the line to `id` the main line.
 * @param {Game} game
 * @param {number} id
 */
export function promote(game, id) {
  return path(game, id).reduce((promoted, at) => {
    const parent = game.nodes[at].parent ?? 0;
    const others = game.nodes[parent].children.filter((child) => child !== at);
    return edit(promoted, parent, { children: [at, ...others] });
  }, game);
}
