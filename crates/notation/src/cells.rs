//! From text to cells, in one pass.

use std::cell::LazyCell;

use smallvec::SmallVec;
use tilelab_core::MAX_CELLS;

/// Those of a 2x2 board. Fewer cells are a board only where the input shows its shape.
pub(crate) const FEWEST_CELLS: usize = 4;
/// No tile has this many digits, so such a token is a whole board with a character for each cell.
pub(crate) const WHOLE_TOKEN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Number(u32),
    /// One of the usual signs for the blank, other than 0.
    Blank,
    /// A letter, by its place in the alphabet from 0.
    Letter(u32),
    /// An empty cell of a spreadsheet, which is the blank or padding.
    Gap,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub(crate) text: &'a str,
    pub(crate) symbol: Symbol,
    pub(crate) row: usize,
}

/// Boards of up to 4x4 need no allocation.
pub(crate) type Cells<'a> = SmallVec<[Cell<'a>; 16]>;

/// A space or a quote. U+FFFD is what those of an 8-bit encoding have become.
pub(crate) fn is_edge(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '"' | '\'' | '`' | '‘'..='”' | '\u{200b}' | '\u{fffd}')
}

pub(crate) fn is_padding(character: char) -> bool {
    matches!(character, ',' | ';') || is_edge(character)
}

/// A bar, or anything from Unicode's block of box drawing.
pub(crate) fn is_border(character: char) -> bool {
    matches!(character, '|' | '\u{2500}'..='\u{257f}')
}

/// Whether this is one of the usual ways, other than 0, to write the blank.
pub(crate) fn is_blank(token: &str) -> bool {
    let usual = ["_", "x", ".", "-", "*", "-1", "null", "none", "__", "–", "\u{2212}1"];
    usual.iter().any(|blank| blank.eq_ignore_ascii_case(token))
}

/// A whole number, which pandas writes as `12.0`. One too large for any board stays too large.
pub(crate) fn number(token: &str) -> Option<u32> {
    let digits = token.strip_suffix(".0").unwrap_or(token);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

impl<'a> Cell<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str) -> Cell<'a> {
        let symbol = match text.as_bytes() {
            [] => Symbol::Gap,
            &[digit @ b'0'..=b'9'] => Symbol::Number((digit - b'0').into()),
            _ if let Some(number) = number(text) => Symbol::Number(number),
            _ if is_blank(text) => Symbol::Blank,
            [letter] if letter.is_ascii_alphabetic() => {
                Symbol::Letter((letter.to_ascii_uppercase() - b'A').into())
            }
            _ => Symbol::Word,
        };
        Cell { text, symbol, row: 0 }
    }

    pub(crate) fn is_filled(&self) -> bool {
        self.symbol != Symbol::Gap
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self.symbol, Symbol::Number(0) | Symbol::Blank)
    }

    pub(crate) fn number(&self) -> Option<u32> {
        if let Symbol::Number(number) = self.symbol { Some(number) } else { None }
    }
}

/// Splits text into rows at slashes, those into fields, and those into tokens at spaces, quotes and
/// dashes. An empty field is a gap.
pub(crate) fn split(text: &str) -> Cells<'_> {
    /// Enough to tell that a start and its goal on one line are over the limit.
    const MOST: usize = 2 * MAX_CELLS + 4;
    // A tab beside a comma is only spacing.
    let by_tabs = LazyCell::new(|| !text.contains([',', ';', '|']));
    let (mut cells, mut start, mut row, mut is_field_empty) = (Cells::new(), 0, 0, true);
    for (end, character) in text.char_indices() {
        let ends_field = match character {
            '0'..='9' => continue,
            ' ' => false,
            '/' if ends_row(&text[..end]) => true,
            ',' | ';' => true,
            '\t' => *by_tabs,
            _ if is_border(character) => true,
            _ if is_edge(character) => false,
            _ => continue,
        };
        if start < end || (ends_field && is_field_empty) {
            push(&mut cells, &text[start..end], row);
        }
        is_field_empty = ends_field || (is_field_empty && start == end);
        row += usize::from(character == '/');
        start = end + character.len_utf8();
        if cells.len() >= MOST {
            return cells;
        }
    }
    let is_row_begun = cells.last().is_some_and(|last| last.row == row);
    if start < text.len() || (is_field_empty && is_row_begun) {
        push(&mut cells, &text[start..], row);
    }
    cells
}

/// Dashes separate short symbols, as in `7-_-8`, but not the parts of a word, a date or `451-23`.
#[inline]
fn push<'a>(cells: &mut Cells<'a>, token: &'a str, row: usize) {
    let parts = || token.split('-').take(MAX_CELLS + 1);
    let are_short = token.len() > 2 && parts().all(|part| matches!(part.len(), 1..=3));
    match are_short && (token.len() < WHOLE_TOKEN || parts().count() > 2) {
        true => cells.extend(parts().map(|part| Cell { row, ..Cell::new(part) })),
        false => cells.push(Cell { row, ..Cell::new(token) }),
    }
}

/// The slash of a spreadsheet's `n/a`, `#N/A` or `#DIV/0!` ends no row.
fn ends_row(before: &str) -> bool {
    !(before.ends_with('n') || before.ends_with("#N") || before.ends_with("#DIV"))
}

pub(crate) fn has_slashes(text: &str) -> bool {
    text.bytes().enumerate().any(|(index, byte)| byte == b'/' && ends_row(&text[..index]))
}

/// A cell for each character of a token such as `40x`.
pub(crate) fn spell(token: &str) -> Option<Cells<'_>> {
    let token = token.strip_suffix(".0").unwrap_or(token);
    let is_spelled = (2..=MAX_CELLS).contains(&token.len()) && token.is_ascii() && !is_blank(token);
    is_spelled.then(|| (0..token.len()).map(|byte| Cell::new(&token[byte..=byte])).collect())
}

pub(crate) fn tokens(text: &str) -> Cells<'_> {
    let mut cells = split(text);
    cells.retain(|cell| cell.is_filled());
    cells
}

/// The cells of a row without its gaps. A lone token such as `40x` has one for each character.
pub(crate) fn row(text: &str) -> Cells<'_> {
    let tokens = tokens(text);
    if let [token] = tokens[..] { spell(token.text).unwrap_or(tokens) } else { tokens }
}

/// The numbers and letters of the rows so far.
#[derive(Default)]
pub(crate) struct Seen(SmallVec<[bool; 64]>);

impl Seen {
    /// Adds the tiles of a row, and counts those that were there already.
    pub(crate) fn repeats(&mut self, row: &[Cell]) -> usize {
        let is_repeat = |cell: &&Cell| {
            let tile = match cell.symbol {
                Symbol::Number(number) => MAX_CELLS.min(number as usize),
                Symbol::Letter(place) => 10 + place as usize,
                _ => return false,
            };
            self.0.resize(self.0.len().max(tile + 1), false);
            std::mem::replace(&mut self.0[tile], true)
        };
        row.iter().filter(is_repeat).count()
    }
}

/// Whether `next` has mostly new tiles, as the next row has and the next board has not.
pub(crate) fn continues(row: &[Cell], next: &[Cell]) -> bool {
    let mut seen = Seen::default();
    seen.repeats(row);
    2 * seen.repeats(next) < row.len().min(next.len())
}
