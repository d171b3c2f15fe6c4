//! Boards and moves as people write them.
//!
//! One [`Reader`] takes every form, with no format flag: nested lists, slashes, digit strings, flat
//! lists, grids with or without a size line, spreadsheets and JSON. That a board is a permutation
//! settles most doubts. Where two readings remain it refuses and names both, because a wrong
//! reading usually gives a plausible answer.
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
//! The text passes through four stages. `lines` decodes bytes. `items` says what each line is, with
//! `row`, `one_line` and `brackets`. `layout` makes a board of rows, with `header` and `grid` to
//! say where it begins and ends. `reader` adds what spans boards: titles, case counts and goals.

mod brackets;
mod columns;
mod entry;
mod error;
mod grid;
mod header;
mod items;
mod layout;
mod lines;
mod moves;
mod nested;
mod one_line;
mod positions;
mod reader;
mod row;
mod shaping;
mod solution;
mod write;

pub use entry::{Entry, GoalChoice};
pub use error::ReadError;
pub use lines::decode;
pub use moves::{MoveStyle, MovesError, WrittenMoves};
pub use reader::{Reader, read_board};
pub use solution::WrittenSolution;
pub use write::grid_lines;

/// The longest line, in bytes.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;
/// The longest number or word, in bytes.
pub(crate) const MAX_TOKEN_BYTES: usize = 256;
/// The deepest nesting of brackets.
pub(crate) const MAX_NESTING: usize = 16;
/// The most values between one pair of outermost brackets, which are held in memory together.
pub(crate) const MAX_BRACKETED_VALUES: usize = 500_000;
