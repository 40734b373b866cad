//! Finds the player that a name means.

use std::collections::HashMap;

use elbowroom_games::Game;
use elbowroom_rules::side_name;
use elbowroom_studies::names::{fold, may_be_one_person};
use shakmaty::Color;

const NAMES_SHOWN: usize = 20;

/// A name that fits nobody, or several people.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NameError {
    #[error("nobody called {0:?} plays in these games. The players are: {1}")]
    Nobody(String, String),
    #[error("{0:?} fits several players. Give one of these names in full: {1}")]
    Several(String, String),
}

/// Every player with their number of games, the most frequent first.
pub fn players<'a>(games: impl IntoIterator<Item = &'a Game>) -> Vec<(String, usize)> {
    let mut counts = HashMap::<String, (String, usize)>::new();
    let names = games.into_iter().flat_map(|game| Color::ALL.map(|side| game.tag(side_name(side))));
    for name in names.flatten().filter(|name| !matches!(name.trim(), "" | "?")) {
        counts.entry(fold(name)).or_insert_with(|| (name.to_owned(), 0)).1 += 1;
    }
    let mut players: Vec<_> = counts.into_values().collect();
    players.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    players
}

fn listed(players: &[(String, usize)]) -> String {
    let shown = players.iter().take(NAMES_SHOWN).map(|(name, games)| format!("{name} ({games})"));
    let more =
        players.len().checked_sub(NAMES_SHOWN + 1).map(|more| format!("and {} more", more + 1));
    let text = shown.chain(more).collect::<Vec<_>>().join("; ");
    if text.is_empty() { "not named".to_owned() } else { text }
}

/// One person, under every spelling that some games have.
#[derive(Clone, Debug)]
pub struct Player {
    /// The most frequent spelling.
    pub name: String,
    spellings: Vec<String>,
}

impl Player {
    /// The player with exactly this name, case and accents aside, or else with each of its words.
    ///
    /// # Errors
    /// When the name fits nobody, or people who cannot be one.
    pub fn find<'a>(
        name: &str,
        games: impl IntoIterator<Item = &'a Game>,
    ) -> Result<Self, NameError> {
        let all = players(games);
        let wanted = fold(name.trim());
        let is_known = all.iter().any(|(known, _)| fold(known) == wanted);
        let fits = |(known, _): &&(String, usize)| match fold(known) {
            known if is_known => known == wanted,
            known => {
                !wanted.is_empty() && wanted.split([' ', ',']).all(|word| known.contains(word))
            }
        };
        let found: Vec<_> = all.iter().filter(fits).cloned().collect();
        let Some((first, _)) = found.first() else {
            return Err(NameError::Nobody(name.to_owned(), listed(&all)));
        };
        let is_one =
            |(one, _): &(String, _)| found.iter().all(|(other, _)| may_be_one_person(one, other));
        if found.len() > NAMES_SHOWN || !found.iter().all(is_one) {
            return Err(NameError::Several(name.to_owned(), listed(&found)));
        }
        Ok(Self {
            name: first.clone(),
            spellings: found.iter().map(|(name, _)| fold(name)).collect(),
        })
    }

    /// The side that the player has in `game`, unless that is neither or both.
    pub fn side(&self, game: &Game) -> Option<Color> {
        let plays =
            |side| game.tag(side_name(side)).is_some_and(|it| self.spellings.contains(&fold(it)));
        let [white, black] = [Color::White, Color::Black].map(plays);
        (white != black).then(|| Color::from_white(white))
    }
}
