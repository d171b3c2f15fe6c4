//! The options that say which puzzles a command works on.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
};

use clap::Args;
use tilelab_core::{Puzzle, Shape};
use tilelab_harness::{Case, Oracle, Suite};
use tilelab_notation::{Entry, GoalChoice};

use crate::{
    arguments::{joined, reader},
    exit::{Result, bad_input},
    options::{GoalOption, suite_parser},
    output,
};

#[derive(Args)]
pub(crate) struct InputOptions {
    /// A board such as "1 2 3/4 0 5", a file of boards, or - for standard input
    #[arg(value_name = "INPUT")]
    pub(crate) inputs: Vec<OsString>,
    /// A built-in set of boards
    #[arg(long, value_name = "NAME", value_parser = suite_parser())]
    pub(crate) suite: Option<Suite>,
    /// Rows by columns: the shape of flat input, or with no INPUT the shape to cover
    #[arg(long, value_name = "RxC")]
    pub(crate) size: Option<Shape>,
    #[command(flatten)]
    pub(crate) goal: GoalOption,
}

/// A puzzle, and whether anybody chose its goal.
pub(crate) struct Given {
    pub(crate) puzzle: Puzzle,
    pub(crate) has_default_goal: bool,
}

pub(crate) type Givens = Box<dyn Iterator<Item = std::result::Result<Given, String>> + Send>;

impl InputOptions {
    pub(crate) fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.suite.is_none()
    }

    /// Every board in order, read as it is needed. With no input named, standard input.
    pub(crate) fn puzzles(&self) -> Result<Givens> {
        let (size, goal) = (self.size, self.goal.choice(self.size)?);
        let suite = self
            .suite_cases()?
            .into_iter()
            .map(|case| Ok(Given { puzzle: case.puzzle, has_default_goal: false }));
        if self.is_empty() && io::stdin().is_terminal() {
            output::remark(
                "Type boards, such as 1 2 3/4 0 5. A blank line ends a grid, and Ctrl-D the input.",
            );
        }
        let inputs = if self.is_empty() { vec!["-".into()] } else { joined(&self.inputs) };
        let given =
            move |entry: std::result::Result<Entry, String>| to_given(entry?, goal.as_ref());
        let entries =
            inputs.into_iter().flat_map(move |input| -> Box<dyn Iterator<Item = _> + Send> {
                match reader(&input, size) {
                    Ok(reader) => {
                        Box::new(reader.map(|entry| entry.map_err(|error| error.to_string())))
                    }
                    Err(missing) => Box::new([Err(missing)].into_iter()),
                }
            });
        Ok(Box::new(suite.chain(entries.map(given))))
    }

    /// Every good board with its right answer, and whether all were good. Bad ones are reported.
    pub(crate) fn cases(&self, oracle: &Oracle) -> Result<(Vec<Case>, bool)> {
        let mut cases = self.suite_cases()?;
        let mut are_good = true;
        for given in self.puzzles()?.skip(cases.len()) {
            match given {
                Ok(given) => cases.push(oracle.case(given.puzzle)),
                Err(message) => {
                    output::complain(message);
                    are_good = false;
                }
            }
        }
        Ok((cases, are_good))
    }

    fn suite_cases(&self) -> Result<Vec<Case>> {
        let Some(suite) = self.suite else { return Ok(Vec::new()) };
        let (cases, chosen) = (suite.cases(), self.goal.choice(self.size)?);
        for goal in cases.iter().map(|case| case.puzzle.goal()) {
            let (name, shape) = (suite.name(), goal.shape());
            if let Some(chosen) =
                chosen.as_ref().filter(|chosen| chosen.board(shape).as_ref() != Ok(goal))
            {
                return Err(bad_input(format!(
                    "the suite {name} states the goal {}, but --goal is {chosen}",
                    GoalChoice::from(goal)
                )));
            }
            if let Some(size) = self.size.filter(|&size| size != shape && self.inputs.is_empty()) {
                return Err(bad_input(format!(
                    "the suite {name} has {shape} boards, but --size is {size}"
                )));
            }
        }
        Ok(cases)
    }
}

fn to_given(entry: Entry, goal: Option<&GoalChoice>) -> std::result::Result<Given, String> {
    let has_default_goal = goal.is_none() && entry.stated_goal().is_none();
    Ok(Given {
        puzzle: entry.into_puzzle(goal).map_err(|error| error.to_string())?,
        has_default_goal,
    })
}

/// The one puzzle of a BOARD argument.
pub(crate) fn only_puzzle(
    input: &OsString,
    size: Option<Shape>,
    goal: &GoalOption,
) -> Result<Puzzle> {
    let entry = reader(input, size).map_err(bad_input)?.only().map_err(bad_input)?;
    let goal = goal.choice(size.or(Some(entry.board().shape())))?;
    entry.into_puzzle(goal.as_ref()).map_err(bad_input)
}
