//! The dossier as a page.

use elbowroom_pages::{PageError, page};
use serde_json::{Value, json};

use super::profile::{Dossier, FEWEST_GAMES, Tendency};
use super::survey::LASTING_PLIES;
use crate::find::{CARD, Hit};

impl Dossier {
    /// One self-contained HTML page, with the habits, every comparison, and examples as diagrams.
    ///
    /// # Errors
    /// When the page cannot be drawn.
    pub fn to_html(&self) -> Result<String, PageError> {
        let cards = |tendency: &Tendency, most| -> Value {
            tendency.examples.iter().take(most).map(Hit::card).collect()
        };
        let habits = self.habits.iter().map(|habit| json!([habit, cards(&habit.tendency, 3)]));
        // The weaknesses in which the player is least like the opponents come first.
        let mut weaknesses: Vec<_> = self.weaknesses.iter().collect();
        weaknesses.sort_by(|a, b| a.conceded.comparison.p.total_cmp(&b.conceded.comparison.p));
        let examples = weaknesses.iter().map(|weakness| {
            let exploited =
                weakness.exploited.as_ref().map_or(json!([]), |tendency| cards(tendency, 1));
            json!([weakness.name, weakness.query, cards(&weakness.conceded, 2), exploited])
        });
        let context = json!({
            "dossier": self,
            "habits": habits.collect::<Value>(),
            "examples": examples.collect::<Value>(),
            "fewest": FEWEST_GAMES,
            "lasting": LASTING_PLIES,
        });
        let name =
            self.names.keys().next().filter(|_| self.names.len() == 1).unwrap_or(&self.player);
        page::render(
            &format!("Dossier: {name}"),
            &[CARD, include_str!("page.html")].concat(),
            context,
        )
    }
}
