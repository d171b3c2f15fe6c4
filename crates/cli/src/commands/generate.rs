//! `tilelab generate`.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use serde_json::json;
use tilelab_core::{Board, Shape};
use tilelab_files::write_file;
use tilelab_harness::{Truth, Wanted, generate};

use crate::{
    destinations::ensure_writable,
    exit::{Exit, Result},
    host::Host,
    options::{FormatOption, GoalOption, LimitOptions},
    output,
};

/// For finding boards at a depth, unless the user gives a limit.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
pub(crate) struct Generate {
    /// Rows by columns
    #[arg(long, value_name = "RxC")]
    size: Shape,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed always gives the same boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Distinct boards exactly this many moves from the goal; up to 16 cells
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// Boards that cannot reach the goal
    #[arg(long, conflicts_with = "depth")]
    unsolvable: bool,
    /// Write an answer key, with a line per board as `solve --format length` prints it
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Generate {
    pub(crate) fn run(self, host: &Host) -> Result {
        const CHUNK_BYTES: usize = 32 << 10;
        ensure_writable(&self.answers, &[])?;
        let (goal, mut limits) = (self.goal.board(self.size)?, self.limits.limits());
        limits.time.get_or_insert(DEFAULT_TIME);
        let oracle = host.oracle(&limits);
        let wanted = self.depth.map_or(
            if self.unsolvable { Wanted::Unsolvable } else { Wanted::Solvable },
            Wanted::AtDepth,
        );
        let answer = |board: &Board| match self
            .depth
            .map_or_else(|| oracle.truth(board, &goal), Truth::Distance)
        {
            Truth::Distance(moves) => format!("{moves}\n"),
            Truth::Unsolvable => "-1\n".into(),
            _ => "solvable\n".into(),
        };
        let (mut text, mut key) = (String::new(), String::new());
        for board in generate(&goal, wanted, self.count, self.seed, &oracle, &limits)? {
            key.extend(self.answers.is_some().then(|| answer(&board)));
            text += &match self.format.is_json() {
                true => output::json_line(
                    &json!({ "board": board.to_string(), "goal": goal.to_string() }),
                ),
                false => format!("{board}\n"),
            };
            if text.len() > CHUNK_BYTES
                && !output::print(std::mem::take(&mut text))
                && self.answers.is_none()
            {
                break;
            }
        }
        output::print(text);
        self.answers.map(|path| write_file(&path, &key)).transpose()?;
        Ok(Exit::Done)
    }
}
