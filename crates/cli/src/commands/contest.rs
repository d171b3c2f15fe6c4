//! The arguments that `check` and `compare` share.

use clap::Args;
use tilelab_core::{Board, Goal, Shape};
use tilelab_harness::{Agreement, Case, CheckOptions, Oracle};
use tilelab_notation::GoalChoice;

use crate::{
    exit::{Exit, Result},
    input::InputOptions,
    options::{FormatOption, LimitOptions, MovesOption, SolverOptions},
    output,
};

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
        options.limits = self.limits.limits();
        options.any_path = self.any_path;
        options.style = self.moves.style;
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
