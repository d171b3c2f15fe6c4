//! Replaying somebody's solution.

use serde::Serialize;
use tilelab_core::{Board, Goal, Limits, Move, Puzzle, Search, units::counted};
use tilelab_notation::{MoveStyle, WrittenMoves};

use crate::{Oracle, WrittenSolution, bounds::lower_bound};

/// What became of a written solution. It serialises as `verify --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every move is legal and the last one makes the goal.
    pub ok: bool,
    /// The start.
    pub board: String,
    /// The goal.
    pub goal: String,
    /// The number of moves written.
    pub length: usize,
    /// The length of a shortest path, where it could be found.
    pub shortest: Option<usize>,
    /// No path has fewer moves than this. It is known whenever the path is right.
    pub lower_bound: Option<usize>,
    /// The length of the legal moves if a run of slides in one direction counts once.
    pub multi_tile_length: usize,
    /// The first illegal move, counted from 1.
    pub illegal_move: Option<usize>,
    /// The board after the last legal move.
    pub reached: String,
    /// The verdict, in a sentence.
    pub message: String,
    /// Another reading under which the moves would have worked.
    pub hint: Option<String>,
}

/// Plays `written` on the puzzle's start.
pub fn verify(
    puzzle: &Puzzle,
    written: &WrittenMoves,
    style: MoveStyle,
    oracle: &Oracle,
) -> Verification {
    verify_solution(puzzle, &written.clone().into(), style, oracle, oracle.limits())
}

/// The same for a solution in any form. The search for a shortest path keeps within `limits`.
pub fn verify_solution(
    puzzle: &Puzzle,
    written: &WrittenSolution,
    style: MoveStyle,
    oracle: &Oracle,
    limits: &Limits,
) -> Verification {
    let (start, goal, length) = (puzzle.start(), puzzle.goal(), written.length);
    let Played { reached, moves: legal, fault } = play(start, written, style);
    let arrives = written.moves.is_some() && fault.is_none() && reached == *goal;
    let search = Search::new(limits);
    let shortest = arrives.then(|| oracle.truth_within(start, goal, limits).distance()).flatten();
    let lower_bound = shortest.or(arrives.then(|| lower_bound(start, goal, &search.remaining())));
    // A path that is no longer than the lower bound needs no further proof.
    let shortest = shortest.or(lower_bound.filter(|&least| least == length));
    let moves = counted(length as u64, "move");
    let (ok, message) = match (&fault, written.count_fault(), shortest) {
        _ if written.moves.is_none() && start.can_reach(goal) => {
            (false, "It says that there is no path, but the board is solvable.".into())
        }
        _ if written.moves.is_none() => {
            (true, "It says that there is no path, which is right.".into())
        }
        (Some(why), ..) => (false, format!("Move {} is illegal: {why}.", legal.len() + 1)),
        _ if !arrives => {
            (false, format!("The path is legal, but after {moves} it does not reach the goal."))
        }
        (_, Some(miscount), _) => {
            (false, format!("The path reaches the goal, but the solution {miscount}."))
        }
        (.., Some(shortest)) if shortest == length => {
            (true, format!("The path reaches the goal in {moves}, and none is shorter."))
        }
        (.., Some(shortest)) => (
            true,
            format!(
                "The path reaches the goal in {moves}, {} longer than the shortest, which has {shortest}.",
                length - shortest
            ),
        ),
        (.., None) => (
            true,
            format!(
                "The path reaches the goal in {moves}. A shortest path was too costly to find, but it has at least {}.",
                lower_bound.unwrap_or(0)
            ),
        ),
    };
    Verification {
        ok,
        board: start.to_string(),
        goal: goal.to_string(),
        length,
        shortest,
        lower_bound,
        multi_tile_length: legal.chunk_by(|first, second| first == second).count(),
        illegal_move: fault.is_some().then_some(legal.len() + 1),
        hint: (!arrives && written.moves.is_some())
            .then(|| hint(puzzle, written, style, fault.is_none().then_some(&reached)))
            .flatten(),
        reached: reached.to_string(),
        message,
    }
}

/// The legal moves, the board after them, and what is wrong with the next if there is one.
struct Played {
    moves: Vec<Move>,
    reached: Board,
    fault: Option<String>,
}

fn play(start: &Board, written: &WrittenSolution, style: MoveStyle) -> Played {
    let ((mut moves, mut fault), mut reached) = (written.play(start, style), start.clone());
    if let Err(illegal) = reached.replay(&moves) {
        moves.truncate(illegal.index);
        fault = Some(match style {
            MoveStyle::Tile => format!("no tile can slide {}", illegal.step.reverse().word()),
            _ => format!("it takes the blank {} off the board", illegal.step.word()),
        });
    }
    Played { moves, reached, fault }
}

fn hint(
    puzzle: &Puzzle,
    written: &WrittenSolution,
    style: MoveStyle,
    reached: Option<&Board>,
) -> Option<String> {
    let other = if style == MoveStyle::Tile { MoveStyle::Blank } else { MoveStyle::Tile };
    let otherwise = play(puzzle.start(), written, other);
    if otherwise.fault.is_none() && otherwise.reached == *puzzle.goal() {
        let name = other.name();
        return Some(format!(
            "Read as the directions of the {name}, these moves solve it: use --moves {name}."
        ));
    }
    if let Some(goal) = reached.and_then(Goal::of) {
        return Some(format!("The path ends on another goal: use --goal {}.", goal.name()));
    }
    (!puzzle.start().can_reach(puzzle.goal()))
        .then(|| "No path can: the board is unsolvable.".to_owned())
}
