//! Rerunning a baseline, and failing on a change for the worse.

mod changes;

use std::{collections::HashMap, time::Duration};

use serde::Serialize;
use tilelab_core::{Shuffler, Solver};

pub use changes::Change;
use changes::{answer_change, figure_changes, totals_of};

use crate::{
    Case, CheckOptions, Error, Table,
    measure::bench::{Bench, Contender, Trial},
    results::{Machine, Measurement, Results, Status},
};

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
    /// Whether an answer was wrong or stopped at a limit, or an outside program was not run.
    #[serde(skip)]
    has_lost_answers: bool,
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
            solver.info().name == entrant.solver && solver.info().is_outside == entrant.outside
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
    if trials.is_empty() && changes.is_empty() {
        return Err(Error::Input(
            "the baseline holds no answer, so there is nothing to rerun".into(),
        ));
    }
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

    let mut updated = baseline.clone();
    (updated.machine, updated.preparations) = (options.machine.clone(), preparations);
    let mut fresh: HashMap<usize, &Measurement> = rows.iter().map(|row| (row.case, row)).collect();
    for (number, row) in updated.measurements.iter_mut().enumerate() {
        if let Some(new) = fresh.remove(&number) {
            let case = row.case;
            *row = new.clone();
            row.case = case;
        }
    }
    updated.solvers.retain(|entrant| contender_of(&entrant.name).is_some());
    updated.measurements.retain(|row| contender_of(&row.solver).is_some());
    // Forgetting `--exec` must not strike a program from the baseline.
    let lacks_a_program = baseline
        .solvers
        .iter()
        .any(|entrant| entrant.outside && contender_of(&entrant.name).is_none());
    Ok(Regression {
        ok: !changes.iter().any(|change| change.regression),
        rerun: rows.len(),
        changes,
        totals,
        updated,
        has_lost_answers: lacks_a_program
            || rows.iter().any(|row| !row.status.is_answer() && row.status != Status::Unsupported),
    })
}

impl Regression {
    /// Whether the new figures may become the baseline: a wrong answer never may, and nor may a
    /// limit or an outside program that was not named, since those would never be run again.
    pub fn is_acceptable(&self) -> bool {
        !self.has_lost_answers && self.updated.measurements.iter().any(|row| row.status.is_answer())
    }

    /// The first `most` changes.
    pub fn changes_table(&self, most: usize) -> Table {
        let mut table = Table::new(&["", "solver", "board", "figure", "before", "after"]);
        for Change { regression, solver, board, figure, before, after } in
            self.changes.iter().take(most).cloned()
        {
            let verdict = if regression {
                "WORSE"
            } else if figure == changes::SECONDS {
                "advisory"
            } else {
                "better"
            };
            table.push([verdict.into(), solver, board, figure.into(), before, after]);
        }
        table
    }
}
