//! Starts engines, and finds out those that do not do as they are told.
//!
//! | An engine that | Is |
//! |---|---|
//! | Complains of an option, on either stream: `error`, `cannot`, `Found 0 tablebases` and the like | Refused, with its words. What it also says with no options set does not count |
//! | Reports over ten times the nodes of `go nodes`, and a million more for each thread, as Toga II 3.0 does | Refused. Use `--depth` or a clock |
//! | Stops far short of `go nodes` where `go depth` takes it further, as Ethereal 12 does | Refused likewise. A second process is tried on a quiet position first, so a mate or a weak level is no cause |
//! | Does not answer within `--timeout` | Ended. This covers every wait but a move on a clock; starting gets three seconds more |

use std::time::Duration;

use elbowroom_rules::read_fen;

use super::report::is_complaint;
use super::{Connection, EngineFault, Interrupt, Limit, Program, StartError, position};

/// A quiet position that no opening book has.
const PROBE: &str = "r1bqkb1r/1ppp1pp1/p1n1pn1p/8/8/P1N1PN1P/1PPP1PP1/R1BQKB1R w KQkq - 0 6";

#[derive(Clone, Copy)]
pub(crate) struct Launcher<'a> {
    pub(crate) program: &'a Program,
    /// The longest wait for any answer, in place of one that suits the question.
    pub(crate) timeout: Option<Duration>,
    pub(crate) interrupt: &'a Interrupt,
}

impl Launcher<'_> {
    fn start(&self) -> Result<Connection, StartError> {
        Connection::start(self.program, self.timeout, self.interrupt)
    }

    /// Starts the engine once, so that a bad path or option fails before any work, as does an
    /// engine that fails `check`. Returns its name.
    pub(crate) fn vet(
        &self,
        check: impl FnOnce(&mut Connection) -> Result<(), StartError>,
    ) -> Result<String, StartError> {
        let mut engine = self.start()?;
        let name = engine.name().to_owned();
        let mut complaints = engine.take_complaints();
        check(&mut engine)?;
        complaints.extend(engine.quit());
        // An echo of a file's name is no complaint, whatever that name is.
        let values =
            || self.program.options.iter().map(|(_, value)| value).filter(|v| is_complaint(v));
        complaints.retain(|words| {
            is_complaint(&values().fold(words.clone(), |words, value| words.replace(value, "")))
        });
        if complaints.is_empty() || self.program.options.is_empty() {
            return Ok(name);
        }
        // Nor is what the engine says anyway.
        let plain = Program { options: Vec::new(), ..self.program.clone() };
        if let Ok(mut engine) = (Launcher { program: &plain, ..*self }).start() {
            let usual: Vec<_> = engine.take_complaints().into_iter().chain(engine.quit()).collect();
            complaints.retain(|words| !usual.contains(words));
        }
        if complaints.is_empty() {
            return Ok(name);
        }
        Err(StartError::Unusable {
            engine: name,
            fault: EngineFault::RefusedOption(complaints.join("; ")),
        })
    }

    /// Runs `task` on the engine in `slot`, which is started if there is none and ended on a fault.
    /// The outer error is one that no restart can mend.
    pub(crate) fn lend<T>(
        &self,
        slot: &mut Option<Connection>,
        task: impl FnOnce(&mut Connection) -> Result<T, EngineFault>,
    ) -> Result<Result<T, EngineFault>, StartError> {
        if self.interrupt.is_raised() {
            return Ok(Err(EngineFault::Interrupted));
        }
        let mut engine = match slot.take() {
            Some(engine) => engine,
            None => match self.start() {
                Err(StartError::Handshake { fault: EngineFault::Interrupted, .. }) => {
                    return Ok(Err(EngineFault::Interrupted));
                }
                started => {
                    let mut engine = started?;
                    // `vet` has judged these.
                    engine.take_complaints();
                    engine
                }
            },
        };
        let untried = engine.first_search.is_none();
        let mut outcome = task(&mut engine);
        if let Some((limit @ Limit::Nodes(asked), nodes)) = engine.first_search
            && untried
            && nodes < asked / 2
            && let Some((nodes, depth)) = self.stops_short(asked)
        {
            outcome = Err(EngineFault::IgnoredLimit { limit, nodes, depth });
        }
        match outcome {
            Err(fault @ (EngineFault::RefusedOption(_) | EngineFault::IgnoredLimit { .. })) => {
                Err(StartError::Unusable { engine: engine.name().to_owned(), fault })
            }
            outcome => Ok(outcome.inspect(|_| *slot = Some(engine))),
        }
    }

    /// The nodes and depth at which the engine stops, if it falls far short of `go nodes` in a
    /// position that it can search more deeply. A mate, a forced move, a book or a weak level also
    /// ends a search early, so a second process is asked.
    fn stops_short(&self, asked: u64) -> Option<(u64, u32)> {
        let mut engine = self.start().ok()?;
        let probe = read_fen(PROBE).ok()?;
        let mut effort = |limit| {
            engine.new_game(false, 0).ok()?;
            engine.search(&probe, &position::command(&probe, &[]), limit).ok()?;
            engine.effort.0.map(|nodes| (nodes, engine.effort.1))
        };
        let asked = asked.clamp(2000, 20_000);
        let (nodes, depth) =
            effort(Limit::Nodes(asked)).filter(|&(nodes, _)| nodes < asked / 10)?;
        let deeper = effort(Limit::Depth(depth.saturating_add(3)))?;
        (deeper.0 > 2 * nodes && deeper.1 > depth).then_some((nodes, depth))
    }
}
