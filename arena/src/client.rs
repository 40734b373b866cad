//! The UCI client that annotation, self-play and matches share.

mod connection;
mod fault;
mod interrupt;
mod launcher;
mod limit;
mod line;
mod options;
mod position;
mod process;
mod program;
mod report;

pub(crate) use connection::{Connection, Reply};
pub use fault::EngineFault;
pub use interrupt::Interrupt;
pub(crate) use launcher::Launcher;
pub use limit::Limit;
pub use line::{Line, UciScore};
pub(crate) use position::{full_command, is_safe_to_send, short_command};
pub use program::{Program, StartError};
