//! Whether a board is solvable, by proof and with no search.
//!
//! **Idea.** A move swaps the blank with a tile and takes the blank one step. So the number of
//! swaps that would turn the board into its goal, and the blank's distance from its place, both
//! change between odd and even with every move. At the goal both are zero: if one is odd and the
//! other even, the goal is out of reach. On two or more rows and columns, every other board can be
//! solved (Johnson and Story, 1879). In a single row or column tiles cannot pass each other, so
//! their order decides instead.
//!
//! **Cost.** Linear in the number of cells: swaps are counted from the permutation's cycles. The
//! rule itself is the few lines of [`Board::can_reach`].
//!
//! **Choose it** before any search. It gives no path.
//!
//! ```
//! use tilelab_core::Goal;
//!
//! let board: tilelab_core::Board = "1 2 3/5 4 0".parse()?;
//! let goal = Goal::Last.board(board.shape());
//! assert!(!tilelab_parity::is_solvable(&board, &goal));
//! let why = tilelab_parity::obstacle(&board, &goal).unwrap().to_string();
//! assert!(why.starts_with("It takes 1 swap (5 with 4)"));
//! # Ok::<(), tilelab_core::BoardError>(())
//! ```

mod obstacle;

pub use obstacle::{Obstacle, obstacle, repairing_swap};
use tilelab_core::{Answer, Board, Family, Info, Prepared, Promise, Search, Solver, Stop};

/// The `parity` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parity;

impl Solver for Parity {
    fn info(&self) -> Info {
        let info = Info::new("parity", Promise::Verdict, "linear in the number of cells");
        info.in_family(Family::Proof).relying_on_parity()
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        Ok(Prepared::new(goal, |start, goal, _| {
            Ok(if is_solvable(start, goal) { Answer::Solvable } else { Answer::Unsolvable })
        }))
    }
}

/// Whether some sequence of moves turns `start` into `goal`. Never so if their shapes differ.
pub fn is_solvable(start: &Board, goal: &Board) -> bool {
    start.can_reach(goal)
}
