//! Rerunning a baseline, and failing on a change for the worse.

use std::{collections::HashMap, time::Duration};

use serde::Serialize;
use tilelab_core::{Promise, Shuffler, Solver, units};

use crate::{
    Case, CheckOptions, Error, Table,
    measure::bench::{Bench, Contender, Trial},
    results::{Machine, Measurement, Results, Status, word},
};

/// Small allocations differ between compilers, so this many more bytes are never a regression.
const MEMORY_SLACK: f64 = 4096.0;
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
        let crate::CompareOptions { check, machine, .. } = Default::default();
        RegressOptions { check, tolerance: 0.02, time_tolerance: None, machine }
    }
}

/// What a rerun found. It serialises as `regress --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Regression {
    /// Whether nothing got worse.
    pub ok: bool,
    /// The measurements that were run again.
    pub rerun: usize,
    /// What differs from the baseline, regressions first.
    pub changes: Vec<Change>,
    /// Before and after, summed for each solver.
    #[serde(skip)]
    pub totals: Table,
    /// The baseline with the new figures, less any solver that has gone.
    #[serde(skip)]
    pub updated: Results,
}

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

/// Reruns every board that a solver answered in `baseline`.
///
/// Solvers are looked up by name among `available`. A command in a results file is never run on the
/// file's word alone, so an outside program must be among them too.
pub fn regress(
    baseline: &Results,
    available: &[&dyn Solver],
    options: &RegressOptions,
) -> Result<Regression, Error> {
    let limits = &options.check.limits;
    let generous = Duration::from_secs_f64((20.0 * baseline.time_limit).clamp(10.0, 1e6));
    let limits = limits.with_time(limits.time.unwrap_or(generous)).with_threads(baseline.threads);
    let (mut contenders, mut changes) = (Vec::new(), Vec::new());
    for entrant in &baseline.solvers {
        let is_it = |solver: &&&dyn Solver| {
            solver.info().name == entrant.solver
                && (solver.info().promise == Promise::AnyAnswer) == entrant.outside
        };
        match available.iter().find(is_it) {
            Some(&solver) => contenders.push(Contender {
                name: entrant.name.clone(),
                solver,
                limits: limits.clone(),
            }),
            None => {
                let after =
                    if entrant.outside { "missing: name it with --exec" } else { "missing" };
                changes.push(Change {
                    regression: true,
                    solver: entrant.name.clone(),
                    board: String::new(),
                    figure: "solver",
                    before: "present".into(),
                    after: after.into(),
                });
            }
        }
    }
    let contender_of = |name: &str| contenders.iter().position(|contender| contender.name == name);
    let cases: Vec<Case> = baseline
        .measurements
        .iter()
        .map(Measurement::to_case)
        .collect::<Result<_, _>>()
        .map_err(Error::Input)?;
    let trial = |(number, (row, case)): (usize, (&Measurement, _))| {
        let was_asked = row.status.is_answer() || row.status == Status::Failed;
        Some(Trial {
            contender: contender_of(&row.solver).filter(|_| was_asked)?,
            number,
            set: row.set,
            case,
        })
    };
    let trials: Vec<Trial> =
        baseline.measurements.iter().zip(&cases).enumerate().filter_map(trial).collect();
    let mut bench = Bench {
        contenders: &contenders,
        options: &options.check,
        shuffler: Shuffler::new(baseline.seed),
        is_thorough: false,
    };
    let (preparations, rows) = bench.run(&trials);

    let mut totals = Table::new(&[
        "solver",
        "boards",
        "generated before",
        "after",
        "memory before",
        "after",
        "time before",
        "after",
    ]);
    for contender in &contenders {
        let rerun = rows.iter().filter(|row| row.solver == contender.name);
        let pairs: Vec<(&Measurement, &Measurement)> =
            rerun.map(|row| (&baseline.measurements[row.case], row)).collect();
        let info = contender.solver.info();
        for &(before, after) in &pairs {
            changes.extend(answer_change(before, after, info.promise));
            if info.repeatable
                && baseline.threads <= 1
                && before.status.is_answer()
                && after.status.is_answer()
            {
                changes.extend(figure_changes(before, after, options.tolerance));
            }
        }
        let (row, time_change) = totals_of(&contender.name, &pairs, options.time_tolerance);
        totals.push(row);
        changes.extend(time_change);
    }
    changes.sort_by_key(|change| !change.regression);

    let mut updated =
        Results { machine: options.machine.clone(), preparations, ..baseline.clone() };
    let mut fresh: HashMap<usize, &Measurement> = rows.iter().map(|row| (row.case, row)).collect();
    for (number, row) in updated.measurements.iter_mut().enumerate() {
        if let Some(new) = fresh.remove(&number) {
            *row = Measurement { case: row.case, ..new.clone() };
        }
    }
    updated.solvers.retain(|entrant| contender_of(&entrant.name).is_some());
    updated.measurements.retain(|row| contender_of(&row.solver).is_some());
    Ok(Regression {
        ok: !changes.iter().any(|change| change.regression),
        rerun: rows.len(),
        changes,
        totals,
        updated,
    })
}

fn answer_change(before: &Measurement, after: &Measurement, promise: Promise) -> Option<Change> {
    if (before.status, before.length) == (after.status, after.length)
        && after.status != Status::Failed
    {
        return None;
    }
    let describe = |row: &Measurement| match row.length.filter(|_| row.status == Status::Solved) {
        Some(length) => units::counted(length as u64, "move"),
        None if row.note.is_empty() => word(row.status),
        None => format!("{}: {}", word(row.status), row.note),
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

fn figure_changes(before: &Measurement, after: &Measurement, tolerance: f64) -> Vec<Change> {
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
fn totals_of(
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
            figure: "seconds",
            before: old,
            after: new,
        }),
    )
}

impl Regression {
    /// Whether the new figures may become the baseline: a wrong answer never may.
    pub fn is_acceptable(&self) -> bool {
        !self.updated.measurements.is_empty()
            && self.updated.measurements.iter().all(|row| row.status != Status::Failed)
    }

    /// The first `most` changes.
    pub fn changes_table(&self, most: usize) -> Table {
        let mut table = Table::new(&["", "solver", "board", "figure", "before", "after"]);
        for Change { regression, solver, board, figure, before, after } in
            self.changes.iter().take(most).cloned()
        {
            let verdict = if regression {
                "WORSE"
            } else if figure == "seconds" {
                "advisory"
            } else {
                "better"
            };
            table.push([verdict.into(), solver, board, figure.into(), before, after]);
        }
        table
    }
}
