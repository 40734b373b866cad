/** @file The Review tab: searches the main line, writes the verdicts into it, and lists them. */

import { spotlight } from '../board/spotlight.js';
import { button, byId, html, part, span } from '../dom.js';
import { prose, withProse } from '../game/comment.js';
import { goTo } from '../game/navigation.js';
import { edit, extend, history, lineEnd, mainLine } from '../game/tree.js';
import { Latest, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital, glyphText, percent } from '../words.js';
import { retry } from './retry.js';

/** @import { Game, ReviewUpdate, Verdict } from '../wire.js' */
/** @typedef {Verdict & { node: number }} Placed */

const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 };
const BETTER_PLIES = 8;
const latest = new Latest();

/** @param {Verdict} verdict */
const sentence = ({ judgement, reason, best }) =>
  `${capital(judgement ?? '')}${reason ? `: ${reason}` : ''}. ${best} was better.`;

/**
 * Adds a verdict's glyph, comment and better line. The user's own notes stay.
 * @param {Game} game
 * @param {Placed} verdict
 */
function annotate(game, verdict) {
  if (!verdict.judgement) return game;
  const { glyphs, comment, parent } = game.nodes[verdict.node];
  const said = comment.includes(sentence(verdict));
  const noted = edit(game, verdict.node, {
    glyphs: glyphs.some((glyph) => glyph <= 6) ? glyphs : [GLYPHS[verdict.judgement], ...glyphs],
    comment: said ? comment : withProse(comment, `${prose(comment)} ${sentence(verdict)}`),
  });
  return extend(noted, parent ?? 0, verdict.better.slice(0, BETTER_PLIES)).game;
}

const mainLineKey = () => JSON.stringify(history(state.game, lineEnd(state.game, 0)));
let reviewedKey = '';

export async function review() {
  const signal = latest.renew();
  const progress = byId('review-progress', HTMLProgressElement);
  const hear = (/** @type {ReviewUpdate} */ news) => {
    if ('done' in news) {
      progress.value = news.done / news.total;
      return;
    }
    const nodes = mainLine(state.game);
    const verdicts = news.moves.map((verdict, index) => ({ ...verdict, node: nodes[index] }));
    update({ review: verdicts, game: verdicts.reduce(annotate, state.game) });
  };
  progress.value = 0;
  reviewedKey = mainLineKey();
  update({ reviewing: true, play: null, retry: null, tab: 'review' });
  const request = history(state.game, lineEnd(state.game, 0));
  await follow('review', request, signal, hear).catch(complain(part('review-error')));
  if (!signal.aborted) update({ reviewing: false });
}

function stop() {
  latest.renew();
  update({ reviewing: false });
}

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
    spotlight({ marks, arrows, caption: `${number} ${san}. ${sentence(verdict)}` });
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
      button('small', () => retry(index), 'Try again'),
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
  watch(
    () => [state.game, state.reviewing, state.review, state.retry],
    () => {
      if (state.reviewing && mainLineKey() !== reviewedKey) stop();
      const line = mainLine(state.game);
      const upToDate = line.length > 0 && `${line}` === `${state.review?.map(({ node }) => node)}`;
      byId('review-start', HTMLButtonElement).disabled = line.length === 0;
      part('review-offer').hidden = state.reviewing || upToDate;
      part('review-running').hidden = !state.reviewing;
      part('review-result').hidden = !state.review;
      // A reason can name the move that is to be found.
      part('verdicts').hidden = state.retry !== null;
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
