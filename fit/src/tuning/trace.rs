//! Reads a trace: one position a line, as `field=value` and `term:count`.

use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use elbowroom_games::{GameResult, open_text};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MOST_WEIGHTS;
use super::builder::{BLOCK_ROWS, Builder, Draft, Identity};
use super::matrix::Row;

const FIELDS: [&str; 6] = ["cp", "result", "game", "phase", "scale", "offset"];
const LONGEST_LINE: u64 = 4 << 20;
const BLOCK_BYTES: usize = 4 << 20;

/// Whether the file is named as a trace, or starts as one does.
pub(super) fn is_trace(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let starts_as_one = || {
        let lines = BufReader::new(open_text(path).ok()?.take(LONGEST_LINE)).lines();
        let line = lines.map_while(Result::ok).find(|line| words(line).next().is_some())?;
        let mut fields = words(&line).filter_map(|word| word.split_once('='));
        let has_field =
            fields.any(|(name, _)| FIELDS.iter().any(|it| it.eq_ignore_ascii_case(name)));
        Some(has_field && !line.contains(['"', '{']))
    };
    name.split('.').skip(1).any(|part| part == "trace")
        || (path.is_file() && starts_as_one() == Some(true))
}

/// A line's words, up to any comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.trim_start_matches('\u{feff}')
        .split_ascii_whitespace()
        .take_while(|word| !word.starts_with('#'))
}

pub(super) fn read(path: &Path, builder: &mut Builder) -> Result<(), String> {
    let name = path.display();
    let text = open_text(path).map_err(|error| format!("{name}: {error}"))?;
    let mut lines = BufReader::with_capacity(1 << 18, text);
    let mut number = 1;
    loop {
        // Each block of text, with the number of its first line.
        let mut blocks = Vec::new();
        while blocks.len() < 2 * rayon::current_num_threads() {
            let mut text = Vec::new();
            let first = number;
            while number - first < BLOCK_ROWS && text.len() < BLOCK_BYTES {
                match lines.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut text) {
                    Ok(0) => break,
                    Ok(length) if (length as u64) < LONGEST_LINE => number += 1,
                    Ok(_) => return Err(format!("{name}:{number}: the line is over 4 MB")),
                    Err(error) => return Err(format!("{name}:{number}: {error}")),
                }
            }
            if text.is_empty() {
                break;
            }
            blocks.push((first, String::from_utf8_lossy(&text).into_owned()));
        }
        if blocks.is_empty() {
            return Ok(());
        }
        let parsed: Vec<_> =
            blocks.par_iter().map(|(first, text)| Lines::parse(*first, text)).collect();
        for (lines, (first, _)) in parsed.into_iter().zip(&blocks) {
            let Lines { mut draft, names, lacks_phase, .. } =
                lines.map_err(|cause| format!("{name}:{cause}"))?;
            if let Some(number) = lacks_phase {
                builder.lacks_phase(|| format!("{name}:{number}"));
            }
            let placed = |cause| format!("{name}, from line {first}: {cause}");
            let columns = names.into_iter().map(|name| builder.column(name));
            draft.renumber(&columns.collect::<Result<Vec<_>, _>>().map_err(placed)?);
            builder.push(draft).map_err(placed)?;
        }
    }
}

/// Some lines, whose columns have numbers of their own.
#[derive(Default)]
struct Lines<'a> {
    draft: Draft,
    names: Vec<&'a str>,
    columns: FxHashMap<&'a str, u16>,
    lacks_phase: Option<usize>,
}

impl<'a> Lines<'a> {
    fn parse(first: usize, text: &'a str) -> Result<Self, String> {
        let mut lines = Self::default();
        for (number, line) in
            (first..).zip(text.lines()).filter(|(_, line)| words(line).next().is_some())
        {
            let row = lines.add(line).map_err(|cause| format!("{number}: {cause}"))?;
            lines.lacks_phase = lines.lacks_phase.or(row.phase.is_nan().then_some(number));
        }
        Ok(lines)
    }

    fn add(&mut self, line: &'a str) -> Result<Row, String> {
        if line.trim_end().contains('\r') {
            return Err("the lines end in CR alone; save the file with LF or CRLF".to_owned());
        }
        let mut row = Row::BLANK;
        let mut game = None;
        let mut given = [false; FIELDS.len()];
        for word in words(line) {
            let mark = word.bytes().rposition(|byte| matches!(byte, b':' | b'='));
            let Some(mark) = mark.filter(|&mark| mark > 0) else {
                return Err(format!("{word:.60} is neither term:count nor field=value"));
            };
            let (name, text) = (&word[..mark], &word[mark + 1..]);
            let number = || {
                let number = text.parse::<i16>().map(f32::from).ok().or_else(|| text.parse().ok());
                number
                    .filter(|it: &f32| it.is_finite())
                    .ok_or_else(|| format!("{word:.60} has no number"))
            };
            if word.as_bytes()[mark] == b':' {
                let column = self.column(name)?;
                if !self.draft.add(column, number()?) {
                    return Err(format!("the count of {word:.60} is too large"));
                }
                continue;
            }
            let Some(field) = FIELDS.iter().position(|field| field.eq_ignore_ascii_case(name))
            else {
                return Err(format!(
                    "{name:.60} is none of the fields {}; a term is written name:count",
                    FIELDS.join(", ")
                ));
            };
            if std::mem::replace(&mut given[field], true) {
                return Err(format!("{name} is given twice"));
            }
            match FIELDS[field] {
                "cp" => row.centipawns = number()?,
                "result" if text == "*" => {}
                "result" => {
                    row.result = GameResult::from_marker(text)
                        .map_or_else(number, |it| Ok(it.points() as f32))?;
                }
                "game" => game = Some(FxBuildHasher.hash_one(text)),
                "phase" => row.phase = number()?,
                "scale" => row.scale = number()?,
                _ => row.offset = number()?,
            }
        }
        if given[..2] == [false; 2] {
            return Err("the line has no label: give cp= or result=".to_owned());
        }
        self.draft.end_row(row, Identity::in_game(game));
        row.fault().map_or(Ok(row), Err)
    }

    fn column(&mut self, name: &'a str) -> Result<u16, String> {
        if let Some(&column) = self.columns.get(name) {
            return Ok(column);
        }
        let column = self.names.len();
        if FIELDS[..2].contains(&name) || name.contains('=') {
            return Err(format!(
                "{name:.60} cannot be a term; a field is written name=value, with a space after it"
            ));
        } else if column == MOST_WEIGHTS {
            return Err(format!("there are more terms than the limit of {MOST_WEIGHTS} weights"));
        }
        self.columns.insert(name, column as u16);
        self.names.push(name);
        Ok(column as u16)
    }
}
