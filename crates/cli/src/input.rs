//! From INPUT arguments to puzzles: each is a board, a file, or `-` for standard input.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Cursor, ErrorKind, IsTerminal, Read},
    path::Path,
    time::Duration,
};

use clap::Args;
use tilelab_core::{Puzzle, Shape};
use tilelab_harness::{Case, Oracle, Suite};
use tilelab_notation::{Entry, GoalChoice, Reader};

use crate::{
    exit::{Result, bad_input},
    options::{GoalOption, suite_parser},
    output,
};

#[derive(Args)]
pub(crate) struct InputOptions {
    /// A board such as "1 2 3/4 0 5", a file of boards, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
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

/// The command line. A board may begin with a blank written `-` or `-1`, which a space in front
/// keeps from being taken for an option.
pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().map(|argument| {
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(rest)
                if rest
                    .starts_with(|next: char| next.is_ascii_digit() || " ,;/".contains(next)) =>
            {
                format!(" -{rest}").into()
            }
            _ => argument,
        }
    })
}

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

/// The text of an argument that may also name a file or standard input.
pub(crate) fn text_of(input: &OsString) -> Result<String> {
    const MAX_BYTES: u64 = 512 << 20;
    let source: Box<dyn Read> = match File::open(input) {
        _ if input == "-" => Box::new(io::stdin()),
        Ok(file) if !Path::new(input).is_dir() => Box::new(file),
        _ if looks_like_a_path(input)
            && Path::new(input).extension().is_some_and(|ending| ending.len() > 1) =>
        {
            return Err(bad_input(format!("{}: no such file", input.display())));
        }
        _ => return Ok(input.to_string_lossy().into_owned()),
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| bad_input(format!("{}: {error}", input.display())))?;
    Ok(tilelab_notation::decode(&bytes).into_owned())
}

/// A board typed without quotes arrives as an argument a cell, or two cells round a slash.
fn joined(inputs: &[OsString]) -> Vec<OsString> {
    let is_cell = |text: &str| {
        text.len() <= 3 || text.eq_ignore_ascii_case("null") || text.eq_ignore_ascii_case("none")
    };
    let is_piece = |input: &OsString| {
        let is_short = |text: &str| {
            text.trim().split('/').count() <= 2
                && text
                    .trim()
                    .split('/')
                    .all(|cell| is_cell(cell.trim_matches([',', '[', ']'])) && !cell.contains(' '))
        };
        input.to_str().is_some_and(is_short) && !looks_like_a_path(input)
    };
    let are_files = inputs.iter().all(|input| input == "-" || Path::new(input).exists());
    match inputs.len() > 2 && inputs.iter().all(is_piece) && !are_files {
        true => vec![inputs.join(" ".as_ref())],
        false => inputs.to_vec(),
    }
}

/// Boards have no letters but those of a blank, unless they have spaces, commas or brackets too.
fn looks_like_a_path(input: &OsString) -> bool {
    let text = input.to_string_lossy().to_lowercase().replace("null", "").replace("none", "");
    let has_ending = Path::new(&text).extension().is_some_and(|ending| {
        ending
            .to_string_lossy()
            .chars()
            .all(|c| c.is_ascii_alphabetic() && c != 'x' || ending.len() > 1 && c == 'x')
            && !ending.is_empty()
    });
    let has_letters = text.contains(|c: char| c.is_alphabetic() && c != 'x');
    let is_mostly_digits = 3 * text.matches(|c: char| c.is_ascii_digit()).count() >= 2 * text.len();
    !text.contains('\n')
        && (has_ending
            || (has_letters && !is_mostly_digits && !text.contains([' ', ',', '[', '{', '('])))
}

fn reader(input: &OsString, size: Option<Shape>) -> std::result::Result<Reader<'static>, String> {
    let name = input.to_string_lossy();
    let inline =
        || Reader::new("argument", Cursor::new(input.as_encoded_bytes().to_vec())).sized(size);
    match File::open(input) {
        _ if input == "-" => Ok(standard_input().sized(size)),
        Ok(_) if Path::new(input).is_dir() => {
            Err(format!("{name} is a folder, not a file of boards"))
        }
        Ok(file) => Ok(Reader::new(&name, file).sized(size)),
        Err(_) if inline().all(|entry| entry.is_ok()) => Ok(inline()),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            Err(format!("{name}: {error}"))
        }
        Err(_) if looks_like_a_path(input) => Err(format!("{name}: no such file")),
        Err(_) => Ok(inline()),
    }
}

#[cfg(unix)]
fn standard_input() -> Reader<'static> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let is_ready = |patience: Duration| {
        let (stdin, timeout) = (io::stdin(), Timespec::try_from(patience).ok());
        poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.as_ref())
            .is_ok_and(|ready| ready > 0)
    };
    Reader::new("standard input", io::stdin()).live(is_ready)
}

#[cfg(not(unix))]
fn standard_input() -> Reader<'static> {
    Reader::new("standard input", io::stdin()).live(|_: Duration| !io::stdin().is_terminal())
}
