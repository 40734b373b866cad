//! Which hits a coach would show first.
//!
//! Hits are ranked by the product of these factors, then by length, then in input order.
//! `--literal` ranks by degree alone.
//!
//! | Factor | Value |
//! |---|---|
//! | the degree | from 0 to 1 |
//! | how long it lasts | (n + 1) / (n + 11), for n plies that do not rest on a check; ½ for any tactic |
//! | the position shown rests on a check | ¼ |
//! | it is not exploited | 0.7 |
//! | a side leads by three pawns or more | ½ |
//! | a weak square that a pawn could still guard | ½ |
//! | a weak square or line | from ⅛ on a bare board to ⅝ on a full one |
//! | a game's third hit, its fourth… | ½, ¼… |

use crate::weak::beyond_pawns;
use elbowroom_features::phase;
use shakmaty::Color;

use super::episode::Episode;
use super::finding::Detail;
use crate::material::material;

/// An episode of this many plies earns half of what one that never ends would.
const HALF_LASTING: f64 = 10.0;
/// What is left of a hit that is a check, that is not exploited, that a pawn could yet guard, or
/// that comes in a position which material has decided.
const CHECK: f64 = 0.25;
const UNEXPLOITED: f64 = 0.7;
const GUARDABLE: f64 = 0.5;
const DECIDED: f64 = 0.5;
/// The lead, in pawns, that decides a position.
const DECISIVE_LEAD: i32 = 3;
/// A game's best hits keep their merit, and each further one has half the share of the one before.
const HITS_A_GAME: usize = 2;

/// The merit of each of one game's episodes.
pub(super) fn merits(episodes: &[Episode]) -> Vec<f64> {
    let mut merits: Vec<f64> = episodes.iter().map(merit).collect();
    let mut order: Vec<usize> = (0..merits.len()).collect();
    order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    let mut share = 1.0;
    for index in order.into_iter().skip(HITS_A_GAME) {
        share /= 2.0;
        merits[index] *= share;
    }
    merits
}

fn merit(episode: &Episode) -> f64 {
    let finding = &episode.finding;
    let board = &episode.board;
    let factor = |applies: bool, factor: f64| if applies { factor } else { 1.0 };
    let plies = if finding.is_tactic() { HALF_LASTING } else { episode.quiet_plies as f64 + 1.0 };
    let lead = material(board, Color::White) - material(board, Color::Black);
    let positional = match finding.detail {
        // Most squares are weak once the board is bare, and few of them are worth a diagram.
        Detail::Square(found) => {
            factor(!beyond_pawns(board, found.side).contains(found.square), GUARDABLE)
                * phase(board).midpoint(0.25)
        }
        Detail::Motif(motif) if motif.roles.is_empty() && motif.graded => {
            phase(board).midpoint(0.25)
        }
        _ => 1.0,
    };
    finding.instance.degree * plies / (plies + HALF_LASTING)
        * positional
        * factor(episode.is_check(), CHECK)
        * factor(episode.exploited.is_none(), UNEXPLOITED)
        * factor(lead.abs() >= DECISIVE_LEAD, DECIDED)
}
