//! From a solver's wrong replies to failures that a person can act on.

use tilelab_core::{Answer, Breakdown, Info, Promise, Requirement, Solver};
use tilelab_notation::{GoalChoice, MoveStyle};

use super::{
    diagnosis,
    run::{Difficulty, Mark, Record, Reply},
    shrink,
};
use crate::{
    CheckOptions, Cover, Failure, Fault, Oracle, Truth,
    judge::{Judge, describe, path_fault},
};

const FAILURES_LISTED: usize = 20;

/// A check that has been run. Its lists have an entry for each solver.
pub(super) struct Finished<'a> {
    pub(super) solvers: &'a [&'a dyn Solver],
    pub(super) names: &'a [String],
    pub(super) records: &'a [Record],
    pub(super) cover: &'a Cover,
    pub(super) options: &'a CheckOptions,
    pub(super) oracle: &'a Oracle,
}

impl Finished<'_> {
    /// The easiest failures of one solver, with the first shrunk toward the goal.
    pub(super) fn failures_of(&self, index: usize) -> Vec<(Difficulty, Failure)> {
        let Finished { solvers, names, records, cover, options, oracle } = *self;
        let record = &records[index];
        let mut wrong = record.wrong.clone();
        wrong.sort_by_cached_key(Reply::difficulty);
        let easiest =
            wrong.first().filter(|reply| !cover.groups[reply.group].is_every_arrangement());
        if let Some(easier) =
            easiest.and_then(|reply| shrink::easier_failure(solvers[index], reply, options, oracle))
        {
            wrong.insert(0, easier);
        }
        let info = solvers[index].info();
        let judge = Judge::of(&info, options);
        // An answer that is merely too long or too weak needs no other explanation.
        let is_plain =
            |reply: &Reply| matches!(fault_of(reply, judge), Fault::NotShortest | Fault::TooWeak);
        let cause = (!wrong.iter().all(is_plain))
            .then(|| {
                diagnosis::diagnose(&record.right, &wrong, &record.broken, options.style, oracle)
            })
            .flatten();
        let failure = |reply: &Reply| {
            let is_right = |record: &Record| {
                reply.index.is_some_and(|board| record.marks[reply.group][board] == Mark::Passed)
            };
            let fault = fault_of(reply, judge);
            let plain_cause = match fault {
                Fault::NotShortest => Some("The path is valid, but not the shortest.".into()),
                Fault::TooWeak => Some(format!("A {} is required.", judge.requirement.name())),
                _ => None,
            };
            let failure = Failure {
                solver: names[index].clone(),
                board: reply.start.to_string(),
                goal: reply.goal.to_string(),
                fault,
                expected: reply.expected.clone().unwrap_or_else(|| reply.truth.to_string()),
                got: reply.said.as_ref().map_or_else(String::clone, |answer| {
                    describe(answer, &reply.start, &reply.goal, options.style)
                }),
                diagnosis: cause.clone().filter(|_| reply.said.is_ok()).or(plain_cause),
                agreeing: records
                    .iter()
                    .zip(names)
                    .filter(|(record, _)| is_right(record))
                    .map(|(_, name)| name.clone())
                    .collect(),
                command: repeat_command(&info, reply, options),
            };
            (reply.difficulty(), failure)
        };
        wrong.iter().take(FAILURES_LISTED).map(failure).collect()
    }
}

fn fault_of(reply: &Reply, judge: Judge) -> Fault {
    let Ok(answer) = &reply.said else {
        return match reply.breakdown {
            Some(Breakdown::NoStart) => Fault::NoStart,
            Some(Breakdown::TimeOut) => Fault::TimeOut,
            Some(Breakdown::OutOfMemory) => Fault::OutOfMemory,
            Some(Breakdown::Unreadable) => Fault::Unreadable,
            // A program in good order that gave no answer gave a path that could not be followed.
            None if judge.promise == Promise::AnyAnswer => Fault::InvalidPath,
            _ => Fault::Crash,
        };
    };
    let relaxed = Judge { requirement: Requirement::Verdict, ..judge };
    match answer.moves() {
        Some(moves) if path_fault(&reply.start, &reply.goal, moves).is_some() => Fault::InvalidPath,
        Some(_) => Fault::NotShortest,
        None if (*answer == Answer::Unsolvable) != (reply.truth == Truth::Unsolvable) => {
            Fault::WrongVerdict
        }
        None if judge.is_too_weak(answer)
            && relaxed.accepts(answer, &reply.start, &reply.goal, reply.truth) =>
        {
            Fault::TooWeak
        }
        None => Fault::WrongLength,
    }
}

fn repeat_command(info: &Info, reply: &Reply, options: &CheckOptions) -> String {
    let (board, goal) = (reply.start.to_string(), GoalChoice::from(&reply.goal).to_string());
    let mut words = vec!["check", &board, "--goal", &goal];
    words.extend(info.selection.iter().map(String::as_str));
    words.extend(options.requirement.iter().flat_map(|least| ["--require", least.name()]));
    if options.style != MoveStyle::Blank {
        words.extend(["--moves", options.style.name()]);
    }
    words.extend(options.any_path.then_some("--any-path"));
    let time = options
        .limits
        .time
        .filter(|&time| time != CheckOptions::DEFAULT_TIME)
        .map(|time| time.as_secs_f64().to_string());
    words.extend(time.iter().flat_map(|time| ["--time-limit", time]));
    format!("{} {}", options.launcher, shell_words::join(words))
}
