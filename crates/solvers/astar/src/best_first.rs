//! The search.

use std::collections::hash_map::Entry;

use tilelab_core::{
    Answer, Board, Fate, Move, Node, Search, Stop,
    packed::{PackedMap, map_bytes},
};
use tilelab_heuristics::{Estimator, Slide};

use crate::{open_list::OpenList, state::State};

/// The weight 1.
pub(crate) const WEIGHT_UNIT: u64 = 1000;

struct Open<S, Memo> {
    state: S,
    memo: Memo,
    depth: u32,
    blank: u16,
    reached_by: Option<Move>,
}

/// Duplicates are dropped when they leave the open list, not when they enter it. Most boards never
/// leave, and so are never hashed. With a consistent heuristic the first copy to leave came by a
/// shortest path, or under a weight by one within the promised factor, so none is ever reopened.
pub(crate) fn best_first<S: State, E: Estimator>(
    start: &Board,
    goal: &Board,
    estimator: &E,
    weight: u64,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let (shape, goal_state, memo) = (start.shape(), S::of(goal), estimator.memo(start));
    let first_estimate = estimator.value(&memo) as usize;
    let node = |open: &Open<S, E::Memo>| {
        Node::new(open.state.board(shape), open.depth).estimated(estimator.value(&open.memo))
    };
    let mut closed: PackedMap<S, Option<Move>> = PackedMap::default();
    let mut open = OpenList::new();
    open.push(
        0,
        Open { state: S::of(start), memo, depth: 0, blank: start.blank() as u16, reached_by: None },
    );
    search.begin()?;

    while let Some(best) = open.pop() {
        let Entry::Vacant(entry) = closed.entry(best.state.clone()) else { continue };
        entry.insert(best.reached_by);
        if best.state == goal_state {
            let moves = path_to(goal, &closed);
            let by_weight = (moves.len() as u64 * WEIGHT_UNIT).div_ceil(weight) as usize;
            let at_least = by_weight.max(first_estimate).min(moves.len());
            // All paths between two boards are odd, or all are even.
            let lower_bound = at_least + (moves.len() - at_least) % 2;
            return Ok(Answer::Path { moves, lower_bound });
        }

        search.expand(|| node(&best));
        let (blank, depth) = (usize::from(best.blank), best.depth + 1);
        for step in Move::ALL {
            let Some(cell) = shape.neighbour(blank, step) else { continue };
            if best.reached_by == Some(step.reverse()) {
                continue;
            }
            let memo = estimator.after(&best.memo, &best.state, Slide { step, blank, cell });
            let rank = WEIGHT_UNIT * u64::from(depth) + weight * u64::from(estimator.value(&memo));
            let state = best.state.after(blank, cell);
            let child = Open { state, memo, depth, blank: cell as u16, reached_by: Some(step) };
            let is_new = !(search.is_observed() && closed.contains_key(&child.state));
            search.generate(Fate::new_if(is_new), || node(&child))?;
            open.push(rank, child);
        }
        let stored = closed.len() + open.len();
        let containers = map_bytes::<S, Option<Move>>(closed.len()) + open.bytes();
        search.store(stored, containers + stored * S::heap_bytes(shape))?;
    }
    Ok(Answer::Unsolvable)
}

fn path_to<S: State>(goal: &Board, closed: &PackedMap<S, Option<Move>>) -> Vec<Move> {
    let (mut board, mut path) = (goal.clone(), Vec::new());
    while let Some(step) = closed[&S::of(&board)] {
        board.slide(step.reverse());
        path.push(step);
    }
    path.reverse();
    path
}
