/** @file Links that restore a position. It is all in the fragment, and the secret is left out. */

import { ask, complain } from '../server.js';
import { state, update } from '../state.js';
import { lineEnd, path } from './tree.js';
import { replaceGame } from './undo.js';

/** @import { Import } from '../wire.js' */

export function link() {
  const { game, current, flipped } = state;
  const fields = new URLSearchParams({ fen: game.nodes[0].fen });
  const moves = path(game, current).map((id) => game.nodes[id].san);
  if (moves.length > 0) fields.set('moves', moves.join(' '));
  if (flipped) fields.set('side', 'black');
  return `${location.origin}/#${`${fields}`.replaceAll('%2F', '/')}`;
}

/**
 * The fields of one of our links, whatever its host.
 * @param {string} text
 */
export function linkFields(text) {
  const fields = new URLSearchParams(/^\s*https?:[^#\s]*#(.*)/s.exec(text)?.[1].replace(/\s/g, ''));
  return fields.get('fen') || fields.get('moves') ? fields : null;
}

/** @param {URLSearchParams} fields */
export async function openLink(fields) {
  const [fen, moves] = [fields.get('fen') ?? '', fields.get('moves')];
  /** @type {Import} */
  const { game } = await ask('import', moves ? `[FEN "${fen}"]\n\n${moves} *` : fen);
  replaceGame({ ...game, tags: {} }, lineEnd(game, 0));
  update({ flipped: fields.get('side') === 'black' });
}

/** Opens the link in the address bar, and takes it out so that a reload keeps later moves. */
export async function followLink() {
  const fields = linkFields(location.href);
  if (!fields) return;
  history.replaceState(null, '', location.pathname);
  await openLink(fields).catch(complain());
}
