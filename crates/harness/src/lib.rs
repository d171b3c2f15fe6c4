//! Measures sliding-tile solvers and gates them on a baseline. It is the one crate that a user
//! needs, since it re-exports the checks, the outside programs and the report.
//!
//! Most commands of `tilelab` are one function here: [`check()`], [`compare`], [`write_report`],
//! [`regress()`], [`audit()`], [`generate()`], [`verify()`] and [`solve_in_order`].
//!
//! A test that only calls [`assert_correct`] builds sooner with [`tilelab_check`] alone, whose
//! documentation opens with a whole example.

#[allow(unsafe_code)]
mod allocator;
mod measure;
mod regress;

pub use allocator::{CountingAllocator, MemoryUse, memory_use};
pub use measure::{CompareOptions, Plan, compare};
pub use regress::{Change, RegressOptions, Regression, regress};
pub use tilelab_check::{
    Agreement, Audit, Case, CheckOptions, Cover, Error, Failure, Inconsistency, Oracle,
    Overestimate, Solution, Suite, Table, Tally, Truth, Verification, Wanted, assert_correct,
    audit, check, generate, solve_in_order, verify,
};
pub use tilelab_programs::{Program, stop_all_programs};
pub use tilelab_report::{census_plot, ensure_report_folder, results, summary, write_report};
