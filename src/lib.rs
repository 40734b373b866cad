//! What Elbowroom's front ends share: the built-in models, the ways to name a position, its
//! explanation, and the review of a game.
//!
//! The command line and the UCI engine are thin layers over this library and the crates that it
//! joins. Without the default feature `toolchain` it holds only [`models`].
//!
//! ```
//! let model = elbowroom::models::load("hand")?;
//! let lone_rook = elbowroom_features::read_fen("4k3/8/8/8/8/8/8/R3K3 b - - 0 1")?;
//! assert_eq!(model.predict(&lone_rook).round(), 190.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "toolchain")]
pub mod explain;
pub mod models;
#[cfg(feature = "toolchain")]
pub mod review;
#[cfg(feature = "toolchain")]
pub mod subject;
