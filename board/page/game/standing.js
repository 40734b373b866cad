/** @file Keeps `state.standing` true to the position and the model. */

import { Latest, ask, complain } from '../server.js';
import { state, update, watch } from '../state.js';
import { history } from './tree.js';

const latest = new Latest();
let pending = Promise.resolve();

export function keepMeasuring() {
  watch(
    () => [state.visit, state.model, state.offline],
    () => {
      const signal = latest.renew();
      pending = ask(
        'standing',
        { ...history(state.game, state.current), model: state.model },
        signal,
      )
        .then((standing) => update({ standing, measured: true }))
        .catch((error) => {
          if (!signal.aborted && !state.measured) update({ standing: null });
          complain()(error);
        });
    },
  );
}

/** The standing of the position on the board, if it has arrived. */
export const standing = () => (state.measured ? state.standing : null);

/**
 * Puts off an action until the legal moves are known, so that a quick hand loses no move.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} action
 * @returns {(...values: Arguments) => void}
 */
export const onceMeasured =
  (action) =>
  (...values) =>
    state.measured ? action(...values) : pending.then(() => action(...values));
