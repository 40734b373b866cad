/** @file Turns a mouse, a finger or the keyboard on a board into taps, drops and drawings. */

/**
 * @typedef {object} Hands
 * @property {(square: string) => void} tap
 * @property {(square: string) => boolean} mayLift
 * @property {(from: string, to: string | null) => void} drop `to` is null off the board.
 * @property {(square: string) => void} [lift]
 * @property {(square: string | null) => void} [hover]
 * @property {(from: string, to: string, event: MouseEvent) => void} [sketch] With the right button.
 */

/** A press that strays less than this is a tap. */
const SLACK_PIXELS = 5;

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import('./board.js').Board} board
 * @param {Hands} hands
 */
export function listen(board, hands) {
  const { element } = board;
  /** @type {{ square: string, start: PointerEvent, image: HTMLElement | null } | null} */
  let press = null;
  /** @type {string | null} */
  let hovered = null;

  /** @param {MouseEvent} event */
  const squareUnder = ({ clientX, clientY }) => {
    const { left, top, width } = element.getBoundingClientRect();
    const cell = (/** @type {number} */ pixels) => Math.floor((8 * pixels) / width);
    return board.squareAt(cell(clientX - left), cell(clientY - top));
  };

  /** @param {string | null} square */
  const hover = (square) => {
    if (square !== hovered) hands.hover?.(square);
    hovered = square;
  };

  const release = () => {
    press?.image?.classList.remove('lifted');
    press?.image?.style.removeProperty('translate');
    press = null;
  };

  element.oncontextmenu = (event) => event.preventDefault();
  // A click gives a square no focus, so the arrow keys go on stepping through the game.
  element.onmousedown = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };
  element.onpointerdown = (event) => {
    const square = squareUnder(event);
    if (!square || !event.isPrimary) return;
    release();
    press = { square, start: event, image: null };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (!event.isPrimary) return;
    hover(squareUnder(event));
    if (!press || press.start.button !== 0) return;
    const { square, start } = press;
    const cell = board.cells.get(square);
    const strayed = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!press.image && strayed > SLACK_PIXELS && hands.mayLift(square)) {
      press.image = cell?.querySelector('img') ?? null;
      press.image?.classList.add('lifted');
      hands.lift?.(square);
    }
    if (!press.image || !cell) return;
    const { left, top, width } = cell.getBoundingClientRect();
    const x = event.clientX - left - width / 2;
    const y = event.clientY - top - width / 2;
    press.image.style.translate = `${x}px ${y}px`;
  };
  element.onpointerup = (event) => {
    if (!press || !event.isPrimary) return;
    const { square, start, image } = press;
    const target = squareUnder(event);
    release();
    if (start.button === 2 && target) {
      hands.sketch?.(square, target, event);
    } else if (image) {
      board.dropped = square;
      hands.drop(square, target);
    } else if (start.button === 0 && target === square) {
      board.dropped = '';
      hands.tap(square);
    }
  };
  element.onpointercancel = release;
  element.onpointerleave = () => hover(null);

  for (const [square, cell] of board.cells) {
    // Enter, the space bar and screen readers click without a pointer.
    cell.onclick = (event) => {
      if (event.detail === 0) hands.tap(square);
    };
    cell.onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const [[column, row], [right, down]] = [board.place(square), STEPS[event.key]];
      const next = board.squareAt(column + right, row + down) ?? square;
      for (const [name, each] of board.cells) each.tabIndex = name === next ? 0 : -1;
      board.cells.get(next)?.focus();
      hover(next);
    };
  }
}
