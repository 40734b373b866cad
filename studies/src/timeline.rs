//! Both sides' totals through a game, and the page that charts them.

use elbowroom_features::explanation::StaticEval;
use elbowroom_features::{Category, Model, pending_tactic, win_probability};
use elbowroom_games::{Game, Score};
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_pages::{PageError, page};
use elbowroom_rules::{fen, numbered};
use minijinja::{Value, context};
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};

const SWINGS: usize = 3;

/// A game, measured after every move.
#[derive(Clone, Debug, Serialize)]
pub struct Timeline {
    /// The players and the result.
    pub title: String,
    /// The start, and then the position after each move.
    pub positions: Vec<Step>,
    #[serde(skip)]
    occasion: String,
}

/// One position of a game. Figures are centipawns.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The move that led here, as in `12... Nf6`, or `start`.
    pub after: String,
    /// The position.
    pub fen: String,
    /// What White's pieces earn.
    pub white: f64,
    /// What Black's pieces earn.
    pub black: f64,
    /// The worth of having the move, from White's side.
    pub tempo: f64,
    /// What the model's hidden layer adds, from White's side.
    pub context: f64,
    /// The static score, from White's side.
    pub score: f64,
    /// White's share of both totals.
    pub ratio: f64,
    #[serde(skip)]
    position: Chess,
    #[serde(skip)]
    played: Option<Move>,
    /// White's lead in each category.
    #[serde(skip)]
    lead: [f64; 6],
    /// The score that the PGN itself gives.
    #[serde(skip)]
    recorded: Option<Score>,
}

/// A position's place on a chart, where move 1 is complete at 1.
pub fn moves_played(position: &Chess) -> f64 {
    f64::from(position.fullmoves().get()) - position.turn().fold_wb(1.0, 0.5)
}

/// The players and the result.
pub fn title(game: &Game) -> String {
    let player = |side| known(game, side).unwrap_or(side);
    let result = game.result.map(|result| format!(", {result}")).unwrap_or_default();
    format!("{} – {}{result}", player("White"), player("Black"))
}

/// The event, the site and the date, as far as they are known.
pub fn occasion(game: &Game) -> String {
    let parts = ["Event", "Site", "Date"].into_iter().filter_map(|name| known(game, name));
    parts.collect::<Vec<_>>().join(", ")
}

fn known<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'))
}

impl Timeline {
    /// Measures every position of the main line of `game`.
    pub fn new(model: &Model, game: &Game) -> Self {
        let mut positions: Vec<Step> = Vec::new();
        for (ply, position) in game.positions().enumerate() {
            let standing = StaticEval::of(model, &position);
            let white = standing.parts(Color::White);
            let black = standing.parts(Color::Black);
            let context = model.context(&position);
            let played = ply.checked_sub(1).map(|index| game.moves[index]);
            let previous = positions.last().map(|step| &step.position).zip(played);
            positions.push(Step {
                after: previous
                    .map_or_else(|| "start".to_owned(), |(from, mv)| numbered(from, &[mv])),
                fen: fen(&position),
                white: standing.total(Color::White),
                black: standing.total(Color::Black),
                tempo: standing.tempo,
                context,
                score: standing.score() + context,
                ratio: standing.ratio(),
                position,
                played,
                lead: std::array::from_fn(|category| white[category] - black[category]),
                recorded: game.scores.get(ply).copied().flatten(),
            });
        }
        Self { title: title(game), positions, occasion: occasion(game) }
    }

    /// Whether any score has a context.
    pub fn has_context(&self) -> bool {
        self.positions.iter().any(|step| step.context != 0.0)
    }

    /// The game as one self-contained HTML page.
    ///
    /// # Errors
    /// When a chart or the template cannot be drawn.
    pub fn to_html(&self, model_name: &str) -> Result<String, PageError> {
        let totals = Chart::new("Move", "What the pieces earn (centipawns)")
            .line("White", Hue::Orange, self.series(|step| step.white))
            .line("Black", Hue::Blue, self.series(|step| step.black));
        let ratio = Chart::new("Move", "White's share")
            .dashed("Level", Hue::Grey, self.series(|_| 0.5))
            .line("White ÷ (White + Black)", Hue::Green, self.series(|step| step.ratio));
        let context = context! {
            model_name,
            occasion => self.occasion,
            has_context => self.has_context(),
            steps => self.positions,
            totals => totals.to_html()?,
            ratio => ratio.to_html()?,
            score => self.score_chart().to_html()?,
            categories => self.category_chart().to_html()?,
            swings => self.swings(),
        };
        page::render(&self.title, include_str!("timeline/page.html"), context)
    }

    fn series(&self, y: impl Fn(&Step) -> f64) -> Vec<(f64, f64)> {
        self.positions.iter().map(|step| (moves_played(&step.position), y(step))).collect()
    }

    fn score_chart(&self) -> Chart {
        let chart = Chart::new("Move", "Score for White (centipawns)")
            .line("This model", Hue::Blue, self.series(|step| step.score))
            .including_y(0.0);
        let recorded = |step: &Step| step.recorded.and_then(Score::centipawns);
        if self.positions.iter().all(|step| recorded(step).is_none()) {
            return chart;
        }
        // An engine's scores in a won ending would flatten the rest of the game.
        let limit = self.positions.iter().map(|step| step.score.abs()).fold(1000.0, f64::max);
        let capped = |step: &Step| recorded(step).map_or(f64::NAN, f64::from).clamp(-limit, limit);
        chart.line("The scores in the PGN", Hue::Orange, self.series(capped))
    }

    fn category_chart(&self) -> Chart {
        let hues = [Hue::Orange, Hue::Sky, Hue::Green, Hue::Red, Hue::Purple, Hue::Grey];
        let chart = Chart::new("Move", "White's lead (centipawns)").including_y(0.0);
        Category::ALL.into_iter().zip(hues).fold(chart, |chart, (category, hue)| {
            let lead = self.series(|step| step.lead[category as usize]);
            // Six lines are too many to tell apart by colour alone.
            match category {
                Category::Own | Category::Xray | Category::Dominated => {
                    chart.dashed(category.name(), hue, lead)
                }
                _ => chart.line(category.name(), hue, lead),
            }
        })
    }

    /// The largest swings from one quiet position to the next, in the game's order. A swing in the
    /// middle of an exchange means nothing, since the recapture undoes it.
    fn swings(&self) -> Vec<Value> {
        let steps = &self.positions;
        let quiet: Vec<usize> = (0..steps.len())
            .filter(|&ply| pending_tactic(&steps[ply].position).is_none())
            .collect();
        let chance = |ply: usize| win_probability(steps[ply].score - steps[ply].tempo);
        let swing = |span: &[usize]| (chance(span[1]) - chance(span[0])).abs();
        let mut spans: Vec<&[usize]> = quiet.windows(2).collect();
        spans.sort_by(|a, b| swing(b).total_cmp(&swing(a)));
        spans.truncate(SWINGS);
        spans.sort();

        let describe = |span: &[usize]| {
            let before = &steps[span[0]];
            let run = &steps[span[0] + 1..=span[1]];
            let moves: Vec<Move> = run.iter().filter_map(|step| step.played).collect();
            let mut diagram = Diagram::new(before.position.board());
            diagram.title(&format!("Before {}", run[0].after));
            if let Some(played) = run[0].played {
                diagram.arrow(played.from().unwrap_or(played.to()), played.to(), Hue::Blue);
            }
            context! {
                board => diagram.to_svg(),
                moves => numbered(&before.position, &moves),
                before => before.score,
                after => steps[span[1]].score,
            }
        };
        spans.into_iter().map(describe).collect()
    }
}
