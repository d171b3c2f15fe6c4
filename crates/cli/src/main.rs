//! The `tilelab` command: arguments in, text out. The work is done by the library crates.

mod arguments;
mod commands;
mod destinations;
mod exit;
mod input;
mod options;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;
use tilelab_files::interrupt;

use commands::Command;

#[global_allocator]
static ALLOCATOR: tilelab_harness::CountingAllocator = tilelab_harness::CountingAllocator;

/// Solve sliding-tile puzzles, and check, measure and explain their solvers
#[derive(Parser)]
#[command(
    name = "tilelab",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tilelab solve \"8 6 7/2 5 4/3 0 1\"
  tilelab compare
  tilelab check --size 2x3 --exec \"python3 my_solver.py\"

Exit codes: 0 done, 1 a check failed, 2 bad input or usage, 3 no answer for some board."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Ends the process at once, but not with a file half written or an outside program running.
fn leave(code: i32) -> ! {
    interrupt::when_safe(|| {
        tilelab_harness::stop_all_programs();
        std::process::exit(code)
    });
    unreachable!("the process has exited")
}

fn main() -> ExitCode {
    const INTERRUPTED: i32 = 130;
    let cli = Cli::parse_from(arguments::command_line());
    // If the system refuses the handler's thread, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(|| leave(INTERRUPTED));
    let exit = cli.command.run().unwrap_or_else(|failure| {
        output::complain(&failure.message);
        failure.exit
    });
    exit.into()
}
