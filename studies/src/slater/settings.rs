//! Choosing games by their `Event` tag, and positions by their move.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use elbowroom_games::InputError;
use serde::Serialize;

/// How many events an error message names.
const NAMED: usize = 30;

/// Which games to count, and at which moves.
#[derive(Clone, Debug, Serialize)]
pub struct Settings {
    /// Patterns for the `Event` tags to keep, where `*` is any text. None keeps every event.
    pub events: Vec<String>,
    /// Patterns for the `Event` tags to leave out.
    pub excluded_events: Vec<String>,
    /// Positions are measured after Black's move of this number.
    pub at_move: u32,
    /// The curves of winners and losers are from games that were won by this move.
    pub decided_by: u32,
}

impl Default for Settings {
    /// Slater's own: every event, move 20, and games decided by move 40.
    fn default() -> Self {
        Self { events: Vec::new(), excluded_events: Vec::new(), at_move: 20, decided_by: 40 }
    }
}

/// The statistics could not be made.
#[derive(Debug, thiserror::Error)]
pub enum SlaterError {
    /// The games could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A pattern selects nothing, which is most often a misspelling.
    #[error("no event matches \"{pattern}\". The events are: {events}")]
    NoSuchEvent {
        /// The pattern.
        pattern: String,
        /// The commonest events in the input.
        events: String,
    },
    /// No game is left to count.
    #[error("no game to count: {read} read, {selected} in the chosen events, none with a result")]
    NoGames {
        /// Games read.
        read: u64,
        /// Games in the chosen events.
        selected: u64,
    },
}

pub(super) fn is_chosen(event: &str, settings: &Settings) -> bool {
    let any = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, event));
    (settings.events.is_empty() || any(&settings.events)) && !any(&settings.excluded_events)
}

/// Refuses a pattern that matches none of `events`, which maps each event to its games.
pub(super) fn check_patterns(
    events: &BTreeMap<String, u64>,
    settings: &Settings,
) -> Result<(), SlaterError> {
    let mut patterns = settings.events.iter().chain(&settings.excluded_events);
    let idle = patterns.find(|pattern| !events.keys().any(|event| matches(pattern, event)));
    let Some(pattern) = idle else { return Ok(()) };

    let mut commonest: Vec<_> = events.iter().collect();
    commonest.sort_by_key(|&(_, games)| Reverse(games));
    let mut names: Vec<_> =
        commonest.iter().take(NAMED).map(|(event, games)| format!("{event} ({games})")).collect();
    if events.len() > NAMED {
        names.push(format!("and {} more", events.len() - NAMED));
    }
    Err(SlaterError::NoSuchEvent { pattern: pattern.clone(), events: names.join(", ") })
}

/// Whether `pattern` is the whole of `event`, case aside, with `*` for any text.
fn matches(pattern: &str, event: &str) -> bool {
    let pattern = pattern.trim().to_lowercase();
    let event = event.to_lowercase();
    let mut parts = pattern.split('*');
    let Some(rest) = parts.next().and_then(|head| event.strip_prefix(head)) else { return false };
    let Some(tail) = parts.next_back() else { return rest.is_empty() };
    let rest = parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1));
    rest.is_some_and(|rest| rest.ends_with(tail))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_pattern_covers_the_whole_name() {
        assert!(matches("club open", "Club Open"));
        assert!(!matches("Club", "Club Open"));
        assert!(matches("Club*", "Club Open"));
        assert!(matches("*b*pen", "Club Open"));
        assert!(!matches("Club O*Open", "Club Open"));
    }
}
