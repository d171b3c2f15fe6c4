//! `tilelab mark`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tilelab_core::{Requirement, units::counted};
use tilelab_harness::{
    CheckOptions, GroupGrade, Marked, mark, mark_files, marks_table, submissions, write_marks,
};

use super::examination::Examination;
use crate::{
    destinations::{ensure_outside, ensure_unread},
    exit::{Exit, Result, bad_input},
    host::Host,
    output,
    programs::StyleOptions,
};

/// What one submission may hold, unless the user gives a limit or the machine has less.
const DEFAULT_MEMORY: u64 = 2 << 30;
/// The most that one answer for every board should earn, where a length or a path is required.
const FAIR_CONSTANT_SCORE: f64 = 0.3;

#[derive(Args)]
pub(crate) struct Mark {
    /// Each file or folder in it is one student's work
    folder: PathBuf,
    /// The folder for the marks and the feedback
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Full marks in each student's results.json, as the assignment has them on Gradescope
    #[arg(long, value_name = "N", default_value_t = 1.0)]
    points: f64,
    /// Every arrangement of --size, up to 10 cells
    #[arg(long, conflicts_with_all = ["inputs", "suite"])]
    exhaustive: bool,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    examination: Examination,
}

impl Mark {
    pub(crate) fn run(mut self, host: &Host) -> Result {
        if !(self.points > 0.0 && self.points < 1e9) {
            return Err(bad_input("--points must be a positive number"));
        }
        let style = self.style.style()?;
        self.examination.adopt(&style);
        let read = [self.examination.input.files(), style.files()].concat();
        // The marks of an earlier run may lie among the submissions, and are nobody's work.
        let earlier = Some(self.out.clone()).filter(|out| out.join("marks.csv").exists());
        let class = submissions(&self.folder, &[&read[..], earlier.as_slice()].concat())?;
        ensure_outside(&self.out, &self.folder, class.iter().map(|work| &*work.path))?;
        ensure_unread(&mark_files(class.iter().map(|work| &*work.student), &self.out)?, &read)?;

        let mut options = self.examination.options(host);
        options.limits.time.get_or_insert(CheckOptions::DEFAULT_TIME);
        let oracle = host.oracle(&options.limits);
        let (cover, exit) =
            self.examination.cover(self.exhaustive, options.limits.threads, &oracle)?;
        // Marks over some of the boards must not pass for marks over all.
        if exit != Exit::Done {
            return Ok(exit);
        }
        let share = options.limits.memory.total() / options.limits.threads.min(class.len()) as u64;
        let most_memory = if self.examination.limits.memory_limit.is_some() {
            share
        } else {
            share.min(DEFAULT_MEMORY)
        };
        output::remark(format_args!(
            "Running {} with your rights: this is no sandbox.",
            counted(class.len() as u64, "submission")
        ));
        let marks = mark(&class, &style, &cover, &options, most_memory, &oracle)?;
        let written = write_marks(&marks, self.points, &self.out);
        output::print(match self.examination.format.is_json() {
            true => output::json_line(
                &json!({ "out": self.out.to_string_lossy(), "students": marks.iter().map(object).collect::<Vec<Value>>() }),
            ),
            false => marks_table(&marks).to_string(),
        });
        warn_of_easy_marks(&marks, options.requirement.or(style.requirement()));
        written?;
        if !self.examination.format.is_json() {
            output::print(format_args!(
                "\nThe marks and the feedback are in {}\n",
                self.out.display()
            ));
        }
        Ok(Exit::Done)
    }
}

fn object(Marked { student, grade, .. }: &Marked) -> Value {
    let group = |group: &GroupGrade| json!({ "name": group.name, "boards": group.boards, "passed": group.passed });
    json!({ "student": student, "score": grade.score(), "groups": grade.groups.iter().map(group).collect::<Vec<Value>>(), "failure": grade.failure })
}

fn warn_of_easy_marks(marks: &[Marked], requirement: Option<Requirement>) {
    let constant_score = marks.first().map_or(0.0, |marked| marked.grade.constant_score);
    match requirement {
        None if marks.iter().any(|marked| marked.grade.verdicts_only > 0) => output::remark(
            "warning: some marks were earned by a bare verdict; add --require length if that is not enough",
        ),
        Some(least) if least > Requirement::Verdict && constant_score > FAIR_CONSTANT_SCORE => {
            output::remark(format_args!(
                "warning: these boards are so alike that one constant answer earns {constant_score}"
            ))
        }
        _ => {}
    }
}
