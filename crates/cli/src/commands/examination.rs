//! The arguments that say which boards are put to a solver, and how its answers are judged.

use std::time::Duration;

use clap::Args;
use tilelab_core::{Board, Goal, Requirement, Shape};
use tilelab_harness::{Case, CheckOptions, Cover, Oracle, Style};
use tilelab_notation::GoalChoice;

use crate::{
    exit::{Exit, Result, bad_input},
    host::Host,
    input::InputOptions,
    options::{FormatOption, LimitOptions, MovesOption, one_of},
};

#[derive(Args)]
pub(super) struct Examination {
    #[command(flatten)]
    pub(super) input: InputOptions,
    /// Accept any valid path, where a shortest was promised
    #[arg(long)]
    any_path: bool,
    /// A weaker answer than this fails a solvable board [default: as the style says]
    #[arg(long, value_name = "ANSWER", value_parser = one_of(Requirement::ALL, Requirement::name))]
    require: Option<Requirement>,
    /// Fail the boards that a solver declines or does not support
    #[arg(long)]
    require_all: bool,
    /// Leave out the unsolvable boards, for programs that are promised a solvable one
    #[arg(long)]
    pub(super) solvable_only: bool,
    #[command(flatten)]
    pub(super) moves: MovesOption,
    /// Picks the sampled boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) format: FormatOption,
    #[command(flatten)]
    pub(super) limits: LimitOptions,
    /// The shape to cover if none is given. With none, the standard shapes are.
    #[arg(skip)]
    default_size: Option<Shape>,
    #[arg(skip)]
    default_time: Option<Duration>,
}

pub(super) enum Scope {
    /// The user's boards, and the exit code that reading them has earned.
    Cases(Vec<Case>, Exit),
    /// A goal for each shape.
    Goals(Vec<Board>),
    Standard(Option<Goal>),
}

impl Examination {
    /// Takes the defaults of a style. Most programs know one shape, so it is 3x3 if the style has none.
    pub(super) fn adopt(&mut self, style: &Style) {
        self.default_size = style.size();
        self.assume_one_shape();
        self.default_time = style.time_limit();
        self.input.goal.default = style.goal();
        self.solvable_only |= style.is_solvable_only();
    }

    /// Covers 3x3, and not the standard shapes, unless a size is given.
    pub(super) fn assume_one_shape(&mut self) {
        self.default_size = self.default_size.or(Shape::new(3, 3).ok());
    }

    pub(super) fn options(&self, host: &Host) -> CheckOptions {
        let mut options = CheckOptions::default();
        options.limits = self.limits.limits();
        options.limits.time = options.limits.time.or(self.default_time);
        options.launcher = host.launcher();
        options.any_path = self.any_path;
        (options.requirement, options.requires_all) = (self.require, self.require_all);
        options.style = self.moves.style;
        options
    }

    /// `bytes_per_board` is what the command will keep for each board that is read.
    pub(super) fn scope(&self, bytes_per_board: usize, oracle: &Oracle) -> Result<Scope> {
        let input = &self.input;
        if !input.is_empty() {
            return input
                .cases(bytes_per_board, oracle)
                .map(|(cases, exit)| Scope::Cases(cases, exit));
        }
        let mut sizes = input.sizes.clone();
        sizes.sort_by_key(|&size| (size.cells(), size));
        sizes.dedup();
        if !sizes.is_empty() {
            return sizes
                .into_iter()
                .map(|size| input.goal.board(size))
                .collect::<Result<_>>()
                .map(Scope::Goals);
        }
        Ok(match (input.goal.choice(None, None)?, self.default_size) {
            (Some(GoalChoice::Board(goal)), _) => Scope::Goals(vec![goal]),
            (_, Some(size)) => Scope::Goals(vec![input.goal.board(size)?]),
            (Some(GoalChoice::Named(goal)), None) => Scope::Standard(Some(goal)),
            (None, None) => Scope::Standard(None),
        })
    }

    /// The boards of a check, and the exit code that reading them has earned.
    pub(super) fn cover(
        &self,
        is_exhaustive: bool,
        solvers: usize,
        oracle: &Oracle,
    ) -> Result<(Cover, Exit)> {
        let (mut cover, mut exit) = (Cover::default(), Exit::Done);
        match self.scope(solvers, oracle)? {
            Scope::Cases(cases, earned) => (cover, exit) = (cases.into_iter().collect(), earned),
            Scope::Goals(goals) => {
                for goal in &goals {
                    cover.append(if is_exhaustive {
                        Cover::exhaustive(goal, oracle)?
                    } else {
                        Cover::of_goal(goal, self.seed, oracle)?
                    });
                }
            }
            Scope::Standard(goal) => cover = Cover::standard(goal, self.seed, oracle)?,
        }
        if self.solvable_only {
            cover.keep_solvable();
        }
        if cover.is_empty() && exit == Exit::Done {
            return Err(bad_input(
                "no board is left to check, since only solvable ones are wanted",
            ));
        }
        Ok((cover, exit))
    }
}
