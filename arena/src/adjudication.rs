//! Ends a game before the rules do.

use elbowroom_games::Score;
use elbowroom_rules::Game;
use shakmaty::{Color, KnownOutcome, Position};

/// When to end a game that the rules have not ended. The default never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// A win, once both sides have scored it at least this high for the same side.
    pub resign: Option<Streak>,
    /// A draw, once both sides have scored it at most this far from level, with no capture or
    /// pawn move.
    pub draw: Option<Streak>,
    /// No such draw comes before this move has been played, by the position's own move number.
    pub draw_after_moves: u32,
    /// A draw when the game is this many moves long.
    pub max_moves: Option<u32>,
}

/// A score that holds for some moves in a row.
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    /// The threshold.
    pub centipawns: u32,
    /// By each side.
    pub moves: u32,
}

impl Adjudication {
    /// The result, if the game's scores, latest first, settle it.
    pub(crate) fn decide(
        &self,
        game: &Game,
        scores: &(impl Iterator<Item = Option<Score>> + Clone),
    ) -> Option<KnownOutcome> {
        // Whether `holds` is true of White's score and the threshold throughout the streak.
        let lately = |streak: Streak, holds: &dyn Fn(i64, i64) -> bool| {
            let plies = 2 * streak.moves.max(1) as usize;
            let scores = scores.clone().take(plies).flatten().map(saturated);
            scores.filter(|&cp| holds(cp.into(), streak.centipawns.into())).count() == plies
        };
        for winner in Color::ALL {
            let sign = winner.fold_wb(1, -1);
            if self.resign.is_some_and(|streak| lately(streak, &|cp, least| sign * cp >= least)) {
                return Some(KnownOutcome::Decisive { winner });
            }
        }
        let moves = (game.moves().len() / 2) as u32;
        let dead = self.draw.is_some_and(|streak| {
            game.position().fullmoves().get() > self.draw_after_moves
                && game.position().halfmoves() / 2 >= streak.moves
                && lately(streak, &|cp, most| cp.abs() <= most)
        });
        (dead || self.max_moves.is_some_and(|most| moves >= most)).then_some(KnownOutcome::Draw)
    }
}

/// White's centipawns, with a mate beyond any threshold.
pub(crate) fn saturated(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate { winner, .. } => winner.fold_wb(i32::MAX, -i32::MAX),
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;

    /// The verdict after knights shuffle with these scores, each for its mover.
    fn verdict(rules: Adjudication, scores: &[i32]) -> Option<KnownOutcome> {
        let mut game = Game::new(Chess::new());
        let mut for_white = Vec::new();
        for &score in scores {
            for_white.push(Some(Score::Centipawns(game.position().turn().fold_wb(score, -score))));
            let moves = game.position().legal_moves();
            game.play(moves.into_iter().find(|mv| !mv.is_zeroing()).unwrap());
        }
        rules.decide(&game, &for_white.into_iter().rev())
    }

    #[test]
    fn adjudication_needs_both_sides_to_agree() {
        let rules = Adjudication {
            resign: Some(Streak { centipawns: 500, moves: 2 }),
            draw: Some(Streak { centipawns: 10, moves: 2 }),
            draw_after_moves: 3,
            max_moves: None,
        };
        let black_wins = Some(KnownOutcome::Decisive { winner: Color::Black });
        assert_eq!(verdict(rules, &[0, 600, -500, 700, -900]), black_wins);
        assert_eq!(verdict(rules, &[-600, 600, -600]), None);
        assert_eq!(verdict(rules, &[600, 600, 600, 600]), None);
        assert_eq!(verdict(rules, &[0, 0, 0, 0, 0]), None);
        assert_eq!(verdict(rules, &[90, 90, 0, 10, -10, 0]), Some(KnownOutcome::Draw));
    }
}
