//! Reading a query. Every word is understood or refused: none is passed over as noise but the
//! fillers.
//!
//! | To narrow a term | Meaning |
//! |---|---|
//! | `White's`, `for White`, `White has` | White has it |
//! | `against Black`, `by White` | it tells against Black: Black's weakness, or White's asset or tactic |
//! | `knight`, `minor piece`, `major piece` | which piece: `trapped bishop`, `queen and bishop battery`. With only a place it is a term itself: `rook on the seventh` |
//! | `forks king and queen`, `skewered queen`, `blockaded by a knight` | the other pieces concerned |
//! | `f5`, `c-file`, `d-pawn`, `kingside`, `queenside`, `centre`, `rim`, `corner`, `long diagonal`, `a2-g8 diagonal`, `dark squares` | where |
//! | `seventh rank`, `back rank`, `advanced` | ranks count from the home of the side that has it, so Black's `rook on the seventh` may be on d2. `advanced` is the enemy's half |
//! | `two` | at least so many: `two isolated pawns` |
//! | `very` | a degree of 0.8 or more |
//! | another term | both on one square: `doubled isolated pawns`, `backward pawn on a half-open file` |
//!
//! | To join terms | Meaning |
//! |---|---|
//! | `and`, `with`, a comma | the same side has this too, unless it has a colour of its own |
//! | `against`, `vs` | the other side has this. With a bare piece, as in `bad bishop against knight`, the other pieces match |
//! | `without`, `no` | the side lacks this. A bare plural, as in `without queens` or `with rooks`, is said of both sides |
//! | `not` | the same piece is not this: `isolated pawn that is not passed`, `not on the d-file` |
//! | `or` | either |
//!
//! The first term that one side has is the hit, and the others must hold in the same position. A query that is a FEN or a list of
//! moves finds the same pieces on the same squares, with the same side to move.
//!
//! | The setting | Meaning |
//! |---|---|
//! | `rook ending`, `pawn ending`, `rook and bishop ending`, `double rook ending` | pawns aside, only those kinds are left, and each side has one of them |
//! | `queen against two rooks`, `bishop against knight`, `KRPvKR` | the sides have those, and their other pieces match. Pawns count only if they are named |
//! | `a pawn up`, `two pawns down`, `an extra rook` | exactly that, with the other pieces matching. Material is not counted half way through a trade |
//! | `White won`, `lost`, `drawn`, `decisive`, `1-0` | the result. With no colour, it is that of the side that has the hit |
//! | `B90`, `B90-B99`, `B9x`, `ECO B`, `Sicilian` | the `ECO` tag. The well-known openings are also matched by the `Opening` tag. Games that lack a needed tag are counted in a warning |
//! | `for ten moves`, `for 6 plies`, `lasting` | it holds in that many positions: two for a move, and ten for `lasting` |
//! | `after move 30`, `before move 15`, `in the first 12 moves` | when |
//! | `exploited`, `wins a piece`, `not exploited` | the side that it favours wins the piece, takes a target, moves onto the weak square or promotes the pawn. A trade does not count |

mod amounts;
mod clause;
mod cursor;
mod fuzzy;
mod opening;
mod phrases;
mod position;
mod segments;
mod setting;
mod spellings;
mod time;
mod vocabulary;
mod walk;
mod words;

use std::str::FromStr;

use crate::motif::Nature;
use clause::Reading;
use segments::{Joint, Segment};
use shakmaty::{Bitboard, Role};
pub use vocabulary::{EXAMPLES, TERMS, glossary, help, vocabulary};

use super::area::Area;
use super::clause::{Clause, Named, Term};
use super::kinds::Kind;
use super::material::Material;
use super::query::{Condition, Query, Whose};

/// The longest query, in characters.
const LONGEST: usize = 500;

/// A query cannot be read. The message ends with [`TERMS`].
#[derive(Debug, thiserror::Error)]
#[error("cannot read the query \"{query}\": {cause}\n\n{}", help())]
pub struct QueryError {
    query: String,
    cause: String,
}

impl QueryError {
    /// What is wrong, in one line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let query: String = text.chars().take(LONGEST).collect();
        let read = if query.len() < text.len() {
            Err(format!("it is longer than {LONGEST} characters"))
        } else {
            read(text)
        };
        read.map_err(|cause| QueryError { query: query.replace(char::is_control, " "), cause })
    }
}

fn read(text: &str) -> Result<Query, String> {
    if let Some(query) = position::read(text)? {
        return Ok(query);
    }
    let words = words::words(text);
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.iter().any(|word| matches!(*word, "miss" | "missed" | "overlooked")) {
        return Err("a search sees what stood on the board, and not what could have been played. \
            `review` finds missed chances, and \"unexploited\" finds what was there and came to nothing".into());
    }
    if let Some(query) = of_the_paper(text, &words) {
        return Ok(query);
    }
    let mut query = Query::default();
    setting::take(&mut words, &mut query)?;
    let endings = std::mem::take(&mut query.conditions);
    let mut whose = Whose::Ours;
    for segment in segments::segments(&words)? {
        whose = add(&mut query, &segment, whose)?;
    }
    query.conditions.extend(endings);
    query.conditions.dedup();
    choose_subject(&mut query, whose)?;
    if query.exploited.is_some() && !query.is_exploitable() {
        return Err(format!("nothing counts as exploiting \"{}\"", query.subject[0]));
    }
    Ok(query)
}

/// The query, if all of it is in the paper's terms. "White's outpost on d5" is not: White has the
/// use of it, and Black the weakness. Nor is "a piece on an outpost", which is no empty square.
fn of_the_paper(text: &str, words: &[&str]) -> Option<Query> {
    let fuzzy::Request { pattern, side, exploited } = fuzzy::read(text).ok()?;
    let is_held = words.contains(&"piece") && words.contains(&"outpost") && !words.contains(&"for");
    let is_owned =
        words.windows(2).any(|pair| words::colour(pair[0]).is_some() && pair[1] == "outpost")
            || words.contains(&"outpost")
                && matches!(words, [.., "for", last] if words::colour(last).is_some());
    let is_out_of_camp = side.is_some_and(|side| {
        pattern.squares.any()
            && pattern.squares.is_disjoint(side.fold_wb(Bitboard::SOUTH, Bitboard::NORTH))
    });
    (!(is_held || is_owned || is_out_of_camp && words.contains(&"outpost"))).then(|| Query {
        subject: vec![Clause::of(Term::Paper(pattern))],
        side,
        exploited: exploited.then_some(true),
        ..Query::default()
    })
}

/// Adds what the segment says. `before` is whose the last clause was, and the result whose this is.
fn add(query: &mut Query, segment: &Segment<'_>, before: Whose) -> Result<Whose, String> {
    let Segment { joint, words } = segment;
    if *joint == Joint::Not
        && let Some(last) = query.conditions.iter_mut().rfind(|last| !last.is_setting())
        && let Some(excluded) = exclusion(words, &last.clauses[0])
    {
        last.clauses.iter_mut().for_each(|clause| clause.except.extend(excluded.clone()));
        return Ok(before);
    }
    let mut reading = Reading::default();
    for choice in segments::choices(words) {
        let more = clause::read(choice, joint.is_negative())?;
        if reading.side.zip(more.side).is_some_and(|(one, other)| one != other) {
            return Err("the choices around \"or\" must be one side's".into());
        }
        reading.choices.extend(more.choices);
        reading.apart.extend(more.apart);
        reading.side = reading.side.or(more.side);
        reading.enemy |= more.enemy;
        reading.both |= more.both;
    }
    // "Against Black's bishop pair" also says whose the clause before was.
    if let (Joint::Against, Some(side), Whose::Ours) = (joint, reading.side, before) {
        query.side.get_or_insert(!side);
    }
    let whose = match reading.side {
        Some(side) => Whose::Of(side),
        None if *joint == Joint::Against && !query.conditions.is_empty() => before.opposite(),
        None if *joint == Joint::Against && matches!(before, Whose::Of(_)) => before.opposite(),
        None if reading.enemy && !query.conditions.is_empty() => Whose::Theirs,
        None => before,
    };
    let is_tactic = reading.choices.first().is_some_and(|clause| clause.nature() == Nature::Tactic);
    if let [Clause { term: Term::Material(Material::Imbalance(own, other)), .. }] =
        &reading.choices[..]
    {
        reading.apart.extend(implied_ending(own, other));
    }
    if *joint == Joint::Against
        && let ([this], Some([last])) =
            (&mut reading.choices[..], query.conditions.last_mut().map(|it| &mut it.clauses[..]))
    {
        oppose(this, last);
        oppose(last, this);
    }
    if !reading.choices.is_empty() {
        let whose = if reading.both { Whose::Both } else { whose };
        query.conditions.push(Condition {
            clauses: reading.choices,
            whose,
            wanted: !joint.is_negative(),
        });
    }
    for clause in reading.apart {
        // In "a fork of a loose bishop" the weakness is the opponent's.
        let whose =
            if is_tactic && clause.nature() == Nature::Weakness { whose.opposite() } else { whose };
        query.conditions.push(Condition { clauses: vec![clause], whose, wanted: true });
    }
    Ok(whose)
}

/// In "bad bishop against knight", the bare knight is the bishop's counterpart, and not just any
/// knight that the opponent has.
fn oppose(bare: &mut Clause, described: &Clause) {
    let Term::Motif(Named { motif, .. }) = &described.term else { return };
    let counterpart = match (&described.kinds[..], motif.roles) {
        _ if motif.name == "bishop pair" || described.count > 1 => return,
        (&[kind], _) => kind,
        ([], &[role]) => Kind::One(role),
        _ => return,
    };
    if let Term::Material(Material::Has(force)) = &bare.term
        && counterpart.is_officer()
        && force.iter().all(|&(_, kind)| kind.is_officer() && kind != counterpart)
    {
        bare.term = Term::Material(Material::Imbalance(force.clone(), vec![(1, counterpart)]));
    }
}

/// What "not" rules out on the square of `last`, if the words after it can be about that square.
fn exclusion(words: &[&str], last: &Clause) -> Option<Vec<Clause>> {
    let mut area = Area::default();
    if words.iter().all(|word| area.add(word) || words::is_slight(word) || *word == "or") {
        return Some(vec![Clause { area, ..Clause::of(Term::Game) }]);
    }
    let reading = clause::read(words, true)
        .ok()
        .filter(|reading| reading.side.is_none() && reading.apart.is_empty())?;
    let can_be = |clause: &Clause, role: Role| {
        (clause.kinds.is_empty() || clause.kinds.iter().any(|kind| kind.includes(role)))
            && match &clause.term {
                Term::Motif(named) => {
                    named.motif.roles.contains(&role) && named.motif.nature != Nature::Setting
                }
                Term::Material(_) | Term::Position(..) | Term::Game => false,
                Term::Paper(_) | Term::Piece | Term::Worth(_) => true,
            }
    };
    let shares_a_piece =
        |clause: &Clause| Role::ALL.iter().any(|&role| can_be(clause, role) && can_be(last, role));
    (!reading.choices.is_empty() && reading.choices.iter().all(shares_a_piece))
        .then_some(reading.choices)
}

/// "Rook and pawn against rook" names all that is left, where "bishop against knight" does not.
fn implied_ending(own: &[(usize, Kind)], other: &[(usize, Kind)]) -> Option<Clause> {
    let kinds = |force: &[(usize, Kind)]| force.iter().map(|&(_, kind)| kind).collect::<Vec<_>>();
    let mut own = kinds(own);
    let other = kinds(other);
    let has_pawns = [&own, &other].iter().any(|kinds| kinds.contains(&Kind::One(Role::Pawn)));
    let is_ending = has_pawns && own.iter().any(|kind| other.contains(kind));
    own.extend(other.iter().filter(|kind| !own.contains(kind)).collect::<Vec<_>>());
    own.retain(|&kind| kind != Kind::One(Role::Pawn));
    is_ending.then(|| Clause::of(Term::Material(Material::Only(own))))
}

/// Makes a subject of the first clause that one side has, or else of the first setting.
fn choose_subject(query: &mut Query, last: Whose) -> Result<(), String> {
    let wanted =
        |test: fn(&Condition) -> bool| query.conditions.iter().position(|it| it.wanted && test(it));
    let chosen = wanted(|it| !it.is_setting() && it.whose != Whose::Both)
        .or(wanted(|it| {
            it.whose == Whose::Both && !matches!(it.clauses[0].term, Term::Material(_))
        }))
        .or(wanted(|it| matches!(it.clauses[0].term, Term::Material(Material::Ending(_)))))
        .or(wanted(Condition::is_setting));
    let Some(index) = chosen else {
        let is_of_a_game =
            !query.facts.is_empty() || query.conditions.iter().any(|it| it.whose == Whose::Both);
        if !is_of_a_game {
            return Err("it asks for neither a motif, a piece, a weak square nor a pin".into());
        }
        query.subject = vec![Clause::of(Term::Game)];
        if let Whose::Of(side) = last {
            query.side = Some(side);
        }
        return Ok(());
    };
    let subject = query.conditions[index].clone();
    match subject.whose {
        Whose::Of(side) => query.side = Some(side),
        Whose::Theirs => {
            query.side = query.side.map(|side| !side);
            for condition in
                query.conditions.iter_mut().filter(|it| !matches!(it.whose, Whose::Of(_)))
            {
                condition.whose = condition.whose.opposite();
            }
        }
        Whose::Ours | Whose::Both => {}
    }
    if subject.whose == Whose::Both && !subject.is_setting() {
        query.conditions[index].whose = Whose::Theirs;
    } else {
        query.conditions.remove(index);
    }
    query.subject = subject.clauses;
    Ok(())
}
