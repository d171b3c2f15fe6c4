//! Boards and moves as people write them.
//!
//! One [`Reader`] takes every form: nested lists, slashes, digit strings, flat lists, grids, tables
//! and JSON. That a board is a permutation settles most doubts. A wrong reading usually gives a
//! plausible answer, so where another one remains, the reader refuses or gives a [`Note`].
//!
//! ```
//! use tilelab_notation::{Reader, read_board};
//!
//! assert_eq!(read_board("board = [[1,2,3],[4,0,5]]", None)?.to_string(), "1 2 3/4 0 5");
//!
//! let file = "Homework\n123405\n123455\n";
//! let boards: Vec<_> = Reader::new("hw.txt", file.as_bytes()).collect();
//! assert!(boards[0].is_ok());
//! let error = boards[1].as_ref().unwrap_err().to_string();
//! assert!(error.starts_with("hw.txt:3:6: tile 5 appears twice and the blank is missing"));
//! # Ok::<(), tilelab_notation::ReadError>(())
//! ```
//!
//! `text` turns bytes into lines, and `reader` feeds them to the parser of one form: `table`, or
//! `sequence` for boards that follow each other. There `item` says what each line is, `record` what
//! heads a board, and `extent` where it ends. Every form makes its board in `shaping`, from cells
//! that `symbols` explains.
//! No parser waits for input: it says that it needs more, and `reader` and `live` do the waiting.

mod brackets;
mod entry;
mod error;
mod extent;
mod item;
mod live;
mod moves;
mod nested;
mod notes;
mod reader;
mod record;
mod row;
mod sequence;
mod shaping;
mod solution;
mod symbols;
mod table;
mod text;
mod write;

pub use entry::{Entry, GoalChoice, InputFormat, pairs};
pub use error::ReadError;
pub use moves::{MoveStyle, MovesError, WrittenMoves};
pub use notes::{Note, NoteKind};
pub use reader::{Reader, read_board};
pub use solution::WrittenSolution;
pub use text::decode;
pub use write::grid_lines;

/// The longest line, in bytes.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;
/// The longest number or word, in bytes.
pub(crate) const MAX_TOKEN_BYTES: usize = 256;
/// The deepest nesting of brackets.
pub(crate) const MAX_NESTING: usize = 16;
/// The most values between one pair of outermost brackets, which are held in memory together.
pub(crate) const MAX_BRACKETED_VALUES: usize = 500_000;
