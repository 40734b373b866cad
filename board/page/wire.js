/**
 * @file What the server sends. Worths are centipawns for the piece's own side, and scores are
 * from White's side. The file holds only types, so the browser never loads it.
 */

/** @typedef {'white' | 'black'} Side */
/** @typedef {{ cp: number } | { mate: number }} Score */

/**
 * @typedef {object} Ply A move, with the position that it leads to.
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to Where the piece lands: for a castle, the king.
 * @property {string} fen
 */

/**
 * @typedef {object} Legality
 * @property {string | null} rook The rook's square, if the move castles.
 * @property {string | null} promotion A piece's letter.
 * @property {number} net What the move gains at once, for the mover.
 * @property {boolean} suspect Whether a reply seems to mate or win material.
 * @typedef {Ply & Legality} LegalMove
 */

/** @typedef {{ square: string, category: string, turns: number, worth: number }} Earned */

/**
 * @typedef {object} Piece
 * @property {string} square
 * @property {string} piece Its letter in a FEN.
 * @property {number} worth
 * @property {number | null} removal What the engine's own score loses without it.
 * @property {number} remainder The part of its worth that is on no square.
 * @property {number | null} share Its worth over the usual worth of its kind.
 * @property {Earned[]} squares
 */

/** @typedef {{ total: number, best: string | null, worst: string | null }} Army */

/**
 * @typedef {object} Weakness A weak square or a pin.
 * @property {string} square
 * @property {Side} side Whose weakness it is.
 * @property {string} attacker
 * @property {string[]} [route] The way to a square that is some moves off.
 * @property {string} [behind] What a pinned piece shields.
 * @property {string} reason
 */

/**
 * @typedef {object} Standing All that is known of a position without a search.
 * @property {string | null} check The square of a king in check.
 * @property {{ rule: string, result: string } | null} ending
 * @property {LegalMove[]} moves Best first.
 * @property {number} score
 * @property {number | null} context What the model’s hidden layer adds, if it has one.
 * @property {number} ratio
 * @property {Record<Side, Army>} armies
 * @property {Piece[]} pieces
 * @property {Weakness[]} weaknesses
 */

/**
 * @typedef {object} Effect What a move gains and gives up.
 * @property {number} net
 * @property {{ square: string, worth: number }[]} gained The squares that the moved piece earns only after the move.
 * @property {{ square: string, worth: number }[]} lost Those that it earned only before.
 * @property {{ piece: string, square: string, change: number, captured: boolean }[]} changes
 */

/**
 * @typedef {object} Branching
 * @property {number | null} parent
 * @property {number[]} children The main continuation first.
 * @property {string} preface A comment before the move.
 * @property {string} comment
 * @property {number[]} glyphs PGN's numeric annotation glyphs.
 * @property {string} [result] The game's, if it once ended here.
 * @typedef {Ply & Branching} Node The first node is the start, and has no move.
 */

/** @typedef {{ tags: Record<string, string>, nodes: Node[] }} Game */
/** @typedef {{ title: string, pgn: string }} Listed */
/** @typedef {{ players: [string, number][], warnings: string[] }} Players With their games' number. */
/** @typedef {{ game: Game, games: Listed[] } & Players} Import */
/** @typedef {{ score: Score, win: number, moves: Ply[] }} Line */
/** @typedef {{ depth: number, nodes: number, lines: Line[], threat: Line | null }} Analysis */

/**
 * @typedef {object} Verdict A reviewed move.
 * @property {string} number
 * @property {Side} side
 * @property {string} san
 * @property {string} best
 * @property {number} loss In win probability.
 * @property {'inaccuracy' | 'mistake' | 'blunder' | null} judgement
 * @property {Score} score
 * @property {number} win White's win probability after the move.
 * @property {string | null} reason
 * @property {string[]} squares Those that the reason names.
 * @property {Ply[]} better The best line, if the move is judged.
 */

/** @typedef {{ done: number, total: number } | { moves: Verdict[] }} ReviewUpdate */

/**
 * @typedef {object} Mistake A marked move of one player's.
 * @property {number} game
 * @property {number} ply
 * @property {Side} side
 * @property {string} cause
 * @property {string} marked
 * @property {string} reason
 * @property {number} loss
 * @property {string} fen
 * @property {string[]} squares
 * @property {Ply} played
 * @property {Ply} best
 * @property {Ply[]} solution Empty unless one move is clearly the best.
 */

/** @typedef {{ cause: string, title: string, moves: number, games: number, loss: number }} Cause */
/** @typedef {Cause & { advice: string, examples: { game: number, ply: number }[] }} Habit */
/** @typedef {{ name: string, games: number, moves: number, marked: number, loss: number, per_100_moves: number, margin: number | null }} Group */
/** @typedef {'phases' | 'openings' | 'colours' | 'clock' | 'trend'} Grouping */
/** @typedef {Group & Record<Grouping, Group[]> & { causes: Cause[], habits: Habit[], direction: string | null }} Report */

/**
 * @typedef {object} Coaching All that is known of one player's games.
 * @property {Report} report
 * @property {Listed[]} games
 * @property {Mistake[]} mistakes
 * @property {string} page The report as a file.
 * @property {string} puzzles As PGN.
 */

/** @typedef {{ unit: number, values: number[], tempo: number }} Weights */
/** @typedef {{ name: string } | { file: string } | { weights: Weights }} Model */

/**
 * @typedef {object} Hit
 * @property {string} title
 * @property {string} pgn
 * @property {number} ply
 * @property {string | null} after
 * @property {string[]} squares
 * @property {[string, string][]} arrows
 * @property {string} reason
 */

/** @typedef {{ query: string, games: number, hits: Hit[], warnings: string[] }} Found */

/**
 * @typedef {object} Setup
 * @property {Game} game An empty game.
 * @property {string[]} models The built-in models, the board's default first.
 * @property {boolean} is_model_given Whether the first was named on the command line.
 * @property {{ name: string, meaning: string }[]} categories
 * @property {Weights} guessed
 * @property {Weights} fitted
 * @property {{ id: string, label: string, group: string }[]} opponents
 * @property {string[]} files Those that can be searched.
 * @property {string[]} examples Of queries.
 * @property {[string, string][]} terms What a query can name, with definitions.
 * @property {number} max_seconds
 * @property {number} max_bytes
 */

export {};
