/** @file Talks to `elbowroom serve`, which alone knows the rules of chess. */

import { part, say } from './dom.js';
import { keep, recall } from './files.js';
import { tell } from './notice.js';
import { state, update, watch } from './state.js';

/** The server cancels a search only for a newer one of the same tab. */
const TAB = crypto.randomUUID();
const STOPPED = 'The server does not answer. Start “elbowroom serve” again.';
const RETRY_MILLISECONDS = 1000;
/** The status that says that the server no longer has a model file. */
const GONE = 410;

/** A browser can take the refusal of a larger body for a lost connection, so none is sent. */
export const limit = { bytes: Infinity };

/**
 * @param {string} route
 * @param {object | string} body A string or a file goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function post(route, body, signal) {
  if (body instanceof Blob && body.size > limit.bytes) {
    throw new Error(`The file is over the limit of ${limit.bytes / 2 ** 20} MB.`);
  }
  const send = () =>
    fetch(`api/${route}`, {
      method: 'POST',
      headers: { 'Elbowroom-Tab': TAB },
      body: typeof body === 'string' || body instanceof Blob ? body : JSON.stringify(body),
      signal,
    }).catch(lost);
  let response = await send();
  if (response.status === GONE) {
    const kept = await recall(`models/${Object(body).model.file}`);
    if (kept) await post('load-model', await kept.blob());
    response = await send();
  }
  if (!response.ok) throw new Error((await response.json().catch(lost)).error);
  return response;
}

/**
 * @param {unknown} error Why a connection failed.
 * @returns {never}
 */
function lost(error) {
  if (wasCancelled(error)) throw error;
  update({ offline: true });
  throw new Error(STOPPED, { cause: error });
}

/** @param {unknown} error */
const wasCancelled = (error) => error instanceof DOMException && error.name === 'AbortError';

/**
 * @template T
 * @param {string} route
 * @param {object | string} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, body, signal) {
  const answer = await (await post(route, body, signal)).json().catch(lost);
  signal?.throwIfAborted();
  return answer;
}

/**
 * Starts a search, and hears of its progress: one JSON value a line.
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(update: T) => void} [hear]
 * @returns {Promise<T>} The last value.
 */
export async function follow(route, body, signal, hear) {
  const response = await post(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  /** @type {T | undefined} */
  let last;
  while (reader) {
    const { value, done } = await reader.read().catch(lost);
    signal.throwIfAborted();
    if (done) break;
    const lines = (unread + value).split('\n');
    unread = lines.pop() ?? '';
    for (const line of lines) {
      const news = JSON.parse(line);
      if (news.error) throw new Error(news.error);
      last = news;
      hear?.(news);
    }
  }
  if (last === undefined) throw new Error('The search ended with no result.');
  return last;
}

/** Something of which only the latest matters. */
export class Latest {
  #controller = new AbortController();

  /** Cancels what went before, and gives the signal for what comes next. */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * Makes a handler that shows an error in `place`, or else in the notice bar.
 * @param {HTMLElement} [place]
 */
export function complain(place) {
  place?.replaceChildren();
  return (/** @type {unknown} */ error) => {
    if (wasCancelled(error)) return;
    const text = error instanceof Error ? error.message : `${error}`;
    const sentence = text.charAt(0).toUpperCase() + text.slice(1);
    if (place) say(place, sentence);
    else if (text !== STOPPED) tell(sentence);
  };
}

/**
 * Sends a model file, and keeps a copy for a server that has been restarted.
 * @param {File} file
 */
export async function loadModel(file) {
  /** @type {{ id: string, weights: import('./wire.js').Weights | null }} */
  const loaded = await ask('load-model', file);
  await keep(`models/${loaded.id}`, file);
  return loaded;
}

/** Shows that the server has stopped, and tries it until it is back. */
export function watchConnection() {
  let timer = 0;
  const retry = () => ask('setup', {}).then(() => update({ offline: false }), complain());
  watch(
    () => [state.offline],
    () => {
      part('offline').hidden = !state.offline;
      for (const place of state.offline ? [] : document.querySelectorAll('.error')) {
        if (place.textContent === STOPPED) place.replaceChildren();
      }
      clearInterval(timer);
      if (state.offline) timer = setInterval(retry, RETRY_MILLISECONDS);
    },
  );
}
