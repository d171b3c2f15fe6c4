//! What a program's line means.

use tilelab_core::{Answer, Board, Stop};
use tilelab_notation::{MoveStyle, WrittenMoves};

use crate::process::excerpt;

pub(crate) fn answer(line: &str, start: &Board, style: MoveStyle) -> Result<Answer, Stop> {
    let line = supported(line)?;
    let is = |word: &str| line.eq_ignore_ascii_case(word);
    if is("-1") || is("false") || is("unsolvable") {
        return Ok(Answer::Unsolvable);
    }
    if is("true") || is("solvable") {
        return Ok(Answer::Solvable);
    }
    if let (Ok(length), false) = (line.parse(), style == MoveStyle::Numbers) {
        return Ok(Answer::Length(length));
    }
    let has_content = line.is_empty()
        || line == "[]"
        || line.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
    let written = WrittenMoves::read(line).ok().filter(|written| match written {
        WrittenMoves::Directions(steps) => {
            has_content && (steps.is_empty() || style != MoveStyle::Numbers)
        }
        WrittenMoves::Tiles(_) => style == MoveStyle::Numbers,
    });
    let expected = format!(
        "a length (-1 for unsolvable), true, false, or moves as in --moves {}",
        style.name()
    );
    match written.ok_or_else(|| unreadable(line, &expected))?.to_moves(start, style) {
        (moves, None) => Ok(Answer::shortest(moves)),
        (moves, Some(tile)) => Err(Stop::Failed(format!(
            "slid tile {tile} in move {}, when it was not beside the blank",
            moves.len() + 1
        ))),
    }
}

pub(crate) fn estimate(line: &str) -> Result<f64, Stop> {
    let number = supported(line)?.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| unreadable(line, "a number"))
}

fn supported(line: &str) -> Result<&str, Stop> {
    match line.trim().trim_start_matches('\u{feff}') {
        line if line.eq_ignore_ascii_case("unsupported") => {
            Err(Stop::Unsupported("does not take this board".into()))
        }
        line => Ok(line),
    }
}

fn unreadable(line: &str, expected: &str) -> Stop {
    Stop::Failed(format!(
        "gave an unreadable answer, {}, which is not {expected}",
        excerpt(line.as_bytes())
    ))
}
