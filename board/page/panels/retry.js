/** @file Trying again at a mistake. Each attempt is judged as the game's moves were. */

import { spotlight } from '../board/spotlight.js';
import { part } from '../dom.js';
import { goTo, here } from '../game/navigation.js';
import { extend, remove } from '../game/tree.js';
import { Latest, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital } from '../words.js';

/** @import { Verdict } from '../wire.js' */

const latest = new Latest();

const mistake = () => (state.retry ? state.review?.[state.retry.index] : undefined);

/** @param {number} index Of the reviewed move. */
export function retry(index) {
  const { node, side } = state.review?.[index] ?? { node: 0, side: 'white' };
  let game = state.game;
  // Failed attempts leave nothing in the game.
  for (const id of game.nodes[game.nodes[node].parent ?? 0].children) {
    if (state.retry?.index === index && id >= state.retry.known) game = remove(game, id);
  }
  goTo(game.nodes[node].parent ?? 0, game);
  update({ retry: { index, known: game.nodes.length }, flipped: side === 'black', tab: 'review' });
}

/** The same side's next judged move. */
const next = () =>
  state.review?.findIndex(
    ({ judgement, side }, index) =>
      judgement && side === mistake()?.side && index > (state.retry?.index ?? 0),
  ) ?? -1;

/**
 * @param {string} text
 * @param {'open' | 'right' | 'wrong'} outcome
 */
function say(text, outcome) {
  part('retry-text').textContent = text;
  part('retry').className = `card ${outcome}`;
  part('retry-again').hidden = outcome !== 'wrong';
  part('retry-show').hidden = outcome === 'right';
}

/** @param {Verdict} verdict */
const why = ({ reason }) => (reason ? ` It ${reason}.` : '');

function judge() {
  const signal = latest.renew();
  const played = mistake();
  part('retry').hidden = !played;
  if (!played) return;
  const { nodes } = state.game;
  const { from, to, parent } = nodes[played.node];
  const { san, uci } = here();
  part('retry-next').hidden = next() < 0;
  if (state.current === parent) {
    const task = `Find a better move for ${capital(played.side)} than ${played.number} ${played.san}.`;
    say(task, 'open');
    part('retry').scrollIntoView({ block: 'nearest' });
    spotlight({ marks: [], arrows: [{ from, to, kind: 'threat' }], caption: task });
  } else if (here().parent !== parent) {
    say('This is not the position of the mistake.', 'wrong');
  } else if (state.current === played.node) {
    say(`${san} is the move of the game.${why(played)}`, 'wrong');
  } else if (uci === played.better[0]?.uci) {
    say(`✓ ${san} is the best move.`, 'right');
  } else {
    const conclude = (/** @type {{ moves: Verdict[] }} */ { moves: [verdict] }) => {
      if (verdict.judgement) say(`✗ ${san} is no cure.${why(verdict)}`, 'wrong');
      else say(`✓ ${san} is a good move. The engine’s is ${played.best}.`, 'right');
    };
    const attempt = { fen: nodes[parent ?? 0].fen, moves: [uci] };
    follow('review', attempt, signal).then(conclude, complain(part('retry-text')));
    say(`Looking at ${san}…`, 'open');
  }
}

export function startRetry() {
  part('retry-again').onclick = () => retry(state.retry?.index ?? 0);
  part('retry-next').onclick = () => retry(next());
  part('retry-stop').onclick = () => {
    spotlight(null);
    update({ retry: null });
  };
  part('retry-show').onclick = () => {
    retry(state.retry?.index ?? 0);
    const { game, id } = extend(state.game, state.current, mistake()?.better.slice(0, 1) ?? []);
    goTo(id, game);
  };
  watch(() => [state.retry, state.visit, state.offline], judge);
}
