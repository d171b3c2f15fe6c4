//! A run of cells on one line, and the decoration between them.

use std::borrow::Borrow;

use tilelab_core::{MAX_CELLS, units::count};

use crate::{
    prose::is_dated,
    span::{Result, Span, bail},
    symbols::{
        Cell, FEWEST_CELLS, WHOLE_TOKEN, is_border, is_edge, scientific, without_zero_decimals,
    },
};

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) cells: Vec<Cell>,
    /// How many of the cells are not gaps.
    pub(crate) width: usize,
    pub(crate) place: Span,
    /// Written in brackets or as one token, either of which leaves no room for an id.
    pub(crate) is_enclosed: bool,
}

fn too_many_cells<T>(place: &Span) -> Result<T> {
    bail!(place, "the board is over the limit of {} cells", count(MAX_CELLS as u64))
}

impl Row {
    pub(crate) fn new(cells: Vec<Cell>, place: &Span) -> Row {
        let width = cells.iter().filter(|cell| cell.is_filled()).count();
        Row { cells, width, place: place.clone(), is_enclosed: false }
    }

    pub(crate) fn enclosed(cells: Vec<Cell>, place: &Span) -> Row {
        Row { is_enclosed: true, ..Row::new(cells, place) }
    }

    /// The filled cells of several rows as one.
    pub(crate) fn joined(rows: &[&Row], place: &Span) -> Row {
        Row::new(rows.iter().flat_map(|row| row.filled()).cloned().collect(), place)
    }

    /// Splits text into fields, and those at spaces, quotes and dashes. An empty field is a gap.
    pub(crate) fn split(text: &Span) -> Result<Row> {
        // A tab beside a comma is only spacing, and a comma beside a semicolon may be a decimal one.
        let by_tabs = text.contains('\t') && !text.contains([',', ';', '|']);
        let by_commas = !has_decimal_commas(text);
        let ends_field =
            |c| c == ';' || is_border(c) || (c == ',' && by_commas) || (c == '\t' && by_tabs);
        let mut cells: Vec<Cell> = Vec::with_capacity(17);
        for field in text.split(ends_field) {
            let before = cells.len();
            for token in field.split(is_edge).filter(|token| !token.is_empty()).take(2 * MAX_CELLS)
            {
                if has_dashes(token, text) {
                    cells.extend(token.split('-').map(|part| Cell::new(text.part(part))));
                } else {
                    cells.push(Cell::checked(text.part(token))?);
                }
            }
            if cells.len() == before && field.len() < text.len() {
                cells.push(Cell::new(text.part(&field[field.len()..])));
            } else if cells.len() > MAX_CELLS + 2 {
                return too_many_cells(text);
            }
        }
        let first = cells.iter().find(|cell| cell.is_filled()).map_or(text, |cell| &cell.text);
        let place = first.clone();
        Ok(Row::new(cells, &place))
    }

    /// The rows of a board on one line, if it has any: after slashes, or groups of cells after `;`, `|` or `,`.
    pub(crate) fn split_into_rows(text: &Span) -> Result<Option<Vec<Row>>> {
        let separator = ['/', ';', '|', ','].into_iter().find(|&it| text.contains(it));
        let Some(separator) = separator.filter(|&it| it != ';' || !has_decimal_commas(text)) else {
            return Ok(None);
        };
        let (mut rows, mut cells) = (Vec::<Row>::new(), 0);
        for part in text.split(separator).map(|part| text.part(part)) {
            let row = Row::split(&part)?;
            cells += row.cells.len().max(1);
            match row.width {
                _ if cells > 2 * MAX_CELLS => return too_many_cells(&row.place),
                0 if part.end == text.end => break,
                0 | 1 if separator != '/' => return Ok(None),
                _ => rows.push(row),
            }
        }
        Ok((rows.len() > usize::from(separator != '/')).then(|| spelled_out(&rows).unwrap_or(rows)))
    }

    /// The cells that are not gaps.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.is_filled())
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.cells.iter().filter_map(|cell| cell.number)
    }

    /// Whether this can be a row of `width` cells, of which the blank may be a gap.
    pub(crate) fn fits(&self, width: usize) -> bool {
        self.width == width || (self.width + 1 == width && self.cells.len() >= width)
    }

    /// The only cell, if there is just one.
    pub(crate) fn only(&self) -> Option<&Cell> {
        self.filled().next().filter(|_| self.width == 1)
    }

    /// Whether it is a board written as one token, perhaps beside an id, which no other row can join.
    pub(crate) fn is_whole_token(&self) -> bool {
        // A spreadsheet's `1.00E+00` is as long, but is one tile.
        let is_whole = |it: &Cell| it.text.len() >= WHOLE_TOKEN && it.number.is_none_or(|n| n > 99);
        let is_first_whole = self.filled().next().is_some_and(|it| !it.is_word() && is_whole(it));
        self.width <= 2 && (is_first_whole || self.filled().last().is_some_and(is_whole))
    }

    /// The row less its first filled cell, which was an id.
    pub(crate) fn without_id(&self) -> Row {
        let from_id = self.cells.iter().skip_while(|cell| !cell.is_filled());
        Row::new(from_id.skip(1).cloned().collect(), &self.place)
    }

    /// A lone token such as `40x`, as a row of one cell per character.
    pub(crate) fn spelled_out(&self) -> Option<Row> {
        spell(self.only().filter(|cell| cell.text.len() > self.cells.len().min(2))?)
    }

    /// A few tokens of one length such as `413 726 058`, each as a row.
    pub(crate) fn groups(&self) -> Option<Vec<Row>> {
        let length = self.filled().next()?.text.len();
        let are_alike = (self.is_enclosed || (2..WHOLE_TOKEN).contains(&self.width))
            && self.filled().all(|cell| cell.text.len() == length && length < WHOLE_TOKEN);
        are_alike.then(|| self.filled().map(spell).collect())?
    }

    /// Whether it is mostly numbers, so that if it is no board it is a faulty one and not a title.
    pub(crate) fn is_data(&self) -> bool {
        let (width, numbers) = (self.width, self.numbers().count());
        let could_be_tiles = self.numbers().all(|tile| tile as usize <= (width * width).max(100));
        let is_lettered = || self.filled().all(|cell| !cell.is_word() || cell.letter().is_some());
        let is_spelled = |row: Row| row.numbers().count() >= row.width.max(3) - 1;
        match numbers {
            0 => self.spelled_out().is_some_and(is_spelled) && !is_dated(&self.place),
            _ if numbers == width => true,
            _ => {
                could_be_tiles && (2 * numbers > width || (width >= FEWEST_CELLS && is_lettered()))
            }
        }
    }
}

fn spell(cell: &Cell) -> Option<Row> {
    // A full stop at the end is the blank, unless there is another.
    let ends_in_blank = cell.text.ends_with('.') && !cell.text.contains('0');
    let token = if ends_in_blank { &cell.text } else { without_zero_decimals(&cell.text) };
    let is_one_symbol =
        token.len() < 2 || (cell.number == Some(0) && token != "00") || scientific(token).is_some();
    let cells = (0..token.len()).map(|byte| Cell::new(cell.text.part(&token[byte..=byte])));
    (token.is_ascii() && !is_one_symbol).then(|| Row::enclosed(cells.collect(), &cell.text))
}

/// Rows of one token each, spelled out. More than five of those are a column of numbers.
pub(crate) fn spelled_out(rows: &[impl Borrow<Row>]) -> Option<Vec<Row>> {
    (rows.len() <= 5).then(|| rows.iter().map(|row| row.borrow().spelled_out()).collect())?
}

/// `1,0;2,0;3,0`, from a spreadsheet in a country that writes decimals so.
fn has_decimal_commas(text: &str) -> bool {
    let is_decimal = |it: &str| without_zero_decimals(it) != it || scientific(it).is_some();
    let fields = text.split([';', '\t']).map(|field| field.trim_matches(is_edge));
    text.contains(',')
        && text.contains([';', '\t'])
        && fields.filter(|it| !it.is_empty()).all(is_decimal)
}

/// Dashes separate short symbols, as in `7-_-8`, but not the parts of a word, a date or `Level 1-1`.
fn has_dashes(token: &str, text: &str) -> bool {
    token.len() > 2
        && token.contains('-')
        && token.split('-').all(|part| matches!(part.len(), 1..=3))
        && (token.matches('-').count() > 1 || !text.trim_start().starts_with(char::is_alphabetic))
}
