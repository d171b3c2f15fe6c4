//! From a solver's wrong replies to failures that a person can act on.

use tilelab_core::{Info, Solver};
use tilelab_notation::{GoalChoice, MoveStyle};

use super::{
    diagnosis,
    options::CheckOptions,
    run::{Difficulty, Mark, Record, Reply},
    shrink,
};
use crate::{Cover, Failure, Oracle, judge::describe};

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
        let cause = diagnosis::diagnose(&record.right, &wrong, options.style, oracle);
        let failure = |reply: &Reply| {
            let is_right = |record: &Record| {
                reply.index.is_some_and(|board| record.marks[reply.group][board] == Mark::Passed)
            };
            let too_long =
                diagnosis::is_valid_but_long(reply).then(|| diagnosis::NOT_SHORTEST.to_owned());
            let failure = Failure {
                solver: names[index].clone(),
                board: reply.start.to_string(),
                goal: reply.goal.to_string(),
                expected: reply.truth.to_string(),
                got: reply.said.as_ref().map_or_else(String::clone, |answer| {
                    describe(answer, &reply.start, &reply.goal, options.style)
                }),
                diagnosis: cause.clone().filter(|_| reply.said.is_ok()).or(too_long),
                agreeing: records
                    .iter()
                    .zip(names)
                    .filter(|(record, _)| is_right(record))
                    .map(|(_, name)| name.clone())
                    .collect(),
                command: repeat_command(&solvers[index].info(), reply, options),
            };
            (reply.difficulty(), failure)
        };
        wrong.iter().take(FAILURES_LISTED).map(failure).collect()
    }
}

fn repeat_command(info: &Info, reply: &Reply, options: &CheckOptions) -> String {
    let (board, goal) = (reply.start.to_string(), GoalChoice::from(&reply.goal).to_string());
    let flag = if info.is_outside { "--exec" } else { "--solvers" };
    let mut words = vec!["tilelab", "check", &board, "--goal", &goal, flag, &info.name];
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
    shell_words::join(words)
}
