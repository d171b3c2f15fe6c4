//! `tilelab check`.

use std::path::PathBuf;

use clap::Args;
use tilelab_files::write_file;
use tilelab_harness::{CheckOptions, Cover, check};

use super::contest::{Contest, Scope};
use crate::{
    destinations::ensure_writable,
    exit::{Exit, Result, bad_input},
    options, output,
};

#[derive(Args)]
pub(crate) struct Check {
    /// Every arrangement of --size, up to 10 cells; needs --solvers or --exec
    #[arg(long, conflicts_with_all = ["inputs", "suite"])]
    exhaustive: bool,
    /// Write JUnit XML, with a test case per solver
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a row per solver: passed, failed and score
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    contest: Contest,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        let contest = &self.contest;
        ensure_writable(self.junit.iter().chain(&self.csv), &contest.input.inputs)?;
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
