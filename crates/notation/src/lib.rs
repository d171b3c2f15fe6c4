//! Boards and moves as people write them.
//!
//! One [`Reader`] takes every form: nested lists, slashes, digit strings, flat lists, grids, tables
//! and JSON. A wrong reading usually gives a plausible answer, so it keeps to two rules:
//!
//! 1. Nothing that could be a board is dropped.
//! 2. A reading is taken only if it is the only one. Otherwise the board is an error, whose
//!    [`Advice`] has the option that picks each reading.
//!
//! ```
//! use tilelab_notation::Reader;
//!
//! let file = "Homework\n123405\n123455\n";
//! let boards: Vec<_> = Reader::new("hw.txt", file.as_bytes()).collect();
//! assert!(boards[0].is_ok());
//! let error = boards[1].as_ref().unwrap_err().to_string();
//! assert!(error.starts_with("hw.txt:3:6: tile 5 appears twice and the blank is missing"));
//! ```
//!
//! The way from bytes to a board:
//!
//! | Step | Modules |
//! |---|---|
//! | Bytes become lines, and the format is chosen once | `lines`, `format` |
//! | A table or JSON gives records, whose fields have roles | `table`, `json`, `python`, `value`, `roles`, `record` |
//! | Free text gives the lines of each board, among titles, sizes and goals | `free_text`, `items`, `grids`, `ids`, `positions` |
//! | The text of a board becomes cells, and those a board | `plain`, `board_text`, `brackets`, `cells`, `shaping` |
//! | The board is held to the rest of the input | `preamble`, `review` |
//!
//! Solutions are read by `moves`, `listed_moves`, `path` and `solution_text`.

mod board_text;
mod brackets;
mod cells;
mod entry;
mod error;
mod format;
mod free_text;
mod grids;
mod ids;
mod items;
mod json;
mod lines;
mod listed_moves;
mod moves;
mod numbering;
mod options;
mod path;
mod plain;
mod positions;
mod preamble;
mod prose;
mod python;
pub mod ranges;
mod reader;
mod record;
mod review;
mod roles;
mod shaping;
mod sides;
mod solution_text;
mod table;
mod value;
mod write;

pub use entry::{Entry, in_pairs, only};
pub use error::{Details, Note, ReadError};
pub use lines::decode;
pub use moves::{MovesError, WrittenMoves, WrittenSolution};
pub use numbering::Numbering;
pub use options::{Advice, Field, InputFormat, ReadOptions, WrittenGoal};
pub use reader::{Reader, read_goal};
pub use write::grid_lines;
