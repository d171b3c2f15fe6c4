//! Writing files so that a failure or Ctrl-C leaves the old ones whole.
//!
//! This crate is internal to Tilelab, and may change in any release.

pub mod interrupt;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {source}", path.display())]
pub struct Error {
    /// The file or folder.
    pub path: PathBuf,
    /// What the system said.
    pub source: io::Error,
}

impl Error {
    fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        |source| Error { path: path.into(), source }
    }
}

/// Replaces a file in one step, creating its folder if need be.
pub fn write_file(path: &Path, contents: &str) -> Result<(), Error> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        return fs::write(path, contents).map_err(Error::file(path));
    }
    write_files(&[(path.to_owned(), contents)])
}

/// Writes every file beside its place before it replaces any.
pub fn write_files(files: &[(PathBuf, &str)]) -> Result<(), Error> {
    interrupt::shielded(|| {
        let mut drafts = Vec::new();
        for (path, contents) in files {
            // Following a link keeps it a link.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
            drafts.push((draft(&target, contents).map_err(Error::file(path))?, target));
        }
        drafts.into_iter().try_for_each(|(draft, target)| {
            draft.persist(&target).map(drop).map_err(|error| Error::file(target)(error.error))
        })
    })
}

fn draft(target: &Path, contents: &str) -> io::Result<NamedTempFile> {
    if target.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike a plain temporary file, one made by `create_new` gets the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
