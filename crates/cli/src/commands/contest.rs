//! The arguments that `check` and `compare` share: which solvers meet which boards.

use std::{path::PathBuf, sync::Arc};

use clap::Args;
use tilelab_core::Solver;
use tilelab_harness::{Agreement, Style};

use super::examination::Examination;
use crate::{
    exit::{Exit, Result},
    host::Host,
    output,
    programs::ProgramOptions,
};

#[derive(Args)]
pub(super) struct Contest {
    /// Solvers or groups such as classic, separated by commas; see `tilelab solvers`
    #[arg(long, alias = "solver", value_name = "A,B", value_delimiter = ',')]
    solvers: Vec<String>,
    #[command(flatten)]
    pub(super) programs: ProgramOptions,
    #[command(flatten)]
    pub(super) examination: Examination,
}

impl Contest {
    pub(super) fn are_named(&self) -> bool {
        !self.solvers.is_empty() || self.programs.are_named()
    }

    /// The programs' style, whose defaults then hold for the boards.
    pub(super) fn adopt_style(&mut self) -> Result<Style> {
        let style = self.programs.style()?;
        if self.programs.are_named() {
            self.examination.adopt(&style);
        }
        Ok(style)
    }

    /// Those named, or else the standard ones.
    pub(super) fn solvers(&self, host: &Host, style: &Style) -> Result<Vec<Arc<dyn Solver>>> {
        if !self.are_named() {
            return Ok(host.catalog.standard());
        }
        Ok([
            host.solvers(&self.solvers)?,
            self.programs.solvers(style, self.examination.moves.style)?,
        ]
        .concat())
    }

    /// Every path that the run may read: its input, and the files of its programs.
    pub(super) fn files_read(&self, style: &Style) -> Vec<PathBuf> {
        [self.examination.input.files(), self.programs.files(style)].concat()
    }

    pub(super) fn exit(&self, agreement: &Agreement) -> Exit {
        if self.programs.is_style_assumed() && agreement.solvers.iter().any(|it| it.passed == 0) {
            output::remark(
                "note: if the program does not read boards from standard input, add a style, such as --style leetcode",
            );
        }
        let mut silent = agreement
            .solvers
            .iter()
            .filter(|tally| tally.passed + tally.failed == 0 && self.are_named())
            .peekable();
        let exit = Exit::unless(silent.peek().is_none(), Exit::NoAnswer);
        silent
            .for_each(|tally| output::complain(format_args!("{} answered no board", tally.solver)));
        exit.max(Exit::unless(agreement.ok, Exit::CheckFailed))
    }
}
