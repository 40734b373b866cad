/**
 * @file Keeps every game that has been on the board, in any tab, until the user removes it. A game
 * is stored under a digest of itself, and each change takes the place of the version before.
 */

import { forget, keep, namesIn, recall } from '../files.js';
import { complain } from '../server.js';
import { state, watch } from '../state.js';

/** @typedef {import('./undo.js').Snapshot} Snapshot */

/** @type {string | null} The stored version of the game on the board. */
let latest = null;
let writing = Promise.resolve();
let blank = '';

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isFinal Whether the next game to be stored is another one.
 */
function store({ game, current, flipped, review }, isFinal) {
  const write = async () => {
    const [{ children, comment, fen }] = game.nodes;
    const digest = await crypto.subtle.digest(
      'SHA-1',
      new TextEncoder().encode(JSON.stringify(game)),
    );
    const name = `games/${new Uint32Array(digest).join('-')}`;
    if (children.length > 0 || comment || fen !== blank) {
      await keep(name, JSON.stringify({ game, current, flipped, review, time: Date.now() }));
    }
    if (latest && latest !== name) await forget(latest);
    latest = isFinal ? null : name;
  };
  writing = writing.then(write).catch(complain());
}

/** @param {Snapshot} snapshot The game that is about to leave the board. */
export const setAside = (snapshot) => store(snapshot, true);

/** @returns {Promise<(Omit<Snapshot, 'play'> & { name: string, time: number })[]>} The latest first. */
export async function earlierGames() {
  await writing;
  const names = (await namesIn('games')).filter((name) => name !== latest);
  const read = async (/** @type {string} */ name) => ({
    ...(await (await recall(name))?.json()),
    name,
  });
  return (await Promise.all(names.map(read)))
    .filter(({ game }) => game)
    .sort((a, b) => b.time - a.time);
}

/** @param {import('../wire.js').Setup} setup */
export function keepGames(setup) {
  blank = setup.game.nodes[0].fen;
  watch(
    () => [state.game, state.review],
    () => state.drill || store(state, false),
  );
}
