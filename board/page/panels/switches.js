/** @file The check boxes that each stand for one flag of the state. */

import { byId } from '../dom.js';
import { state, update, watch } from '../state.js';

/**
 * @param {string} id
 * @param {'engineOn' | 'showThreat' | 'showSquares' | 'showLater' | 'showWeak'} flag
 */
export function bindSwitch(id, flag) {
  const box = byId(id, HTMLInputElement);
  box.onchange = () => update({ [flag]: box.checked });
  watch(
    () => [state[flag]],
    () => (box.checked = state[flag]),
  );
}
