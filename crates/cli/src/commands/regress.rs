//! `tilelab regress`.

use std::path::PathBuf;

use clap::Args;
use tilelab_core::units::{counted, rounded};
use tilelab_files::write_file;
use tilelab_harness::{RegressOptions, Regression, regress, results::Results};

use crate::{
    exit::{Exit, Failure, Result},
    options::{self, FormatOption, LimitOptions, MovesOption},
    output,
};

#[derive(Args)]
pub(crate) struct Regress {
    /// The baseline: a results.json that compare wrote
    results: PathBuf,
    /// How much a counter or the memory may grow on any board, in percent
    #[arg(long, value_name = "PERCENT", default_value = "2%", value_parser = share, allow_negative_numbers = true)]
    tolerance: f64,
    /// How much a solver's total time may grow, in percent [default: times are advisory]
    #[arg(long, value_name = "PERCENT", value_parser = share, allow_negative_numbers = true)]
    time_tolerance: Option<f64>,
    /// Write the new figures into the baseline, unless an answer is wrong or stops at a limit
    #[arg(long)]
    accept: bool,
    /// An outside program of the baseline; one is never run on the file's word alone
    #[arg(long, value_name = "COMMAND")]
    exec: Vec<String>,
    /// Accept any valid path, where a shortest was promised
    #[arg(long)]
    any_path: bool,
    #[command(flatten)]
    moves: MovesOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: LimitOptions,
}

fn share(text: &str) -> std::result::Result<f64, &'static str> {
    let percent = text
        .strip_suffix('%')
        .unwrap_or(text)
        .parse()
        .ok()
        .filter(|percent: &f64| (0.0..1e15).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or("give a percentage, such as 5%")
}

impl Regress {
    pub(crate) fn run(self) -> Result {
        let (baseline, catalog) = (Results::load(&self.results)?, options::catalog());
        let mut solvers = options::programs(&self.exec, self.moves.style)?;
        solvers.extend(
            baseline.solvers.iter().filter_map(|entrant| catalog.solver(&entrant.solver).ok()),
        );
        let mut options = RegressOptions::default();
        options.check.limits = self.limits.limits();
        options.check.any_path = self.any_path;
        options.check.style = self.moves.style;
        options.tolerance = self.tolerance;
        options.time_tolerance = self.time_tolerance;
        options.machine = super::compare::this_machine();
        let regression = regress(&baseline, &options::borrowed(&solvers), &options)?;
        output::print(if self.format.is_json() {
            output::json_line(&regression)
        } else {
            self.text(&regression)
        });
        if !self.accept {
            return Ok(Exit::unless(regression.ok, Exit::CheckFailed));
        }
        if !regression.is_acceptable() {
            let message = "the baseline is unchanged: a wrong answer, a limit, a program not named \
                with --exec, or no answer at all cannot be accepted";
            return Err(Failure { exit: Exit::CheckFailed, message: message.into() });
        }
        write_file(&self.results, &regression.updated.to_json())?;
        output::remark(format_args!("The new figures are in {}.", self.results.display()));
        Ok(Exit::Done)
    }

    fn text(&self, regression: &Regression) -> String {
        const CHANGES_SHOWN: usize = 30;
        let percent = |share: f64| format!("{}%", rounded(100.0 * share));
        let mut text = format!("{}\n", regression.totals);
        if !regression.changes.is_empty() {
            text += &format!("{}\n", regression.changes_table(CHANGES_SHOWN));
        }
        let worse = regression.changes.iter().filter(|change| change.regression).count();
        let verdict =
            if worse == 0 { "No regression".into() } else { counted(worse as u64, "regression") };
        let times = self
            .time_tolerance
            .map_or("times are advisory".into(), |share| format!("times by {}", percent(share)));
        text += &format!(
            "{verdict} in {}. Counters and memory may grow by {}; {times}.\n",
            counted(regression.rerun as u64, "measurement"),
            percent(self.tolerance)
        );
        if worse > 0 && !self.accept && regression.is_acceptable() {
            text += "If the change is meant, run this again with --accept.\n";
        }
        text
    }
}
