//! A model and the effort with which it reviews.

use std::sync::atomic::AtomicBool;

use elbowroom_features::Model;
use elbowroom_features::explanation::trade_values;
use shakmaty::ByRole;

use crate::chances;
use crate::engines::{Analyst, Engines, ReviewError};

/// The nodes that each position gets at first. Those around a suspect move get more.
pub const DEFAULT_NODES: u64 = 50_000;

/// Reviews games with one model.
pub struct Reviewer {
    pub(super) model: Model,
    pub(super) nodes: u64,
    /// The centipawns on Lichess that one of the model's is worth.
    pub(super) factor: f64,
    /// The model's exchange values.
    pub(super) values: ByRole<i32>,
    pub(super) makes_puzzles: bool,
    engines: Engines,
}

impl Reviewer {
    /// A reviewer that searches and explains with `model`.
    pub fn new(model: &Model) -> Self {
        Self {
            model: model.clone(),
            nodes: DEFAULT_NODES,
            factor: chances::factor(model),
            values: trade_values(model),
            makes_puzzles: false,
            engines: Engines::default(),
        }
    }

    /// Sets the nodes that each position gets at first.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.max(1), engines: Engines::default(), ..self }
    }

    /// Sets whether it looks for the [solution](crate::MoveReview::solution) at each marked move.
    #[must_use]
    pub fn with_puzzles(self, makes_puzzles: bool) -> Self {
        Self { makes_puzzles, ..self }
    }

    /// How a review is signed, if its model is called `model`.
    pub fn signature(&self, model: &str) -> String {
        format!("Elbowroom {} ({model}, {} nodes)", env!("CARGO_PKG_VERSION"), self.nodes)
    }

    pub(super) fn with_analyst<T>(
        &self,
        stop: &AtomicBool,
        work: impl FnOnce(&mut Analyst<'_>) -> Result<T, ReviewError>,
    ) -> Result<T, ReviewError> {
        self.engines.lend(&self.model, self.nodes, stop, work)
    }
}
