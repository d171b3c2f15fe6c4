//! The right answer for a board that comes without one.

use tilelab_catalog::{Auto, BitsetBfs, Case, Heuristic, IdaStar, Published, TableCache, Truth};
use tilelab_core::{Answer, Board, Limits, Prepared, Puzzle, Solver, Stop};

use crate::{guarded, recent_goals::RecentGoals};

/// Up to here a shortest path is always within reach.
pub(crate) const SEARCH_CELLS: usize = 16;

/// Finds true distances: from an exact table up to 12 cells, by search up to 16, and beyond that
/// where a short search is enough.
///
/// It is not trusted blindly. The plain breadth-first solvers share neither its tables nor its use
/// of parity, so every check of them is also a check of it.
pub struct Oracle {
    cache: TableCache,
    limits: Limits,
    recent: RecentGoals<Result<Prepared, Stop>>,
}

impl Oracle {
    /// Up to this many cells, an exact table is built in a fraction of a second.
    pub const TABLE_CELLS: usize = 12;

    /// Time and node limits do not apply to it.
    pub fn new(cache: TableCache, limits: &Limits) -> Oracle {
        // A table in use here would be shared with a solver, and then missing from its memory.
        let cache = cache.directory().map_or_else(TableCache::in_memory, TableCache::at);
        let limits = limits.with_time(None).with_nodes(None);
        Oracle { cache, limits, recent: RecentGoals::default() }
    }

    pub fn case(&self, puzzle: Puzzle) -> Case {
        let truth = self.truth(puzzle.start(), puzzle.goal());
        Case::new(puzzle, truth)
    }

    /// The most that can be known cheaply about `start`.
    pub fn truth(&self, start: &Board, goal: &Board) -> Truth {
        self.truth_within(start, goal, &self.limits)
    }

    /// The same, giving up on the distance at the time and node limits of `limits`.
    pub(crate) fn truth_within(&self, start: &Board, goal: &Board, limits: &Limits) -> Truth {
        if !start.can_reach(goal) {
            return Truth::Unsolvable;
        }
        // The published distances of these 5x5 boards are far beyond a short search.
        if goal.shape().cells() > SEARCH_CELLS
            && let Ok(puzzle) = Puzzle::new(start.clone(), goal.clone())
            && let Some(published) = Published::of(&puzzle)
        {
            return Truth::Distance(published.length);
        }
        let distance = self.shortest(start, goal, limits).and_then(|answer| answer.length());
        distance.map_or(Truth::Solvable, Truth::Distance)
    }

    pub fn cache(&self) -> &TableCache {
        &self.cache
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A shortest path from a solvable board, if one is within reach.
    pub(crate) fn shortest(&self, start: &Board, goal: &Board, limits: &Limits) -> Option<Answer> {
        let short_search = (goal.shape().cells() > SEARCH_CELLS).then_some(1_000_000);
        let nodes = limits.nodes.into_iter().chain(short_search).min();
        let differs = limits.threads > 1 || nodes != limits.nodes;
        let own = differs.then(|| Limits { threads: 1, nodes, ..limits.clone() });
        let limits = own.as_ref().unwrap_or(limits);
        let slot = self.recent.slot(goal);
        let prepared = slot.get_or_init(|| self.prepare(goal));
        guarded::run(prepared, start, limits).result.ok().filter(Answer::is_shortest)
    }

    fn prepare(&self, goal: &Board) -> Result<Prepared, Stop> {
        let table_free = IdaStar::new(Heuristic::LinearConflict);
        let best: &dyn Solver = match goal.shape().cells() {
            cells if cells <= Oracle::TABLE_CELLS => &BitsetBfs::Standard,
            cells if cells <= SEARCH_CELLS || goal.shape().is_line() => {
                &Auto::new(self.cache.clone())
            }
            _ => &table_free,
        };
        // Where a table does not fit in memory, a search that needs none is slower but as exact.
        guarded::prepare(best, goal, &self.limits)
            .or_else(|_| guarded::prepare(&table_free, goal, &self.limits))
    }
}
