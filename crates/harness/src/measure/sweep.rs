//! Visiting a whole state space, a board at a time against a word of boards at a time.

use tilelab_core::{Family, Goal, Limits, Search, Shape};

use super::{bench::Contender, timing::Samples};
use crate::{memory_use, results::Sweep};

/// Beyond this many cells, a search that takes one board at a time needs half a minute.
const QUICK_CELLS: usize = 10;

/// Times each solver that can [visit all boards](tilelab_core::Solver::visit_all).
pub(super) fn sweeps(
    shape: Shape,
    contenders: &[Contender],
    limits: &Limits,
    is_thorough: bool,
) -> Vec<Sweep> {
    let (goal, limits) =
        (Goal::Last.board(shape), limits.with_time(None).with_nodes(None).with_threads(1));
    let sweep = |contender: &Contender| {
        let is_quick =
            shape.cells() <= QUICK_CELLS || contender.solver.info().family == Family::Table;
        if !is_quick && !is_thorough {
            return None;
        }
        let visit = || contender.solver.visit_all(&goal, &mut Search::new(&limits))?.ok();
        let (boards, memory) = memory_use(&limits.memory, visit);
        let (boards, mut samples) = (boards?, Samples::new(3, 0.3));
        while !samples.are_enough() {
            samples.take(1, visit);
        }
        Some(Sweep::new(&contender.name, shape, boards, samples.timing()?, memory.peak))
    };
    contenders.iter().filter_map(sweep).collect()
}
