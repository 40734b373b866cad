/** @file A PGN comment: its prose, and its commands, such as `[%clk 0:03:00]` or `[%cal Ge2e4]`. */

const COMMAND = /\[%[^\]]*\]/g;
const DRAWING = /\[%c(?:al|sl)\s([^\]]*)\]/g;
const SHAPE = /[GRYB](?:[a-h][1-8]){1,2}/g;

/** @param {string} comment */
export const prose = (comment) => comment.replace(COMMAND, '').trim();

/**
 * @param {string} comment
 * @param {string} text Takes the place of the prose.
 */
export const withProse = (comment, text) =>
  [text, ...(comment.match(COMMAND) ?? [])].join(' ').trim();

/**
 * The circles and arrows, as a colour's letter and one or two squares.
 * @param {string} comment
 * @returns {string[]}
 */
export const shapes = (comment) =>
  [...comment.matchAll(DRAWING)].flatMap((command) => command[1].match(SHAPE) ?? []);

/**
 * Draws a shape, or rubs it out if it is there.
 * @param {string} comment
 * @param {string} shape
 */
export function toggleShape(comment, shape) {
  const drawn = shapes(comment);
  const kept = drawn.filter((old) => old.slice(1) !== shape.slice(1));
  if (!drawn.includes(shape)) kept.push(shape);
  const command = (/** @type {string} */ name, /** @type {number} */ length) => {
    const list = kept.filter((each) => each.length === length);
    return list.length > 0 ? ` [%${name} ${list.join(',')}]` : '';
  };
  return (comment.replace(DRAWING, '').trim() + command('csl', 3) + command('cal', 5)).trim();
}
