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
use tilelab_core::{Answer, Board, Fate, Move, Node, Ranking, Rule, Search, Side, Stop};

const RULE: Rule = Rule::new(
    "The least f. Among equals the greatest g, and then the board that is last in dictionary order.",
)
.ranking_by(Ranking::SUM);

/// The shortest way to a board that is known so far.
struct Reached {
    g: u32,
    by: Option<Move>,
    is_expanded: bool,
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
    let mut reached =
        HashMap::from([(start.clone(), Reached { g: 0, by: None, is_expanded: false })]);
    let mut waiting = 1;
    search.begin()?;
    search.follow(RULE);

    while let Some((_, g, board)) = frontier.pop() {
        // Only when the goal leaves the frontier is it certain that no shorter path is waiting.
        if board == *goal {
            return Ok(Answer::shortest(goal.trace_back(|board| reached[board].by)));
        }
        let Some(known) = reached.get_mut(&board).filter(|known| known.g == g) else {
            continue; // a shorter way here was found after this entry was added
        };
        known.is_expanded = true;
        waiting -= 1;
        search.expand(|| Node::new(board.clone(), g).estimated(h(&board)));
        for (step, child) in board.successors() {
            let fate = match reached.get(&child) {
                None => Fate::New,
                Some(known) if g + 1 < known.g => Fate::Shorter,
                Some(_) => Fate::Seen,
            };
            search.generate(fate, || Node::new(child.clone(), g + 1).estimated(h(&child)))?;
            if fate != Fate::Seen {
                let way = Reached { g: g + 1, by: Some(step), is_expanded: false };
                let before = reached.insert(child.clone(), way);
                waiting += usize::from(before.is_none_or(|known| known.is_expanded));
                search.store_boards(reached.len(), &child)?;
                frontier.push((Reverse(g + 1 + h(&child)), g + 1, child));
            }
        }
        search.show_frontier(Side::Start, waiting, || {
            let mut copy = BinaryHeap::from_iter(&frontier);
            std::iter::from_fn(move || copy.pop())
                .filter(|(_, g, board)| *g == reached[board].g)
                .map(|(Reverse(f), g, board)| Node::new(board.clone(), *g).estimated(f - g))
        });
    }
    Ok(Answer::Unsolvable)
}
