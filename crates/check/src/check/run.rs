//! Puts every board to every solver, and keeps what is needed to explain the failures.

use std::{
    convert::Infallible,
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tilelab_core::{Answer, Board, Breakdown, Info, Limits, Prepared, Solver, Stop};
use tilelab_search_kit::parallel;

use crate::CheckOptions;
use crate::{
    Cover, Truth, guarded,
    judge::{Judge, is_beyond},
};

/// The most right and the most wrong replies that are kept for each solver.
const EVIDENCE: usize = 1000;
/// The boards of a larger group are shared among threads.
const LARGE_GROUP: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Passed,
    Failed,
    Limit,
    Skipped,
    Unsupported,
}

/// What a solver said about one board.
#[derive(Clone)]
pub(super) struct Reply {
    pub(super) start: Board,
    pub(super) goal: Board,
    pub(super) truth: Truth,
    /// The answer, or how the solver broke down.
    pub(super) said: Result<Answer, String>,
    pub(super) breakdown: Option<Breakdown>,
    /// What it should have said, where that is more than `truth` tells.
    pub(super) expected: Option<String>,
    pub(super) group: usize,
    /// Its place in the group, unless it was found by shrinking.
    pub(super) index: Option<usize>,
}

pub(super) type Difficulty = (Truth, usize, usize, usize, Option<usize>);

impl Reply {
    /// Easiest first: by distance, then by size, then by the number of tiles out of place.
    pub(super) fn difficulty(&self) -> Difficulty {
        let misplaced = self.start.tiles().iter().zip(self.goal.tiles()).filter(|(a, b)| a != b);
        (self.truth, self.start.shape().cells(), misplaced.count(), self.group, self.index)
    }
}

/// One solver's part of a check.
pub(super) struct Record {
    /// By group and board.
    pub(super) marks: Vec<Vec<Mark>>,
    pub(super) right: Vec<Reply>,
    pub(super) wrong: Vec<Reply>,
    /// Accepted replies about boards of unknown distance, which only other solvers can contradict.
    pub(super) unconfirmed: Vec<Reply>,
    /// A sample of the boards that it gave no answer to. They may be too hard to be among `wrong`.
    pub(super) broken: Vec<Reply>,
    pub(super) not_asked: usize,
    pub(super) verdicts_only: usize,
    /// The easiest board that it gave up on, for each number of rows and columns.
    gave_up: Vec<(tilelab_core::Shape, Truth)>,
}

struct Runner<'a> {
    solver: &'a dyn Solver,
    info: Info,
    record: Mutex<Record>,
}

struct Run<'a> {
    cover: &'a Cover,
    options: &'a CheckOptions,
    done: AtomicU64,
    total: u64,
}

pub(super) fn all(solvers: &[&dyn Solver], cover: &Cover, options: &CheckOptions) -> Vec<Record> {
    let runner = |&solver| {
        let marks = cover.groups.iter().map(|group| vec![Mark::Skipped; group.len()]).collect();
        let record = Record {
            marks,
            right: vec![],
            wrong: vec![],
            unconfirmed: vec![],
            broken: vec![],
            not_asked: 0,
            verdicts_only: 0,
            gave_up: vec![],
        };
        Runner { solver, info: Solver::info(solver), record: Mutex::new(record) }
    };
    let runners: Vec<Runner> = solvers.iter().map(runner).collect();
    let run = Run {
        cover,
        options,
        done: AtomicU64::new(0),
        total: (solvers.len() * cover.len()) as u64,
    };
    let groups: Vec<usize> = (0..cover.groups.len()).collect();
    let (small, large): (Vec<usize>, Vec<usize>) =
        groups.iter().partition(|&&group| cover.groups[group].len() <= LARGE_GROUP);

    // A job is one solver on one shape, so that what it skips does not depend on timing. An outside
    // program has one job for everything, and so is started once.
    let (programs, built_in): (Vec<&Runner>, Vec<&Runner>) =
        runners.iter().partition(|runner| runner.info.is_outside);
    let mut jobs: Vec<(&Runner, &[usize])> =
        programs.into_iter().map(|runner| (runner, &groups[..])).collect();
    let same_shape =
        |a: &usize, b: &usize| cover.groups[*a].goal.shape() == cover.groups[*b].goal.shape();
    for &runner in &built_in {
        jobs.extend(small.chunk_by(same_shape).map(|shape| (runner, shape)));
    }
    let threads = options.limits.threads;
    let Ok(()) = parallel::try_for_each(threads, jobs.into_iter(), |(runner, groups)| {
        let mut _previous = None;
        for &group in groups {
            let prepared = run.prepare(runner, group);
            run.boards(runner, &prepared, group, 0..cover.groups[group].len());
            _previous = Some(prepared);
        }
        Ok::<(), Infallible>(())
    });
    for (runner, &group) in
        built_in.iter().flat_map(|runner| large.iter().map(move |group| (runner, group)))
    {
        const CHUNK: usize = 64;
        let (prepared, len) = (run.prepare(runner, group), cover.groups[group].len());
        let Ok(()) = parallel::try_for_each(threads, (0..len).step_by(CHUNK), |first| {
            run.boards(runner, &prepared, group, first..len.min(first + CHUNK));
            Ok::<(), Infallible>(())
        });
    }
    runners
        .into_iter()
        .map(|runner| runner.record.into_inner().unwrap_or_else(PoisonError::into_inner))
        .collect()
}

impl Run<'_> {
    fn prepare(&self, runner: &Runner, group: usize) -> Result<Prepared, Stop> {
        guarded::prepare(
            runner.solver,
            &self.cover.groups[group].goal,
            &guarded::for_preparing(&self.options.limits),
        )
    }

    fn boards(
        &self,
        runner: &Runner,
        prepared: &Result<Prepared, Stop>,
        group: usize,
        indices: Range<usize>,
    ) {
        let boards = &self.cover.groups[group];
        let (goal, shape) = (&boards.goal, boards.goal.shape());
        let limits: Limits = self
            .options
            .limits_for(&runner.info, shape)
            .with_threads(1)
            .with_nodes(self.options.limits.nodes.or(boards.node_limit));
        let judge = Judge::of(&runner.info, self.options);
        let record = || runner.record.lock().unwrap_or_else(PoisonError::into_inner);
        for index in indices {
            let (truth, start) = (boards.truth(index), boards.board(index));
            let is_skipped = record()
                .gave_up
                .iter()
                .any(|&(at, level)| at == shape && is_beyond(truth, level, &runner.info));
            let outcome = (!is_skipped).then(|| guarded::run(prepared, &start, &limits));
            let breakdown = outcome.as_ref().and_then(|outcome| outcome.reported?.breakdown);
            let (mark, said) = match outcome.map(|outcome| outcome.result) {
                None => (Mark::Skipped, None),
                Some(Ok(answer)) if judge.accepts(&answer, &start, goal, truth) => {
                    (Mark::Passed, Some(Ok(answer)))
                }
                Some(Ok(answer)) => (Mark::Failed, Some(Ok(answer))),
                Some(Err(Stop::Limit(_))) => (Mark::Limit, None),
                // Only a program, which sees no goal ahead, may decline board by board.
                Some(Err(Stop::Unsupported(_))) if prepared.is_err() || runner.info.is_outside => {
                    (Mark::Unsupported, None)
                }
                // The boards that it broke down on show the fault.
                Some(Err(Stop::NotAsked(_))) => (Mark::Failed, None),
                Some(Err(stop)) => (Mark::Failed, Some(Err(stop.to_string()))),
            };
            let mut record = record();
            record.marks[group][index] = mark;
            if mark == Mark::Limit {
                record.gave_up.push((shape, truth));
            }
            record.not_asked += usize::from(mark == Mark::Failed && said.is_none());
            record.verdicts_only +=
                usize::from(mark == Mark::Passed && said == Some(Ok(Answer::Solvable)));
            if let Some(said) = said {
                let reply = Reply {
                    start,
                    goal: goal.clone(),
                    truth,
                    said,
                    breakdown,
                    expected: None,
                    group,
                    index: Some(index),
                };
                let is_sampled = index % boards.len().div_ceil(EVIDENCE) == 0;
                if reply.said.is_err() && record.broken.len() < EVIDENCE {
                    record.broken.push(reply.clone());
                }
                match mark {
                    Mark::Failed => record.keep_wrong(reply),
                    _ if truth == Truth::Solvable => record.unconfirmed.push(reply),
                    _ if is_sampled => record.right.push(reply),
                    _ => {}
                }
            }
            drop(record);
            limits.report("Checking", self.done.fetch_add(1, Relaxed) + 1, self.total);
        }
    }
}

impl Record {
    pub(super) fn keep_wrong(&mut self, reply: Reply) {
        self.wrong.push(reply);
        if self.wrong.len() > 2 * EVIDENCE {
            self.wrong.sort_by_cached_key(Reply::difficulty);
            self.wrong.truncate(EVIDENCE);
        }
    }

    pub(super) fn count(&self, mark: Mark) -> usize {
        self.marks.iter().flatten().filter(|&&other| other == mark).count()
    }
}
