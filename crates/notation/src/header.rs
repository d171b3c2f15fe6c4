//! Tells a size line or a count of cases from the first row of a narrow board.

use tilelab_core::Shape;

use crate::{
    grid::is_grid_ahead,
    items::{Items, Kind, Wait},
    positions,
    row::{Cell, Row},
    shaping,
};

pub(crate) enum Header {
    /// The side of a square, or a count of cases.
    Number(usize),
    /// Rows and columns.
    Size(usize, usize),
}

/// What `row` says about the lines after it, unless it is part of a board itself.
pub(crate) fn of(items: &mut Items, row: &Row, is_first: bool) -> Option<Header> {
    if row.is_enclosed || row.width() > 2 || begins_digits(items, row, is_first) {
        return None;
    }
    let number = |cell: &Cell| cell.tile().filter(|&tile| tile > 0).map(|tile| tile as usize);
    match row.filled().map(number).collect::<Option<Vec<usize>>>().as_deref() {
        Some(&[number]) => {
            let is_header = !is_row_with_gap(items, row, number) && !begins_column(items);
            is_header.then_some(Header::Number(number))
        }
        Some(&[rows, cols]) => {
            is_size_line(items, row, rows, cols).then_some(Header::Size(rows, cols))
        }
        _ => {
            let size: Shape = row.only()?.text().parse().ok()?;
            Some(Header::Size(size.rows(), size.cols()))
        }
    }
}

/// In a spreadsheet `2,` is a padded size line, or a first row that ends in the blank.
fn is_row_with_gap(items: &mut Items, row: &Row, number: usize) -> bool {
    row.cells.len() == 2
        && items.peek_row(0, Wait::Forever).is_some_and(|next| next.width() == 2)
        && !(number == 2 && is_grid_ahead(items, 2))
}

/// `123405`, or `123` over `405`.
fn begins_digits(items: &mut Items, row: &Row, is_first: bool) -> bool {
    let Some(digits) = row.spelled_out() else { return false };
    let (is_sound, is_long) = (shaping::flat(&digits, items.size).is_ok(), digits.width() >= 6);
    if (is_sound && (is_long || items.size.is_some())) || (!is_first && (is_sound || is_long)) {
        return true;
    }
    match items.peek_row(0, Wait::UntilBlankLine) {
        // A number over a grid is its size or a count, even if its digits make a board.
        Some(next) if next.width() > 1 => is_sound && shaping::is_whole_board(next),
        Some(next) => {
            let is_alike = |next: Row| next.width() == digits.width() || digits.width() >= 4;
            next.spelled_out().is_some_and(is_alike) && !is_column_ahead(items)
        }
        None => digits.width() >= 4,
    }
}

/// Whether lone numbers of two digits are tiles of a column, and not rows such as `12` over `30`.
/// A column that has tile 10 has ten more rows, and tiles of one digit among them.
pub(crate) fn is_column_ahead(items: &mut Items) -> bool {
    let length = |index| Some(items.peek_row(index, Wait::Briefly)?.only()?.length);
    let lengths: Option<Vec<usize>> = (0..10).map(length).collect();
    lengths.is_some_and(|lengths| lengths.contains(&1) && lengths.iter().all(|&length| length < 3))
}

/// Whether a lone number has more below it. A count over a size line has only one.
fn begins_column(items: &mut Items) -> bool {
    match items.peek_row(0, Wait::Forever).and_then(Row::only).map(|cell| cell.length) {
        Some(1) => items.peek_row(1, Wait::UntilBlankLine).is_none_or(|row| row.width() == 1),
        Some(2) => is_column_ahead(items),
        _ => false,
    }
}

fn is_size_line(items: &mut Items, row: &Row, rows: usize, cols: usize) -> bool {
    if shaping::is_whole_board(row) {
        return false;
    }
    let Some(next) = items.peek(0, Wait::Forever) else { return false };
    match &next.kind {
        Kind::Row(next) if next.spelled_out().is_some() => true,
        // Where the line could be a row of the same grid, the rows below must make a board alone.
        Kind::Row(next) if row.has_gap() && next.width() == 3 => {
            cols == 3 && is_grid_ahead(items, rows)
        }
        Kind::Row(next) if next.fits(2) => cols == 2 && (rows == 2 || is_grid_ahead(items, rows)),
        Kind::Row(next) => {
            rows == cols
                || [rows, cols, rows.saturating_mul(cols)].iter().any(|&width| next.fits(width))
        }
        Kind::Text => positions::is_heading(&next.place),
        _ => false,
    }
}
