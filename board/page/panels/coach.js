/** @file The Coach tab: chooses a player, and has the server review that player's games. */

import { button, byId, onFile, part, span } from '../dom.js';
import { keep, recall } from '../files.js';
import { Latest, ask, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { showReport } from './report.js';

/** @import { Coaching, Players } from '../wire.js' */

const NAMES_SHOWN = 6;
const latest = new Latest();
/** @typedef {{ name: string, games: Blob }} Job With no games, the server takes its own. */
/** @type {Job | null} */
let wanted = null;

/** @param {Job | null} job */
function want(job) {
  wanted = job;
  update({ tab: 'coach' });
}

/**
 * The most frequent names as buttons, and the rest in a list.
 * @param {Players['players']} players
 * @param {Blob} games
 * @param {() => void} [then]
 */
export function nameButtons(players, games, then) {
  const choose = (/** @type {string} */ name) => {
    then?.();
    if (state.drill) part('drill-stop').click();
    want({ name, games });
  };
  const chips = players
    .slice(0, NAMES_SHOWN)
    .map(([name, count]) => button('chip', () => choose(name), name, span('quiet', ` ${count}`)));
  const others = Object.assign(document.createElement('select'), { ariaLabel: 'Another player' });
  const names = players.slice(NAMES_SHOWN).map(([name]) => name);
  others.append(
    new Option('Another player', ''),
    ...names.toSorted().map((name) => new Option(name, name)),
  );
  others.onchange = () => others.value && choose(others.value);
  return names.length > 0 ? [...chips, others] : chips;
}

/**
 * @param {Blob} games
 * @param {string} source
 */
async function offer(games, source) {
  const onError = complain(part('coach-error'));
  await ask('players', games).then((/** @type {Players} */ { players, warnings }) => {
    const question =
      players.length > 0 ? `Pick your name in ${source}.` : `No player is named in ${source}.`;
    part('coach-source').textContent = [question, ...warnings].join(' ');
    part('coach-names').replaceChildren(...nameButtons(players, games));
  }, onError);
}

/** Runs the review that is wanted. The server keeps each finished game, so a second try goes on. */
async function search() {
  const signal = latest.renew();
  const progress = byId('coach-progress', HTMLProgressElement);
  part('coach-running').hidden = !wanted;
  part('coach-choice').hidden = part('coach-report').hidden = wanted !== null;
  if (!wanted || state.offline) return;
  const { name, games } = wanted;
  const head = JSON.stringify({
    name,
    latest: Number(byId('coach-count', HTMLSelectElement).value),
  });
  const hear = (/** @type {{ done: number, total: number } | Coaching} */ news) => {
    if ('done' in news) progress.value = news.done / news.total;
    else keep('coaching', JSON.stringify(news)).then(() => show(news), complain());
  };
  progress.value = 0;
  part('coach-status').textContent = `Reviewing the games of ${name}. Each takes a few seconds.`;
  await follow('player', new Blob([head, '\n', games]), signal, hear).catch(
    complain(part('coach-error')),
  );
  if (signal.aborted || state.offline) return;
  wanted = null;
  update({});
}

/** @param {Coaching} coaching */
function show(coaching) {
  byId('coach-choice', HTMLDetailsElement).open = false;
  showReport(coaching);
}

/** @param {import('../wire.js').Setup} setup */
export function startCoach({ files }) {
  let isOffered = false;
  onFile('coach-file', (file) => offer(file, file.name));
  part('coach-stop').onclick = () => want(null);
  recall('coaching').then(async (kept) => kept && show(await kept.json()), complain());
  watch(() => [wanted, state.offline], search);
  watch(
    () => [state.tab],
    () => {
      if (state.tab === 'coach' && !isOffered && !wanted) offer(new Blob(), files.join(', '));
      isOffered ||= state.tab === 'coach';
    },
  );
}
