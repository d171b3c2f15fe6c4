//! Iterative deepening: one bounded depth-first pass after another.

use tilelab_core::{Board, Event, Limit, Move, Search};
use tilelab_heuristics::{Estimator, Slide};

use crate::split;

/// The path to the goal, if a pass found it.
pub(crate) type Found = Result<Option<Vec<Move>>, Limit>;

/// A way to make one depth-first pass.
pub(crate) trait Engine: Sync {
    type Estimator: Estimator;

    fn estimator(&self) -> &Self::Estimator;

    /// Looks for the goal below `top`, which is not the goal, among boards with `g + h <= bound`.
    /// A path that it finds begins with `top.path`.
    fn probe(&self, top: &Subtree<Self::Estimator>, bound: u32, search: &mut Search) -> Found;
}

/// The board at the top of a subtree, and the moves that led to it.
pub(crate) struct Subtree<E: Estimator> {
    pub(crate) board: Board,
    pub(crate) memo: E::Memo,
    pub(crate) path: Vec<Move>,
}

/// Below this many nodes so far, a pass is over before threads would have paid for themselves.
const NODES_WORTH_SPLITTING: u64 = 100_000;

/// A shortest path from `start`, which must be solvable.
pub(crate) fn deepen(
    engine: &impl Engine,
    start: &Board,
    goal: &Board,
    search: &mut Search,
    lower_bound: &mut usize,
) -> Result<Vec<Move>, Limit> {
    let nodes_before = search.counters().generated;
    search.begin()?;
    if start == goal {
        return Ok(Vec::new());
    }
    let root = Subtree { board: start.clone(), memo: engine.estimator().memo(start), path: vec![] };
    // Every path is as odd or even as the blank's own distance, so bounds go up in twos.
    let estimate = engine.estimator().value(&root.memo);
    let mut bound =
        estimate + (estimate + start.shape().distance(start.blank(), goal.blank()) as u32) % 2;
    loop {
        *lower_bound = (*lower_bound).max(bound as usize);
        search.show(|| Event::Pass(bound));
        let is_large = search.counters().generated - nodes_before > NODES_WORTH_SPLITTING;
        let found = if is_large && search.limits().threads > 1 && !search.is_observed() {
            split::probe_in_parallel(engine, &root, bound, search)?
        } else {
            engine.probe(&root, bound, search)?
        };
        match found {
            Some(path) => return Ok(path),
            None => bound += 2,
        }
    }
}

impl<E: Estimator> Subtree<E> {
    /// Every child but the one that undoes the last move.
    pub(crate) fn children(&self, estimator: &E) -> impl Iterator<Item = Subtree<E>> {
        let back = self.path.last().map(|step| step.reverse());
        self.board.successors().filter(move |&(step, _)| Some(step) != back).map(|(step, board)| {
            let slide = Slide { step, blank: self.board.blank(), cell: board.blank() };
            let memo = estimator.after(&self.memo, &self.board, slide);
            Subtree { board, memo, path: [&self.path[..], &[step]].concat() }
        })
    }

    /// `g + h`.
    pub(crate) fn cost(&self, estimator: &E) -> u32 {
        self.path.len() as u32 + estimator.value(&self.memo)
    }
}
