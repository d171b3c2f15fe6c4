//! Getting a puzzle: from what the user typed, or by shuffling.

use serde::Serialize;
use tilelab_catalog::{Puzzle, Shape, Shuffler};
use tilelab_explain::Replay;
use tilelab_notation::{Entry, GoalChoice, ReadError, Reader};

use crate::{Result, request::Shuffle};

/// A puzzle that is ready to be drawn.
#[derive(Serialize)]
pub(crate) struct Setting {
    replay: Replay,
    board: String,
    /// Its name if it has one.
    goal: String,
    /// Other ways in which the text could have been meant.
    notes: Vec<String>,
}

impl Setting {
    fn of(puzzle: &Puzzle, goal: &GoalChoice, notes: Vec<String>) -> Result<Setting> {
        let (board, goal) = (puzzle.start().to_string(), goal.to_string());
        Ok(Setting { replay: Replay::of(puzzle)?, board, goal, notes })
    }
}

/// A goal that the text of the board states wins over `goal`.
pub(crate) fn read(board: &str, goal: &str, size: Option<String>) -> Result<Setting> {
    // The shape on the page is only a preference, since a pasted board may have another.
    let size = size.and_then(|size| size.parse().ok());
    let (entry, notes) = read_as(board, size).or_else(|_| read_as(board, None))?;
    let goal = match entry.stated_goal() {
        Some(stated) => stated.clone(),
        None => read_goal(goal, entry.board().shape())?,
    };
    let puzzle = Puzzle::new(entry.board().clone(), goal.board(entry.board().shape())?)?;
    Setting::of(&puzzle, &goal, notes)
}

fn read_as(
    text: &str,
    size: Option<Shape>,
) -> std::result::Result<(Entry, Vec<String>), ReadError> {
    let mut notes = Vec::new();
    let reader = Reader::new("board", text.as_bytes()).sized(size);
    let entry = reader.with_notes(|note| notes.push(note.to_string())).only()?;
    Ok((entry, notes))
}

fn read_goal(text: &str, shape: Shape) -> Result<GoalChoice> {
    let goal = GoalChoice::read(text, Some(shape)).or_else(|_| GoalChoice::read(text, None));
    Ok(goal.map_err(|error| format!("the goal: {}", error.cause()))?)
}

pub(crate) fn shuffle(size: &str, goal: &str, kind: Shuffle, seed: u64) -> Result<Setting> {
    let shape: Shape = size.parse()?;
    let choice = read_goal(goal, shape)?;
    let (goal, mut shuffler) = (choice.board(shape)?, Shuffler::new(seed));
    let board = match kind {
        Shuffle::Solvable => shuffler.solvable(&goal).unwrap_or_else(|| goal.clone()),
        Shuffle::Unsolvable => {
            shuffler.unsolvable(&goal).ok_or(format!("every {shape} board is solvable"))?
        }
        Shuffle::Walk(moves) => shuffler.walk(&goal, moves.into()),
    };
    Setting::of(&Puzzle::new(board, goal)?, &choice, Vec::new())
}
