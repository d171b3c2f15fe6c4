//! Measures sliding-tile solvers, gates them on a baseline, and marks a class of them. It is the one crate that a user
//! needs, since it re-exports the checks, the outside programs and the report.
//!
//! Most commands of `tilelab` are one function here: [`check()`], [`compare`], [`write_report`],
//! [`regress()`], [`diff()`], [`mark()`], [`audit()`], [`generate()`], [`verify()`] and [`solve_in_order`].
//!
//! A test that only calls [`assert_correct`] builds sooner with [`tilelab_check`] alone, whose
//! documentation opens with a whole example.

#[allow(unsafe_code)]
mod allocator;
mod mark;
mod measure;
mod regress;

pub use allocator::{CountingAllocator, MemoryUse, memory_use};
pub use mark::{Submission, mark, submissions};
pub use measure::{CompareOptions, Plan, compare};
pub use regress::{Change, RegressOptions, Regression, diff, regress};
pub use tilelab_check::{
    Agreement, Audit, Case, CheckOptions, Cover, Coverage, Error, Failure, Fault, Grade,
    GroupGrade, Inconsistency, Oracle, Overestimate, SearchCost, Solution, Suite, Table, Tally,
    Truth, Verification, Wanted, WrittenSolution, assert_correct, audit, check, generate, grade,
    solve_in_order, verify, verify_solution,
};
pub use tilelab_programs::{Program, Style, stop_all_programs};
pub use tilelab_report::{
    Marked, census_plot, ensure_report_folder, mark_files, marks_table, report_files, results,
    summary, write_marks, write_report,
};
