/** @file The position editor. It has a board of its own, so that backing out changes nothing. */

import { Board, pieceImage } from '../board/board.js';
import { listen } from '../board/gestures.js';
import { button, byId, part, say } from '../dom.js';
import { placement, placementField } from '../game/fen.js';
import { here } from '../game/navigation.js';
import { replaceGame } from '../game/undo.js';
import { ask, complain } from '../server.js';
import { state } from '../state.js';
import { castlingField, isStandard, passedField, rightOf } from './rights.js';

/** @import { Import, Setup } from '../wire.js' */

/** @param {Setup} setup */
export function startEditor(setup) {
  const board = new Board(part('editor-board'));
  const dialog = byId('editor-dialog', HTMLDialogElement);
  const [text, turn] = [
    byId('editor-fen', HTMLInputElement),
    byId('editor-turn', HTMLSelectElement),
  ];
  const boxes = [...part('editor-rights').querySelectorAll('input')];
  /** The letter of the piece that a tap puts down. With none, a tap clears the square. */
  let held = '';

  let isChess960 = false;

  const fields = () => text.value.trim().split(/\s+/);
  const rights = () => [...(fields()[2] ?? '')].flatMap((letter) => rightOf(board.pieces, letter));

  /** @param {string} fen The one record of the position, which the controls show. */
  const show = (fen) => {
    text.value = fen;
    const [field, side = 'w'] = fields();
    part('editor-error').textContent = '';
    turn.value = side;
    if (!/^[pnbrqk1-8/]*$/i.test(field)) return;
    board.draw({ pieces: placement(field), flipped: state.flipped, marks: [], arrows: [] });
    for (const box of boxes) box.checked = rights().some(({ wing }) => wing === box.value);
  };

  /** @param {string} fen */
  const begin = (fen) => {
    show(fen);
    isChess960 = !rights().every(isStandard);
  };

  /** @param {(pieces: Map<string, string>) => void} [change] */
  const rewrite = (change, wanted = rights()) => {
    const pieces = new Map(board.pieces);
    const side = turn.value || 'w';
    const [, , , passed = '-', clock = '0', number = '1'] = fields();
    change?.(pieces);
    const rules = `${castlingField(pieces, wanted)} ${passedField(pieces, side, passed)}`;
    show(`${placementField(pieces)} ${side} ${rules} ${clock} ${number}`);
  };

  /** @param {HTMLInputElement} box */
  const toggle = ({ value, checked }) => {
    const added = rightOf(board.pieces, value).filter((right) => isChess960 || isStandard(right));
    rewrite(undefined, [
      ...rights().filter(({ wing }) => wing !== value),
      ...(checked ? added : []),
    ]);
    if (checked && added.length === 0) {
      say(
        part('editor-error'),
        'To castle, the king and that rook must be on their first squares.',
      );
    }
  };

  listen(board, {
    tap: (square) =>
      rewrite((pieces) =>
        held && pieces.get(square) !== held ? pieces.set(square, held) : pieces.delete(square),
      ),
    mayLift: (square) => board.pieces.has(square),
    drop: (from, to) =>
      rewrite((pieces) => {
        const letter = pieces.get(from);
        pieces.delete(from);
        if (to && letter) pieces.set(to, letter);
      }),
  });

  const tools = [...'KQRBNPkqrbnp'].map((letter) => {
    const tool = button('choice', () => hold(held === letter ? '' : letter), pieceImage(letter));
    tool.ondragstart = (event) => event.dataTransfer?.setData('piece', letter);
    return Object.assign(tool, { value: letter, draggable: true });
  });
  /** @param {string} letter */
  const hold = (letter) => {
    held = letter;
    for (const tool of tools) tool.ariaPressed = `${tool.value === held}`;
  };
  part('palette').replaceChildren(...tools);
  for (const [square, cell] of board.cells) {
    cell.ondrop = (event) => {
      const letter = event.dataTransfer?.getData('piece');
      if (letter) rewrite((pieces) => pieces.set(square, letter));
    };
  }

  turn.onchange = () => rewrite();
  for (const box of boxes) box.onchange = () => toggle(box);
  text.oninput = () => begin(text.value);
  part('editor-clear').onclick = () => begin('8/8/8/8/8/8/8/8 w - - 0 1');
  part('editor-reset').onclick = () => begin(setup.game.nodes[0].fen);
  part('editor-form').onsubmit = (event) => {
    event.preventDefault();
    ask('import', text.value).then(
      (/** @type {Import} */ { game }) => {
        dialog.close();
        replaceGame(game);
      },
      complain(part('editor-error')),
    );
  };
  part('edit').onclick = () => {
    hold('');
    begin(here().fen);
    dialog.showModal();
  };
}
