/** @file The Squares tab: the ratio, the picked piece's squares, weak squares and every move's net. */

import { pieceImage } from '../board/board.js';
import { pickedPiece, weaknessMark } from '../board/scene.js';
import { pointAtMove, pointable, spotlight } from '../board/spotlight.js';
import { button, html, part, span } from '../dom.js';
import { play } from '../game/navigation.js';
import { standing } from '../game/standing.js';
import { history } from '../game/tree.js';
import { Latest, complain, follow } from '../server.js';
import { state, unaided, watch } from '../state.js';
import { capital, percent, pieceName, roleName, signed, squareHeading, whole } from '../words.js';
import { bindSwitch } from './switches.js';

/** @import { Earned, LegalMove, Piece, Weakness } from '../wire.js' */

const latest = new Latest();
let refuted = { visit: -1, replies: /** @type {Record<string, string>} */ ({}) };

/** @param {[string, Earned[]]} group */
function groupRow([heading, uses]) {
  const worth = uses.reduce((sum, earned) => sum + earned.worth, 0);
  const list = uses.map((earned) =>
    span('use', earned.square, span('quiet', ` ${whole(earned.worth)}`)),
  );
  const name = html('th', { scope: 'row' }, span(`swatch ${uses[0].category}`), heading);
  return html(
    'tr',
    {},
    name,
    html('td', {}, ...list.flatMap((use) => [use, ' '])),
    html('td', { className: 'sum' }, whole(worth)),
  );
}

/** @param {number} worth */
function remainderRow(worth) {
  const name = html('th', { scope: 'row', colSpan: 2 }, 'Terms that are on no square');
  return html('tr', {}, name, html('td', { className: 'sum' }, whole(worth)));
}

/** @param {Piece} piece */
function pieceCard({ piece, square, worth, removal, remainder, share, squares }) {
  const title = `${capital(pieceName(piece))} on ${square}`;
  const usual = share === null ? '' : `${percent(share)} of a ${roleName(piece)}’s usual worth.`;
  const groups = Map.groupBy(
    squares.toSorted((a, b) => a.turns - b.turns),
    squareHeading,
  );
  return [
    html('h2', {}, pieceImage(piece), title, span('sum', whole(worth))),
    html(
      'p',
      { className: 'quiet' },
      usual,
      removal === null ? '' : ` Without it, the engine’s own score falls by ${whole(removal)}.`,
    ),
    html('table', {}, ...[...groups].map(groupRow), remainder === 0 ? '' : remainderRow(remainder)),
  ];
}

/** @param {Weakness} weakness */
function weaknessRow(weakness) {
  const { square, side, attacker, behind, route, reason } = weakness;
  const title = `${capital(side)}’s ${square} is ${behind ? 'pinned' : 'weak'}${route ? ` in ${route.length - 1}` : ''}`;
  const stops = route ?? [attacker, behind ?? square];
  const arrows = stops.slice(1).map((to, at) => ({ from: stops[at], to, kind: 'threat' }));
  const point = () => spotlight({ marks: [weaknessMark(weakness)], arrows, caption: reason });
  return html('li', {}, pointable(button('chip', point, title), point));
}

/** @param {LegalMove} move */
function moveChip(move) {
  const net = span('quiet', signed(move.net));
  const chip = pointable(html('button', { type: 'button', className: 'chip' }, move.san, net), () =>
    pointAtMove(move),
  );
  chip.value = move.uci;
  // A finger cannot point, so its first tap does.
  let touched = false;
  let shown = false;
  chip.onpointerdown = (event) => (touched = event.pointerType !== 'mouse');
  chip.addEventListener('blur', () => (shown = false));
  chip.onclick = () => {
    if (touched && !shown) pointAtMove(move);
    else if (state.measured) play([move]);
    chip.focus({ preventScroll: true });
    shown = true;
  };
  return chip;
}

/** Names the reply to each move that seems to lose, once a search has borne that out. */
function refute() {
  const signal = latest.renew();
  const suspects =
    standing()
      ?.moves.filter(({ suspect }) => suspect)
      .map(({ uci }) => uci) ?? [];
  if (suspects.length === 0 || unaided()) return;
  const request = { ...history(state.game, state.current), suspects };
  follow('refutations', request, signal).then((/** @type {Record<string, string>} */ replies) => {
    refuted = { visit: state.visit, replies };
    label();
  }, complain());
}

function label() {
  for (const chip of part('candidate-moves').querySelectorAll('button')) {
    const reply = refuted.visit === state.visit && refuted.replies[chip.value];
    chip.classList.toggle('refuted', Boolean(reply));
    if (reply) chip.lastChild?.replaceWith(span('quiet', `loses to ${reply}`));
  }
}

function renderStanding() {
  const { ratio = 0.5, score = 0, context = null, weaknesses = [] } = state.standing ?? {};
  part('ratio').textContent = state.standing ? ratio.toFixed(3) : '';
  part('ratio-bar').style.setProperty('--white', `${100 * ratio}%`);
  const share = context === null ? '' : `, of which ${signed(context)} is context`;
  part('static-score').textContent = state.standing ? signed(score) + share : '';
  const none = html('li', { className: 'quiet' }, state.standing ? 'None in this position.' : '');
  part('weaknesses').replaceChildren(
    ...(weaknesses.length > 0 ? weaknesses.map(weaknessRow) : [none]),
  );
}

export function startSquares() {
  bindSwitch('show-squares', 'showSquares');
  watch(() => [state.visit, state.measured, unaided()], refute);
  bindSwitch('show-later', 'showLater');
  bindSwitch('show-weak', 'showWeak');
  watch(() => [state.standing], renderStanding);
  watch(
    () => [pickedPiece()],
    () => {
      const piece = pickedPiece();
      part('piece').replaceChildren(...(piece ? pieceCard(piece) : []));
      part('no-piece').hidden = piece !== undefined;
    },
  );
  watch(
    () => [state.standing, state.picked, unaided()],
    () => {
      const moves =
        state.standing?.moves.filter(({ from }) => (state.picked ?? from) === from) ?? [];
      moves.sort((a, b) => Number(a.suspect) - Number(b.suspect));
      part('candidates').hidden = unaided() || moves.length === 0;
      part('candidate-moves').replaceChildren(...moves.map(moveChip));
      label();
    },
  );
}
