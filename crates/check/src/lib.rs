//! True distances, and holding solvers to them. It has no plotting, so it is quick to build for a test.
//!
//! To put your own solver through the checks that the built-in ones pass, call [`assert_correct`]
//! from a `#[test]`:
//!
//! ```
//! use std::collections::{HashSet, VecDeque};
//! use tilelab_core::*;
//!
//! struct MyBfs;
//!
//! impl Solver for MyBfs {
//!     fn info(&self) -> Info {
//!         Info::new("my-bfs", Promise::Shortest, "every nearer board").up_to(6)
//!     }
//!
//!     fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
//!         Ok(Prepared::new(goal, |start, goal, search| {
//!             let mut seen = HashSet::from([start.clone()]);
//!             let mut queue = VecDeque::from([(start.clone(), vec![])]);
//!             while let Some((board, path)) = queue.pop_front() {
//!                 if board == *goal {
//!                     return Ok(Answer::shortest(path));
//!                 }
//!                 for (step, next) in board.successors() {
//!                     search.count(0, 1)?; // lets the harness stop a long search
//!                     if seen.insert(next.clone()) {
//!                         queue.push_back((next, [&path[..], &[step]].concat()));
//!                     }
//!                 }
//!             }
//!             Ok(Answer::Unsolvable)
//!         }))
//!     }
//! }
//!
//! tilelab_check::assert_correct(MyBfs);
//! ```

mod agreement;
mod agreement_files;
mod all_solutions;
mod audit;
mod batch;
mod bounds;
mod check;
mod data_set;
mod evaluation;
pub mod guarded;
mod judge;
mod layout;
mod limits_reached;
mod options;
mod oracle;
mod read_ahead;
mod recent_goals;
mod solution;
mod source;
mod tally;
mod test_set;
mod trial;
mod verdict;
mod verify;

pub use agreement::{Agreement, Coverage, Failure, SolverTally};
pub use all_solutions::{AllSolutions, SolutionLister};
pub use audit::{Audit, audit, audit_nearest, whole_estimate};
pub use batch::solve_in_order;
pub use check::{assert_correct, check, check_each, unique_names};
pub use data_set::{CheckedRow, DataSetOptions, DataSetSummary, DepthTally, verify_data_set};
pub use evaluation::{LabelledBoards, Score, SearchTrial};
pub use layout::{misdrawn_board, misdrawn_path};
pub use limits_reached::LimitsReached;
pub use options::{CheckOptions, Convention};
pub use oracle::Oracle;
pub use recent_goals::RecentGoals;
pub use solution::{Solution, SolvedBoard};
pub use source::BoardSource;
pub use tally::{Conclusion, Tally, TestReport};
pub use test_set::{Extent, TestSet};
pub use trial::{PreparedSolver, Trial, trial};
pub use verdict::{Mistake, Unasked, Verdict};
pub use verify::{Verification, verify_solution};
