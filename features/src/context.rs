//! The context: what a network or gates add to a model's linear score, and the squares it sits on.

use std::collections::BTreeMap;

use shakmaty::{Chess, Position};

use crate::breakdown::Credits;
use crate::context_square::ContextSquare;
use crate::model::{HiddenLayer, Model};
use crate::network::Network;

impl Model {
    /// The score less the linear weights' score, in centipawns from White's side. For a linear
    /// model it is 0.
    pub fn context(&self, position: &Chess) -> f64 {
        match self.hidden_layer() {
            None => 0.0,
            Some(HiddenLayer::Gates(gates)) => gates.context(position),
            Some(HiddenLayer::Network(_)) => self.predict(position) - self.linear_score(position),
        }
    }

    /// The squares that the [`context`](Self::context) sits on, those that move it most first,
    /// and what it adds to the tempo. Together they add up to it.
    pub fn context_squares(&self, position: &Chess) -> (Vec<ContextSquare>, f64) {
        let (mut squares, tempo) = match self.hidden_layer() {
            None => (Vec::new(), 0.0),
            Some(HiddenLayer::Gates(gates)) => {
                let credits = self.credits_by(position, &gates.shifts(position));
                (squares_of(&credits, position), credits.tempo)
            }
            Some(HiddenLayer::Network(network)) => self.network_less_linear(network, position),
        };
        squares.sort_by(|a, b| b.centipawns.abs().total_cmp(&a.centipawns.abs()));
        (squares, tempo)
    }

    /// A network's score sits on squares alone, so its context takes the linear tempo back.
    fn network_less_linear(
        &self,
        network: &Network,
        position: &Chess,
    ) -> (Vec<ContextSquare>, f64) {
        let credits = self.credits(position);
        let linear = squares_of(&credits, position).into_iter();
        let taken_back =
            linear.map(|share| ContextSquare { centipawns: -share.centipawns, ..share });
        let mut merged = BTreeMap::new();
        for share in taken_back.chain(network.shares(position.board(), position.turn())) {
            let blank = ContextSquare { centipawns: 0.0, ..share };
            merged.entry((share.piece, share.square)).or_insert(blank).centipawns +=
                share.centipawns;
        }
        (merged.into_values().collect(), -credits.tempo)
    }
}

fn squares_of(credits: &Credits, position: &Chess) -> Vec<ContextSquare> {
    let mut squares = Vec::new();
    for (piece, man) in position.board() {
        squares.extend(credits.squares_of(piece).map(|(square, category, worth)| {
            let centipawns = man.color.fold_wb(worth, -worth);
            ContextSquare { piece, square, category, centipawns }
        }));
    }
    squares
}
