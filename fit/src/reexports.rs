//! Modules of other crates that programs may also name through this one.

#[cfg(feature = "reexports")]
pub use elbowroom_arena::{annotate, client, matches, selfplay};
pub use elbowroom_games::{input, output, table};
pub use elbowroom_pages::diagram;
#[cfg(feature = "reexports")]
pub use elbowroom_studies::{find, slater};
