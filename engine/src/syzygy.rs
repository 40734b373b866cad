//! Finds Syzygy tables on disk, for the search and for the solver.

use std::path::{Path, PathBuf};
use std::{fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::Tablebase;

/// What became of the files of a folder that are named as tables.
#[derive(Default)]
pub(crate) struct FoundTables {
    pub(crate) files: usize,
    /// Those that are cut short or cannot be read, by name.
    pub(crate) refused: Vec<(PathBuf, io::Error)>,
}

/// Adds every sound table of a folder. A table stays open from its first probe, so this also
/// raises the process's soft limit on open files as far as it goes.
pub(crate) fn add_folder(tables: &mut Tablebase<Chess>, folder: &Path) -> io::Result<FoundTables> {
    // If the limit stays too low, the probe that meets it says so.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut found = FoundTables::default();
    for path in paths {
        match tables.add_file(&path) {
            Ok(()) => found.files += 1,
            // It is not named as a table.
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
            Err(error) => found.refused.push((path, error)),
        }
    }
    Ok(found)
}
