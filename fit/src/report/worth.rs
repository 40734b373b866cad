//! The report's answers: what each kind of square is worth, and each kind of piece.

use elbowroom_features::explanation::meaning;
use elbowroom_features::{Category, Model};
use elbowroom_pages::PageError;
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::{Diagram, Hue};
use minijinja::{Value, context};
use shakmaty::Position;

use crate::assessment::piece_values::{PieceValue, Spread, piece_values};
use crate::assessment::{Assessment, PieceRange, PlacedPiece, Worth, piece_ranges};

/// How far apart the marks of one category stand on a chart.
const BESIDE: f64 = 0.2;
/// `own` stays off the chart when it is worth this many times more than any other square.
const DWARFING: f64 = 5.0;

/// The categories beside the hand guess, unless the model has none.
pub(super) fn squares(model: &Model, assessment: &Assessment) -> Result<Option<Value>, PageError> {
    let worths = &assessment.categories;
    let Some(empty) = worths.get(Category::Empty as usize) else { return Ok(None) };
    // A model that was written by hand need not have an empty square at 1, nor even above 0.
    let unit = (empty.value > 0.0).then_some(empty.value);
    let scaled = |value: f64| value / unit.unwrap_or(1.0);
    let ends = |worth: &Worth| worth.interval.map(|ends| (scaled(ends.low), scaled(ends.high)));

    let constraints = assessment.constraints();
    let status = |worth: &Worth| constraints.status(|names| &names.categories, &worth.name);
    let mut guessed = Vec::new();
    let mut found = Vec::new();
    let mut unfitted = Vec::new();
    let others = worths.iter().skip(1).map(|worth| worth.value.abs()).fold(0.0, f64::max);
    let own_left_out = others > 0.0 && worths[Category::Own as usize].value > DWARFING * others;
    let charted = &Category::ALL[usize::from(own_left_out)..];
    for (x, &category) in (0..).map(f64::from).zip(charted) {
        let worth = &worths[category as usize];
        let value = scaled(worth.value);
        let (low, high) = ends(worth).unwrap_or((value, value));
        match status(worth) {
            Some(_) => unfitted.push((x - BESIDE / 2.0, value)),
            None => found.push((x - BESIDE / 2.0, low, value, high)),
        }
        guessed.push((x + BESIDE / 2.0, category.hand_weight()));
    }
    let has_intervals = worths.iter().any(|worth| worth.interval.is_some());
    let name = if has_intervals { "Fitted, with its 95% interval" } else { "This model" };
    let mut chart = Chart::new("", if unit.is_some() { "Worth (empty = 1)" } else { "Worth" })
        .categories(&charted.iter().map(|category| category.name()).collect::<Vec<_>>())
        .intervals(name, Hue::Blue, found)
        .dots("Hand guess", Hue::Orange, guessed)
        .including_y(0.0);
    if !unfitted.is_empty() {
        chart = chart.dots("Held, or on its bound", Hue::Grey, unfitted);
    }

    let row = |(index, worth): (usize, &Worth)| {
        let category = Category::ALL.get(index).copied();
        context! {
            name => worth.name,
            meaning => category.map_or("having the move", meaning),
            value => scaled(worth.value),
            ends => ends(worth),
            status => status(worth),
            hand => category.map(Category::hand_weight),
            centipawns => worth.centipawns,
        }
    };
    Ok(Some(context! {
        rows => worths.iter().enumerate().map(row).collect::<Vec<_>>(),
        scaled => unit.is_some(),
        averaged => model.features().phases() > 1,
        has_intervals,
        own_left_out,
        chart => chart.to_html()?,
    }))
}

/// The piece values in the sample, unless it holds nothing but kings.
pub(super) fn pieces(model: &Model, assessment: &Assessment) -> Result<Option<Value>, PageError> {
    let values = piece_values(model, assessment.sample.iter().map(|row| &row.position));
    let Some(first) = values.first() else { return Ok(None) };
    let in_pawns = first.earned.pawns.is_some() && first.removal.pawns.is_some();
    let bars = |offset: f64, measure: fn(&PieceValue) -> Spread| {
        let unit = if in_pawns { measure(first).mean } else { 1.0 };
        let spreads = (0..).map(f64::from).zip(values.iter().map(measure));
        spreads.map(|(x, s)| (x + offset, s.low / unit, s.mean / unit, s.high / unit)).collect()
    };
    let mut chart = Chart::new("", if in_pawns { "Pawns" } else { "Centipawns" })
        .categories(&values.iter().map(|value| value.piece).collect::<Vec<_>>())
        .intervals("Earned", Hue::Green, bars(-BESIDE, |value| value.earned))
        .intervals("Lost when taken off", Hue::Blue, bars(0.0, |value| value.removal))
        .including_y(0.0);
    if in_pawns {
        let textbook = (0..).zip(&values).map(|(x, v)| (f64::from(x) + BESIDE, v.traditional));
        chart = chart.dots("Textbook", Hue::Orange, textbook.collect());
    }
    Ok(Some(context! { values, positions => assessment.sample.len(), chart => chart.to_html()? }))
}

/// Each kind's worth, with a diagram of a piece at each end of its range.
pub(super) fn ranges(model: &Model, assessment: &Assessment) -> Vec<Value> {
    let end = |placed: &PlacedPiece, title: String| {
        let mut diagram = Diagram::new(placed.position.board());
        context! { placed, board => diagram.title(&title).ring(placed.square, Hue::Blue).to_svg() }
    };
    let row = |range: &PieceRange| {
        let ends = [(&range.p10, 10), (&range.p90, 90)]
            .map(|(placed, nth)| end(placed, format!("{}, {nth}th percentile", range.piece)));
        context! { ends, ..Value::from_serialize(range) }
    };
    piece_ranges(model, assessment.sample.iter().map(|row| &row.position)).iter().map(row).collect()
}
