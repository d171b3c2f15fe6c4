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

use super::{effort::Effort, load::Load, timing::Samples};
use crate::{
    Case, CheckOptions, allocator, memory_use,
    results::{Cost, Measurement, Preparation, Set, Status},
};

/// A solver, under its name in the results.
pub(crate) struct Contender<'a> {
    pub(crate) name: String,
    pub(crate) solver: &'a dyn Solver,
    /// Its limits, and how its answers are judged.
    pub(crate) options: CheckOptions,
}

/// A board for one contender.
pub(crate) struct Trial<'a> {
    pub(crate) contender: usize,
    pub(crate) number: usize,
    pub(crate) set: Set,
    pub(crate) case: &'a Case,
}

pub(crate) struct Bench<'a> {
    contenders: &'a [Contender<'a>],
    trials: &'a [Trial<'a>],
    /// For building tables, and for progress.
    limits: &'a Limits,
    shuffler: Shuffler,
    /// Go on through a suite after a limit.
    is_thorough: bool,
    effort: Effort,
    counts_heap: bool,
}

/// The rows come in the order of contender and case.
pub(crate) struct Measured {
    pub(crate) preparations: Vec<Preparation>,
    pub(crate) rows: Vec<Measurement>,
    pub(crate) processor_share: Option<f64>,
}

impl Contender<'_> {
    fn limits(&self, case: &Case) -> Limits {
        self.options.limits_for(&self.solver.info(), case.puzzle.goal().shape())
    }
}

/// A trial whose answer was right, while it is being timed.
struct Running<'a> {
    trial: &'a Trial<'a>,
    row: usize,
    calls: usize,
    samples: Samples,
}

impl<'a> Bench<'a> {
    pub(crate) fn new(
        contenders: &'a [Contender<'a>],
        trials: &'a [Trial<'a>],
        limits: &'a Limits,
        seed: u64,
        is_thorough: bool,
    ) -> Bench<'a> {
        let effort = Effort::for_boards(trials.len() / contenders.len().max(1), is_thorough);
        let (shuffler, counts_heap) = (Shuffler::new(seed), allocator::is_installed());
        Bench { contenders, trials, limits, shuffler, is_thorough, effort, counts_heap }
    }

    pub(crate) fn run(mut self) -> Measured {
        let (trials, mut load) = (self.trials, Load::default());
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
                self.limits.report("Measuring", rows.len() as u64, trials.len() as u64 + 1);
            }
            load.watch(|| self.time(running, &prepared, &mut rows));
        }
        self.limits.report("Measuring", 1, 1);
        rows.sort_by_cached_key(|row| {
            (self.contenders.iter().position(|contender| contender.name == row.solver), row.case)
        });
        Measured { preparations, rows, processor_share: load.processor_share() }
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
        let Contender { solver, options, .. } = &self.contenders[contender];
        guarded::prepare(*solver, goal, &guarded::for_preparing(&options.limits))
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
        let limits = guarded::for_preparing(&contender.options.limits);
        let on_all_cores = limits.with_threads(self.limits.threads);
        if guarded::prepare(contender.solver, goal, &on_all_cores).is_err() {
            return 0;
        }
        let prepare = || guarded::prepare(contender.solver, goal, &limits);
        let ((kept, seconds), memory) = memory_use(&limits.memory, || timed(prepare));
        drop(kept);
        let mut samples = self.effort.for_preparation();
        while !samples.are_enough() {
            _ = samples.take(self.effort.calls(seconds), prepare);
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
        let contender = &self.contenders[trial.contender];
        let (info, mut limits) = (contender.solver.info(), contender.limits(trial.case));
        limits.measures_memory = true;
        let run = || guarded::run(prepared, trial.case.puzzle.start(), &limits);
        let ((outcome, seconds), memory) = memory_use(&limits.memory, || timed(run));
        self.judge(trial, &info, &outcome, row);
        if !row.status.is_answer() {
            return seconds;
        }
        let peak_bytes = match info.is_outside {
            true => outcome.reported.and_then(|reported| reported.peak_bytes),
            false => self.counts_heap.then_some(memory.peak + kept_bytes),
        };
        let costs = outcome.known_counters(info.is_outside).into_iter().chain([peak_bytes]);
        Cost::ALL.into_iter().zip(costs).for_each(|(cost, value)| row.set_cost(cost, value));
        // The first call of a quick solver is mostly cache misses.
        match self.effort.calls(seconds) {
            1 => seconds,
            _ => timed(|| (0..4).for_each(|_| drop(run()))).1 / 4.0,
        }
    }

    fn judge(&self, trial: &Trial, info: &Info, outcome: &Outcome, row: &mut Measurement) {
        let (start, goal) = (trial.case.puzzle.start(), trial.case.puzzle.goal());
        let options = &self.contenders[trial.contender].options;
        let judge = Judge::of(info, options);
        (row.status, row.note) = match &outcome.result {
            Ok(answer) if judge.accepts(answer, start, goal, trial.case.truth) => {
                (Status::of(&outcome.result), String::new())
            }
            Ok(answer) => (
                Status::Failed,
                format!(
                    "expected {}, got {}",
                    trial.case.truth,
                    describe(answer, start, goal, options.style)
                ),
            ),
            Err(stop) => (Status::of(&outcome.result), stop.to_string()),
        };
        row.length = outcome.result.as_ref().ok().and_then(|answer| answer.length());
    }

    fn begin_timing<'t>(&self, trial: &'t Trial, row: usize, seconds: f64) -> Running<'t> {
        let samples =
            self.effort.for_board(trial.set, trial.case.puzzle.goal().shape().cells(), seconds);
        Running { trial, row, calls: self.effort.calls(seconds), samples }
    }

    /// Returns the seconds that went to outside programs.
    fn time(
        &mut self,
        mut running: Vec<Running>,
        prepared: &BTreeMap<usize, Result<Prepared, Stop>>,
        rows: &mut [Measurement],
    ) -> f64 {
        let mut waiting = 0.0;
        while !running.is_empty() {
            self.shuffler.shuffle(&mut running);
            running.retain_mut(|Running { trial, row, calls, samples }| {
                let contender = &self.contenders[trial.contender];
                let (info, mut limits) = (contender.solver.info(), contender.limits(trial.case));
                // It is known to finish, and a clock would cost the quickest a third of their time.
                limits.time.take_if(|_| info.repeatable && !info.is_outside);
                let run = || {
                    guarded::run(&prepared[&trial.contender], trial.case.puzzle.start(), &limits)
                };
                let (outcome, seconds) = timed(|| samples.take(*calls, run));
                waiting += if info.is_outside { seconds } else { 0.0 };
                let row = &mut rows[*row];
                self.judge(trial, &info, &outcome, row);
                row.time = samples.timing().filter(|_| row.status.is_answer());
                row.time.is_some() && !samples.are_enough()
            });
        }
        waiting
    }
}
