//! Checking solvers against the truth and against each other.

mod agreement;
mod diagnosis;
mod judge;
mod run;
mod shrink;

use std::{collections::HashMap, time::Duration};

use tilelab_catalog::TableCache;
use tilelab_core::{Answer, Info, Limits, Promise, Solver, parallel};
use tilelab_notation::{GoalChoice, MoveStyle};

pub use agreement::{Agreement, Failure, Tally};
pub(crate) use judge::{Standard, describe, path_fault};
pub(crate) use run::is_beyond;
use run::{Mark, Record, Reply};

use crate::{Cover, Oracle, Truth};

const FAILURES_LISTED: usize = 20;

/// How to run a check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// For each board. Its threads work on different boards.
    pub limits: Limits,
    /// Accept any valid path, where a shortest was promised.
    pub any_path: bool,
    /// How paths are written in failures.
    pub style: MoveStyle,
}

impl CheckOptions {
    /// The time for each board, unless the caller chooses.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);
}

impl Default for CheckOptions {
    fn default() -> CheckOptions {
        let limits = Limits::default()
            .with_time(CheckOptions::DEFAULT_TIME)
            .with_threads(parallel::available_threads());
        CheckOptions { limits, any_path: false, style: MoveStyle::Blank }
    }
}

/// Puts `solver` through the standard check, for use in a `#[test]`. See the [crate] docs.
///
/// # Panics
/// With the easiest failing board and its diagnosis, or if the solver answers no board at all.
#[track_caller]
pub fn assert_correct(solver: impl Solver) {
    let options = CheckOptions::default();
    let oracle = Oracle::new(TableCache::in_memory(), &options.limits);
    let cover = Cover::up_to(solver.info().max_cells, None, 1, &oracle)
        .expect("the standard cover fits in memory");
    let agreement = check(&[&solver], &cover, &options, &oracle);
    assert!(agreement.ok && agreement.solvers[0].passed > 0, "\n{agreement}");
}

/// Puts every board of `cover` to every solver, and replays every path.
pub fn check(
    solvers: &[&dyn Solver],
    cover: &Cover,
    options: &CheckOptions,
    oracle: &Oracle,
) -> Agreement {
    let mut records = run::all(solvers, cover, options);
    if !options.any_path {
        cross_check(&mut records);
    }
    let (infos, names) =
        (solvers.iter().map(|solver| solver.info()).collect::<Vec<Info>>(), unique_names(solvers));
    let explain = |&index: &usize| {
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
                    .zip(&names)
                    .filter(|(record, _)| is_right(record))
                    .map(|(_, name)| name.clone())
                    .collect(),
                command: repeat_command(&infos[index], reply, options),
            };
            (reply.difficulty(), failure)
        };
        wrong.iter().take(FAILURES_LISTED).map(failure).collect::<Vec<_>>()
    };
    let indices: Vec<usize> = (0..solvers.len()).collect();
    let mut failures = parallel::map(options.limits.threads, &indices, explain).concat();
    failures.sort_by_key(|(difficulty, _)| *difficulty);
    let tally = |(record, solver): (&Record, &String)| Tally {
        solver: solver.clone(),
        passed: record.count(Mark::Passed),
        failed: record.count(Mark::Failed),
        limit: record.count(Mark::Limit),
        skipped: record.count(Mark::Skipped),
        unsupported: record.count(Mark::Unsupported),
    };
    Agreement {
        ok: failures.is_empty(),
        boards: cover.len(),
        failures: failures.into_iter().map(|(_, failure)| failure).collect(),
        solvers: records.iter().zip(&names).map(tally).collect(),
    }
}

/// A solver that is listed twice is `name #2` the second time.
pub(crate) fn unique_names(solvers: &[&dyn Solver]) -> Vec<String> {
    let names: Vec<String> = solvers.iter().map(|solver| solver.info().name).collect();
    let unique = |(index, name): (usize, &String)| match names[..index]
        .iter()
        .filter(|other| *other == name)
        .count()
    {
        0 => name.clone(),
        earlier => format!("{name} #{}", earlier + 1),
    };
    names.iter().enumerate().map(unique).collect()
}

/// Where the distance is unknown, a claim to be shortest fails if another solver's path is shorter,
/// and a bare length fails if it differs from the shortest path that anybody claims.
fn cross_check(records: &mut [Record]) {
    let mut best: HashMap<(usize, Option<usize>), (usize, bool)> = HashMap::new();
    for reply in records.iter().flat_map(|record| &record.unconfirmed) {
        if let Ok(answer @ Answer::Path { moves, .. }) = &reply.said {
            let found = (moves.len(), !answer.is_shortest());
            best.entry((reply.group, reply.index))
                .and_modify(|best| *best = found.min(*best))
                .or_insert(found);
        }
    }
    for record in records {
        for reply in std::mem::take(&mut record.unconfirmed) {
            let (Some(&(shortest, is_unproven)), Ok(answer), Some(index)) =
                (best.get(&(reply.group, reply.index)), &reply.said, reply.index)
            else {
                continue;
            };
            let is_contradicted =
                |length: usize| length > shortest || (length < shortest && !is_unproven);
            if answer.is_shortest() && answer.length().is_some_and(is_contradicted) {
                record.marks[reply.group][index] = Mark::Failed;
                let truth = if is_unproven { Truth::Solvable } else { Truth::Distance(shortest) };
                record.keep_wrong(Reply { truth, ..reply });
            }
        }
    }
}

fn repeat_command(info: &Info, reply: &Reply, options: &CheckOptions) -> String {
    let (board, goal) = (reply.start.to_string(), GoalChoice::from(&reply.goal).to_string());
    let flag = if info.promise == Promise::AnyAnswer { "--exec" } else { "--solvers" };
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
