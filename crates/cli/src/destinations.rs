//! Refuses, before any work is done, an output file that would destroy something.

use std::{
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
};

use crate::exit::{Result, bad_input};

/// No output may be a folder, one of the `inputs`, or another output.
pub(crate) fn ensure_writable<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[OsString],
) -> Result<()> {
    let mut taken: Vec<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
    for output in outputs {
        let (name, place) = (output.display(), place_of(output));
        if output.is_dir() {
            return Err(bad_input(format!("{name} is a folder: name a file to write")));
        }
        let is_device = output.exists() && !output.is_file();
        if taken.contains(&place) && !is_device {
            return Err(bad_input(format!(
                "{name} is named twice and would be overwritten: give each output a file of its own"
            )));
        }
        taken.push(place);
    }
    Ok(())
}

fn place_of(file: &Path) -> PathBuf {
    fs::canonicalize(file).or_else(|_| path::absolute(file)).unwrap_or_else(|_| file.into())
}
