/** @file The main board: picking pieces, moving them, and drawing on it. */

import { part } from '../dom.js';
import { toggleShape } from '../game/comment.js';
import { turn } from '../game/fen.js';
import { here, mayMove, play } from '../game/navigation.js';
import { onceMeasured } from '../game/standing.js';
import { edit } from '../game/tree.js';
import { state, unaided, update, watch } from '../state.js';
import { sideOf } from '../words.js';
import { Board } from './board.js';
import { listen } from './gestures.js';
import { askPromotion } from './promotion.js';
import { movesFrom, scene } from './scene.js';
import { pointAtMove, spotlight } from './spotlight.js';

/** The mouse rests this long on a square before the move there replaces the piece's squares. */
const DWELL_MILLISECONDS = 450;

/** @param {string | null} square */
export function pick(square) {
  spotlight(null);
  update({ picked: square });
}

/**
 * The moves between two squares: one, or a pawn's four promotions. A king castles by going to its
 * square or to its rook. In Chess960 the first may also be a plain step, which then wins.
 * @param {string | null} from
 * @param {string | null} to
 */
function movesBetween(from, to) {
  const moves = movesFrom(from);
  const plain = moves.filter((move) => move.to === to && !move.rook);
  if (plain.length > 0 || from === to || !to) return plain;
  return moves.filter((move) => move.rook && [move.to, move.rook].includes(to));
}

export function startBoard() {
  const board = new Board(part('board'));
  let dwell = 0;
  let dwelt = false;

  /**
   * @param {string | null} from
   * @param {string | null} to
   */
  const move = (from, to) => {
    const moves = movesBetween(from, to);
    clearTimeout(dwell);
    if (moves.length === 1) play(moves);
    if (moves.length > 1) {
      askPromotion(board, moves[0].to, (letter) =>
        play(moves.filter((each) => each.promotion === letter)),
      );
    }
    return moves.length > 0;
  };

  listen(board, {
    tap: onceMeasured((square) => {
      if (move(state.picked, square)) return;
      pick(board.pieces.has(square) && square !== state.picked ? square : null);
    }),
    mayLift: (square) => {
      const letter = board.pieces.get(square);
      return letter !== undefined && mayMove() && sideOf(letter) === turn(here().fen);
    },
    lift: pick,
    drop: onceMeasured(move),
    hover: (square) => {
      clearTimeout(dwell);
      if (dwelt) spotlight(null);
      dwelt = false;
      dwell = setTimeout(() => {
        const moves = movesBetween(state.picked, square);
        dwelt = moves.length > 0 && state.showSquares && !unaided();
        if (dwelt) pointAtMove(moves[0]);
      }, DWELL_MILLISECONDS);
    },
    sketch: (from, to, { shiftKey, altKey }) => {
      const shape = 'GRBY'[Number(shiftKey) + 2 * Number(altKey)] + from + (to === from ? '' : to);
      update({
        game: edit(state.game, state.current, { comment: toggleShape(here().comment, shape) }),
      });
    },
  });

  watch(
    () => {
      const { flipped, picked, standing, measured, analysis, spotlight, showSquares, showWeak } =
        state;
      return [
        here(),
        flipped,
        picked,
        standing,
        measured,
        analysis,
        spotlight,
        showSquares,
        showWeak,
        state.showLater,
        state.remark,
        state.play,
        state.drill,
      ];
    },
    () => board.draw(scene()),
  );
}
