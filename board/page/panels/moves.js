/** @file The move list: the main line in two columns, broken by comments and variations. */

import { pointAtMove, pointable } from '../board/spotlight.js';
import { button, html, part, span } from '../dom.js';
import { prose } from '../game/comment.js';
import { fullmoves, moveNumber, turn } from '../game/fen.js';
import { goTo } from '../game/navigation.js';
import { mainLine } from '../game/tree.js';
import { state, watch } from '../state.js';
import { glyphText, scoreText } from '../words.js';

/** @type {Map<number, HTMLElement>} */
const buttons = new Map();

/** @param {number} id */
const parentOf = (id) => state.game.nodes[state.game.nodes[id].parent ?? 0];

/** @param {string} comment */
const remark = (comment) => (prose(comment) ? [span('comment', prose(comment))] : []);

/**
 * @param {number} id
 * @param {string} number
 */
function moveButton(id, number = '') {
  const node = state.game.nodes[id];
  const kinds = node.glyphs.map((glyph) => ` glyph-${glyph}`).join('');
  const text = number + node.san + node.glyphs.map(glyphText).join('');
  const element = button(`move${kinds}`, () => goTo(id), text);
  buttons.set(id, element);
  return pointable(element, () => state.remark || pointAtMove(node, parentOf(id).fen));
}

/**
 * The variations that stand in for a move, if it is the first of its fellows.
 * @param {number} id
 * @returns {HTMLElement[]}
 */
function alternatives(id) {
  const [first, ...others] = parentOf(id).children;
  return first === id ? others.map(variation) : [];
}

/** @param {number} first */
function variation(first) {
  const element = html('div', { className: 'variation' });
  let interrupted = true;
  for (let id = first; id !== undefined; id = state.game.nodes[id].children[0]) {
    const { preface, comment } = state.game.nodes[id];
    const { fen } = parentOf(id);
    const number = interrupted || turn(fen) === 'white' ? `${moveNumber(fen)} ` : '';
    const asides = [...remark(comment), ...alternatives(id)];
    element.append(...remark(preface), moveButton(id, number), ...asides);
    interrupted = asides.length > 0;
  }
  return element;
}

function render() {
  const { game, review } = state;
  const scores = new Map(review?.map(({ node, score }) => [node, scoreText(score)]));
  /** @type {HTMLElement[]} */
  const cells = [];
  let rowOpen = false;
  /** @param {HTMLElement[]} asides */
  const interrupt = (asides) => {
    if (asides.length === 0) return;
    if (rowOpen) cells.push(span('gap', '…'));
    cells.push(html('div', { className: 'aside' }, ...asides));
    rowOpen = false;
  };
  buttons.clear();
  interrupt(remark(game.nodes[0].comment));
  for (const id of mainLine(game)) {
    const { preface, comment } = game.nodes[id];
    const { fen } = parentOf(id);
    const move = moveButton(id);
    interrupt(remark(preface));
    if (!rowOpen) cells.push(span('number', fullmoves(fen)));
    if (!rowOpen && turn(fen) === 'black') cells.push(span('gap', '…'));
    if (scores.has(id)) move.append(span('quiet', scores.get(id) ?? ''));
    cells.push(move);
    rowOpen = turn(fen) === 'white';
    interrupt([...remark(comment), ...alternatives(id)]);
  }
  const result = game.tags.Result;
  if (result && result !== '*') cells.push(span('result', result.replaceAll('1/2', '½')));
  if (cells.length === 0) cells.push(span('result quiet', 'Make a move, or open a game.'));
  part('moves').replaceChildren(...cells);
}

function showCurrent() {
  const list = part('moves');
  const current = buttons.get(state.current);
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'true');
  // Only the list scrolls, and never the page.
  const top = current?.offsetTop ?? 0;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 60) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}

export function startMoves() {
  watch(() => [state.game, state.review], render);
  watch(() => [state.game, state.review, state.current, state.tab], showCurrent);
}
