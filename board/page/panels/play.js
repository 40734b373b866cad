/** @file The Play tab: a game against a level, a classic player or the board's model. */

import { spotlight } from '../board/spotlight.js';
import { confirm } from '../dialogs/confirm.js';
import { byId, html, part } from '../dom.js';
import { turn } from '../game/fen.js';
import { setAside } from '../game/earlier.js';
import { goTo, mayMove, toEnd } from '../game/navigation.js';
import { standing } from '../game/standing.js';
import { extend, history, isFinished, lineEnd, path, remove, startingAt } from '../game/tree.js';
import { replaceGame, snapshot } from '../game/undo.js';
import { Latest, complain, follow } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital, endingText, other } from '../words.js';
import { review } from './review.js';

/** @import { Play } from '../state.js' */
/** @import { Analysis, Game, Ply, Setup, Side } from '../wire.js' */

/** A reply that came at once would be missed. */
const PAUSE_MILLISECONDS = 350;
const HINT_SECONDS = 0.7;
const replies = new Latest();
const hints = new Latest();
/** @type {Ply | null} */
let hinted = null;

const lastNode = () => lineEnd(state.game, 0);
const usersTurn = () => turn(state.game.nodes[lastNode()].fen) === state.play?.side;

/** @param {string} Result */
const setResult = (Result) =>
  update({ game: { ...state.game, tags: { ...state.game.tags, Result } } });

/**
 * Starts a game of its own, so that the one on the board keeps its names and its result.
 * @param {Omit<Play, 'first'> & { label: string }} match
 * @param {Game} from
 * @param {number} last
 * @param {boolean} keepsMoves Whether the moves up to `last` become part of it.
 */
function begin({ side, opponent, model, label }, from, last, keepsMoves) {
  const day = new Date().toLocaleDateString('sv').replaceAll('-', '.');
  const tags = { Date: day, [capital(side)]: 'You', [capital(other(side))]: label };
  const moves = keepsMoves ? path(from, last).map((node) => from.nodes[node]) : [];
  const { game, id } = extend(startingAt(from.nodes[keepsMoves ? 0 : last].fen, tags), 0, moves);
  replaceGame(game, id);
  update({ play: { side, opponent, model, first: id }, flipped: side === 'black' });
}

/** @param {Setup} setup */
function beginAsChosen(setup) {
  const form = new FormData(byId('play-form', HTMLFormElement));
  const either = ['white', 'black'][Math.round(Math.random())];
  const side = /** @type {Side} */ (form.get('side') === 'random' ? either : form.get('side'));
  const opponent = `${form.get('opponent')}`;
  const label = setup.opponents.find(({ id }) => id === opponent)?.label ?? opponent;
  const match = { side, opponent, label, model: state.model };
  const { White = '?', Black = '?' } = state.game.tags;
  if (form.get('from') === 'start') begin(match, setup.game, 0, false);
  else begin(match, state.game, state.current, White === '?' && Black === '?');
}

function playAgain() {
  const { play, game } = state;
  if (play) begin({ ...play, label: game.tags[capital(other(play.side))] }, game, play.first, true);
}

/** A game that has ended cannot be played on, so the form then offers the start. */
function offerStart() {
  const choice = (/** @type {string} */ from) => byId(`from-${from}`, HTMLInputElement);
  const isOver =
    Boolean(standing()?.ending) || (isFinished(state.game) && state.current === lastNode());
  if (choice('here').disabled !== Boolean(standing()?.ending) || isOver)
    choice(isOver ? 'start' : 'here').checked = true;
  choice('here').disabled = Boolean(standing()?.ending);
}

/** Makes the opponent's move, if it is its turn. */
async function reply() {
  const signal = replies.renew();
  const { play } = state;
  const last = lastNode();
  const onError = complain(part('play-error'));
  if (!play || usersTurn() || isFinished(state.game) || state.offline) return;
  const request = { ...history(state.game, last), opponent: play.opponent, model: play.model };
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  /** @type {{ move: Ply | null } | void} */
  const answer = await follow('reply', request, signal).catch(onError);
  await pause;
  if (signal.aborted || !answer?.move) return;
  const { game, id } = extend(state.game, last, [answer.move]);
  const { picked } = state;
  goTo(id, game);
  // A piece that was picked while the opponent thought stays picked.
  if (picked !== answer.move.to && picked !== answer.move.from) update({ picked });
}

/** The user's latest move of this game. */
function usersLastMove() {
  const { game, play } = state;
  const line = path(game, lastNode()).slice(path(game, play?.first ?? 0).length);
  return line.findLast((id) => turn(game.nodes[id].fen) !== play?.side);
}

function takeBack() {
  const id = usersLastMove();
  if (id === undefined) return;
  if (isFinished(state.game)) setAside(snapshot());
  goTo(state.game.nodes[id].parent ?? 0, remove(state.game, id));
}

/** The first hint gives the piece, and the second the move. */
function hint() {
  if (hinted) {
    const arrows = [{ from: hinted.from, to: hinted.to, kind: 'best' }];
    spotlight({ marks: [], arrows, caption: `Hint: ${hinted.san}.` });
    return;
  }
  const request = {
    ...history(state.game, state.current),
    lines: 1,
    threat: false,
    seconds: HINT_SECONDS,
  };
  const show = (/** @type {Analysis} */ { lines }) => {
    hinted = lines[0].moves[0];
    const arrows = [{ from: hinted.from, to: hinted.from, kind: 'best' }];
    spotlight({
      marks: [],
      arrows,
      caption: `Hint: move the piece on ${hinted.from}. Ask again for the move.`,
    });
  };
  follow('analyse', request, hints.renew()).then(show, complain(part('play-error')));
}

function render() {
  const { play, game } = state;
  const latest = state.current === lastNode();
  const ending = latest ? standing()?.ending : null;
  part('play-form').hidden = play !== null;
  part('playing').hidden = !play;
  if (!play) return;
  if (ending && game.tags.Result !== ending.result) setResult(ending.result);
  const opponent = game.tags[capital(other(play.side))];
  const going = usersTurn() ? 'Your move.' : `${opponent} is thinking…`;
  const isOver = isFinished(state.game);
  const resigned = `You have resigned. ${capital(other(play.side))} wins.`;
  const status = ending ? endingText(ending) : isOver ? resigned : going;
  const isKnown = !isOver || state.measured;
  if (isKnown) part('play-status').textContent = latest ? status : 'This is an earlier position.';
  part('play-latest').hidden = latest;
  part('resign').hidden = part('hint').hidden = isOver;
  part('play-review').hidden = part('play-again').hidden = !isOver;
  byId('hint', HTMLButtonElement).disabled = !mayMove();
  byId('take-back', HTMLButtonElement).disabled = usersLastMove() === undefined;
}

/** @param {Setup} setup */
export function startPlay(setup) {
  const groups = [...Map.groupBy(setup.opponents, ({ group }) => group)].map(([label, opponents]) =>
    html(
      'optgroup',
      { label },
      ...opponents.map(({ id, label }) => html('option', { value: id }, label)),
    ),
  );
  part('opponent').replaceChildren(...groups);
  part('play-form').onsubmit = (event) => {
    event.preventDefault();
    beginAsChosen(setup);
  };
  part('take-back').onclick = takeBack;
  part('hint').onclick = hint;
  part('play-latest').onclick = toEnd;
  part('play-review').onclick = review;
  part('play-stop').onclick = () => update({ play: null });
  part('play-again').onclick = playAgain;
  part('resign').onclick = () =>
    confirm('Resign this game?', 'Yes, resign', () => {
      toEnd();
      setResult(state.play?.side === 'white' ? '0-1' : '1-0');
    });
  if (setup.is_model_given) byId('opponent', HTMLSelectElement).value = 'board';
  watch(() => [standing(), state.game.tags], offerStart);
  watch(() => [state.play, lastNode(), isFinished(state.game), state.offline], reply);
  watch(() => [state.play, state.game, state.current, standing()], render);
  watch(
    () => [state.visit],
    () => {
      hints.renew();
      hinted = null;
    },
  );
}
