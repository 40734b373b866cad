/** @file What surrounds the board: each side's best and worst placed piece, and the caption. */

import { button, part, span } from '../dom.js';
import { turn } from '../game/fen.js';
import { here } from '../game/navigation.js';
import { state, watch } from '../state.js';
import { capital, counted, endingText, isLater, percent, pieceName, whole } from '../words.js';
import { pieceImage } from './board.js';
import { pick } from './moving.js';
import { pickedPiece, shown } from './scene.js';

/** @import { Earned, Side } from '../wire.js' */

/**
 * @param {string} label
 * @param {string | null | undefined} square
 */
function placed(label, square) {
  const piece = state.standing?.pieces.find((each) => each.square === square);
  if (!piece || piece.share === null) return '';
  const figure = `${piece.square} ${percent(piece.share)}`;
  const chip = button(
    'chip',
    () => pick(piece.square),
    span('quiet', label),
    pieceImage(piece.piece),
    figure,
  );
  chip.title = `The ${label.toLowerCase()} placed piece: it has ${percent(piece.share)} of its kind’s usual worth`;
  return chip;
}

/** @param {Side} side */
function strip(side) {
  const army = state.standing?.armies[side];
  const name = state.game.tags[capital(side)];
  const toMove = turn(here().fen) === side;
  const total = span('total', army ? `${whole(army.total)} cp` : '');
  total.title = `What ${capital(side)}’s squares are worth in all, in centipawns`;
  return [
    span(`player ${side}${toMove ? ' to-move' : ''}`, name && name !== '?' ? name : capital(side)),
    total,
    placed('Best', army?.best),
    placed('Worst', army?.worst),
  ];
}

function caption() {
  const piece = pickedPiece();
  const spotlight = shown();
  if (spotlight) return spotlight.caption;
  if (piece) {
    const count = (/** @type {Earned[]} */ uses) => new Set(uses.map(({ square }) => square)).size;
    const reached = piece.squares.filter(({ square }) => square !== piece.square);
    const now = count(reached.filter((earned) => !isLater(earned)));
    return (
      `${capital(pieceName(piece.piece))} on ${piece.square}: ${whole(piece.worth)} centipawns, ` +
      `from ${counted(now, 'square')} now and ${count(reached) - now} later.` +
      (piece.removal === null ? '' : ` Removal: ${whole(piece.removal)}.`)
    );
  }
  if (state.standing?.ending) return endingText(state.standing.ending);
  const check = state.standing?.check ? ', in check' : '';
  return `${capital(turn(here().fen))} to move${check}. Pick any piece to see its squares.`;
}

export function startMargins() {
  watch(
    () => [state.standing, state.flipped, state.game.tags, here().fen],
    () => {
      part('far-side').replaceChildren(...strip(state.flipped ? 'white' : 'black'));
      part('near-side').replaceChildren(...strip(state.flipped ? 'black' : 'white'));
    },
  );
  watch(
    () => [caption()],
    () => (part('caption').textContent = caption()),
  );
}
