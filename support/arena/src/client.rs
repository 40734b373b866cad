//! The UCI client that annotation, self-play and matches share.

mod connection;
mod fault;
mod limit;
mod line;
mod position;
mod program;

pub(crate) use connection::{Connection, Reply};
pub use fault::{Fault, Interrupt};
pub use limit::Limit;
pub use line::{Line, Score};
pub(crate) use position::{full_command, is_safe_to_send, short_command};
pub use program::{Program, StartError};
