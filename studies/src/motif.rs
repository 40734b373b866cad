//! The motifs of a middlegame textbook: pawn structures, good and bad pieces, weak lines, tactics.
//!
//! A term is one [`Motif`] in one of this module's tables. It holds the term's names, its definition
//! and the code that finds it, and the search's grammar and help follow from it. Like
//! [`weak`](crate::weak), the motifs speak of nominal piece values, which no model reads.
//!
//! ```
//! use elbowroom_studies::motif::{Scene, motifs};
//! use elbowroom_features::read_fen;
//! use shakmaty::{Color, Square};
//!
//! let scene = Scene::new(read_fen("6k1/pp3ppp/4p3/8/3P4/8/PP3PPP/6K1 w - - 0 1")?);
//! let isolated = motifs().find(|motif| motif.name == "isolated pawn").unwrap();
//! let mut found = Vec::new();
//! isolated.find(&scene, Color::White, &mut found);
//! assert_eq!(found[0].square, Square::D4);
//! # Ok::<(), elbowroom_features::FenError>(())
//! ```

mod kings;
mod lines;
mod pawns;
mod pieces;
mod places;
mod quality;
mod scene;
mod setting;
mod tactics;
mod term;

pub use scene::Scene;
pub(crate) use scene::foremost;
pub use term::{Instance, Motif, Nature};

/// Every motif, by chapter.
pub(crate) static CHAPTERS: [(&str, &[Motif]); 8] = [
    ("Pawns", pawns::MOTIFS),
    ("Good and bad pieces", quality::MOTIFS),
    ("Pieces", pieces::MOTIFS),
    ("Weak lines and squares", lines::MOTIFS),
    ("Kings", kings::MOTIFS),
    ("Tactics", tactics::MOTIFS),
    ("Places", places::MOTIFS),
    ("The setting", setting::MOTIFS),
];

/// Every motif.
pub fn motifs() -> impl Iterator<Item = &'static Motif> + Clone {
    CHAPTERS.iter().flat_map(|(_, motifs)| *motifs)
}
