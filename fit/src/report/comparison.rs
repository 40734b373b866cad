//! The page for two models on the same rows.

use elbowroom_pages::diagram::Diagram;
use elbowroom_pages::{PageError, page};
use minijinja::{Value, context};
use shakmaty::Position;

use crate::comparison::{Disagreement, ModelComparison};

/// The comparison of the models called `names`, as one self-contained HTML page. It ends with
/// `next_step`, a command.
///
/// # Errors
/// When the template cannot be drawn.
pub fn render_comparison(
    comparison: &ModelComparison,
    names: [&str; 2],
    next_step: Option<&str>,
) -> Result<String, PageError> {
    let draw = |row: &Disagreement| {
        let turn = row.position.turn().fold_wb("White to move", "Black to move");
        let board = Diagram::new(row.position.board()).title(turn).to_svg();
        context! { board, ..Value::from_serialize(row) }
    };
    let values = context! {
        names,
        next_step,
        comparison,
        verdict => comparison.overall.r2_difference.verdict(),
        subsets => [&[("all", comparison.overall)], &comparison.phases[..]].concat(),
        boards => comparison.disagreements.iter().map(draw).collect::<Vec<_>>(),
    };
    let title = format!("{} against {}", names[0], names[1]);
    page::render(&title, include_str!("templates/comparison.html"), values)
}
