/** @file The tools under the move list: typing a move, commenting, promoting and deleting. */

import { pick } from '../board/moving.js';
import { button, byId, part, say } from '../dom.js';
import { prose, withProse } from '../game/comment.js';
import { placement } from '../game/fen.js';
import { goTo, here, mayMove, play } from '../game/navigation.js';
import { onceMeasured, standing } from '../game/standing.js';
import { edit, mainLine, path, promote, remove } from '../game/tree.js';
import { undoably } from '../game/undo.js';
import { state, unaided, update, watch } from '../state.js';

/** @param {string} text */
const bare = (text) => text.replaceAll('0', 'O').replace(/[x+#=!?\s-]/g, '');

/**
 * The ways to write a move. The loose ones may fit several.
 * @param {import('../wire.js').LegalMove} move
 */
function spellings({ san, uci, from, to, promotion }) {
  const letter = /^[KQRBN]/.exec(san)?.[0] ?? '';
  const origins = ['', from[0], from[1], from].filter((origin) => letter || origin !== from[1]);
  const loose = origins.map((origin) => letter + origin + to);
  const whole = loose.map((start) => start + (promotion ?? '').toUpperCase());
  return { exact: [bare(san), uci], loose: san.startsWith('O') ? [] : [...loose, ...whole] };
}

/**
 * Plays a move in SAN or by its squares, or picks the piece on a square.
 * @param {string} text
 * @returns {(Node | string)[]} What is wrong with it, or the moves that it may mean.
 */
function enter(text) {
  const moves = mayMove() ? (standing()?.moves ?? []) : [];
  const typed = bare(text);
  const isOccupied = placement(here().fen).has(typed);
  // Case matters only between a bishop and the b-pawn.
  const tests = [
    (/** @type {string} */ word) => word === typed,
    (/** @type {string} */ word) => word.toLowerCase() === typed.toLowerCase(),
  ];
  /** @type {('exact' | 'loose')[]} */
  const kinds = isOccupied ? ['exact'] : ['exact', 'loose'];
  const fits = tests.flatMap((test) =>
    kinds.map((kind) => moves.filter((move) => spellings(move)[kind].some(test))),
  );
  const found = fits.find((some) => some.length > 0) ?? [];
  if (found.length > 1)
    return ['Which one? ', ...found.map((move) => button('chip', () => play([move]), move.san))];
  if (found.length === 1) play(found);
  else if (isOccupied) pick(typed);
  else return [mayMove() ? `“${text}” is not a legal move here.` : 'It is not your move.'];
  return [];
}

function deleteHere() {
  const { game, current, review } = state;
  undoably(() => {
    goTo(here().parent ?? 0, remove(game, current));
    const kept = review?.filter(({ node }) => !path(game, node).includes(current));
    update({ review: kept?.length ? kept : null });
  });
}

export function startEditing() {
  const typed = byId('typed-move', HTMLInputElement);
  const comment = byId('comment', HTMLTextAreaElement);
  const submit = onceMeasured((/** @type {string} */ text) => {
    say(part('typed-error'), ...(text ? enter(text) : []));
  });
  part('type-move').onsubmit = (event) => {
    event.preventDefault();
    submit(typed.value.trim());
    typed.value = '';
  };
  part('promote').onclick = () =>
    undoably(() => update({ game: promote(state.game, state.current) }));
  part('delete').onclick = deleteHere;
  part('annotate').onclick = () => {
    comment.hidden = !comment.hidden;
    comment.value = prose(here().comment);
    comment.focus();
  };
  comment.oninput = () => {
    update({
      game: edit(state.game, state.current, { comment: withProse(here().comment, comment.value) }),
    });
  };
  watch(
    () => [state.visit],
    () => {
      comment.hidden = true;
      part('typed-error').textContent = '';
    },
  );
  watch(
    () => [state.game, state.current, unaided()],
    () => {
      const locked = state.current === 0 || unaided();
      byId('delete', HTMLButtonElement).disabled = locked;
      byId('promote', HTMLButtonElement).disabled =
        locked || mainLine(state.game).includes(state.current);
    },
  );
}
