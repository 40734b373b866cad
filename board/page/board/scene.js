/** @file Decides what the main board shows. One piece or one move is coloured at a time. */

import { shapes } from '../game/comment.js';
import { placement } from '../game/fen.js';
import { here, mayMove } from '../game/navigation.js';
import { standing } from '../game/standing.js';
import { state, unaided } from '../state.js';
import { glyphText, isLater, squareWord, whole } from '../words.js';

/** @import { Arrow, Mark } from './board.js' */
/** @import { Earned, Weakness } from '../wire.js' */

/** A line that is worse than the best by this much win probability gets no arrow. */
const ARROW_MARGIN = 0.08;

export const pickedPiece = () => standing()?.pieces.find(({ square }) => square === state.picked);

/** What is pointed at, or else the position's remark unless a piece is picked. */
export const shown = () => state.spotlight ?? (state.picked && !state.drill ? null : state.remark);

/** @param {string | null} square */
export const movesFrom = (square) =>
  mayMove() ? (standing()?.moves.filter(({ from }) => from === square) ?? []) : [];

/**
 * @param {Weakness} weakness
 * @returns {Mark}
 */
export const weaknessMark = ({ square, behind }) => ({
  square,
  kind: 'weak',
  word: behind ? 'pinned' : 'weak',
});

/**
 * One mark a square, which is that of its soonest use, with all that it earns.
 * @param {Earned[]} squares
 * @returns {Mark[]}
 */
function earnedMarks(squares) {
  return [...Map.groupBy(squares, ({ square }) => square)].map(([square, uses]) => {
    const soonest = uses.reduce((a, b) => (b.turns < a.turns ? b : a));
    const figure = whole(uses.reduce((sum, { worth }) => sum + worth, 0));
    return { square, kind: `earned ${soonest.category}`, word: squareWord(soonest), figure };
  });
}

/** @returns {Arrow[]} */
function engineArrows() {
  const { lines, threat } = state.analysis ?? { lines: [], threat: null };
  const arrows = lines
    .filter(({ win }) => Math.abs(win - lines[0].win) < ARROW_MARGIN)
    .map(({ moves: [{ from, to }] }, rank) => ({ from, to, kind: rank === 0 ? 'best' : 'good' }))
    .reverse();
  const threats = threat?.moves.slice(0, 1) ?? [];
  return [...arrows, ...threats.map(({ from, to }) => ({ from, to, kind: 'threat' }))];
}

/** @returns {import('./board.js').Scene} */
export function scene() {
  const { fen, from, to, glyphs, comment } = here();
  const { picked, flipped } = state;
  const spotlight = shown();
  const check = standing()?.check;
  /** @type {Mark[]} */
  const marks = [
    { square: from, kind: 'last' },
    { square: to, kind: 'last' },
  ];
  const arrows = shapes(comment).map((shape) => ({
    from: shape.slice(1, 3),
    to: shape.slice(-2),
    kind: `drawn ${shape[0]}`,
  }));
  if (check) marks.push({ square: check, kind: 'check', word: 'check' });
  if (picked) marks.push({ square: picked, kind: 'picked' });
  marks.push(...movesFrom(picked).map((move) => ({ square: move.to, kind: 'target' })));

  if (spotlight && spotlight.marks.length + spotlight.arrows.length > 0) {
    marks.push(...spotlight.marks);
    arrows.push(...spotlight.arrows);
  } else if (picked && state.showSquares && !state.drill) {
    const squares = pickedPiece()?.squares ?? [];
    marks.push(...earnedMarks(squares.filter((earned) => state.showLater || !isLater(earned))));
  } else {
    const judged = glyphs.find((glyph) => glyph >= 1 && glyph <= 6);
    if (judged)
      marks.push({ square: to, kind: `judged glyph-${judged}`, figure: glyphText(judged) });
    if (state.showWeak) marks.push(...(standing()?.weaknesses.map(weaknessMark) ?? []));
    if (!unaided()) arrows.push(...engineArrows());
  }
  return { pieces: placement(fen), flipped, marks, arrows };
}
