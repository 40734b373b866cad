//! How often each term, group and category occurs.

use std::collections::HashMap;

use elbowroom_features::{Category, FeatureSet, Term};

use super::design::{Design, sum_rows};

/// The six categories, then the tempo.
pub(crate) const CATEGORIES: usize = Category::ALL.len() + 1;

pub(crate) fn category_name(category: usize) -> &'static str {
    Category::ALL.get(category).map_or("tempo", |category| category.name())
}

/// A term's place among the [`CATEGORIES`]. A piece value has none.
pub(crate) fn category_of(term: &Term) -> Option<usize> {
    term.category.map(|c| c as usize).or_else(|| (term.name == "tempo").then_some(CATEGORIES - 1))
}

/// The groups' names in order of appearance, and each term's group.
pub(crate) fn groups(features: FeatureSet) -> (Vec<&'static str>, Vec<usize>) {
    let (mut names, mut places) = (Vec::new(), HashMap::new());
    let place = |term: &'static Term| {
        *places.entry(&term.group).or_insert_with(|| {
            names.push(term.group.as_str());
            names.len() - 1
        })
    };
    let of_terms = features.terms().iter().map(place).collect();
    (names, of_terms)
}

/// The number of positions in which the two sides' counts differ.
pub(crate) struct Occurrences {
    pub(crate) terms: Vec<u64>,
    pub(crate) groups: Vec<u64>,
    pub(crate) categories: Vec<u64>,
}

impl Occurrences {
    pub(crate) fn count(design: &Design<'_>) -> Self {
        let terms = design.features.terms();
        let (groups, group_of) = groups(design.features);
        // Each term has a bit for its group and one for its category.
        let bits = groups.len() + CATEGORIES;
        let marks: Vec<_> = terms
            .iter()
            .zip(group_of)
            .map(|(term, group)| [group, category_of(term).map_or(group, |c| groups.len() + c)])
            .collect();
        let sums = sum_rows(design, design.all(), terms.len() + 2 * bits, |row, sums| {
            let (counts, rest) = sums.split_at_mut(terms.len());
            let (totals, present) = rest.split_at_mut(bits);
            row.for_each_term(|term, _| {
                counts[term] += 1.0;
                for mark in marks[term] {
                    present[mark] = 1.0;
                }
            });
            for (total, present) in totals.iter_mut().zip(present) {
                *total += std::mem::take(present);
            }
        });
        let mut counts = sums.into_iter().map(|sum| sum as u64);
        let mut take = |length| counts.by_ref().take(length).collect();
        Self { terms: take(terms.len()), groups: take(groups.len()), categories: take(CATEGORIES) }
    }
}
