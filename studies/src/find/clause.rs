//! One thing that a query asks for, with all that narrows it: "a backward pawn on d6, on a
//! half-open file". Its terms must meet on a square.

use crate::motif::{Instance, Motif, Nature, foremost};
use shakmaty::{Bitboard, Board, Color, Position, Role};

use super::area::Area;
use super::finding::{Detail, Finding, Probe};
use super::fuzzy::Pattern;
use super::kinds::Kind;
use super::material::Material;
use super::worth::{self, Worth};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Paper(Pattern),
    Motif(Named),
    /// Any piece of the clause's kinds.
    Piece,
    Worth(Worth),
    Material(Material),
    /// These pieces on these squares, with this side to move.
    Position(Board, Color),
    /// Any position.
    Game,
}

/// A motif, and what its other pieces must be: a fork's targets, say.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Named {
    pub(super) motif: &'static Motif,
    pub(super) others: Vec<Kind>,
    pub(super) others_area: Area,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clause {
    pub(super) term: Term,
    /// Further terms that must hold on the same square, and those that must not.
    pub(super) also: Vec<Clause>,
    pub(super) except: Vec<Clause>,
    pub(super) kinds: Vec<Kind>,
    /// Whether one of several kinds will do, in a battery or among a fork's targets.
    pub(super) either: bool,
    pub(super) area: Area,
    /// The fewest pieces or squares that must answer.
    pub(super) count: usize,
    pub(super) min_degree: f64,
}

/// Room to work in, which saves an allocation for each position.
#[derive(Default)]
pub(super) struct Scratch {
    instances: Vec<Instance>,
}

impl Clause {
    pub(super) fn of(term: Term) -> Self {
        Self {
            term,
            also: Vec::new(),
            except: Vec::new(),
            kinds: Vec::new(),
            either: false,
            area: Area::default(),
            count: 1,
            min_degree: 0.0,
        }
    }

    pub(super) fn nature(&self) -> Nature {
        match &self.term {
            Term::Paper(_) | Term::Worth(Worth { less: true, .. }) => Nature::Weakness,
            Term::Motif(Named { motif, .. }) => motif.nature,
            Term::Material(Material::Ending(_) | Material::Only(_))
            | Term::Position(..)
            | Term::Game => Nature::Setting,
            Term::Piece | Term::Worth(_) | Term::Material(_) => Nature::Asset,
        }
    }

    pub(super) fn is_exploitable(&self) -> bool {
        match &self.term {
            Term::Motif(named) => named.motif.exploitable,
            _ => self.nature() == Nature::Weakness,
        }
    }

    /// Adds what `side` has that answers the clause.
    pub(super) fn find(
        &self,
        probe: &Probe,
        side: Color,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) {
        let board = probe.board();
        let first = out.len();
        let mut within = self.area.squares() & self.area.region(self.viewer(side));
        if !self.kinds.is_empty() {
            within &= board.by_color(side) & Kind::any_on(&self.kinds, board);
        }
        if within.any() {
            self.find_term(probe, side, within, scratch, out);
        }
        for (clauses, wanted) in [(&self.also, true), (&self.except, false)] {
            for clause in clauses {
                if out.len() > first {
                    let members = clause.members(probe, side, scratch, out);
                    within &= if wanted { members } else { !members };
                    retain_from(out, first, |found| settle(&mut found.instance, within, side));
                }
            }
        }
        if self.min_degree > 0.0 {
            retain_from(out, first, |found| found.instance.degree >= self.min_degree);
        }
        if self.count > 1 && (union(&out[first..]) & within).count() < self.count {
            out.truncate(first);
        }
    }

    /// The squares of all that answers the clause. `out` is lent, and comes back as it was.
    pub(super) fn members(
        &self,
        probe: &Probe,
        side: Color,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) -> Bitboard {
        if self.term == Term::Game && !self.area.is_anywhere() {
            return self.area.squares() & self.area.region(side);
        }
        let first = out.len();
        self.find(probe, side, scratch, out);
        let members = union(&out[first..]);
        out.truncate(first);
        members
    }

    /// Whose ranks are meant: "a weak square on the seventh" is on the attacker's.
    fn viewer(&self, side: Color) -> Color {
        side ^ matches!(&self.term, Term::Paper(pattern) if pattern.is_of_squares())
    }

    fn find_term(
        &self,
        probe: &Probe,
        side: Color,
        within: Bitboard,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) {
        let board = probe.board();
        let pieces = || within & board.by_color(side);
        match &self.term {
            Term::Paper(pattern) => pattern.find(probe, side, within, out),
            Term::Motif(named) => self.find_motif(named, probe, side, within, scratch, out),
            Term::Piece => {
                out.extend(pieces().into_iter().map(|at| Finding::at(at, 1.0, Detail::Piece)));
            }
            Term::Worth(test) => {
                let found = test.find(probe.valuer, probe.scene.position(), side, pieces());
                out.extend(found.into_iter().map(|(square, worth, limit)| {
                    Finding::at(square, worth::degree(worth, limit), Detail::Worth(worth, limit))
                }));
            }
            Term::Material(Material::Imbalance(..)) if probe.is_mid_trade() => {}
            Term::Material(material) => {
                let instance =
                    material.find(board, side).and_then(|shown| Instance::group(side, shown));
                out.extend(instance.map(|instance| Finding { instance, detail: Detail::Material }));
            }
            Term::Position(wanted, turn)
                if wanted != board || *turn != probe.scene.position().turn() => {}
            Term::Position(..) | Term::Game => {
                out.extend(board.king_of(side).map(|at| Finding::at(at, 1.0, Detail::Game)));
            }
        }
    }

    fn find_motif(
        &self,
        named: &Named,
        probe: &Probe,
        side: Color,
        mut within: Bitboard,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) {
        let motif = named.motif;
        let board = probe.board();
        match motif.roles {
            [] if motif.others.is_none()
                && motif.nature != Nature::Setting
                && probe.is_mid_trade() =>
            {
                return;
            }
            [Role::Pawn] if motif.others.is_none() => {}
            [_, ..] if motif.nature == Nature::Weakness => within &= !probe.traded(side),
            _ => {}
        }
        motif.find(&probe.scene, side, &mut scratch.instances);
        for mut instance in scratch.instances.drain(..) {
            let detail = Detail::Motif(motif);
            let Some(others) = self.others(named, &instance, board, side) else { continue };
            if motif.nature == Nature::Place && !self.kinds.is_empty() {
                // What is found is the piece that stands in the place.
                for square in instance.members & within {
                    instance.square = square;
                    instance.members = square.into();
                    out.push(Finding { instance, detail });
                }
            } else if motif.nature == Nature::Tactic
                && self.kinds.is_empty()
                && !named.others.is_empty()
            {
                // "A skewered queen" is about the queen.
                let shown =
                    foremost(side, others & within).or(foremost(side, instance.members & within));
                if let Some(square) = shown {
                    instance.square = square;
                    out.push(Finding { instance, detail });
                }
            } else if self.fits_line(motif, &instance, board, side)
                && settle(&mut instance, within, side)
            {
                out.push(Finding { instance, detail });
            }
        }
    }

    /// The instance's other pieces that were asked for, unless some are missing.
    fn others(
        &self,
        named: &Named,
        instance: &Instance,
        board: &Board,
        side: Color,
    ) -> Option<Bitboard> {
        if named.others.is_empty() && named.others_area.is_anywhere() {
            return Some(instance.others);
        }
        let placed = instance.others & named.others_area.squares() & named.others_area.region(side);
        let others = placed
            & if named.others.is_empty() { placed } else { Kind::any_on(&named.others, board) };
        (others.any() && self.has_each(&named.others, others, board)).then_some(others)
    }

    fn has_each(&self, kinds: &[Kind], pieces: Bitboard, board: &Board) -> bool {
        let named = |kind| kinds.iter().filter(|&other| other == kind).count();
        self.either || kinds.iter().all(|kind| (pieces & kind.on(board)).count() >= named(kind))
    }

    fn fits_line(&self, motif: &Motif, instance: &Instance, board: &Board, side: Color) -> bool {
        !motif.is_line
            || instance.members.is_subset(self.area.region(side))
                && self.has_each(&self.kinds, instance.members, board)
    }
}

/// Moves the instance's square to a member that is `within` these squares, if it has one.
fn settle(instance: &mut Instance, within: Bitboard, side: Color) -> bool {
    within.contains(instance.square)
        || foremost(side, instance.members & within)
            .map(|square| instance.square = square)
            .is_some()
}

fn union(findings: &[Finding]) -> Bitboard {
    findings.iter().fold(Bitboard::EMPTY, |all, found| all | found.instance.members)
}

fn retain_from(out: &mut Vec<Finding>, first: usize, mut keep: impl FnMut(&mut Finding) -> bool) {
    out.extract_if(first.., |found| !keep(found)).for_each(drop);
}
