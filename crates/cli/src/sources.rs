//! Tells whether an argument is a board, a file, or `-` for standard input, and opens it.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufReader, Cursor, ErrorKind, IsTerminal, Read},
    iter,
    path::Path,
};

use tilelab_notation::{Entry, Note, ReadError, ReadOptions, Reader};

use crate::exit::{Result, bad_input};

pub(crate) type Entries = Box<dyn Iterator<Item = std::result::Result<Entry, ReadError>> + Send>;

/// The text of an argument that may also name a file or standard input.
pub(crate) fn text_of(input: &OsString) -> Result<String> {
    const MAX_BYTES: u64 = 512 << 20;
    let source: Box<dyn Read> = match File::open(input) {
        _ if input == "-" => Box::new(io::stdin()),
        Ok(file) if !Path::new(input).is_dir() => Box::new(file),
        _ if has_file_ending(input) => {
            return Err(bad_input(format!("{}: no such file", input.display())));
        }
        _ => return Ok(input.to_string_lossy().into_owned()),
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| bad_input(format!("{}: {error}", input.display())))?;
    Ok(tilelab_notation::decode(&bytes).into_owned())
}

/// A board typed without quotes arrives as an argument per cell, or two cells round a slash.
pub(crate) fn joined(inputs: &[OsString]) -> Vec<OsString> {
    let is_cell = |text: &str| {
        let cell = text.trim_matches([',', '[', ']']).to_lowercase();
        (cell.len() <= 3 && !cell.contains(' ')) || cell == "null" || cell == "none"
    };
    let is_piece = |input: &OsString| {
        let text = input.to_string_lossy();
        let cells: Vec<&str> = text.trim().split('/').collect();
        cells.len() <= 2 && cells.into_iter().all(is_cell) && !looks_like_a_path(input)
    };
    let are_files = inputs.iter().all(|input| input == "-" || Path::new(input).exists());
    match inputs.len() > 2 && inputs.iter().all(is_piece) && !are_files {
        true => vec![inputs.join(" ".as_ref())],
        false => inputs.to_vec(),
    }
}

/// Boards have no letters but those of a blank, unless they have spaces, commas or brackets too.
fn looks_like_a_path(input: &OsString) -> bool {
    let text = input.to_string_lossy().to_lowercase().replace("null", "").replace("none", "");
    let has_letters = text.contains(|c: char| c.is_alphabetic() && c != 'x');
    let is_mostly_digits = 3 * text.matches(|c: char| c.is_ascii_digit()).count() >= 2 * text.len();
    let is_one_word = has_letters && !is_mostly_digits && !text.contains([' ', ',', '[', '{', '(']);
    !text.contains('\n') && (is_one_word || has_file_ending(input))
}

/// Such as `.txt`. One letter after a dot is likelier to be a blank or a move.
fn has_file_ending(input: &OsString) -> bool {
    let ending = Path::new(input).extension().unwrap_or_default().as_encoded_bytes();
    ending.len() > 1 && ending.iter().all(u8::is_ascii_alphabetic)
}

/// The boards of one argument.
pub(crate) fn read(input: &OsString, options: &ReadOptions, on_note: fn(Note)) -> Entries {
    let name = input.to_string_lossy();
    let stream = |name: &str, is_typed, bytes: Box<dyn Read + Send>| -> Entries {
        let options = ReadOptions { is_typed, ..options.clone() };
        Box::new(Reader::new(name, bytes).with_options(options).with_notes(on_note))
    };
    let refused = |cause: &str| Box::new(iter::once(Err(ReadError::unopened(&name, cause))));
    match File::open(input) {
        _ if input == "-" => {
            // Each read of a full pipe wakes its writer, so one takes all that a pipe holds.
            let bytes = BufReader::with_capacity(64 << 10, io::stdin());
            stream("standard input", io::stdin().is_terminal(), Box::new(bytes))
        }
        _ if Path::new(input).is_dir() => refused("this is a folder, not a file of boards"),
        Ok(file) => stream(&name, file.is_terminal(), Box::new(file)),
        Err(error) => {
            let bytes = Cursor::new(input.as_encoded_bytes().to_vec());
            let boards = Vec::from_iter(stream("argument", false, Box::new(bytes)));
            let is_board = |read: &std::result::Result<_, ReadError>| {
                read.as_ref().err().is_none_or(|it| !it.advice.is_empty())
            };
            match error.kind() {
                _ if boards.iter().all(is_board) => Box::new(boards.into_iter()),
                ErrorKind::PermissionDenied => refused(&error.to_string()),
                _ if looks_like_a_path(input) => refused("no such file"),
                _ => Box::new(boards.into_iter()),
            }
        }
    }
}
