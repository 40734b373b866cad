/** @file The changes that lose moves, and undoing and redoing them. */

import { byId } from '../dom.js';
import { dismiss } from '../notice.js';
import { state, update, watch } from '../state.js';
import { setAside } from './earlier.js';
import { goTo } from './navigation.js';

/** @typedef {import('../state.js').Drill['before']} Snapshot */

/** @type {Snapshot[]} */
const done = [];
/** @type {Snapshot[]} */
const undone = [];

/** @returns {Snapshot} The user's own game, which a drill only borrows the board from. */
export function snapshot() {
  const { game, current, flipped, review, play } = state.drill?.before ?? state;
  return { game, current, flipped, review, play };
}

/** @param {Snapshot} snapshot */
export function show({ game, current, flipped, review, play }) {
  goTo(current, game);
  update({ flipped, review, play, drill: null });
}

/** @param {() => void} change */
export function undoably(change) {
  done.push(snapshot());
  undone.length = 0;
  change();
}

/**
 * Puts another game on the board. The one that was there stays among the earlier games.
 * @param {import('../wire.js').Game} game
 * @param {number} current
 */
export function replaceGame(game, current = 0) {
  const { flipped } = snapshot();
  dismiss();
  setAside(snapshot());
  undoably(() => show({ game, current, flipped, review: null, play: null }));
}

/**
 * @param {Snapshot[]} from
 * @param {Snapshot[]} to
 */
function step(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(snapshot());
  setAside(snapshot());
  show(next);
}

export const undo = () => step(done, undone);
export const redo = () => step(undone, done);

export function startUndo() {
  const [back, again] = [byId('undo', HTMLButtonElement), byId('redo', HTMLButtonElement)];
  back.onclick = undo;
  again.onclick = redo;
  watch(
    () => [done.length, undone.length],
    () => {
      back.disabled = done.length === 0;
      again.disabled = undone.length === 0;
    },
  );
}
