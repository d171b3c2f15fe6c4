//! The next move, for a game's hint button.

use tilelab_core::{Move, Puzzle, Stop, Tile};

/// The first move of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The tile to slide.
    pub tile: Tile,
    /// The same move as the blank makes it, for [`Board::slide`](tilelab_core::Board::slide).
    pub step: Move,
    /// The moves left, this one included.
    pub moves_left: usize,
    /// Whether no solution is shorter. Always so up to 16 cells.
    pub is_shortest: bool,
}

/// Why there is no hint for an unsolved board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// No move helps.
    #[error("the board is unsolvable")]
    Unsolvable,
    /// The search gave up.
    #[error("the search {0}")]
    Stopped(#[from] Stop),
}

/// What to do next, by [`solve`](crate::solve), or `None` if the board is solved.
///
/// Where hints are not shortest, each may come from another solution, so following them one by one
/// need not end. Keep the whole path from `solve` for such boards.
pub fn hint(puzzle: &Puzzle) -> Result<Option<Hint>, HintError> {
    let answer = crate::solve(puzzle)?;
    let moves = answer.moves().ok_or(HintError::Unsolvable)?;
    Ok(moves.first().and_then(|&step| {
        let tile = puzzle.start().clone().slide(step)?;
        Some(Hint { tile, step, moves_left: moves.len(), is_shortest: answer.is_shortest() })
    }))
}
