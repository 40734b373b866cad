/** @file The fields of a FEN, for drawing. Whether it is legal is the server's to say. */

export const FILES = 'abcdefgh';

/** From a8 to h1, as a FEN lists them. */
export const SQUARES = [...'87654321'].flatMap((rank) => [...FILES].map((file) => file + rank));

/**
 * @param {string} fen
 * @returns {Map<string, string>} Each piece's letter, by its square.
 */
export function placement(fen) {
  const cells = fen.split(' ')[0].replace(/\d/g, (run) => '.'.repeat(Number(run)));
  const letters = [...cells.replaceAll('/', '')];
  return new Map(letters.flatMap((letter, at) => (letter === '.' ? [] : [[SQUARES[at], letter]])));
}

/** @param {Map<string, string>} pieces */
export function placementField(pieces) {
  const cells = SQUARES.map((square) => pieces.get(square) ?? '.').join('');
  return cells.replace(/.{8}(?!$)/g, '$&/').replace(/\.+/g, (run) => `${run.length}`);
}

/**
 * @param {string} fen
 * @returns {import('../wire.js').Side}
 */
export const turn = (fen) => (fen.split(' ')[1] === 'w' ? 'white' : 'black');

/** @param {string} fen */
export const fullmoves = (fen) => fen.split(' ')[5];

/** @param {string} fen The position before the move. */
export const moveNumber = (fen) => fullmoves(fen) + (turn(fen) === 'white' ? '.' : '…');
