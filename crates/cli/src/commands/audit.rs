//! `tilelab audit`.

use clap::{ArgGroup, Args};
use tilelab_core::{
    Search, Shape, Stop,
    units::{count, counted, rounded},
};
use tilelab_harness::{self as harness, CheckOptions, Table};
use tilelab_notation::MoveStyle;

use crate::{
    exit::{Exit, Result, bad_input},
    host::Host,
    options::{FormatOption, GoalOption, LimitOptions},
    output,
    programs::ProgramOptions,
};

#[derive(Args)]
#[command(group = ArgGroup::new("subject").required(true).args(["heuristic", "exec", "program"]))]
pub(crate) struct Audit {
    /// Every solvable board is tested up to 10 cells, and a sample beyond
    #[arg(long, value_name = "RxC", default_value = "3x3")]
    size: Shape,
    /// A built-in heuristic, such as manhattan, walking-distance or pdb:partition=4-4
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[command(flatten)]
    programs: ProgramOptions,
    /// Fail on an inconsistent heuristic too, and not only on an inadmissible one
    #[arg(long)]
    require_consistent: bool,
    /// Picks the sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    goal: GoalOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Audit {
    pub(crate) fn run(self, host: &Host) -> Result {
        let (goal, catalog, limits) =
            (self.goal.board(self.size)?, &host.catalog, self.limits.limits());
        let oracle = host.oracle(&limits);
        let audit =
            if let Some(program) = self.programs.only(&self.programs.style()?, MoveStyle::Blank)? {
                let limits = limits.with_time(limits.time.unwrap_or(CheckOptions::DEFAULT_TIME));
                harness::audit(&goal, program.estimator(&goal, &limits), self.seed, &oracle)?
            } else {
                let heuristic = catalog
                    .heuristic(self.heuristic.as_deref().unwrap_or_default())
                    .map_err(bad_input)?;
                if self.size.cells() > heuristic.max_cells() {
                    return Err(Stop::Unsupported(format!(
                        "takes boards of up to {} cells",
                        heuristic.max_cells()
                    ))
                    .into());
                }
                let ready = heuristic.prepare(&goal, &Search::new(&limits))?;
                harness::audit(&goal, |board| Ok(ready.estimate(board).into()), self.seed, &oracle)?
            };
        output::print(if self.format.is_json() {
            output::json_line(&audit)
        } else {
            text(&audit, self.size)
        });
        Ok(Exit::unless(
            audit.admissible && (audit.consistent || !self.require_consistent),
            Exit::CheckFailed,
        ))
    }
}

fn text(audit: &harness::Audit, size: Shape) -> String {
    let scope = if audit.exhaustive { "every one that is solvable" } else { "a sample" };
    let mut lines =
        vec![format!("Tested {} of {size}: {scope}.", counted(audit.boards as u64, "board"))];
    lines.push(match audit.overestimated {
        0 => "Admissible: no estimate is above the true distance.".into(),
        boards => format!(
            "Not admissible: it overestimates on {}, such as",
            counted(boards as u64, "board")
        ),
    });
    lines.extend(audit.overestimates.iter().map(|it| {
        format!("  {}  estimate {}, true distance {}", it.board, it.estimate, it.distance)
    }));
    lines.push(match audit.inconsistent_moves {
        0 => "Consistent: no move changes the estimate by more than 1.".into(),
        moves => format!(
            "Not consistent: the estimate changes by more than 1 on {}, such as",
            counted(moves as u64, "move")
        ),
    });
    lines.extend(audit.inconsistencies.iter().map(|it| {
        format!("  {} ({}) to {} ({})", it.board, it.estimate, it.neighbour, it.neighbour_estimate)
    }));
    let share = rounded(100.0 * audit.mean_estimate / audit.mean_distance.max(f64::MIN_POSITIVE));
    lines.push(format!(
        "The mean estimate is {:.2} and the mean distance {:.2}: {share}%.",
        audit.mean_estimate, audit.mean_distance
    ));
    if let Some(first) = audit.searches.first() {
        let mut table = Table::new(&["heuristic", "expanded", "generated"]);
        for cost in &audit.searches {
            let mean = |nodes: f64| count(nodes.round() as u64);
            table.push([
                cost.heuristic.to_owned(),
                mean(cost.mean_expanded),
                mean(cost.mean_generated),
            ]);
        }
        let boards = counted(first.boards as u64, "random board");
        lines.push(format!("\nThe mean work of A* on {boards}:\n{}", table.to_string().trim_end()));
    }
    lines.join("\n") + "\n"
}
