//! How often each term occurs, and which terms are collinear.
//!
//! Each column is multiplied by three random vectors. Two columns, or sums of a table's columns,
//! are proportional in every row just when their three products are. So one pass finds a piece's
//! value that its table also counts.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::matrix::{Matrix, Row, Terms};
use crate::dataset::mix;

/// Terms in fewer rows may be proportional by chance.
const LEAST_ROWS: u64 = 3;
const TOLERANCE: f64 = 1e-6;

/// What the rows hold of one weight's term.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub(super) rows: u64,
    pub(super) games: u64,
    /// Of the values that multiply the weight.
    pub(super) squares: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    rows: u32,
    games: u32,
    /// The first game and the latest, from 1.
    first: u32,
    game: u32,
    /// Of the value, and of its share in the opening, in the ending and in both.
    squares: [f64; 4],
    products: [f64; 3],
    /// One over the least size of a value.
    fineness: f64,
}

pub(super) struct Usage {
    pub(super) rows: u64,
    pub(super) weights: Vec<Use>,
    /// What multiplies each weight's penalty, so that a term's unit does not matter: the square of
    /// a count's least value, and the mean square of a term that has fractions.
    pub(super) sizes: Vec<f64>,
    /// Lists of terms or tables, of which the rows tell only a sum.
    pub(super) collinear: Vec<Vec<String>>,
}

impl Usage {
    pub(super) fn of(matrix: &Matrix, layout: &Layout, games: &[bool]) -> Self {
        let start = || (0, vec![Sums::default(); matrix.names.len()]);
        let add = |(rows, columns): &mut (u64, Vec<Sums>), row: &Row, terms: Terms<'_>| {
            *rows += 1;
            let seed = mix(*rows << 32 | u64::from(row.game));
            let random = [0, 21, 42].map(|shift| (seed >> shift & 0x1f_ffff) as f64 - 1_048_576.0);
            let [opening, ending] = row.shares();
            let shares = [1.0, opening, ending, opening + ending].map(|share| share * share);
            terms.each(|column, value| {
                let sums = &mut columns[column];
                sums.first = if sums.rows == 0 { row.game + 1 } else { sums.first };
                sums.rows += 1;
                if sums.fineness * value.abs() < 1.0 {
                    sums.fineness = value.abs().recip();
                }
                sums.games +=
                    u32::from(std::mem::replace(&mut sums.game, row.game + 1) != row.game + 1);
                sums.squares =
                    std::array::from_fn(|at| sums.squares[at] + value * value * shares[at]);
                sums.products = std::array::from_fn(|at| sums.products[at] + value * random[at]);
            });
        };
        let parts = matrix.pass(games, start, add);
        let mut weights = vec![Use::default(); layout.start.len()];
        let mut sizes = vec![1.0; weights.len()];
        let mut products = Vec::new();
        for (column, own) in layout.of_column.iter().enumerate() {
            let sum = |field: &dyn Fn(&Sums) -> f64| {
                parts.iter().map(|part| field(&part.1[column])).sum::<f64>()
            };
            let rows = sum(&|it| it.rows.into());
            let is_split = |pair: &&[(u64, Vec<Sums>)]| {
                pair[0].1[column].game == pair[1].1[column].first && pair[0].1[column].rows > 0
            };
            let games = sum(&|it| it.games.into()) as u64
                - parts.windows(2).filter(is_split).count() as u64;
            for (weight, at) in own.clone().zip(if own.len() == 1 { 3..4 } else { 1..3 }) {
                let squares = sum(&|it| it.squares[at]);
                if squares > 0.0 {
                    weights[weight] = Use { rows: rows as u64, games, squares };
                    let fineness =
                        parts.iter().map(|part| part.1[column].fineness).fold(0.0, f64::max);
                    sizes[weight] = if fineness <= 1.0 {
                        fineness.powi(-2)
                    } else {
                        sum(&|it| it.squares[0]) / rows
                    };
                }
            }
            if own.clone().any(|weight| layout.is_free[weight] && weights[weight].rows > 0) {
                let name = matrix.names[column].as_str();
                products.push((name, rows as u64, [0, 1, 2].map(|at| sum(&|it| it.products[at]))));
            }
        }
        Self {
            rows: parts.iter().map(|part| part.0).sum(),
            weights,
            sizes,
            collinear: collinear(&products),
        }
    }
}

/// A term, or all the terms whose names start alike.
#[derive(Default)]
struct Family {
    members: usize,
    rows: u64,
    products: [f64; 3],
    size: f64,
}

fn collinear(terms: &[(&str, u64, [f64; 3])]) -> Vec<Vec<String>> {
    let mut families = BTreeMap::<String, Family>::new();
    for &(name, rows, products) in terms {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let ends = name.match_indices(['[', '.', '_', '-']).map(|(at, _)| at + 1);
        let mut ends: Vec<_> =
            ends.chain(Some(stem.len()).filter(|&end| end < name.len() && end > 0)).collect();
        ends.dedup();
        let tables = ends.into_iter().map(|end| {
            name[..end]
                .strip_suffix('[')
                .map_or(format!("{}*", &name[..end]), |table| format!("{table}[*]"))
        });
        for key in tables.chain([name.to_owned()]) {
            let family = families.entry(key).or_default();
            family.members += 1;
            family.rows += rows;
            family.products = std::array::from_fn(|at| family.products[at] + products[at]);
            family.size += products[0].abs();
        }
    }
    families.retain(|name, it| it.rows >= LEAST_ROWS && (it.members > 1 || !name.contains('*')));
    // A table whose terms always cancel can be shifted as a whole.
    let cancels =
        |it: &Family| it.products.iter().all(|product| product.abs() <= TOLERANCE * it.size);
    let mut lists: Vec<_> =
        families.extract_if(.., |_, it| cancels(it)).map(|(name, _)| vec![name]).collect();
    let mut others: Vec<_> = families
        .iter()
        .map(|(name, it)| (name, [1, 2].map(|at| (it.products[at] / it.products[0]).atan())))
        .collect();
    others.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    for run in
        others.chunk_by(|a, b| (0..2).all(|at| (a.1[at] - b.1[at]).abs() < TOLERANCE / 100.0))
    {
        let mut names: Vec<String> = run.iter().map(|(name, _)| (*name).clone()).collect();
        names.sort();
        // A table and its only part are the same terms.
        names.dedup_by(|part, table| {
            table.contains('*')
                && part.starts_with(table.trim_end_matches(['[', '*', ']']))
                && families[part].members == families[table].members
        });
        names.sort_by_key(|name| name.contains('*'));
        lists.extend((names.len() > 1).then_some(names));
    }
    lists.sort();
    lists
}
