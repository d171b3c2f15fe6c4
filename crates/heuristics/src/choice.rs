//! Choosing a heuristic at run time.

use tilelab_core::{Board, MAX_CELLS, Search, Stop};
use tilelab_word_search::PatternSpace;

use crate::{
    Estimator, LinearConflict, Manhattan, Misplaced, PatternDatabase, TableCache, TableWatch,
    TileCost,
};

/// One of the built-in heuristics, before its goal is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Heuristic {
    /// [`Misplaced`].
    Misplaced,
    /// [`Manhattan`].
    Manhattan,
    /// [`LinearConflict`].
    LinearConflict,
    /// [`PatternDatabase`], with the place to keep its tables.
    Pdb(TableCache),
}

/// A [`Heuristic`] that is ready for a goal.
pub struct Ready(Kind);

enum Kind {
    Misplaced(Misplaced),
    Manhattan(Manhattan),
    LinearConflict(LinearConflict),
    Pdb(PatternDatabase),
}

/// A search that is compiled anew for each kind of estimator, so that its inner loop makes no
/// indirect call. [`Ready::guide`] calls one of these methods.
pub trait Guided: Sized {
    /// The search, once it has its estimator.
    type Output;

    /// Takes an estimator of any kind.
    fn by(self, estimator: impl Estimator) -> Self::Output;

    /// For a search that can do better when the estimate is a sum over the tiles.
    fn by_tile_costs(self, costs: impl TileCost) -> Self::Output {
        self.by(costs)
    }

    /// For a search that can do better when the estimate comes from large tables.
    fn by_database(self, database: PatternDatabase) -> Self::Output {
        self.by(database)
    }
}

impl Heuristic {
    /// Every heuristic, weakest first.
    pub fn all(cache: &TableCache) -> Vec<Heuristic> {
        use Heuristic::*;
        vec![Misplaced, Manhattan, LinearConflict, Pdb(cache.clone())]
    }

    /// The name that the command line uses.
    pub fn name(&self) -> &'static str {
        match self {
            Heuristic::Misplaced => "misplaced",
            Heuristic::Manhattan => "manhattan",
            Heuristic::LinearConflict => "linear-conflict",
            Heuristic::Pdb(_) => "pdb",
        }
    }

    /// The largest board it takes.
    pub fn max_cells(&self) -> usize {
        if matches!(self, Heuristic::Pdb(_)) { PatternSpace::MAX_CELLS } else { MAX_CELLS }
    }

    /// Gets ready for `goal`, loading or building tables if it has any.
    pub fn prepare(&self, goal: &Board, search: &Search) -> Result<Ready, Stop> {
        Ok(Ready(match self {
            Heuristic::Misplaced => Kind::Misplaced(Misplaced::new(goal)),
            Heuristic::LinearConflict => Kind::LinearConflict(LinearConflict::new(goal)),
            Heuristic::Pdb(cache) if !goal.shape().is_line() => {
                Kind::Pdb(PatternDatabase::new(goal, cache, search)?)
            }
            // In a single row or column Manhattan distance is exact, so no table can add to it.
            Heuristic::Manhattan | Heuristic::Pdb(_) => Kind::Manhattan(Manhattan::new(goal)),
        }))
    }
}

impl Ready {
    /// Hands the estimator to `search`.
    pub fn guide<Search: Guided>(self, search: Search) -> Search::Output {
        match self.0 {
            Kind::Misplaced(costs) => search.by_tile_costs(costs),
            Kind::Manhattan(costs) => search.by_tile_costs(costs),
            Kind::LinearConflict(estimator) => search.by(estimator),
            Kind::Pdb(database) => search.by_database(database),
        }
    }

    /// What notices if its tables are written into while they are in use.
    pub fn watch(&self) -> TableWatch {
        if let Kind::Pdb(database) = &self.0 { database.watch() } else { TableWatch::default() }
    }

    /// The estimate for a solvable board.
    pub fn estimate(&self, board: &Board) -> u32 {
        match &self.0 {
            Kind::Misplaced(estimator) => estimator.estimate(board),
            Kind::Manhattan(estimator) => estimator.estimate(board),
            Kind::LinearConflict(estimator) => estimator.estimate(board),
            Kind::Pdb(estimator) => estimator.estimate(board),
        }
    }
}
