//! What differs between a baseline's rows and their rerun, and whether it is for the worse.

use serde::Serialize;
use tilelab_core::{Promise, units};

use crate::results::{Measurement, Status};

/// Small allocations differ between compilers, so this many more bytes are never a regression.
const MEMORY_SLACK: f64 = 4096.0;
/// Without a tolerance, a time is mentioned when it changes by this share.
const NOTABLE_TIME: f64 = 0.25;

/// The name of the one figure that is advisory.
pub(super) const SECONDS: &str = "seconds";

/// One difference from the baseline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Change {
    /// Whether it fails the run.
    pub regression: bool,
    pub solver: String,
    /// Empty for a change in the solver as a whole.
    pub board: String,
    /// `solver`, `answer`, `expanded`, `generated`, `peak_stored`, `peak_bytes` or `seconds`.
    pub figure: &'static str,
    pub before: String,
    pub after: String,
}

pub(super) fn answer_change(
    before: &Measurement,
    after: &Measurement,
    promise: Promise,
) -> Option<Change> {
    if (before.status, before.length) == (after.status, after.length)
        && after.status != Status::Failed
    {
        return None;
    }
    let describe = |row: &Measurement| match row.length.filter(|_| row.status == Status::Solved) {
        Some(length) => units::counted(length as u64, "move"),
        None if row.note.is_empty() => row.status.to_string(),
        None => format!("{}: {}", row.status, row.note),
    };
    let is_mended = before.status == Status::Failed && after.status.is_answer();
    let is_shorter = promise != Promise::Shortest
        && after.status == Status::Solved
        && after.length < before.length
        && promise != Promise::AnyAnswer;
    let regression = !(is_mended || is_shorter);
    Some(Change {
        regression,
        solver: after.solver.clone(),
        board: after.board.clone(),
        figure: "answer",
        before: describe(before),
        after: describe(after),
    })
}

pub(super) fn figure_changes(
    before: &Measurement,
    after: &Measurement,
    tolerance: f64,
) -> Vec<Change> {
    let figures = [
        ("expanded", before.expanded, after.expanded, 0.0),
        ("generated", before.generated, after.generated, 0.0),
        ("peak_stored", before.peak_stored, after.peak_stored, 0.0),
        ("peak_bytes", before.peak_bytes, after.peak_bytes, MEMORY_SLACK),
    ];
    let exceeds = |larger: u64, smaller: u64, slack: f64| {
        larger as f64 > smaller as f64 * (1.0 + tolerance) + slack
    };
    let change = |(figure, old, new, slack): (&'static str, u64, u64, f64)| {
        let (solver, board, regression) =
            (after.solver.clone(), after.board.clone(), exceeds(new, old, slack));
        (regression || exceeds(old, new, slack)).then(|| Change {
            regression,
            solver,
            board,
            figure,
            before: units::count(old),
            after: units::count(new),
        })
    };
    figures.into_iter().filter_map(change).collect()
}

/// A row of the totals, and the change in time if it is worth a mention.
pub(super) fn totals_of(
    solver: &str,
    pairs: &[(&Measurement, &Measurement)],
    time_tolerance: Option<f64>,
) -> (Vec<String>, Option<Change>) {
    let timed =
        pairs.iter().filter(|(before, after)| before.time.is_some() && after.time.is_some());
    let [before, after]: [Vec<&Measurement>; 2] = <(Vec<_>, Vec<_>)>::into(timed.copied().unzip());
    let generated = |rows: &[&Measurement]| {
        units::count(rows.iter().fold(0, |sum, row| row.generated.saturating_add(sum)))
    };
    let memory = |rows: &[&Measurement]| {
        units::bytes(rows.iter().map(|row| row.peak_bytes).max().unwrap_or(0) as f64)
    };
    let time = |rows: &[&Measurement]| {
        rows.iter().filter_map(|row| row.time).fold(0.0, |sum, time| sum + time.median)
    };
    let (old, new) = (time(&before), time(&after));
    let regression = time_tolerance.is_some_and(|tolerance| new > old * (1.0 + tolerance));
    let is_notable = new > old * (1.0 + NOTABLE_TIME) || old > new * (1.0 + NOTABLE_TIME);
    let (old, new) = (units::seconds(old), units::seconds(new));
    let row = vec![
        solver.to_owned(),
        pairs.len().to_string(),
        generated(&before),
        generated(&after),
        memory(&before),
        memory(&after),
        old.clone(),
        new.clone(),
    ];
    (
        row,
        (regression || is_notable).then(|| Change {
            regression,
            solver: solver.into(),
            board: String::new(),
            figure: SECONDS,
            before: old,
            after: new,
        }),
    )
}
