/** @file The buttons and keys that step through the game and switch things on. */

import { pick } from './board/moving.js';
import { byId, part } from './dom.js';
import { back, forward, here, play, switchVariation, toEnd, toStart } from './game/navigation.js';
import { redo, undo } from './game/undo.js';
import { state, update, watch } from './state.js';

const flip = () => update({ flipped: !state.flipped });
const help = () => byId('help-dialog', HTMLDialogElement).showModal();

function typeMove() {
  if (!part('typed-move').checkVisibility()) update({ tab: 'moves' });
  queueMicrotask(() => part('typed-move').focus());
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: back,
  ArrowRight: forward,
  ArrowUp: () => switchVariation(-1),
  ArrowDown: () => switchVariation(1),
  Home: toStart,
  End: toEnd,
  Escape: () => pick(null),
  ' ': () => play(state.analysis?.lines[0]?.moves.slice(0, 1) ?? []),
  f: flip,
  l: () => update({ engineOn: !state.engineOn }),
  x: () => update({ showThreat: !state.showThreat }),
  s: () => update({ showSquares: !state.showSquares }),
  w: () => update({ showWeak: !state.showWeak }),
  m: typeMove,
  '?': help,
};

/** @type {Record<string, () => void>} */
const CONTROL_KEYS = { z: undo, Z: redo, y: redo };

/** Space presses a control only if the keyboard went to it. */
let byPointer = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, ctrlKey, altKey, metaKey, defaultPrevented } = event;
  if (altKey || defaultPrevented || !(target instanceof HTMLElement)) return;
  const keys = ctrlKey || metaKey ? CONTROL_KEYS : KEYS;
  if (key === 'Tab') byPointer = false;
  const isField = target.matches('input:not([type=checkbox]), textarea, select');
  if (isField && key === 'Escape') target.blur();
  if (isField || document.querySelector('dialog[open]') || !Object.hasOwn(keys, key)) return;
  if (key === ' ' && target.matches('button, input, summary')) {
    if (!byPointer) return;
    target.blur();
  }
  event.preventDefault();
  keys[key]();
}

export function startControls() {
  const buttons = { 'to-start': toStart, back, forward, 'to-end': toEnd, flip, help };
  for (const [id, action] of Object.entries(buttons)) part(id).onclick = action;
  for (const close of document.querySelectorAll('dialog .close')) {
    close.addEventListener('click', () => close.closest('dialog')?.close());
  }
  document.addEventListener('keydown', onKey);
  document.addEventListener('pointerdown', () => (byPointer = true));
  watch(
    () => [here()],
    () => {
      for (const id of ['to-start', 'back']) part(id).ariaDisabled = `${state.current === 0}`;
      for (const id of ['forward', 'to-end'])
        part(id).ariaDisabled = `${here().children.length === 0}`;
    },
  );
}
