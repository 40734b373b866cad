//! Plays one game and decides how it ends.

use std::thread;
use std::time::Duration;

use elbowroom_rules::{Game, Rule};
use shakmaty::{ByColor, Color, KnownOutcome, Position};

use super::clock::{Clock, Pace};
use super::settings::Settings;
use crate::client::{Connection, EngineFault, Interrupt, Reply, StartError, full_command};
use crate::pool;

/// An engine that is still silent this long after its flag fell has hung, and is restarted.
const HANG_AFTER: Duration = Duration::from_secs(1);
/// The news of a suspension comes from another thread, and may be this much later than its effect.
const SUSPENSION_NEWS: Duration = Duration::from_millis(200);
/// A process that is throttled by constant suspensions must still get its games played.
const MAX_REPLAYS: u32 = 10;

pub(super) struct Pairing {
    pub(super) number: u64,
    pub(super) opening: Game,
    pub(super) colour_of_a: Color,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Offence {
    #[error(transparent)]
    Engine(#[from] EngineFault),
    #[error("overstepped its clock by {:.1} ms", .0.as_secs_f64() * 1e3)]
    Flag(Duration),
}

pub(super) enum Ending {
    Rule(Rule),
    Adjudication,
    Forfeit(Color, Offence),
}

impl Ending {
    /// Every [`name`](Self::name).
    pub(super) const NAMES: [&str; 10] = [
        "checkmate",
        "stalemate",
        "insufficient material",
        "fifty moves",
        "repetition",
        "adjudication",
        "time forfeit",
        "hang",
        "illegal move",
        "crash",
    ];

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Adjudication => "adjudication",
            Self::Forfeit(_, Offence::Flag(_)) => "time forfeit",
            Self::Forfeit(_, Offence::Engine(EngineFault::Hang(_))) => "hang",
            Self::Forfeit(_, Offence::Engine(EngineFault::IllegalMove(_))) => "illegal move",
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
}

/// Plays a game on the engines of A and B, starting them where needed. Gives none if interrupted.
///
/// The clocks run on while this process is suspended, so such a game is played again.
pub(super) fn play(
    engines: &mut [Option<Connection>; 2],
    settings: &Settings,
    pairing: &Pairing,
    interrupt: &Interrupt,
) -> Result<Option<Finished>, StartError> {
    let has_clock = settings.sides.iter().any(|side| matches!(side.pace, Pace::Timed(_)));
    for _ in 0..MAX_REPLAYS {
        let suspensions = interrupt.suspensions();
        let finished = play_once(engines, settings, pairing, interrupt)?;
        if let Some(Finished { ending: Ending::Forfeit(_, Offence::Flag(_)), .. }) = finished {
            thread::sleep(SUSPENSION_NEWS);
        }
        if !has_clock || interrupt.suspensions() == suspensions {
            return Ok(finished);
        }
    }
    play_once(engines, settings, pairing, interrupt)
}

fn play_once(
    engines: &mut [Option<Connection>; 2],
    settings: &Settings,
    pairing: &Pairing,
    interrupt: &Interrupt,
) -> Result<Option<Finished>, StartError> {
    let number = pairing.number;
    let colour_of_a = pairing.colour_of_a;
    let mut game = pairing.opening.clone();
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
            if let Err(fault) =
                settings.launcher(side, interrupt).lend(&mut engines[side], |engine| {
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
            let scores = replies.iter().rev().map(|reply: &Reply| reply.score);
            if let Some(outcome) = settings.adjudication.decide(&game, &scores) {
                break (Ending::Adjudication, outcome);
            }
            let mover = game.position().turn();
            let side = side_of(mover);
            let reply = settings.launcher(side, interrupt).lend(&mut engines[side], |engine| {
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
    if matches!(ending, Ending::Forfeit(_, Offence::Engine(EngineFault::Interrupted))) {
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
) -> Result<Reply, EngineFault> {
    let position = game.position();
    let mover = position.turn();
    match pace {
        Pace::Fixed(limit) => engine.search(position, &full_command(game), limit),
        Pace::Timed(control) => {
            let clock = clocks[mover].unwrap_or(Clock::new(control));
            let timeout = clock.left + settings.time_margin + HANG_AFTER;
            // The clock starts only once the engine has taken in the position.
            engine.synchronize(&full_command(game), timeout)?;
            engine.go(position, &clock.command(mover, clocks[!mover]), timeout, None)
        }
    }
}

/// A fault loses the game, but a flag fall is a draw when the other side could never mate.
fn forfeit(game: &Game, offender: Color, offence: Offence) -> (Ending, KnownOutcome) {
    let drawn =
        matches!(offence, Offence::Flag(_)) && game.position().has_insufficient_material(!offender);
    (Ending::Forfeit(offender, offence), KnownOutcome::from_winner((!drawn).then_some(!offender)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_fall_against_a_bare_king_is_a_draw() {
        let game = Game::new(elbowroom_rules::read_fen("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").unwrap());
        let winner = |colour| forfeit(&game, colour, Offence::Flag(HANG_AFTER)).1.winner();
        assert_eq!(winner(Color::White), None);
        assert_eq!(winner(Color::Black), Some(Color::White));
    }
}
