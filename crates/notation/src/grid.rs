//! Finds where a run of rows ends.
//!
//! No tile appears twice on a board, so a row belongs to the rows above it while its tiles are new.
//! A grid that is whole may still grow: `1 2 3` and `4 5 0` may be followed by `6 7 8`. Blank lines
//! are only a hint, since editors and spreadsheets add them anywhere. The rest of the rules find the
//! end of a faulty grid, so that it costs one error and not its neighbours.

use std::collections::HashSet;

use tilelab_core::{MAX_CELLS, Shape};

use crate::{
    ReadError,
    items::{Items, Wait},
    row::{Row, too_many_cells},
    shaping::is_whole_board,
};

/// The tiles of some rows.
#[derive(Default)]
struct Tally {
    tiles: HashSet<u32>,
    largest: u32,
    rows: usize,
    width: usize,
    has_gap: bool,
    has_fault: bool,
}

impl Tally {
    fn add(&mut self, row: &Row) {
        self.has_fault |= self.rows > 0 && !self.continues_with(row);
        self.has_fault |= row.tiles().filter(|&tile| self.tiles.insert(tile)).count() < row.width();
        self.largest = row.tiles().fold(self.largest, u32::max);
        (self.rows, self.width) = (self.rows + 1, self.width.max(row.width()));
        self.has_gap |= row.has_gap();
    }

    fn new_tiles(&self, row: &Row) -> usize {
        row.tiles().filter(|tile| !self.tiles.contains(tile)).collect::<HashSet<_>>().len()
    }

    fn continues_with(&self, row: &Row) -> bool {
        let first_had_the_gap = self.rows == 1 && self.has_gap && row.width() == self.width + 1;
        (row.fits(self.width) || first_had_the_gap) && self.new_tiles(row) == row.width()
    }

    fn is_whole(&self) -> bool {
        let blank_is_gap = self.has_gap && !self.tiles.contains(&0);
        let cells = self.tiles.len() + usize::from(blank_is_gap);
        !self.has_fault
            && self.rows > 1
            && cells == self.rows * self.width
            && self.largest as usize + 1 == cells
    }
}

/// What the lines before say about the grid to come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expected {
    /// From `--size` or a size line.
    pub(crate) size: Option<Shape>,
    /// A lone number, which is a square's side or a count of cases.
    pub(crate) side: Option<usize>,
    /// The shape of the board before.
    pub(crate) previous: Option<Shape>,
}

/// `first` and the rows that belong with it.
pub(crate) fn gather(
    items: &mut Items,
    first: Row,
    expected: Expected,
) -> Result<Vec<Row>, ReadError> {
    if stands_alone(items, &first, expected) {
        return Ok(vec![first]);
    }
    let (mut tally, mut spacing, mut cells) = (Tally::default(), 0, first.cells.len());
    let is_compact = first.is_compact;
    tally.add(&first);
    let mut rows = vec![first];
    loop {
        let is_full = match (expected.size, expected.side) {
            (Some(size), _) if tally.width == 1 => tally.rows == size.cells(),
            (Some(size), _) => tally.rows == size.rows(),
            (None, side) => side == Some(tally.rows) && side == Some(tally.width),
        };
        let wait =
            if tally.is_whole() || tally.has_fault { Wait::UntilBlankLine } else { Wait::Forever };
        let Some(next) = (!is_full).then(|| peek(items, 0, wait, is_compact)).flatten() else {
            return Ok(rows);
        };
        let blank_lines = items.peek(0, wait).map_or(0, |item| item.blank_lines_before);
        if !belongs(items, &tally, &next, blank_lines > spacing, expected) {
            return Ok(rows);
        }
        items.next();
        tally.add(&next);
        (spacing, cells) = (blank_lines, cells + next.cells.len());
        if tally.rows * tally.width > MAX_CELLS || cells > 4 * MAX_CELLS {
            while items
                .peek(0, Wait::Briefly)
                .is_some_and(|item| item.blank_lines_before <= spacing)
                && items.next_row().is_some()
            {}
            return Err(next.place.error(too_many_cells()));
        }
        rows.push(next);
    }
}

/// Whether a line is a board by itself, sound or not.
fn stands_alone(items: &mut Items, row: &Row, expected: Expected) -> bool {
    // Single digits allow at most ten cells, so six of them leave no room for another row.
    if row.is_compact && row.width() >= 6 {
        return true;
    }
    if let Some(size) = expected.size {
        let is_nearer_a_board = 2 * row.width() > size.cols() + size.cells();
        return size.rows() == 1
            || (!row.fits(size.cols()) && is_nearer_a_board)
            || row.without_id().spelled_out().is_some_and(|digits| digits.width() == size.cells());
    }
    if (expected.side.is_some_and(|side| side > 2 && side.checked_mul(side) == Some(row.width()))
        && is_whole_board(row))
        || row.without_id().spelled_out().is_some_and(|digits| digits.width() >= 6)
    {
        return true;
    }
    // The rest of a grid holds the larger tiles that a whole first row lacks.
    let width = row.width();
    let is_all_small = 4 * row.tiles().filter(|&tile| tile as usize <= width).count() >= 3 * width;
    if width < 3 || !is_all_small {
        return false;
    }
    let wait = if row.is_enclosed { Wait::Briefly } else { Wait::UntilBlankLine };
    let Some(next) = peek(items, 0, wait, row.is_compact) else { return is_whole_board(row) };
    let brings_larger =
        2 * next.tiles().filter(|&tile| tile as usize >= width).count() > next.width();
    if width >= 6 && !brings_larger && next.width() + 2 >= width {
        // Two long lines with the same tiles are two boards, even if one is faulty.
        let is_repeat = 2 * next
            .tiles()
            .filter(|tile| width > 64 || row.tiles().any(|other| other == *tile))
            .count()
            > width;
        if is_repeat {
            return true;
        }
    }
    is_whole_board(row) && (!brings_larger || next.width() == 1 || is_whole_board(&next))
}

/// Whether `next` is one more row of the grid so far.
fn belongs(
    items: &mut Items,
    tally: &Tally,
    next: &Row,
    is_set_off: bool,
    expected: Expected,
) -> bool {
    let continues = !tally.has_fault && tally.continues_with(next);
    if continues && !(tally.is_whole() && is_set_off) {
        return true;
    }
    if tally.width == 1 || next.width() == 1 {
        // A lone number after a wide grid is the next size line, unless it ends the input.
        let ends_input = || items.peek_row(1, Wait::Briefly).is_none();
        return !tally.is_whole()
            && !is_set_off
            && (next.width() == tally.width || { ends_input }());
    }
    let next_height = height_of_grid_ahead(items, next.is_compact);
    if is_whole_board(next) && (tally.rows == 1 || !next.fits(tally.width) || tally.is_whole()) {
        return false;
    }
    let is_as_before = expected
        .previous
        .is_some_and(|shape| (shape.rows(), shape.cols()) == (tally.rows, tally.width));
    if tally.is_whole() {
        let is_mostly_new = 2 * tally.new_tiles(next) > next.width();
        let makes_square = !is_set_off
            && tally.rows + 1 == tally.width
            && !is_as_before
            && items.peek_row(1, Wait::Briefly).is_none();
        return next_height.is_none()
            && (continues || makes_square || (is_mostly_new && !is_set_off));
    }
    let next_begins =
        next_height.is_some_and(|height| height == tally.rows || tally.rows >= tally.width);
    !is_set_off && (expected.size.is_some() || !(is_as_before || next_begins))
}

/// The height of the sound grid that the next rows make, if they make one.
pub(crate) fn height_of_grid_ahead(items: &mut Items, is_compact: bool) -> Option<usize> {
    let mut tally = Tally::default();
    while !tally.has_fault && tally.rows < 2 * tally.width.max(8) {
        tally.add(&peek(items, tally.rows, Wait::Briefly, is_compact)?);
        if tally.is_whole() {
            return Some(tally.rows);
        }
    }
    None
}

/// Whether the next `height` rows are a sound grid.
pub(crate) fn is_grid_ahead(items: &mut Items, height: usize) -> bool {
    let mut tally = Tally::default();
    while !tally.has_fault && tally.rows < height.min(MAX_CELLS) {
        let Some(row) = items.peek_row(tally.rows, Wait::UntilBlankLine) else { return false };
        tally.add(row);
    }
    tally.is_whole() || (height == 1 && !tally.has_fault && tally.largest == 1)
}

fn peek(items: &mut Items, index: usize, wait: Wait, is_compact: bool) -> Option<Row> {
    let row = items.peek_row(index, wait)?;
    Some(
        row.spelled_out()
            .filter(|digits| is_compact || digits.width() >= 6)
            .unwrap_or_else(|| row.clone()),
    )
}
