//! The searches as solvers.

use tilelab_core::{
    Answer, Board, Family, Info, Move, Node, Prepared, Promise, Search, Solver, Stop,
};
use tilelab_heuristics::Heuristic;
use tilelab_parity::is_solvable;

use crate::{
    Conventions,
    deepening::iterative_deepening,
    frontier::{Queue, Ranked, Stack},
    graph_search,
};

/// Iterative deepening recurses once per move, and a long single row could overflow the stack.
const MAX_DEEPENING_CELLS: usize = 100;

/// Which search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Method {
    /// `bfs`.
    BreadthFirst,
    /// `dfs`.
    DepthFirst,
    /// `ucs`.
    UniformCost,
    /// `greedy:H`.
    Greedy(Heuristic),
    /// `iddfs`. It has no frontier, so the time of the goal test makes no difference to it.
    IterativeDeepening,
}

/// One of the textbook's searches.
#[derive(Clone, Debug)]
pub struct Textbook {
    method: Method,
    conventions: Conventions,
}

impl Textbook {
    /// The search `method`, under these conventions.
    pub fn new(method: Method, conventions: Conventions) -> Textbook {
        Textbook { method, conventions }
    }
}

impl Solver for Textbook {
    fn info(&self) -> Info {
        use Promise::{Shortest, SomePath};
        let info = |name: &str, promise: Promise, family: Family, cost: &str| {
            Info::new(format!("{name}{}", self.conventions), promise, cost).in_family(family)
        };
        match &self.method {
            Method::BreadthFirst => info(
                "bfs",
                Shortest,
                Family::BreadthFirst,
                "stores every board, and waits in a queue",
            ),
            Method::DepthFirst => info(
                "dfs",
                SomePath,
                Family::DepthFirst,
                "stores every board, and waits in a stack",
            ),
            Method::UniformCost => info(
                "ucs",
                Shortest,
                Family::BreadthFirst,
                "stores every board, and takes the least g first",
            ),
            Method::Greedy(heuristic) => info(
                &format!("greedy:{heuristic}"),
                SomePath,
                Family::Greedy,
                "stores every board, and takes the least h first",
            )
            .up_to(heuristic.max_cells())
            .relying_on_parity(),
            Method::IterativeDeepening => {
                info("iddfs", Shortest, Family::Deepening, "stores one path, and revisits boards")
                    .up_to(MAX_DEEPENING_CELLS)
                    .relying_on_parity()
            }
        }
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        let (method, rules, info) = (self.method.clone(), self.conventions, self.info());
        let heuristic =
            if let Method::Greedy(heuristic) = &method { heuristic } else { &Heuristic::Zero };
        let h = heuristic.prepare(goal, search)?;
        Ok(h.watch().guard(Prepared::new(goal, move |start, goal, search| {
            if info.relies_on_parity && !is_solvable(start, goal) {
                return Ok(Answer::Unsolvable);
            }
            let estimated = |board: Board, depth: u32| {
                let estimate = h.estimate(&board);
                Node::new(board, depth).estimated(estimate)
            };
            let (by_g, by_h) = (Ranked::by_depth(), Ranked::by_estimate());
            let path = match method {
                Method::BreadthFirst => {
                    graph_search(start, goal, Queue::default(), Node::new, rules, search)?
                }
                Method::DepthFirst => {
                    graph_search(start, goal, Stack::default(), Node::new, rules, search)?
                }
                Method::UniformCost => graph_search(start, goal, by_g, Node::new, rules, search)?,
                Method::Greedy(_) => graph_search(start, goal, by_h, estimated, rules, search)?,
                Method::IterativeDeepening => {
                    Some(iterative_deepening(start, goal, rules.order, search)?)
                }
            };
            Ok(path.map_or(Answer::Unsolvable, |moves| answer(moves, info.promise, start, goal)))
        })))
    }
}

fn answer(moves: Vec<Move>, promise: Promise, start: &Board, goal: &Board) -> Answer {
    match promise {
        Promise::Shortest => Answer::shortest(moves),
        _ => {
            Answer::Path { lower_bound: start.shape().distance(start.blank(), goal.blank()), moves }
        }
    }
}
