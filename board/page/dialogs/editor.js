/** @file The position editor. It has a board of its own, so that backing out changes nothing. */

import { Board, pieceImage } from '../board/board.js';
import { listen } from '../board/gestures.js';
import { button, byId, part } from '../dom.js';
import { placement, placementField } from '../game/fen.js';
import { here, replaceGame } from '../game/navigation.js';
import { ask, complain } from '../server.js';
import { state } from '../state.js';

/** @import { Import, Setup } from '../wire.js' */

/** @param {Setup} setup */
export function startEditor(setup) {
  const board = new Board(part('editor-board'));
  const dialog = byId('editor-dialog', HTMLDialogElement);
  const [text, turn] = [
    byId('editor-fen', HTMLInputElement),
    byId('editor-turn', HTMLSelectElement),
  ];
  const rights = [...part('editor-rights').querySelectorAll('input')];
  /** The letter of the piece that a tap puts down. With none, a tap clears the square. */
  let held = '';

  /** The FEN is the one record of the position, and the controls show it. */
  const show = (fen = text.value) => {
    const [field, side = 'w', castling = '-'] = fen.trim().split(/\s+/);
    text.value = fen;
    turn.value = side;
    for (const box of rights) box.checked = castling.includes(box.value);
    if (!/^[pnbrqk1-8/]*$/i.test(field)) return;
    board.draw({ pieces: placement(field), flipped: state.flipped, marks: [], arrows: [] });
  };

  /** @param {(pieces: Map<string, string>) => void} [change] */
  const rewrite = (change) => {
    const pieces = new Map(board.pieces);
    change?.(pieces);
    for (const box of change ? rights : []) {
      const homes = box.dataset.home?.split(' ') ?? [];
      box.checked &&= homes.every((home) => pieces.get(home.slice(0, 2)) === home[2]);
    }
    const castling = rights.map((box) => (box.checked ? box.value : '')).join('') || '-';
    show(`${placementField(pieces)} ${turn.value || 'w'} ${castling} - 0 1`);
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

  for (const control of [turn, ...rights]) control.onchange = () => rewrite();
  text.oninput = () => show();
  part('editor-clear').onclick = () => show('8/8/8/8/8/8/8/8 w - - 0 1');
  part('editor-reset').onclick = () => show(setup.game.nodes[0].fen);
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
    part('editor-error').textContent = '';
    hold('');
    show(here().fen);
    dialog.showModal();
  };
}
