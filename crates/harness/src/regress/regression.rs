//! The verdict on a new run, given each of its rows beside the old one.

use serde::Serialize;
use tilelab_core::{Promise, units};

use super::changes::{Change, Pair, SECONDS, answer_change, cost_changes};
use crate::{
    CheckOptions, CompareOptions, Table,
    results::{Cost, Entrant, Machine, Measurement, Results, Status},
};

/// Without a tolerance, a time is mentioned when it changes by this share.
const NOTABLE_TIME: f64 = 0.25;

/// How to judge a rerun.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegressOptions {
    /// With no time limit, a board gets twenty times the baseline's, so that a slow machine passes.
    pub check: CheckOptions,
    /// The share by which a counter or the memory may grow on any board.
    pub tolerance: f64,
    /// The share by which a solver's total time may grow. With none, times are advisory.
    pub time_tolerance: Option<f64>,
    /// Recorded in the new figures.
    pub machine: Machine,
}

impl Default for RegressOptions {
    fn default() -> RegressOptions {
        let CompareOptions { check, machine, .. } = Default::default();
        RegressOptions { check, tolerance: 0.02, time_tolerance: None, machine }
    }
}

/// How a new run differs from an old one. It serialises as `regress --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Regression {
    /// Whether nothing got worse.
    pub ok: bool,
    /// The measurements that both runs have.
    pub rerun: usize,
    /// What differs from the baseline, regressions first.
    pub changes: Vec<Change>,
    /// The solvers of the baseline that the new run lacks.
    pub missing: Vec<String>,
    /// Before and after, summed for each solver.
    #[serde(skip)]
    pub totals: Table,
    /// The baseline with the new figures. A missing solver keeps its old ones.
    #[serde(skip)]
    pub updated: Results,
    /// Whether an answer was wrong or stopped at a limit.
    #[serde(skip)]
    has_lost_answers: bool,
    /// For each solver, new divided by old: time, nodes and memory.
    #[serde(skip)]
    ratios: Vec<(String, [Option<f64>; 3])>,
}

impl Regression {
    /// No change so far.
    pub(super) fn new(updated: Results) -> Regression {
        let totals = Table::new(&[
            "solver",
            "boards",
            "generated before",
            "after",
            "memory before",
            "after",
            "time before",
            "after",
        ]);
        Regression {
            ok: true,
            rerun: 0,
            changes: Vec::new(),
            missing: Vec::new(),
            totals,
            updated,
            has_lost_answers: false,
            ratios: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.changes.extend(changes);
        self.changes.sort_by_key(|change| !change.regression);
        self.ok = self.changes.first().is_none_or(|change| !change.regression);
    }

    pub(super) fn add_missing(&mut self, entrant: &Entrant, remark: &str) {
        self.missing.push(entrant.name.clone());
        self.add([Change::of_solver(true, &entrant.name, "solver", "present", remark)]);
    }

    /// `is_exact` says whether its counters and memory should repeat.
    pub(super) fn add_solver(
        &mut self,
        name: &str,
        promise: Promise,
        is_exact: bool,
        pairs: &[Pair],
        options: &RegressOptions,
    ) {
        self.rerun += pairs.len();
        self.has_lost_answers |= pairs
            .iter()
            .any(|(_, new)| !new.status.is_answer() && new.status != Status::Unsupported);
        let changes_in = |pair: &Pair| {
            let costs = cost_changes(*pair, options.tolerance).filter(move |_| is_exact);
            answer_change(*pair, promise).into_iter().chain(costs).collect::<Vec<Change>>()
        };
        self.add(pairs.iter().flat_map(changes_in));

        let timed = pairs.iter().filter(|(old, new)| old.time.is_some() && new.time.is_some());
        let (old, new): (Vec<&Measurement>, Vec<&Measurement>) = timed.copied().unzip();
        let [old, new] = [&old, &new].map(|rows| totals(rows));
        let write = |figure: usize, unit: fn(f64) -> String| {
            [old[figure], new[figure]].map(|total| total.map(unit).unwrap_or_default())
        };
        let times = write(0, units::seconds);
        let cells =
            [write(1, |nodes| units::count(nodes as u64)), write(2, units::bytes), times.clone()];
        self.totals.push(
            [name.to_owned(), pairs.len().to_string()]
                .into_iter()
                .chain(cells.into_iter().flatten()),
        );
        let ratios =
            [0, 1, 2].map(|figure| Some(new[figure]? / old[figure].filter(|&total| total > 0.0)?));
        self.ratios.push((name.into(), ratios));
        if let Some(ratio) = ratios[0] {
            let is_worse = options.time_tolerance.is_some_and(|tolerance| ratio > 1.0 + tolerance);
            let is_notable = ratio.max(1.0 / ratio) > 1.0 + NOTABLE_TIME;
            self.add(
                (is_worse || is_notable)
                    .then(|| Change::of_solver(is_worse, name, SECONDS, &times[0], &times[1])),
            );
        }
    }

    /// Whether the new figures may become the baseline. A wrong answer never may, and nor may a
    /// limit or a missing solver, since those would never be run again.
    pub fn is_acceptable(&self) -> bool {
        !self.has_lost_answers
            && self.missing.is_empty()
            && self.updated.measurements.iter().any(|row| row.status.is_answer())
    }

    /// The first `most` changes.
    pub fn changes_table(&self, most: usize) -> Table {
        let mut table = Table::new(&["", "solver", "board", "figure", "before", "after"]);
        for Change { regression, solver, board, figure, before, after } in
            self.changes.iter().take(most).cloned()
        {
            let verdict = match figure {
                _ if regression => "WORSE",
                SECONDS => "advisory",
                _ => "better",
            };
            table.push([verdict.into(), solver, board, figure.into(), before, after]);
        }
        table
    }

    /// Each solver's time, nodes and memory against the old run's, as SVG, if any is known in both.
    pub fn plot(&self) -> Option<String> {
        tilelab_report::change_plot(&self.ratios)
    }
}

/// The sum of the times, the sum of the nodes, and the greatest memory.
fn totals(rows: &[&Measurement]) -> [Option<f64>; 3] {
    let costs = |cost: Cost| rows.iter().map(move |row| row.cost(cost).map(|value| value as f64));
    let totals = [
        rows.iter().map(|row| Some(row.time?.median)).sum(),
        costs(Cost::Generated).sum(),
        costs(Cost::PeakBytes).try_fold(0.0, |most: f64, bytes| Some(most.max(bytes?))),
    ];
    totals.map(|total| total.filter(|_| !rows.is_empty()))
}
