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

mod best_first;
mod closed_set;
mod open_list;
mod state;

use best_first::{WEIGHT_UNIT, best_first};
use tilelab_core::{
    Answer, Board, Exits, Info, Prepared, Promise, Search, Solver, Stop, packed::Word,
};
use tilelab_heuristics::{Estimator, Heuristic, Ready};

/// The `astar` solvers.
#[derive(Clone, Debug)]
pub struct AStar {
    heuristic: Heuristic,
    /// In thousandths, so that ranks are exact integers.
    weight: u64,
}

impl AStar {
    /// A* with the given heuristic.
    pub fn new(heuristic: Heuristic) -> AStar {
        AStar { heuristic, weight: WEIGHT_UNIT }
    }

    /// The same with a weight, rounded down to thousandths. `None` unless it is from 1 to 1000.
    pub fn weighted(self, weight: f64) -> Option<AStar> {
        let thousandths = (weight * WEIGHT_UNIT as f64 + 1e-6) as u64;
        (1.0..=1000.0).contains(&weight).then_some(AStar { weight: thousandths, ..self })
    }

    /// Unweighted A* with an estimator of your own, which must be consistent for paths to be shortest.
    pub fn prepare_with(goal: &Board, estimator: impl Estimator) -> Prepared {
        prepared(goal, estimator, WEIGHT_UNIT)
    }
}

impl Solver for AStar {
    fn info(&self) -> Info {
        let (name, weight) = (self.heuristic.name(), self.weight as f64 / WEIGHT_UNIT as f64);
        let cost = "stores every board that it meets";
        let info = match self.weight {
            WEIGHT_UNIT => Info::new(format!("astar:{name}"), Promise::Shortest, cost),
            _ => Info::new(format!("astar:{name}:weight={weight}"), Promise::Within(weight), cost),
        };
        info.up_to(self.heuristic.max_cells()).relying_on_parity()
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        Ok(match self.heuristic.prepare(goal, search)? {
            Ready::Misplaced(estimator) => prepared(goal, estimator, self.weight),
            Ready::Manhattan(estimator) => prepared(goal, estimator, self.weight),
            Ready::LinearConflict(estimator) => prepared(goal, estimator, self.weight),
            Ready::Pdb(estimator) => prepared(goal, estimator, self.weight),
        })
    }
}

fn prepared<E: Estimator>(goal: &Board, estimator: E, weight: u64) -> Prepared {
    let search_on_states = match goal.shape().cells() {
        ..=u64::MAX_CELLS => best_first::<u64, E>,
        cells if cells <= u128::MAX_CELLS => best_first::<u128, E>,
        _ => best_first::<state::Unpacked, E>,
    };
    let exits = Exits::new(goal.shape());
    Prepared::new(goal, move |start, goal, search| {
        if !tilelab_parity::is_solvable(start, goal) {
            return Ok(Answer::Unsolvable);
        }
        search_on_states(start, goal, &estimator, weight, &exits, search)
    })
}
