//! Whose scores the positions have.

use serde::Serialize;

use super::record::Record;

/// An engine, with its settings, whose scores are among the labels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Labeller {
    /// As the input gives it, if it does.
    pub name: Option<String>,
    /// The positions that have its scores.
    pub positions: u64,
    /// How large its scores run beside those of the labeller with the most positions. They are
    /// divided by this. `None` when it has too few positions to tell.
    pub scale: Option<f64>,
}

/// The labellers met so far, by their number in a [`Record`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Labellers(pub(crate) Vec<Labeller>);

impl Labellers {
    /// Those that a record has no room for share the last number.
    pub(crate) fn number(&mut self, name: Option<&str>) -> u8 {
        let known = self.0.iter().position(|labeller| labeller.name.as_deref() == name);
        let number = known.unwrap_or(self.0.len().min(Record::LABELLERS - 1));
        if number == self.0.len() {
            let name = if number + 1 == Record::LABELLERS { Some("all others") } else { name };
            self.0.push(Labeller { name: name.map(str::to_owned), positions: 0, scale: None });
        }
        number as u8
    }

    pub(crate) fn count(&mut self, record: &Record) {
        self.0[record.labeller()].positions += u64::from(record.centipawns().is_some());
    }

    /// Those that have scored a position.
    pub(crate) fn present(&self) -> Vec<Labeller> {
        self.0.iter().filter(|labeller| labeller.positions > 0).cloned().collect()
    }

    /// Brings a record's score to the scale of the chief labeller.
    pub(crate) fn rescale(&self, record: &mut Record) {
        if let Some(scale) = self.0[record.labeller()].scale {
            record.divide_score(scale);
        }
    }
}
