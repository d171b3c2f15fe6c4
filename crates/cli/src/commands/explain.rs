//! `tilelab explain`.

use std::{ffi::OsString, path::PathBuf};

use clap::Args;
use serde_json::{Value, json};
use tilelab_core::{Shape, units};
use tilelab_files::write_file;
use tilelab_harness::{Table, results::Status};

use crate::{
    destinations::ensure_writable,
    exit::{Exit, Result, bad_input},
    host::Host,
    input::ReadingOptions,
    options::{self, FormatOption, GoalOption, LimitOptions},
    output,
};

/// Watching a node costs more than making it, and this many take about a second.
const DEFAULT_NODES: u64 = 10_000_000;

#[derive(Args)]
pub(crate) struct Explain {
    /// A board, or a file that holds one. Up to six cells, the whole state graph is drawn
    #[arg(default_value = "0 3 2/5 4 1")]
    board: OsString,
    /// The searches to show, separated by commas
    #[arg(
        long,
        alias = "solver",
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "packed-bfs:plain,bidirectional-bfs,astar:manhattan,idastar:manhattan"
    )]
    solvers: Vec<String>,
    /// The page to write
    #[arg(long, value_name = "FILE.html", default_value = "explain.html")]
    out: PathBuf,
    /// The shape of a flat board
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,
    #[command(flatten)]
    goal: GoalOption,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Explain {
    pub(crate) fn run(self, host: &Host) -> Result {
        ensure_writable([&self.out], &[self.board.clone().into()])?;
        let puzzle = self.reading.only_puzzle(&self.board, self.size, &self.goal)?;
        let (solvers, mut limits) = (host.solvers(&self.solvers)?, self.limits.limits());
        limits.nodes.get_or_insert(DEFAULT_NODES);
        let page = tilelab_explain::explain_for_command(
            &host.command(),
            &puzzle,
            &options::borrowed(&solvers),
            &limits,
        )
        .map_err(bad_input)?;
        write_file(&self.out, &page.html)?;
        let (mut table, mut objects) =
            (Table::new(&["solver", "answer", "expanded", "generated"]), Vec::<Value>::new());
        for (solver, outcome) in solvers.iter().zip(&page.outcomes) {
            let (name, counters) = (solver.info().name, outcome.counters);
            let answer = outcome.result.as_ref().map_or_else(ToString::to_string, |_| {
                super::solution::length_line(&outcome.result)
            });
            objects.push(json!({ "solver": name, "status": Status::of(&outcome.result), "expanded": counters.expanded, "generated": counters.generated }));
            table.push([
                name,
                answer.trim().into(),
                units::count(counters.expanded),
                units::count(counters.generated),
            ]);
        }
        output::print(match self.format.is_json() {
            true => {
                output::json_line(&json!({ "out": self.out.to_string_lossy(), "solvers": objects }))
            }
            false => format!("{table}\nOpen {} in a browser.\n", self.out.display()),
        });
        Ok(Exit::Done)
    }
}
