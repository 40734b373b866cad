/** @file Shows, on the board and under it, whatever is pointed at. */

import { moveNumber } from '../game/fen.js';
import { here } from '../game/navigation.js';
import { isNull } from '../game/tree.js';
import { Latest, ask, complain } from '../server.js';
import { state, update } from '../state.js';
import { counted, pieceName, signed } from '../words.js';

/** @import { Effect, Ply } from '../wire.js' */

/** The pieces that a move's caption names. */
const NAMED = 3;
const latest = new Latest();

/** @param {typeof state.spotlight} spotlight */
export function spotlight(spotlight) {
  latest.renew();
  update({ spotlight });
}

/**
 * Shows what a move gains and gives up.
 * @param {Ply} ply
 * @param {string} fen The position before it.
 */
export function pointAtMove(ply, fen = here().fen) {
  const { visit } = state;
  if (isNull(ply)) return;
  const show = (/** @type {Effect} */ effect) => {
    if (visit !== state.visit) return;
    const { gained, lost, changes, net } = effect;
    const named = changes.slice(0, NAMED).map(({ piece, square, change, captured }) => {
      return `${captured ? 'taken ' : ''}${pieceName(piece)} ${square} ${signed(change)}`;
    });
    const caption =
      `${moveNumber(fen)} ${ply.san} nets ${signed(net)}. The piece gains ` +
      `${counted(gained.length, 'square')} and gives up ${lost.length}` +
      (named.length > 0 ? `. In worth: ${named.join(', ')}.` : '.');
    const marks = [
      ...gained.map(({ square, worth }) => ({
        square,
        kind: 'gained',
        word: 'gains',
        figure: signed(worth),
      })),
      ...lost.map(({ square, worth }) => ({
        square,
        kind: 'lost',
        word: 'loses',
        figure: signed(-worth),
      })),
    ];
    const arrows = [{ from: ply.from, to: ply.to, kind: 'pointed' }];
    const onBoard = [fen, ply.fen].includes(here().fen);
    update({
      spotlight: onBoard ? { marks, arrows, caption } : { marks: [], arrows: [], caption },
    });
  };
  ask('effect', { fen, moves: [ply.uci], model: state.model }, latest.renew()).then(
    show,
    complain(),
  );
}

/**
 * Calls `point` while the mouse or the keyboard is on an element.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {() => void} point
 */
export function pointable(element, point) {
  // An element that is drawn under a resting mouse has not been pointed at.
  let pointing = false;
  element.onpointermove = (event) => {
    if (event.pointerType === 'mouse' && !pointing) point();
    pointing = event.pointerType === 'mouse';
  };
  element.onpointerleave = (event) => {
    if (event.pointerType === 'mouse' && pointing) spotlight(null);
    pointing = false;
  };
  element.onfocus = () => element.matches(':focus-visible') && point();
  element.onblur = () => spotlight(null);
  return element;
}
