//! What differs between an old row and a new one, and whether it is for the worse.

use serde::Serialize;
use tilelab_core::{Promise, units};

use crate::results::{Cost, Measurement, Status};

/// Small allocations differ between compilers, so this many more bytes are never a regression.
const MEMORY_SLACK: f64 = 4096.0;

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

/// One solver on one board, in the old run and in the new.
pub(super) type Pair<'a> = (&'a Measurement, &'a Measurement);

impl Change {
    pub(super) fn of_solver(
        regression: bool,
        solver: &str,
        figure: &'static str,
        before: &str,
        after: &str,
    ) -> Change {
        Change {
            regression,
            solver: solver.into(),
            board: String::new(),
            figure,
            before: before.into(),
            after: after.into(),
        }
    }

    fn of_row(
        regression: bool,
        row: &Measurement,
        figure: &'static str,
        [before, after]: [String; 2],
    ) -> Change {
        Change {
            regression,
            solver: row.solver.clone(),
            board: row.board.clone(),
            figure,
            before,
            after,
        }
    }
}

pub(super) fn answer_change((before, after): Pair, promise: Promise) -> Option<Change> {
    let is_same = match before.status.is_answer() || before.status == Status::Failed {
        true => (before.status, before.length) == (after.status, after.length),
        false => !after.status.is_answer(),
    };
    if is_same && after.status != Status::Failed {
        return None;
    }
    let describe = |row: &Measurement| match row.length.filter(|_| row.status == Status::Solved) {
        Some(length) => units::counted(length as u64, "move"),
        None if row.note.is_empty() => row.status.to_string(),
        None => format!("{}: {}", row.status, row.note),
    };
    let is_mended = !before.status.is_answer() && after.status.is_answer();
    let is_shorter = !matches!(promise, Promise::Shortest | Promise::AnyAnswer)
        && after.status == Status::Solved
        && after.length < before.length;
    Some(Change::of_row(!(is_mended || is_shorter), after, "answer", [before, after].map(describe)))
}

/// Only what is known in both rows is compared.
pub(super) fn cost_changes((before, after): Pair, tolerance: f64) -> impl Iterator<Item = Change> {
    Cost::ALL.into_iter().filter_map(move |cost| {
        let (old, new) = (before.cost(cost)?, after.cost(cost)?);
        let slack = if cost == Cost::PeakBytes { MEMORY_SLACK } else { 0.0 };
        let exceeds =
            |larger: u64, smaller: u64| larger as f64 > smaller as f64 * (1.0 + tolerance) + slack;
        (exceeds(new, old) || exceeds(old, new))
            .then(|| Change::of_row(new > old, after, cost.name(), [old, new].map(units::count)))
    })
}
