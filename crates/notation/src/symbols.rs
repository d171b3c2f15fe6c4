//! What the characters of a board stand for.
//!
//! Tiles are written in one alphabet: numbers, digits and then letters as in hexadecimal, or letters
//! from A. The blank is whichever symbol is left over once every tile is there.

use std::{ops::Range, sync::Arc};

use tilelab_core::{Board, BoardError, Shape, Tile};

use crate::error::{Line, Place, ReadError};

/// Those of a 2x2 board. Fewer cells are a board only where the input shows its shape.
pub(crate) const FEWEST_CELLS: usize = 4;
/// Single digits allow at most ten cells, so a token of this many leaves no room for another row.
pub(crate) const WHOLE_TOKEN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// 0 for any of the usual ways to write the blank.
    Number(u32),
    /// An empty cell of a spreadsheet: the blank, or padding.
    Gap,
    Word,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) content: Content,
    pub(crate) place: Place,
    pub(crate) length: usize,
}

pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// U+FFFD is what a space or a quote from an 8-bit encoding has become.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{fffd}')
}

pub(crate) fn is_padding(character: char) -> bool {
    !character.is_ascii_digit()
        && (matches!(character, ',' | ';') || is_space(character) || is_quote(character))
}

/// A bar, or anything from Unicode's block of box drawing.
pub(crate) fn is_border(character: char) -> bool {
    matches!(character, '|' | '\u{2500}'..='\u{257f}')
}

/// Whether this is one of the usual ways, other than 0, to write the blank.
pub fn is_blank(token: &str) -> bool {
    const USUAL: [&str; 11] =
        ["_", "x", ".", "-", "*", "-1", "null", "none", "__", "–", "\u{2212}1"];
    USUAL.iter().any(|blank| blank.eq_ignore_ascii_case(token))
}

/// A spreadsheet may write 1 as `1.0` or `1,00`. Three zeros could be a thousand, so they stay.
pub(crate) fn without_zero_decimals(token: &str) -> &str {
    let is_zeros = |zeros: &str| zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0');
    let parts = token.split_once(['.', ',']);
    parts
        .filter(|(whole, zeros)| {
            whole.ends_with(|last: char| last.is_ascii_digit()) && is_zeros(zeros)
        })
        .map_or(token, |parts| parts.0)
}

/// A spreadsheet's scientific form of a whole number, such as `1.20E+01`.
pub(crate) fn scientific(token: &str) -> Option<u32> {
    let value: f64 = (token.contains("E+") || token.contains("e+"))
        .then(|| token.replace(',', ".").parse().ok())??;
    (value >= 0.0 && value.fract() == 0.0).then_some(value as u32)
}

impl Content {
    pub(crate) fn of(token: &str) -> Content {
        if let &[digit @ b'0'..=b'9'] = token.as_bytes() {
            return Content::Number((digit - b'0').into());
        }
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        match if is_number(token) { token } else { without_zero_decimals(token) } {
            "" => Content::Gap,
            whole if is_number(whole) => Content::Number(whole.parse().unwrap_or(u32::MAX)),
            whole if is_blank(whole) => Content::Number(0),
            _ => scientific(token).map_or(Content::Word, Content::Number),
        }
    }
}

impl Cell {
    pub(crate) fn new(line: &Arc<Line>, span: Range<usize>) -> Cell {
        let content = Content::of(&line.text[span.clone()]);
        Cell { content, place: Place::new(line, span.start), length: span.len() }
    }

    /// A field or a string, less the spaces and quotes round it, so that `" "` is an empty cell.
    pub(crate) fn trimmed(line: &Arc<Line>, span: Range<usize>) -> Cell {
        let is_edge = |edge: char| is_space(edge) || is_quote(edge);
        let start = span.end - line.text[span.clone()].trim_start_matches(is_edge).len();
        Cell::new(line, start..start + line.text[start..span.end].trim_end_matches(is_edge).len())
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.place.byte..self.place.byte + self.length
    }

    pub(crate) fn is_filled(&self) -> bool {
        self.content != Content::Gap
    }

    pub(crate) fn text(&self) -> &str {
        &self.place.line.text[self.span()]
    }

    pub(crate) fn number(&self) -> Option<u32> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    /// Its place in the alphabet, from 0, if it is one letter.
    pub(crate) fn letter(&self) -> Option<u32> {
        let is_possible = self.length == 1 && self.number() < Some(1);
        is_possible.then(|| self.text().chars().next()?.to_digit(36)?.checked_sub(10))?
    }
}

/// The board that `cells` spell. If its blank is a symbol that is left over, that cell comes with it,
/// and the error that it is if it was a slip.
pub(crate) fn board_of(
    shape: Shape,
    cells: &[&Cell],
    place: &Place,
) -> Result<(Board, Option<(Cell, ReadError)>), ReadError> {
    let is_letter = |cell: &&&Cell| cell.content == Content::Word && cell.letter().is_some();
    let is_lettered = cells.iter().filter(is_letter).count() > 1
        && cells.iter().all(|cell| cell.length <= 1 || cell.number() == Some(0));
    let has_digits = cells.iter().any(|cell| cell.number() > Some(0));
    let first_letter = is_lettered.then_some(if has_digits { 10 } else { 1 });
    let value =
        |cell: &Cell| match (cell.content, first_letter.and_then(|a| Some(a + cell.letter()?))) {
            // X is a tile only on a board so large that it needs that letter.
            (content, Some(tile)) if content == Content::Word || (tile as usize) < cells.len() => {
                Some(tile)
            }
            (Content::Gap, _) => Some(0),
            _ => cell.number(),
        };
    let tile = |cell: &&Cell| {
        let too_large = |_| format!("tile {} is too large for a {shape} board", cell.text());
        let number = value(cell).ok_or_else(|| not_a_tile(cell))?;
        Tile::try_from(number).map_err(too_large).map_err(|cause| cell.place.error(cause))
    };
    let fault = match cells
        .iter()
        .map(tile)
        .collect::<Result<_, _>>()
        .map(|tiles| Board::new(shape, tiles))
    {
        Ok(Ok(board)) => return Ok((board, None)),
        Ok(Err(BoardError::Tiles { cell, cause })) => cells[cell].place.error(cause),
        Ok(Err(error)) => place.error(error),
        Err(error) => error,
    };
    let in_range = |cell: &&Cell| value(cell).filter(|&tile| (tile as usize) < cells.len());
    let tiles = cells.iter().map(|cell| in_range(cell).unwrap_or(0) as Tile).collect();
    match (cells.iter().find(|cell| in_range(cell).is_none()), Board::new(shape, tiles)) {
        (Some(&left_over), Ok(board))
            if cells.len() >= FEWEST_CELLS && (has_digits || !is_lettered) =>
        {
            Ok((board, Some((left_over.clone(), fault))))
        }
        _ => Err(fault),
    }
}

pub(crate) fn not_a_tile(cell: &Cell) -> ReadError {
    cell.place.error(format!("{:?} is not a tile or a blank", cell.text()))
}
