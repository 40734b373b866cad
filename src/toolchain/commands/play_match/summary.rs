//! The standing of a match, in words and as JSON.

use std::fmt::Write;

use elbowroom_arena::matches::{Estimate, Forfeit, MatchResult, Settings, Verdict};
use serde_json::{Map, Value, json};

use crate::inputs::counted;
use crate::terminal::{note, out, out_json};

/// Later faults are counted, and listed only in the JSON.
pub(super) const FAULTS_NAMED: usize = 10;

pub(super) fn fault(fault: &Forfeit) -> String {
    format!("game {}: {} {} at {}", fault.game, fault.side, fault.detail, fault.fen)
}

/// One line of progress.
pub(super) fn line(standing: &MatchResult, settings: &Settings) -> String {
    let tally = &standing.tally;
    let [wins, draws, losses] = tally.results();
    let mut line = format!("{} games: +{wins} ={draws} -{losses}", tally.games());
    if let Some(estimate) = tally.estimate() {
        let _ = write!(line, ", Elo {:+.0} ± {:.0}", estimate.elo, estimate.elo_error);
    }
    if let Some(test) = settings.sprt {
        let (lower, upper) = test.bounds();
        let _ = write!(line, ", LLR {:.2} ({lower:.2}, {upper:.2})", test.llr(tally));
    }
    line
}

pub(super) fn print(standing: &MatchResult, settings: &Settings, json: bool) -> anyhow::Result<()> {
    let Some(estimate) = standing.tally.estimate() else { return Ok(()) };
    if standing.repeated_games > 0 {
        note!(
            "warning: {} repeated an earlier one move for move, and the Elo counts such a \
             game once; use more openings",
            counted(standing.repeated_games, "game")
        );
    }
    if json {
        out_json(&to_json(standing, settings, estimate))
    } else {
        print_text(standing, settings, estimate)
    }
}

fn mean_moves(standing: &MatchResult) -> f64 {
    standing.plies as f64 / 2.0 / standing.tally.games() as f64
}

fn print_text(
    standing: &MatchResult,
    settings: &Settings,
    estimate: Estimate,
) -> anyhow::Result<()> {
    let MatchResult { names: [a, b], tally, faults, .. } = standing;
    let [pace_a, pace_b] = settings.sides.each_ref().map(|side| side.pace);
    if pace_a == pace_b {
        out!("{a} against {b}, at {pace_a}")?;
    } else {
        out!("{a} at {pace_a} against {b} at {pace_b}")?;
    }
    let [wins, draws, losses] = tally.results();
    let games = tally.games();
    let percent = 50.0 * (2 * wins + draws) as f64 / games as f64;
    out!("Games    {games}: {wins} won, {draws} drawn, {losses} lost ({percent:.1}%)")?;
    let Estimate { elo, elo_error, los, .. } = estimate;
    match (estimate.elo_low, estimate.elo_high) {
        (Some(low), Some(high)) => out!(
            "Elo      {elo:+.1} ± {elo_error:.1} (95%: {low:+.1} to {high:+.1}), LOS {:.1}%",
            100.0 * los
        )?,
        (Some(low), None) => out!("Elo      {low:+.1} or more (95%); a sweep sets no upper end")?,
        (None, Some(high)) => out!("Elo      {high:+.1} or less (95%); a sweep sets no lower end")?,
        (None, None) => {}
    }
    if settings.paired {
        out!("Pairs    {:?} scored 0, ½, 1, 1½ and 2 points", tally.pentanomial())?;
    }
    if let Some(test) = settings.sprt {
        let (lower, upper) = test.bounds();
        let verdict = match test.verdict(tally) {
            Some(Verdict::H0) => "H0 accepted, the lower Elo",
            Some(Verdict::H1) => "H1 accepted, the higher Elo",
            None => "no verdict yet",
        };
        out!("SPRT     LLR {:.2} ({lower:.2}, {upper:.2}): {verdict}", test.llr(tally))?;
    }
    out!("Length   {:.1} moves on average", mean_moves(standing))?;
    let mut endings = standing.endings.clone();
    endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let endings: Vec<_> = endings.iter().map(|(name, count)| format!("{count} {name}")).collect();
    out!("Endings  {}", endings.join(", "))?;
    if faults.is_empty() {
        return Ok(out!("Faults   none")?);
    }
    let by = |name: &String| faults.iter().filter(|fault| fault.side == *name).count();
    out!("Faults   {} by {a}, {} by {b}", by(a), by(b))?;
    for named in faults.iter().take(FAULTS_NAMED) {
        out!("         {}", fault(named))?;
    }
    if faults.len() > FAULTS_NAMED {
        out!("         and {} more", faults.len() - FAULTS_NAMED)?;
    }
    Ok(())
}

fn to_json(standing: &MatchResult, settings: &Settings, estimate: Estimate) -> Value {
    let tally = &standing.tally;
    let [wins, draws, losses] = tally.results();
    let sprt = settings.sprt.map(|test| {
        let mut fields = json!(test);
        fields["llr"] = json!(test.llr(tally));
        fields["bounds"] = json!(test.bounds());
        fields["verdict"] = json!(test.verdict(tally));
        fields
    });
    let endings: Map<_, _> =
        standing.endings.iter().map(|&(name, count)| (name.to_owned(), count.into())).collect();
    json!({
        "a": standing.names[0],
        "b": standing.names[1],
        "games": tally.games(),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "elo": estimate.elo,
        "elo_error": estimate.elo_error,
        "elo_low": estimate.elo_low,
        "elo_high": estimate.elo_high,
        "los": estimate.los,
        "pentanomial": settings.paired.then(|| tally.pentanomial()),
        "sprt": sprt,
        "mean_moves": mean_moves(standing),
        "endings": endings,
        "faults": standing.faults,
        "repeated_games": standing.repeated_games,
    })
}
