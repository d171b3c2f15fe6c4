//! The searches of a first course in AI, which differ only in their frontier.
//!
//! **Idea.** Take a board from the frontier, and add those of its children that were never reached
//! before. A queue makes that breadth-first search, a stack depth-first search, the least `g` first
//! uniform-cost search, and the least `h` first greedy search. `frontier.rs` has the three containers,
//! and `deepening.rs` has iterative deepening, which needs none.
//!
//! **Cost.** Every board that is reached is kept.
//!
//! **Choose them** to compare counts with a course's reference, which depend on its [`Conventions`].
//!
//! ```
//! use tilelab_core::{Goal, Limits, Move::*, Puzzle, Solver};
//! use tilelab_textbook::{Conventions, Method, Textbook};
//!
//! let puzzle = Puzzle::toward("1 2 5/3 4 0/6 7 8".parse()?, Goal::First);
//! let conventions = Conventions::default().with_order([Up, Down, Left, Right]).unwrap();
//! let outcome = Textbook::new(Method::BreadthFirst, conventions).solve(&puzzle, &Limits::default());
//! assert_eq!(outcome.counters.expanded, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conventions;
mod deepening;
mod frontier;
mod solver;

use std::collections::HashMap;

pub use conventions::{Conventions, GoalTest};
use frontier::Frontier;
pub use solver::{Method, Textbook};
use tilelab_core::{Board, Fate, Limit, Move, Node, Search, Side};

/// A path from `start` to `goal`, if there is one. `node` makes a node of a board and its depth.
fn graph_search(
    start: &Board,
    goal: &Board,
    mut frontier: impl Frontier,
    node: impl Fn(Board, u32) -> Node,
    conventions: Conventions,
    search: &mut Search,
) -> Result<Option<Vec<Move>>, Limit> {
    // Every move costs 1, so uniform-cost search never finds a cheaper way to a board that is waiting.
    let mut reached_by = HashMap::from([(start.clone(), None)]);
    frontier.add(vec![node(start.clone(), 0)]);
    let mut waiting = 1;
    search.begin()?;
    search.follow(frontier.rule());

    while let Some(parent) = frontier.take() {
        if parent.board == *goal {
            return Ok(Some(goal.trace_back(|board| reached_by[board])));
        }
        search.expand(|| parent.clone());
        let mut children = Vec::new();
        for (step, board) in conventions.successors(&parent.board) {
            let is_new = !reached_by.contains_key(&board);
            search.generate(Fate::new_if(is_new), || node(board.clone(), parent.depth + 1))?;
            if is_new {
                reached_by.insert(board.clone(), Some(step));
                search.store_boards(reached_by.len(), &board)?;
                if conventions.goal_test == GoalTest::Generation && board == *goal {
                    return Ok(Some(goal.trace_back(|board| reached_by[board])));
                }
                children.push(node(board, parent.depth + 1));
            }
        }
        waiting = waiting - 1 + children.len();
        frontier.add(children);
        search.show_frontier(Side::Start, waiting, || frontier.in_order().cloned());
    }
    Ok(None)
}
