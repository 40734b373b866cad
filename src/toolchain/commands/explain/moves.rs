//! The table of legal moves.

use elbowroom_features::explanation::{
    Finish, MoveNet, Refutation, Wording, apportion, ranked_moves,
};
use elbowroom_features::{Category, Model};
use elbowroom_rules::{after, san, side_name};
use shakmaty::{Chess, Position};

use crate::terminal::{signed, table};

/// The columns after the six categories, each with what it means.
const OTHER_PARTS: [(&str, &str); 4] = [
    ("capture", "what the captured piece was earning"),
    ("turn", "handing the move to the other side"),
    ("end", "mate takes all that the loser has; stalemate levels the score"),
    ("context", "the change in what the network adds"),
];

pub(super) fn lines(model: &Model, position: &Chess, wording: Wording) -> Vec<String> {
    let moves = ranked_moves(model, position);
    if moves.is_empty() {
        return Vec::new();
    }
    let rounded = |net: &MoveNet| {
        let context = net.context(model, position);
        let parts =
            [&net.parts[..], &[net.captured, net.tempo, net.finish_worth, context]].concat();
        apportion((net.net() + context).round() as i64, &parts)
    };
    let parts: Vec<Vec<i64>> = moves.iter().map(rounded).collect();
    let names = Category::ALL
        .map(|category| wording.name(category))
        .into_iter()
        .chain(OTHER_PARTS.map(|part| part.0));
    let shown: Vec<(usize, &str)> =
        names.enumerate().filter(|(column, _)| parts.iter().any(|row| row[*column] != 0)).collect();

    let mut heading = vec!["move".to_owned(), "net".to_owned()];
    heading.extend(shown.iter().map(|(_, name)| (*name).to_owned()));
    let mut rows = vec![heading];
    for (net, parts) in moves.iter().zip(&parts) {
        let mut row = vec![san(position, net.played), signed(parts.iter().sum())];
        row.extend(shown.iter().map(|&(column, _)| match parts[column] {
            0 => ".".to_owned(),
            part => signed(part),
        }));
        row.push(remark(position, net));
        rows.push(row);
    }

    let side = side_name(position.turn());
    let mut lines =
        vec![format!("What each move nets {side}: squares gained, plus squares taken away")];
    lines.push(String::new());
    lines.push(table(&[0, shown.len() + 2], rows));
    lines.push(String::new());
    for (name, meaning) in OTHER_PARTS {
        if shown.iter().any(|column| column.1 == name) {
            lines.push(format!("  {name:<10} {meaning}"));
        }
    }
    lines.push("A net looks one move ahead, so the top move need not be the best.".to_owned());
    lines
}

fn remark(position: &Chess, net: &MoveNet) -> String {
    match (net.finish, net.refutation) {
        (Some(Finish::Checkmate { .. }), _) => "checkmate".to_owned(),
        (Some(Finish::Stalemate), _) => "stalemate".to_owned(),
        (None, Some(refutation)) => {
            let reply = san(&after(position, net.played), refutation.reply());
            match refutation {
                Refutation::Mate(_) => format!("? allows {reply}"),
                Refutation::Material { .. } => format!("offers material to {reply}"),
            }
        }
        (None, None) => String::new(),
    }
}
