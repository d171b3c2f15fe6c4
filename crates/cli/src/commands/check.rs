//! `tilelab check`.

use std::path::PathBuf;

use clap::Args;
use tilelab_files::write_file;
use tilelab_harness::{CheckOptions, check};

use super::contest::Contest;
use crate::{
    destinations::ensure_writable,
    exit::{Result, bad_input},
    host::Host,
    options,
};

#[derive(Args)]
pub(crate) struct Check {
    /// Every arrangement of --size, up to 10 cells; needs --solvers or --exec
    #[arg(long, conflicts_with_all = ["inputs", "suite"])]
    exhaustive: bool,
    /// How many boards to sample of each --size, which is then 3x3 unless given
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), conflicts_with_all = ["inputs", "suite", "exhaustive"])]
    count: Option<u32>,
    /// Write JUnit XML, with a test case per solver
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a row per solver: passed, failed and score
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Give a program the feedback that `mark` would, under the rules in this TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exhaustive", "count", "junit", "csv", "solvers"])]
    assignment: Option<PathBuf>,
    #[command(flatten)]
    contest: Contest,
}

impl Check {
    pub(crate) fn run(mut self, host: &Host) -> Result {
        if let Some(file) = &self.assignment {
            return super::rules::rehearse(file, self.contest, host);
        }
        let style = self.contest.adopt_style()?;
        if self.count.is_some() || self.exhaustive {
            self.contest.examination.assume_one_shape();
        }
        let (contest, examination) = (&self.contest, &self.contest.examination);
        ensure_writable(self.junit.iter().chain(&self.csv), &contest.files_read(&style))?;
        if self.exhaustive && !contest.are_named() {
            return Err(bad_input(
                "--exhaustive needs --solvers or --exec, since the slowest solvers would take days",
            ));
        }
        let mut options = examination.options(host);
        options.limits.time.get_or_insert(CheckOptions::DEFAULT_TIME);
        let (solvers, oracle) = (contest.solvers(host, &style)?, host.oracle(&options.limits));
        let (mut cover, exit) = examination.cover(self.exhaustive, solvers.len(), &oracle)?;
        if let Some(count) = self.count {
            cover.resize(count as usize, examination.seed, &oracle);
        }
        if cover.is_empty() {
            return Ok(exit);
        }
        let agreement = check(&options::borrowed(&solvers), &cover, &options, &oracle);
        examination.format.print(&agreement, &agreement);
        let written = [
            self.junit.map(|path| write_file(&path, &agreement.to_junit())),
            self.csv.map(|path| write_file(&path, &agreement.to_csv())),
        ];
        written.into_iter().flatten().collect::<std::result::Result<(), _>>()?;
        Ok(exit.max(contest.exit(&agreement)))
    }
}
