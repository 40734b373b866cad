//! Hashes that are written to `.partial` files, and so are the same in every release.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

/// Of the parts, joined.
pub(crate) fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    finish(parts.into_iter().fold(Sha256::new(), Sha256::chain_update))
}

/// Of a plain file's contents.
pub(crate) fn of_file(path: &Path) -> Option<u64> {
    let mut hasher = Sha256::new();
    io::copy(&mut path.is_file().then(|| File::open(path))?.ok()?, &mut hasher).ok()?;
    Some(finish(hasher))
}

fn finish(hasher: Sha256) -> u64 {
    let hash = hasher.finalize();
    u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
}
