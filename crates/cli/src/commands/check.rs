//! `tilelab check`, and the arguments that `compare` shares with it.

use std::path::PathBuf;

use clap::Args;
use tilelab_core::{Board, Goal, Shape};
use tilelab_harness::{Agreement, Case, CheckOptions, Cover, Oracle, check, write_file};
use tilelab_notation::GoalChoice;

use crate::{
    exit::{Exit, Result, bad_input},
    input::InputOptions,
    options::{self, FormatOption, LimitOptions, MovesOption, SolverOptions},
    output,
};

#[derive(Args)]
pub(crate) struct Check {
    /// Every arrangement of --size, up to 10 cells; needs --solvers or --exec
    #[arg(long, conflicts_with_all = ["inputs", "suite"])]
    exhaustive: bool,
    /// Write JUnit XML, with a test case a solver
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a row a solver: passed, failed and score
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    contest: Contest,
}

/// Which solvers meet which boards.
#[derive(Args)]
pub(super) struct Contest {
    #[command(flatten)]
    pub(super) input: InputOptions,
    #[command(flatten)]
    pub(super) solvers: SolverOptions,
    /// Accept any valid path, where a shortest was promised
    #[arg(long)]
    any_path: bool,
    #[command(flatten)]
    pub(super) moves: MovesOption,
    /// Picks the sampled boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) format: FormatOption,
    #[command(flatten)]
    pub(super) limits: LimitOptions,
}

pub(super) enum Scope {
    /// The user's boards, and whether all of them could be read.
    Cases(Vec<Case>, bool),
    Goal(Board),
    Standard(Option<Goal>),
}

impl Contest {
    pub(super) fn options(&self) -> CheckOptions {
        let mut options = CheckOptions::default();
        (options.limits, options.any_path, options.style) =
            (self.limits.limits(), self.any_path, self.moves.style);
        options
    }

    /// Most outside programs know one shape and one goal, so with them the default is 3x3 alone.
    pub(super) fn scope(&self, needs_one_goal: bool, oracle: &Oracle) -> Result<Scope> {
        let input = &self.input;
        if !input.is_empty() {
            return input.cases(oracle).map(|(cases, are_good)| Scope::Cases(cases, are_good));
        }
        let default_size =
            Shape::new(3, 3).ok().filter(|_| needs_one_goal || !self.solvers.exec.is_empty());
        Ok(match (input.goal.choice(input.size)?, input.size.or(default_size)) {
            (Some(GoalChoice::Board(goal)), _) => Scope::Goal(goal),
            (_, Some(size)) => Scope::Goal(input.goal.board(size)?),
            (Some(GoalChoice::Named(goal)), None) => Scope::Standard(Some(goal)),
            (None, None) => Scope::Standard(None),
        })
    }

    pub(super) fn exit(&self, agreement: &Agreement) -> Exit {
        let mut silent = agreement
            .solvers
            .iter()
            .filter(|tally| tally.passed + tally.failed == 0 && self.solvers.are_named())
            .peekable();
        let exit = Exit::unless(silent.peek().is_none(), Exit::NoAnswer);
        silent
            .for_each(|tally| output::complain(format_args!("{} answered no board", tally.solver)));
        exit.max(Exit::unless(agreement.ok, Exit::CheckFailed))
    }
}

impl Check {
    pub(crate) fn run(self) -> Result {
        let contest = &self.contest;
        if self.exhaustive && !contest.solvers.are_named() {
            return Err(bad_input(
                "--exhaustive needs --solvers or --exec, since the slowest solvers would take days",
            ));
        }
        let (catalog, mut options) = (options::catalog(), contest.options());
        options.limits.time.get_or_insert(CheckOptions::DEFAULT_TIME);
        let (solvers, oracle) = (
            contest.solvers.solvers(&catalog, options.style)?,
            options::oracle(&catalog, &options.limits),
        );
        let (cover, exit) = match contest.scope(self.exhaustive, &oracle)? {
            Scope::Cases(cases, _) if cases.is_empty() => return Ok(Exit::BadInput),
            Scope::Cases(cases, are_good) => {
                (cases.into_iter().collect(), Exit::unless(are_good, Exit::BadInput))
            }
            Scope::Goal(goal) if self.exhaustive => {
                (Cover::exhaustive(&goal, &oracle)?, Exit::Done)
            }
            Scope::Goal(goal) => (Cover::of_goal(&goal, contest.seed, &oracle)?, Exit::Done),
            Scope::Standard(goal) => (Cover::standard(goal, contest.seed, &oracle)?, Exit::Done),
        };
        let agreement = check(&options::borrowed(&solvers), &cover, &options, &oracle);
        output::print(if contest.format.is_json() {
            output::json_line(&agreement)
        } else {
            agreement.to_string()
        });
        let written = [
            self.junit.map(|path| write_file(&path, &agreement.to_junit())),
            self.csv.map(|path| write_file(&path, &agreement.to_csv())),
        ];
        written.into_iter().flatten().collect::<std::result::Result<(), _>>()?;
        Ok(exit.max(contest.exit(&agreement)))
    }
}
