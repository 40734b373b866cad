//! `explain` on a PGN game.

use std::path::Path;

use anyhow::bail;
use elbowroom::explain::rounded_totals;
use elbowroom::subject::{Chosen, choose_game, position_after};
use elbowroom_features::Model;
use elbowroom_studies::timeline::Timeline;

use super::{Args, explain_position};
use crate::terminal::{note, out, out_json, signed, table};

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
    let Chosen { game, warnings, has_more, .. } = choose_game(path, args.game.unwrap_or(1))?;
    for warning in warnings {
        note!("warning: {warning}");
    }
    if has_more && args.game.is_none() {
        let name = path.display();
        note!("{name} holds several games. This is the first; choose another with --game.");
    }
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

fn print(timeline: &Timeline, model_name: &str) -> anyhow::Result<()> {
    let heading = ["after", "White", "Black", "the move", "score", "ratio"];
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
    Ok(out!("{}", table(&[0], rows))?)
}
