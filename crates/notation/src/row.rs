//! A run of cells on one line, and the decoration between them.

use std::{borrow::Borrow, collections::HashSet, ops::Range, sync::Arc};

use tilelab_core::{MAX_CELLS, units::count};

use crate::{
    MAX_TOKEN_BYTES,
    error::{Line, Place, ReadError},
    symbols::{
        Cell, WHOLE_TOKEN, is_border, is_quote, is_space, scientific, without_zero_decimals,
    },
};

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) cells: Vec<Cell>,
    /// How many of the cells are not gaps.
    pub(crate) width: usize,
    pub(crate) place: Place,
    /// Written in brackets or as one token, either of which leaves no room for an id.
    pub(crate) is_enclosed: bool,
}

pub(crate) fn too_many_cells(place: &Place) -> ReadError {
    place.error(format!("the board is over the limit of {} cells", count(MAX_CELLS as u64)))
}

pub(crate) fn checked(cell: Cell) -> Result<Cell, ReadError> {
    match cell.length > MAX_TOKEN_BYTES {
        true => {
            Err(cell.place.error(format!("a token is over the limit of {MAX_TOKEN_BYTES} bytes")))
        }
        false => Ok(cell),
    }
}

/// The parts of `span` between one-byte separators.
fn parts(line: &Line, span: Range<usize>, separator: char) -> impl Iterator<Item = Range<usize>> {
    let mut start = span.start;
    line.text[span].split(separator).map(move |part| {
        start += part.len() + 1;
        start - 1 - part.len()..start - 1
    })
}

impl Row {
    pub(crate) fn new(cells: Vec<Cell>, place: Place) -> Row {
        let width = cells.iter().filter(|cell| cell.is_filled()).count();
        Row { cells, width, place, is_enclosed: false }
    }

    pub(crate) fn enclosed(cells: Vec<Cell>, place: &Place) -> Row {
        Row { is_enclosed: true, ..Row::new(cells, place.clone()) }
    }

    /// Splits part of a line at spaces, quotes and dashes, and at separators, two of which have a gap between them.
    pub(crate) fn split(line: &Arc<Line>, span: Range<usize>) -> Result<Row, ReadError> {
        let text = &line.text[span.clone()];
        // A tab beside a comma is only spacing, and a comma beside a semicolon may be a decimal one.
        let (tab_separates, comma_separates) =
            (!text.contains([',', ';', '|']), !has_decimal_commas(text));
        let mut cells: Vec<Cell> = Vec::with_capacity(17);
        let (mut token_start, mut field_is_empty, mut has_fields) = (None, true, false);
        for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
            let byte = span.start + offset;
            let ends_field = match character {
                '0'..='9' => {
                    token_start.get_or_insert(byte);
                    continue;
                }
                ',' => comma_separates,
                '\t' => tab_separates,
                '\n' => has_fields,
                other => other == ';' || is_border(other),
            };
            if !(ends_field || is_space(character) || is_quote(character)) {
                token_start.get_or_insert(byte);
                continue;
            }
            if let Some(start) = token_start.take() {
                // Dashes separate short symbols, as in 7-_-8, but not the parts of a word or a date.
                let token = &line.text[start..byte];
                match token.len() > 2
                    && token.contains('-')
                    && token.split('-').all(|part| matches!(part.len(), 1..=3))
                {
                    true => cells
                        .extend(parts(line, start..byte, '-').map(|part| Cell::new(line, part))),
                    false => cells.push(checked(Cell::new(line, start..byte))?),
                }
                field_is_empty = false;
            }
            if ends_field {
                cells.extend(field_is_empty.then(|| Cell::new(line, byte..byte)));
                (field_is_empty, has_fields) = (true, true);
            }
            if cells.len() > MAX_CELLS + 2 {
                return Err(too_many_cells(&Place::new(line, byte)));
            }
        }
        let first = cells.iter().find(|cell| cell.is_filled());
        let place = Place::new(line, first.map_or(span.start, |cell| cell.place.byte));
        Ok(Row::new(cells, place))
    }

    /// The rows of a board on one line, if it has any: after slashes, or groups of cells after `;`, `|` or `,`.
    pub(crate) fn split_into_rows(
        line: &Arc<Line>,
        span: Range<usize>,
    ) -> Result<Option<Vec<Row>>, ReadError> {
        let text = &line.text[span.clone()];
        let Some(separator) = ['/', ';', '|', ','].into_iter().find(|&it| text.contains(it)) else {
            return Ok(None);
        };
        let (mut rows, mut cells) = (Vec::<Row>::new(), 0);
        for part in parts(line, span.clone(), separator) {
            let row = Row::split(line, part.clone())?;
            cells += row.cells.len().max(1);
            match row.width {
                _ if cells > 2 * MAX_CELLS => return Err(too_many_cells(&row.place)),
                0 if part.end == span.end => break,
                0 | 1 if separator != '/' => return Ok(None),
                _ => rows.push(row),
            }
        }
        if rows.len() < 1 + usize::from(separator != '/')
            || (separator == ';' && has_decimal_commas(text))
        {
            return Ok(None);
        }
        Ok(Some(spelled_out(&rows).unwrap_or(rows)))
    }

    /// The cells that are not gaps.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.is_filled())
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.cells.iter().filter_map(Cell::number)
    }

    /// Whether this can be a row of `width` cells, of which the blank may be a gap.
    pub(crate) fn fits(&self, width: usize) -> bool {
        self.width == width || (self.width + 1 == width && self.cells.len() >= width)
    }

    /// The only cell, if there is just one.
    pub(crate) fn only(&self) -> Option<&Cell> {
        self.filled().next().filter(|_| self.width == 1)
    }

    /// Whether it is a board written as one token, perhaps after an id, which no other row can join.
    pub(crate) fn is_whole_token(&self) -> bool {
        // A spreadsheet's `1.00E+00` is as long, but is one tile.
        let is_whole =
            |cell: &Cell| cell.length >= WHOLE_TOKEN && cell.number().is_none_or(|tile| tile > 99);
        self.width <= 2 && self.filled().last().is_some_and(is_whole)
    }

    /// Whether half of the tiles of the narrower row, or more, are in both.
    pub(crate) fn mostly_repeats(&self, other: &Row) -> bool {
        let (narrow, wide) = if self.width < other.width { (self, other) } else { (other, self) };
        let tiles: HashSet<u32> = wide.numbers().collect();
        2 * narrow.numbers().filter(|tile| tiles.contains(tile)).count() >= narrow.width
    }

    /// The row less its first filled cell, which was an id.
    pub(crate) fn without_id(&self) -> Row {
        let from_id = self.cells.iter().skip_while(|cell| !cell.is_filled());
        Row::new(from_id.skip(1).cloned().collect(), self.place.clone())
    }

    /// A lone token such as `40x`, as a row of one cell per character.
    pub(crate) fn spelled_out(&self) -> Option<Row> {
        self.only()
            .filter(|cell| cell.length > 1 + usize::from(self.cells.len() > 1))
            .and_then(spell)
    }

    /// Tokens of one length such as `413 726 058`, each as a row.
    pub(crate) fn groups(&self) -> Option<Vec<Row>> {
        let length = self.filled().next()?.length;
        let are_alike = (2..WHOLE_TOKEN).contains(&length)
            && (2..WHOLE_TOKEN).contains(&self.width)
            && self.filled().all(|cell| cell.length == length);
        are_alike.then(|| self.filled().map(spell).collect())?
    }

    /// Whether it is mostly numbers, so that if it is no board it is a faulty one and not a title.
    pub(crate) fn is_data(&self) -> bool {
        let spelled = self.spelled_out().filter(|_| self.numbers().next().is_none());
        let row @ &Row { width, .. } = spelled.as_ref().unwrap_or(self);
        let (numbers, largest) = (row.numbers().count(), row.numbers().max().unwrap_or(0) as usize);
        let could_be_tiles = if spelled.is_some() {
            numbers + 1 >= width
        } else {
            largest <= (width * width).max(100)
        };
        width > 0 && (numbers == width || (2 * numbers > width && could_be_tiles))
    }
}

fn spell(cell: &Cell) -> Option<Row> {
    let token = without_zero_decimals(cell.text());
    let is_one_symbol = token.len() < 2
        || (cell.number() == Some(0) && token != "00")
        || scientific(token).is_some();
    let cells =
        cell.span().take(token.len()).map(|byte| Cell::new(&cell.place.line, byte..byte + 1));
    (token.is_ascii() && !is_one_symbol).then(|| Row::enclosed(cells.collect(), &cell.place))
}

/// Rows of one token each, spelled out. More than five of those are a column of numbers.
pub(crate) fn spelled_out(rows: &[impl Borrow<Row>]) -> Option<Vec<Row>> {
    (rows.len() <= 5).then(|| rows.iter().map(|row| row.borrow().spelled_out()).collect())?
}

/// `1,0;2,0;3,0`, from a spreadsheet in a country that writes decimals so.
fn has_decimal_commas(text: &str) -> bool {
    let is_decimal = |field: &str| {
        let field = field.trim_matches(|edge| is_space(edge) || is_quote(edge));
        field.is_empty() || without_zero_decimals(field) != field || scientific(field).is_some()
    };
    text.contains([';', '\t']) && text.contains(',') && text.split([';', '\t']).all(is_decimal)
}
