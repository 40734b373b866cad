//! The folder for what is kept between runs, and can be made again.

use std::fs::DirBuilder;
use std::io;
use std::path::PathBuf;

/// `elbowroom` among the user's caches. It is made if need be, and only that user can read it.
///
/// # Errors
/// When the user has no such place, or it cannot be written.
pub fn cache_folder() -> io::Result<PathBuf> {
    let caches = dirs::cache_dir().ok_or_else(|| io::Error::other("the user has no home"))?;
    let folder = caches.join("elbowroom");
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).map(|()| folder)
}
