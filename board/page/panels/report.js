/** @file What a player keeps getting wrong: the habits with their diagrams, and the losses. */

import { Board } from '../board/board.js';
import { button, download, html, part, span } from '../dom.js';
import { placement } from '../game/fen.js';
import { mainLine } from '../game/tree.js';
import { replaceGame } from '../game/undo.js';
import { ask, complain } from '../server.js';
import { state, update } from '../state.js';
import { counted } from '../words.js';
import { drill } from './drill.js';

/** @import { Cause, Coaching, Group, Grouping, Habit, Import, Mistake } from '../wire.js' */

/** A drill with fewer puzzles is filled up with mistakes that had several good moves. */
const LEAST_PUZZLES = 3;

/** @type {[Grouping, string][]} */
const HEADINGS = [
  ['phases', 'By phase'],
  ['openings', 'By opening'],
  ['colours', 'By colour'],
  ['clock', 'By time left'],
  ['trend', 'Over time'],
];

/**
 * Those that were missed come first, then the new ones, and the costliest first of each.
 * @param {Coaching} coaching
 * @param {string} [cause]
 */
function drillOf({ mistakes, games }, cause) {
  const own = mistakes
    .filter((it) => (cause ?? it.cause) === it.cause)
    .sort((a, b) => b.loss - a.loss);
  const clear = own.filter(({ solution }) => solution.length > 0);
  const others = own.filter(({ solution }) => solution.length === 0);
  const puzzles = [...clear, ...others].slice(0, Math.max(LEAST_PUZZLES, clear.length));
  const rank = (/** @type {Mistake} */ { fen }) =>
    fen in state.drilled ? 2 * Number(state.drilled[fen]) : 1;
  drill(
    puzzles
      .sort((a, b) => rank(a) - rank(b))
      .map(({ game, fen, played, reason, best, solution }) => {
        return {
          title: games[game].title,
          fen,
          played,
          reason,
          solution: solution.length > 0 ? solution : [best],
        };
      }),
  );
}

/**
 * @param {Coaching} coaching
 * @param {Mistake} mistake
 */
function diagram({ games }, { game, ply, side, marked, reason, played, best, squares }) {
  const { title, pgn } = games[game];
  const board = new Board(html('div', { className: 'board', inert: true }));
  const flipped = side === 'black';
  const marks = squares.map((square) => ({ square, kind: 'weak' }));
  const arrows = [
    { from: best.from, to: best.to, kind: 'drawn G' },
    { from: played.from, to: played.to, kind: 'threat' },
  ];
  const caption = `${marked} ${reason}. ${best.san} was better.`;
  const show = (/** @type {Import} */ { game }) => {
    replaceGame(game, mainLine(game)[ply - 1]);
    update({ flipped, remark: { marks, arrows, caption } });
  };
  const open = () => ask('import', pgn).then(show, complain(part('coach-error')));
  board.draw({ pieces: placement(played.fen), flipped, marks, arrows });
  return html(
    'li',
    { className: 'example' },
    board.element,
    button('row', open, caption, html('br'), span('quiet', title)),
  );
}

/**
 * @param {Coaching} coaching
 * @param {Cause | Habit} cause
 */
function causeCard(coaching, cause) {
  const own = coaching.mistakes.filter((mistake) => mistake.cause === cause.cause);
  const isExample = (/** @type {Mistake} */ it) =>
    !('examples' in cause) ||
    cause.examples.some(({ game, ply }) => game === it.game && ply === it.ply);
  const examples = own
    .filter(isExample)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, LEAST_PUZZLES);
  const cost = `${counted(cause.moves, 'move')} in ${counted(cause.games, 'game')}, ${cause.loss.toFixed(1)} points`;
  const list = html('ul', { className: 'rows' });
  const card = html(
    'details',
    { className: 'advice' in cause ? 'card habit' : 'cause' },
    html('summary', {}, html('b', {}, cause.title), span('quiet', ` ${cost}`)),
    html(
      'p',
      {},
      'advice' in cause ? `${cause.advice} ` : '',
      button('primary', () => drillOf(coaching, cause.cause), 'Drill it'),
    ),
    list,
  );
  card.ontoggle = () =>
    list.replaceChildren(...(card.open ? examples : []).map((it) => diagram(coaching, it)));
  return card;
}

/**
 * @param {string} heading
 * @param {Group[]} groups
 */
function groupTable(heading, groups) {
  const row = (/** @type {Group} */ { name, games, per_100_moves, margin }) => {
    const lost = per_100_moves.toFixed(1) + (margin === null ? '' : ` ± ${margin.toFixed(1)}`);
    return html(
      'tr',
      {},
      html('th', { scope: 'row' }, name),
      html('td', { className: 'quiet sum' }, counted(games, 'game')),
      html('td', { className: 'sum' }, lost),
    );
  };
  return groups.length > 0 ? [html('h2', {}, heading), html('table', {}, ...groups.map(row))] : [];
}

/** @param {Coaching} coaching */
export function showReport(coaching) {
  const { report, mistakes, page, puzzles } = coaching;
  const others = report.causes.filter(({ cause }) =>
    report.habits.every((habit) => habit.cause !== cause),
  );
  const summary =
    `In ${counted(report.games, 'game')}, ${report.marked} of ${counted(report.moves, 'move')} were marked. ` +
    `They gave away ${report.loss.toFixed(1)} points of winning chances.` +
    (report.habits.length > 0 ? '' : ' No cause comes up often enough to be called a habit.');
  const trend = report.direction
    ? `${report.name} is ${report.direction}, by more than chance.`
    : 'The later games do not clearly differ from the earlier.';
  part('coach-report').replaceChildren(
    html('h2', {}, `What ${report.name} keeps getting wrong`),
    ...report.habits.map((habit) => causeCard(coaching, habit)),
    html('p', {}, summary),
    html(
      'div',
      { className: 'tools' },
      mistakes.length > 0 ? button('primary', () => drillOf(coaching), 'Drill all') : '',
      button('', () => download('report.html', page), 'Save the page'),
      puzzles ? button('', () => download('puzzles.pgn', puzzles), 'Save the puzzles') : '',
    ),
    others.length > 0 ? html('h2', {}, report.habits.length > 0 ? 'Other causes' : 'Causes') : '',
    ...others.map((cause) => causeCard(coaching, cause)),
    html(
      'p',
      { className: 'quiet' },
      'The tables give the points lost in 100 moves, with a 95% interval.',
    ),
    ...HEADINGS.flatMap(([grouping, heading]) => groupTable(heading, report[grouping])),
    html('p', { className: 'quiet' }, report.trend.length > 0 ? trend : ''),
  );
}
