//! The only unsafe code of this crate: mapping a file, which the system offers no safe way to do.
//!
//! Reading a table into memory instead would copy 200 MB for every run of the program.

use std::{fs::File, io};

use tilelab_word_search::storage::ReadOnly;

#[cfg(target_family = "wasm")]
pub(super) fn map(_: &File) -> io::Result<ReadOnly> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn map(file: &File) -> io::Result<ReadOnly> {
    // SAFETY: a mapped file must not change. Tilelab never writes to a table that has its name: it
    // renames a new file over it, or unlinks it, and both leave this mapping as it is.
    let map = unsafe { memmap2::MmapOptions::new().map(file)? };
    #[cfg(target_os = "linux")]
    for only_a_hint in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
        _ = map.advise(only_a_hint);
    }
    Ok(map)
}
