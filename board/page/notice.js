/** @file The bar that says what has just happened, or gone wrong. */

import { part } from './dom.js';

export function dismiss() {
  part('notice').hidden = true;
}

/** @param {string} text */
export function tell(text) {
  part('notice-text').textContent = text;
  part('notice-close').onclick = dismiss;
  part('notice').hidden = false;
}
