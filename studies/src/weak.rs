//! Weak squares and pins, after the fuzzy model of Hakobyan and Vahradyan (2016).
//!
//! The model has fixed piece values by its own definition. They stay in this module, and no
//! mobility model reads them.
//!
//! ```
//! use elbowroom_studies::weak::{Scope, weak_squares};
//! use shakmaty::{Board, Color, Square};
//!
//! let board: Board = "6k1/pp2bppp/3p4/4p3/4P3/2N5/PPP2PPP/6K1".parse()?;
//! let found = weak_squares(&board, Color::Black, Scope::default());
//! assert_eq!(found[0].square, Square::D5);
//! # Ok::<(), shakmaty::fen::ParseFenError>(())
//! ```
//!
//! # The model
//!
//! | Quantity | Definition |
//! |---|---|
//! | nominal cost | pawn 1, knight and bishop 3, rook 5, queen 9 |
//! | presence | the squares that a piece can move to, pins aside, out of 4 for a pawn, 8 for a knight, 13 for a bishop, 14 for a rook and 27 for a queen |
//! | actual cost | nominal cost × presence |
//! | membership | μ(u) = 1 / (1 + (\|u − 9\| / 9)⁹) |
//! | grade of a square | `weak` above a degree of 0.7, and `very-weak` above 0.9 |
//!
//! The model looks one move ahead. Pins to the king bind both sides, and an attacker that is in
//! check must answer it. Castling and en passant are left out. It is a way to describe positions,
//! and does not say that a move is good.
//!
//! **An occupied square** is judged by the exchange on it. The cheapest piece recaptures, a pinned
//! piece cannot, and each side stops when it likes. The degree is μ of the attacker's balance in
//! actual costs, each piece costed as it stands when it is taken. An exchange that loses material
//! never makes a square weak.
//!
//! **An empty square** needs an attacking piece that can move there and meets both of these
//! conditions:
//!
//! 1. No cheaper piece attacks it there, and it is not lost there.
//! 2. No cheaper piece can attack it in one move. Giving check does not prevent this, unless the
//!    king has nowhere to go.
//!
//! The move must also do one of these things. The square takes the greatest degree.
//!
//! | Condition | Degree |
//! |---|---|
//! | (a) It newly attacks a piece, other than a pawn, that costs at least as much | μ of the exchange on that piece |
//! | (b) It takes a square from the king, or gives check | 0.9 + 0.1 × the share of its squares that the king loses, its own included |
//! | (c) It makes a passed pawn, by the move itself or by a pawn's recapture | 0.9 + 0.1 × (the pawn's rank − 1) / 7 |
//! | (d) It takes at least half of a dearer piece's squares | μ of the difference in actual cost |
//!
//! **A pin** is a bishop, rook or queen, an enemy piece, and a dearer piece behind it. It is
//! `absolute`, with degree 1, when that piece is the king. Otherwise the degree is μ(behind) −
//! μ(pinned) in actual costs, and the pin is `strong` above 0.2 and `weak` up to there. Since μ is
//! nearly flat above two pawns, strong pins are those on pawns and on cramped pieces.
//!
//! # Choices where the paper is unclear
//!
//! | The paper | Here |
//! |---|---|
//! | Presence counts the squares "covered" | Squares that the piece can move to. Nothing else gives its knight 7 squares, or its pawns 0, 0.5 and 0.75 |
//! | The conditions for an empty square compare actual costs | Nominal costs. By actual cost a knight on d5 is dearer than almost any defender, so the textbook hole would not be weak. `--literal` compares actual costs. Either way a pawn always counts as cheaper, and kings do not invade |
//! | An empty square can be anywhere | It is in the defender's half, as in the paper's examples. Promotions are left out |
//! | Its exchange example calls a square weak at 0.06, against its own threshold of 0.7 | The threshold holds. Winning material, and conditions (a) and (d), count as a gain of at least one pawn (0.743) and at most a queen |
//! | Conditions (b) and (c) have a grade and no degree | The degrees above, which rank them within `very-weak` |
//! | In (d) a piece "is died out" | It loses at least half of its squares. The paper's example is a rook that loses two |
//! | A pin needs a higher "value" behind | Nominal cost, then actual cost between equals, and never a pawn. The piece behind must be undefended or dearer than the pinner. A cramped queen can cost less than the knight in front of it: that pin is `weak`, with degree 0 |
//!
//! # Checks against the paper
//!
//! μ(0.5) = 0.626, μ(0.75) = 0.686 and the 2.625 of a knight with 7 of its 8 squares are as
//! printed. In the pin example the paper prints μ(2.625) = 0.959 and μ(3.214) = 0.901; its formula
//! gives 0.957 and 0.982, and Elbowroom follows the formula.

mod cost;
mod exchange;
mod findings;
mod invasion;
mod moves;
mod pin;
mod reason;
mod route;
mod square;
#[cfg(test)]
mod tests;

pub use cost::{Costs, actual_cost, membership, presence};
pub use findings::Findings;
pub(crate) use moves::beyond_pawns;
pub use pin::{Pin, PinGrade, pins};
pub use route::{Route, routes};
pub use square::{Scope, SquareGrade, WeakSquare, weak_squares};

pub(crate) use {cost::nominal, exchange::material_won, moves::may_enter};
