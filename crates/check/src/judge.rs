//! Holds an answer to what its solver promised.

use tilelab_core::{Answer, Board, Info, Move, Promise, Requirement, units::counted};
use tilelab_notation::MoveStyle;

use crate::{CheckOptions, Truth};

/// Why `moves` do not solve the board, if they do not.
pub fn path_fault(start: &Board, goal: &Board, moves: &[Move]) -> Option<String> {
    let mut board = start.clone();
    match board.replay(moves) {
        Err(illegal) => Some(illegal.to_string()),
        Ok(()) => (board != *goal).then(|| "it does not end on the goal".to_owned()),
    }
}

/// What an answer must live up to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// What its solver declared.
    pub promise: Promise,
    /// Whether a path may be longer than promised.
    pub any_path: bool,
    /// The least that it must give for a solvable board.
    pub requirement: Requirement,
}

impl Judge {
    /// Holds a solver to what it declares, as `options` relax or tighten that.
    pub fn of(solver: &Info, options: &CheckOptions) -> Judge {
        // A program cannot say that its path may be long, so its promise says so for it.
        let any_path =
            options.any_path || (solver.is_outside && solver.promise == Promise::SomePath);
        Judge {
            promise: solver.promise,
            any_path,
            requirement: options.requirement.unwrap_or(solver.requirement),
        }
    }

    /// Takes any kind of answer, as long as it is right.
    pub(crate) fn lenient(any_path: bool) -> Judge {
        Judge { promise: Promise::AnyAnswer, any_path, requirement: Requirement::Verdict }
    }

    /// Whether an answer to a solvable board says less than is required.
    pub(crate) fn is_too_weak(self, answer: &Answer) -> bool {
        match answer {
            Answer::Solvable => self.requirement > Requirement::Verdict,
            Answer::Length(_) => self.requirement > Requirement::Length,
            _ => false,
        }
    }

    /// Whether `answer` is right, given the truth about `start`.
    pub fn accepts(self, answer: &Answer, start: &Board, goal: &Board, truth: Truth) -> bool {
        let gives_path = !matches!(self.promise, Promise::Verdict | Promise::AnyAnswer);
        let length = match answer {
            Answer::Unsolvable => return truth == Truth::Unsolvable,
            _ if truth == Truth::Unsolvable || self.is_too_weak(answer) => return false,
            Answer::Path { moves, .. } if path_fault(start, goal, moves).is_none() => moves.len(),
            // Every move changes the colour of the blank's cell, so a length has a known parity.
            Answer::Length(length)
                if !gives_path
                    && length % 2 == start.shape().distance(start.blank(), goal.blank()) % 2 =>
            {
                *length
            }
            Answer::Solvable => return !gives_path,
            _ => return false,
        };
        let Some(distance) = truth.distance() else { return true };
        let longest = match self.promise {
            Promise::Shortest | Promise::AnyAnswer => distance as f64,
            Promise::ShortestUpTo(cells) if start.shape().cells() <= cells => distance as f64,
            Promise::Within(factor) => factor * distance as f64 + 1e-9,
            _ => f64::INFINITY,
        };
        let claimed_least = match answer {
            Answer::Path { lower_bound, .. } => *lower_bound,
            _ => length,
        };
        // A length with no path cannot be replayed, so it must be the shortest.
        let is_relaxed = self.any_path && answer.moves().is_some();
        length >= distance
            && (is_relaxed || (length as f64 <= longest && claimed_least <= distance))
    }
}

/// An answer in words, with the fault of its path if it has one.
pub fn describe(answer: &Answer, start: &Board, goal: &Board, style: MoveStyle) -> String {
    const MOVES_SHOWN: usize = 60;
    let Some(moves) = answer.moves() else {
        return match answer.length() {
            Some(length) => counted(length as u64, "move"),
            None if *answer == Answer::Unsolvable => "unsolvable".into(),
            None => "solvable".into(),
        };
    };
    let mut text = counted(moves.len() as u64, "move");
    if !moves.is_empty() {
        let written = style.write(start, &moves[..moves.len().min(MOVES_SHOWN)]);
        text += &format!(" ({written}{})", if moves.len() > MOVES_SHOWN { "..." } else { "" });
    }
    path_fault(start, goal, moves).map_or(text.clone(), |fault| format!("{text}, but {fault}"))
}

/// Whether a solver that gave up on one board should be spared another of the same shape.
pub fn is_beyond(truth: Truth, gave_up_at: Truth, info: &Info) -> bool {
    let is_decided_at_once = truth == Truth::Unsolvable && info.relies_on_parity;
    !is_decided_at_once
        && (truth > gave_up_at || (truth == gave_up_at && truth.distance().is_none()))
}
