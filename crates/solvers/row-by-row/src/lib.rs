//! Solving by recipe, the way a person does.
//!
//! **Idea.** Bring the tiles of the top row home one by one and never touch them again. What is left
//! is a smaller puzzle. Peel a row or a column, whichever is shorter, until a 2x2 corner remains
//! (Parberry, 1995). Tiles travel diagonally where they can, at three moves a step instead of five.
//!
//! **Cost.** Time in proportion to the path, which averages under 8/3 n³ moves on a random n by n
//! board, about four times its Manhattan distance. It trusts parity for "unsolvable",
//! and its paths prove parity's "solvable".
//!
//! **Choose it** when any path will do, or the board is beyond search. It takes any shape.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Shuffler, Solver};
//!
//! let goal = Goal::Last.board("30x30".parse()?);
//! let mut board = Shuffler::new(1).solvable(&goal).unwrap();
//! let puzzle = Puzzle::new(board.clone(), goal.clone())?;
//! let answer = tilelab_row_by_row::RowByRow.solve(&puzzle, &Limits::default()).result?;
//! board.replay(answer.moves().unwrap())?;
//! assert_eq!(board, goal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod recipe;
mod router;
mod site;

use tilelab_core::{Answer, BLANK, Board, Info, Prepared, Promise, Search, Solver, Stop};

/// The `row-by-row` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowByRow;

impl Solver for RowByRow {
    fn info(&self) -> Info {
        let cost = "linear in its path, of about 2.7 n³ moves on n by n";
        Info::new("row-by-row", Promise::SomePath, cost).relying_on_parity()
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        Ok(Prepared::new(goal, |start, goal, search| {
            if !tilelab_parity::is_solvable(start, goal) {
                return Ok(Answer::Unsolvable);
            }
            search.begin()?;
            let moves = recipe::solve(start, goal, search)?;
            Ok(Answer::Path { moves, lower_bound: manhattan_distance(start, goal) })
        }))
    }
}

fn manhattan_distance(start: &Board, goal: &Board) -> usize {
    let homes = goal.cells_by_tile();
    let tiles = start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != BLANK);
    tiles.map(|(cell, &tile)| start.shape().distance(cell, homes[usize::from(tile)])).sum()
}
