//! A*: always take up the board that looks best.
//!
//! **Idea.** Rank each board by `f = g + h`, the moves made plus an estimate of those left, and
//! expand the least. If `h` never overestimates, the first path to the goal is a shortest one. With
//! a weight `w`, boards are ranked by `g + w·h`: the search heads for the goal more greedily, and
//! the path is at most `w` times the shortest.
//!
//! **Cost.** No board is expanded twice, but every one is kept, so memory runs out before time
//! does. It trusts parity, since an unsolvable board would cost the whole space.
//!
//! **Choose it** when the search fits in memory and many paths lead to the same boards, or with a
//! weight when a good path now beats the best path later. It takes any shape.
//!
//! This file has the plain search, and `tuned.rs` the fast one, which also takes a weight.
//!
//! ```
//! use tilelab_astar::AStar;
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//! use tilelab_heuristics::Heuristic;
//!
//! let puzzle = Puzzle::toward("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
//! let answer = AStar::new(Heuristic::Manhattan).solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod solver;
mod tuned;

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

pub use solver::{AStar, PlainAStar};
use tilelab_core::{Answer, Board, Fate, Move, Node, Search, Stop};

/// The shortest way to a board that is known so far.
struct Reached {
    g: u32,
    by: Option<Move>,
}

fn a_star(
    start: &Board,
    goal: &Board,
    h: impl Fn(&Board) -> u32,
    search: &mut Search,
) -> Result<Answer, Stop> {
    if !tilelab_parity::is_solvable(start, goal) {
        return Ok(Answer::Unsolvable);
    }
    // The heap gives the least f first, and among equals the greatest g, which has least left to do.
    let mut frontier = BinaryHeap::from([(Reverse(h(start)), 0, start.clone())]);
    let mut reached = HashMap::from([(start.clone(), Reached { g: 0, by: None })]);
    search.begin()?;

    while let Some((_, g, board)) = frontier.pop() {
        // Only when the goal leaves the frontier is it certain that no shorter path is waiting.
        if board == *goal {
            return Ok(Answer::shortest(goal.trace_back(|board| reached[board].by)));
        }
        if g > reached[&board].g {
            continue; // a shorter way here was found after this entry was added
        }
        search.expand(|| Node::new(board.clone(), g).estimated(h(&board)));
        for (step, child) in board.successors() {
            let is_shorter = reached.get(&child).is_none_or(|known| g + 1 < known.g);
            let node = || Node::new(child.clone(), g + 1).estimated(h(&child));
            search.generate(Fate::new_if(is_shorter), node)?;
            if is_shorter {
                reached.insert(child.clone(), Reached { g: g + 1, by: Some(step) });
                search.store_boards(reached.len(), &child)?;
                frontier.push((Reverse(g + 1 + h(&child)), g + 1, child));
            }
        }
    }
    Ok(Answer::Unsolvable)
}
