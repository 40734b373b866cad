//! The score, and the table of what each piece earns.

use elbowroom::models;
use elbowroom_features::Category;
use elbowroom_features::explanation::Ledger;
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Chess, Color};

use crate::terminal::{signed, table};

pub(super) fn summary(ledger: &Ledger) -> Vec<String> {
    let row = |name: &str, figure: String, remark: &str| [name.into(), figure, remark.into()];
    let leader = match ledger.score.signum() {
        1 => "for White",
        -1 => "for Black",
        _ => "level",
    };
    let mut rows = vec![
        row("White's pieces", signed(ledger.totals.white), ""),
        row("Black's pieces", signed(-ledger.totals.black), ""),
        row("Having the move", signed(ledger.tempo), ""),
    ];
    rows.extend(ledger.context.map(|share| row("Context", signed(share), "what the network adds")));
    rows.push(row("Score", signed(ledger.score), leader));
    rows.push(row(
        "Ratio",
        format!("{:.3}", ledger.ratio),
        "White's share: 0.5 is level, 1 is mate",
    ));
    vec![table(&[0, 2], rows)]
}

pub(super) fn pieces(ledger: &Ledger, position: &Chess) -> Vec<String> {
    let words = ledger.wording;
    // A model with fixed values uses only some categories.
    let used = |&category: &Category| {
        ledger.by_reach || ledger.pieces.iter().any(|entry| entry.parts[category as usize] != 0)
    };
    let categories: Vec<Category> = Category::ALL.into_iter().filter(used).collect();
    let row = |name: String, parts: [i64; 6]| {
        let mut row = vec![name, parts.iter().sum::<i64>().to_string()];
        row.extend(categories.iter().map(|&category| match parts[category as usize] {
            0 => ".".to_owned(),
            part => part.to_string(),
        }));
        row
    };
    let mut rows = Vec::new();
    for side in Color::ALL {
        let mut heading = vec![side_name(side).to_owned(), "worth".to_owned()];
        heading.extend(categories.iter().map(|&category| words.name(category).to_owned()));
        heading.push("removal".to_owned());
        rows.push(heading);
        let mut sums = [0; 6];
        for entry in ledger.pieces.iter().filter(|entry| entry.piece.color == side) {
            let mut cells =
                row(format!("{} {}", role_name(entry.piece.role), entry.square), entry.parts);
            let removal = models::player().removal(position, entry.square);
            cells.extend(removal.map(|centipawns| format!("{centipawns:.0}")));
            rows.push(cells);
            sums = std::array::from_fn(|category| sums[category] + entry.parts[category]);
        }
        rows.extend([row("total".to_owned(), sums), vec![String::new()]]);
    }
    let mut lines = vec![table(&[0], rows)];
    if ledger.by_reach {
        lines.push("A piece is worth what it earns from these squares:".to_owned());
        let key = |category: Category| {
            format!("  {:<10} {}", words.name(category), words.meaning(category))
        };
        lines.extend(Category::ALL.map(key));
    } else {
        lines.push("This model has fixed piece values. They stand under `own`.".to_owned());
    }
    lines
}
