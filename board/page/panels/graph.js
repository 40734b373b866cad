/** @file The graph of a review: White's chances after each move. */

import { part, svg } from '../dom.js';
import { goTo } from '../game/navigation.js';
import { state, watch } from '../state.js';
import { scoreText } from '../words.js';

const WIDTH = 360;
const HEIGHT = 110;
const MARGIN = 7;

/** Each judgement has a shape as well as a colour. */
const MARKERS = {
  inaccuracy: 'a3 3 0 1 0 .01 0z',
  mistake: 'm0 -2l5 9h-10z',
  blunder: 'm0 -3l6 6l-6 6l-6 -6z',
};

function render() {
  const moves = state.review ?? [];
  const step = (WIDTH - 2 * MARGIN) / Math.max(1, moves.length - 1);
  const x = (/** @type {number} */ index) => MARGIN + index * step;
  const y = (/** @type {number} */ win) => MARGIN + (1 - win) * (HEIGHT - 2 * MARGIN);
  const heights = moves.map(({ win }) => y(win));
  const outline = heights.map((height, index) => `L${x(index)} ${height}`).join('');
  const area = `M0 ${HEIGHT}V${heights[0] ?? 0}${outline}H${WIDTH}V${HEIGHT}z`;
  const markers = moves.flatMap(({ judgement, win }, index) =>
    judgement
      ? [svg('path', { class: judgement, d: `M${x(index)} ${y(win) - 3}${MARKERS[judgement]}` })]
      : [],
  );
  const columns = moves.map(({ node, number, san, score }, index) => {
    const box = { class: 'column', x: x(index) - step / 2, width: step, height: HEIGHT };
    const column = svg('rect', box, svg('title', {}, `${number} ${san}: ${scoreText(score)}`));
    column.addEventListener('click', () => goTo(node));
    return column;
  });
  const current = moves.findIndex(({ node }) => node === state.current);
  part('graph').replaceChildren(
    svg(
      'svg',
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: 'img',
        'aria-label': 'White’s chances after each move',
      },
      svg('path', { class: 'area', d: area }),
      svg('path', { class: 'level', d: `M0 ${y(0.5)}H${WIDTH}` }),
      current < 0 ? '' : svg('path', { class: 'cursor', d: `M${x(current)} 0V${HEIGHT}` }),
      ...markers,
      ...columns,
    ),
  );
}

export function startGraph() {
  watch(() => [state.review, state.current], render);
}
