//! The table file format, version 1: a header of eight 64-bit words, then the table's words.
//!
//! | Word | Holds |
//! |---|---|
//! | 0 | the bytes `TILELAB\n` |
//! | 1 | the format version |
//! | 2, 3 | rows, columns |
//! | 4 | the blank's goal cell |
//! | 5 | the goal cells of the pattern, as a mask |
//! | 6 | the number of table words |
//! | 7 | XXH3-64 of the table's bytes |
//!
//! Words are in the machine's byte order, so a file from the other kind of machine is foreign.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::Arc,
};

use tilelab_core::{Limit, MemoryBudget, Shape};
use tilelab_word_search::{PatternSpace, storage::ReadOnly};
use twox_hash::XxHash3_64;

use super::{FileWatch, Pattern, Table, mapping};

const FORMAT_VERSION: u64 = 1;
const HEADER_WORDS: usize = 8;
/// How the names of files that are still being written begin.
pub(super) const PARTIAL_PREFIX: &str = "pdb-partial-";

pub(super) fn name(pattern: &Pattern) -> String {
    format!("pdb-{}-blank{}-{:07x}.table", pattern.shape, pattern.blank, pattern.cells)
}

/// The pattern that has this file [`name`], if there could be one.
pub(super) fn pattern_named(file_name: &str) -> Option<Pattern> {
    let mut parts = file_name.strip_prefix("pdb-")?.strip_suffix(".table")?.split('-');
    let shape: Shape = parts.next()?.parse().ok()?;
    let blank: usize = parts.next()?.strip_prefix("blank")?.parse().ok()?;
    let pattern = Pattern { shape, blank, cells: u32::from_str_radix(parts.next()?, 16).ok()? };
    (name(&pattern) == file_name).then_some(pattern)
}

fn header(pattern: &Pattern, words: &[u64]) -> [u64; HEADER_WORDS] {
    [
        u64::from_ne_bytes(*b"TILELAB\n"),
        FORMAT_VERSION,
        pattern.shape.rows() as u64,
        pattern.shape.cols() as u64,
        pattern.blank as u64,
        pattern.cells.into(),
        words.len() as u64,
        XxHash3_64::oneshot(bytemuck::cast_slice(words)),
    ]
}

/// Maps the file at `path` if it is whole, unaltered, of this version, and for this pattern.
pub(super) fn map_if_sound(path: &Path, pattern: &Pattern) -> Option<ReadOnly> {
    // Opening a named pipe would wait for ever.
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let map = mapping::map(&File::open(path).ok()?).ok()?;
    is_sound(&map, pattern).then_some(map)
}

pub(super) fn is_sound(bytes: &[u8], pattern: &Pattern) -> bool {
    let parts = bytemuck::try_cast_slice(bytes).ok().and_then(<[u64]>::split_first_chunk);
    parts.is_some_and(|(found, words)| *found == header(pattern, words))
}

/// The table in `directory`, or `None` if it is missing or cannot be believed.
pub(super) fn load(
    directory: &Path,
    pattern: Pattern,
    space: &Arc<PatternSpace>,
    budget: &MemoryBudget,
) -> Result<Option<Table>, Limit> {
    let (path, bytes) = (directory.join(name(&pattern)), 8 * (HEADER_WORDS + space.table_words()));
    if !fs::metadata(&path).is_ok_and(|file| file.len() == bytes as u64) {
        return Ok(None);
    }
    let (memory, space) = (budget.lease_mapped(bytes as u64)?, Arc::clone(space));
    let watch = Some(FileWatch::new(&path));
    let table = |map| Table { pattern, space, map, header_words: HEADER_WORDS, watch, memory };
    Ok(map_if_sound(&path, &pattern).map(table))
}

/// Writes a file under another name and renames it, so that nobody sees half a table.
///
/// It does not wait for the disk: a file torn by a power cut fails its checksum and is rebuilt.
pub(super) fn save(directory: &Path, table: &Table) -> io::Result<()> {
    let words = &table.words()[..table.space.table_words()];
    let header = header(&table.pattern, words);
    let parts = [bytemuck::cast_slice(&header), bytemuck::cast_slice(words)];
    tilelab_files::replace_with(&directory.join(name(&table.pattern)), PARTIAL_PREFIX, &parts)
}
