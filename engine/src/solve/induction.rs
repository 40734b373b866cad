//! Backward induction over positions of up to three men.
//!
//! The draw rule makes the game finite: each ply either uses up one of the plies left or enters
//! another [`Endgame`], which can never be undone. So an ending is solved in layers, starting from
//! no plies left, and after the endings that it leads to.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use elbowroom_rules::after;
use shakmaty::{ByColor, Chess, Color, Position};

use super::endgame::{Endgame, Place, attacker};
use super::prospect::{Policy, Prospect};
use super::solution::{Opponent, Solution};

/// Which side plays at random, if either does. White stands for the attacker.
type RandomSide = Option<Color>;

fn policy(turn: Color, random_side: RandomSide) -> Policy {
    if random_side == Some(turn) {
        Policy::Random
    } else {
        turn.fold_wb(Policy::Attack, Policy::Defend)
    }
}

pub(super) struct Induction {
    draw_plies: u32,
    tables: HashMap<(Endgame, RandomSide), Retrograde>,
}

impl Induction {
    pub(super) fn new(draw_plies: u32) -> Self {
        Self { draw_plies, tables: HashMap::new() }
    }

    pub(super) fn solve(&mut self, position: &Chess, opponent: Opponent) -> Solution {
        let attacking = position.turn() == attacker(position.board());
        let random_side = (opponent == Opponent::Random).then_some(Color::from_white(!attacking));
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            let prospect = if position.halfmoves() >= self.draw_plies {
                Prospect::DRAW
            } else {
                self.prospect(&after(position, mv), random_side).one_ply_earlier()
            };
            moves.push((mv, prospect));
        }
        moves.sort_by(|(_, a), (_, b)| if attacking { b.compare(a) } else { a.compare(b) });
        let prospect = match moves.first() {
            Some(&(_, best)) => best,
            None if position.is_check() => Prospect::MATE,
            None => Prospect::DRAW,
        };
        Solution {
            value: prospect.value(attacking),
            moves: moves.into_iter().map(|(mv, after)| (mv, after.value(attacking))).collect(),
        }
    }

    fn prospect(&mut self, position: &Chess, random_side: RandomSide) -> Prospect {
        let Some(place) = Place::of(position) else { return Prospect::DRAW };
        let plies_left = self.draw_plies.saturating_sub(position.halfmoves());

        // The tables have no castling. The attacker's next move ends the right, so this is shallow.
        if position.castles().any() && plies_left > 0 {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                let options =
                    moves.iter().map(|&m| self.prospect(&after(position, m), random_side));
                return policy(place.turn, random_side).back_up(options);
            }
        }

        let key = (place.ending, random_side);
        if let Some(table) = self.tables.get_mut(&key) {
            return table.layer(place.turn, plies_left)[place.index];
        }
        let turns = ByColor::new_with(|turn| self.list_moves(place.ending, turn, random_side));
        let table = self.tables.entry(key).or_insert(Retrograde { turns, layers: Vec::new() });
        table.layer(place.turn, plies_left)[place.index]
    }

    /// Lists one side's moves throughout an ending, and solves the endings that they lead to.
    fn list_moves(&mut self, ending: Endgame, turn: Color, random_side: RandomSide) -> MoveGraph {
        let mut listed = MoveGraph {
            policy: policy(turn, random_side),
            mated: vec![false; ending.size()],
            starts: vec![0],
            targets: Vec::new(),
            exits: Vec::new(),
        };
        for index in 0..ending.size() {
            if let Some(position) = ending.position(turn, index) {
                let moves = position.legal_moves();
                listed.mated[index] = moves.is_empty() && position.is_check();
                for &mv in &moves {
                    let next = after(&position, mv);
                    let target = match Place::of(&next) {
                        Some(place) if !mv.is_zeroing() => place.index,
                        _ => {
                            listed.exits.push(self.prospect(&next, random_side));
                            ending.size() + listed.exits.len() - 1
                        }
                    };
                    listed.targets.push(target as u32);
                }
            }
            listed.starts.push(listed.targets.len());
        }
        listed
    }
}

/// One side's moves in every position of an ending.
struct MoveGraph {
    policy: Policy,
    mated: Vec<bool>,
    /// Where each position's moves begin in `targets`, and where the last one's end.
    starts: Vec<usize>,
    /// Indices into the other side's layer with `exits` appended.
    targets: Vec<u32>,
    /// The prospects after the moves that leave the ending.
    exits: Vec<Prospect>,
}

impl MoveGraph {
    /// The layer with no plies left.
    fn last_layer(&self) -> Vec<Prospect> {
        self.mated
            .iter()
            .map(|&mated| if mated { Prospect::MATE } else { Prospect::DRAW })
            .collect()
    }

    /// The layer one ply before the other side's layer `next`.
    fn layer_before(&self, next: &[Prospect]) -> Vec<Prospect> {
        let next = [next, &self.exits].concat();
        let back_up = |(&mated, bounds): (&bool, &[usize])| {
            let options = self.targets[bounds[0]..bounds[1]].iter().map(|&to| next[to as usize]);
            if mated { Prospect::MATE } else { self.policy.back_up(options) }
        };
        self.mated.iter().zip(self.starts.windows(2)).map(back_up).collect()
    }
}

/// The prospects of an ending with one side to move.
struct Layer {
    turn: Color,
    /// Every second number in this range has these prospects.
    plies_left: RangeInclusive<u32>,
    prospects: Vec<Prospect>,
}

/// An ending's moves, and the layers that have been asked for.
struct Retrograde {
    turns: ByColor<MoveGraph>,
    layers: Vec<Layer>,
}

impl Retrograde {
    fn layer(&mut self, turn: Color, plies_left: u32) -> &[Prospect] {
        let known = self.layers.iter().position(|layer| {
            layer.turn == turn
                && layer.plies_left.contains(&plies_left)
                && layer.plies_left.start() % 2 == plies_left % 2
        });
        let at = known.unwrap_or_else(|| {
            self.layers.push(self.work_back(turn, plies_left));
            self.layers.len() - 1
        });
        &self.layers[at].prospects
    }

    /// Works back a whole move at a time, and stops early once more time changes nothing.
    fn work_back(&self, turn: Color, plies_left: u32) -> Layer {
        let (mover, other) = (self.turns.get(turn), self.turns.get(!turn));
        let mut prospects = if plies_left.is_multiple_of(2) {
            mover.last_layer()
        } else {
            mover.layer_before(&other.last_layer())
        };
        for reached in (plies_left % 2..plies_left).step_by(2) {
            let earlier = mover.layer_before(&other.layer_before(&prospects));
            if earlier == prospects {
                return Layer { turn, plies_left: reached..=u32::MAX, prospects };
            }
            prospects = earlier;
        }
        Layer { turn, plies_left: plies_left..=plies_left, prospects }
    }
}
