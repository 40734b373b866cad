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
use super::solution::{Opponent, Solution};
use super::wdl::{Policy, Wdl};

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
            let wdl = if position.halfmoves() >= self.draw_plies {
                Wdl::DRAW
            } else {
                self.wdl(&after(position, mv), random_side).one_ply_earlier()
            };
            moves.push((mv, wdl));
        }
        moves.sort_by(|(_, a), (_, b)| if attacking { b.compare(a) } else { a.compare(b) });
        let wdl = match moves.first() {
            Some(&(_, best)) => best,
            None if position.is_check() => Wdl::MATE,
            None => Wdl::DRAW,
        };
        Solution {
            value: wdl.value(attacking),
            moves: moves.into_iter().map(|(mv, after)| (mv, after.value(attacking))).collect(),
        }
    }

    fn wdl(&mut self, position: &Chess, random_side: RandomSide) -> Wdl {
        let Some(place) = Place::of(position) else { return Wdl::DRAW };
        let plies_left = self.draw_plies.saturating_sub(position.halfmoves());

        // The tables have no castling. The attacker's next move ends the right, so this is shallow.
        if position.castles().any() && plies_left > 0 {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                let options = moves.iter().map(|&m| self.wdl(&after(position, m), random_side));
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
                            listed.exits.push(self.wdl(&next, random_side));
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
    exits: Vec<Wdl>,
}

impl MoveGraph {
    /// The layer with no plies left.
    fn last_layer(&self) -> Vec<Wdl> {
        self.mated.iter().map(|&mated| if mated { Wdl::MATE } else { Wdl::DRAW }).collect()
    }

    /// The layer one ply before the other side's layer `next`.
    fn layer_before(&self, next: &[Wdl]) -> Vec<Wdl> {
        let next = [next, &self.exits].concat();
        let back_up = |(&mated, bounds): (&bool, &[usize])| {
            let options = self.targets[bounds[0]..bounds[1]].iter().map(|&to| next[to as usize]);
            if mated { Wdl::MATE } else { self.policy.back_up(options) }
        };
        self.mated.iter().zip(self.starts.windows(2)).map(back_up).collect()
    }
}

/// The prospects of an ending with one side to move.
struct Layer {
    turn: Color,
    /// Every second number in this range has these prospects.
    plies_left: RangeInclusive<u32>,
    wdls: Vec<Wdl>,
}

/// An ending's moves, and the layers that have been asked for.
struct Retrograde {
    turns: ByColor<MoveGraph>,
    layers: Vec<Layer>,
}

impl Retrograde {
    fn layer(&mut self, turn: Color, plies_left: u32) -> &[Wdl] {
        let known = self.layers.iter().position(|layer| {
            layer.turn == turn
                && layer.plies_left.contains(&plies_left)
                && layer.plies_left.start() % 2 == plies_left % 2
        });
        let at = known.unwrap_or_else(|| {
            self.layers.push(self.work_back(turn, plies_left));
            self.layers.len() - 1
        });
        &self.layers[at].wdls
    }

    /// Works back a whole move at a time, and stops early once more time changes nothing.
    fn work_back(&self, turn: Color, plies_left: u32) -> Layer {
        let mover = self.turns.get(turn);
        let other = self.turns.get(!turn);
        let mut wdls = if plies_left.is_multiple_of(2) {
            mover.last_layer()
        } else {
            mover.layer_before(&other.last_layer())
        };
        for reached in (plies_left % 2..plies_left).step_by(2) {
            let earlier = mover.layer_before(&other.layer_before(&wdls));
            if earlier == wdls {
                return Layer { turn, plies_left: reached..=u32::MAX, wdls };
            }
            wdls = earlier;
        }
        Layer { turn, plies_left: plies_left..=plies_left, wdls }
    }
}
