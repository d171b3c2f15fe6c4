//! Watching a search as it runs.

use crate::{Board, Counters};

/// Receives each step of a search. See [`Search::observed`](crate::Search::observed).
pub trait Observer {
    /// Called after `event` was counted. `bytes` is the memory that the solver says it holds.
    fn observe(&mut self, event: Event, counters: Counters, bytes: u64);
}

/// One step of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A board was taken up, so that its children can be made.
    Expanded(Node),
    /// A child was made: of the board last expanded or, after backing up, of one of its ancestors.
    Generated(Node, Fate),
    /// An iterative search forgot everything and began a pass with this bound on `g + h`.
    Pass(u32),
}

/// A board as a search met it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The board.
    pub board: Board,
    /// `g`: the moves that led here from the root of its side.
    pub depth: u32,
    /// `h`: the estimate of the moves left, in an informed search.
    pub estimate: Option<u32>,
    /// The end that this part of the search grew from.
    pub side: Side,
}

impl Node {
    /// A node of an uninformed search from the start.
    pub fn new(board: Board, depth: u32) -> Node {
        Node { board, depth, estimate: None, side: Side::Start }
    }

    /// The same node with an estimate.
    pub fn estimated(self, estimate: u32) -> Node {
        Node { estimate: Some(estimate), ..self }
    }

    /// The same node, grown from `side`.
    pub fn on_side(self, side: Side) -> Node {
        Node { side, ..self }
    }
}

/// The two ends of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The board to solve.
    Start,
    /// The board to reach.
    Goal,
}

/// What a search did with a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "duplicate", alias = "pruned")]
pub enum Fate {
    /// Kept it.
    New,
    /// Dropped it, having met it before.
    Seen,
    /// Dropped it, because `g + h` is over the bound, or a table says that it is farther away.
    CutOff,
}

impl Fate {
    /// [`Fate::New`] or [`Fate::Seen`].
    pub fn new_if(is_new: bool) -> Fate {
        if is_new { Fate::New } else { Fate::Seen }
    }
}
