//! The table of a whole game.

use elbowroom_features::explanation::rounded_totals;
use elbowroom_studies::timeline::Timeline;

use crate::terminal::{out, signed, table};

pub(super) fn print(timeline: &Timeline, model_name: &str) -> anyhow::Result<()> {
    let heading = ["after", "White", "Black", "the move", "context", "score", "ratio"];
    let mut rows = vec![heading.map(str::to_owned).to_vec()];
    for step in &timeline.positions {
        let [score, white, black, tempo, context] =
            rounded_totals(step.white, step.black, step.tempo, step.context);
        rows.push(vec![
            step.after.clone(),
            white.to_string(),
            black.to_string(),
            signed(tempo),
            signed(context),
            signed(score),
            format!("{:.3}", step.ratio),
        ]);
    }
    for row in rows.iter_mut().filter(|_| !timeline.has_context()) {
        row.remove(4);
    }
    out!("{}", timeline.title)?;
    out!("Model: {model_name}. What each side's pieces earn, in centipawns.\n")?;
    out!("{}\n", table(&[0], rows))?;
    Ok(out!("Nothing here looks ahead. For the mistakes, run `elbowroom review`.")?)
}
