//! How often each term, group and category occurs.

use std::collections::HashMap;

use elbowroom_features::{Category, Term};

use super::design::{Design, sum_chunks};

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
pub(crate) fn groups(terms: &'static [Term]) -> (Vec<&'static str>, Vec<usize>) {
    let mut names = Vec::new();
    let mut places = HashMap::new();
    let place = |term: &'static Term| {
        *places.entry(&term.group).or_insert_with(|| {
            names.push(term.group.as_str());
            names.len() - 1
        })
    };
    let of_terms = terms.iter().map(place).collect();
    (names, of_terms)
}

/// The number of positions in which the two sides' counts differ.
pub(crate) struct Occurrences {
    pub(crate) terms: Vec<u64>,
    /// For a table's own column, the rows in which it is not zero.
    pub(crate) weights: Vec<u64>,
    pub(crate) groups: Vec<u64>,
    pub(crate) categories: Vec<u64>,
}

impl Occurrences {
    pub(crate) fn count(design: &Design<'_>) -> Self {
        let terms = design.basis.terms();
        let (groups, group_of) = groups(terms);
        // Each term has a bit for its group and one for its category.
        let bits = groups.len() + CATEGORIES;
        let marks: Vec<_> = terms
            .iter()
            .zip(group_of)
            .map(|(term, group)| [group, category_of(term).map_or(group, |c| groups.len() + c)])
            .collect();
        let sources = terms.len() + design.basis.columns.len();
        let sums = sum_chunks(design.all(), sources + bits, |part, sums| {
            // The row's counts, and how many that are not zero have each mark.
            let mut counts = vec![0_i16; terms.len()];
            let mut marked = vec![0_i16; bits];
            let mut rows = vec![0_u16; sources + bits];
            design.for_each(part, |row| {
                if !row.follows {
                    counts.fill(0);
                    marked.fill(0);
                }
                row.for_each_term(|term, change| {
                    let before = counts[term];
                    counts[term] += change;
                    for mark in marks[term] {
                        marked[mark] += i16::from(counts[term] != 0) - i16::from(before != 0);
                    }
                });
                tally(&mut rows, &counts);
                tally(&mut rows[terms.len()..], row.columns);
                tally(&mut rows[sources..], &marked);
            });
            for (sum, rows) in sums.iter_mut().zip(rows) {
                *sum = rows.into();
            }
        });
        let mut counts = sums.into_iter().map(|sum| sum as u64);
        let mut take = |length| counts.by_ref().take(length).collect::<Vec<_>>();
        let terms = take(terms.len());
        let columns = take(design.basis.columns.len());
        let each_phase = |&count: &u64| std::iter::repeat_n(count, design.basis.phases());
        let weights = terms.iter().flat_map(each_phase).chain(columns).collect();
        Self { terms, weights, groups: take(groups.len()), categories: take(CATEGORIES) }
    }
}

/// Counts a row for each value that is not zero.
fn tally<T: Default + PartialEq>(rows: &mut [u16], values: &[T]) {
    for (rows, value) in rows.iter_mut().zip(values) {
        *rows += u16::from(*value != T::default());
    }
}
