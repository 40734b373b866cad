//! What a query means, and whether a game and a position answer it.

use std::iter;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::motif::{Motif, Nature};
use elbowroom_features::Model;
use elbowroom_games::{Game, GameResult};
use shakmaty::{Color, Move, Position};

use super::clause::{Clause, Scratch, Term};
use super::finding::{Finding, Probe};
use super::fuzzy::Pattern;
use super::opening::Opening;
use super::worth::{HAND, Valuer};

pub(super) const ANY_MOVE: RangeInclusive<u32> = 0..=u32::MAX;

/// A request in a player's terms, such as "good knight against bad bishop in the endgame". It is
/// read with [`str::parse`], and displays as what it was taken to mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// What a hit is: any of these.
    pub(super) subject: Vec<Clause>,
    /// The side that has it.
    pub(super) side: Option<Color>,
    /// What else must hold in the position.
    pub(super) conditions: Vec<Condition>,
    /// What must hold of the game, or must not if the flag is false.
    pub(super) facts: Vec<(Fact, bool)>,
    /// Whether the side that it favours must go on to exploit it, or must not.
    pub(super) exploited: Option<bool>,
    pub(super) min_plies: usize,
    pub(super) moves: RangeInclusive<u32>,
    pub(super) valuer: Option<Arc<Valuer>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Condition {
    /// Any of these.
    pub(super) clauses: Vec<Clause>,
    pub(super) whose: Whose,
    pub(super) wanted: bool,
}

/// Whose a condition is, as seen by the side that has the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Whose {
    Ours,
    Theirs,
    Both,
    Of(Color),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    WonBy(Whose),
    Drawn,
    /// Any of these.
    Opening(Vec<Opening>),
}

impl Whose {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
            Self::Both => Self::Both,
            Self::Of(side) => Self::Of(!side),
        }
    }

    fn includes(self, subject: Color, side: Color) -> bool {
        match self {
            Self::Ours => side == subject,
            Self::Theirs => side != subject,
            Self::Both => true,
            Self::Of(named) => side == named,
        }
    }
}

impl Default for Query {
    /// Any weak square.
    fn default() -> Self {
        Self {
            subject: vec![Clause::of(Term::Paper(Pattern::default()))],
            side: None,
            conditions: Vec::new(),
            facts: Vec::new(),
            exploited: None,
            min_plies: 1,
            moves: ANY_MOVE,
            valuer: None,
        }
    }
}

impl Query {
    /// The side that has what is looked for, if the query names one.
    pub fn side(&self) -> Option<Color> {
        self.side
    }

    /// Sets the model that says what a piece is worth. Without one, that is [`Model::hand`].
    #[must_use]
    pub fn with_model(self, model: &Model) -> Self {
        Self { valuer: Some(Arc::new(Valuer::new(model))), ..self }
    }

    /// Whether what is looked for tells against the side that has it.
    pub(crate) fn is_weakness(&self) -> bool {
        self.subject[0].nature() == Nature::Weakness
    }

    pub(crate) fn is_tactic(&self) -> bool {
        self.subject[0].nature() == Nature::Tactic
    }

    pub(crate) fn is_exploitable(&self) -> bool {
        self.subject.iter().all(Clause::is_exploitable)
    }

    /// Whether both sides would give the same hits.
    pub(super) fn is_symmetric(&self) -> bool {
        self.subject.iter().all(|clause| clause.nature() == Nature::Setting)
            && self.conditions.iter().all(|condition| {
                !matches!(condition.whose, Whose::Ours | Whose::Theirs) || condition.is_setting()
            })
    }

    pub(super) fn valuer(&self) -> &Valuer {
        self.valuer.as_deref().unwrap_or(&HAND)
    }

    /// Whether the game's result and opening suit a finding of `side`'s. `None` if the game lacks
    /// the tags that would say.
    pub(super) fn suits(&self, game: &Game, side: Color) -> Option<bool> {
        self.facts.iter().try_fold(true, |suits, (fact, wanted)| {
            let holds = match fact {
                Fact::Drawn => game.result? == GameResult::Draw,
                Fact::WonBy(whose) => match game.result? {
                    GameResult::Draw => false,
                    won => whose.includes(side, Color::from_white(won == GameResult::WhiteWins)),
                },
                Fact::Opening(openings) => (openings.iter())
                    .try_fold(false, |any, opening| Some(opening.is_played_in(game)? || any))?,
            };
            Some(suits && holds == *wanted)
        })
    }

    /// Whether this piece's move counts toward exploiting a finding.
    pub(super) fn is_exploited_by(&self, mv: Move) -> bool {
        self.subject.iter().any(|clause| match &clause.term {
            Term::Paper(pattern) => pattern.is_exploited_by(mv),
            _ => clause.is_exploitable(),
        })
    }

    /// What else the query asks each side to have, as it is in a position that answers.
    pub(super) fn context(
        &self,
        probe: &Probe,
        subject: Color,
        scratch: &mut Scratch,
    ) -> Vec<(Color, Finding)> {
        let mut context = Vec::new();
        for condition in self
            .conditions
            .iter()
            .filter(|it| it.wanted && !it.is_setting() && it.whose != Whose::Both)
        {
            let side = Color::from_white(condition.whose.includes(subject, Color::White));
            let mut found = Vec::new();
            for clause in &condition.clauses {
                clause.find(probe, side, scratch, &mut found);
            }
            context.extend(found.first().map(|&finding| (side, finding)));
        }
        context
    }

    /// The motifs that the query names.
    pub(super) fn motifs(&self) -> Vec<&'static Motif> {
        let clauses = self
            .subject
            .iter()
            .chain(self.conditions.iter().flat_map(|condition| &condition.clauses));
        let mut motifs = Vec::new();
        for clause in
            clauses.flat_map(|clause| iter::once(clause).chain(&clause.also).chain(&clause.except))
        {
            if let Term::Motif(named) = &clause.term
                && !motifs.contains(&named.motif)
            {
                motifs.push(named.motif);
            }
        }
        motifs
    }

    /// Fills `out` with what `side` has that answers the query.
    pub(super) fn find(
        &self,
        probe: &Probe,
        side: Color,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) {
        out.clear();
        if !self.moves.contains(&probe.scene.position().fullmoves().get()) {
            return;
        }
        let holds = |scratch: &mut Scratch, out: &mut Vec<Finding>| {
            self.conditions.iter().all(|condition| condition.holds(probe, side, scratch, out))
        };
        // A costly subject is looked for last.
        let costly = matches!(self.subject[0].term, Term::Paper(_) | Term::Worth(_));
        if costly && !holds(scratch, out) {
            return;
        }
        for clause in &self.subject {
            clause.find(probe, side, scratch, out);
        }
        if !costly && !out.is_empty() && !holds(scratch, out) {
            out.clear();
        }
    }
}

impl Condition {
    pub(super) fn is_setting(&self) -> bool {
        self.clauses[0].nature() == Nature::Setting
    }

    fn holds(
        &self,
        probe: &Probe,
        subject: Color,
        scratch: &mut Scratch,
        out: &mut Vec<Finding>,
    ) -> bool {
        Color::ALL.into_iter().filter(|&side| self.whose.includes(subject, side)).all(|side| {
            let has = |clause: &Clause| clause.members(probe, side, scratch, out).any();
            self.clauses.iter().any(has) == self.wanted
        })
    }
}
