//! The built-in [`models`], and the explanation of a position as JSON or a picture.
//!
//! The command line and the UCI engine are thin layers over the crates of the workspace. Without
//! the default feature `toolchain` this library holds only [`models`].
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
