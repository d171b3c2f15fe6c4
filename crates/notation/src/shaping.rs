//! From cells to a board: the shape of a flat list, empty cells, ids, and the errors in each.

use std::collections::BTreeSet;

use tilelab_core::{Board, BoardError, Shape, Tile, units::counted};

use crate::{
    ReadError,
    error::Place,
    row::{Cell, Content, Row},
};

/// A square count is a square, and six cells are 2x3.
pub(crate) fn natural_shape(cells: usize) -> Option<Shape> {
    match cells.isqrt() {
        side if side * side == cells => Shape::new(side, side).ok(),
        _ if cells == 6 => Shape::new(2, 3).ok(),
        _ => None,
    }
}

/// The cells of a flat list. Gaps are padding, unless one of them has to be the blank.
fn flat_cells(row: &Row) -> Result<Vec<&Cell>, ReadError> {
    let is_filled = |cell: &Cell| cell.content != Content::Gap;
    if !row.has_gap() || row.tiles().any(|tile| tile == 0) {
        return Ok(row.filled().collect());
    }
    let first = row.cells.iter().position(is_filled).unwrap_or(0);
    let last = row.cells.iter().rposition(is_filled).unwrap_or(0);
    let span = match (first > 0, last + 1 < row.cells.len()) {
        _ if !row.cells[first..=last].iter().all(is_filled) => first..=last,
        (true, true) => {
            let cause = "the blank could be the empty cell at either end: write it as 0";
            return Err(row.place.error(cause));
        }
        (true, false) => first - 1..=last,
        (false, _) => first..=last + 1,
    };
    Ok(row.cells[span].iter().collect())
}

/// A flat list, with nothing else on its line.
pub(crate) fn flat(row: &Row, size: Option<Shape>) -> Result<Board, ReadError> {
    let cells = flat_cells(row)?;
    reject_words(&cells)?;
    let Some(shape) = size.or_else(|| natural_shape(cells.len())) else {
        let count = cells.len();
        if natural_shape(count + 1).is_some()
            && row.tiles().filter(|&tile| tile != 0).count() == count
        {
            return Err(row.place.error(format!(
                "there are {}, and the blank is missing: write it as 0",
                counted(count as u64, "tile")
            )));
        }
        let rows = (1..=count.isqrt()).rfind(|rows| count.is_multiple_of(*rows)).unwrap_or(1);
        return Err(row.place.error(format!(
            "{} make neither a square nor 2x3: if none is missing, give the shape, as in --size {rows}x{}",
            counted(count as u64, "cell"),
            count / rows
        )));
    };
    board_of(shape, &cells, &row.place)
}

/// A flat list that may follow an id, and whether it did. `ids_are_usual` says that the line before
/// had one.
pub(crate) fn flat_after_id(
    row: &Row,
    size: Option<Shape>,
    ids_are_usual: bool,
) -> Result<(Board, bool), ReadError> {
    let whole = match flat(row, size) {
        Ok(board) => return Ok((board, false)),
        Err(error) => error,
    };
    let rest = row.without_id();
    let id_is_word = row.filled().next().is_some_and(|id| id.content == Content::Word);
    if row.is_compact || row.is_enclosed || rest.width() == 0 {
        return Err(whole);
    }
    let rest = rest.spelled_out().filter(|digits| digits.width() >= 6).unwrap_or(rest);
    let id_is_board = || {
        let id = Row::new(row.filled().take(1).cloned().collect(), row.place.clone());
        id.spelled_out().is_some_and(|id| id.width() == rest.width() && is_permutation(&id))
    };
    match flat(&rest, size) {
        Ok(_) if rest.is_compact && id_is_board() => Err(row.place.error(
            "this is either two boards or a board and its goal: put one board on a line, \
             or head the columns \"board\" and \"goal\"",
        )),
        Ok(board) if board.shape().cells() == 1 => Err(whole),
        Ok(board) if size.is_none() && !ids_are_usual && is_permutation(row) => {
            Err(row.place.error(format!(
                "this is either an id and a {} board, or a board of {} cells: give the shape with --size",
                board.shape(),
                board.shape().cells() + 1
            )))
        }
        Ok(board) => Ok((board, true)),
        Err(error) if ids_are_usual || (id_is_word && !has_board_count(row, size)) => Err(error),
        Err(_) => Err(whole),
    }
}

fn has_board_count(row: &Row, size: Option<Shape>) -> bool {
    size.map_or(natural_shape(row.width()).is_some(), |size| size.cells() == row.width())
}

fn is_permutation(row: &Row) -> bool {
    let line =
        |cells: Vec<&Cell>| board_of(Shape::new(1, cells.len()).ok()?, &cells, &row.place).ok();
    flat_cells(row).ok().and_then(line).is_some()
}

/// Whether a row is a whole board, perhaps after an id.
pub(crate) fn is_whole_board(row: &Row) -> bool {
    row.width() >= 2 && flat_after_id(row, None, true).is_ok()
}

/// Rows that make one board. There is at least one.
pub(crate) fn grid(rows: &[Row], size: Option<Shape>) -> Result<Board, ReadError> {
    let has_blank = rows.iter().flat_map(Row::tiles).any(|tile| tile == 0);
    // With no blank written, a gap counts as a cell if its column is in use in some other row.
    let in_use: BTreeSet<usize> = (rows.iter().filter(|_| !has_blank))
        .flat_map(|row| row.cells.iter().enumerate())
        .filter_map(|(column, cell)| (cell.content != Content::Gap).then_some(column))
        .collect();
    let cells_of = |row| {
        let Row { cells, .. }: &Row = row;
        let counts = |(column, cell): &(usize, &Cell)| {
            cell.content != Content::Gap || in_use.contains(column)
        };
        cells.iter().enumerate().filter(counts).map(|(_, cell)| cell).collect::<Vec<_>>()
    };
    let table: Vec<Vec<&Cell>> = rows.iter().map(cells_of).collect();
    let cells = table.concat();
    reject_words(&cells)?;
    // The odd row out is the one to point at, even when it is the first.
    let usual = match &table[..] {
        [_, second, third, ..] if second.len() == third.len() => second.len(),
        _ => table[0].len(),
    };
    if let Some(odd) = table.iter().position(|row| row.len() != usual) {
        let found = counted(table[odd].len() as u64, "cell");
        let cause =
            format!("the rows are ragged: row {} has {found} and the others {usual}", odd + 1);
        return Err(rows[odd].place.error(cause));
    }
    let place = &rows[0].place;
    let shape = Shape::new(rows.len(), usual).map_err(|error| place.error(error))?;
    match size {
        Some(size) if size != shape => {
            Err(place.error(format!("the board is {shape}, but its size is given as {size}")))
        }
        _ => board_of(shape, &cells, place),
    }
}

fn reject_words(cells: &[&Cell]) -> Result<(), ReadError> {
    match cells.iter().find(|cell| cell.content == Content::Word) {
        Some(word) => Err(word.place.error(format!("{:?} is not a tile or a blank", word.text()))),
        None => Ok(()),
    }
}

fn board_of(shape: Shape, cells: &[&Cell], place: &Place) -> Result<Board, ReadError> {
    reject_words(cells)?;
    let tile = |cell: &&Cell| {
        let too_large = || format!("tile {} is too large for a {shape} board", cell.text());
        Tile::try_from(cell.tile().unwrap_or(0)).map_err(|_| cell.place.error(too_large()))
    };
    let tiles = cells.iter().map(tile).collect::<Result<_, _>>()?;
    Board::new(shape, tiles).map_err(|error| match &error {
        BoardError::Tiles { cell, .. } => cells[*cell].place.error(error),
        _ => place.error(error),
    })
}
