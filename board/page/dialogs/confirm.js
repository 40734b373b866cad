/** @file Asks before something that ends a game. */

import { byId, part } from '../dom.js';

/**
 * @param {string} question
 * @param {string} yes What the button says.
 * @param {() => void} action
 */
export function confirm(question, yes, action) {
  const dialog = byId('confirm-dialog', HTMLDialogElement);
  part('confirm-text').textContent = question;
  part('confirm-yes').textContent = yes;
  part('confirm-yes').onclick = () => {
    dialog.close();
    action();
  };
  dialog.showModal();
}
