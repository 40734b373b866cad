//! `explain` on a PGN game.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

use anyhow::bail;
use elbowroom_features::Model;
use elbowroom_fit::report::Timeline;
use elbowroom_games::input::{Entry, Game, Options, Reader, Source};
use shakmaty::{Chess, Color, Position};

use super::columns::{self, signed};
use super::worth::rounded_totals;
use super::{Args, explain_position};
use crate::terminal::{note, out, out_json};

/// One side's move in a game, written `12w` or `12b`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MoveNumber {
    number: u32,
    side: Color,
}

impl MoveNumber {
    fn next_in(position: &Chess) -> Self {
        Self { number: position.fullmoves().get(), side: position.turn() }
    }
}

impl FromStr for MoveNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let side = Color::from_char(text.chars().next_back()?)?;
            Some(Self { number: text[..text.len() - 1].parse().ok()?, side })
        };
        parse().ok_or("give a move number and w or b, such as 12w")
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.char())
    }
}

pub(super) fn run(args: &Args, model: &Model, path: &Path, json: bool) -> anyhow::Result<()> {
    if args.after.is_none() && (args.svg.is_some() || args.piece.is_some() || args.side.is_some()) {
        bail!(
            "--svg, --piece and --side show one position: choose it with --after, such as --after 12w"
        );
    }
    if args.svg.is_some() && args.svg == args.report {
        bail!("--svg and --report name the same file");
    }
    let report = args.report.as_deref().map(|path| args.create(path)).transpose()?;
    let game = read(path, args.game)?;
    let position = args.after.map(|wanted| position_after(&game, wanted)).transpose()?;
    let timeline = Timeline::new(model, &game);
    if let (Some(file), Some(path)) = (report, &args.report) {
        file.commit_with(timeline.to_html(&args.model)?.as_bytes())?;
        note!("Wrote {}", path.display());
    }
    match position {
        Some(position) => explain_position(args, model, &position, json),
        None if json => out_json(&timeline),
        None => print(&timeline, &args.model),
    }
}

/// Reads the chosen game. One that cannot be read is an error: the next never takes its place.
fn read(path: &Path, chosen: Option<u64>) -> anyhow::Result<Game> {
    let wanted = chosen.unwrap_or(1);
    let (mut seen, mut found, mut more) = (0, None, false);
    let summary = Reader::new(vec![path.into()], Options::default()).read_entries(|entry| {
        match entry {
            Entry::Skipped { is_game: false, .. } => {}
            _ if found.is_some() => {
                more = true;
                return ControlFlow::Break(());
            }
            entry => {
                seen += 1;
                found = (seen == wanted).then_some(entry);
            }
        }
        ControlFlow::Continue(())
    })?;
    let name = path.display();
    match found {
        Some(Entry::Game(game)) => {
            let place = format!("{}:", game.place);
            let own_notes = summary.examples.iter().filter(|example| example.contains(&place));
            for warning in summary.warnings.iter().chain(own_notes) {
                note!("warning: {warning}");
            }
            if more && chosen.is_none() {
                note!("{name} holds several games. This is the first; choose another with --game.");
            }
            Ok(game)
        }
        Some(Entry::Position { .. }) => bail!("{name} holds positions, not games: give one FEN"),
        Some(Entry::Skipped { text, place, .. }) => {
            bail!("{place}: cannot read game {wanted}: {}", why_skipped(text))
        }
        None => bail!("there is no game {wanted} in {name}, which holds {seen}"),
    }
}

/// A strict reading of a skipped game names what is wrong with it.
fn why_skipped(text: String) -> String {
    const NAME: &str = "game";
    let source = Source::Bytes { name: NAME.to_owned(), bytes: text.into_bytes().into() };
    let reader = Reader::new(vec![source], Options { strict: true, ..Options::default() });
    match reader.read_games(drop, |()| ControlFlow::Continue(())) {
        // The place in the error is within this one game, and would mislead.
        Err(error) => match error.to_string().split_once(": ") {
            Some((place, cause)) if place.starts_with(NAME) => cause.to_owned(),
            _ => error.to_string(),
        },
        Ok(_) => "it is not a whole game of standard chess or Chess960".to_owned(),
    }
}

fn position_after(game: &Game, wanted: MoveNumber) -> anyhow::Result<Chess> {
    let mut positions: Vec<Chess> = game.positions().collect();
    let played: Vec<_> = positions[..game.moves.len()].iter().map(MoveNumber::next_in).collect();
    match (played.iter().position(|&number| number == wanted), played.first(), played.last()) {
        (Some(index), ..) => Ok(positions.swap_remove(index + 1)),
        (None, Some(first), Some(last)) => {
            bail!("the game has no move {wanted}: it runs from {first} to {last}")
        }
        _ => bail!("the game has no moves"),
    }
}

fn print(timeline: &Timeline, model_name: &str) -> anyhow::Result<()> {
    let heading = ["after", "White", "Black", "the move", "score", "ratio", ""];
    let mut rows = vec![heading.map(str::to_owned).to_vec()];
    for step in &timeline.positions {
        let [score, white, black, tempo] = rounded_totals(step.white, step.black, step.tempo);
        rows.push(vec![
            step.after.clone(),
            white.to_string(),
            black.to_string(),
            signed(tempo),
            signed(score),
            format!("{:.3}", step.ratio),
        ]);
    }
    out!("{}", timeline.title.replace(char::is_control, " "))?;
    out!("Model: {model_name}. What each side's pieces earn, in centipawns.\n")?;
    Ok(out!("{}", columns::lines(&rows).join("\n"))?)
}
