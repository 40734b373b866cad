//! `elbowroom dossier`.

use std::io;
use std::path::PathBuf;

use elbowroom_games::output::Kind;
use elbowroom_studies::dossier::{self, Dossier, FEWEST_GAMES, Tendency};

use crate::inputs::{GameArgs, counted, print_summary};
use crate::outputs::{self, Overwrite};
use crate::terminal::{note, out, out_json, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The player: the whole name, or any words of it, in any case
    #[arg(value_parser = name, default_value = "Morphy")]
    player: String,
    /// PGN files or folders, compressed or not; - is standard input [default: a few famous games]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write a page with the figures, and examples as diagrams
    #[arg(long, short = 'o', value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn name(text: &str) -> Result<String, &'static str> {
    text.contains(char::is_alphanumeric)
        .then(|| text.to_owned())
        .ok_or("a name has a letter or a digit")
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("dossier");
    let reader = args.games.reader_or_famous(&args.inputs);
    let page = outputs::optional(args.report.as_deref(), &[Kind::Html], &reader.paths(), author)?;
    let (dossier, summary) = dossier::compile(&reader, &args.player)?;
    print_summary(&summary);
    if dossier.names.len() > 1 {
        let names: Vec<_> =
            dossier.names.iter().map(|(name, games)| format!("{name} ({games})")).collect();
        note!("warning: these names were taken as one player: {}", names.join("; "));
    }
    if let Some(page) = &page {
        page.write(dossier.to_html()?.as_bytes())?;
    }
    if json {
        out_json(&dossier)?;
    } else if !page.is_some_and(|page| page.is_stdout()) {
        print(&dossier)?;
    }
    Ok(())
}

fn print(dossier: &Dossier) -> io::Result<()> {
    let score = dossier
        .score
        .map_or(String::new(), |score| format!(", scoring {:.0}%", 100.0 * score.mean));
    let games = counted(dossier.games, "game");
    out!("{}: {games}, {} with White{score}.", dossier.player, dossier.games_as_white)?;
    if dossier.too_few_games {
        out!(
            "The games are too few to tell a habit from chance, which takes at least {FEWEST_GAMES}, with five of each colour."
        )?;
    } else if dossier.habits.is_empty() {
        out!("No habit stands out from chance.")?;
    }
    for habit in &dossier.habits {
        out!("  {}", habit.sentence())?;
    }
    let all = dossier.weaknesses.iter();
    print_table("Concedes", all.clone().map(|weakness| (weakness.name, &weakness.conceded)))?;
    print_table("Exploits", all.filter_map(|it| Some((it.name, it.exploited.as_ref()?))))
}

fn print_table<'a>(
    heading: &str,
    tendencies: impl Iterator<Item = (&'a str, &'a Tendency)>,
) -> io::Result<()> {
    let headings =
        [heading, "Player", "Opponents", "Difference, points", "95% interval", "Score", ""];
    let mut rows = vec![headings.map(String::from)];
    let points =
        |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{:+.0}", 100.0 * share));
    for (name, Tendency { comparison: it, score, is_habit, .. }) in tendencies {
        rows.push([
            name.to_owned(),
            format!("{}/{}", it.games, it.chances),
            format!("{}/{}", it.opponents_games, it.opponents_chances),
            points(it.difference),
            it.low.map_or("-".to_owned(), |_| format!("{} to {}", points(it.low), points(it.high))),
            score.map_or("-".to_owned(), |score| format!("{:.0}%", 100.0 * score.mean)),
            if *is_habit { "habit" } else { "" }.to_owned(),
        ]);
    }
    out!("\n{}", table(&[0, 6], rows))
}
