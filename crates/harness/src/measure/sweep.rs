//! Visiting a whole state space, a board at a time against a word of boards at a time.

use tilelab_core::{Goal, Limits, Search, Shape, Shuffler};
use tilelab_word_search::Census;

use super::{bench::Contender, timing::Samples};
use crate::{guarded, memory_use, results::Sweep};

/// `packed-bfs` exhausts the space on an unsolvable board, and `bitset-bfs` does so in a census.
pub(super) fn sweeps(
    shape: Shape,
    contenders: &[Contender],
    limits: &Limits,
    is_thorough: bool,
) -> Vec<Sweep> {
    let (goal, limits) =
        (Goal::Last.board(shape), limits.with_time(None).with_nodes(None).with_threads(1));
    let unsolvable = Shuffler::new(0).unsolvable(&goal);
    let sweep = |contender: &Contender| {
        let visit = || match &*contender.name {
            "bitset-bfs" => {
                Census::take(&goal, &Search::new(&limits)).ok().map(|census| census.total())
            }
            "packed-bfs" if is_thorough || shape.cells() <= 10 => {
                let prepared = guarded::prepare(contender.solver, &goal, &limits);
                let outcome = guarded::run(&prepared, unsolvable.as_ref()?, &limits);
                outcome.result.ok().map(|_| outcome.counters.expanded)
            }
            _ => None,
        };
        let (boards, memory) = memory_use(&limits.memory, visit);
        let (boards, mut samples) = (boards?, Samples::new(3, 0.3));
        while !samples.are_enough() {
            samples.take(1, visit);
        }
        Some(Sweep {
            solver: contender.name.clone(),
            size: shape.to_string(),
            boards,
            time: samples.timing()?,
            peak_bytes: memory.peak,
        })
    };
    contenders.iter().filter_map(sweep).collect()
}
