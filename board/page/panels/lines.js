/** @file The engine's best lines, its score and the opponent's threat. */

import { pointAtMove, pointable } from '../board/spotlight.js';
import { button, byId, html, part, span } from '../dom.js';
import { moveNumber, turn } from '../game/fen.js';
import { here, play } from '../game/navigation.js';
import { standing } from '../game/standing.js';
import { history } from '../game/tree.js';
import { Latest, complain, follow } from '../server.js';
import { state, unaided, update, watch } from '../state.js';
import { percent, scoreText } from '../words.js';
import { bindSwitch } from './switches.js';

const SECONDS = 8;
const SHOWN_PLIES = 10;
/** A key that is held down starts no search. */
const SETTLE_MILLISECONDS = 60;
const latest = new Latest();
let searching = false;

const wanted = () => state.engineOn && !unaided() && !state.reviewing && !document.hidden;

/** @param {number} seconds */
function search(seconds) {
  const signal = latest.renew();
  const onError = complain(part('lines-error'));
  const known = seconds > SECONDS ? (state.analysis?.depth ?? 0) : 0;
  searching = wanted() && !state.offline;
  if (known === 0) update({ analysis: null });
  if (!searching) return;
  setTimeout(async () => {
    const request = {
      ...history(state.game, state.current),
      lines: state.lineCount,
      threat: state.showThreat,
    };
    const hear = (/** @type {import('../wire.js').Analysis} */ analysis) => {
      if (analysis.depth >= known) update({ analysis });
    };
    await follow('analyse', { ...request, seconds }, signal, hear).catch(onError);
    if (!signal.aborted) searching = false;
    update({});
  }, SETTLE_MILLISECONDS);
}

/**
 * A row is kept and rewritten, so that no click is lost as the search deepens.
 * @param {number} rank
 */
function makeRow(rank) {
  const moves = () => state.analysis?.lines[rank]?.moves ?? [];
  const plies = Array.from({ length: SHOWN_PLIES }, (_, ply) =>
    pointable(
      button('move', () => play(moves().slice(0, ply + 1))),
      () => moves()[ply] && pointAtMove(moves()[ply], moves()[ply - 1]?.fen),
    ),
  );
  return html('li', {}, span('score'), ...plies);
}

function renderLines() {
  [...part('lines').children].forEach((row, rank) => {
    const line = state.analysis?.lines[rank];
    const [score, ...plies] = row.children;
    score.textContent = line ? scoreText(line.score) : '';
    plies.forEach((element, ply) => {
      const move = line?.moves[ply];
      const fen = line?.moves[ply - 1]?.fen ?? here().fen;
      const number = ply === 0 || turn(fen) === 'white' ? `${moveNumber(fen)} ` : '';
      element.textContent = move ? number + move.san : '';
    });
  });
}

function status() {
  if (state.play) return 'Off during the game';
  if (state.drill) return 'Off while you try';
  if (state.reviewing) return 'Reviewing';
  if (!state.engineOn) return 'Off';
  if (standing()?.ending) return 'Game over';
  return state.analysis ? `Depth ${state.analysis.depth}${searching ? '…' : ''}` : '';
}

function renderHeading() {
  const best = state.analysis?.lines[0];
  const ending = standing()?.ending;
  const threat = state.analysis?.threat;
  part('engine-score').textContent =
    ending?.result.replaceAll('1/2', '½') ?? (best ? scoreText(best.score) : '');
  part('engine-status').textContent = status();
  part('deeper').hidden = searching || !best;
  part('lines').hidden = !state.engineOn || unaided();
  part('threat').hidden = !state.engineOn || unaided() || !state.showThreat;
  const passed = threat && `Given a free move: ${threat.moves[0].san}, ${scoreText(threat.score)}`;
  part('threat').textContent = passed ?? (standing()?.check ? 'The king is in check.' : '');

  const gauge = part('gauge');
  const win = ending ? ({ '1-0': 1, '0-1': 0 }[ending.result] ?? 0.5) : best?.win;
  gauge.classList.toggle('idle', !wanted());
  gauge.classList.toggle('flipped', state.flipped);
  if (win === undefined) return;
  gauge.style.setProperty('--white', percent(win));
  gauge.title = gauge.ariaLabel = `White’s chances: ${percent(win)}`;
}

/** @param {import('../wire.js').Setup} setup */
export function startLines(setup) {
  const count = byId('line-count', HTMLSelectElement);
  bindSwitch('engine-on', 'engineOn');
  bindSwitch('show-threat', 'showThreat');
  count.onchange = () => update({ lineCount: Number(count.value) });
  part('deeper').onclick = () => {
    search(setup.max_seconds);
    update({});
  };
  document.addEventListener('visibilitychange', () => update({}));
  watch(
    () => [state.lineCount],
    () => {
      count.value = `${state.lineCount}`;
      part('lines').replaceChildren(
        ...Array.from({ length: state.lineCount }, (_, rank) => makeRow(rank)),
      );
    },
  );
  watch(
    () => [state.visit, wanted(), state.lineCount, state.showThreat, state.offline],
    () => search(SECONDS),
  );
  watch(() => [state.analysis, state.lineCount], renderLines);
  watch(
    () => [state.analysis, standing(), status(), searching, state.flipped, state.showThreat],
    renderHeading,
  );
}
