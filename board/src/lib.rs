//! The browser board: a page, and the server that tells it everything about chess.
//!
//! The page is in `page/`, as ES modules with types in their comments, and is served as it is
//! written. It knows no rules of chess. It holds the game, and sends what is needed with each
//! request, so tabs share nothing and a restart of the server loses nothing. What it can ask is
//! listed in `routes.rs`. The routes are private to the page, and may change with it.

mod assets;
mod error;
mod guard;
mod limits;
mod model_cache;
mod routes;
mod searches;
mod secret;
mod server;
mod wire;

pub use self::model_cache::BuiltInModels;
pub use self::routes::find::{Collection, CollectionError};
pub use self::secret::Secret;
pub use self::server::serve;
