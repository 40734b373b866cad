/** @file The buttons and keys that step through the game and switch things on. */

import { pick } from './board/moving.js';
import { byId, part } from './dom.js';
import { back, forward, here, play, switchVariation, toEnd, toStart } from './game/navigation.js';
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

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, ctrlKey, altKey, metaKey, defaultPrevented } = event;
  if (ctrlKey || altKey || metaKey || defaultPrevented || !(target instanceof HTMLElement)) return;
  const isField = target.matches('input:not([type=checkbox]), textarea, select');
  if (isField && key === 'Escape') target.blur();
  if (isField || document.querySelector('dialog[open]') || !Object.hasOwn(KEYS, key)) return;
  if (key === ' ' && target.matches('button, input, summary')) return;
  event.preventDefault();
  KEYS[key]();
}

export function startControls() {
  const buttons = { 'to-start': toStart, back, forward, 'to-end': toEnd, flip, help };
  for (const [id, action] of Object.entries(buttons)) part(id).onclick = action;
  for (const close of document.querySelectorAll('dialog .close')) {
    close.addEventListener('click', () => close.closest('dialog')?.close());
  }
  document.addEventListener('keydown', onKey);
  watch(
    () => [here()],
    () => {
      for (const id of ['to-start', 'back']) part(id).ariaDisabled = `${state.current === 0}`;
      for (const id of ['forward', 'to-end'])
        part(id).ariaDisabled = `${here().children.length === 0}`;
    },
  );
}
