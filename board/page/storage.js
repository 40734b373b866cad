/** @file Keeps the state over a reload. Each tab has its own, and a new tab starts from the latest. */

import { tell } from './notice.js';
import { KEPT, state, update, watch } from './state.js';

const KEY = 'elbowroom.1';
const NAMES = /** @type {(keyof typeof KEPT)[]} */ (Object.keys(KEPT));

/** Whether this tab has had the page open before. */
export const isReload = () => sessionStorage.getItem(KEY) !== null;

export function restore() {
  try {
    update(JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? '{}'));
    // A link has no secret, and so `enter.js` looks it up here.
    localStorage.setItem('elbowroom.path', location.pathname);
  } catch (error) {
    tell(`The last game cannot be restored: ${error}`);
  }
}

export function keepSaving() {
  let warned = false;
  watch(
    () => NAMES.map((name) => state[name]),
    () => {
      try {
        const text = JSON.stringify(Object.fromEntries(NAMES.map((name) => [name, state[name]])));
        sessionStorage.setItem(KEY, text);
        localStorage.setItem(KEY, text);
      } catch (error) {
        if (!warned) tell(`The browser will not keep this game over a reload: ${error}`);
        warned = true;
      }
    },
  );
}
