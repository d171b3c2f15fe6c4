//! Testing claims about the shortest length on boards too hard for the oracle.

use std::{collections::HashMap, ops::RangeInclusive};

use tilelab_core::{Answer, Family, Info};

use super::run::{Mark, Record, Reply};
use crate::{
    CheckOptions, Oracle,
    bounds::{contradiction, possible_distances},
    judge::Judge,
};

/// A claim to be shortest fails if it lies outside what is known. Any path that replays is an upper
/// bound, but only a built-in search proves a lower one: a claim alone is no evidence against another.
pub(super) fn cross_check(
    records: &mut [Record],
    solvers: &[Info],
    options: &CheckOptions,
    oracle: &Oracle,
) {
    let mut known: HashMap<(usize, Option<usize>), RangeInclusive<usize>> = HashMap::new();
    let mut narrow = |reply: &Reply, least: usize, most: usize| {
        let range = known.entry((reply.group, reply.index)).or_insert(0..=usize::MAX);
        *range = least.max(*range.start())..=most.min(*range.end());
    };
    let mut bounded = std::collections::HashSet::new();
    let claim = |reply: &Reply, solver: &Info| {
        let answer = reply.said.as_ref().ok().filter(|answer| answer.is_shortest())?;
        answer.length().filter(|_| answer.moves().is_none() || !Judge::of(solver, options).any_path)
    };
    for (record, solver) in records.iter().zip(solvers) {
        let is_built_in = solver.family != Family::Other && !solver.is_outside;
        for reply in &record.unconfirmed {
            if let Ok(Answer::Path { moves, lower_bound }) = &reply.said {
                narrow(reply, if is_built_in { *lower_bound } else { 0 }, moves.len());
            }
            if !is_built_in
                && claim(reply, solver).is_some()
                && bounded.insert((reply.group, reply.index))
            {
                let (least, most) =
                    possible_distances(&reply.start, &reply.goal, oracle.limits()).into_inner();
                narrow(reply, least, most);
            }
        }
    }
    for (record, solver) in records.iter_mut().zip(solvers) {
        for reply in std::mem::take(&mut record.unconfirmed) {
            let claimed = claim(&reply, solver).zip(known.get(&(reply.group, reply.index)));
            // A path is real whatever anybody has proven, so it can only be too long.
            let is_path = reply.said.as_ref().is_ok_and(|answer| answer.moves().is_some());
            let claimed = claimed.filter(|(length, range)| !is_path || length > range.end());
            if let Some((expected, index)) =
                claimed.and_then(|(length, range)| contradiction(length, range)).zip(reply.index)
            {
                record.marks[reply.group][index] = Mark::Failed;
                record.keep_wrong(Reply { expected: Some(expected), ..reply });
            }
        }
    }
}
