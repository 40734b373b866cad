/** @file Gives out the position and the game: a link, a FEN and a PGN. */

import { byId, download, part } from '../dom.js';
import { link } from '../game/link.js';
import { here } from '../game/navigation.js';
import { ask, complain } from '../server.js';
import { state } from '../state.js';

export function startSharing() {
  const fields = {
    link: byId('share-link', HTMLInputElement),
    fen: byId('share-fen', HTMLInputElement),
    pgn: byId('share-pgn', HTMLTextAreaElement),
  };
  const save = byId('save-pgn', HTMLButtonElement);
  const showPgn = (/** @type {{ text: string }} */ { text }) => {
    fields.pgn.value = text;
    save.disabled = false;
  };
  part('share').onclick = () => {
    fields.link.value = link();
    fields.fen.value = here().fen;
    fields.pgn.value = '';
    save.disabled = true;
    byId('share-dialog', HTMLDialogElement).showModal();
    ask('export', state.game).then(showPgn, complain(part('share-error')));
  };
  save.onclick = () => download('game.pgn', fields.pgn.value);
  for (const [name, field] of Object.entries(fields)) {
    const copy = part(`copy-${name}`);
    copy.onblur = () => (copy.textContent = 'Copy');
    copy.onclick = () =>
      navigator.clipboard
        .writeText(field.value)
        .then(() => (copy.textContent = 'Copied'), complain(part('share-error')));
  }
}
