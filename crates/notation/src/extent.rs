//! Which rows belong to one board.
//!
//! No tile appears twice, so rows belong together while their tiles are new, and the longest such run
//! that is whole is the board. Blank lines are only a hint, since spreadsheets add them anywhere. A
//! faulty board gets the rows that it would have had, so that it costs one error and not its neighbours.

use std::{borrow::Borrow, time::Duration};

use tilelab_core::{MAX_CELLS, Shape};

use crate::{
    ahead::{Ahead, Kind},
    chunks::{FOREVER, PAUSE},
    entry::{Entry, InputFormat},
    row::{self, Row},
    seen::{Seen, count_new},
    shaping,
    span::Result,
    symbols::FEWEST_CELLS,
};

/// A board or its error, how many rows it has, and the index of the item after it.
pub(crate) struct Extent {
    pub(crate) board: Result<Entry>,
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
    /// The board that begins at `first`, sound or not. `None` if it is neither, but text.
    pub(crate) fn board(self, first: usize) -> Option<Extent> {
        let top = match self.ahead.kind(first)? {
            Kind::Row(top) => top,
            Kind::Boards(boards) if boards.len() == 1 => {
                return Some(Extent { board: boards[0].clone(), height: 1, end: first + 1 });
            }
            _ => return None,
        };
        let odd_blank =
            |found: &Extent| Some(found.board.as_ref().ok()?.slip.as_ref()?.place.len());
        // The word of a title such as `Case 3` is no blank. Nor is a letter, if a board follows without it.
        let is_titled = |found: &Extent| {
            let is_title_word = |length| length > 2 || self.sound(first + 1).is_some();
            found.height > 1
                && odd_blank(found).filter(|_| !top.is_data()).is_some_and(is_title_word)
        };
        // The first rows of a faulty board may be sound by themselves. The rest then begin no board.
        let is_cut_short = |found: &Extent| {
            self.last_height != Some(found.height)
                && (found.height != top.width || odd_blank(found).is_some())
                && self.known_height(top).is_none()
                && self.row_under(top, found.end, PAUSE).is_some()
                && self.sound(found.end).is_none()
                && self.faulty_height(first, top) > found.height
        };
        match self.sound(first) {
            Some(found) if is_titled(&found) => None,
            Some(found) if !is_cut_short(&found) => Some(found),
            None if self.format == InputFormat::Auto && !top.is_data() => None,
            _ => self.of_height(first, self.faulty_height(first, top)),
        }
    }

    /// The sound board that begins at `first`, if one does.
    pub(crate) fn sound(self, first: usize) -> Option<Extent> {
        let heights = self.heights(first);
        let longest = self.longest(first, &heights)?;
        // A whole board before a blank line goes no further, if another begins after it.
        let is_set_off =
            |&&it: &&usize| it < longest.height && self.ahead.items[first + it].is_after_blank_line;
        let is_followed = |it: &Extent| self.longest(it.end, &self.heights(it.end)).is_some();
        let set_off = heights.iter().filter(is_set_off);
        set_off.filter_map(|&it| self.longest(first, &[it])).find(is_followed).or(Some(longest))
    }

    fn longest(self, first: usize, heights: &[usize]) -> Option<Extent> {
        let boards = heights.iter().filter_map(|&height| self.of_height(first, height));
        boards.rev().find(|found| found.board.is_ok())
    }

    /// The board of the `height` rows from `first`, if there are so many.
    fn of_height(self, first: usize, height: usize) -> Option<Extent> {
        let (top, flat_size) = (self.ahead.row(first, PAUSE)?, self.size.or(self.flat_size));
        let rows = (first..first + height).map(|index| self.ahead.row(index, FOREVER));
        let rows: Vec<&Row> = rows.collect::<Option<_>>()?;
        let may_be_flat = self.format != InputFormat::Grids;
        let board = match height {
            1 if may_be_flat => shaping::line(top, flat_size, self.ids_are_usual),
            _ if let Some(rows) = row::spelled_out(&rows) => shaping::grid(&rows, self.size),
            _ if may_be_flat && rows.iter().all(|row| row.width == 1) => {
                shaping::column(&rows, flat_size)
            }
            _ => shaping::grid(&rows, self.size),
        };
        Some(Extent { board, height, end: first + height })
    }

    /// How many lines the board that begins with `top` takes, if the lines after it have no say.
    fn known_height(self, top: &Row) -> Option<usize> {
        if top.is_whole_token() || self.format == InputFormat::Lines {
            return Some(1);
        }
        let size = self.size?;
        // Where each tile is one digit, the characters are the cells.
        let runs = (size.cells() <= 10)
            .then(|| top.groups().or_else(|| top.spelled_out().map(|row| vec![row])));
        // The line is one cell, one row or the whole board, whichever is nearest to its width.
        Some(match runs.flatten().map_or(top.width, |rows| rows.len() * rows[0].width) {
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
        let patience =
            if top.is_enclosed && shaping::flat(top, None).is_ok() { PAUSE } else { FOREVER };
        let rows = (first..).map_while(|index| self.ahead.row(index, patience));
        let mut heights = whole_heights(rows.clone());
        if top.width == 1 {
            heights.extend(whole_heights(rows.map_while(Row::spelled_out)));
        }
        heights.sort_unstable();
        heights.dedup();
        heights
    }

    /// The row at `index`, if it goes on from `top` as far as layout shows.
    fn row_under(&self, top: &Row, index: usize, patience: Duration) -> Option<&Row> {
        let (row, item) = (self.ahead.row(index, patience)?, &self.ahead.items[index]);
        // A lone number under wider rows is the next size line, if there is a row under it.
        let is_lone = row.width == 1 && !(top.fits(2) && row.fits(2));
        let is_alike = match top.width == 1 && !top.fits(2) {
            true => is_lone,
            false => !is_lone || self.ahead.row(index + 1, patience).is_none(),
        };
        let is_apart = row.is_whole_token() || item.is_after_blank_line || item.is_labelled;
        (is_alike && row.is_data() && !is_apart).then_some(row)
    }

    /// Whether a sound board of this `height` begins at `first`. One line needs a usual blank to count.
    fn has_board_at(self, first: usize, height: usize) -> bool {
        let found = self.sound(first).filter(|found| found.height == height);
        found.is_some_and(|found| height > 1 || found.board.is_ok_and(|it| it.slip.is_none()))
    }

    /// A faulty board is as tall as its size says, or as the last board, or else square, if the
    /// layout bears that out. Otherwise it goes on while most of a row's tiles are new.
    fn faulty_height(self, first: usize, top: &Row) -> usize {
        let row = |height: usize| self.row_under(top, first + height, FOREVER);
        let height_up_to = |most: usize| 1 + (1..most).map_while(row).count();
        let is_one_line = || self.has_board_at(first + 1, 1);
        let of_other_shape = self.size.and_then(|_| Layout { size: None, ..self }.board(first));
        if let Some(Extent { board: Ok(_), height, .. }) = of_other_shape {
            return height;
        } else if let Some(height) = self.known_height(top) {
            return if height == 1 || is_one_line() { 1 } else { height_up_to(height) };
        }
        let with_new_tiles = 1 + count_new(top, (1..MAX_CELLS / top.width).map_while(row));
        let expected = match self.last_height {
            None | Some(1) if with_new_tiles == 1 && top.width >= FEWEST_CELLS => return 1,
            last => last.unwrap_or(top.spelled_out().map_or(top.width, |row| row.width)),
        };
        let available = height_up_to(expected + 1);
        let ends_at = |height| height <= available && self.has_board_at(first + height, expected);
        match expected - 1 {
            _ if ends_at(expected) => expected,
            with_row_missing @ 2.. if ends_at(with_row_missing) => with_row_missing,
            _ if is_one_line() => 1,
            _ if available <= expected => available,
            _ => with_new_tiles.min(self.last_height.map_or(usize::MAX, |last| last + 1)),
        }
    }
}

/// 1, each height at which `rows` have the tiles of a board, and the one at which their tiles stop being new.
fn whole_heights(rows: impl Iterator<Item = impl Borrow<Row>>) -> Vec<usize> {
    let (mut heights, mut seen) = (Vec::with_capacity(4), Seen::default());
    let (mut width, mut height, mut largest, mut words) = (0, 0, 0, 0);
    for row in rows {
        let row = row.borrow();
        // The first row is short by one if the blank is a gap in it.
        let fits = height == 0 || row.fits(width) || (height == 1 && row.width == width + 1);
        // One word may be the blank.
        words += row.filled().filter(|it| it.is_word() && it.letter().is_none()).count();
        if !fits || words > 1 || height * width > MAX_CELLS || seen.repeats(row) > 0 {
            break;
        }
        (width, height) = (width.max(row.width), height + 1);
        largest = row.numbers().fold(largest, u32::max);
        heights.extend((height == 1 || largest as usize + 1 == width * height).then_some(height));
    }
    heights.push(height.max(1));
    heights
}
