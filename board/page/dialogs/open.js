/** @file Opens a FEN or a PGN: typed, pasted, chosen or dropped. */

import { button, byId, html, onFile, part } from '../dom.js';
import { replaceGame } from '../game/navigation.js';
import { tell } from '../notice.js';
import { ask, complain } from '../server.js';

/** @import { Import } from '../wire.js' */

const dialog = () => byId('open-dialog', HTMLDialogElement);

/** @param {Import} imported */
function accept({ game, games, warnings }) {
  if (games.length > 1) {
    const rows = games.map(({ title, pgn }) =>
      html(
        'li',
        {},
        button('row', () => open(pgn), title),
      ),
    );
    part('open-games').replaceChildren(...rows);
    part('open-error').textContent = warnings.join('\n');
    part('open-choice').hidden = false;
    if (!dialog().open) dialog().showModal();
    return;
  }
  dialog().close();
  replaceGame(game);
  if (warnings.length > 0) tell(warnings.join('\n'));
}

/** @param {string | File} source */
async function open(source) {
  const onError = complain(part('open-error'));
  await ask('import', source).then(accept, (error) => {
    if (!dialog().open) dialog().showModal();
    onError(error);
  });
}

export function startOpening() {
  const text = byId('open-text', HTMLTextAreaElement);
  part('open').onclick = () => {
    part('open-error').textContent = '';
    dialog().showModal();
    text.select();
  };
  part('open-form').onsubmit = (event) => {
    event.preventDefault();
    open(text.value);
  };
  // A FEN is one line, so Enter opens it.
  text.onkeydown = (event) => {
    const isFen = /^\S+\/\S+( .*)?$/.test(text.value);
    if (event.key !== 'Enter' || !(isFen || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open(text.value);
  };
  onFile('open-file', open);
  document.addEventListener('paste', (event) => {
    const pasted = event.clipboardData?.getData('text');
    if (!pasted || document.querySelector('dialog[open], input:focus:read-write, textarea:focus'))
      return;
    event.preventDefault();
    text.value = pasted;
    open(pasted);
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
