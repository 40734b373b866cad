//! Reading how long something lasts, and at which moves.

use super::cursor::Cursor;
use super::words::number;

/// What "lasting" means.
const LASTING_PLIES: usize = 10;

impl Cursor<'_, '_> {
    pub(super) fn time(&mut self) -> Result<(), String> {
        let index = self.index;
        let whole =
            |word| number(word).filter(|count| count.fract() == 0.0).map(|count| count as u32);
        let previous = index.checked_sub(1).map_or("", |before| self.at(before));
        let first = *self.query.moves.start();
        let last = *self.query.moves.end();
        match (self.at(index), whole(self.at(index + 1))) {
            ("move", Some(move_number)) if whole(previous).is_none() => {
                let until = whole(self.at(index + 3))
                    .filter(|_| matches!(self.at(index + 2), "to" | "and"));
                let until =
                    until.map(|last| (last, 4)).or(whole(self.at(index + 2)).map(|last| (last, 3)));
                self.query.moves = match (previous, until) {
                    (_, Some((last, _))) => move_number..=last,
                    ("after" | "past" | "beyond", _) => move_number.saturating_add(1)..=last,
                    ("from" | "since", _) => move_number..=last,
                    ("before", _) => first..=move_number.saturating_sub(1),
                    ("by" | "until" | "to", _) => first..=move_number,
                    _ => move_number..=move_number,
                };
                let leads =
                    ["after", "past", "beyond", "since", "before", "by", "until", "between"];
                let start = index - usize::from(leads.contains(&previous));
                self.words.drain(start..index + until.map_or(2, |(_, length)| length));
            }
            (unit @ ("move" | "ply"), _) => {
                if let Some(count) = whole(previous) {
                    self.duration(count, if unit == "move" { 2 } else { 1 })?;
                }
            }
            ("lasting", _) if !self.words.iter().any(|word| matches!(*word, "move" | "ply")) => {
                self.query.min_plies = self.query.min_plies.max(LASTING_PLIES);
                self.words.remove(index);
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads "for at least 10 moves", with the cursor on its last word.
    fn duration(&mut self, count: u32, plies_each: usize) -> Result<(), String> {
        const LEADS: [&str; 10] = [
            "for", "least", "more", "than", "over", "last", "lasting", "lasted", "persist",
            "longer",
        ];
        let counted = self.index - 1;
        let mut end = self.index + 1;
        let start = self.words[..counted]
            .iter()
            .rposition(|word| !LEADS.contains(word))
            .map_or(0, |at| at + 1);
        let previous = start.checked_sub(1).map_or("", |before| self.at(before));
        let is_route = matches!(previous, "in" | "within")
            || matches!(self.at(end), "away" | "route" | "manoeuvre");
        let is_longer =
            self.words[start..counted].iter().any(|word| matches!(*word, "than" | "over"));
        if previous == "first" {
            self.query.moves = 1..=count;
            self.words.drain(start - 1..end);
        } else if is_route && matches!(count, 2 | 3) {
            self.words[counted] = if count == 2 { "2" } else { "several" };
            if previous == "within" {
                self.words[start - 1] = "in";
            }
            if self.at(end) != "away" {
                self.words.insert(end, "away");
            }
        } else if is_route || matches!(previous, "under" | "less" | "after" | "before") {
            return Err(format!(
                "\"{previous} {count} {}\" is not a term; try \"for {count} moves\" or \"before move {count}\"",
                self.at(self.index)
            ));
        } else {
            if self.at(end) == "or" && matches!(self.at(end + 1), "more" | "longer") {
                end += 2;
            }
            self.query.min_plies = count as usize * plies_each + usize::from(is_longer);
            self.words.drain(start..end);
        }
        Ok(())
    }
}
