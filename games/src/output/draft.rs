//! A file that has no name until it is whole, so that no failure or signal can leave it behind.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::stamp;
use super::target::Slot;

pub(super) fn start(slot: &Slot) -> io::Result<File> {
    tempfile::tempfile_in(slot.folder())
}

/// Puts a whole draft in its slot. If another file has come there meanwhile, or the old one
/// cannot be replaced, that one stays, and the draft takes the name that is returned.
pub(super) fn publish(
    draft: File,
    slot: &Slot,
    command: Option<&str>,
) -> io::Result<Option<PathBuf>> {
    let mut named = give_name(draft, slot.folder())?;
    if let Some(command) = command {
        stamp::apply(&named, command);
    }
    if let Some(occupant) = &slot.occupant {
        fs::set_permissions(&named, occupant.permissions())?;
    }
    // A link that leads nowhere holds no one's work.
    if slot.keeps_its_occupant() || (slot.path.is_symlink() && !slot.path.exists()) {
        match named.persist(&slot.path) {
            Ok(()) => return Ok(None),
            // Windows cannot replace a file that another program has open.
            Err(refused) => named = refused.path,
        }
    }
    let mut path = slot.path.clone();
    for number in 2_u64.. {
        match named.persist_noclobber(&path) {
            Ok(()) => break,
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => named = taken.path,
            Err(other) => return Err(other.error),
        }
        path = numbered(&slot.path, number);
    }
    Ok(Some(path).filter(|path| *path != slot.path))
}

/// `games-2.pgn.zst` for `games.pgn.zst`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    path.with_file_name(format!("{stem}-{number}{extensions}"))
}

/// Links the draft into `folder`, or copies it there where the system cannot.
fn give_name(mut draft: File, folder: &Path) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".elbowroom-");
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        draft.sync_all()?;
        let open = format!("/proc/self/fd/{}", draft.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &open, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(linked) = builder.make_in(folder, link) {
            return Ok(linked.into_temp_path());
        }
    }
    let (mut copy, name) = builder.make_in(folder, |name| File::create_new(name))?.into_parts();
    draft.rewind()?;
    io::copy(&mut draft, &mut copy)?;
    copy.sync_all()?;
    Ok(name)
}
