//! What the characters of a board stand for.
//!
//! Tiles are written in one alphabet: numbers, digits and then letters as in hexadecimal, or letters
//! from A. The blank is whichever symbol is left over once every tile is there.

use std::{ops::Range, sync::Arc};

use tilelab_core::{Board, BoardError, Shape, Tile};

use crate::error::{Line, Place, ReadError};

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

/// A bar, or anything from Unicode's block of box drawing.
pub(crate) fn is_border(character: char) -> bool {
    matches!(character, '|' | '\u{2500}'..='\u{257f}')
}

pub(crate) fn is_blank(token: &str) -> bool {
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
        Cell {
            content: Content::of(&line.text[span.clone()]),
            place: Place::new(line, span.start),
            length: span.len(),
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.place.line.text[self.place.byte..][..self.length]
    }

    pub(crate) fn number(&self) -> Option<u32> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    /// Its place in the alphabet, from 0, if it is one letter.
    pub(crate) fn letter(&self) -> Option<u32> {
        self.text().chars().next().filter(|_| self.length == 1)?.to_digit(36)?.checked_sub(10)
    }
}

/// The board that `cells` spell, and its blank if that is not written in a usual way.
pub(crate) fn board_of<'a>(
    shape: Shape,
    cells: &[&'a Cell],
    place: &Place,
) -> Result<(Board, Option<&'a Cell>), ReadError> {
    let is_lettered = cells.iter().all(|cell| cell.length <= 1 || cell.number() == Some(0))
        && cells
            .iter()
            .filter(|cell| cell.content == Content::Word && cell.letter().is_some())
            .count()
            > 1;
    let has_digits = cells.iter().any(|cell| cell.number() > Some(0));
    let value = |cell: &&Cell| match (
        cell.content,
        cell.letter()
            .filter(|_| is_lettered)
            .map(|letter| letter + if has_digits { 10 } else { 1 }),
    ) {
        // X is a tile only on a board so large that it needs that letter.
        (content, Some(tile)) if content == Content::Word || (tile as usize) < cells.len() => {
            Some(tile)
        }
        (Content::Gap, _) => Some(0),
        _ => cell.number(),
    };
    let is_tile = |cell: &&Cell| value(cell).is_some_and(|tile| (tile as usize) < cells.len());
    let mut others = cells.iter().copied().filter(|cell| !is_tile(cell));
    let left_over = others
        .next()
        .filter(|_| others.next().is_none() && (has_digits || !is_lettered) && cells.len() > 3);
    let with_blank = |cell: &&Cell| value(cell).filter(|_| is_tile(cell)).unwrap_or(0) as Tile;
    if let Some(Ok(board)) =
        left_over.map(|_| Board::new(shape, cells.iter().map(with_blank).collect()))
    {
        return Ok((board, left_over));
    }
    strictly(shape, cells, place, value).map(|board| (board, None))
}

/// The board with no symbol left over, or the first thing that is wrong with it.
pub(crate) fn strictly(
    shape: Shape,
    cells: &[&Cell],
    place: &Place,
    value: impl Fn(&&Cell) -> Option<u32>,
) -> Result<Board, ReadError> {
    let tile = |cell: &&Cell| match value(cell).map(Tile::try_from) {
        Some(Ok(tile)) => Ok(tile),
        Some(Err(_)) => {
            Err(cell.place.error(format!("tile {} is too large for a {shape} board", cell.text())))
        }
        None => Err(not_a_tile(cell)),
    };
    Board::new(shape, cells.iter().map(tile).collect::<Result<_, _>>()?).map_err(|error| {
        match &error {
            BoardError::Tiles { cell, .. } => cells[*cell].place.error(error),
            _ => place.error(error),
        }
    })
}

pub(crate) fn not_a_tile(cell: &Cell) -> ReadError {
    cell.place.error(format!("{:?} is not a tile or a blank", cell.text()))
}

/// A line without its comment. `#` is also the sign of a number, as in `Case #2:`, and of a spreadsheet's errors.
pub(crate) fn without_comment(text: &str) -> &str {
    let begins_comment = |&(byte, _): &(usize, &str)| {
        let (before, after) = (text[..byte].trim_end(), &text[byte + 1..]);
        let word = after.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
        let is_error = word == "N/A"
            || (word.len() > 3 && word.ends_with(['!', '?']) && word == word.to_uppercase());
        let is_number_sign = before.ends_with(char::is_alphabetic)
            && word.starts_with(|c: char| c.is_ascii_digit())
            && after.contains(':');
        !is_error && !is_number_sign
    };
    let end = text.match_indices('#').find(begins_comment).map_or(text.len(), |(byte, _)| byte);
    if text.trim_start().starts_with("//") { "" } else { &text[..end] }
}
