//! Where the games of a match start: a user's book, or openings made up on the spot.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use elbowroom_features::{Category, counts, pending_tactic};
use elbowroom_games::{Entry, InputError, Options, Reader, Summary};
use elbowroom_rules::{Game, after};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use shakmaty::{Chess, Color, Move, Position, Rank, Role, Square};

use crate::client::{full_command, is_safe_to_send};
use crate::{chess960, digest};

/// A made-up opening picks each move among this many of the best.
const CHOICES: usize = 8;
/// It must end with the sides' reach, at the hand weights, this close.
const LEVEL_SQUARES: f64 = 6.0;
/// Short openings run out, so a new and level one is only sought this often.
const ATTEMPTS: usize = 100;

/// Where games start.
#[derive(Clone, Debug)]
pub enum Openings {
    /// Varied, quiet and roughly level openings, made from the seed.
    Generated {
        /// Their length. With none, games start from the starting position.
        plies: u32,
        /// Whether each starts from a Chess960 position.
        chess960: bool,
    },
    /// A book, shuffled by the seed and repeated if it runs out.
    Book(Book),
}

/// At least one opening, read from a file.
#[derive(Clone, Debug)]
pub struct Book {
    paths: Vec<PathBuf>,
    lines: Vec<(Chess, Box<[Move]>)>,
}

/// A book could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BookError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{} has no opening from which a game can be played{}", path.display(),
        example.as_ref().map(|example| format!(" ({example})")).unwrap_or_default())]
    Empty { path: PathBuf, example: Option<String> },
}

impl Book {
    /// Reads positions (EPD, FEN) or games (PGN), cutting games at `plies`. The summary tells of
    /// whatever was left out.
    ///
    /// # Errors
    /// When the file cannot be read or has no playable opening.
    pub fn read(path: &Path, plies: Option<u32>) -> Result<(Self, Summary), BookError> {
        let reader = Reader::new(vec![path.into()], Options::default());
        let mut lines = Vec::new();
        let mut unplayable = 0;
        let mut first_unplayable = None;
        let mut summary = reader.read_entries(|entry| {
            let (start, mut moves, place) = match entry {
                Entry::Game(game) => (game.start, game.moves, game.place),
                Entry::Position { position, place, .. } => (position, Vec::new(), place),
                Entry::Skipped { .. } => return ControlFlow::Continue(()),
            };
            moves.truncate(plies.map_or(usize::MAX, |plies| plies as usize));
            if is_safe_to_send(&start) && replay(&start, &moves).ending().is_none() {
                lines.push((start, moves.into()));
            } else {
                unplayable += 1;
                first_unplayable.get_or_insert(place);
            }
            ControlFlow::Continue(())
        })?;
        if let Some(place) = first_unplayable {
            summary.warnings.push(format!(
                "left out {unplayable} openings that are illegal or already over, the first at {place}"
            ));
        }
        if lines.is_empty() {
            let example = summary.examples.first().or(summary.warnings.last()).cloned();
            return Err(BookError::Empty { path: path.to_owned(), example });
        }
        Ok((Self { paths: reader.paths(), lines }, summary))
    }
}

impl Openings {
    pub(super) fn paths(&self) -> &[PathBuf] {
        match self {
            Self::Generated { .. } => &[],
            Self::Book(book) => &book.paths,
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Generated { plies, chess960: false } => format!("openings of {plies} plies"),
            Self::Generated { plies, .. } => format!("Chess960 openings of {plies} plies"),
            Self::Book(book) => {
                let lines =
                    book.lines.iter().map(|(start, moves)| full_command(&replay(start, moves)));
                format!("a book with hash {:016x}", digest::of(lines))
            }
        }
    }

    pub(super) fn has_chess960(&self) -> bool {
        match self {
            Self::Generated { chess960, .. } => *chess960,
            Self::Book(book) => {
                book.lines.iter().any(|(start, _)| start.castles().mode().is_chess960())
            }
        }
    }

    /// Openings without end.
    pub(super) fn sequence(&self, seed: u64) -> Box<dyn Iterator<Item = Game> + '_> {
        let mut random = Rng::with_seed(seed);
        match *self {
            Self::Generated { plies, chess960 } => {
                let mut used = FxHashSet::default();
                Box::new(std::iter::repeat_with(move || {
                    let mut attempts = 0;
                    loop {
                        let start = if chess960 {
                            chess960::random_start(&mut random)
                        } else {
                            Chess::new()
                        };
                        let game = develop(start, plies, &mut random);
                        attempts += 1;
                        let wanted = game.moves().len() == plies as usize
                            && lead(game.position(), Color::White).abs() <= LEVEL_SQUARES
                            && !has_tactic(game.position());
                        if attempts == ATTEMPTS
                            || wanted && used.insert(game.position().board().clone())
                        {
                            return game;
                        }
                    }
                }))
            }
            Self::Book(ref book) => {
                let mut lines: Vec<_> = book.lines.iter().collect();
                random.shuffle(&mut lines);
                Box::new(lines.into_iter().cycle().map(|(start, moves)| replay(start, moves)))
            }
        }
    }
}

fn replay(start: &Chess, moves: &[Move]) -> Game {
    let mut game = Game::new(start.clone());
    for &mv in moves {
        game.play(mv);
    }
    game
}

/// Plays up to `plies` pawn and minor-piece moves that gain room and leave nothing to be won.
/// No engine is asked, so the openings suit neither side of the match.
fn develop(start: Chess, plies: u32, random: &mut Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let position = game.position();
        let mover = position.turn();
        let mut choices = Vec::new();
        for candidate in position.legal_moves() {
            let rank = candidate.from().map(Square::rank);
            let develops = match candidate.role() {
                Role::Pawn => rank == Some(mover.relative_rank(Rank::Second)),
                Role::Knight | Role::Bishop => rank == Some(mover.backrank()),
                _ => candidate.is_castle(),
            };
            let after = after(position, candidate);
            if develops && !candidate.is_capture() && pending_tactic(&after).is_none() {
                choices.push((Reverse((3.0 * lead(&after, mover)).round() as i32), candidate));
            }
        }
        choices.sort_by_key(|&(rank, _)| rank);
        choices.truncate(CHOICES);
        if choices.is_empty() {
            break;
        }
        game.play(choices[random.u32(..choices.len() as u32) as usize].1);
    }
    game
}

/// Whether the mover has a fork or a trap: a move to which no reply leaves the position quiet.
fn has_tactic(position: &Chess) -> bool {
    position.legal_moves().into_iter().any(|attack| {
        let attacked = after(position, attack);
        attacked
            .legal_moves()
            .into_iter()
            .all(|reply| pending_tactic(&after(&attacked, reply)).is_some())
    })
}

/// How many more squares `side` reaches than its opponent, at the hand weights.
fn lead(position: &Chess, side: Color) -> f64 {
    let counts = counts(position.board());
    let lead = |c: Category| f64::from(counts[side][c as usize] - counts[!side][c as usize]);
    Category::ALL.into_iter().map(|category| category.hand_weight() * lead(category)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_openings_are_distinct_whole_and_seeded() {
        let openings = Openings::Generated { plies: 8, chess960: false };
        let keys = |seed| -> Vec<_> {
            let games = openings.sequence(seed).take(500);
            let games = games.inspect(|game| {
                assert_eq!(
                    (game.moves().len(), game.position().board().occupied().count()),
                    (8, 32)
                );
            });
            games.map(|game| game.position().board().clone()).collect()
        };
        assert_eq!(keys(1).into_iter().collect::<FxHashSet<_>>().len(), 500);
        assert_eq!(keys(1), keys(1));
        assert_ne!(keys(1), keys(2));
    }

    #[test]
    fn a_pawn_fork_is_a_tactic() {
        let fork = "rnbqk2r/pppp1pp1/3bpn2/7p/3PP3/2N1B3/PPP2PPP/R2QKBNR w KQkq - 2 5";
        assert!(has_tactic(&elbowroom_features::read_fen(fork).unwrap()));
        assert!(!has_tactic(&Chess::new()));
    }
}
