//! Measuring solvers on the boards of one goal after another.
//!
//! Each board is first run once, to warm up, to judge the answer and to count work and memory. Only
//! right answers go on to be timed. The timed runs go in rounds, in a new random order each round,
//! so that a slow spell of the machine falls on all solvers alike.

use std::collections::BTreeMap;

use tilelab_core::{Board, Info, Limits, Outcome, Prepared, Shuffler, Solver, Stop};

use tilelab_check::{
    guarded::{self, timed},
    judge::{Judge, describe, is_beyond},
};

use super::timing::Samples;
use crate::{
    Case, CheckOptions, memory_use,
    results::{Measurement, Preparation, Set, Status, Timing},
};

/// A sample lasts at least this many seconds, in as many calls as that takes.
const SAMPLE_SECONDS: f64 = 0.001;

/// A solver, under its name in the results.
pub(crate) struct Contender<'a> {
    pub(crate) name: String,
    pub(crate) solver: &'a dyn Solver,
    pub(crate) limits: Limits,
}

/// A board for one contender.
pub(crate) struct Trial<'a> {
    pub(crate) contender: usize,
    pub(crate) number: usize,
    pub(crate) set: Set,
    pub(crate) case: &'a Case,
}

pub(crate) struct Bench<'a> {
    pub(crate) contenders: &'a [Contender<'a>],
    pub(crate) options: &'a CheckOptions,
    pub(crate) shuffler: Shuffler,
    /// Spend longer on each board, and go on through a suite after a limit.
    pub(crate) is_thorough: bool,
}

/// A trial whose answer was right, while it is being timed.
struct Running<'a> {
    trial: &'a Trial<'a>,
    row: usize,
    calls: usize,
    samples: Samples,
}

impl Bench<'_> {
    /// The rows come in the order of contender and case.
    pub(crate) fn run(&mut self, trials: &[Trial]) -> (Vec<Preparation>, Vec<Measurement>) {
        let mut by_goal: BTreeMap<(usize, &Board), Vec<&Trial>> = BTreeMap::new();
        for trial in trials {
            let goal = trial.case.puzzle.goal();
            by_goal.entry((goal.shape().cells(), goal)).or_default().push(trial);
        }
        let (mut preparations, mut rows) = (Vec::new(), Vec::new());
        let mut gave_up: Vec<&Trial> = Vec::new();
        for ((_, goal), mut group) in by_goal {
            group.sort_by_key(|trial| (trial.contender, trial.set, trial.case.truth));
            let is_needed = |index: usize| {
                group.iter().any(|trial| {
                    trial.contender == index && !self.is_skipped(trial, &gave_up, &rows)
                })
            };
            let needed: Vec<usize> =
                (0..self.contenders.len()).filter(|&index| is_needed(index)).collect();
            // Solvers may share tables, so each is measured before any is kept.
            let kept_bytes: BTreeMap<usize, u64> = needed
                .iter()
                .map(|&index| (index, self.measure_preparation(index, goal, &mut preparations)))
                .collect();
            let prepared: BTreeMap<usize, Result<Prepared, Stop>> =
                needed.iter().map(|&index| (index, self.prepare(index, goal))).collect();
            let mut running = Vec::new();
            for trial in group {
                let mut row = Measurement::skipped(
                    &self.contenders[trial.contender].name,
                    trial.number,
                    trial.set,
                    trial.case,
                );
                if !self.is_skipped(trial, &gave_up, &rows) {
                    let (prepared, kept) =
                        (&prepared[&trial.contender], kept_bytes[&trial.contender]);
                    let seconds = self.first_run(trial, prepared, kept, &mut row);
                    gave_up.extend((row.status == Status::Limit).then_some(trial));
                    running.extend(
                        row.status
                            .is_answer()
                            .then(|| self.begin_timing(trial, rows.len(), seconds)),
                    );
                }
                rows.push(row);
                // The last step is left open for the timing that follows.
                self.options.limits.report("Measuring", rows.len() as u64, trials.len() as u64 + 1);
            }
            self.time(running, &prepared, &mut rows);
        }
        self.options.limits.report("Measuring", 1, 1);
        rows.sort_by_cached_key(|row| {
            (self.contenders.iter().position(|contender| contender.name == row.solver), row.case)
        });
        (preparations, rows)
    }

    fn is_skipped(&self, trial: &Trial, gave_up: &[&Trial], rows: &[Measurement]) -> bool {
        let contender = &self.contenders[trial.contender];
        let (info, shape) = (contender.solver.info(), trial.case.puzzle.goal().shape());
        let has_a_chance = || {
            rows.iter().any(|row| {
                row.set == Set::Suite && row.solver == contender.name && row.status.is_answer()
            })
        };
        let is_harder = |earlier: &&Trial| match (earlier.set, trial.set) {
            _ if earlier.contender != trial.contender => false,
            (Set::Size, Set::Size) => true,
            (Set::Size, _) | (_, Set::Size) => false,
            (_, Set::Suite) if self.is_thorough && has_a_chance() => false,
            _ => {
                earlier.case.puzzle.goal().shape() == shape
                    && is_beyond(trial.case.truth, earlier.case.truth, &info)
            }
        };
        info.admit(shape).is_ok() && gave_up.iter().any(is_harder)
    }

    fn prepare(&self, contender: usize, goal: &Board) -> Result<Prepared, Stop> {
        let Contender { solver, limits, .. } = &self.contenders[contender];
        guarded::prepare(*solver, goal, &guarded::for_preparing(limits))
    }

    /// Adds a row, and returns the bytes that the solver keeps. A table that is cached on disk is
    /// built by the first call, so what is measured is loading it.
    fn measure_preparation(
        &self,
        index: usize,
        goal: &Board,
        preparations: &mut Vec<Preparation>,
    ) -> u64 {
        let contender = &self.contenders[index];
        let limits = guarded::for_preparing(&contender.limits);
        let on_all_cores = limits.with_threads(self.options.limits.threads);
        if guarded::prepare(contender.solver, goal, &on_all_cores).is_err() {
            return 0;
        }
        let prepare = || guarded::prepare(contender.solver, goal, &limits);
        let ((kept, seconds), memory) = memory_use(&limits.memory, || timed(prepare));
        drop(kept);
        let mut samples = Samples::new(1, if self.is_thorough { 2.0 } else { 0.2 });
        while !samples.are_enough() {
            _ = samples.take(calls_for(seconds), prepare);
        }
        let row = |time| Preparation::new(&contender.name, goal, time, memory.peak);
        preparations.extend(samples.timing().map(row));
        memory.kept
    }

    /// Fills in all but the time, and returns a rough one.
    fn first_run(
        &self,
        trial: &Trial,
        prepared: &Result<Prepared, Stop>,
        kept_bytes: u64,
        row: &mut Measurement,
    ) -> f64 {
        let Contender { solver, limits, .. } = &self.contenders[trial.contender];
        let run = || guarded::run(prepared, trial.case.puzzle.start(), limits);
        let ((outcome, seconds), memory) = memory_use(&limits.memory, || timed(run));
        let info = solver.info();
        self.judge(trial, &info, &outcome, row);
        if row.status.is_answer() {
            let counters = outcome.counters;
            (row.expanded, row.generated, row.peak_stored) =
                (counters.expanded, counters.generated, counters.peak_stored);
            row.peak_bytes = if info.is_outside { 0 } else { memory.peak + kept_bytes };
        }
        // The first call of a quick solver is mostly cache misses.
        if seconds < SAMPLE_SECONDS {
            timed(|| (0..4).for_each(|_| drop(run()))).1 / 4.0
        } else {
            seconds
        }
    }

    fn judge(&self, trial: &Trial, info: &Info, outcome: &Outcome, row: &mut Measurement) {
        let (start, goal) = (trial.case.puzzle.start(), trial.case.puzzle.goal());
        let judge = Judge::new(info.promise, self.options.any_path);
        (row.status, row.note) = match &outcome.result {
            Ok(answer) if judge.accepts(answer, start, goal, trial.case.truth) => {
                (Status::of(&outcome.result), String::new())
            }
            Ok(answer) => (
                Status::Failed,
                format!(
                    "expected {}, got {}",
                    trial.case.truth,
                    describe(answer, start, goal, self.options.style)
                ),
            ),
            Err(stop) => (Status::of(&outcome.result), stop.to_string()),
        };
        row.length = outcome.result.as_ref().ok().and_then(|answer| answer.length());
    }

    fn begin_timing<'t>(&self, trial: &'t Trial, row: usize, seconds: f64) -> Running<'t> {
        // Times in these sets span decades, so a slow board is timed once. The ranking allows for it.
        let at_least = if matches!(trial.set, Set::Suite | Set::Size) && seconds > 0.1 {
            1
        } else {
            Timing::FAIR_SAMPLES
        };
        let samples = Samples::new(at_least, if self.is_thorough { 0.1 } else { 0.02 });
        Running { trial, row, calls: calls_for(seconds), samples }
    }

    fn time(
        &mut self,
        mut running: Vec<Running>,
        prepared: &BTreeMap<usize, Result<Prepared, Stop>>,
        rows: &mut [Measurement],
    ) {
        while !running.is_empty() {
            self.shuffler.shuffle(&mut running);
            running.retain_mut(|Running { trial, row, calls, samples }| {
                let Contender { solver, limits, .. } = &self.contenders[trial.contender];
                let (info, row, prepared) =
                    (solver.info(), &mut rows[*row], &prepared[&trial.contender]);
                // It is known to finish, and a clock would cost the quickest a third of their time.
                let limits = if info.is_outside || !info.repeatable {
                    limits.clone()
                } else {
                    limits.with_time(None)
                };
                let outcome = samples
                    .take(*calls, || guarded::run(prepared, trial.case.puzzle.start(), &limits));
                self.judge(trial, &info, &outcome, row);
                row.time = samples.timing().filter(|_| row.status.is_answer());
                row.time.is_some() && !samples.are_enough()
            });
        }
    }
}

fn calls_for(seconds: f64) -> usize {
    (SAMPLE_SECONDS / seconds.max(1e-8)).ceil() as usize
}
