//! Breadth-first search on boards packed into one integer.
//!
//! **Idea.** The search of `string-bfs`, where a move is a few shifts, a hash is one multiplication
//! and nothing is allocated for a board. [`PackedBfs::Plain`] changes only that, and matches
//! `string-bfs` in every counter. [`PackedBfs::Tuned`] expands the same boards in the same order,
//! but looks for duplicates in one layer only: [`Wave`](tilelab_core::packed::Wave) explains how.
//!
//! **Cost.** Still every board nearer than the goal, though the tuned one shrinks old layers to 4
//! bytes a board. A constant factor buys only a few more moves of depth: on 4x4, about one for each
//! doubling.
//!
//! **Choose it** to exhaust a small space without trusting parity, or to show what representation
//! alone is worth. It takes up to 25 cells.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
//! let answer = tilelab_packed_bfs::PackedBfs::Tuned.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod plain;
mod tuned;

use tilelab_core::{Board, Info, Prepared, Promise, Search, Solver, Stop, packed::Word};

/// The `packed-bfs` solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackedBfs {
    /// `packed-bfs`: a layer at a time.
    #[default]
    Tuned,
    /// `packed-bfs:plain`: one queue and one map.
    Plain,
}

impl Solver for PackedBfs {
    fn info(&self) -> Info {
        let (name, cost) = match self {
            PackedBfs::Tuned => ("packed-bfs", "stores every nearer board, most in 4 bytes"),
            PackedBfs::Plain => ("packed-bfs:plain", "stores every nearer board, in one hash map"),
        };
        Info::new(name, Promise::Shortest, cost).up_to(u128::MAX_CELLS)
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        Ok(match (self, goal.shape().cells() <= u64::MAX_CELLS) {
            (PackedBfs::Tuned, true) => Prepared::new(goal, tuned::breadth_first::<u64>),
            (PackedBfs::Tuned, false) => Prepared::new(goal, tuned::breadth_first::<u128>),
            (PackedBfs::Plain, true) => Prepared::new(goal, plain::breadth_first::<u64>),
            (PackedBfs::Plain, false) => Prepared::new(goal, plain::breadth_first::<u128>),
        })
    }
}
