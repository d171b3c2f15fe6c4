//! A run of cells on one line, which may be a row of a grid, a whole board or a size.

use std::{ops::Range, sync::Arc};

use tilelab_core::{MAX_CELLS, units::count};

use crate::{
    MAX_TOKEN_BYTES, ReadError,
    error::{Line, Place},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// 0 for the blank, however it was written.
    Tile(u32),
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

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) cells: Vec<Cell>,
    pub(crate) place: Place,
    /// Written as one token with a character a tile, such as `405`.
    pub(crate) is_compact: bool,
    /// Written in brackets.
    pub(crate) is_enclosed: bool,
}

pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

impl Content {
    pub(crate) fn of(token: &str) -> Content {
        const BLANKS: [&str; 11] =
            ["_", "x", ".", "-", "*", "-1", "null", "none", "__", "–", "\u{2212}1"];
        let whole = without_zero_decimals(token);
        if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
            Content::Tile(whole.parse().unwrap_or(u32::MAX))
        } else if BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(whole)) {
            Content::Tile(0)
        } else {
            scientific(token).map_or(Content::Word, Content::Tile)
        }
    }
}

/// A spreadsheet's scientific form of a whole number, such as `1.20E+01`.
fn scientific(token: &str) -> Option<u32> {
    let has_form = token.contains("E+") || token.contains("e+");
    let value: f64 = has_form.then(|| token.replace(',', ".").parse().ok())??;
    (value >= 0.0 && value.fract() == 0.0).then_some(value as u32)
}

/// A spreadsheet may write 1 as `1.0` or `1,00`. Three zeros could be a thousand, so they stay.
fn without_zero_decimals(token: &str) -> &str {
    match token.split_once(['.', ',']) {
        Some((whole, zeros))
            if whole.ends_with(|last: char| last.is_ascii_digit())
                && zeros.bytes().all(|byte| byte == b'0')
                && zeros.len() != 3 =>
        {
            whole
        }
        _ => token,
    }
}

impl Cell {
    pub(crate) fn new(line: &Arc<Line>, span: Range<usize>) -> Cell {
        let token = &line.text[span.clone()];
        let content = if token.is_empty() { Content::Gap } else { Content::of(token) };
        Cell { content, place: Place::new(line, span.start), length: span.len() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.place.line.text[self.place.byte..][..self.length]
    }

    pub(crate) fn tile(&self) -> Option<u32> {
        if let Content::Tile(tile) = self.content { Some(tile) } else { None }
    }

    pub(crate) fn check_length(&self) -> Result<(), ReadError> {
        if self.length <= MAX_TOKEN_BYTES {
            return Ok(());
        }
        Err(self.place.error(format!("a token is over the limit of {MAX_TOKEN_BYTES} bytes")))
    }
}

impl Row {
    pub(crate) fn new(cells: Vec<Cell>, place: Place) -> Row {
        Row { cells, place, is_compact: false, is_enclosed: false }
    }

    /// Splits part of a line at spaces, tabs, commas, semicolons and bars.
    pub(crate) fn split(line: &Arc<Line>, span: Range<usize>) -> Result<Row, ReadError> {
        let text = &line.text[span.clone()];
        let keeps_commas = has_decimal_commas(text);
        // A tab beside a comma is only spacing.
        let tab_ends_field = !text.contains([',', ';', '|']);
        let mut cells: Vec<Cell> = Vec::with_capacity(17);
        let (mut token_start, mut field_is_empty, mut has_fields) = (None, true, false);
        for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
            let byte = span.start + offset;
            let ends_field = match character {
                ';' | '|' => true,
                ',' => !keeps_commas,
                '\t' => tab_ends_field,
                '\n' => has_fields,
                _ => false,
            };
            if !(ends_field || is_space(character) || is_quote(character)) {
                token_start.get_or_insert(byte);
                continue;
            }
            if let Some(start) = token_start.take() {
                let cell = Cell::new(line, start..byte);
                cell.check_length()?;
                cells.push(cell);
                field_is_empty = false;
            }
            if ends_field {
                cells.extend(field_is_empty.then(|| Cell::new(line, byte..byte)));
                (field_is_empty, has_fields) = (true, true);
            }
            if cells.len() > MAX_CELLS + 2 {
                return Err(Place::new(line, byte).error(too_many_cells()));
            }
        }
        let first = cells.iter().find(|cell| cell.content != Content::Gap);
        let place = Place::new(line, first.map_or(span.start, |cell| cell.place.byte));
        Ok(Row::new(cells, place))
    }

    /// The cells that are not gaps.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.content != Content::Gap)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = u32> + Clone {
        self.cells.iter().filter_map(Cell::tile)
    }

    pub(crate) fn width(&self) -> usize {
        self.filled().count()
    }

    pub(crate) fn has_gap(&self) -> bool {
        self.cells.iter().any(|cell| cell.content == Content::Gap)
    }

    /// Whether this can be a row of `width` cells, of which the blank may be a gap.
    pub(crate) fn fits(&self, width: usize) -> bool {
        self.width() == width || (self.width() + 1 == width && self.has_gap())
    }

    /// The only cell, if there is just one.
    pub(crate) fn only(&self) -> Option<&Cell> {
        let mut filled = self.filled();
        filled.next().filter(|_| filled.next().is_none())
    }

    /// The row less its first filled cell, which was an id.
    pub(crate) fn without_id(&self) -> Row {
        let from_id = self.cells.iter().skip_while(|cell| cell.content == Content::Gap);
        Row::new(from_id.skip(1).cloned().collect(), self.place.clone())
    }

    /// A lone token such as `40x` as a row of one cell a character.
    pub(crate) fn spelled_out(&self) -> Option<Row> {
        let cell = self.only()?;
        let token =
            if cell.tile().is_some() { without_zero_decimals(cell.text()) } else { cell.text() };
        if token.len() < 2 + usize::from(self.has_gap())
            || !token.is_ascii()
            || token == "-1"
            || scientific(token).is_some()
        {
            return None;
        }
        let bytes = cell.place.byte..cell.place.byte + token.len();
        let cells = bytes.map(|byte| Cell::new(&cell.place.line, byte..byte + 1)).collect();
        let row = Row { is_compact: true, ..Row::new(cells, self.place.clone()) };
        (2 * row.tiles().count() > token.len()).then_some(row)
    }

    /// Whether this is more likely a faulty board than a title.
    pub(crate) fn looks_like_tiles(&self) -> bool {
        let width = self.width();
        let largest_likely = (width * width).max(100);
        let has_word = self.tiles().count() < width;
        !has_word
            || (2 * self.tiles().count() > width
                && self.tiles().all(|tile| tile as usize <= largest_likely))
    }
}

pub(crate) fn too_many_cells() -> String {
    format!("the board is over the limit of {} cells", count(MAX_CELLS as u64))
}

/// `1,0;2,0;3,0`, from a spreadsheet in a country that writes decimals so.
fn has_decimal_commas(text: &str) -> bool {
    let is_decimal = |field: &str| {
        let field = field.trim_matches(|edge| is_space(edge) || is_quote(edge));
        field.is_empty() || without_zero_decimals(field) != field || scientific(field).is_some()
    };
    text.contains([';', '\t']) && text.contains(',') && text.split([';', '\t']).all(is_decimal)
}

pub(crate) fn is_blank_word(word: &str) -> bool {
    ["_", "x", ".", "-", "*", "-1", "null", "none"]
        .iter()
        .any(|blank| word.eq_ignore_ascii_case(blank))
}
