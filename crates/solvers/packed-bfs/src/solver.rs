//! The two searches as solvers.

use tilelab_core::{
    Board, Family, Info, Limit, Prepared, Promise, Search, Solver, Stop, packed::Word,
};

use crate::{breadth_first, tuned};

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
            PackedBfs::Tuned => ("packed-bfs", "stores every nearer board, most in 4 bits"),
            PackedBfs::Plain => ("packed-bfs:plain", "stores every nearer board, in one hash map"),
        };
        Info::new(name, Promise::Shortest, cost)
            .in_family(Family::BreadthFirst)
            .up_to(u128::MAX_CELLS)
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        Ok(match (self, goal.shape().cells() <= u64::MAX_CELLS) {
            (PackedBfs::Tuned, true) => Prepared::new(goal, tuned::breadth_first::<u64>),
            (PackedBfs::Tuned, false) => Prepared::new(goal, tuned::breadth_first::<u128>),
            (PackedBfs::Plain, true) => Prepared::new(goal, breadth_first::<u64>),
            (PackedBfs::Plain, false) => Prepared::new(goal, breadth_first::<u128>),
        })
    }

    fn visit_all(&self, root: &Board, search: &mut Search) -> Option<Result<u64, Limit>> {
        let fits = *self == PackedBfs::Tuned && root.shape().cells() <= u64::MAX_CELLS;
        fits.then(|| tuned::visit_all::<u64>(root, search))
    }
}
