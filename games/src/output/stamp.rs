//! Tells whether a file is still as a command left it.
//!
//! Each output gets an extended attribute, or on Windows a second stream, with the command's name
//! and the file's length and time. An edit or a copy loses the match. So does a file system that has
//! no such place, and there nothing is replaced unless it is forced.

use std::fs;
use std::io;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// Marks a finished file as the work of `command`, where the file system allows.
pub(super) fn apply(path: &Path, command: &str) {
    let _ = describe(path, command).and_then(|stamp| write(path, &stamp));
}

pub(super) fn is_work_of(path: &Path, command: &str) -> bool {
    read(path).is_some_and(|stamp| describe(path, command).is_ok_and(|now| now.as_bytes() == stamp))
}

fn describe(path: &Path, command: &str) -> io::Result<String> {
    let file = fs::metadata(path)?;
    let time = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{command} {} {}", file.len(), time.as_nanos()))
}

std::cfg_select! {
    unix => {
        const ATTRIBUTE: &str = "user.elbowroom";

        fn write(path: &Path, stamp: &str) -> io::Result<()> {
            xattr::set(path, ATTRIBUTE, stamp.as_bytes())
        }

        fn read(path: &Path) -> Option<Vec<u8>> {
            xattr::get(path, ATTRIBUTE).ok()?
        }
    }
    _ => {
        fn stream(path: &Path) -> std::ffi::OsString {
            let mut name = path.as_os_str().to_owned();
            name.push(":elbowroom");
            name
        }

        /// Writing a stream changes the file's time, which is therefore put back.
        fn write(path: &Path, stamp: &str) -> io::Result<()> {
            let time = fs::metadata(path)?.modified()?;
            fs::write(stream(path), stamp)?;
            fs::File::options().write(true).open(path)?.set_modified(time)
        }

        fn read(path: &Path) -> Option<Vec<u8>> {
            fs::read(stream(path)).ok()
        }
    }
}
