//! IDA*: A*'s guarantee in the memory of one path.
//!
//! **Idea.** Search depth first, and turn back wherever `g + h` exceeds a bound. If the goal was not
//! found, raise the bound and start over (Korf, 1985). Each pass is several times the size of the
//! one before, so the repetition costs little.
//!
//! **Cost.** Almost no memory, and a few nanoseconds a node, but a board is visited once for every
//! path that leads to it. It trusts parity, since on an unsolvable board it would never end.
//!
//! **Choose it** for shortest paths on 4x4 and beyond, with the strongest heuristic you can afford.
//! On several threads it splits one board's tree. It takes any shape that its heuristic takes.
//!
//! Read `passes.rs` and `in_place.rs` first: they are the whole algorithm. `branch_free.rs` walks
//! the same tree faster for the simplest heuristics, and `batched.rs` hides the wait for memory
//! behind a pattern database.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//! use tilelab_heuristics::Heuristic;
//! use tilelab_idastar::IdaStar;
//!
//! let board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15".parse()?;
//! let solver = IdaStar::new(Heuristic::Manhattan);
//! let outcome = solver.solve(&Puzzle::toward(board, Goal::First), &Limits::default());
//! assert_eq!(outcome.result?.length(), Some(45));
//! assert_eq!(outcome.counters.generated, 546_344); // as Korf published
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton;
mod batched;
mod branch_free;
mod in_place;
mod passes;
mod split;

use batched::Batched;
use branch_free::BranchFree;
use in_place::InPlace;
use passes::Engine;
use tilelab_core::{Answer, Board, Info, Prepared, Promise, Search, Solver, Stop};
use tilelab_heuristics::{Estimator, Heuristic, Ready, TileCost};

/// The `idastar` solvers.
#[derive(Clone, Debug)]
pub struct IdaStar {
    heuristic: Heuristic,
}

type Passes = dyn Fn(&Board, &mut Search, &mut usize) -> Result<Answer, Stop> + Send + Sync;

/// IDA* that is ready for a goal, for callers that want to know how far an unfinished search got.
pub struct Deepening(Box<Passes>);

impl IdaStar {
    /// IDA* with the given heuristic.
    pub fn new(heuristic: Heuristic) -> IdaStar {
        IdaStar { heuristic }
    }

    /// IDA* with an estimator of your own, which must be admissible for paths to be shortest.
    pub fn prepare_with(goal: &Board, estimator: impl Estimator) -> Prepared {
        Deepening::new(goal, InPlace::new(goal, estimator)).into_prepared(goal)
    }

    /// Like [`Solver::prepare`], with a result that also reports lower bounds.
    pub fn deepening(&self, goal: &Board, search: &Search) -> Result<Deepening, Stop> {
        self.info().admit(goal.shape())?;
        Ok(match self.heuristic.prepare(goal, search)? {
            Ready::Misplaced(costs) => Deepening::for_tile_costs(goal, costs),
            Ready::Manhattan(costs) => Deepening::for_tile_costs(goal, costs),
            Ready::LinearConflict(estimator) => Deepening::new(goal, InPlace::new(goal, estimator)),
            Ready::Pdb(database) => Deepening::new(goal, Batched::new(goal, database)),
        })
    }
}

impl Solver for IdaStar {
    fn info(&self) -> Info {
        let cost = match self.heuristic {
            Heuristic::Pdb(_) => "cached tables (200 MiB for 4x4), then the fewest nodes",
            _ => "stores one path, and revisits boards",
        };
        let info = Info::new(format!("idastar:{}", self.heuristic.name()), Promise::Shortest, cost);
        info.up_to(self.heuristic.max_cells()).relying_on_parity()
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        Ok(self.deepening(goal, search)?.into_prepared(goal))
    }
}

impl Deepening {
    /// Answers a board. Before each pass, `lower_bound` is raised to what the passes have proven.
    pub fn solve(
        &self,
        start: &Board,
        search: &mut Search,
        lower_bound: &mut usize,
    ) -> Result<Answer, Stop> {
        self.0(start, search, lower_bound)
    }

    fn new(goal: &Board, engine: impl Engine + Send + 'static) -> Deepening {
        let goal = goal.clone();
        Deepening(Box::new(move |start, search, lower_bound| {
            if !tilelab_parity::is_solvable(start, &goal) {
                return Ok(Answer::Unsolvable);
            }
            Ok(Answer::shortest(passes::deepen(&engine, start, &goal, search, lower_bound)?))
        }))
    }

    fn for_tile_costs(goal: &Board, costs: impl TileCost) -> Deepening {
        match goal.shape().cells() {
            ..=branch_free::MAX_CELLS => Deepening::new(goal, BranchFree::new(goal, costs)),
            _ => Deepening::new(goal, InPlace::new(goal, costs)),
        }
    }

    fn into_prepared(self, goal: &Board) -> Prepared {
        Prepared::new(goal, move |start, _, search| self.solve(start, search, &mut 0))
    }
}
