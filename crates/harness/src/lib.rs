//! Checks that sliding-tile solvers agree, measures them, and draws the report.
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
//! tilelab_harness::assert_correct(MyBfs);
//! ```
//!
//! Most commands of `tilelab` are one function here: [`check()`], [`compare`], [`write_report`],
//! [`regress()`], [`audit()`], [`generate()`], [`verify()`] and [`solve_in_order`].

#[allow(unsafe_code)]
mod allocator;
mod audit;
mod batch;
mod case;
mod check;
mod cover;
mod error;
mod files;
mod generate;
mod guarded;
mod measure;
mod oracle;
mod outside;
mod regress;
mod report;
pub mod results;
mod suites;
mod table;
mod verify;

pub use allocator::{CountingAllocator, MemoryUse, memory_use};
pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub use batch::{Solution, solve_in_order};
pub use case::{Case, Truth};
pub use check::{Agreement, CheckOptions, Failure, Tally, assert_correct, check};
pub use cover::Cover;
pub use error::Error;
#[doc(hidden)]
pub use files::write_file;
pub use generate::{Wanted, generate};
pub use measure::{CompareOptions, Plan, compare};
pub use oracle::Oracle;
pub use outside::{Program, stop_all_programs};
pub use regress::{Change, RegressOptions, Regression, regress};
pub use report::{census_plot, ensure_report_folder, summary, write_report};
pub use suites::Suite;
pub use table::Table;
pub use verify::{Verification, verify};
