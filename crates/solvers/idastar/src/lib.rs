//! IDA*: A*'s guarantee in the memory of one path.
//!
//! **Idea.** Search depth first, and turn back wherever `g + h` exceeds a bound. If the goal was not
//! found, raise the bound and start over (Korf, 1985). Each pass is several times the size of the
//! one before, so the repetition costs little.
//!
//! **Cost.** Almost no memory, and a few nanoseconds per node, but a board is visited once for every
//! path that leads to it. It trusts parity, since on an unsolvable board it would never end.
//!
//! **Choose it** for shortest paths on 4x4 and beyond, with the strongest heuristic you can afford.
//! On several threads it splits one board's tree. It takes any shape that its heuristic takes.
//!
//! This file has the plain search, and `tuned/` the fast ones.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//! use tilelab_heuristics::Heuristic;
//! use tilelab_idastar::IdaStar;
//!
//! let board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15".parse()?;
//! let solver = IdaStar::new(Heuristic::Manhattan);
//! let outcome = solver.solve(&Puzzle::toward(board, Goal::First), &Limits::default());
//! assert_eq!(outcome.result?.length(), Some(45));
//! assert_eq!(outcome.counters.generated, 546_344); // as Korf published
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod solver;
mod tuned;

pub use solver::{Deepening, IdaStar, PlainIdaStar};
use tilelab_core::{Answer, Board, Event, Fate, Limit, Move, Node, Rule, Search, Stop};

/// The plain search recurses once per move, and a path on a larger board could overflow the stack.
const MAX_PLAIN_CELLS: usize = 100;

fn ida_star(
    start: &Board,
    goal: &Board,
    h: &dyn Fn(&Board) -> u32,
    search: &mut Search,
) -> Result<Answer, Stop> {
    if !tilelab_parity::is_solvable(start, goal) {
        return Ok(Answer::Unsolvable);
    }
    search.begin()?;
    search.follow(Rule::WITHIN_BOUND);
    let mut bound = h(start);
    loop {
        search.show(|| Event::Pass(bound));
        let mut pass = Pass { goal, h, bound, next_bound: u32::MAX, path: Vec::new() };
        if pass.finds_goal_below(start, search)? {
            return Ok(Answer::shortest(pass.path));
        }
        bound = pass.next_bound;
    }
}

/// One depth-first search, which turns back wherever `g + h` is over `bound`.
struct Pass<'a> {
    goal: &'a Board,
    h: &'a dyn Fn(&Board) -> u32,
    bound: u32,
    /// The least `g + h` that was cut off. No path is shorter than that.
    next_bound: u32,
    /// The moves from the start to the present board.
    path: Vec<Move>,
}

impl Pass<'_> {
    fn finds_goal_below(&mut self, board: &Board, search: &mut Search) -> Result<bool, Limit> {
        search.store_boards(self.path.len() + 1, board)?;
        if board == self.goal {
            return Ok(true);
        }
        let (g, back) = (self.path.len() as u32, self.path.last().map(|step| step.reverse()));
        search.expand(|| Node::new(board.clone(), g).estimated((self.h)(board)));
        for (step, child) in board.successors().filter(|&(step, _)| Some(step) != back) {
            let h = (self.h)(&child);
            let fate = if g + 1 + h <= self.bound { Fate::New } else { Fate::CutOff };
            search.generate(fate, || Node::new(child.clone(), g + 1).estimated(h))?;
            if fate == Fate::CutOff {
                self.next_bound = self.next_bound.min(g + 1 + h);
                continue;
            }
            self.path.push(step);
            if self.finds_goal_below(&child, search)? {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}
