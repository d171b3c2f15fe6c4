//! From cells to a board: the shape of a flat list, empty cells, ids, and the errors in each.

use std::{borrow::Borrow, collections::BTreeSet};

use tilelab_core::{Shape, units::counted};

use crate::{
    entry::Entry,
    error::{Place, ReadError},
    row::Row,
    symbols::{self, Cell, Content, WHOLE_TOKEN, not_a_tile},
};

/// A board, and what was assumed in reading it.
#[derive(Clone)]
pub(crate) struct Shaped {
    pub(crate) entry: Entry,
    /// A blank that is written in no usual way, and the error that it is if it was a slip.
    pub(crate) odd_blank: Option<(Cell, ReadError)>,
    /// For a flat list on a line of its own.
    pub(crate) id: Option<Id>,
}

pub(crate) type Shaping = Result<Shaped, ReadError>;

/// Whether a flat list came after an id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Id {
    Absent,
    Present,
    /// The id could be a tile, and the last tile a count.
    Doubtful,
}

impl Shaped {
    pub(crate) fn shape(&self) -> Shape {
        self.entry.board.shape()
    }
}

/// A shape that the input shows, unless another is given.
pub(crate) fn agreed(
    shown: Shape,
    given: Option<Shape>,
    place: &Place,
) -> Result<Shape, ReadError> {
    let other = given.filter(|&given| given != shown);
    other.map_or(Ok(shown), |given| {
        Err(place.error(format!("the board is {shown}, but its size is given as {given}")))
    })
}

/// A square count is a square, and six cells are 2x3.
pub(crate) fn natural_shape(cells: usize) -> Option<Shape> {
    match cells.isqrt() {
        side if side * side == cells => Shape::new(side, side).ok(),
        _ => Shape::new(2, 3).ok().filter(|_| cells == 6),
    }
}

fn of_cells(shape: Shape, cells: &[&Cell], place: &Place) -> Shaping {
    let (board, odd_blank) = symbols::board_of(shape, cells, place)?;
    Ok(Shaped { entry: Entry { board, goal: None, place: place.clone() }, odd_blank, id: None })
}

/// The cells of a flat list. Gaps are padding, unless one of them has to be the blank.
fn flat_cells(row: &Row) -> Result<Vec<&Cell>, ReadError> {
    if row.width == row.cells.len() {
        return Ok(row.cells.iter().collect());
    } else if row.numbers().any(|tile| tile == 0) {
        return Ok(row.filled().collect());
    }
    let first = row.cells.iter().position(Cell::is_filled).unwrap_or(0);
    let last = row.cells.iter().rposition(Cell::is_filled).unwrap_or(0);
    let span = match (first > 0, last + 1 < row.cells.len()) {
        _ if first + row.width <= last => first..=last,
        (true, true) => {
            return Err(row
                .place
                .error("the blank could be the empty cell at either end: write it as 0"));
        }
        (true, false) => first - 1..=last,
        (false, _) => first..=last + 1,
    };
    Ok(row.cells[span].iter().collect())
}

/// A flat list, with nothing else beside it.
pub(crate) fn flat(row: &Row, size: Option<Shape>) -> Shaping {
    listed(&flat_cells(row)?, size, &row.place)
}

/// The same when every gap is a cell.
pub(crate) fn listed(cells: &[&Cell], size: Option<Shape>, place: &Place) -> Shaping {
    let count = cells.len();
    if let Some(shape) = size.or(natural_shape(count)) {
        return of_cells(shape, cells, place);
    }
    let is_stray =
        |cell: &&&Cell| cell.content == Content::Word && (cell.letter().is_none() || count <= 10);
    if let Some(word) = cells.iter().find(is_stray) {
        return Err(not_a_tile(word));
    }
    if natural_shape(count + 1).is_some() && cells.iter().all(|cell| cell.number() != Some(0)) {
        let tiles = counted(count as u64, "tile");
        return Err(
            place.error(format!("there are {tiles}, and the blank is missing: write it as 0"))
        );
    }
    let rows = (1..=count.isqrt()).rfind(|rows| count.is_multiple_of(*rows)).unwrap_or(1);
    let (cells, cols) = (counted(count as u64, "cell"), count / rows);
    Err(place.error(format!("{cells} make neither a square nor 2x3: if none is missing, give the shape, as in --size {rows}x{cols}")))
}

/// A whole board in one row: flat, as one token, or as groups of digits.
pub(crate) fn whole_row(row: &Row, size: Option<Shape>) -> Shaping {
    match (row.spelled_out(), row.groups()) {
        _ if size.is_none() && row.width == 1 && row.numbers().eq([0]) => {
            Err(row.place.error("a lone blank is not a board; write a 1x1 board as 0/"))
        }
        (Some(cells), _) if size.is_some() || cells.numbers().next().is_some() => {
            flat(&cells, size)
        }
        (_, Some(rows)) if rows[0].width > 2 => grid(&rows, size),
        (_, Some(rows)) => grid(&rows, size).or_else(|_| flat(row, size)),
        _ => flat(row, size),
    }
}

/// The same on a line of its own, where it may follow an id. The number of cells says whether it does.
pub(crate) fn line(row: &Row, size: Option<Shape>, ids_are_usual: bool) -> Shaping {
    let is_count =
        |cells: usize| size.map_or(natural_shape(cells).is_some(), |size| size.cells() == cells);
    let last_is_board =
        row.width == 2 && row.filled().last().is_some_and(|cell| cell.length >= WHOLE_TOKEN);
    let has_room = last_is_board
        || flat_cells(row).is_ok_and(|cells| cells.len() > 2 && is_count(cells.len() - 1));
    let alone = || whole_row(row, size).map(|shaped| Shaped { id: Some(Id::Absent), ..shaped });
    if row.is_enclosed || !has_room {
        return alone();
    }
    let id = &row.cells[0];
    let shaped = match whole_row(&row.without_id(), size) {
        Err(_) if !(ids_are_usual || last_is_board || id.content == Content::Word) => {
            return alone();
        }
        shaped => shaped?,
    };
    let is_board = |length: usize, size: Option<Shape>| {
        let start = Row::new(row.cells[..length].to_vec(), row.place.clone());
        whole_row(&start, size).is_ok_and(|shaped| shaped.odd_blank.is_none())
    };
    if last_is_board && is_board(1, size) {
        return Err(row.place.error("this is either two boards or a board and its goal: put one board on a line, or head the columns \"board\" and \"goal\""));
    }
    let (shape, cells) = (shaped.shape(), shaped.shape().cells() + 1);
    let may_be_tile = size.is_none() && !ids_are_usual && id.number() < Some(cells as u32);
    if may_be_tile && is_board(row.cells.len(), Shape::new(1, cells).ok()) {
        return Err(row.place.error(format!("this is either an id and a {shape} board, or a board of {cells} cells: give the shape with --size")));
    }
    let is_doubtful = id.number() == row.numbers().last() && is_board(row.cells.len() - 1, size);
    Ok(Shaped { id: Some(if is_doubtful { Id::Doubtful } else { Id::Present }), ..shaped })
}

/// Rows that make one board. There is at least one.
pub(crate) fn grid(rows: &[impl Borrow<Row>], size: Option<Shape>) -> Shaping {
    let rows: Vec<&Row> = rows.iter().map(Borrow::borrow).collect();
    let has_blank = rows.iter().any(|row| row.numbers().any(|tile| tile == 0));
    // With no blank written, a gap counts as a cell if its column is in use in some other row.
    let columns = rows.iter().filter(|_| !has_blank).flat_map(|row| row.cells.iter().enumerate());
    let in_use: BTreeSet<usize> =
        columns.filter(|(_, cell)| cell.is_filled()).map(|it| it.0).collect();
    let counts = |(column, cell): &(usize, &Cell)| cell.is_filled() || in_use.contains(column);
    let table: Vec<Vec<&Cell>> = rows
        .iter()
        .map(|row| row.cells.iter().enumerate().filter(counts).map(|it| it.1).collect())
        .collect();
    // The odd row out is the one to point at, even when it is the first.
    let usual = match &table[..] {
        [_, second, third, ..] if second.len() == third.len() => second.len(),
        _ => table[0].len(),
    };
    if let Some(odd) = table.iter().position(|row| row.len() != usual) {
        let hint = if has_blank { "" } else { "; if the blank is left out, write it as 0" };
        let cells = counted(table[odd].len() as u64, "cell");
        let ragged = format!(
            "the rows are ragged: row {} has {cells} and the others {usual}{hint}",
            odd + 1
        );
        let word = table[odd].iter().find(|cell| {
            cell.content == Content::Word && (cell.letter().is_none() || table[odd].len() > usual)
        });
        return Err(word.map_or_else(|| rows[odd].place.error(ragged), |word| not_a_tile(word)));
    }
    let place = &rows[0].place;
    let shape = Shape::new(rows.len(), usual).map_err(|error| place.error(error))?;
    of_cells(agreed(shape, size, place)?, &table.concat(), place)
}

/// Lines of one cell each, which are a flat list as well as a column.
pub(crate) fn column(rows: &[&Row], size: Option<Shape>) -> Shaping {
    let (place, height) = (&rows[0].place, rows.len());
    let cells =
        Row::new(rows.iter().flat_map(|row| row.filled()).cloned().collect(), place.clone());
    match (size, natural_shape(height)) {
        (Some(_), _) => flat(&cells, size),
        (None, Some(shape)) => flat(&cells, None).and(Err(place.error(format!(
            "this is either a {shape} board with a cell a line, or a {height}x1 board: say which with --size"
        )))),
        (None, None) => grid(rows, None),
    }
}

/// Rows that share a line, perhaps after an id.
pub(crate) fn rows_after_id(mut rows: Vec<Row>, size: Option<Shape>) -> Shaping {
    // `1 1 2 3/4 0 5` has an id. `6 1 2 3/4 0 5` need not, since 6 could be a tile of a wider board that lacks others.
    if rows.len() > 1 && rows[0].width == rows[1].width + 1 {
        let first = rows[0].filled().next().and_then(Cell::number);
        let is_repeated =
            rows.iter().flat_map(Row::numbers).skip(1).any(|tile| Some(tile) == first);
        if is_repeated || first.is_none_or(|id| id as usize >= rows.len() * rows[0].width) {
            let whole = grid(&rows, size);
            rows[0] = rows[0].without_id();
            return whole.or_else(|error| grid(&rows, size).map_err(|_| error));
        }
    }
    grid(&rows, size)
}
