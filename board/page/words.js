/** @file Figures and chess terms as the page prints them. */

/** @import { Earned, Score, Side } from './wire.js' */

/** @type {Record<string, string>} */
const ROLES = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

/** @type {Record<number, string>} */
const GLYPHS = {
  1: '!',
  2: '?',
  3: '!!',
  4: '??',
  5: '!?',
  6: '?!',
  7: '□',
  10: '=',
  13: '∞',
  14: '⩲',
  15: '⩱',
  16: '±',
  17: '∓',
  18: '+−',
  19: '−+',
  22: '⨀',
  23: '⨀',
  146: 'N',
};

/**
 * Each category's word on a square of the board, and its heading in a list.
 * @type {Record<string, [string, string]>}
 */
const CATEGORIES = {
  own: ['', 'Stands on'],
  empty: ['', 'Free squares'],
  teammate: ['guards', 'Guards'],
  opponent: ['hits', 'Attacks'],
  xray: ['later', 'Later'],
  dominated: ['unsafe', 'Unsafe squares'],
};

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Side} side */
export const other = (side) => (side === 'white' ? 'black' : 'white');

/** @param {string} letter A piece's, as in a FEN. */
export const roleName = (letter) => ROLES[letter.toLowerCase()];

/**
 * @param {string} letter
 * @returns {Side}
 */
export const sideOf = (letter) => (letter === letter.toUpperCase() ? 'white' : 'black');

/** @param {string} letter */
export const pieceName = (letter) => `${sideOf(letter)} ${roleName(letter)}`;

/** @param {number} value */
export const whole = (value) => `${Math.round(value)}`.replace('-', '−');

/** @param {number} value */
export const signed = (value) => (Math.round(value) > 0 ? '+' : '') + whole(value);

/** @param {number} share */
export const percent = (share) => `${whole(100 * share)}%`;

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** @param {Score} score */
export function scoreText(score) {
  if ('mate' in score) return score.mate === 0 ? '#' : `#${whole(score.mate)}`;
  const sign = ['−', '', '+'][Math.sign(Math.round(score.cp)) + 1];
  return sign + (Math.abs(score.cp) / 100).toFixed(2);
}

/** @param {number} glyph */
export const glyphText = (glyph) => (glyph <= 6 ? '' : ' ') + (GLYPHS[glyph] ?? `$${glyph}`);

/** @param {Earned} earned */
export const isLater = (earned) => earned.category === 'xray';

/** @param {Earned} earned */
export const squareWord = (earned) =>
  isLater(earned) && earned.turns > 1 ? `in ${earned.turns}` : CATEGORIES[earned.category][0];

/** @param {Earned} earned */
export const squareHeading = (earned) =>
  CATEGORIES[earned.category][1] +
  (isLater(earned) && earned.turns > 1 ? `, in ${earned.turns} turns` : '');

/** @param {{ rule: string, result: string }} ending */
export function endingText({ rule, result }) {
  if (result === '1/2-1/2') return `Draw by ${rule}.`;
  return `${capital(rule)}. ${result === '1-0' ? 'White' : 'Black'} wins.`;
}
