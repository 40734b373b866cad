/** @file The bar that says what has just happened, or gone wrong. */

import { part } from './dom.js';

/** An offer to undo goes away after this long. Anything else stays until it is dismissed. */
const UNDO_MILLISECONDS = 10_000;
let timer = 0;

export function dismiss() {
  part('notice').hidden = true;
}

/**
 * @param {string} text
 * @param {() => void} [undo]
 */
export function tell(text, undo) {
  part('notice-text').textContent = text;
  part('notice-undo').hidden = !undo;
  part('notice-undo').onclick = () => {
    dismiss();
    undo?.();
  };
  part('notice-close').onclick = dismiss;
  part('notice').hidden = false;
  clearTimeout(timer);
  if (undo) timer = setTimeout(dismiss, UNDO_MILLISECONDS);
}
