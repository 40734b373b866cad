//! How well a piece stands, judged by what its kind is typically worth to the same model.

use elbowroom_rules::read_fen;
use shakmaty::{ByRole, Color, Role};

use super::ledger::{Ledger, PieceLine};
use crate::model::Model;

/// Quiet middlegames of six openings.
const MIDDLEGAMES: [&str; 6] = [
    "r2q1rk1/2p1bppp/p1npbn2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 w - -",
    "r3rnk1/pp1qbppp/2p1bn2/3p2B1/3P4/2NBPN1P/PPQ2PP1/1R3RK1 w - -",
    "2rq1rk1/1p1nbppp/p2pbn2/4p3/P3P3/1NN1B3/1PPQBPPP/R2R2K1 w - -",
    "2r2rk1/pp1q1ppp/2nbpn2/3p4/3P1B2/2P2N2/PP1NQPPP/R3R1K1 w - -",
    "r2r2k1/pb2qpp1/1p2pn1p/2p5/3P4/2P2NP1/P3QPBP/2RR2K1 w - -",
    "3rr1k1/ppp2ppp/2nq1n2/4p1b1/4P3/1BN1BQ1P/PPP2PP1/3RR1K1 w - -",
];

/// The mean worth of each kind of piece in six quiet middlegames, in centipawns.
#[derive(Clone, Copy, Debug)]
pub struct TypicalWorth(ByRole<f64>);

impl TypicalWorth {
    /// Measures the middlegames with `model`.
    pub fn of(model: &Model) -> Self {
        let mut sums = ByRole::<(f64, f64)>::default();
        let positions = MIDDLEGAMES.iter().filter_map(|fen| read_fen(fen).ok());
        for worth in positions.flat_map(|position| model.breakdown(&position).pieces) {
            let (total, count) = sums.get_mut(worth.piece.role);
            *total += worth.parts.iter().sum::<f64>();
            *count += 1.0;
        }
        Self(sums.map(|(total, count)| total / count))
    }

    /// A piece's worth over the typical worth of its kind. A king is never traded, and has none.
    pub fn share(&self, line: &PieceLine) -> Option<f64> {
        let typical = *self.0.get(line.piece.role);
        (line.piece.role != Role::King && typical >= 1.0).then(|| line.worth() as f64 / typical)
    }

    /// A side's pieces, from the best placed to the worst. Pawns are listed only if it has
    /// nothing else.
    pub fn ranked<'a>(&self, ledger: &'a Ledger, side: Color) -> Vec<&'a PieceLine> {
        let own = ledger.pieces.iter().filter(|line| line.piece.color == side);
        let mut placed: Vec<_> = own.filter_map(|line| Some((self.share(line)?, line))).collect();
        let is_piece = |(_, line): &(f64, &PieceLine)| line.piece.role != Role::Pawn;
        if placed.iter().any(is_piece) {
            placed.retain(is_piece);
        }
        placed.sort_by(|a, b| b.0.total_cmp(&a.0));
        placed.into_iter().map(|(_, line)| line).collect()
    }
}
