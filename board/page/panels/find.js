/** @file The Find tab: searches the games that the server was started with. */

import { button, byId, html, part, span } from '../dom.js';
import { mainLine } from '../game/tree.js';
import { replaceGame } from '../game/undo.js';
import { Latest, ask, complain, follow } from '../server.js';
import { update } from '../state.js';
import { capital, counted } from '../words.js';

/** @import { Found, Hit, Import } from '../wire.js' */

const latest = new Latest();

/** @param {Hit} hit */
function hitRow({ title, pgn, ply, after, squares, arrows, reason }) {
  const show = (/** @type {Import} */ { game }) => {
    replaceGame(game, mainLine(game)[ply - 1] ?? 0);
    const remark = {
      marks: squares.map((square) => ({ square, kind: 'weak' })),
      arrows: arrows.map(([from, to]) => ({ from, to, kind: 'threat' })),
      caption: capital(reason),
    };
    update({ remark });
  };
  const open = () => ask('import', pgn).then(show, complain(part('find-error')));
  const when = span('quiet', after ? ` after ${after}` : ' at the start');
  return html(
    'li',
    {},
    button('row', open, html('b', {}, title), when, html('br'), capital(reason)),
  );
}

/** @param {Found} found */
function show({ query, games, hits, warnings }) {
  const totals = `${counted(hits.length, 'hit')} shown, from ${counted(games, 'game')}, for: ${query}.`;
  part('find-status').textContent = [totals, ...warnings].join(' ');
  part('hits').replaceChildren(...hits.map(hitRow));
}

/** @param {import('../wire.js').Setup} setup */
export function startFind({ files, examples, terms }) {
  part('examples').replaceChildren(...examples.map((value) => html('option', { value })));
  part('terms').replaceChildren(
    ...terms.flatMap(([name, meaning]) => [html('dt', {}, name), html('dd', {}, meaning)]),
  );
  part('find-files').textContent = files.join(', ');
  part('find-form').onsubmit = (event) => {
    event.preventDefault();
    const signal = latest.renew();
    const onError = complain(part('find-error'));
    part('find-status').textContent = 'Searching…';
    follow('find', { query: byId('query', HTMLInputElement).value }, signal).then(show, (error) => {
      if (!signal.aborted) part('find-status').textContent = '';
      onError(error);
    });
  };
}
