//! Asks questions of a collection of games: [`find`] searches it in a player's words,
//! [`dossier`] looks for a player's habits, and [`slater`] relates mobility to results. [`timeline`] follows one game, and [`weak`] describes one
//! position.
//!
//! ```
//! use elbowroom_games::{Options, Reader, Source};
//! use elbowroom_studies::find::Search;
//!
//! let bytes = b"1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 *".to_vec().into();
//! let reader = Reader::new(vec![Source::Bytes { name: "game".into(), bytes }], Options::default());
//! let (found, _) = Search::new("absolute pin on a knight".parse()?).run(&reader)?;
//! assert_eq!(found.hits[0].summary(), "absolute pin on c3 after 3... Bb4; holds for 1 ply");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod dossier;
mod estimate;
pub mod find;
mod material;
pub mod motif;
pub mod names;
pub mod slater;
pub mod timeline;
pub mod weak;
