//! The three ways to write moves.

use std::fmt::Write;

use tilelab_core::{Board, Cells, Move, units::count};

use crate::{
    MAX_TOKEN_BYTES,
    symbols::{is_quote, is_space},
};

/// No board is wider, so no longer run of one move is legal.
const MAX_REPEAT: usize = 65_535;
/// Twice what `row-by-row` needs for the largest board.
const MAX_MOVES: usize = 100_000_000;

/// What a written move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveStyle {
    /// The blank's direction: `LLDDR`.
    #[default]
    Blank,
    /// The tile's direction, with runs counted: `R2U2L`.
    Tile,
    /// The tile's number: `8 7 4`.
    Numbers,
}

/// Why some text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (at character {})", offset + 1)]
pub struct MovesError {
    cause: String,
    offset: usize,
}

/// Moves as they were written, before it is settled what they name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// Directions, of the blank or of the tile.
    Directions(Vec<Move>),
    /// The numbers of the tiles that slide.
    Tiles(Vec<u32>),
}

impl MoveStyle {
    /// Every style.
    pub const ALL: &[MoveStyle] = &[MoveStyle::Blank, MoveStyle::Tile, MoveStyle::Numbers];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            MoveStyle::Blank => "blank",
            MoveStyle::Tile => "tile",
            MoveStyle::Numbers => "numbers",
        }
    }

    /// Writes the blank's `moves` from `start`. Tile numbers end at an illegal move.
    pub fn write(self, start: &Board, moves: &[Move]) -> String {
        let mut text = String::with_capacity(moves.len());
        match self {
            MoveStyle::Blank => text.extend(moves.iter().map(|step| step.letter())),
            MoveStyle::Tile => {
                for run in moves.chunk_by(|first, second| first == second) {
                    text.push(run[0].reverse().letter());
                    if run.len() > 1 {
                        _ = write!(text, "{}", run.len());
                    }
                }
            }
            MoveStyle::Numbers => {
                let mut board = start.clone();
                for tile in moves.iter().map_while(|&step| board.slide(step)) {
                    _ = write!(text, "{}{tile}", if text.is_empty() { "" } else { " " });
                }
            }
        }
        text
    }
}

impl WrittenMoves {
    /// Reads letters (`ULRD`, `R2U2L`), words (`['Up', 'Left']`), arrows or tile numbers.
    pub fn read(text: &str) -> Result<WrittenMoves, MovesError> {
        let is_separator = |c: char| is_space(c) || is_quote(c) || "[](){},;.>-".contains(c);
        let (mut directions, mut tiles) = (Vec::<Move>::new(), Vec::<u32>::new());
        let (mut rest, mut may_repeat) = (text, false);
        while let Some(first) = rest.chars().next() {
            let error = |cause: String| MovesError {
                cause,
                offset: text[..text.len() - rest.len()].chars().count(),
            };
            let run = |belongs: fn(char) -> bool| {
                rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()))
            };
            if let Some((step, length)) = direction_at(rest) {
                push(&mut directions, step, 1).map_err(error)?;
                (rest, may_repeat) = (&rest[length..], true);
            } else if first.is_ascii_digit() {
                let (digits, after) = run(|c| c.is_ascii_digit());
                let number = digits.parse::<u32>().unwrap_or(u32::MAX);
                match directions.last().copied().filter(|_| may_repeat) {
                    Some(step) if (1..=MAX_REPEAT).contains(&(number as usize)) => {
                        push(&mut directions, step, number as usize - 1).map_err(error)?;
                    }
                    Some(_) => {
                        return Err(error(format!(
                            "a repeat count must be from 1 to {}",
                            count(MAX_REPEAT as u64)
                        )));
                    }
                    None if text[..text.len() - rest.len()].ends_with('-') => {
                        return Err(error("a negative number is not a move".into()));
                    }
                    None => push(&mut tiles, number, 1).map_err(error)?,
                }
                (rest, may_repeat) = (after, false);
            } else if is_separator(first) {
                (rest, may_repeat) = (&rest[first.len_utf8()..], false);
            } else {
                let word: String = rest
                    .chars()
                    .take_while(|&c| !is_separator(c))
                    .take(MAX_TOKEN_BYTES / 8)
                    .collect();
                return Err(error(format!("{word:?} is not a move")));
            }
            if !directions.is_empty() && !tiles.is_empty() {
                return Err(MovesError {
                    cause: "directions and tile numbers are mixed".into(),
                    offset: text[..text.len() - rest.len()].chars().count() - 1,
                });
            }
        }
        Ok(if tiles.is_empty() {
            WrittenMoves::Directions(directions)
        } else {
            WrittenMoves::Tiles(tiles)
        })
    }

    /// The blank's moves, taking directions as the tile's if `style` says so.
    ///
    /// Tile numbers are followed on the board until one is not beside the blank. That tile is then
    /// returned with the moves before it.
    pub fn to_moves(&self, start: &Board, style: MoveStyle) -> (Vec<Move>, Option<u32>) {
        let tiles = match self {
            WrittenMoves::Tiles(tiles) => tiles,
            WrittenMoves::Directions(steps) if style == MoveStyle::Tile => {
                return (steps.iter().map(|step| step.reverse()).collect(), None);
            }
            WrittenMoves::Directions(steps) => return (steps.clone(), None),
        };
        let (mut board, mut moves) = (start.clone(), Vec::new());
        for &tile in tiles {
            let mut neighbours = start.shape().neighbours(board.blank());
            let Some((step, _)) = neighbours.find(|&(_, cell)| u32::from(board.tile(cell)) == tile)
            else {
                return (moves, Some(tile));
            };
            board.slide(step);
            moves.push(step);
        }
        (moves, None)
    }
}

/// The direction that `text` begins with, and its length in bytes.
fn direction_at(text: &str) -> Option<(Move, usize)> {
    let first = text.chars().next()?;
    Move::ALL.into_iter().zip(['↑', '←', '→', '↓']).find_map(|(step, arrow)| {
        let word = step.word();
        if text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
            return Some((step, word.len()));
        }
        (first == arrow || first.to_ascii_uppercase() == step.letter())
            .then(|| (step, first.len_utf8()))
    })
}

/// Repeat counts let a short text ask for much memory, so running out is an error like any other.
fn push<T: Clone>(list: &mut Vec<T>, item: T, times: usize) -> Result<(), String> {
    if list.len() + times > MAX_MOVES || list.try_reserve(times).is_err() {
        return Err(format!(
            "the moves are over the limit of {}, or of memory",
            count(MAX_MOVES as u64)
        ));
    }
    list.resize(list.len() + times, item);
    Ok(())
}
