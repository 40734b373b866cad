/** @file The tools under the move list: typing a move, commenting, promoting and deleting. */

import { pick } from '../board/moving.js';
import { byId, part } from '../dom.js';
import { prose, withProse } from '../game/comment.js';
import { placement } from '../game/fen.js';
import { goTo, here, mayMove, play, undoably } from '../game/navigation.js';
import { onceMeasured, standing } from '../game/standing.js';
import { edit, mainLine, path, promote, remove } from '../game/tree.js';
import { state, unaided, update, watch } from '../state.js';

/** @param {string} text */
const bare = (text) => text.replaceAll('0', 'O').replace(/[x+#=!?\s-]/g, '');

/**
 * Plays a move in SAN or by its squares, or picks the piece on a square.
 * @param {string} text
 * @returns {string} What is wrong with it.
 */
function enter(text) {
  const moves = standing()?.moves ?? [];
  const typed = bare(text);
  // Case matters only between a bishop and the b-pawn.
  const exact = moves.filter(({ san, uci }) => bare(san) === typed || uci === typed);
  const loose = moves.filter(({ san, uci }) =>
    [bare(san).toLowerCase(), uci].includes(typed.toLowerCase()),
  );
  const found = exact.length > 0 ? exact : loose;
  if (found.length === 1 && mayMove()) play(found);
  else if (placement(here().fen).has(typed)) pick(typed);
  else return mayMove() ? `“${text}” is not a legal move here.` : 'It is not your move.';
  return '';
}

function deleteHere() {
  const { game, current, review } = state;
  undoably(`Deleted from ${here().san}.`, () => {
    goTo(here().parent ?? 0, remove(game, current));
    const kept = review?.filter(({ node }) => !path(game, node).includes(current));
    update({ review: kept?.length ? kept : null });
  });
}

export function startEditing() {
  const typed = byId('typed-move', HTMLInputElement);
  const comment = byId('comment', HTMLTextAreaElement);
  const submit = onceMeasured((/** @type {string} */ text) => {
    part('typed-error').textContent = text && enter(text);
  });
  part('type-move').onsubmit = (event) => {
    event.preventDefault();
    submit(typed.value.trim());
    typed.value = '';
  };
  part('promote').onclick = () => update({ game: promote(state.game, state.current) });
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
