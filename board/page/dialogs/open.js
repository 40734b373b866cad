/** @file Opens a FEN, a PGN or a link that is typed, pasted, chosen or dropped, or an earlier game. */

import { button, byId, html, onFile, part, span } from '../dom.js';
import { forget } from '../files.js';
import { earlierGames } from '../game/earlier.js';
import { linkFields, openLink } from '../game/link.js';
import { mainLine } from '../game/tree.js';
import { replaceGame } from '../game/undo.js';
import { tell } from '../notice.js';
import { nameButtons } from '../panels/coach.js';
import { ask, complain } from '../server.js';
import { update } from '../state.js';
import { counted } from '../words.js';
import { confirm } from './confirm.js';

/** @import { Game, Import } from '../wire.js' */

const TITLE_PLIES = 6;

const dialog = () => byId('open-dialog', HTMLDialogElement);

/**
 * @param {Import} imported
 * @param {string | File} source
 */
function accept({ game, games, players, warnings }, source) {
  if (games.length > 1) {
    const rows = games.map(({ title, pgn }) =>
      html(
        'li',
        {},
        button('row', () => open(pgn), title),
      ),
    );
    part('open-games').replaceChildren(...rows);
    part('open-names').replaceChildren(
      ...nameButtons(players, new Blob([source]), () => dialog().close()),
    );
    part('open-warnings').textContent = warnings.join('\n');
    part('open-players').hidden = players.length === 0;
    part('open-choice').hidden = false;
    if (!dialog().open) dialog().showModal();
    part('open-choice').scrollIntoView();
    return;
  }
  dialog().close();
  replaceGame(game);
  if (warnings.length > 0) tell(warnings.join('\n'));
}

/** @param {string | File} source */
async function open(source) {
  const onError = complain(part('open-error'));
  const link = typeof source === 'string' && linkFields(source);
  try {
    if (link) await openLink(link).then(() => dialog().close());
    else accept(await ask('import', source), source);
  } catch (error) {
    if (!dialog().open) dialog().showModal();
    onError(error);
  }
}

/** @param {Game} game */
function describe(game) {
  const { White = '?', Black = '?', Result = '*' } = game.tags;
  const moves = mainLine(game).map((id) => game.nodes[id].san);
  const unnamed = moves.slice(0, TITLE_PLIES).join(' ') || game.nodes[0].fen;
  const name = White === '?' && Black === '?' ? unnamed : `${White} – ${Black}`;
  return `${name}${Result === '*' ? '' : `, ${Result}`}, ${counted(Math.ceil(moves.length / 2), 'move')}`;
}

async function listEarlier() {
  const rows = (await earlierGames()).map(({ name, time, game, current, flipped, review }) => {
    const reopen = () => {
      dialog().close();
      replaceGame(game, current);
      update({ flipped, review });
    };
    const when = new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const remove = () =>
      confirm(`Remove ${describe(game)} for good?`, 'Remove it', () =>
        forget(name).then(listEarlier),
      );
    return html(
      'li',
      {},
      button('row', reopen, describe(game), span('quiet', ` ${when}`)),
      button('small', remove, 'Remove'),
    );
  });
  part('earlier-games').replaceChildren(...rows);
  part('earlier').hidden = rows.length === 0;
}

export function startOpening() {
  const text = byId('open-text', HTMLTextAreaElement);
  part('open').onclick = () => {
    part('open-error').textContent = '';
    dialog().showModal();
    text.select();
    listEarlier().catch(complain(part('open-error')));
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
