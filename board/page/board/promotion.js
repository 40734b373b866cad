/** @file Asks what a pawn becomes. */

import { button, byId, part } from '../dom.js';
import { pieceImage } from './board.js';

/**
 * @param {import('./board.js').Board} board
 * @param {string} square Where the pawn arrives.
 * @param {(letter: string) => void} choose Not called if the user backs out.
 */
export function askPromotion(board, square, choose) {
  const dialog = byId('promotion', HTMLDialogElement);
  const choices = [...'qnrb'].map((letter) =>
    button(
      'choice',
      () => choose(letter),
      pieceImage(square[1] === '8' ? letter.toUpperCase() : letter),
    ),
  );
  const { left, top, width } = board.element.getBoundingClientRect();
  const [column, row] = board.place(square);
  // The queen lies on the pawn's square, so a second click there takes it.
  part('promotion-choices').replaceChildren(...choices);
  part('promotion-choices').style.flexDirection = row === 0 ? 'column' : 'column-reverse';
  Object.assign(dialog.style, {
    left: `${left + (column * width) / 8}px`,
    top: `${Math.max(0, top + (row === 0 ? 0 : width / 2))}px`,
    width: `${width / 8}px`,
  });
  // A finger's tap ends in a click, which must not land on what the tap has opened.
  let pressed = false;
  dialog.onpointerdown = () => (pressed = true);
  dialog.addEventListener('click', guard, { capture: true });
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.removeEventListener('click', guard, { capture: true });
  dialog.onkeydown = (event) => {
    const down = row === 0 ? 1 : -1;
    const step = { ArrowDown: down, ArrowUp: -down, ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const at = choices.findIndex((choice) => choice === document.activeElement);
    if (!step) return;
    event.preventDefault();
    choices.at((at + step) % choices.length)?.focus();
  };
  dialog.showModal();

  /** @param {MouseEvent} event */
  function guard(event) {
    if (!pressed && event.detail > 0) event.stopImmediatePropagation();
  }
}
