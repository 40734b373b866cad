//! The page of hits.

use elbowroom_pages::{PageError, page};
use serde_json::json;

use super::hit::Hit;
use super::query::Query;
use super::search::Found;

/// The most diagrams on a page.
const MOST_HITS: usize = 300;

/// The template that draws the JSON of [`Hit::card`].
pub(crate) const CARD: &str = include_str!("card.html");

impl Found {
    /// One self-contained HTML page, with a diagram for each of the first 300 hits.
    ///
    /// # Errors
    /// When the page cannot be drawn.
    pub fn to_html(&self, query: &Query) -> Result<String, PageError> {
        let context = json!({
            "terms": query.motifs().iter().map(|motif| [motif.name, motif.definition]).collect::<Vec<_>>(),
            "games": self.games,
            "episodes": self.episodes,
            "hits": self.hits.iter().take(MOST_HITS).map(Hit::card).collect::<Vec<_>>(),
        });
        page::render(
            &format!("Search: {query}"),
            &[CARD, include_str!("page.html")].concat(),
            context,
        )
    }
}
