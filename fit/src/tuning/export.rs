//! Weights as source code, rounded to whole centipawns.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::io;

use elbowroom_games::csv::as_text;
use elbowroom_games::table::{Cell, ColumnType, TableFormat, TableWriter};

use super::arrays::Indexed;
use super::start::{NamedWeights, split_phase};

/// The most places in all the arrays, gaps included.
const MOST_PLACES: usize = 1_000_000;
const MOST_INDICES: usize = 12;
const LINE_ITEMS: usize = 8;

/// The words that cannot name a constant in C, C++, Rust or Python, and those that the output uses.
const RESERVED: &str = "False None S Self True _ abstract alignas alignof and as asm assert async auto \
    await become bool box break case catch char class const constexpr continue crate def default del \
    delete do double dyn elif else enum except explicit export extern false final finally float fn for \
    friend from gen global goto if impl import in inline int is lambda let linux long loop macro main \
    match mod move mut namespace new nonlocal not nullptr operator or override pass priv private \
    protected pub public raise ref register restrict return self short signed sizeof static \
    static_assert struct super switch template this thread_local throw trait true try type typedef \
    typename typeof typeof_unqual union unix unsafe unsigned unsized use using virtual void volatile \
    where while with xor yield";

/// What weights can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name says it all")]
pub enum Language {
    C,
    Rust,
    Python,
    Csv,
}

/// Source code, and what its reader should know.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Export {
    /// The code.
    pub source: String,
    /// The greatest change that rounding made, in centipawns.
    pub largest_change: f64,
    /// The R² on win probability that the model's file records, and that of its rounded weights.
    pub r2_probability: Option<[f64; 2]>,
    /// The names that the language does not allow, and what they became.
    pub renamed: Vec<(String, String)>,
    /// The places of arrays that have no weight, and are written as 0.
    pub gaps: usize,
}

/// A constant: one term, or an array of them.
#[derive(Default)]
struct Constant<'a> {
    name: &'a str,
    lengths: Vec<usize>,
    is_tapered: bool,
    /// The opening's weight and the ending's, by indices.
    places: HashMap<Vec<usize>, [i32; 2]>,
}

impl NamedWeights {
    /// Writes the weights in a language.
    ///
    /// # Errors
    /// When a weight is beyond 32 bits, or the arrays would be too large.
    pub fn export(&self, language: Language) -> io::Result<Export> {
        if let Some((name, value)) = self.list.iter().find(|(_, value)| value.abs() > 2e9) {
            return Err(io::Error::other(format!(
                "{name:?} is {value:e}, which no 32-bit integer holds"
            )));
        }
        let recorded = |name: &str| {
            self.notes.get("held_out").or(self.notes.get("training_error"))?[name]["r2_probability"]
                .as_f64()
        };
        let mut export = Export {
            largest_change: self
                .list
                .iter()
                .map(|(_, it)| (it - it.round()).abs())
                .fold(0.0, f64::max),
            r2_probability: recorded("model").zip(recorded("rounded")).map(Into::into),
            ..Export::default()
        };
        if language == Language::Csv {
            return Ok(Export { source: self.to_csv()?, ..export });
        }
        let constants = self.constants()?;
        export.source = preamble(language, constants.iter().any(|it| it.is_tapered));
        let mut taken: HashSet<String> = RESERVED.split(' ').map(str::to_owned).collect();
        // A name that is allowed as it stands is never given to another constant.
        let kept: Vec<_> = constants
            .iter()
            .map(|it| identifier(it.name) == it.name && taken.insert(it.name.to_owned()))
            .collect();
        for (constant, is_kept) in constants.iter().zip(kept) {
            let mut name = identifier(constant.name);
            if !is_kept {
                let mut numbered = (taken.len()..).map(|number| format!("{name}_{number}"));
                let tried =
                    [name.clone(), format!("{name}_")].into_iter().find(|it| !taken.contains(it));
                name =
                    tried.or_else(|| numbered.find(|it| !taken.contains(it))).unwrap_or_default();
                taken.insert(name.clone());
                export.renamed.push((constant.name.to_owned(), name.clone()));
            }
            export.gaps += constant.lengths.iter().product::<usize>() - constant.places.len();
            constant.declare(&name, language, &mut export.source);
        }
        Ok(export)
    }

    fn to_csv(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        let columns = [("name", ColumnType::Text), ("value", ColumnType::Int64)];
        let mut table = TableWriter::new(Box::new(&mut bytes), TableFormat::Csv, &columns)?;
        for (name, value) in &self.list {
            let name = name.replace(char::is_control, " ");
            table.push(&[
                Cell::Text(String::from_utf8_lossy(&as_text(name.as_bytes()))),
                Cell::Integer(value.round() as i64),
            ])?;
        }
        table.finish()?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }

    fn constants(&self) -> io::Result<Vec<Constant<'_>>> {
        let mut constants = Vec::<Constant<'_>>::new();
        let mut numbers = HashMap::new();
        for (name, value) in &self.list {
            let (term, phase) = split_phase(name);
            let Indexed { array, indices } = Indexed::parse(term);
            let number = *numbers.entry((array, indices.len())).or_insert(constants.len());
            if number == constants.len() {
                constants.push(Constant {
                    name: array,
                    lengths: vec![0; indices.len()],
                    ..Constant::default()
                });
            }
            let constant = &mut constants[number];
            for (length, index) in constant.lengths.iter_mut().zip(&indices) {
                *length = index.saturating_add(1).max(*length);
            }
            constant.is_tapered |= phase.is_some();
            let pair = constant.places.entry(indices).or_default();
            pair[phase.map_or(0..2, |phase| phase..phase + 1)].fill(value.round() as i32);
        }
        let mut places = 0;
        for Constant { name, lengths, .. } in &constants {
            places = lengths.iter().copied().fold(1, usize::saturating_mul).saturating_add(places);
            if places > MOST_PLACES || lengths.len() > MOST_INDICES {
                return Err(io::Error::other(format!(
                    "with {name:?} the arrays pass the limit of {MOST_PLACES} places or {MOST_INDICES} indices"
                )));
            }
        }
        Ok(constants)
    }
}

/// The name in letters, digits and underscores, with a letter first.
fn identifier(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if plain.starts_with(|c: char| c.is_ascii_alphabetic()) { plain } else { format!("w{plain}") }
}

fn preamble(language: Language, is_tapered: bool) -> String {
    let note = "Weights in centipawns, from `elbowroom export`.";
    match (language, is_tapered) {
        (Language::C, true) => format!("/* {note} Define S(opening, ending) before this. */\n"),
        (Language::C, false) => format!("/* {note} */\n"),
        (Language::Rust, true) => format!(
            "// {note}\n\n/// A weight in the opening, and in the ending.\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub struct S(pub i32, pub i32);\n"
        ),
        (Language::Rust, false) => format!("// {note}\n"),
        (_, true) => format!(
            "# {note}\n\n\ndef S(opening: int, ending: int) -> tuple[int, int]:\n    return opening, ending\n\n"
        ),
        (_, false) => format!("# {note}\n"),
    }
}

impl Constant<'_> {
    fn declare(&self, name: &str, language: Language, source: &mut String) {
        let value = self.literal(
            if language == Language::C { ['{', '}'] } else { ['[', ']'] },
            &mut Vec::new(),
        );
        let lengths = self.lengths.iter();
        let _ = match language {
            Language::C => {
                let name =
                    lengths.fold(name.to_owned(), |name, length| format!("{name}[{length}]"));
                writeln!(source, "\nstatic const int {name} = {value};")
            }
            Language::Rust => {
                let item = if self.is_tapered { "S" } else { "i32" };
                let kind =
                    lengths.rfold(item.to_owned(), |kind, length| format!("[{kind}; {length}]"));
                writeln!(
                    source,
                    "\n#[allow(non_upper_case_globals)]\npub const {name}: {kind} = {value};"
                )
            }
            _ => writeln!(source, "\n{name} = {value}"),
        };
    }

    /// The part that starts with these `indices`, with eight weights to a line as on a board.
    fn literal(&self, [open, close]: [char; 2], indices: &mut Vec<usize>) -> String {
        let depth = indices.len();
        let Some(&length) = self.lengths.get(depth) else {
            let [opening, ending] = self.places.get(indices).copied().unwrap_or_default();
            return if self.is_tapered {
                format!("S({opening}, {ending})")
            } else {
                opening.to_string()
            };
        };
        let mut items = Vec::new();
        for index in 0..length {
            indices.push(index);
            items.push(self.literal([open, close], indices));
            indices.pop();
        }
        let per_line = if depth + 1 == self.lengths.len() { LINE_ITEMS } else { 1 };
        if length <= LINE_ITEMS && per_line > 1 {
            return format!("{open}{}{close}", items.join(", "));
        }
        let indent = "    ".repeat(depth);
        let lines: Vec<_> = items
            .chunks(per_line)
            .map(|line| format!("{indent}    {},\n", line.join(", ")))
            .collect();
        format!("{open}\n{}{indent}{close}", lines.concat())
    }
}
