//! From cells to a board: its shape, and the tile that each cell stands for.
//!
//! Tiles are written in one alphabet: numbers, digits and then letters as in hexadecimal, or letters
//! from A. Where no cell is a usual blank, the blank is the one symbol that is left over.

use std::collections::HashSet;

use tilelab_core::{BLANK, Board, BoardError, Shape, Tile, units::counted};

use crate::{
    cells::{self, Cell, Cells, FEWEST_CELLS, Symbol},
    entry::Entry,
    error::{ReadError, Result, bail},
    numbering::Numbering,
    options::{Advice, InputFormat, WrittenGoal},
    sides::Sides,
};

/// With a character for each tile, no board has more rows.
const MOST_SPELLED_ROWS: usize = 6;

/// What is known about a board before its cells are read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'a> {
    pub(crate) size: Option<Shape>,
    /// What it must have if it is a flat list.
    pub(crate) flat_sides: Sides,
    pub(crate) goal: Option<&'a WrittenGoal>,
    pub(crate) blank: Option<&'a str>,
    pub(crate) format: InputFormat,
    /// Whether it is itself a goal, so that a flat list can wait for the shape of its start.
    pub(crate) is_goal: bool,
}

impl<'a> Context<'a> {
    /// With the shape that the input states at `place`. The caller's decides over one with as many cells.
    pub(crate) fn stating(self, stated: Shape, place: &str) -> Result<Context<'a>> {
        match self.size {
            Some(given) if given.cells() != stated.cells() => {
                bail!(place, "the input states the size {stated}, but it is given as {given}")
            }
            given => Ok(Context { size: given.or(Some(stated)), ..self }),
        }
    }

    pub(crate) fn of_goal(self) -> Context<'a> {
        Context { goal: None, is_goal: true, ..self }
    }

    /// The shape of a flat list of so many cells, if something other than that number gives it.
    pub(crate) fn known_shape(self, cells: usize) -> Option<Shape> {
        let of_goal = self.goal.and_then(|goal| goal.shape_of(cells));
        self.size.or(self.flat_sides.shape()).or(self.flat_sides.shape_of(cells)).or(of_goal)
    }
}

/// A square count is a square, and six cells are 2x3.
pub(crate) fn natural_shape(cells: usize) -> Option<Shape> {
    let (rows, cols) = if cells == 6 { (2, 3) } else { (cells.isqrt(), cells.isqrt()) };
    Shape::new(rows, cols).ok().filter(|shape| shape.cells() == cells)
}

pub(crate) fn unknown_shape(shape: Shape, place: &str) -> ReadError {
    let (count, mut shapes) = (shape.cells(), vec![shape, shape.transposed()]);
    shapes.dedup();
    let cause =
        format!("{count} cells make neither a square nor 2x3: a tile is missing, or the shape");
    ReadError::at(place, cause).advising(shapes.into_iter().map(Advice::Size))
}

/// A flat list at `place`. Its gaps are padding, unless one of them has to be the blank.
pub(crate) fn list(cells: &mut Cells, place: &str, context: Context) -> Result<Entry> {
    if context.blank.is_some() || cells.iter().any(Cell::is_blank) {
        cells.retain(|cell| cell.is_filled());
    }
    let count = cells.len();
    let rows = (1..=count.isqrt()).rfind(|rows| count.is_multiple_of(*rows));
    let Some(rows) = rows.filter(|_| cells.iter().any(Cell::is_filled)) else {
        bail!(place, "the board is empty")
    };
    let squarest = Shape::new(rows, count / rows).map_err(|error| ReadError::at(place, error))?;
    let known = context.known_shape(count);
    let read = board(known.unwrap_or(squarest), cells, context.blank);
    let of_goal = context.goal.and_then(WrittenGoal::shape).filter(|shape| shape.cells() != count);
    let expected = known.or(natural_shape(count)).or(of_goal);
    let smaller = || natural_shape(count - 1).filter(|_| count > FEWEST_CELLS);
    let nearest = || expected.or(natural_shape(count + 1)).or_else(smaller);
    match read {
        Ok(entry) if expected.is_none() && !entry.has_number_as_blank && !context.is_goal => {
            Err(unknown_shape(squarest, place))
        }
        Ok(entry) if expected.map_or(!entry.has_number_as_blank, |it| it.cells() == count) => {
            Ok(Entry { is_shape_assumed: known.is_none(), ..entry })
        }
        Err(fault) if nearest().is_none_or(|shape| shape.cells() == count) => Err(fault),
        _ => Err(wrong_count(cells, nearest().unwrap_or(squarest), place)),
    }
}

fn wrong_count(cells: &[Cell], shape: Shape, place: &str) -> ReadError {
    let tiles = Vec::from_iter(tiles(cells, shape.cells()));
    if let Some(word) = tiles.iter().position(Option::is_none) {
        return not_a_tile(&cells[word]);
    }
    let present: HashSet<usize> = tiles.into_iter().flatten().map(usize::from).collect();
    let which = match Vec::from_iter((0..shape.cells()).filter(|it| !present.contains(it)))[..] {
        [0] => ": the blank is missing, so write it as 0".into(),
        [tile] => format!(": tile {tile} is missing"),
        _ => String::new(),
    };
    ReadError::at(place, format!("{}{which}", BoardError::Count(shape, cells.len())))
}

fn rows<'a, 'text>(cells: &'a [Cell<'text>]) -> impl Iterator<Item = &'a [Cell<'text>]> {
    cells.chunk_by(|one, next| one.row == next.row)
}

/// The board in cells that know their rows. There is at least one.
pub(crate) fn grid(cells: &mut Cells, context: Context) -> Result<Entry> {
    let (place, height) = (cells[0].text, cells[cells.len() - 1].row + 1);
    if cells.iter().any(|cell| cell.text.len() != 1) {
        *cells = spelled(without_padding(cells), height);
    }
    let width = rows(cells).next().map_or(0, <[_]>::len);
    if let Some(odd) = rows(cells).find(|row| row.len() != width) {
        let (number, count) = (odd[0].row + 1, counted(odd.len() as u64, "cell"));
        let has_blank = cells.iter().any(Cell::is_blank);
        let hint = if has_blank { "" } else { "; if the blank is left out, write it as 0" };
        bail!(odd[0].text, "the rows are ragged: row {number} has {count}, not {width}{hint}");
    }
    let shape = Shape::new(height, width).map_err(|error| ReadError::at(place, error))?;
    let entry = board(shape, cells, context.blank)?;
    if let Some(size) = context.size.filter(|&size| size != shape) {
        bail!(place, "the board is {shape}, but its size is given as {size}");
    }
    Ok(entry)
}

/// In a small board, a row that is one token has a cell for each character.
fn spelled(cells: Cells, height: usize) -> Cells {
    let mut all = Cells::new();
    for row in rows(&cells) {
        let is_token = row.len() == 1 && height <= MOST_SPELLED_ROWS;
        match is_token.then(|| cells::spell(row[0].text)).flatten() {
            Some(cells) => all.extend(cells.iter().map(|&cell| Cell { row: row[0].row, ..cell })),
            None => all.extend_from_slice(row),
        }
    }
    all
}

/// With no blank written, a gap counts as a cell if its column is in use in some other row.
fn without_padding<'a>(cells: &[Cell<'a>]) -> Cells<'a> {
    let has_blank = cells.iter().any(Cell::is_blank);
    let by_column = || rows(cells).flat_map(|row| row.iter().enumerate());
    let filled = by_column().filter(|(_, cell)| !has_blank && cell.is_filled());
    let in_use: HashSet<usize> = filled.map(|(column, _)| column).collect();
    let kept = by_column().filter(|(column, cell)| cell.is_filled() || in_use.contains(column));
    kept.map(|(_, cell)| *cell).collect()
}

fn not_a_tile(cell: &Cell) -> ReadError {
    ReadError::at(cell.text, format!("{:?} is not a tile or a blank", format!("{:.40}", cell.text)))
}

/// The tile in each cell of a board of `count` cells, or `None` where it holds none.
fn tiles(cells: &[Cell], count: usize) -> impl Iterator<Item = Option<Tile>> {
    let is_lettered = cells.iter().any(|cell| matches!(cell.symbol, Symbol::Letter(_)))
        && cells.iter().all(|cell| cell.text.len() <= 1 || cell.is_blank());
    let first_letter = is_lettered.then(|| if has_digits(cells) { 10 } else { 1 });
    let letter = move |place: u32| Some(first_letter? + place).filter(|&it| (it as usize) < count);
    cells.iter().map(move |cell| {
        let tile = match cell.symbol {
            Symbol::Number(number) => number,
            Symbol::Letter(place) => letter(place)?,
            // X is a tile only on a board so large that it needs that letter.
            Symbol::Blank if cell.text.eq_ignore_ascii_case("x") => letter(23).unwrap_or(0),
            Symbol::Blank | Symbol::Gap => 0,
            Symbol::Word => return None,
        };
        Tile::try_from(tile).ok()
    })
}

fn has_digits(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.number() > Some(0))
}

/// The board that `cells` spell. `blank` is the caller's symbol for it.
fn board(shape: Shape, cells: &[Cell], blank: Option<&str>) -> Result<Entry> {
    let Some(blank) = blank.filter(|&blank| blank != "0").map(Cell::new) else {
        return with_usual_blank(shape, cells).or_else(|fault| with_left_over(shape, cells, fault));
    };
    let is_named = |cell: &Cell| {
        cell.text.eq_ignore_ascii_case(blank.text)
            || (blank.number().is_some() && cell.symbol == blank.symbol)
    };
    match cells.iter().position(is_named) {
        Some(place) => with_named_blank(shape, cells, place),
        None => with_usual_blank(shape, cells),
    }
}

fn with_usual_blank(shape: Shape, cells: &[Cell]) -> Result<Entry> {
    let mut all = Vec::with_capacity(cells.len());
    for (tile, cell) in tiles(cells, cells.len()).zip(cells) {
        all.push(tile.ok_or_else(|| not_a_tile(cell))?);
    }
    Board::new(shape, all).map(Entry::new).map_err(|error| match error {
        BoardError::Tiles { cell, cause } => ReadError::at(cells[cell].text, cause),
        error => ReadError::at(cells[0].text, error),
    })
}

fn with_blank_at(shape: Shape, cells: &[Cell], place: usize) -> Result<Entry> {
    let mut cells = cells.to_vec();
    cells[place] = Cell::new(&cells[place].text[..0]);
    with_usual_blank(shape, &cells)
}

/// One sign or the highest number is taken as the blank. Anything else is likelier to be a slip.
fn with_left_over(shape: Shape, cells: &[Cell], fault: ReadError) -> Result<Entry> {
    let is_left_over = |tile: Option<Tile>| tile.is_none_or(|it| usize::from(it) >= cells.len());
    let place = tiles(cells, cells.len()).position(is_left_over).filter(|_| has_digits(cells));
    let found = place.and_then(|it| Some((cells[it], with_blank_at(shape, cells, it).ok()?)));
    let Some((blank, entry)) = found else { return Err(fault) };
    let has_number_as_blank = blank.number() == Some(cells.len() as u32);
    let is_sign = blank.text.chars().count() == 1 && blank.number().is_none();
    if cells.len() < FEWEST_CELLS {
        return Err(fault);
    } else if has_number_as_blank || is_sign {
        return Ok(Entry { has_number_as_blank, ..entry });
    }
    let is_symbol = blank.text.len() <= 40
        && (blank.number().is_some() || blank.text.chars().all(char::is_alphabetic));
    Err(fault.advising(is_symbol.then(|| Advice::Blank(blank.text.into()))))
}

/// The other cells may then be numbered from 0, or round the blank's number.
fn with_named_blank(shape: Shape, cells: &[Cell], place: usize) -> Result<Entry> {
    let blank = cells[place];
    let others = || cells[..place].iter().chain(&cells[place + 1..]);
    if others().any(|cell| cell.number().is_none()) {
        return with_blank_at(shape, cells, place);
    }
    let has_zero = others().any(Cell::is_blank);
    let numbering =
        Numbering { first: (!has_zero).into(), blank: blank.number().unwrap_or(u32::MAX) };
    let tile = |number| Tile::try_from(numbering.tile(number)).unwrap_or(Tile::MAX);
    let board = Board::new(shape, cells.iter().map(|it| it.number().map_or(BLANK, tile)).collect());
    let Ok(board) = board else { bail!(blank.text, "some tile appears twice, or is too large") };
    Ok(Entry { numbering, ..Entry::new(board) })
}
