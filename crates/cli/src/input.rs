//! The options that say which puzzles a command works on.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;
use tilelab_core::{Puzzle, Shape, units};
use tilelab_harness::{Case, Oracle, Suite};
use tilelab_notation::{Entry, GoalChoice, InputFormat, Note, NoteKind, only};

use crate::{
    arguments::{joined, reader},
    exit::{Exit, Failure, Result, bad_input},
    options::{GoalOption, format_parser, suite_parser},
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
    /// Rows by columns: the shape of flat input, or with no INPUT the shapes to cover, separated by commas
    #[arg(long = "size", value_name = "RxC", value_delimiter = ',')]
    pub(crate) sizes: Vec<Shape>,
    #[command(flatten)]
    pub(crate) goal: GoalOption,
    #[command(flatten)]
    reading: ReadingOptions,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct ReadingOptions {
    /// Boards come in twos: a start, then its goal
    #[arg(long)]
    pairs: bool,
    /// The form of the input, if it is not to be recognised
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = format_parser())]
    input_format: InputFormat,
}

type Entries = Box<dyn Iterator<Item = std::result::Result<Entry, String>> + Send>;

impl ReadingOptions {
    /// The boards of all the inputs in order. Notes about them go to standard error.
    fn entries(self, inputs: Vec<OsString>, size: Option<Shape>, has_goal: bool) -> Entries {
        let tell = move |note: Note| {
            let is_about_goal = matches!(note.kind, NoteKind::Pairs | NoteKind::Goal);
            if !(is_about_goal && (self.pairs || has_goal)) {
                output::remark(format!("note: {note}"));
            }
        };
        let entries = inputs.into_iter().flat_map(move |input| -> Entries {
            match reader(&input, size, self.input_format) {
                Ok(reader) => Box::new(reader.with_notes(tell).map(|entry| Ok(entry?))),
                Err(missing) => Box::new([Err(missing)].into_iter()),
            }
        });
        if self.pairs { in_pairs(Box::new(entries)) } else { Box::new(entries) }
    }

    /// The one puzzle of a BOARD argument.
    pub(crate) fn only_puzzle(
        self,
        input: &OsString,
        size: Option<Shape>,
        goal: &GoalOption,
    ) -> Result<Puzzle> {
        let entries = self.entries(vec![input.clone()], size, true);
        let entry = only(entries, "; if it is the goal, use --pairs").map_err(bad_input)?;
        let choice = goal.choice(size.or(Some(entry.board().shape())))?;
        to_given(entry, choice.as_ref(), goal.default.as_ref())
            .map(|given| given.puzzle)
            .map_err(bad_input)
    }
}

/// Takes boards in twos, a start and then its goal. A pair with a bad board is one error.
fn in_pairs(mut entries: Entries) -> Entries {
    Box::new(std::iter::from_fn(move || {
        let (start, goal) = (entries.next()?, entries.next().transpose());
        Some(start.and_then(|start| {
            let alone = match start.stated_goal() {
                Some(_) => "the input states this board's goal itself: leave out --pairs",
                None => "boards are to come in pairs, but this start has no goal after it",
            };
            let goal = goal?.ok_or_else(|| start.error(alone))?;
            Ok(start.paired_with(goal)?)
        }))
    }))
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

    /// The inputs as paths. Those that are boards name no file, which does no harm.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.inputs.iter().map(PathBuf::from).collect()
    }

    /// The one shape that boards may have.
    fn size(&self) -> Result<Option<Shape>> {
        match self.sizes[..] {
            [_, _, ..] => Err(bad_input("boards that are read take one --size, not several")),
            _ => Ok(self.sizes.first().copied()),
        }
    }

    /// Every board in order, read as it is needed. With no input named, standard input.
    pub(crate) fn puzzles(&self) -> Result<Givens> {
        let (size, goal) = (self.size()?, self.goal.choice(self.size()?)?);
        let default = self.goal.default.clone();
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
        let entries = self.reading.entries(inputs, size, goal.is_some());
        let given = move |entry: std::result::Result<Entry, String>| {
            to_given(entry?, goal.as_ref(), default.as_ref())
        };
        Ok(Box::new(suite.chain(entries.map(given))))
    }

    /// Every good board with its right answer, and whether all were good. Bad ones are reported.
    ///
    /// They are all held at once, so it is an error if they and `bytes_per_board` each would not fit
    /// the memory budget.
    pub(crate) fn cases(
        &self,
        bytes_per_board: usize,
        oracle: &Oracle,
    ) -> Result<(Vec<Case>, bool)> {
        let mut cases = self.suite_cases()?;
        let (mut are_good, mut bytes, budget) = (true, 0, oracle.limits().memory.total());
        for given in self.puzzles()?.skip(cases.len()) {
            match given {
                Ok(given) => {
                    // A case, its copy in the cover, and room for both lists to double.
                    bytes += (4 * size_of::<Case>()
                        + 4 * size_of_val(given.puzzle.start().tiles())
                        + bytes_per_board) as u64;
                    if bytes > budget {
                        return Err(too_many(cases.len(), budget));
                    }
                    cases.push(oracle.case(given.puzzle));
                }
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
        let (cases, chosen) = (suite.cases(), self.goal.choice(self.size()?)?);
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
            if let Some(size) = self.size()?.filter(|&size| size != shape && self.inputs.is_empty())
            {
                return Err(bad_input(format!(
                    "the suite {name} has {shape} boards, but --size is {size}"
                )));
            }
        }
        Ok(cases)
    }
}

fn too_many(boards: usize, budget: u64) -> Failure {
    let message = format!(
        "this command holds all its boards at once, and only {} fit the memory limit of {}: split the input, or raise --memory-limit",
        units::count(boards as u64),
        units::bytes(budget as f64)
    );
    Failure { exit: Exit::NoAnswer, message }
}

fn to_given(
    entry: Entry,
    goal: Option<&GoalChoice>,
    default: Option<&GoalChoice>,
) -> std::result::Result<Given, String> {
    let goal = goal.or(default.filter(|_| entry.stated_goal().is_none()));
    let has_default_goal = goal.is_none() && entry.stated_goal().is_none();
    Ok(Given {
        puzzle: entry.into_puzzle(goal).map_err(|error| error.to_string())?,
        has_default_goal,
    })
}
