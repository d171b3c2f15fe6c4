//! Replaying somebody's solution.

use serde::Serialize;
use tilelab_core::{Board, Goal, Puzzle, units::counted};
use tilelab_notation::{MoveStyle, WrittenMoves};

use crate::{Oracle, Truth};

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
    let length = match written {
        WrittenMoves::Directions(steps) => steps.len(),
        WrittenMoves::Tiles(tiles) => tiles.len(),
    };
    let (reached, fault) = play(puzzle.start(), written, style);
    let ok = fault.is_none() && reached == *puzzle.goal();
    let truth = if ok { oracle.truth(puzzle.start(), puzzle.goal()) } else { Truth::Solvable };
    let moves = counted(length as u64, "move");
    let message = match (&fault, truth.distance()) {
        (Some((number, why)), _) => format!("Move {number} is illegal: {why}."),
        (None, _) if !ok => {
            format!("The path is legal, but after {moves} it does not reach the goal.")
        }
        (None, Some(shortest)) if shortest == length => {
            format!("The path reaches the goal in {moves}, and none is shorter.")
        }
        (None, Some(shortest)) => format!(
            "The path reaches the goal in {moves}, {} longer than the shortest, which has {shortest}.",
            length - shortest
        ),
        (None, None) => {
            format!("The path reaches the goal in {moves}. A shortest path was too costly to find.")
        }
    };
    Verification {
        ok,
        board: puzzle.start().to_string(),
        goal: puzzle.goal().to_string(),
        length,
        shortest: truth.distance(),
        hint: (!ok)
            .then(|| hint(puzzle, written, style, fault.is_none().then_some(&reached)))
            .flatten(),
        illegal_move: fault.map(|(number, _)| number),
        reached: reached.to_string(),
        message,
    }
}

/// The board after the legal moves, and the number and fault of the first that is not.
fn play(
    start: &Board,
    written: &WrittenMoves,
    style: MoveStyle,
) -> (Board, Option<(usize, String)>) {
    let ((moves, stuck_tile), mut board) = (written.to_moves(start, style), start.clone());
    let fault = match (board.replay(&moves), stuck_tile) {
        (Err(illegal), _) if style == MoveStyle::Tile => Some((
            illegal.index + 1,
            format!("no tile can slide {}", illegal.step.reverse().word()),
        )),
        (Err(illegal), _) => Some((
            illegal.index + 1,
            format!("it takes the blank {} off the board", illegal.step.word()),
        )),
        (Ok(()), Some(tile)) => {
            Some((moves.len() + 1, format!("tile {tile} is not beside the blank")))
        }
        (Ok(()), None) => None,
    };
    (board, fault)
}

fn hint(
    puzzle: &Puzzle,
    written: &WrittenMoves,
    style: MoveStyle,
    reached: Option<&Board>,
) -> Option<String> {
    let other = if style == MoveStyle::Tile { MoveStyle::Blank } else { MoveStyle::Tile };
    if play(puzzle.start(), written, other) == (puzzle.goal().clone(), None) {
        let name = other.name();
        return Some(format!(
            "Read as the directions of the {name}, these moves solve it: use --moves {name}."
        ));
    }
    if let Some(goal) = reached.and_then(Goal::of) {
        return Some(format!("The path ends on another goal: use --goal {}.", goal.name()));
    }
    let is_solvable = tilelab_parity::is_solvable(puzzle.start(), puzzle.goal());
    (!is_solvable).then(|| "No path can: the board is unsolvable.".to_owned())
}
