//! Choosing a heuristic at run time.

use tilelab_core::{Board, MAX_CELLS, Search, Stop};
use tilelab_word_search::PatternSpace;

use crate::{Estimator, LinearConflict, Manhattan, Misplaced, PatternDatabase, TableCache};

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

/// A [`Heuristic`] that is ready for a goal. Searches match on it once, so that their inner loops
/// are compiled for each kind.
#[allow(missing_docs)]
pub enum Ready {
    Misplaced(Misplaced),
    Manhattan(Manhattan),
    LinearConflict(LinearConflict),
    Pdb(PatternDatabase),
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
    #[doc(hidden)]
    pub fn prepare(&self, goal: &Board, search: &Search) -> Result<Ready, Stop> {
        Ok(match self {
            Heuristic::Misplaced => Ready::Misplaced(Misplaced::new(goal)),
            Heuristic::LinearConflict => Ready::LinearConflict(LinearConflict::new(goal)),
            Heuristic::Pdb(cache) if !goal.shape().is_line() => {
                Ready::Pdb(PatternDatabase::new(goal, cache, search)?)
            }
            // In a single row or column Manhattan distance is exact, so no table can add to it.
            Heuristic::Manhattan | Heuristic::Pdb(_) => Ready::Manhattan(Manhattan::new(goal)),
        })
    }
}

impl Ready {
    /// The estimate for a solvable board.
    pub fn estimate(&self, board: &Board) -> u32 {
        match self {
            Ready::Misplaced(estimator) => estimator.estimate(board),
            Ready::Manhattan(estimator) => estimator.estimate(board),
            Ready::LinearConflict(estimator) => estimator.estimate(board),
            Ready::Pdb(estimator) => estimator.estimate(board),
        }
    }
}
