//! The crate that a game or a script depends on: every solver by name, and [`solve`] and [`hint`]
//! for when you do not care which.
//!
//! ```
//! use tilelab_catalog::{Goal, Puzzle, Shuffler, hint};
//!
//! let goal = Goal::Last.board("3x3".parse()?);
//! let mut board = Shuffler::new(7).solvable(&goal).unwrap();
//! while let Some(hint) = hint(&Puzzle::new(board.clone(), goal.clone())?)? {
//!     println!("slide tile {}: {} moves to go", hint.tile, hint.moves_left);
//!     board.slide(hint.step);
//! }
//! assert_eq!(board, goal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod hint;
mod names;

pub use auto::Auto;
pub use hint::{Hint, HintError, hint};
pub use names::{Catalog, NameError};
pub use tilelab_core::{
    Answer, Board, Goal, Limits, Move, Outcome, Prepared, Puzzle, Search, Shape, Shuffler, Solver,
    Stop, Tile,
};
pub use tilelab_heuristics::TableCache;

/// Answers any puzzle with [`Auto`], on all cores, keeping tables in the user's cache.
///
/// For many boards with one goal, [`prepare`](Solver::prepare) an [`Auto`] once instead.
pub fn solve(puzzle: &Puzzle) -> Result<Answer, Stop> {
    let limits = Limits::default().with_threads(tilelab_core::parallel::available_threads());
    Auto::new(TableCache::for_user()).solve(puzzle, &limits).result
}
