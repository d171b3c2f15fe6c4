//! A board as it was read, and the choice of its goal.

use std::fmt;

use tilelab_core::{Board, BoardError, Goal, Puzzle, Shape};

use crate::{ReadError, error::Place, read_board};

/// A goal by name, which suits any shape, or one particular board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalChoice {
    /// `last`, `first` or `spiral`.
    Named(Goal),
    /// This board.
    Board(Board),
}

impl GoalChoice {
    /// Reads a name, or a board in any form.
    pub fn read(text: &str, size: Option<Shape>) -> Result<GoalChoice, ReadError> {
        match Goal::from_name(text.trim()) {
            Some(goal) => Ok(GoalChoice::Named(goal)),
            None => read_board(text, size).map(GoalChoice::Board),
        }
    }

    /// The goal for boards of this shape.
    pub fn board(&self, shape: Shape) -> Result<Board, BoardError> {
        match self {
            GoalChoice::Named(goal) => Ok(goal.board(shape)),
            GoalChoice::Board(board) if board.shape() == shape => Ok(board.clone()),
            GoalChoice::Board(board) => Err(BoardError::GoalShape(shape, board.shape())),
        }
    }
}

/// Named goals by their names, and others as `1 2 3/4 5 0`.
impl From<&Board> for GoalChoice {
    fn from(goal: &Board) -> GoalChoice {
        Goal::of(goal).map_or_else(|| GoalChoice::Board(goal.clone()), GoalChoice::Named)
    }
}

impl fmt::Display for GoalChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GoalChoice::Named(goal) => f.write_str(goal.name()),
            GoalChoice::Board(board) => board.fmt(f),
        }
    }
}

/// One board of the input.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) board: Board,
    pub(crate) goal: Option<GoalChoice>,
    pub(crate) place: Place,
}

impl Entry {
    pub(crate) fn new(board: Board, place: &Place) -> Entry {
        Entry { board, goal: None, place: place.clone() }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal that the input states for it, if any.
    pub fn stated_goal(&self) -> Option<&GoalChoice> {
        self.goal.as_ref()
    }

    /// The board with its goal: the stated one, or else `chosen`, or else `last`.
    /// A stated goal that differs from the chosen one is an error.
    pub fn into_puzzle(self, chosen: Option<&GoalChoice>) -> Result<Puzzle, ReadError> {
        let Entry { board, goal, place } = self;
        let resolve =
            |goal: &GoalChoice| goal.board(board.shape()).map_err(|error| place.error(error));
        let goal = match (goal.as_ref().map(resolve).transpose()?, chosen.map(resolve).transpose()?)
        {
            (Some(stated), Some(chosen)) if stated != chosen => {
                let (stated, chosen) = (GoalChoice::from(&stated), GoalChoice::from(&chosen));
                return Err(place
                    .error(format!("the input states the goal {stated}, but --goal is {chosen}")));
            }
            (stated, chosen) => {
                stated.or(chosen).unwrap_or_else(|| Goal::Last.board(board.shape()))
            }
        };
        Puzzle::new(board, goal).map_err(|error| place.error(error))
    }
}
