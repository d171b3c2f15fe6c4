//! Choosing the cheapest way to an answer.

use std::time::Duration;

use tilelab_astar::AStar;
use tilelab_bitset_bfs::BitsetBfs;
use tilelab_core::{
    Answer, Board, Family, Info, Limit, Move, Prepared, Promise, Search, Solver, Stop,
};
use tilelab_heuristics::{Heuristic, PatternDatabase, TableCache};
use tilelab_idastar::{Deepening, IdaStar};
use tilelab_row_by_row::RowByRow;
use tilelab_search_kit::SharedOnce;

/// Up to here an exact table takes a few milliseconds, less than one hard search.
const EXACT_TABLE_CELLS: usize = 10;
/// Up to here a shortest path is always within reach.
const ALWAYS_SHORTEST_CELLS: usize = 16;
/// How long a larger board gets, unless the limits say.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The nodes to try without tables: about the time of loading them, and a fifth of building them.
const NODES_BEFORE_LOADING: u64 = 300_000;
const NODES_BEFORE_BUILDING: u64 = 10_000_000;
/// The recipe may always spend this much, so that a board of up to about 30x30 gets a path under any limit.
const RECIPE_TIME: Duration = Duration::from_millis(100);
const RECIPE_NODES: u64 = 100_000;
/// Each gives a shorter path than the one before, and takes longer.
const WEIGHTS: [f64; 7] = [10.0, 5.0, 3.0, 2.0, 1.6, 1.4, 1.25];
/// Beyond this even the greediest A* finds nothing on a shuffled board.
const WEIGHTED_SEARCH_CELLS: usize = 100;

/// The `auto` solver: parity first, then the cheapest way to a shortest path.
///
/// | Cells | Method |
/// |---|---|
/// | up to 10 | an exact table |
/// | up to 16 | a short IDA* without tables, so that an easy board never waits; then with them |
/// | more | the same short try; `row-by-row` and weighted A* for a good path; IDA* for the time left |
///
/// On more than 16 cells, reaching a limit gives the best path so far and a lower bound. Which of
/// several shortest paths it gives, and its counters, depend on whether tables were at hand.
#[derive(Clone, Debug)]
pub struct Auto {
    cache: TableCache,
}

impl Auto {
    /// A solver that keeps its tables in `cache`.
    pub fn new(cache: TableCache) -> Auto {
        Auto { cache }
    }
}

impl Solver for Auto {
    fn info(&self) -> Info {
        let cost = "the cheapest method for each board; beyond 16 cells, the best path in 10 s";
        let promise = Promise::ShortestUpTo(ALWAYS_SHORTEST_CELLS);
        Info::new("auto", promise, cost)
            .in_family(Family::Portfolio)
            .relying_on_parity()
            .unrepeatable()
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        if goal.shape().is_line() {
            return RowByRow.prepare(goal, search);
        }
        if goal.shape().cells() <= EXACT_TABLE_CELLS {
            let one_thread = search.remaining().with_threads(1);
            match BitsetBfs::Standard.prepare(goal, &mut Search::new(&one_thread)) {
                Err(Stop::Limit(Limit::Memory)) => {}
                table => return table,
            }
        }
        let methods = Methods {
            goal: goal.clone(),
            cache: self.cache.clone(),
            table_threads: search.limits().threads,
            table_free: IdaStar::new(Heuristic::LinearConflict).deepening(goal, search)?,
            with_tables: SharedOnce::default(),
        };
        Ok(Prepared::new(goal, move |start, goal, search| {
            if !tilelab_parity::is_solvable(start, goal) {
                Ok(Answer::Unsolvable)
            } else if goal.shape().cells() <= ALWAYS_SHORTEST_CELLS {
                methods.shortest(start, search)
            } else {
                methods.best_in_time(start, search)
            }
        }))
    }
}

struct Methods {
    goal: Board,
    cache: TableCache,
    /// Other boards wait for the tables, so they are built on the threads of the whole run.
    table_threads: usize,
    table_free: Deepening,
    /// `None` inside once it is known that there can be no tables.
    with_tables: SharedOnce<Option<Deepening>>,
}

impl Methods {
    fn shortest(&self, start: &Board, search: &mut Search) -> Result<Answer, Stop> {
        if self.with_tables.get().is_none()
            && let Ok(answer) = self.try_without_tables(start, search, &mut 0)
        {
            return Ok(answer);
        }
        search.check()?;
        self.strongest(search)?.solve(start, search, &mut 0)
    }

    fn best_in_time(&self, start: &Board, whole: &mut Search) -> Result<Answer, Stop> {
        let limits = whole.remaining();
        whole.part(&limits.with_time(limits.time.unwrap_or(DEFAULT_TIME)), |search| {
            let mut lower_bound = 0;
            if let Ok(answer) = self.try_without_tables(start, search, &mut lower_bound) {
                return Ok(answer);
            }
            let left = search.remaining();
            let for_recipe = limits
                .with_time(limits.time.and(left.time).map(|time| time.max(RECIPE_TIME)))
                .with_nodes(left.nodes.map(|nodes| nodes.max(RECIPE_NODES)));
            let by_recipe = RowByRow.prepare(&self.goal, search)?.run(start, &for_recipe).result?;
            let mut moves = by_recipe.moves().unwrap_or_default().to_vec();
            self.shorten(start, &mut moves, search);
            let proven =
                self.strongest(search).and_then(|ida| ida.solve(start, search, &mut lower_bound));
            match proven {
                Err(Stop::Limit(limit)) if limit != Limit::Cancelled => {
                    Ok(Answer::Path { moves, lower_bound })
                }
                proven => proven,
            }
        })
    }

    fn try_without_tables(
        &self,
        start: &Board,
        search: &mut Search,
        lower_bound: &mut usize,
    ) -> Result<Answer, Stop> {
        let is_cached = PatternDatabase::is_cached(&self.goal, &self.cache);
        let nodes = if is_cached { NODES_BEFORE_LOADING } else { NODES_BEFORE_BUILDING };
        let left = search.remaining();
        let mut limits = left.with_nodes(left.nodes.unwrap_or(nodes).min(nodes)).with_threads(1);
        // Time must be left for what follows, even for tables that are built on a clock of their own.
        if start.shape().cells() > ALWAYS_SHORTEST_CELLS || limits.preparation_time.is_some() {
            limits.time = limits.time.map(|time| time / 3);
        }
        search.part(&limits, |search| self.table_free.solve(start, search, lower_bound))
    }

    /// Spends up to a third of the time left on ever less greedy weighted A*.
    fn shorten(&self, start: &Board, best: &mut Vec<Move>, search: &mut Search) {
        if start.shape().cells() > WEIGHTED_SEARCH_CELLS {
            return;
        }
        let left = search.remaining();
        let limits = left
            .with_time(left.time.map(|time| time / 3))
            .with_nodes(left.nodes.map(|nodes| nodes / 3));
        let _stops_at_a_limit: Result<(), Stop> = search.part(&limits, |search| {
            for solver in
                WEIGHTS.iter().filter_map(|&w| AStar::new(Heuristic::LinearConflict).weighted(w))
            {
                let answer = solver.prepare(&self.goal, search)?.solve(start, search)?;
                if let Some(moves) = answer.moves().filter(|moves| moves.len() < best.len()) {
                    *best = moves.to_vec();
                }
            }
            Ok(())
        });
    }

    /// IDA* with tables if the shape has them and they fit in memory, or else without.
    fn strongest(&self, search: &mut Search) -> Result<&Deepening, Stop> {
        let with_tables = search.preparing(|search| {
            self.with_tables.get_or_make(search, || {
                let limits = search.remaining().with_threads(self.table_threads);
                let solver = IdaStar::new(Heuristic::Pdb(self.cache.clone()));
                match solver.deepening(&self.goal, &Search::new(&limits)) {
                    Err(Stop::Unsupported(_) | Stop::Limit(Limit::Memory)) => Ok(None),
                    loaded => loaded.map(Some),
                }
            })
        })?;
        Ok(with_tables.as_ref().unwrap_or(&self.table_free))
    }
}
