//! `tilelab verify`.

use std::ffi::OsString;

use clap::Args;
use tilelab_core::Shape;
use tilelab_harness::verify;
use tilelab_notation::WrittenMoves;

use crate::{
    arguments,
    exit::{Exit, Result, bad_input},
    input,
    options::{self, FormatOption, GoalOption, LimitOptions, MovesOption},
    output,
};

#[derive(Args)]
pub(crate) struct Verify {
    /// A board, or a file that holds one
    board: OsString,
    /// Letters, words or tile numbers; or a file of them, or - for standard input
    #[arg(value_name = "MOVES", required = true)]
    path: Vec<OsString>,
    /// The shape of a flat board
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,
    #[command(flatten)]
    goal: GoalOption,
    #[command(flatten)]
    moves: MovesOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Verify {
    pub(crate) fn run(self) -> Result {
        let puzzle = input::only_puzzle(&self.board, self.size, &self.goal)?;
        let written = WrittenMoves::read(&arguments::text_of(&self.path.join(" ".as_ref()))?)
            .map_err(|error| bad_input(format!("in the moves: {error}")))?;
        let oracle = options::oracle(&options::catalog(), &self.limits.limits());
        let found = verify(&puzzle, &written, self.moves.style, &oracle);
        if self.format.is_json() {
            output::print(output::json_line(&found));
        } else {
            let mut lines = vec![
                format!("board  {}", found.board),
                format!("goal   {}", found.goal),
                found.message,
            ];
            lines.extend((!found.ok).then(|| format!("The board is then {}.", found.reached)));
            lines.extend(found.hint);
            output::print(lines.join("\n") + "\n");
        }
        Ok(Exit::unless(found.ok, Exit::CheckFailed))
    }
}
