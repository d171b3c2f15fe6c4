//! Checking solvers and then measuring them.

pub(crate) mod bench;
mod machine;
mod plan;
mod sweep;
pub(crate) mod timing;

use tilelab_catalog::{Catalog, TableCache};
use tilelab_core::{Shuffler, Solver};

use bench::{Bench, Contender, Trial};
pub use plan::Plan;

use crate::{
    CheckOptions, Oracle, check,
    check::unique_names,
    results::{Entrant, FORMAT_VERSION, Machine, Results},
};

/// How to run a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareOptions {
    /// For the check, and for each measured board. With no time limit, the plan's applies.
    pub check: CheckOptions,
    /// The threads of a timed run.
    pub threads: usize,
    /// Recorded in the results.
    pub machine: Machine,
    /// Recorded in the results.
    pub command: String,
}

impl Default for CompareOptions {
    fn default() -> CompareOptions {
        let mut check = CheckOptions::default();
        check.limits.time = None;
        CompareOptions {
            check,
            threads: 1,
            machine: Machine::detect("unknown", "unknown"),
            command: String::new(),
        }
    }
}

/// Checks the solvers on the plan's cover, and measures them on its boards.
///
/// Memory is measured only in a program that installs the [`CountingAllocator`](crate::CountingAllocator).
pub fn compare(
    solvers: &[&dyn Solver],
    plan: &Plan,
    options: &CompareOptions,
    oracle: &Oracle,
) -> Results {
    let limits = &options.check.limits;
    let is_outside = |solver: &dyn Solver| solver.info().is_outside;
    // A program's time-out is a failure, so programs get the longer limit of a check.
    let time_for = |is_outside: bool| {
        limits.time.unwrap_or(if is_outside { CheckOptions::DEFAULT_TIME } else { plan.time_limit })
    };
    let checking = CheckOptions {
        limits: limits.with_time(time_for(solvers.iter().copied().any(is_outside))),
        ..options.check.clone()
    };
    let agreement = check(solvers, &plan.cover, &checking, oracle);

    let contenders: Vec<Contender> = (solvers.iter().zip(unique_names(solvers)))
        .map(|(&solver, name)| Contender {
            name,
            solver,
            limits: limits.with_time(time_for(is_outside(solver))).with_threads(options.threads),
        })
        .collect();
    let trials_of = |contender: usize| {
        plan.cases.iter().enumerate().map(move |(number, (set, case))| Trial {
            contender,
            number,
            set: *set,
            case,
        })
    };
    let trials: Vec<Trial> = (0..solvers.len()).flat_map(trials_of).collect();
    let mut bench = Bench {
        contenders: &contenders,
        options: &checking,
        shuffler: Shuffler::new(plan.seed),
        is_thorough: plan.is_thorough,
    };
    let (preparations, measurements) = bench.run(&trials);
    Results {
        format_version: FORMAT_VERSION,
        command: options.command.clone(),
        seed: plan.seed,
        threads: options.threads,
        time_limit: time_for(false).as_secs_f64(),
        machine: options.machine.clone(),
        agreement,
        solvers: entrants(&contenders),
        preparations,
        measurements,
        sweeps: plan
            .sweeps
            .iter()
            .flat_map(|&shape| sweep::sweeps(shape, &contenders, limits, plan.is_thorough))
            .collect(),
    }
}

/// A standard solver has the same style in every report, and the others take what is left.
fn entrants(contenders: &[Contender]) -> Vec<Entrant> {
    let standard = Catalog::new(TableCache::in_memory()).standard();
    let fixed_style = |contender: &Contender| {
        standard.iter().position(|solver| solver.info().name == contender.name)
    };
    let taken: Vec<usize> = contenders.iter().filter_map(fixed_style).collect();
    let mut free = (0..).filter(|style| !taken.contains(style));
    let entrant = |contender: &Contender| {
        let info = contender.solver.info();
        Entrant {
            name: contender.name.clone(),
            promise: info.promise.to_string(),
            outside: info.is_outside,
            relies_on_parity: info.relies_on_parity,
            style: fixed_style(contender).or_else(|| free.next()).unwrap_or_default(),
            solver: info.name,
        }
    };
    contenders.iter().map(entrant).collect()
}
