//! Openings, by their codes in the Encyclopaedia of Chess Openings.

use std::fmt;

use elbowroom_games::Game;

/// Each opening's names, and its first and last codes.
pub(super) const OPENINGS: &[(&[&str], &str, &str)] = &[
    (&["Bird"], "A02", "A03"),
    (&["Réti", "Reti"], "A04", "A09"),
    (&["English"], "A10", "A39"),
    (&["Trompowsky"], "", ""),
    (&["Budapest"], "A51", "A52"),
    (&["Benko", "Volga"], "A57", "A59"),
    (&["Benoni", "Modern Benoni"], "A60", "A79"),
    (&["Dutch"], "A80", "A99"),
    (&["Scandinavian", "Centre Counter"], "B01", "B01"),
    (&["Alekhine"], "B02", "B05"),
    (&["Modern"], "B06", "B06"),
    (&["Pirc"], "B07", "B09"),
    (&["Caro-Kann", "Caro"], "B10", "B19"),
    (&["Sicilian"], "B20", "B99"),
    (&["Alapin"], "B22", "B22"),
    (&["Sveshnikov"], "B33", "B33"),
    (&["Taimanov"], "B44", "B49"),
    (&["Dragon"], "B70", "B79"),
    (&["Scheveningen"], "B80", "B89"),
    (&["Najdorf"], "B90", "B99"),
    (&["French"], "C00", "C19"),
    (&["Winawer"], "C15", "C19"),
    (&["Vienna"], "C25", "C29"),
    (&["King's Gambit", "Kings Gambit"], "C30", "C39"),
    (&["Philidor"], "C41", "C41"),
    (&["Petrov", "Petroff"], "C42", "C43"),
    (&["Scotch"], "C44", "C45"),
    (&["Italian"], "C50", "C59"),
    (&["Giuoco Piano"], "C50", "C54"),
    (&["Ruy Lopez", "Spanish"], "C60", "C99"),
    (&["Berlin"], "C65", "C67"),
    (&["London"], "", ""),
    (&["Queen's Gambit Accepted", "Queens Gambit Accepted", "QGA"], "D20", "D29"),
    (&["Queen's Gambit Declined", "Queens Gambit Declined", "QGD"], "D30", "D69"),
    (&["Queen's Gambit", "Queens Gambit"], "D06", "D69"),
    (&["Semi-Slav"], "D43", "D49"),
    (&["Slav"], "D10", "D19"),
    (&["Grünfeld", "Grunfeld", "Gruenfeld"], "D70", "D99"),
    (&["Catalan"], "E01", "E09"),
    (&["Bogo-Indian"], "E11", "E11"),
    (&["Queen's Indian", "Queens Indian", "QID"], "E12", "E19"),
    (&["Nimzo-Indian", "Nimzo"], "E20", "E59"),
    (&["King's Indian", "Kings Indian", "KID"], "E60", "E99"),
];

/// A range of codes, or a name, or both.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Opening {
    pub(super) names: &'static [&'static str],
    pub(super) first: String,
    pub(super) last: String,
}

impl Opening {
    /// By the game's `ECO` tag, or else by its `Opening` tag. `None` if it has neither to go by.
    pub(super) fn is_played_in(&self, game: &Game) -> Option<bool> {
        let code = game.tag("ECO").and_then(|code| code.trim().get(..3));
        if let Some(code) = code.filter(|_| !self.first.is_empty()) {
            return Some((&self.first..=&self.last).contains(&&code.to_uppercase()));
        }
        let name = game.tag("Opening").filter(|_| !self.names.is_empty())?.to_lowercase();
        Some(self.names.iter().any(|known| name.contains(&known.to_lowercase())))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { names, first, last } = self;
        let codes = if first == last { first.clone() } else { format!("{first}-{last}") };
        match names.first() {
            Some(name) if codes.is_empty() => write!(f, "the {name}"),
            Some(name) => write!(f, "the {name} ({codes})"),
            None => write!(f, "ECO {codes}"),
        }
    }
}
