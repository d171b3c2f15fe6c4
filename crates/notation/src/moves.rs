//! Moves as people write them, and what they come to on a board.

use tilelab_core::{Answer, Board, Cells, Fault, Move, MoveStyle, units::counted};

use crate::cells::is_edge;

/// No board is wider, so no longer run of one move is legal.
const MAX_REPEAT: u32 = 65_535;
/// Twice what `row-by-row` needs for the largest board.
const MAX_MOVES: usize = 100_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MovesError(pub(crate) String);

/// Moves as they were written, before it is settled what they name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// Directions, of the blank or of the tile.
    Directions(Vec<Move>),
    Tiles(Vec<u32>),
}

impl WrittenMoves {
    /// Reads letters (`ULRD`, `R2U2L`), words (`['Up', 'Left']`), arrows or tile numbers.
    pub fn read(text: &str) -> Result<WrittenMoves, MovesError> {
        let (mut directions, mut tiles) = (Vec::<Move>::new(), Vec::<u32>::new());
        // Among words or letters, `→` only says what comes next.
        let has_arrows = !text.is_ascii() && text.contains(char::is_alphabetic);
        if has_arrows && text.contains(['↑', '←', '↓']) {
            return Err(MovesError("arrows and words are mixed".into()));
        }
        let is_separator = |it: char| is_separator(it) || (has_arrows && it == '→');
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let before = &text[..text.len() - rest.len()];
            let error = |cause: &str| {
                Err(MovesError(format!("{cause} (at character {})", before.chars().count() + 1)))
            };
            let (step, after) = direction_at(rest).map_or((None, rest), |it| (Some(it.0), it.1));
            let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
            let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX));
            let has_room = match (step, number) {
                (Some(step), None) => push(&mut directions, step, 1),
                (Some(step), Some(times @ 1..=MAX_REPEAT)) => push(&mut directions, step, times),
                (Some(_), _) => return error("a repeat count must be from 1 to 65,535"),
                (_, Some(_)) if before.ends_with('-') => {
                    return error("a negative number is not a move");
                }
                (_, Some(tile)) => push(&mut tiles, tile, 1),
                (_, None) => {
                    let word = rest.chars().take_while(|&it| !is_separator(it)).take(32);
                    return error(&format!("{:?} is not a move", String::from_iter(word)));
                }
            };
            if !has_room {
                return error("the moves are over the limit of 100,000,000, or of memory");
            } else if !directions.is_empty() && !tiles.is_empty() {
                return error("directions and tile numbers are mixed");
            }
            rest = after[digits.len()..].trim_start_matches(is_separator);
        }
        Ok(if tiles.is_empty() { Self::Directions(directions) } else { Self::Tiles(tiles) })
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
            let found = neighbours.find(|&(_, cell)| u32::from(board.tile(cell)) == tile);
            let Some((step, _)) = found else { return (moves, Some(tile)) };
            board.slide(step);
            moves.push(step);
        }
        (moves, None)
    }
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (is_edge(character) || "[](){},;.>-*•".contains(character))
}

/// The direction that `text` begins with, and the text after it.
fn direction_at(text: &str) -> Option<(Move, &str)> {
    let first = text.chars().next()?;
    let is_it = |(step, arrow): &(Move, char)| {
        first.to_ascii_uppercase() == step.letter() || first == *arrow
    };
    let (step, _) = Move::ALL.into_iter().zip(['↑', '←', '→', '↓']).find(is_it)?;
    let word = text.get(..step.word().len()).filter(|it| it.eq_ignore_ascii_case(step.word()));
    Some((step, &text[word.map_or(first.len_utf8(), str::len)..]))
}

/// Repeat counts let a short text ask for much memory, so running out is an error like any other.
fn push<T: Clone>(list: &mut Vec<T>, item: T, times: u32) -> bool {
    let length = list.len() + times as usize;
    let has_room = length <= MAX_MOVES && list.try_reserve(times as usize).is_ok();
    has_room.then(|| list.resize(length, item)).is_some()
}

/// What somebody wrote down as the solution of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenSolution {
    /// The moves, as far as they could be made out. `None` is the claim that there is no solution.
    pub moves: Option<WrittenMoves>,
    pub stated_length: Option<usize>,
    /// The number of moves that are written, which is more than `moves` has if there is a `flaw`.
    pub length: usize,
    /// What is wrong with the move after the last of `moves`.
    pub flaw: Option<String>,
}

impl From<WrittenMoves> for WrittenSolution {
    fn from(moves: WrittenMoves) -> WrittenSolution {
        let length = match &moves {
            WrittenMoves::Directions(steps) => steps.len(),
            WrittenMoves::Tiles(tiles) => tiles.len(),
        };
        WrittenSolution { moves: Some(moves), stated_length: None, length, flaw: None }
    }
}

impl WrittenSolution {
    /// The claim that the board is unsolvable.
    pub const UNSOLVABLE: WrittenSolution =
        WrittenSolution { moves: None, stated_length: None, length: 0, flaw: None };

    /// The blank's moves as far as they can be worked out, and what is wrong with the next.
    /// Directions are taken as they are, so they may still leave the board.
    pub fn play(&self, start: &Board, style: MoveStyle) -> (Vec<Move>, Option<String>) {
        let played = self.moves.as_ref().map(|moves| moves.to_moves(start, style));
        let (moves, stuck) = played.unwrap_or_default();
        let stuck = stuck.map(|tile| format!("tile {tile} is not beside the blank"));
        (moves, stuck.or(self.flaw.clone()))
    }

    /// It as a solver's answer, or how it contradicts itself, in words that follow the solver's name.
    /// That no path is shorter is the solver's claim, which a check tests.
    pub fn to_answer(&self, start: &Board, style: MoveStyle) -> Result<Answer, (Fault, String)> {
        match (self.play(start, style), self.count_fault()) {
            _ if self.moves.is_none() => Ok(Answer::Unsolvable),
            ((path, Some(flaw)), _) => {
                Err((Fault::InvalidPath, format!("went wrong in move {}: {flaw}", path.len() + 1)))
            }
            (_, Some(how)) => Err((Fault::Contradiction, how)),
            ((path, None), None) => Ok(Answer::shortest(path)),
        }
    }

    /// Such as `says 6 moves but lists 5`, if the two differ.
    pub fn count_fault(&self) -> Option<String> {
        let stated = self.stated_length.filter(|&stated| stated != self.length)?;
        Some(format!("says {} but lists {}", counted(stated as u64, "move"), self.length))
    }
}
