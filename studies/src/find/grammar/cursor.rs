//! A place in the words of a query, from which a part of it is read and taken out.

use super::words::is_slight;
use crate::find::query::Query;

pub(super) struct Cursor<'a, 'w> {
    pub(super) words: &'a mut Vec<&'w str>,
    pub(super) index: usize,
    pub(super) query: &'a mut Query,
}

impl<'w> Cursor<'_, 'w> {
    pub(super) fn at(&self, index: usize) -> &'w str {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// The index of the last word before `index` that says something.
    fn before(&self, index: usize) -> Option<usize> {
        self.words[..index].iter().rposition(|word| !is_slight(word))
    }

    /// Takes out the words from `start` up to `end`, and a negation before them. Says whether they
    /// are wanted, which they are without one.
    pub(super) fn remove(&mut self, start: usize, end: usize) -> bool {
        self.words.drain(start..end);
        let negation = self.before(start).filter(|&at| matches!(self.at(at), "not" | "without"));
        negation.map(|at| self.words.remove(at)).is_none()
    }
}
