//! Notices that the parts of a job are not all there.
//!
//! The number of shards comes from a `.partial` file, from names such as `train-00001-of-00004`, or
//! from a gap among `1.pgn`, `2.pgn` and so on. Finished shards do not record it, so the loss of
//! only the last ones cannot be seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::listing::Listed;
use crate::error::InputError;

/// Files whose names differ only in their digits or, if they have none, before their extensions.
#[derive(Default)]
struct Family {
    finished: BTreeSet<PathBuf>,
    unfinished: BTreeSet<PathBuf>,
    /// How many there should be, if a name or an unfinished job says.
    expected: Option<usize>,
    /// Whether they were found in a folder, and not named one by one.
    in_folder: bool,
}

/// Takes the files of unfinished jobs out of `files`, and tells of them and of missing shards. A
/// folder that lacks some is refused.
pub(crate) fn account(files: &mut Vec<Listed<'_>>) -> Result<Vec<String>, InputError> {
    let mut families: BTreeMap<(PathBuf, String), Family> = BTreeMap::new();
    let mut warnings = Vec::new();
    files.retain(|file| {
        let Some(path) = file.lasting_path() else { return true };
        let job = unfinished_job(path);
        let output = if job.is_some() { path.with_extension("") } else { path.to_owned() };
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        let (stem, extensions) = name.split_once('.').unwrap_or((&name, ""));
        let is_digit = |c: char| c.is_ascii_digit();
        let stem =
            if stem.contains(is_digit) { stem.replace(is_digit, "") } else { "*".to_owned() };
        let pattern = format!("{stem}.{}", extensions.replace(is_digit, ""));
        let family = families.entry((path.with_file_name(""), pattern)).or_default();
        let stated = match &job {
            Some(job) => job.rsplit_once("shard ").and_then(|(_, it)| number_after(it, "/")),
            None => number_after(&name, "-of-").filter(|_| file.in_folder),
        };
        family.in_folder |= file.in_folder;
        family.expected = family.expected.max(stated);
        if job.is_none() {
            family.finished.insert(output);
            return true;
        }
        warnings.push(format!(
            "{} is unfinished, and was not read: repeat its command to resume it",
            file.name
        ));
        family.unfinished.insert(output);
        false
    });
    for ((folder, _), family) in families {
        let Some(shortfall) = family.shortfall() else { continue };
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder };
        let shortfall = format!("{}: {shortfall}", folder.display());
        if family.in_folder {
            return Err(InputError::MissingShards(shortfall));
        }
        warnings.push(shortfall);
    }
    Ok(warnings)
}

impl Family {
    fn shortfall(&self) -> Option<String> {
        let finished = self.finished.len();
        let expected = self.expected.or_else(|| self.last_number())?;
        if finished >= expected || expected == 1 {
            return None;
        }
        let unfinished = self.unfinished.difference(&self.finished).count();
        let missing = (expected - finished).saturating_sub(unfinished);
        let clauses =
            [(unfinished, "unfinished"), (missing, "missing")].map(|(count, state)| match count {
                0 => String::new(),
                1 => format!(", one {state}"),
                _ => format!(", {count} {state}"),
            });
        Some(format!("{finished} of {expected} shards{}", clauses.concat()))
    }

    /// How many files there would be with no gap, if they are named `1`, `2` and so on.
    fn last_number(&self) -> Option<usize> {
        let number = |path: &PathBuf| {
            let stem = path.file_name()?.to_str()?.split('.').next()?;
            let digits = stem.trim_start_matches("part").trim_start_matches("shard");
            digits.trim_start_matches(['-', '_']).parse::<usize>().ok()
        };
        let numbers: BTreeSet<usize> = self.finished.iter().map(number).collect::<Option<_>>()?;
        let first = *numbers.first()?;
        let last = *numbers.last()?;
        (first <= 1 && last <= 2 * numbers.len()).then(|| last + 1 - first)
    }
}

/// The line that names the job, if `path` holds the progress of one.
fn unfinished_job(path: &Path) -> Option<String> {
    path.extension().filter(|extension| *extension == "partial")?;
    let mut line = Vec::new();
    BufReader::new(File::open(path).ok()?.take(1 << 20)).read_until(b'\n', &mut line).ok()?;
    (line.is_empty() || line.starts_with(b"elbowroom "))
        .then(|| String::from_utf8_lossy(&line).into_owned())
}

fn number_after(text: &str, mark: &str) -> Option<usize> {
    let (before, after) = text.split_once(mark)?;
    let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|_| before.ends_with(|c: char| c.is_ascii_digit()))
}
