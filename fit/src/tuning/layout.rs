//! The weights of a tuning: their names, their starting values and which are held.

use std::collections::HashSet;
use std::ops::Range;

use wildmatch::WildMatch;

use super::arrays::Indexed;
use super::matrix::Matrix;
use super::start::{NamedWeights, split_phase};
use super::{MOST_WEIGHTS, Settings, listed};
use crate::dataset::table::matching;
use crate::dataset::{Column, ColumnChoice};
use crate::regression::Hold;

#[derive(Default)]
pub(super) struct Layout {
    /// One for each weight.
    pub(super) columns: Vec<Column>,
    pub(super) start: Vec<f64>,
    pub(super) is_free: Vec<bool>,
    /// The weights of each of the matrix's columns: none, one, or one for each phase.
    pub(super) of_column: Vec<Range<usize>>,
    pub(super) warnings: Vec<String>,
}

impl Layout {
    /// The matrix's terms that are chosen or have a start, and then the start's other terms.
    pub(super) fn new(
        matrix: &Matrix,
        choice: &ColumnChoice,
        start: &NamedWeights,
    ) -> Result<Self, String> {
        if matrix.names.is_empty() {
            return Err("the input has no row with a term".into());
        }
        let start = &start.spelled_as(&matrix.names);
        let mut terms = matrix.names.clone();
        let mut known: HashSet<&str> = matrix.names.iter().map(String::as_str).collect();
        for (name, _) in &start.list {
            if !known.contains(name.as_str()) && known.insert(split_phase(name).0) {
                terms.push(split_phase(name).0.to_owned());
            }
        }
        let matches = |patterns: &[String]| -> Result<HashSet<String>, String> {
            // Every term of a trace counts, even one that is called as a table's label is.
            let is_all = patterns.iter().any(|pattern| pattern == "*");
            Ok(if is_all { terms.clone() } else { matching(patterns, &terms)? }
                .into_iter()
                .collect())
        };
        let chosen = matches(&choice.columns)?;
        let tapered = matches(&choice.tapered)?;
        let mut layout = Self::default();
        let mut unstarted = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let first = layout.columns.len();
            let is_chosen = chosen.contains(term) || tapered.contains(term);
            let is_tapered = tapered.contains(term) || start.tapers(term);
            if is_tapered && split_phase(term).1.is_some() {
                return Err(format!(
                    "{term:?} has its phase multiplied in, and cannot be tapered again"
                ));
            } else if let Some(place) = matrix.lacks_phase.as_ref().filter(|_| is_tapered) {
                return Err(format!(
                    "{place} has no `phase`, from 1 in the opening to 0, by which to taper {term:?}"
                ));
            }
            for column in Column::list(std::slice::from_ref(term), |_| is_tapered)
                .into_iter()
                .filter(|_| is_chosen || start.knows(term))
            {
                let value = start.get(&column.weight_name()).or_else(|| start.get(term));
                unstarted.extend(value.is_none().then(|| column.weight_name()));
                layout.start.push(value.unwrap_or(0.0));
                layout.is_free.push(is_chosen);
                layout.columns.push(column);
            }
            if index < matrix.names.len() {
                layout.of_column.push(first..layout.columns.len());
            }
        }
        if layout.columns.len() > MOST_WEIGHTS {
            return Err(format!(
                "the terms make {} weights, and the limit is {MOST_WEIGHTS}",
                layout.columns.len()
            ));
        }
        if !start.list.is_empty() && !matrix.names.iter().any(|name| start.knows(name)) {
            let names: Vec<_> = start.list.iter().map(|(name, _)| name.clone()).collect();
            return Err(format!(
                "none of the weights ({}) is named as a term is ({})",
                listed(&names),
                listed(&matrix.names)
            ));
        } else if !start.list.is_empty() && !unstarted.is_empty() {
            layout.warnings.push(format!(
                "these weights were not given, and are taken as 0: {}",
                listed(&unstarted)
            ));
        }
        Ok(layout)
    }

    /// Holds the weights that the settings name: by their own names, their terms' or their arrays'.
    pub(super) fn hold(&mut self, settings: &Settings) -> Result<(), String> {
        for Hold { name, centipawns } in &settings.holds {
            let pattern = WildMatch::new(name);
            let covers = |column: &Column| {
                pattern.matches(&column.weight_name())
                    || pattern.matches(&column.source)
                    || Indexed::parse(&column.source)
                        .enclosing()
                        .any(|array| pattern.matches(&array))
            };
            let covered: Vec<_> =
                (0..self.columns.len()).filter(|&at| covers(&self.columns[at])).collect();
            if covered.is_empty() {
                return Err(format!("there is no weight, term or array called {name:?}"));
            } else if centipawns.map_or(settings.start.is_none(), |value| !value.is_finite()) {
                return Err(format!("{name:?} needs a value, or starting weights"));
            }
            for weight in covered {
                self.is_free[weight] = false;
                self.start[weight] = centipawns.unwrap_or(self.start[weight]);
            }
        }
        Ok(())
    }

    /// Each column's weight in the opening and in the ending.
    pub(super) fn pairs(&self, weights: &[f64]) -> Vec<[f64; 2]> {
        let pair = |own: &Range<usize>| {
            if own.is_empty() { [0.0; 2] } else { [weights[own.start], weights[own.end - 1]] }
        };
        self.of_column.iter().map(pair).collect()
    }

    /// Calls `visit` with each weight of a column, and what multiplies it in a row with these shares.
    #[inline]
    pub(super) fn each_weight(
        &self,
        column: usize,
        shares: [f64; 2],
        mut visit: impl FnMut(usize, f64),
    ) {
        let own = &self.of_column[column];
        match own.len() {
            0 => {}
            1 => visit(own.start, shares[0] + shares[1]),
            _ => own.clone().zip(shares).for_each(|(weight, share)| visit(weight, share)),
        }
    }
}
