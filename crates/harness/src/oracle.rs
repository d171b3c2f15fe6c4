//! The right answer for a board that comes without one.

use std::sync::{Arc, Mutex, PoisonError};

use tilelab_catalog::{Catalog, TableCache};
use tilelab_core::{Answer, Board, Limits, Prepared, Puzzle, Stop};

use crate::{Case, Truth, guarded};

/// Up to here an exact table is built in a fraction of a second.
pub(crate) const TABLE_CELLS: usize = 12;
/// Up to here a shortest path is always within reach.
pub(crate) const SEARCH_CELLS: usize = 16;

type Shared = Arc<Result<Prepared, Stop>>;

/// Finds true distances: from an exact table up to 12 cells, by search up to 16, and beyond that
/// where a short search is enough.
///
/// It is not trusted blindly. The plain breadth-first solvers share neither its tables nor its use
/// of parity, so every check of them is also a check of it.
pub struct Oracle {
    catalog: Catalog,
    limits: Limits,
    recent: Mutex<Vec<(Board, Shared)>>,
}

impl Oracle {
    /// An oracle that keeps its pattern tables in `cache`. Time and node limits do not apply to it.
    pub fn new(cache: TableCache, limits: &Limits) -> Oracle {
        // A table in use here would be shared with a solver, and then missing from its memory.
        let unshared = cache.directory().map_or_else(TableCache::in_memory, TableCache::at);
        Oracle {
            catalog: Catalog::new(unshared),
            limits: limits.with_time(None).with_nodes(None),
            recent: Mutex::default(),
        }
    }

    /// The puzzle with its right answer.
    pub fn case(&self, puzzle: Puzzle) -> Case {
        let truth = self.truth(puzzle.start(), puzzle.goal());
        Case::new(puzzle, truth)
    }

    /// The most that can be known cheaply about `start`.
    pub fn truth(&self, start: &Board, goal: &Board) -> Truth {
        if !tilelab_parity::is_solvable(start, goal) {
            return Truth::Unsolvable;
        }
        self.shortest(start, goal)
            .and_then(|answer| answer.length())
            .map_or(Truth::Solvable, Truth::Distance)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A shortest path from a solvable board, if one is within reach.
    pub(crate) fn shortest(&self, start: &Board, goal: &Board) -> Option<Answer> {
        const SHORT_SEARCH_NODES: u64 = 1_000_000;
        let is_large = goal.shape().cells() > SEARCH_CELLS;
        let limits = self.limits.with_threads(1).with_nodes(is_large.then_some(SHORT_SEARCH_NODES));
        guarded::run(&self.prepared(goal), start, &limits).result.ok().filter(Answer::is_shortest)
    }

    fn prepared(&self, goal: &Board) -> Shared {
        const GOALS_KEPT: usize = 4;
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, prepared)) = recent.iter().find(|(known, _)| known == goal) {
            return Arc::clone(prepared);
        }
        let name = match goal.shape().cells() {
            cells if cells <= TABLE_CELLS => "bitset-bfs",
            cells if cells <= SEARCH_CELLS || goal.shape().is_line() => "auto",
            _ => "idastar:linear-conflict",
        };
        let prepare = |name: &str| {
            guarded::prepare(
                &*self.catalog.solver(name).expect("a built-in name"),
                goal,
                &self.limits,
            )
        };
        // Where a table does not fit in memory, a search that needs none is slower but as exact.
        let prepared = Arc::new(prepare(name).or_else(|_| prepare("idastar:linear-conflict")));
        recent.truncate(GOALS_KEPT - 1);
        recent.insert(0, (goal.clone(), Arc::clone(&prepared)));
        prepared
    }
}
