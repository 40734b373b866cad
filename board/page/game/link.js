/** @file Links that restore a position. It is all in the fragment, which no request carries. */

import { ask, complain } from '../server.js';
import { state, update } from '../state.js';
import { replaceGame } from './navigation.js';
import { lineEnd, path } from './tree.js';

/** @import { Import } from '../wire.js' */

export function link() {
  const { game, current, flipped } = state;
  const fields = new URLSearchParams({ fen: game.nodes[0].fen });
  const moves = path(game, current).map((id) => game.nodes[id].san);
  if (moves.length > 0) fields.set('moves', moves.join(' '));
  if (flipped) fields.set('side', 'black');
  return `${location.origin}${location.pathname}#${`${fields}`.replaceAll('%2F', '/')}`;
}

/** Opens the link in the address bar, and takes it out so that a reload keeps later moves. */
export async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const fen = fields.get('fen');
  const moves = fields.get('moves');
  if (!fen && !moves) return;
  history.replaceState(null, '', location.pathname);
  const text = moves ? `[FEN "${fen ?? ''}"]\n\n${moves} *` : `${fen}`;
  await ask('import', text).then((/** @type {Import} */ { game }) => {
    replaceGame({ ...game, tags: {} }, lineEnd(game, 0));
    update({ flipped: fields.get('side') === 'black' });
  }, complain());
}
