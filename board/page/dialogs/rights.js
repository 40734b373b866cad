/** @file The castling and en passant fields of a position that is being edited. */

import { FILES } from '../game/fen.js';

/** @typedef {Map<string, string>} Pieces */
/** @typedef {{ wing: string, king: string, rook: string }} Right `wing` is K, Q, k or q. */

/** @param {string} letter */
const isWhite = (letter) => letter === letter.toUpperCase();

/**
 * The right that a letter of a FEN stands for: K or Q for the outermost rook, or a rook's file.
 * @param {Pieces} pieces
 * @param {string} letter
 * @returns {Right[]} None if the king or the rook is not there.
 */
export function rightOf(pieces, letter) {
  const own = (/** @type {string} */ kind) => (isWhite(letter) ? kind.toUpperCase() : kind);
  const home = [...FILES].map((file) => file + (isWhite(letter) ? 1 : 8));
  const king = home.find((square) => pieces.get(square) === own('k'));
  const rooks = home.filter((square) => pieces.get(square) === own('r'));
  if (!king) return [];
  const outermost = { k: rooks.findLast((at) => at > king), q: rooks.find((at) => at < king) };
  const lower = letter.toLowerCase();
  const rook =
    lower === 'k' || lower === 'q' ? outermost[lower] : rooks.find((at) => at[0] === lower);
  return rook ? [{ wing: own(rook > king ? 'k' : 'q'), king, rook }] : [];
}

/** @param {Right} right */
export const isStandard = ({ king, rook }) => king[0] === 'e' && 'ah'.includes(rook[0]);

/**
 * The field for those of the rights whose king and rook are still in their places.
 * @param {Pieces} pieces
 * @param {Right[]} rights
 */
export function castlingField(pieces, rights) {
  const letters = ({ wing, king, rook } = rights[0]) =>
    [wing, isWhite(wing) ? rook[0].toUpperCase() : rook[0]].find((letter) =>
      rightOf(pieces, letter).some((now) => now.king === king && now.rook === rook),
    ) ?? '';
  const ordered = [...'KQkq'].flatMap((wing) => rights.filter((right) => right.wing === wing));
  return ordered.map((right) => letters(right)).join('') || '-';
}

/**
 * The en passant square, if a pawn can still have just passed it.
 * @param {Pieces} pieces
 * @param {string} side The one to move.
 * @param {string} square
 */
export function passedField(pieces, side, square) {
  const [pawn, ranks] = side === 'w' ? ['p', '567'] : ['P', '432'];
  const [to, over, from] = [...ranks].map((rank) => square[0] + rank);
  const holds =
    square === over && pieces.get(to) === pawn && !pieces.has(over) && !pieces.has(from);
  return holds ? square : '-';
}
