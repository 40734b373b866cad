/** @file Draws a board: squares, pieces, marks and arrows. It knows no rules. */

import { html, span, svg } from '../dom.js';
import { FILES, SQUARES } from '../game/fen.js';
import { pieceName } from '../words.js';

/**
 * @typedef {object} Mark
 * @property {string} square
 * @property {string} kind Its class in the style sheet.
 * @property {string} [word]
 * @property {string} [figure]
 */
/** @typedef {{ from: string, to: string, kind: string }} Arrow From a square to itself, a circle. */
/** @typedef {{ pieces: Map<string, string>, flipped: boolean, marks: Mark[], arrows: Arrow[] }} Scene */

const SLIDE_MILLISECONDS = 140;
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {string} letter A piece's, as in a FEN. */
export function pieceImage(letter) {
  const name = pieceName(letter);
  const src = `pieces/${name.replace(' ', '-')}.svg`;
  return html('img', { src, alt: name, className: 'piece', draggable: false });
}

export class Board {
  /** @type {Map<string, HTMLButtonElement>} */
  cells = new Map();
  /** @type {Map<string, string>} */
  pieces = new Map();
  flipped = false;
  /** The square of a piece that was dragged, which needs no slide. */
  dropped = '';
  #arrows = svg('svg', { class: 'arrows', viewBox: '0 0 8 8', 'aria-hidden': 'true' });
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** Pieces off the board. An image that is kept needs no server. */
  #spares = [...'KQRBNPkqrbnp'].map(pieceImage);

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    for (const square of SQUARES) {
      const cell = html('button', { type: 'button', tabIndex: square === 'e4' ? 0 : -1 });
      cell.dataset.square = square;
      cell.append(span('word'), span('figure'));
      this.cells.set(square, cell);
    }
    this.#lay();
  }

  /**
   * A square's column and row on the screen, from 0 at the top left.
   * @param {string} square
   */
  place(square) {
    const file = FILES.indexOf(square[0]);
    const row = 8 - Number(square[1]);
    return this.flipped ? [7 - file, 7 - row] : [file, row];
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    return SQUARES[this.flipped ? 63 - 8 * row - column : 8 * row + column];
  }

  /** @param {Scene} scene */
  draw({ pieces, flipped, marks, arrows }) {
    if (flipped !== this.flipped) {
      this.flipped = flipped;
      this.#lay();
    }
    this.#setPieces(pieces);
    for (const [square, cell] of this.cells) {
      const own = marks.filter((mark) => mark.square === square);
      const [column, row] = this.place(square);
      const word = own.findLast((mark) => mark.word)?.word ?? '';
      const figure = own.findLast((mark) => mark.figure)?.figure ?? '';
      const piece = pieces.get(square);
      const shade = (column + row) % 2 ? 'dark' : 'light';
      const kinds = own.map((mark) => mark.kind);
      const className = ['square', shade, piece ? 'occupied' : 'vacant', ...kinds].join(' ');
      const label = [square, piece && pieceName(piece), word, figure].filter(Boolean).join(', ');
      if (cell.className === className && cell.ariaLabel === label) continue;
      Object.assign(cell, { className, ariaLabel: label });
      [word, figure].forEach((text, at) => {
        if (cell.children[at].textContent !== text) cell.children[at].textContent = text;
      });
    }
    this.#arrows.replaceChildren(...arrows.map((arrow) => this.#arrow(arrow)));
  }

  #lay() {
    const cells = [...this.cells];
    for (const [square, cell] of cells) {
      const [column, row] = this.place(square);
      delete cell.dataset.file;
      delete cell.dataset.rank;
      if (row === 7) cell.dataset.file = square[0];
      if (column === 7) cell.dataset.rank = square[1];
    }
    if (this.flipped) cells.reverse();
    this.element.replaceChildren(...cells.map(([, cell]) => cell), this.#arrows);
  }

  /** @param {Map<string, string>} pieces */
  #setPieces(pieces) {
    const gone = [...this.pieces].filter(([square, letter]) => pieces.get(square) !== letter);
    const come = [...pieces].filter(([square, letter]) => this.pieces.get(square) !== letter);
    for (const [square] of gone) this.#images.get(square)?.remove();
    for (const [square, letter] of come) {
      const spare = this.#spares.find((image) => image.alt === pieceName(letter));
      const image = /** @type {HTMLImageElement} */ (spare?.cloneNode());
      this.#images.set(square, image);
      this.cells.get(square)?.append(image);
      const origin = gone.find(([, old]) => old === letter)?.[0];
      if (origin && origin !== this.dropped && come.length <= 2) this.#slide(image, origin, square);
    }
    if (come.length > 0) this.dropped = '';
    this.pieces = new Map(pieces);
  }

  /**
   * @param {HTMLElement} image
   * @param {string} from
   * @param {string} to
   */
  #slide(image, from, to) {
    if (stillness.matches) return;
    const [[x0, y0], [x1, y1]] = [this.place(from), this.place(to)];
    const translate = [`${100 * (x0 - x1)}% ${100 * (y0 - y1)}%`, '0 0'];
    image.animate({ translate }, { duration: SLIDE_MILLISECONDS, easing: 'ease-out' });
  }

  /** @param {Arrow} arrow */
  #arrow({ from, to, kind }) {
    const [[x0, y0], [x1, y1]] = [this.place(from), this.place(to)];
    if (from === to) return svg('circle', { class: kind, cx: x0 + 0.5, cy: y0 + 0.5, r: 0.45 });
    const tip = Math.hypot(x1 - x0, y1 - y0) - 0.08;
    const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
    return svg(
      'g',
      { class: kind, transform: `translate(${x0 + 0.5} ${y0 + 0.5}) rotate(${degrees})` },
      svg('path', { class: 'shaft', d: `M.28 0H${tip - 0.34}` }),
      svg('path', { class: 'head', d: `M${tip} 0l-.34 -.22v.44z` }),
    );
  }
}
