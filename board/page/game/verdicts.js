/** @file Writes a review's verdicts into the game, in the place of any earlier ones. */

import { capital, glyphText } from '../words.js';
import { prose, withProse } from './comment.js';
import { edit, extend, lineEnd, path, remove } from './tree.js';

/** @import { Game, Verdict } from '../wire.js' */

export const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 };
const BETTER_PLIES = 8;
/** A verdict of the board's, or of `review`. */
const VERDICT = /\s*(?:Inaccuracy|Mistake|Blunder)(?:: .*?)?\. (\S+) was (?:better|best)\./g;

/** @param {Verdict} verdict */
export const sentence = ({ judgement, reason, best }) =>
  `${capital(judgement ?? '')}${reason ? `: ${reason}` : ''}. ${best} was better.`;

/** @param {number} glyph */
const judges = (glyph) => glyph >= 1 && glyph <= 6;

/**
 * Takes out a move's earlier verdicts, with their lines unless the user has worked on those.
 * @param {Game} game
 * @param {number} id
 */
function withoutVerdict(game, id) {
  const { comment, glyphs, parent } = game.nodes[id];
  const named = [...prose(comment).matchAll(VERDICT)].map(([, best]) => best);
  if (named.length === 0) return game;
  const isUntouched = (/** @type {number} */ first) => {
    const line = path(game, lineEnd(game, first)).slice(path(game, first).length - 1);
    const nodes = line.map((at) => game.nodes[at]);
    const isBare = nodes.every(
      (node) => node.children.length < 2 && !node.comment && !node.glyphs.length,
    );
    return isBare && line.length <= BETTER_PLIES;
  };
  const lines = game.nodes[parent ?? 0].children.filter(
    (other) => other !== id && named.includes(game.nodes[other].san) && isUntouched(other),
  );
  return edit(lines.reduce(remove, game), id, {
    comment: withProse(comment, prose(comment).replace(VERDICT, '')),
    glyphs: glyphs.filter((glyph) => !Object.values(GLYPHS).includes(glyph)),
  });
}

/**
 * Adds a verdict's glyph, comment and better line. A glyph of the user's moves into the comment.
 * @param {Game} marked
 * @param {Verdict & { node: number }} verdict
 */
export function withVerdict(marked, verdict) {
  const game = withoutVerdict(marked, verdict.node);
  if (!verdict.judgement) return game;
  const { glyphs, comment, parent } = game.nodes[verdict.node];
  const glyph = GLYPHS[verdict.judgement];
  const own = glyphs
    .filter((old) => judges(old) && old !== glyph)
    .map((old) => `(Marked ${glyphText(old)} before.)`);
  const noted = edit(game, verdict.node, {
    glyphs: [glyph, ...glyphs.filter((old) => !judges(old))],
    comment: withProse(comment, [prose(comment), ...own, sentence(verdict)].join(' ')),
  });
  return extend(noted, parent ?? 0, verdict.better.slice(0, BETTER_PLIES)).game;
}
