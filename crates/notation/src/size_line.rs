//! The numbers above a board: its size, a count of cases, or the head of Burns and Ruml's form.

use tilelab_core::{Board, MAX_CELLS, Shape};

use crate::{
    ahead::Kind,
    chunks::{FOREVER, PAUSE},
    entry::{GoalChoice, InputFormat},
    error::ReadError,
    extent::{Extent, Layout},
    row::Row,
    shaping::{self, Shaped},
    symbols::FEWEST_CELLS,
};

/// The rows and columns that a line such as `3`, `2 3` or `2x3` would give.
fn sides(row: &Row) -> Option<(usize, usize)> {
    if row.width > 2 || row.is_enclosed {
        return None;
    }
    let (first, last) = (row.filled().next()?, row.filled().last()?);
    match first.number().zip(last.number()) {
        Some((rows @ 1.., cols @ 1..)) => Some((rows as usize, cols as usize)),
        _ => row.only()?.text().parse().ok().map(|size: Shape| (size.rows(), size.cols())),
    }
}

/// Whether a row is a faulty board, or part of one, and not a board on one line.
fn is_part(row: &Row) -> bool {
    row.width > 1 && shaping::line(row, None, true).is_err()
}

impl Layout<'_> {
    /// The board that begins at `first`, with any size line above it. `None` for text.
    pub(crate) fn headed_board(self, first: usize) -> Option<Extent> {
        let is_positions = |index| matches!(self.ahead.kind(index, FOREVER), Some(Kind::Positions));
        match self.size_line(first) {
            _ if is_positions(first) => Some(self.positions(first, None)),
            Some(sides) if is_positions(first + 1) => Some(self.positions(first + 1, Some(sides))),
            Some(sides) => Some(self.under_size_line(first, sides)),
            None => self.board(first),
        }
    }

    /// The first item as a count of cases: a lone number that is not the side of the square under it.
    pub(crate) fn count(self) -> Option<usize> {
        let number =
            self.ahead.row(0, PAUSE).filter(|_| self.may_have_count)?.only()?.number()? as usize;
        self.size_line(0).filter(|_| !self.heads_board(0, number, number))?;
        if matches!(self.ahead.kind(1, FOREVER)?, Kind::Boards(boards) if boards.len() > 1) {
            return Some(number);
        }
        let Extent { board, height, end } = self.headed_board(1)?;
        let has_own_size = end - height > 1;
        let is_square = match board {
            Ok(shaped) => Shape::new(number, number) == Ok(shaped.shape()),
            Err(_) => number > 2 && self.has_row_of(0, number),
        };
        // One board, with nothing or another side after it, makes the number a faulty side.
        let is_side = |row: &Row| row.width == 1 && self.size_line(end).is_some();
        let is_alone = self.ahead.is_end(end)
            || (!has_own_size && self.ahead.row(end, PAUSE).is_some_and(is_side));
        ((has_own_size || !is_square) && (number == 1 || !is_alone)).then_some(number)
    }

    /// Whether one of the two rows under `line` has this width, since the other may be the faulty one.
    fn has_row_of(self, line: usize, width: usize) -> bool {
        (1..=2).filter_map(|under| self.ahead.row(line + under, PAUSE)).any(|row| row.fits(width))
    }

    fn heads_board(self, line: usize, rows: usize, cols: usize) -> bool {
        let size =
            Shape::new(rows, cols).ok().filter(|&size| self.size.is_none_or(|given| given == size));
        size.is_some()
            && self.ahead.get(line + 1, FOREVER).is_some()
            && self.sized(size).sound(line + 1).is_some()
    }

    /// What the item at `line` says about the lines under it, unless it is part of a board itself.
    fn size_line(self, line: usize) -> Option<(usize, usize)> {
        let may_be_count = self.may_have_count && line == 0;
        let row = self.ahead.row(line, PAUSE).filter(|_| self.format != InputFormat::Lines)?;
        let (rows, cols) = sides(row).filter(|_| may_be_count || !row.is_whole_token())?;
        if self.heads_board(line, rows, cols) {
            return Some((rows, cols));
        }
        // Unless the line begins a sound board, something is faulty, and the layout says what.
        if self.sound(line).is_some() {
            return None;
        }
        let under = |distance: usize| self.ahead.row(line + distance, PAUSE);
        let is_size_line = match row.only() {
            Some(cell) if cell.number().is_none() => true,
            Some(cell) if cell.length >= FEWEST_CELLS => {
                may_be_count && under(1).is_some_and(is_part)
            }
            // Lone tokens in a run are a column, or rows of digits. Two may be a count and a side.
            Some(cell) => {
                let is_alike = |row: &Row| {
                    row.only().is_some_and(|other| other.length.max(2) == cell.length.max(2))
                };
                !(under(1).is_some_and(is_alike)
                    && (cell.length > 2 || under(2).is_none_or(is_alike)))
            }
            None => match self.ahead.kind(line + 1, FOREVER)? {
                Kind::Row(next) if next.fits(2) => (rows, cols) == (2, 2),
                Kind::Row(next) => {
                    let widths = [rows, cols, rows.saturating_mul(cols)];
                    rows == cols
                        || widths.into_iter().any(|width| next.fits(width))
                        || next.spelled_out().is_some()
                }
                kind => matches!(kind, Kind::Positions),
            },
        };
        is_size_line.then_some((rows, cols))
    }

    fn under_size_line(self, line: usize, (rows, cols): (usize, usize)) -> Extent {
        let (place, stated) = (&self.ahead.items[line].place, Shape::new(rows, cols));
        let sized = self.sized(stated.clone().ok());
        let is_like_stated = || {
            [1, cols, rows.saturating_mul(cols)].iter().any(|&width| self.has_row_of(line, width))
        };
        let as_it_is =
            || self.board(line + 1).filter(|found| found.board.is_ok() || !is_like_stated());
        let found = sized.sound(line + 1).or_else(as_it_is).or_else(|| sized.board(line + 1));
        let missing = || Extent {
            board: Err(place.error("no board follows this size line")),
            height: 0,
            end: line + 1,
        };
        let mut found = found.unwrap_or_else(missing);
        let fault = match (stated, self.size, found.board.as_ref().map(Shaped::shape)) {
            (Err(error), ..) => Some(error.to_string()),
            (Ok(size), Some(given), _) if size != given => {
                Some(format!("the size line says {size}, but --size is {given}"))
            }
            (Ok(size), _, Ok(shape)) if size != shape => {
                Some(format!("the size line says {size}, but the board is {shape}"))
            }
            _ => None,
        };
        found.board = fault.map_or(found.board, |cause| Err(place.error(cause)));
        // A size line promises how long the board is, so one line too many at the end spoils it.
        if let Some(last) = self.ahead.get(found.end, PAUSE).filter(|_| found.height > 0)
            && match &last.kind {
                Kind::Row(row) => !row.is_data() || (!last.is_after_blank_line && is_part(row)),
                kind => matches!(kind, Kind::Text),
            }
            && self.ahead.is_end(found.end + 1)
        {
            let rubbish =
                last.place.error("this follows the last row of the board, and is not part of it");
            found = Extent { board: found.board.and(Err(rubbish)), end: found.end + 1, ..found };
        }
        found
    }

    /// Burns and Ruml's form, from its heading on. `sides` are the two numbers above that.
    fn positions(self, heading: usize, sides: Option<(usize, usize)>) -> Extent {
        let place = &self.ahead.items[heading].place;
        let numbers = |mut end: usize, most: usize| {
            let mut cells = Vec::new();
            while cells.len() < most
                && let Some(row) = self.ahead.row(end, FOREVER)
            {
                cells.extend(row.filled().cloned());
                end += 1;
            }
            (Row::new(cells, place.clone()), end)
        };
        let (start, label) = numbers(heading + 1, MAX_CELLS + 1);
        let has_goal = matches!(self.ahead.kind(label, FOREVER), Some(Kind::Goal(_)));
        let cells =
            sides.map_or(start.width, |(rows, cols)| rows.saturating_mul(cols).min(MAX_CELLS));
        let (goal, end) =
            if has_goal { numbers(label + 1, cells.max(start.width)) } else { numbers(label, 0) };
        let read = || {
            let size = match (self.size, sides) {
                (None, Some((rows, cols))) if rows != cols => {
                    return Err(place.error(format!("the header could mean {rows}x{cols} or {cols}x{rows}: give rows by columns with --size")));
                }
                (None, Some((side, _))) => {
                    Some(Shape::new(side, side).map_err(|error| place.error(error))?)
                }
                (size, _) => size,
            };
            let mut start = inverse(&start, size)?;
            if !has_goal {
                return Err(place.error("\"goal positions\" should follow the starting positions"));
            }
            start.entry.goal =
                Some(GoalChoice::Board(inverse(&goal, Some(start.shape()))?.entry.board));
            Ok(start)
        };
        Extent { board: read(), height: end - heading, end }
    }
}

/// Burns and Ruml's files list each tile's cell, and not each cell's tile.
fn inverse(cells_by_tile: &Row, size: Option<Shape>) -> Result<Shaped, ReadError> {
    let mut shaped = shaping::flat(cells_by_tile, size)?;
    let tiles = shaped.entry.board.cells_by_tile();
    shaped.entry.board = Board::from_fn(shaped.shape(), |cell| tiles[cell] as u16);
    shaped.odd_blank.take().map_or(Ok(shaped), |(_, slip)| Err(slip))
}
