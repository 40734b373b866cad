//! Plays one game and decides how it ends.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use shakmaty::{ByColor, Color, KnownOutcome, Position};

use super::Settings;
use super::clock::{Clock, Pace};
use crate::client::game::{Game, Rule};
use crate::client::{Connection, Fault, Interrupt, Reply, StartError, pool};

/// An engine that is still silent this long after its flag fell has hung, and is restarted.
const HANG_AFTER: Duration = Duration::from_secs(1);

/// When to end a game that the rules have not ended. The default never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// A win, once both sides have scored it at least this high for the same side.
    pub resign: Option<Streak>,
    /// A draw, once both sides have scored it at most this far from level, with no capture or
    /// pawn move.
    pub draw: Option<Streak>,
    /// No such draw comes before the game is this many moves long.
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

pub(super) struct Pairing {
    pub(super) number: u64,
    pub(super) opening: Game,
    pub(super) colour_of_a: Color,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Offence {
    #[error(transparent)]
    Engine(#[from] Fault),
    #[error("overstepped its clock by {:.1} ms", .0.as_secs_f64() * 1e3)]
    Flag(Duration),
}

pub(super) enum Ending {
    Rule(Rule),
    Adjudication,
    Forfeit(Color, Offence),
}

impl Ending {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Rule(Rule::Checkmate) => "checkmate",
            Self::Rule(Rule::Stalemate) => "stalemate",
            Self::Rule(Rule::InsufficientMaterial) => "insufficient material",
            Self::Rule(Rule::FiftyMoves) => "fifty moves",
            Self::Rule(Rule::Repetition) => "repetition",
            Self::Adjudication => "adjudication",
            Self::Forfeit(_, Offence::Flag(_)) => "time forfeit",
            Self::Forfeit(_, Offence::Engine(Fault::Hang(_))) => "hang",
            Self::Forfeit(_, Offence::Engine(Fault::IllegalMove(_))) => "illegal move",
            Self::Forfeit(_, Offence::Engine(_)) => "crash",
        }
    }
}

pub(super) struct Finished {
    pub(super) number: u64,
    pub(super) game: Game,
    pub(super) colour_of_a: Color,
    /// One for each move after the opening.
    pub(super) replies: Vec<Reply>,
    pub(super) outcome: KnownOutcome,
    pub(super) ending: Ending,
}

impl Finished {
    /// 0 for A, 1 for B.
    pub(super) fn side_of(&self, colour: Color) -> usize {
        usize::from(colour != self.colour_of_a)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let game = (self.game.start(), self.game.moves(), self.colour_of_a);
        BuildHasherDefault::<DefaultHasher>::default().hash_one(game)
    }
}

/// Plays a game on the engines of A and B, starting them where needed. Gives none if interrupted.
pub(super) fn play(
    engines: &mut [Option<Connection>; 2],
    settings: &Settings,
    pairing: Pairing,
    interrupt: &Interrupt,
) -> Result<Option<Finished>, StartError> {
    let Pairing { number, opening: mut game, colour_of_a } = pairing;
    let side_of = |colour| usize::from(colour != colour_of_a);
    let mut replies = Vec::new();
    let mut clocks = ByColor::new_with(|colour| match settings.sides[side_of(colour)].pace {
        Pace::Timed(control) => Some(Clock::new(control)),
        Pace::Fixed(_) => None,
    });

    let (ending, outcome) = 'game: {
        let mut random = pool::random_numbers(settings.seed, number);
        for colour in [Color::White, Color::Black] {
            let side = side_of(colour);
            let program = &settings.sides[side].program;
            if let Err(fault) =
                Connection::lend(&mut engines[side], program, interrupt, |engine| {
                    engine.new_game(game.is_chess960(), random.u32(..))
                })?
            {
                break 'game forfeit(&game, colour, fault.into());
            }
        }
        loop {
            if let Some((rule, outcome)) = game.ending() {
                break (Ending::Rule(rule), outcome);
            }
            if let Some(outcome) = settings.adjudication.decide(&game, &replies) {
                break (Ending::Adjudication, outcome);
            }
            let mover = game.position().turn();
            let side = side_of(mover);
            let program = &settings.sides[side].program;
            let reply = Connection::lend(&mut engines[side], program, interrupt, |engine| {
                think(engine, &game, settings.sides[side].pace, clocks, settings)
            })?;
            let reply = match reply {
                Ok(reply) => reply,
                Err(fault) => break forfeit(&game, mover, fault.into()),
            };
            if let Some(clock) = &mut clocks[mover]
                && let Err(over) = clock.charge(reply.elapsed, settings.time_margin)
            {
                break forfeit(&game, mover, Offence::Flag(over));
            }
            game.play(reply.best);
            replies.push(reply);
        }
    };
    if matches!(ending, Ending::Forfeit(_, Offence::Engine(Fault::Interrupted))) {
        return Ok(None);
    }
    Ok(Some(Finished { number, game, colour_of_a, replies, outcome, ending }))
}

fn think(
    engine: &mut Connection,
    game: &Game,
    pace: Pace,
    clocks: ByColor<Option<Clock>>,
    settings: &Settings,
) -> Result<Reply, Fault> {
    let position = game.position();
    let mover = position.turn();
    match pace {
        Pace::Fixed(limit) => {
            let patience = settings.timeout.unwrap_or(limit.patience());
            engine.search(position, &(game.full_command() + &limit.command()), patience)
        }
        Pace::Timed(control) => {
            let clock = clocks[mover].unwrap_or(Clock::new(control));
            let patience = clock.left + settings.time_margin + HANG_AFTER;
            // The clock starts only once the engine has taken in the position.
            engine.synchronize(&game.full_command(), patience)?;
            engine.search(position, &clock.command(mover, clocks[!mover]), patience)
        }
    }
}

/// A fault loses the game, but a flag fall is a draw when the other side could never mate.
fn forfeit(game: &Game, offender: Color, offence: Offence) -> (Ending, KnownOutcome) {
    let drawn =
        matches!(offence, Offence::Flag(_)) && game.position().has_insufficient_material(!offender);
    (Ending::Forfeit(offender, offence), KnownOutcome::from_winner((!drawn).then_some(!offender)))
}

impl Adjudication {
    fn decide(&self, game: &Game, replies: &[Reply]) -> Option<KnownOutcome> {
        let position = game.position();
        // Whether `holds` is true of White's score throughout the streak.
        let lately = |streak: Streak, holds: &dyn Fn(i64, i64) -> bool| {
            let plies = 2 * streak.moves.max(1) as usize;
            let movers = [!position.turn(), position.turn()].into_iter().cycle();
            replies.len() >= plies
                && replies.iter().rev().zip(movers).take(plies).all(|(reply, mover)| {
                    reply.score.is_some_and(|(score, _)| {
                        holds(score.for_white(mover).saturated().into(), streak.centipawns.into())
                    })
                })
        };
        for winner in Color::ALL {
            let sign = winner.fold_wb(1, -1);
            if self.resign.is_some_and(|streak| lately(streak, &|cp, least| sign * cp >= least)) {
                return Some(KnownOutcome::Decisive { winner });
            }
        }
        let moves = (game.moves().len() / 2) as u32;
        let dead = self.draw.is_some_and(|streak| {
            moves >= self.draw_after_moves
                && position.halfmoves() / 2 >= streak.moves
                && lately(streak, &|cp, most| cp.abs() <= most)
        });
        (dead || self.max_moves.is_some_and(|most| moves >= most)).then_some(KnownOutcome::Draw)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;
    use crate::client::Score;

    /// The verdict after knights shuffle with these scores, each for its mover.
    fn verdict(rules: Adjudication, scores: &[i32]) -> Option<KnownOutcome> {
        let mut game = Game::new(Chess::new());
        let mut replies = Vec::new();
        for &score in scores {
            let moves = game.position().legal_moves();
            let best = moves.into_iter().find(|candidate| !candidate.is_zeroing()).unwrap();
            game.play(best);
            let score = Some((Score::Centipawns(score), 1));
            replies.push(Reply { best, score, elapsed: Duration::ZERO });
        }
        rules.decide(&game, &replies)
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

    #[test]
    fn a_flag_fall_against_a_bare_king_is_a_draw() {
        let fen: shakmaty::fen::Fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse().unwrap();
        let game = Game::new(fen.into_position(shakmaty::CastlingMode::Standard).unwrap());
        let winner = |colour| forfeit(&game, colour, Offence::Flag(HANG_AFTER)).1.winner();
        assert_eq!(winner(Color::White), None);
        assert_eq!(winner(Color::Black), Some(Color::White));
    }
}
