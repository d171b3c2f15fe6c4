//! From cells to a board: the shape of a flat list, empty cells, ids, and the errors in each.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use tilelab_core::{Board, Shape, units::counted};

use crate::{
    entry::Entry,
    error::{Line, Place, ReadError},
    notes::{NoteKind, Notes},
    row::Row,
    symbols::{self, Cell, Content, not_a_tile},
};

/// A board, and what was assumed in reading it.
pub(crate) struct Shaped {
    pub(crate) entry: Entry,
    /// A blank that is written in no usual way, and the error that it is if the input has usual ones too.
    odd_blank: Option<(Cell, ReadError)>,
    /// For a flat list on a line of its own: whether it came after an id.
    pub(crate) has_id: Option<bool>,
    /// Whether the id could be a tile, and the last tile a count.
    pub(crate) may_end_in_count: bool,
}

pub(crate) type Shaping = Result<Shaped, ReadError>;

/// How the boards of one input have written their blank so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Blanks {
    #[default]
    Unknown,
    Usual,
    Odd,
}

impl Shaped {
    pub(crate) fn has_odd_blank(&self) -> bool {
        self.odd_blank.is_some()
    }

    /// The entry, unless its odd blank is likelier to be a slip: because other boards have usual
    /// ones, or because it only counts from 1 and leaves the blank out.
    pub(crate) fn accept(self, blanks: &mut Blanks, notes: &mut Notes) -> Result<Entry, ReadError> {
        let Some((cell, slip)) = self.odd_blank else {
            *blanks = if *blanks == Blanks::Odd { Blanks::Odd } else { Blanks::Usual };
            return Ok(self.entry);
        };
        let board = &self.entry.board;
        let only_counts = cell.number().is_some()
            && board.tile_order().is_sorted()
            && board.blank() + 1 == board.tiles().len();
        match *blanks {
            Blanks::Odd => return Ok(self.entry),
            Blanks::Unknown if !only_counts => *blanks = Blanks::Odd,
            _ => return Err(slip),
        }
        // A word in first place could be an id.
        if cell.number().is_some() || (cell.length > 1 && board.blank() == 0) {
            let text = format!(
                "{} is taken as the blank, since no tile is missing and there is no other; if it is a slip, write the blank as 0",
                cell.text()
            );
            notes.add(NoteKind::Blank, &cell.place, text);
        }
        Ok(self.entry)
    }
}

/// A square count is a square, and six cells are 2x3.
pub(crate) fn natural_shape(cells: usize) -> Option<Shape> {
    match cells.isqrt() {
        side if side * side == cells => Shape::new(side, side).ok(),
        _ => Shape::new(2, 3).ok().filter(|_| cells == 6),
    }
}

pub(crate) fn lone_blank(place: &Place) -> ReadError {
    place.error("a lone blank is not a board; write a 1x1 board as 0/")
}

pub(crate) fn of_cells(shape: Shape, cells: &[&Cell], place: &Place) -> Shaping {
    let (board, left_over) = symbols::board_of(shape, cells, place)?;
    let odd_blank = left_over.and_then(|cell| {
        Some((cell.clone(), symbols::strictly(shape, cells, place, |cell| cell.number()).err()?))
    });
    Ok(Shaped { odd_blank, ..Entry::new(board, place).into() })
}

impl From<Entry> for Shaped {
    fn from(entry: Entry) -> Shaped {
        Shaped { entry, odd_blank: None, has_id: None, may_end_in_count: false }
    }
}

/// The cells of a flat list. Gaps are padding, unless one of them has to be the blank.
fn flat_cells(row: &Row) -> Result<Vec<&Cell>, ReadError> {
    let is_filled = |cell: &Cell| cell.content != Content::Gap;
    if row.cells.iter().all(is_filled) || row.numbers().any(|tile| tile == 0) {
        return Ok(row.filled().collect());
    }
    let (first, last) = (
        row.cells.iter().position(is_filled).unwrap_or(0),
        row.cells.iter().rposition(is_filled).unwrap_or(0),
    );
    let span = match (first > 0, last + 1 < row.cells.len()) {
        _ if !row.cells[first..=last].iter().all(is_filled) => first..=last,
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
    let cells = flat_cells(row)?;
    let count = cells.len();
    if let Some(shape) = size.or(natural_shape(count)) {
        return of_cells(shape, &cells, &row.place);
    }
    let rows = (1..=count.isqrt()).rfind(|rows| count.is_multiple_of(*rows)).unwrap_or(1);
    Err(match cells.iter().find(|cell| cell.content == Content::Word && (cell.letter().is_none() || count <= 10)) {
        Some(word) => not_a_tile(word),
        None if natural_shape(count + 1).is_some() && row.numbers().all(|tile| tile != 0) => {
            row.place.error(format!("there are {}, and the blank is missing: write it as 0", counted(count as u64, "tile")))
        }
        None => row.place.error(format!(
            "{} make neither a square nor 2x3: if none is missing, give the shape, as in --size {rows}x{}",
            counted(count as u64, "cell"),
            count / rows
        )),
    })
}

/// A whole board in one row: flat, as one token, or as groups of digits.
pub(crate) fn whole_row(row: &Row, size: Option<Shape>) -> Shaping {
    match (row.spelled_out(), row.groups()) {
        (Some(cells), _) if size.is_some() || cells.numbers().next().is_some() => {
            flat(&cells, size)
        }
        (_, Some(rows)) if rows[0].width() > 2 => grid(&rows, size),
        (_, Some(rows)) => grid(&rows, size).or_else(|_| flat(row, size)),
        _ => flat(row, size),
    }
}

/// The same on a line of its own, where it may follow an id. The number of cells says whether it does.
pub(crate) fn line(row: &Row, size: Option<Shape>, ids_are_usual: bool) -> Shaping {
    let is_count =
        |cells: usize| size.map_or(natural_shape(cells).is_some(), |size| size.cells() == cells);
    let last_is_board =
        row.width() == 2 && row.filled().last().is_some_and(|cell| cell.length >= 6);
    let has_room = last_is_board
        || flat_cells(row).is_ok_and(|cells| cells.len() > 2 && is_count(cells.len() - 1));
    let alone = || whole_row(row, size).map(|shaped| Shaped { has_id: Some(false), ..shaped });
    if row.is_enclosed || !has_room {
        return alone();
    }
    let is_board = |cells: &[Cell], size: Option<Shape>| {
        whole_row(&Row::new(cells.to_vec(), row.place.clone()), size)
            .is_ok_and(|it| !it.has_odd_blank())
    };
    let (id, all_but_last) = (&row.cells[..1], &row.cells[..row.cells.len() - 1]);
    match whole_row(&row.without_id(), size) {
        Ok(_) if last_is_board && is_board(id, size) => Err(row.place.error(
            "this is either two boards or a board and its goal: put one board on a line, or head the columns \"board\" and \"goal\"",
        )),
        Ok(shaped) if size.is_none() && !ids_are_usual && is_board(&row.cells, Shape::new(1, shaped.entry.board.tiles().len() + 1).ok()) => {
            let shape = shaped.entry.board.shape();
            Err(row.place.error(format!("this is either an id and a {shape} board, or a board of {} cells: give the shape with --size", shape.cells() + 1)))
        }
        Ok(shaped) => {
            let may_end_in_count = id[0].number() == row.numbers().last() && is_board(all_but_last, size);
            Ok(Shaped { has_id: Some(true), may_end_in_count, ..shaped })
        }
        Err(error) if ids_are_usual || last_is_board || id[0].content == Content::Word => Err(error),
        Err(_) => alone(),
    }
}

/// Rows that make one board. There is at least one.
pub(crate) fn grid(rows: &[Row], size: Option<Shape>) -> Shaping {
    let has_blank = rows.iter().flat_map(Row::numbers).any(|tile| tile == 0);
    // With no blank written, a gap counts as a cell if its column is in use in some other row.
    let columns = rows.iter().filter(|_| !has_blank).flat_map(|row| row.cells.iter().enumerate());
    let in_use: BTreeSet<usize> = columns
        .filter(|(_, cell)| cell.content != Content::Gap)
        .map(|(column, _)| column)
        .collect();
    let counts =
        |(column, cell): &(usize, &Cell)| cell.content != Content::Gap || in_use.contains(column);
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
        let ragged = format!(
            "the rows are ragged: row {} has {} and the others {usual}{hint}",
            odd + 1,
            counted(table[odd].len() as u64, "cell")
        );
        let word = table[odd].iter().find(|cell| {
            cell.content == Content::Word && (cell.letter().is_none() || table[odd].len() > usual)
        });
        return Err(word.map_or_else(|| rows[odd].place.error(ragged), |word| not_a_tile(word)));
    }
    let place = &rows[0].place;
    match (Shape::new(rows.len(), usual).map_err(|error| place.error(error))?, size) {
        (shape, Some(size)) if size != shape => {
            Err(place.error(format!("the board is {shape}, but its size is given as {size}")))
        }
        (shape, _) => of_cells(shape, &table.concat(), place),
    }
}

/// Rows that share a line, perhaps after an id.
pub(crate) fn rows_after_id(mut rows: Vec<Row>, size: Option<Shape>) -> Shaping {
    // `1 1 2 3/4 0 5` has an id. `6 1 2 3/4 0 5` need not, since 6 could be a tile of a wider board that lacks others.
    if rows.len() > 1 && rows[0].width() == rows[1].width() + 1 {
        let first = rows[0].filled().next().and_then(Cell::number);
        let is_repeated =
            rows.iter().flat_map(Row::numbers).skip(1).any(|tile| Some(tile) == first);
        if is_repeated || first.is_none_or(|id| id as usize >= rows.len() * rows[0].width()) {
            let whole = grid(&rows, size);
            rows[0] = rows[0].without_id();
            return whole.or_else(|error| grid(&rows, size).map_err(|_| error));
        }
    }
    grid(&rows, size)
}

/// Part of a line that holds one board without brackets, and nothing else.
pub(crate) fn inline(line: &Arc<Line>, span: Range<usize>, size: Option<Shape>) -> Shaping {
    match Row::split_into_rows(line, span.clone())? {
        Some(rows) => grid(&rows, size),
        None => whole_row(&Row::split(line, span)?, size),
    }
}

/// Burns and Ruml's files list each tile's cell, and not each cell's tile.
pub(crate) fn inverse(cells_by_tile: &Row, shape: Option<Shape>) -> Result<Board, ReadError> {
    let listed =
        flat(cells_by_tile, shape)?.accept(&mut Blanks::Usual, &mut Notes::default())?.board;
    let tiles = listed.cells_by_tile();
    Ok(Board::from_fn(listed.shape(), |cell| tiles[cell] as u16))
}
