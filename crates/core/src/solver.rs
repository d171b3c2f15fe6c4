//! The contract between a solver and whoever uses it.

use std::fmt;

use crate::{Board, BoardError, Counters, Limit, Limits, MAX_CELLS, Move, Puzzle, Search, Shape};

/// A way to solve sliding-tile puzzles.
///
/// # The contract
///
/// - Work that depends only on the goal belongs in [`prepare`](Solver::prepare), which is timed
///   apart. Nothing learned from one board may help with the next.
/// - Every answer keeps the [`Promise`] in [`info`](Solver::info).
/// - Giving up is a [`Stop`], never [`Answer::Unsolvable`].
/// - A shape or goal that it does not take is refused in `prepare`, and never board by board.
/// - Work is reported to the [`Search`], and a limit that it returns is passed on.
/// - The blank tries up, left, right, down.
///
/// ```
/// use tilelab_core::*;
///
/// /// Solves only the boards that are solved already.
/// struct Idle;
///
/// impl Solver for Idle {
///     fn info(&self) -> Info {
///         Info::new("idle", Promise::Shortest, "none")
///     }
///
///     fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
///         Ok(Prepared::new(goal, |start, goal, _| match start == goal {
///             true => Ok(Answer::shortest(vec![])),
///             false => Err(Stop::Failed("knows only solved boards".into())),
///         }))
///     }
/// }
///
/// let puzzle = Puzzle::toward("1 2/3 0".parse()?, Goal::Last);
/// assert_eq!(Idle.solve(&puzzle, &Limits::default()).result?.length(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Solver: Send + Sync {
    /// The solver's name, and what it promises.
    fn info(&self) -> Info;

    /// Gets ready to answer boards that have this goal.
    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop>;

    /// Prepares and answers one puzzle. Each phase has the whole of `limits`.
    fn solve(&self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        match self.prepare(puzzle.goal(), &mut Search::new(limits)) {
            Ok(prepared) => prepared.run(puzzle.start(), limits),
            Err(stop) => stop.into(),
        }
    }

    /// Visits every board that `root` can reach, and counts them. A comparison times this for the
    /// solvers that are made for such work, and the others leave it as `None`.
    fn visit_all(&self, _root: &Board, _search: &mut Search) -> Option<Result<u64, Limit>> {
        None
    }
}

type Answerer = dyn Fn(&Board, &Board, &mut Search) -> Result<Answer, Stop> + Send + Sync;

/// A solver that is ready for one goal. Threads may share it.
pub struct Prepared {
    goal: Board,
    answer: Box<Answerer>,
}

impl Prepared {
    /// Wraps `answer(start, goal, search)`, which is only ever given starts of the goal's shape.
    pub fn new(
        goal: &Board,
        answer: impl Fn(&Board, &Board, &mut Search) -> Result<Answer, Stop> + Send + Sync + 'static,
    ) -> Prepared {
        Prepared { goal: goal.clone(), answer: Box::new(answer) }
    }

    /// The goal it was prepared for.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Answers one board as part of `search`.
    pub fn solve(&self, start: &Board, search: &mut Search) -> Result<Answer, Stop> {
        if start.shape() != self.goal.shape() {
            let mismatch = BoardError::GoalShape(start.shape(), self.goal.shape());
            return Err(Stop::Unsupported(mismatch.to_string()));
        }
        (self.answer)(start, &self.goal, search)
    }

    /// Answers one board in a search of its own.
    pub fn run(&self, start: &Board, limits: &Limits) -> Outcome {
        let mut search = Search::new(limits);
        Outcome { result: self.solve(start, &mut search), counters: search.counters() }
    }
}

/// What a solver declares about itself. The harness holds it to exactly this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The name on the command line and in reports.
    pub name: String,
    /// What its answers are worth.
    pub promise: Promise,
    /// The kind of method, which decides the plots that it appears in.
    pub family: Family,
    /// Its time and memory, in a few words.
    pub cost: String,
    /// The largest board it takes.
    pub max_cells: usize,
    /// Whether it calls a board unsolvable by the parity rule, and not by exhausting a search.
    pub relies_on_parity: bool,
    /// Whether its counters are the same in every run on one thread.
    pub repeatable: bool,
    /// Whether it is another program, whose name is its command and whose memory is unknown.
    pub is_outside: bool,
}

impl Info {
    /// A repeatable solver for any shape that does not rely on parity.
    pub fn new(name: impl Into<String>, promise: Promise, cost: impl Into<String>) -> Info {
        let (name, cost) = (name.into(), cost.into());
        Info {
            name,
            promise,
            family: Family::Other,
            cost,
            max_cells: MAX_CELLS,
            relies_on_parity: false,
            repeatable: true,
            is_outside: false,
        }
    }

    /// The same, for boards of at most `max_cells` cells.
    pub fn up_to(self, max_cells: usize) -> Info {
        Info { max_cells, ..self }
    }

    /// The same, in another family.
    pub fn in_family(self, family: Family) -> Info {
        Info { family, ..self }
    }

    /// The same, relying on parity.
    pub fn relying_on_parity(self) -> Info {
        Info { relies_on_parity: true, ..self }
    }

    /// The same, with counters that may differ from run to run.
    pub fn unrepeatable(self) -> Info {
        Info { repeatable: false, ..self }
    }

    /// Refuses a shape that is larger than declared.
    pub fn admit(&self, shape: Shape) -> Result<(), Stop> {
        if shape.cells() <= self.max_cells {
            return Ok(());
        }
        let (most, cells) = (self.max_cells, shape.cells());
        Err(Stop::Unsupported(format!(
            "takes boards of up to {most} cells, and {shape} has {cells}"
        )))
    }
}

/// The kind of method that a solver uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Breadth-first search from the start, with no estimate.
    BreadthFirst,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// An argument that needs no search.
    Proof,
    /// Looking up the result of one search of the whole puzzle.
    Table,
    /// Best-first search by `g + h`, perhaps weighted.
    AStar,
    /// Depth-first search under a rising bound on `g + h`.
    IdaStar,
    /// Building a path by rule.
    Recipe,
    /// Choosing among other solvers for each board.
    Portfolio,
    /// None of these.
    #[default]
    Other,
}

/// The least that a solver gives for a solvable board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "guarantee", alias = "optimality")]
pub enum Promise {
    /// A shortest path.
    Shortest,
    /// A shortest path on boards of up to this many cells, and some path on larger ones.
    ShortestUpTo(usize),
    /// A path at most this many times as long as the shortest.
    Within(f64),
    /// Some path.
    SomePath,
    /// The word that it is solvable.
    Verdict,
    /// A path, a length or a verdict, as an outside program chooses. Whichever it is must be right.
    AnyAnswer,
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Promise::Shortest => write!(f, "shortest path"),
            Promise::ShortestUpTo(cells) => write!(f, "shortest path up to {cells} cells"),
            Promise::Within(factor) => write!(f, "path within {factor}x of shortest"),
            Promise::SomePath => write!(f, "some path"),
            Promise::Verdict => write!(f, "verdict"),
            Promise::AnyAnswer => write!(f, "path, length or verdict"),
        }
    }
}

/// What a solver found out about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A way to the goal. It is proven shortest when it is no longer than its lower bound.
    Path {
        /// The blank's moves.
        moves: Vec<Move>,
        /// No path has fewer moves than this.
        lower_bound: usize,
    },
    /// The length of a shortest path, without the path.
    Length(usize),
    /// There is a path.
    Solvable,
    /// There is no path.
    Unsolvable,
}

impl Answer {
    /// A path that is proven shortest.
    pub fn shortest(moves: Vec<Move>) -> Answer {
        Answer::Path { lower_bound: moves.len(), moves }
    }

    /// The path, if there is one.
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Answer::Path { moves, .. } => Some(moves),
            _ => None,
        }
    }

    /// The number of moves, if the answer says.
    pub fn length(&self) -> Option<usize> {
        match self {
            Answer::Length(length) => Some(*length),
            _ => self.moves().map(<[Move]>::len),
        }
    }

    /// Whether the answer has a length and claims that none is shorter.
    pub fn is_shortest(&self) -> bool {
        match self {
            Answer::Path { moves, lower_bound } => moves.len() <= *lower_bound,
            _ => self.length().is_some(),
        }
    }
}

/// Why a solver gave no answer. None of these means "unsolvable".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[doc(alias = "timeout", alias = "gave up")]
pub enum Stop {
    /// It ran into one of its [`Limits`].
    #[error(transparent)]
    Limit(#[from] Limit),
    /// It does not take this board; the text says why.
    #[error("{0}")]
    Unsupported(String),
    /// It broke down; the text says how.
    #[error("{0}")]
    Failed(String),
    /// An outside program broke down so often that it was not asked; the text says how. This fails
    /// the board, but shows nothing about it.
    #[error("was not asked, {0}")]
    NotAsked(String),
}

/// How one board went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer, or why there is none.
    pub result: Result<Answer, Stop>,
    /// The work done, also when it ended without an answer.
    pub counters: Counters,
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Outcome {
        Outcome { result: Err(stop), counters: Counters::default() }
    }
}
