/** @file Moves about the game, and adds moves to it. */

import { state, update } from '../state.js';
import { turn } from './fen.js';
import { extend, isFinished, lineEnd, path } from './tree.js';

/** @import { Game, Ply } from '../wire.js' */

/** The node on the board. */
export const here = () => state.game.nodes[state.current];

/**
 * @param {number} id
 * @param {Game} game
 */
export function goTo(id, game = state.game) {
  const stays = id === state.current && game.nodes[id].fen === here().fen;
  update({ game, current: id });
  if (stays) return;
  update({
    visit: state.visit + 1,
    picked: null,
    spotlight: null,
    remark: null,
    analysis: null,
    measured: false,
  });
}

export const back = () => goTo(here().parent ?? 0);
export const forward = () => goTo(here().children[0] ?? state.current);
export const toStart = () => goTo(0);
export const toEnd = () => goTo(lineEnd(state.game, state.current));

/** @param {1 | -1} step Goes to the next or the previous variation at the latest fork. */
export function switchVariation(step) {
  const { nodes } = state.game;
  const siblings = (/** @type {number} */ id) => nodes[nodes[id].parent ?? 0].children;
  const fork = path(state.game, state.current).findLast((id) => siblings(id).length > 1);
  if (fork === undefined) return;
  const choices = siblings(fork);
  goTo(choices[(choices.indexOf(fork) + step + choices.length) % choices.length]);
}

/** Against the engine, the user moves only one side's pieces, and only in the latest position. */
export function mayMove() {
  if (state.drill) return turn(here().fen) === turn(state.game.nodes[0].fen);
  const over = here().children.length > 0 || isFinished(state.game);
  return !state.play || (!over && turn(here().fen) === state.play.side);
}

/** @param {Ply[]} plies */
export function play(plies) {
  const { game, id } = extend(state.game, state.current, plies);
  goTo(id, game);
}
