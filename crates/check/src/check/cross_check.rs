//! Holding solvers to each other, on boards too hard for the oracle.

use std::collections::HashMap;

use tilelab_core::Answer;

use super::run::{Mark, Record, Reply};
use crate::Truth;

/// Where the distance is unknown, a claim to be shortest fails if another solver's path is shorter,
/// and a bare length fails if it differs from the shortest path that anybody claims.
pub(super) fn cross_check(records: &mut [Record]) {
    let mut best: HashMap<(usize, Option<usize>), (usize, bool)> = HashMap::new();
    for reply in records.iter().flat_map(|record| &record.unconfirmed) {
        if let Ok(answer @ Answer::Path { moves, .. }) = &reply.said {
            let found = (moves.len(), !answer.is_shortest());
            best.entry((reply.group, reply.index))
                .and_modify(|best| *best = found.min(*best))
                .or_insert(found);
        }
    }
    for record in records {
        for reply in std::mem::take(&mut record.unconfirmed) {
            let (Some(&(shortest, is_unproven)), Ok(answer), Some(index)) =
                (best.get(&(reply.group, reply.index)), &reply.said, reply.index)
            else {
                continue;
            };
            let is_contradicted =
                |length: usize| length > shortest || (length < shortest && !is_unproven);
            if answer.is_shortest() && answer.length().is_some_and(is_contradicted) {
                record.marks[reply.group][index] = Mark::Failed;
                let truth = if is_unproven { Truth::Solvable } else { Truth::Distance(shortest) };
                record.keep_wrong(Reply { truth, ..reply });
            }
        }
    }
}
