//! What a query was taken to mean, in words.

use std::fmt;

use crate::motif::Nature;
use elbowroom_rules::side_name;

use super::clause::{Clause, Named, Term};
use super::kinds::Kind;
use super::query::{ANY_MOVE, Fact, Query, Whose};

fn any_of(choices: &[impl ToString]) -> String {
    choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = any_of(&self.subject);
        match (self.side.map(side_name), &self.subject[0].term) {
            (None, _) | (_, Term::Game) => f.write_str(&subject)?,
            (Some(side), Term::Paper(_)) => write!(f, "{subject} against {side}")?,
            (Some(side), _) => write!(f, "{side}'s {subject}")?,
        }
        let name = |whose| match whose {
            Whose::Ours => "that side",
            Whose::Theirs => "the opponent",
            Whose::Both => "each side",
            Whose::Of(side) => side_name(side),
        };
        for condition in &self.conditions {
            let clauses = any_of(&condition.clauses);
            let no = if condition.wanted { "" } else { "no " };
            if condition.is_setting() {
                write!(f, "; {no}{clauses}")?;
            } else {
                write!(f, "; {} has {no}{clauses}", name(condition.whose))?;
            }
        }
        for (fact, wanted) in &self.facts {
            f.write_str(if *wanted { "; " } else { "; not " })?;
            match fact {
                Fact::WonBy(Whose::Both) => f.write_str("decisive")?,
                Fact::WonBy(whose) => write!(f, "won by {}", name(*whose))?,
                Fact::Drawn => f.write_str("drawn")?,
                Fact::Opening(openings) => write!(f, "in {}", any_of(openings))?,
            }
        }
        if self.moves.start() > ANY_MOVE.start() {
            write!(f, "; from move {}", self.moves.start())?;
        }
        if self.moves.end() < ANY_MOVE.end() {
            write!(f, "; up to move {}", self.moves.end())?;
        }
        if self.min_plies > 1 {
            write!(f, "; for {} plies", self.min_plies)?;
        }
        f.write_str(
            self.exploited.map_or("", |yes| if yes { ", exploited" } else { ", not exploited" }),
        )
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = if self.either { "or" } else { "and" };
        let kinds = Kind::join(&self.kinds, "or");
        if self.count > 1 {
            write!(f, "{} × ", self.count)?;
        }
        if self.min_degree > 0.0 {
            f.write_str("marked ")?;
        }
        match &self.term {
            Term::Paper(pattern) => write!(f, "{pattern}")?,
            Term::Motif(Named { motif, others, others_area }) => {
                match (kinds.is_empty(), motif.nature) {
                    (true, _) => f.write_str(motif.name)?,
                    _ if motif.name.ends_with(" piece") => {
                        f.write_str(&motif.name.replace("piece", &kinds))?;
                    }
                    (false, Nature::Place) => write!(f, "{kinds} ({})", motif.name)?,
                    _ if motif.is_line => {
                        write!(f, "{} ({})", motif.name, Kind::join(&self.kinds, joint))?;
                    }
                    _ => write!(f, "{} ({kinds})", motif.name)?,
                }
                if !others.is_empty() || !others_area.is_anywhere() {
                    let pieces = if others.is_empty() {
                        "piece".to_owned()
                    } else {
                        Kind::join(others, joint)
                    };
                    write!(f, ", {} a {pieces}{others_area}", motif.others.unwrap_or_default())?;
                }
            }
            Term::Piece => f.write_str(&kinds)?,
            Term::Worth(worth) => write!(f, "{kinds} {worth}")?,
            Term::Material(material) => write!(f, "{material}")?,
            Term::Position(board, turn) => {
                write!(f, "the position {board}, with {} to move", side_name(*turn))?;
            }
            Term::Game if self.area.is_anywhere() => f.write_str("any game")?,
            Term::Game => f.write_str("anything")?,
        }
        write!(f, "{}", self.area)?;
        self.also.iter().try_for_each(|clause| write!(f, " [{clause}]"))?;
        self.except.iter().try_for_each(|clause| write!(f, " [not {clause}]"))
    }
}
