/** @file The Review tab: searches the main line, writes the verdicts into it, and lists them. */

import { confirm } from '../dialogs/confirm.js';
import { button, byId, html, part, span } from '../dom.js';
import { goTo } from '../game/navigation.js';
import { history, isFinished, isNull, lineEnd, mainLine } from '../game/tree.js';
import { undoably } from '../game/undo.js';
import { GLYPHS, sentence, withVerdict } from '../game/verdicts.js';
import { tell } from '../notice.js';
import { Latest, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital, glyphText, percent } from '../words.js';
import { drill } from './drill.js';

/** @import { ReviewUpdate, Verdict } from '../wire.js' */
/** @typedef {Verdict & { node: number }} Placed */

const latest = new Latest();

const mainLineKey = () => JSON.stringify(history(state.game, lineEnd(state.game, 0)));
const judged = () => mainLine(state.game).filter((id) => !isNull(state.game.nodes[id]));
let reviewedKey = '';

export function review() {
  const begin = () => {
    reviewedKey = mainLineKey();
    update({ reviewing: true, play: null, tab: 'review' });
  };
  if (!state.play || isFinished(state.game)) return begin();
  confirm(
    'A review shows the engine’s moves, and so it ends your game.',
    'End it and review',
    () => {
      begin();
      tell('The game was stopped for the review. The Play tab can go on from any position.');
    },
  );
}

/** Runs the review that is wanted, and so runs it again when a stopped server comes back. */
async function search() {
  const signal = latest.renew();
  if (!state.reviewing || state.offline) return;
  const progress = byId('review-progress', HTMLProgressElement);
  const hear = (/** @type {ReviewUpdate} */ news) => {
    if ('done' in news) {
      progress.value = news.done / news.total;
      return;
    }
    const nodes = judged();
    const verdicts = news.moves.map((verdict, index) => ({ ...verdict, node: nodes[index] }));
    undoably(() => update({ review: verdicts, game: verdicts.reduce(withVerdict, state.game) }));
  };
  progress.value = 0;
  const request = history(state.game, lineEnd(state.game, 0));
  await follow('review', request, signal, hear).catch(complain(part('review-error')));
  if (!signal.aborted && !state.offline) update({ reviewing: false });
}

/** @param {number} index Of the first mistake to try. The same side's later ones follow. */
function tryAgain(index) {
  const { game, review } = state;
  const verdicts = review
    ?.slice(index)
    .filter((it) => it.judgement && it.side === review[index].side);
  const puzzle = (/** @type {Placed} */ { node, number, reason, better }) => ({
    title: `Move ${parseInt(number)}`,
    fen: game.nodes[game.nodes[node].parent ?? 0].fen,
    played: game.nodes[node],
    reason: reason ?? '',
    solution: better.slice(0, 1),
  });
  drill(verdicts?.map(puzzle) ?? []);
}

const stop = () => update({ reviewing: false });

/**
 * @param {Placed} verdict
 * @param {number} index
 */
function verdictRow(verdict, index) {
  const { judgement, node, number, san, loss, squares, better } = verdict;
  if (!judgement) return [];
  const show = () => {
    goTo(node);
    const marks = squares.map((square) => ({ square, kind: 'weak' }));
    const arrows = better.slice(0, 1).map(({ from, to }) => ({ from, to, kind: 'drawn G' }));
    update({ remark: { marks, arrows, caption: `${number} ${san}. ${sentence(verdict)}` } });
  };
  const move = span(
    `glyph-${GLYPHS[judgement]}`,
    `${number} ${san}${glyphText(GLYPHS[judgement])}`,
  );
  const cost = span('quiet', ` −${percent(loss)} `);
  cost.title = 'The loss in win probability';

  const text = capital(verdict.reason ?? judgement);
  const row = button('row', show, html('b', {}, move), cost, text);
  return [
    html(
      'li',
      {},
      row,
      button('small', () => tryAgain(index), 'Try again'),
    ),
  ];
}

/** @param {import('../wire.js').Side} side */
function tally(side) {
  const count = (/** @type {string} */ kind) =>
    `${state.review?.filter((verdict) => verdict.side === side && verdict.judgement === kind).length}`;
  const cells = Object.keys(GLYPHS).map((kind) => html('td', {}, count(kind)));
  return html('tr', {}, html('th', { scope: 'row' }, capital(side)), ...cells);
}

export function startReview() {
  part('review-start').onclick = review;
  part('review-stop').onclick = stop;
  watch(() => [state.reviewing, state.offline], search);
  watch(
    () => [state.game, state.reviewing, state.review],
    () => {
      if (state.reviewing && mainLineKey() !== reviewedKey) stop();
      const line = judged();
      const upToDate = line.length > 0 && `${line}` === `${state.review?.map(({ node }) => node)}`;
      byId('review-start', HTMLButtonElement).disabled = line.length === 0;
      part('review-offer').hidden = state.reviewing || upToDate;
      part('review-running').hidden = !state.reviewing;
      part('review-result').hidden = !state.review;
    },
  );
  watch(
    () => [state.review],
    () => {
      part('tallies').replaceChildren(tally('white'), tally('black'));
      const rows = state.review?.flatMap(verdictRow) ?? [];
      const none = html('li', {}, 'The engine finds no fault with any move.');
      part('verdicts').replaceChildren(...(rows.length > 0 ? rows : [none]));
    },
  );
}
