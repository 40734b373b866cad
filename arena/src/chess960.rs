//! The starting positions of Chess960.

use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, Color, File, FromSetup, Role, Setup, Square};

/// One of the 960 starting positions, each as likely as any other.
pub(crate) fn random_start(random: &mut Rng) -> Chess {
    use Role::{Bishop, King, Knight, Queen, Rook};
    let mut rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    loop {
        random.shuffle(&mut rank);
        let files = |role| (0..8).filter(|&file| rank[file] == role).collect::<Vec<usize>>();
        let bishops = files(Bishop);
        let rooks = files(Rook);
        if bishops[0] % 2 == bishops[1] % 2 || !(rooks[0]..rooks[1]).contains(&files(King)[0]) {
            continue;
        }
        let mut setup = Setup::initial();
        for colour in Color::ALL {
            for (file, role) in File::ALL.into_iter().zip(rank) {
                setup
                    .board
                    .set_piece_at(Square::from_coords(file, colour.backrank()), role.of(colour));
            }
        }
        setup.castling_rights = setup.board.rooks();
        if let Ok(position) = Chess::from_setup(setup, CastlingMode::Chess960) {
            return position;
        }
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    #[test]
    fn there_are_960_starting_positions() {
        let mut random = Rng::with_seed(0);
        let starts: FxHashSet<_> = (0..15_000).map(|_| random_start(&mut random)).collect();
        assert_eq!(starts.len(), 960);
    }
}
