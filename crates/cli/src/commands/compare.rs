//! `tilelab compare` and `tilelab report`.

use std::path::{Path, PathBuf};

use clap::Args;
use tilelab_harness::{
    CompareOptions, Plan, compare, ensure_report_folder,
    results::{Machine, Results, Set},
    summary, write_report,
};

use super::contest::{Contest, Scope};
use crate::{
    exit::{Exit, Result},
    options::{self, FormatOption},
    output,
};

#[derive(Args)]
pub(crate) struct Compare {
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
    /// More boards, more samples and all of Korf's 100: 10 to 15 minutes
    #[arg(long)]
    thorough: bool,
    #[command(flatten)]
    contest: Contest,
}

#[derive(Args)]
pub(crate) struct Report {
    /// A results.json that compare wrote
    results: PathBuf,
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
    #[command(flatten)]
    format: FormatOption,
}

pub(super) fn this_machine() -> Machine {
    Machine::detect(env!("TILELAB_COMMIT"), env!("TILELAB_COMPILER"))
}

impl Compare {
    pub(crate) fn run(self) -> Result {
        let (contest, catalog) = (&self.contest, options::catalog());
        ensure_report_folder(&self.out)?;
        let mut options = CompareOptions::default();
        let arguments =
            std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        options.check = contest.options();
        options.threads = contest.limits.threads.map_or(1, usize::from);
        options.machine = this_machine();
        options.command = format!("tilelab {}", shell_words::join(arguments));
        let (solvers, oracle) = (
            contest.solvers.solvers(&catalog, contest.moves.style)?,
            options::oracle(&catalog, &options.check.limits),
        );
        let set = if contest.input.suite.is_some() { Set::Suite } else { Set::Input };
        let plan = match contest.scope(false, &oracle)? {
            // A report that lacks some of its boards must not replace a whole one.
            Scope::Cases(_, false) => return Ok(Exit::BadInput),
            Scope::Cases(cases, true) => Plan::of_cases(cases, set, contest.seed, self.thorough),
            Scope::Goal(goal) => Plan::of_goal(&goal, contest.seed, self.thorough, &oracle)?,
            Scope::Standard(goal) => Plan::standard(goal, contest.seed, self.thorough, &oracle)?,
        };
        if cfg!(debug_assertions) {
            output::remark(
                "warning: this is a debug build, so its times mean little; build with --release",
            );
        }
        let results = compare(&options::borrowed(&solvers), &plan, &options, &oracle);
        publish(&results, &self.out, &contest.format)?;
        Ok(contest.exit(&results.agreement).max(Exit::unless(results.ok(), Exit::CheckFailed)))
    }
}

impl Report {
    pub(crate) fn run(self) -> Result {
        publish(&Results::load(&self.results)?, &self.out, &self.format)?;
        Ok(Exit::Done)
    }
}

/// The results are printed even if the report cannot be written, so that a long run is not lost.
fn publish(results: &Results, folder: &Path, format: &FormatOption) -> Result<()> {
    let written = write_report(results, folder);
    output::print(if format.is_json() { output::json_line(results) } else { summary(results) });
    written?;
    if !format.is_json() {
        output::print(format_args!("\nThe report is {}\n", folder.join("index.html").display()));
    }
    Ok(())
}
