//! Breadth-first search from both ends.
//!
//! **Idea.** The number of boards grows exponentially with depth, so two searches of half the depth
//! are far smaller than one of the whole. Grow whichever side has the smaller frontier by one
//! layer, until a new board is one that the other side has reached.
//!
//! **Cost.** About the square root of what one-sided search stores, while the space is still
//! growing. On an unsolvable board the sides never meet: one must run dry, and by then the other
//! has done as much, so it costs nearly twice the one-sided search.
//!
//! **Choose it** when there is one goal, moves can be undone, and you have no good heuristic. This
//! file has the plain search, which takes any shape and shares no search code with `packed-bfs`.
//! `tuned.rs` expands the same boards, and takes up to 25 cells.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
//! let answer = tilelab_bidirectional_bfs::BidirectionalBfs.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod solver;
mod tuned;

use std::collections::{HashMap, VecDeque};

pub use solver::{BidirectionalBfs, PlainBidirectionalBfs};
use tilelab_core::{Answer, Board, Fate, Move, Node, Rule, Search, Side, Stop};

const RULE: Rule = Rule::new(
    "A whole layer, oldest first, from the side with fewer boards waiting. A tie goes to the start.",
);

/// A breadth-first search from one end.
struct Half {
    side: Side,
    /// The newest layer, whose boards are all `depth` moves from this end.
    frontier: VecDeque<Board>,
    depth: u32,
    /// Every board seen from this end, with the move that first reached it.
    reached_by: HashMap<Board, Option<Move>>,
}

fn meet_in_the_middle(start: &Board, goal: &Board, search: &mut Search) -> Result<Answer, Stop> {
    let (mut forward, mut backward) = (Half::new(start, Side::Start), Half::new(goal, Side::Goal));
    search.begin()?;
    search.follow(RULE);
    if start == goal {
        return Ok(Answer::shortest(Vec::new()));
    }
    search.count(0, 1)?; // the goal, which is the other root

    while !forward.frontier.is_empty() && !backward.frontier.is_empty() {
        let (this, other) = match forward.frontier.len() <= backward.frontier.len() {
            true => (&mut forward, &backward),
            false => (&mut backward, &forward),
        };
        // Growing by a whole layer at a time is what puts the first meeting on a shortest path.
        let mut layer = std::mem::take(&mut this.frontier);
        this.depth += 1;
        while let Some(board) = layer.pop_front() {
            search.expand(|| Node::new(board.clone(), this.depth - 1).on_side(this.side));
            for (step, child) in board.successors() {
                let is_new = !this.reached_by.contains_key(&child);
                let node = || Node::new(child.clone(), this.depth).on_side(this.side);
                search.generate(Fate::new_if(is_new), node)?;
                if is_new {
                    this.reached_by.insert(child.clone(), Some(step));
                    search.store_boards(this.reached_by.len() + other.reached_by.len(), &child)?;
                    if other.reached_by.contains_key(&child) {
                        let mut path = forward.path_to(&child);
                        path.extend(Move::undo(&backward.path_to(&child)));
                        return Ok(Answer::shortest(path));
                    }
                    this.frontier.push_back(child);
                }
            }
            this.show_frontier(&layer, search);
            other.show_frontier(&VecDeque::new(), search);
        }
    }
    Ok(Answer::Unsolvable)
}

impl Half {
    fn new(root: &Board, side: Side) -> Half {
        let reached_by = HashMap::from([(root.clone(), None)]);
        Half { side, frontier: VecDeque::from([root.clone()]), depth: 0, reached_by }
    }

    /// Shows what is left of the layer being expanded, and then the newest one.
    fn show_frontier(&self, parents: &VecDeque<Board>, search: &mut Search) {
        let node = |board: &Board, depth| Node::new(board.clone(), depth).on_side(self.side);
        search.show_frontier(self.side, parents.len() + self.frontier.len(), || {
            let newest = self.frontier.iter().map(|board| node(board, self.depth));
            parents.iter().map(|board| node(board, self.depth - 1)).chain(newest)
        });
    }

    fn path_to(&self, board: &Board) -> Vec<Move> {
        board.trace_back(|board| self.reached_by[board])
    }
}
