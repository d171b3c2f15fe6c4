//! Which rows belong to one board.
//!
//! No tile appears twice, so rows belong together while their tiles are new, and the longest such run
//! that is whole is the board. Blank lines are only a hint, since spreadsheets add them anywhere. A
//! faulty board gets the rows that it would have had, so that it costs one error and not its neighbours.

use std::{borrow::Borrow, time::Duration};

use tilelab_core::{MAX_CELLS, Shape, packed::PackedMap};

use crate::{
    ahead::{Ahead, Kind},
    chunks::{FOREVER, PAUSE},
    entry::InputFormat,
    row::{self, Row, too_many_cells},
    shaping::{self, Shaping},
    symbols::{Cell, WHOLE_TOKEN},
};

/// A board or its error, and the items that it takes.
pub(crate) struct Extent {
    pub(crate) board: Shaping,
    /// How many of them are its own rows.
    pub(crate) height: usize,
    pub(crate) end: usize,
}

/// The items ahead, with what is known about the boards in them.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub(crate) ahead: &'a Ahead,
    pub(crate) format: InputFormat,
    /// From the caller or a size line.
    pub(crate) size: Option<Shape>,
    /// The shape of a flat list, if `size` does not say.
    pub(crate) flat_size: Option<Shape>,
    /// How many lines the last sound board took.
    pub(crate) last_height: Option<usize>,
    pub(crate) may_have_count: bool,
    pub(crate) ids_are_usual: bool,
}

impl Layout<'_> {
    pub(crate) fn sized(self, size: Option<Shape>) -> Self {
        Layout { size, ..self }
    }

    /// The board that begins at `first`, sound or not. `None` if it is neither, but text.
    pub(crate) fn board(self, first: usize) -> Option<Extent> {
        let top = match self.ahead.kind(first, FOREVER)? {
            Kind::Row(top) => top,
            Kind::Boards(boards) if boards.len() == 1 => {
                return Some(Extent { board: boards[0].clone(), height: 1, end: first + 1 });
            }
            _ => return None,
        };
        // The word of a title such as `Homework 3` could be the blank, but a board follows without it.
        let is_titled = |found: &Extent| {
            let has_odd_blank = found.board.as_ref().is_ok_and(|it| it.odd_blank.is_some());
            has_odd_blank && found.height > 1 && !top.is_data() && self.sound(first + 1).is_some()
        };
        let height = match self.sound(first) {
            Some(found) if is_titled(&found) => return None,
            Some(found) => match self.rows_cut_off(top, &found) {
                0 => return Some(found),
                more => found.height + more,
            },
            None if self.format == InputFormat::Auto && !top.is_data() => return None,
            None => self.faulty_height(first, top),
        };
        self.of_height(first, height)
    }

    /// The sound board that begins at `first`, if one does.
    pub(crate) fn sound(self, first: usize) -> Option<Extent> {
        let heights = self.heights(first);
        let longest = self.longest(first, &heights)?;
        // A whole board before a blank line goes no further, if another begins after it.
        let is_set_off = |&&height: &&usize| {
            height < longest.height && self.ahead.items[first + height].is_after_blank_line
        };
        let is_followed =
            |found: &Extent| self.longest(found.end, &self.heights(found.end)).is_some();
        let set_off = heights.iter().filter(is_set_off);
        set_off.filter_map(|&it| self.longest(first, &[it])).find(is_followed).or(Some(longest))
    }

    fn longest(self, first: usize, heights: &[usize]) -> Option<Extent> {
        let boards = heights.iter().filter_map(|&height| self.of_height(first, height));
        boards.rev().find(|found| found.board.is_ok())
    }

    /// The board of the `height` rows from `first`, if there are so many.
    fn of_height(self, first: usize, height: usize) -> Option<Extent> {
        let top = self.ahead.row(first, PAUSE)?;
        // A lone number under wider rows is the next size line.
        let row = |index| {
            self.ahead.row(index, FOREVER).filter(|row| top.width == 1 || row.cells.len() > 1)
        };
        let rows: Vec<&Row> = (first..first + height).map(row).collect::<Option<_>>()?;
        let flat_size = self.size.or(self.flat_size);
        let may_be_flat = self.format != InputFormat::Grids;
        // One cell more may be an id.
        let board = if height * top.width > MAX_CELLS + 1 {
            Err(too_many_cells(&top.place))
        } else if may_be_flat && height == 1 {
            shaping::line(top, flat_size, self.ids_are_usual)
        } else if let Some(rows) = row::spelled_out(&rows) {
            shaping::grid(&rows, self.size)
        } else if may_be_flat && rows.iter().all(|row| row.width == 1) {
            shaping::column(&rows, flat_size)
        } else {
            shaping::grid(&rows, self.size)
        };
        Some(Extent { board, height, end: first + height })
    }

    /// How many lines the board that begins with `top` takes, if the lines after it have no say.
    fn known_height(self, top: &Row) -> Option<usize> {
        if top.is_whole_token() || self.format == InputFormat::Lines {
            return Some(1);
        }
        let size = self.size?;
        // A token with more characters than any tile has is a run of tiles.
        let digits = (size.cells() - 1).checked_ilog10().unwrap_or(0) as usize + 1;
        let is_run = top.filled().all(|cell| cell.length > digits);
        let runs =
            is_run.then(|| top.groups().or(top.spelled_out().map(|row| vec![row]))).flatten();
        // The line is one cell, one row or the whole board, whichever is nearest to its width.
        Some(match runs.map_or(top.width, |rows| rows.len() * rows[0].width) {
            width if width == size.cells() => 1,
            1 if !top.fits(size.cols()) => size.cells(),
            width if 2 * width <= size.cols() + size.cells() => size.rows(),
            _ => 1,
        })
    }

    /// The heights at which the run of rows with new tiles could be a whole board, least first.
    fn heights(self, first: usize) -> Vec<usize> {
        let Some(top) = self.ahead.row(first, PAUSE) else { return Vec::new() };
        if let Some(height) = self.known_height(top) {
            return vec![height];
        }
        // A whole board in brackets is seldom the first row of a larger one.
        let is_closed = top.is_enclosed && shaping::flat(top, None).is_ok();
        let patience = if is_closed { PAUSE } else { FOREVER };
        let rows = (first..).map_while(|index| self.ahead.row(index, patience));
        let mut heights = vec![1];
        add_whole_heights(rows.clone(), &mut heights);
        if top.width == 1 {
            add_whole_heights(rows.map_while(Row::spelled_out), &mut heights);
        }
        heights.sort_unstable();
        heights.dedup();
        heights
    }

    /// The row at `index`, if it goes on from `top` as far as layout shows.
    fn row_under(&self, top: &Row, index: usize, patience: Duration) -> Option<&Row> {
        let (row, item) = (self.ahead.row(index, patience)?, &self.ahead.items[index]);
        let is_alike = (row.width > 1) == (top.width > 1) && !row.is_whole_token();
        (is_alike && row.is_data() && !item.is_after_blank_line && !item.is_labelled).then_some(row)
    }

    /// How many more rows belong to a board that is sound only because a fault cut it short. They begin
    /// no board, and either make it square or have mostly tiles that are too large for it.
    fn rows_cut_off(self, top: &Row, found: &Extent) -> usize {
        if self.last_height == Some(found.height) || self.known_height(top).is_some() {
            return 0;
        }
        let width = top.spelled_out().map_or(top.width, |row| row.width);
        let left_over =
            |index| self.row_under(top, index, PAUSE).filter(|_| self.sound(index).is_none());
        let rest: Vec<&Row> = (found.end..found.end + width).map_while(left_over).collect();
        let (Some(next), Ok(shaped)) = (rest.first(), &found.board) else { return 0 };
        let larger = next.numbers().filter(|&tile| tile as usize >= shaped.shape().cells()).count();
        let brings_larger = top.width > 1 && next.fits(width) && 2 * larger > width;
        let makes_square = found.height > 1 && found.height + rest.len() == width;
        // Rows that are square by themselves are a faulty board of their own.
        if makes_square || (brings_larger && rest.len() < width) { rest.len() } else { 0 }
    }

    /// A faulty board ends where it is due to, at a break in the layout, or where a sound one begins.
    fn faulty_height(self, first: usize, top: &Row) -> usize {
        let other_shape = self.size.and_then(|_| self.sized(None).board(first));
        if let Some(Extent { board: Ok(_), height, .. }) = other_shape {
            return height;
        }
        let known = self.known_height(top);
        // Lines that are long enough to be boards, and that have mostly the same tiles, are two boards.
        let repeats = |next: &Row| next.mostly_repeats(top);
        let is_flat = || {
            top.width >= WHOLE_TOKEN && self.row_under(top, first + 1, FOREVER).is_some_and(repeats)
        };
        // It is due to be as tall as the size says, or as the last board was, or else square.
        let usual = known.or_else(|| is_flat().then_some(1)).or(self.last_height);
        let due = usual.unwrap_or(top.width);
        // That is certain if the size is known, or if a sound board begins there.
        let is_due = known.is_some() || (top.width > 1 && self.sound(first + due).is_some());
        // The last rows of a faulty grid may make a board. The next one is as tall as usual, or else
        // as the rows above it, unless those are already square or are only one.
        let is_next = |above: usize, next: Extent| match usual {
            Some(usual) => next.height == usual,
            None if above == 1 => next.height == 1,
            None => next.height >= above || above >= top.width,
        };
        let begins_next = |height: usize| {
            !is_due && self.sound(first + height).is_some_and(|next| is_next(height, next))
        };
        let most = if is_due { due } else { usual.unwrap_or(MAX_CELLS + 2) };
        let ends_at = |&height: &usize| {
            self.row_under(top, first + height, FOREVER).is_none() || begins_next(height)
        };
        (1..most).find(ends_at).unwrap_or(most)
    }
}

/// Adds each height at which `rows` have the tiles of a board, and the one at which their tiles stop being new.
fn add_whole_heights(rows: impl Iterator<Item = impl Borrow<Row>>, heights: &mut Vec<usize>) {
    // What tells a cell from every other of its board.
    let key = |cell: &Cell| cell.letter().map(|letter| u32::MAX - letter).or(cell.number());
    // Room for a 5x5 board, since growing the map costs more than filling it.
    let mut seen = PackedMap::with_capacity_and_hasher(25, Default::default());
    let (mut width, mut largest, mut height) = (0, 0, 0);
    for row in rows {
        let row = row.borrow();
        // The first row is short by one if the blank is a gap in it.
        let fits = height == 0 || row.fits(width) || (height == 1 && row.width == width + 1);
        let is_prose = row.filled().filter(|cell| key(cell).is_none()).count() > 1;

        let repeats = row.filled().filter_map(key).any(|key| seen.insert(key, ()).is_some());
        if !fits || is_prose || repeats || seen.len() > MAX_CELLS + 1 {
            break;
        }
        width = width.max(row.width);
        largest = row.numbers().fold(largest, u32::max);
        height += 1;
        heights.extend((height > 1 && largest as usize + 1 == width * height).then_some(height));
    }
    heights.extend((height > 1).then_some(height));
}
