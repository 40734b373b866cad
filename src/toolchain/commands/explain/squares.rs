//! The list of a piece's squares.

use elbowroom::explain::Focus;
use elbowroom_features::explanation::{Ledger, PieceLine, Target};

use crate::terminal::table;

const SQUARES_A_LINE: usize = 6;

pub(super) fn lines(ledger: &Ledger, focus: Focus) -> Vec<String> {
    let rows = focus.pieces(ledger).map(|line| rows(ledger, line)).collect::<Vec<_>>();
    vec![table(&[0, 3], rows.join(&[String::new()].to_vec()))]
}

fn rows(ledger: &Ledger, line: &PieceLine) -> Vec<Vec<String>> {
    let name = Focus::Piece(line.square, line.piece).name();
    let mut rows = vec![[&name, "turns", "worth", "squares"].map(str::to_owned).to_vec()];
    let kind = |entry: &(Option<Target>, i64)| entry.0.map(|at| (at.category, at.turns));
    for group in line.squares.chunk_by(|a, b| kind(a) == kind(b)) {
        let worth = group.iter().map(|(_, worth)| worth).sum::<i64>().to_string();
        let mut head = match kind(&group[0]) {
            Some((category, turns)) => {
                [ledger.wording.name(category).into(), turns.to_string(), worth]
            }
            None => ["on no square".into(), String::new(), worth],
        };
        for entries in group.chunks(SQUARES_A_LINE) {
            let cell =
                |&(at, worth): &(Option<Target>, i64)| Some(format!("{} {worth:<4}", at?.square));
            let squares: Vec<String> = entries.iter().filter_map(cell).collect();
            rows.push(std::mem::take(&mut head).into_iter().chain([squares.join(" ")]).collect());
        }
    }
    rows.push(vec!["total".into(), String::new(), line.worth().to_string()]);
    rows
}
