//! `results.json`: everything that one `compare` measured. Reports and `regress` need nothing else.
//!
//! Every later release opens a file of this format. New fields must therefore have defaults, and a
//! change of meaning needs a new [`FORMAT_VERSION`] and a migration in [`Results::from_json`].

mod formats;
mod machine;
mod timing;

use std::fmt;

use serde::{Deserialize, Serialize};
use tilelab_core::{Answer, Board, Info, Puzzle, Shape, Stop};

pub use machine::Machine;
use tilelab_check::{Agreement, Case, Truth};
pub use timing::Timing;

/// The version of the format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// One run of `compare`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// See [`FORMAT_VERSION`].
    pub format_version: u32,
    /// The command line of the run.
    pub command: String,
    /// The seed of the boards and of the order of runs.
    pub seed: u64,
    /// The threads that each timed run had.
    pub threads: usize,
    /// The seconds that a built-in solver had for a board.
    pub time_limit: f64,
    /// What it ran on.
    pub machine: Machine,
    /// The check that came before measuring.
    pub agreement: Agreement,
    /// The solvers, in the order given.
    pub solvers: Vec<Entrant>,
    /// A row for each solver and goal.
    pub preparations: Vec<Preparation>,
    /// A row for each solver and board.
    pub measurements: Vec<Measurement>,
    /// Searches of a whole state space.
    pub sweeps: Vec<Sweep>,
}

/// A solver that took part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name in the other rows, which is unique.
    pub name: String,
    /// Its name in the catalog, or an outside program's command.
    pub solver: String,
    /// What it promises, in words.
    pub promise: String,
    /// Whether it is an outside program, whose counters and memory are unknown.
    pub outside: bool,
    /// Whether it takes "unsolvable" from the parity rule.
    pub relies_on_parity: bool,
    /// Picks its colour and marker.
    pub style: usize,
}

/// The cost of getting ready for a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Preparation {
    pub solver: String,
    pub goal: String,
    pub time: Timing,
    pub peak_bytes: u64,
}

/// How a board ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A path or its length.
    Solved,
    /// The verdict that there is a path.
    Solvable,
    /// The verdict that there is none.
    Unsolvable,
    /// No answer within the limits.
    Limit,
    /// Not asked, after a limit on an easier board.
    Skipped,
    /// A shape that the solver does not take.
    Unsupported,
    /// A wrong answer or a crash.
    Failed,
}

/// Why a board was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Set {
    /// One of a series of growing distance.
    Depth,
    /// Given by the user.
    Input,
    /// From a published suite.
    Suite,
    /// It cannot reach its goal.
    Unsolvable,
    /// One of a series of growing shapes.
    Size,
}

/// One solver on one board. Only a right answer has a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Measurement {
    pub solver: String,
    /// The same number in every solver's row for this board.
    pub case: usize,
    pub set: Set,
    pub board: String,
    pub goal: String,
    pub solvable: bool,
    /// The true distance, where it is known.
    pub distance: Option<usize>,
    pub status: Status,
    pub length: Option<usize>,
    pub expanded: u64,
    pub generated: u64,
    pub peak_stored: u64,
    /// The peak of this run alone, plus what the solver keeps from its preparation.
    pub peak_bytes: u64,
    pub time: Option<Timing>,
    /// Why there is no time.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// One thread visiting every solvable board of a shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Sweep {
    pub solver: String,
    pub size: String,
    pub boards: u64,
    pub time: Timing,
    pub peak_bytes: u64,
}

impl Status {
    /// The status of a result that is not known to be wrong.
    pub fn of(result: &Result<Answer, Stop>) -> Status {
        match result {
            Ok(Answer::Unsolvable) => Status::Unsolvable,
            Ok(answer) if answer.length().is_some() => Status::Solved,
            Ok(_) => Status::Solvable,
            Err(Stop::Limit(_)) => Status::Limit,
            Err(Stop::Unsupported(_)) => Status::Unsupported,
            Err(_) => Status::Failed,
        }
    }

    /// Whether there was an answer.
    pub fn is_answer(self) -> bool {
        matches!(self, Status::Solved | Status::Solvable | Status::Unsolvable)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Entrant {
    /// A solver under its unique name.
    pub fn new(name: &str, info: &Info, style: usize) -> Entrant {
        Entrant {
            name: name.into(),
            solver: info.name.clone(),
            promise: info.promise.to_string(),
            outside: info.is_outside,
            relies_on_parity: info.relies_on_parity,
            style,
        }
    }
}

impl Preparation {
    /// What it cost `solver` to get ready for `goal`.
    pub fn new(solver: &str, goal: &Board, time: Timing, peak_bytes: u64) -> Preparation {
        Preparation { solver: solver.into(), goal: goal.to_string(), time, peak_bytes }
    }
}

impl Sweep {
    /// What it cost `solver` to visit the `boards` boards of `size`.
    pub fn new(solver: &str, size: Shape, boards: u64, time: Timing, peak_bytes: u64) -> Sweep {
        Sweep { solver: solver.into(), size: size.to_string(), boards, time, peak_bytes }
    }
}

impl Measurement {
    /// The row of a board that `solver` has not been asked yet. `number` becomes its `case`.
    pub fn skipped(solver: &str, number: usize, set: Set, case: &Case) -> Measurement {
        Measurement {
            solver: solver.into(),
            case: number,
            set,
            board: case.puzzle.start().to_string(),
            goal: case.puzzle.goal().to_string(),
            solvable: case.truth != Truth::Unsolvable,
            distance: case.truth.distance(),
            status: Status::Skipped,
            length: None,
            expanded: 0,
            generated: 0,
            peak_stored: 0,
            peak_bytes: 0,
            time: None,
            note: String::new(),
        }
    }

    /// Its board and right answer, or what is wrong with them.
    pub fn to_case(&self) -> Result<Case, String> {
        let board = |text: &str| text.parse::<Board>().map_err(|error| error.to_string());
        let puzzle = Puzzle::new(board(&self.board)?, board(&self.goal)?)
            .map_err(|error| error.to_string())?;
        let truth = if self.solvable {
            self.distance.map_or(Truth::Solvable, Truth::Distance)
        } else {
            Truth::Unsolvable
        };
        Ok(Case::new(puzzle, truth))
    }
}

impl Results {
    /// A run on one thread that has been checked, and whose other fields are still to be filled in.
    pub fn new(machine: Machine, agreement: Agreement) -> Results {
        Results {
            format_version: FORMAT_VERSION,
            command: String::new(),
            seed: 0,
            threads: 1,
            time_limit: 0.0,
            machine,
            agreement,
            solvers: Vec::new(),
            preparations: Vec::new(),
            measurements: Vec::new(),
            sweeps: Vec::new(),
        }
    }

    /// Whether every answer was right, both in the check and while measuring.
    pub fn ok(&self) -> bool {
        self.agreement.ok && self.measurements.iter().all(|row| row.status != Status::Failed)
    }

    pub(crate) fn preparation(&self, solver: &str, goal: &str) -> Option<&Preparation> {
        self.preparations.iter().find(|row| row.solver == solver && row.goal == goal)
    }
}
