//! Which rows belong to one board.
//!
//! No tile appears twice, so rows belong together while their tiles are new, and the longest such run
//! that is whole is the board. Blank lines are only a hint, since spreadsheets add them anywhere. A
//! faulty board gets the rows that it would have had, so that it costs one error and not its neighbours.

use tilelab_core::{MAX_CELLS, Shape, packed::PackedMap};

use crate::{
    entry::InputFormat,
    item::{Items, Kind},
    row::{Row, too_many_cells},
    shaping::{self, Shaping},
    symbols::Cell,
    text::{Flow, NeedsMore},
};

/// A board or its error, and the index of the first item after it.
pub(crate) struct Extent {
    pub(crate) board: Shaping,
    pub(crate) end: usize,
}

/// What the lines before say about the board to come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Expected {
    /// From the caller or a size line.
    pub(crate) size: Option<Shape>,
    /// The shape of a flat list, if `size` does not say.
    pub(crate) flat_size: Option<Shape>,
    /// How many lines the last sound board took.
    pub(crate) height: Option<usize>,
    pub(crate) ids_are_usual: bool,
}

/// Single digits allow at most ten cells, so a token of this many leaves no room for another row.
pub(crate) const WHOLE_TOKEN: usize = 6;

fn row_at(items: &Items, index: usize) -> &Row {
    let Kind::Row(row) = &items.ahead[index].kind else { unreachable!("it was peeked as a row") };
    row
}

fn is_whole_token(row: &Row) -> bool {
    row.width() <= 2
        && row.filled().last().is_some_and(|cell| {
            cell.length >= WHOLE_TOKEN && cell.number().is_none_or(|number| number > 99)
        })
}

/// What tells a cell from every other of its board.
fn key(cell: &Cell) -> Option<u32> {
    cell.letter().map(|letter| u32::MAX - letter).or(cell.number())
}

/// The board of the `height` rows from `first`, which may be tokens to spell out, or one cell per line.
fn shaped(items: &Items, first: usize, height: usize, expected: Expected) -> Shaping {
    let (size, top) = (expected.size, row_at(items, first));
    if height == 1 && items.format != InputFormat::Grids {
        return match shaping::line(top, size.or(expected.flat_size), expected.ids_are_usual) {
            Ok(shaped) if size.is_none() && shaped.entry.board.tiles().len() == 1 => {
                Err(shaping::lone_blank(&top.place))
            }
            shaped => shaped,
        };
    }
    let rows: Vec<Row> =
        (first..first + height).map(|index| row_at(items, index).clone()).collect();
    if let Some(rows) = crate::row::spelled_out(&rows) {
        return shaping::grid(&rows, size);
    }
    if rows.iter().any(|row| row.width() != 1) || items.format == InputFormat::Grids {
        return shaping::grid(&rows, size);
    }
    let cells = Row::new(rows.iter().flat_map(Row::filled).cloned().collect(), top.place.clone());
    match (size.or(expected.flat_size), shaping::natural_shape(height)) {
        (Some(size), _) => shaping::flat(&cells, Some(size)),
        (None, Some(flat)) => shaping::flat(&cells, None).and(Err(top.place.error(format!(
            "this is either a {flat} board with a cell a line, or a {height}x1 board: say which with --size"
        )))),
        (None, None) => shaping::grid(&rows, None),
    }
}

/// How many lines a board of `size` takes, if it begins with `top`.
fn height_for(size: Shape, top: &Row) -> usize {
    let width = top
        .spelled_out()
        .filter(|_| {
            size.cells() <= 36
                && (size.cells() <= 10 || top.only().is_some_and(|cell| cell.length > 2))
        })
        .map_or(top.width(), |row| row.width());
    match width {
        _ if is_whole_token(top)
            || width == size.cells()
            || top.groups().is_some_and(|rows| {
                rows.len() * rows[0].width() == size.cells() && width != size.cols()
            }) =>
        {
            1
        }
        1 if !(top.fits(size.cols()) && size.cols() > 1) => size.cells(),
        _ if top.fits(size.cols()) || 2 * width <= size.cols() + size.cells() => size.rows(),
        _ => 1,
    }
}

/// The sound board that begins at `first`, if one does.
pub(crate) fn sound(
    items: &mut Items,
    first: usize,
    expected: Expected,
) -> Result<Option<Extent>, NeedsMore> {
    let Some(top) = items.peek_row(first, Flow::Paused)? else { return Ok(None) };
    let heights = match expected.size.map(|size| height_for(size, top)) {
        _ if is_whole_token(top) => vec![1],
        _ if items.format == InputFormat::Lines => vec![1],
        Some(height) => {
            Vec::from_iter(Some(rows_ahead(items, first, height)?).filter(|&rows| rows == height))
        }
        None => possible_heights(items, first)?,
    };
    for &height in heights.iter().rev() {
        // A whole board before a blank line goes no further, if another begins after it.
        let is_cut = |&&earlier: &&usize| {
            earlier < height && items.ahead[first + earlier].is_after_blank_line
        };
        let cut = heights
            .iter()
            .find(is_cut)
            .filter(|&&earlier| shaped(items, first, earlier, expected).is_ok())
            .copied();
        let height = match cut {
            Some(earlier)
                if possible_heights(items, first + earlier)?
                    .iter()
                    .any(|&rest| shaped(items, first + earlier, rest, expected).is_ok()) =>
            {
                earlier
            }
            _ => height,
        };
        if let Ok(board) = shaped(items, first, height, expected) {
            return Ok(Some(Extent { board: Ok(board), end: first + height }));
        }
    }
    Ok(None)
}

/// How many rows follow from `first`, up to `most`. It stops at a size line under wider rows.
fn rows_ahead(items: &mut Items, first: usize, most: usize) -> Result<usize, NeedsMore> {
    let is_wide = row_at(items, first).width() > 1;
    for height in 1..most {
        if items
            .peek_row(first + height, Flow::Ended)?
            .is_none_or(|row| is_wide && row.cells.len() == 1)
        {
            return Ok(height);
        }
    }
    Ok(most)
}

/// The heights at which the run of rows with new tiles could be a whole board, least first.
fn possible_heights(items: &mut Items, first: usize) -> Result<Vec<usize>, NeedsMore> {
    let top = row_at(items, first);
    let (may_spell, until) = (
        top.spelled_out().is_some(),
        if top.is_enclosed && shaping::flat(top, None).is_ok() {
            Flow::Paused
        } else {
            Flow::Ended
        },
    );
    let mut heights = vec![1];
    for spells in [true, false].into_iter().filter(|&spells| may_spell || !spells) {
        let (mut seen, mut width, mut largest, mut height) = (PackedMap::default(), 0, 0, 0);
        while let Some(row) =
            items.peek_row(first + height, until)?.filter(|_| seen.len() <= MAX_CELLS)
        {
            let spelled = row.spelled_out().filter(|_| spells);
            let row = spelled.as_ref().unwrap_or(row);
            let fits = height == 0 || row.fits(width) || (height == 1 && row.width() == width + 1);
            let is_prose = row.filled().filter(|cell| key(cell).is_none()).count() > 1;
            if !fits
                || is_prose
                || (spells && spelled.is_none())
                || row.filled().filter_map(key).any(|key| seen.insert(key, ()).is_some())
            {
                break;
            }
            (width, largest, height) =
                (width.max(row.width()), row.numbers().fold(largest, u32::max), height + 1);
            heights.extend((largest as usize + 1 == width * height).then_some(height));
        }
        heights.push(height.max(1));
    }
    heights.sort_unstable();
    heights.dedup();
    Ok(heights)
}

/// The board that begins with the row at `first`, sound or not. `None` if it is neither, but text.
pub(crate) fn board(
    items: &mut Items,
    first: usize,
    expected: Expected,
) -> Result<Option<Extent>, NeedsMore> {
    let height = match sound(items, first, expected)? {
        // The word of a title such as `Homework 3` could be the blank, but a board follows without it.
        Some(Extent { board: Ok(shaped), end })
            if shaped.has_odd_blank()
                && end > first + 1
                && !row_at(items, first).is_data()
                && sound(items, first + 1, expected)?.is_some() =>
        {
            return Ok(None);
        }
        Some(found) => match swallowed(items, first, &found, expected)? {
            0 => return Ok(Some(found)),
            more => found.end - first + more,
        },
        None if !row_at(items, first).is_data() && items.format == InputFormat::Auto => {
            return Ok(None);
        }
        None => faulty_height(items, first, expected)?,
    };
    let top = row_at(items, first);
    let board = if height * top.width() > MAX_CELLS {
        Err(too_many_cells(&top.place))
    } else {
        shaped(items, first, height, expected)
    };
    Ok(Some(Extent { board, end: first + height }))
}

/// Whether the row at `index` goes on from the one above it, as far as layout shows.
fn follows_on(
    items: &mut Items,
    index: usize,
    is_wide: bool,
    until: Flow,
) -> Result<bool, NeedsMore> {
    let is_alike = items
        .peek_row(index, until)?
        .is_some_and(|row| row.is_data() && !is_whole_token(row) && (row.width() > 1) == is_wide);
    Ok(is_alike && !items.ahead[index].is_after_blank_line && !items.ahead[index].is_labelled)
}

/// How many more rows belong to a board that is sound only because a fault cut it short: those that
/// make it square, or that bring larger tiles.
fn swallowed(
    items: &mut Items,
    first: usize,
    found: &Extent,
    expected: Expected,
) -> Result<usize, NeedsMore> {
    let (height, top) = (found.end - first, row_at(items, first));
    let width = top.spelled_out().map_or(top.width(), |row| row.width());
    let (is_wide, cells) = (
        top.width() > 1,
        found.board.as_ref().map_or(0, |shaped| shaped.entry.board.tiles().len()),
    );
    let is_settled = expected.size.is_some()
        || expected.height == Some(height)
        || is_whole_token(top)
        || items.format == InputFormat::Lines;
    if is_settled
        || !follows_on(items, found.end, is_wide, Flow::Paused)?
        || sound(items, found.end, expected)?.is_some()
    {
        return Ok(0);
    }
    let next = row_at(items, found.end);
    let brings_larger = is_wide
        && next.fits(width)
        && 2 * next.numbers().filter(|&tile| tile as usize >= cells).count() > width;
    let mut rest = 1;
    while height + rest <= width
        && follows_on(items, found.end + rest, is_wide, Flow::Paused)?
        && sound(items, found.end + rest, expected)?.is_none()
    {
        rest += 1;
    }
    // A whole faulty board after this one brings larger tiles too, but is as tall as it is wide.
    Ok(
        if (height + rest == width && (height > 1 || brings_larger))
            || (brings_larger && rest < width && height + rest <= width + 1)
        {
            rest
        } else {
            0
        },
    )
}

fn faulty_height(items: &mut Items, first: usize, expected: Expected) -> Result<usize, NeedsMore> {
    if let Some(other_shape) = expected
        .size
        .map(|_| sound(items, first, Expected { size: None, ..expected }))
        .transpose()?
        .flatten()
    {
        return Ok(other_shape.end - first);
    }
    let top = row_at(items, first);
    let (is_wide, width) =
        (top.width() > 1, top.spelled_out().map_or(top.width(), |row| row.width()));
    // A flat list has only small tiles, where the first row of a grid as wide would have large ones.
    let is_flat =
        width >= 6 && 4 * top.numbers().filter(|&tile| tile as usize <= width).count() >= 3 * width;
    let usual = match expected.size {
        _ if is_whole_token(top) || items.format == InputFormat::Lines => return Ok(1),
        Some(size) => Some(height_for(size, top)),
        None if is_flat => return Ok(1),
        None => expected.height,
    };
    // A sound board where the next one is due outweighs one that the rows before it make by chance.
    let due = usual.or(is_wide.then_some(width));
    let is_due =
        due.map(|due| sound(items, first + due, expected)).transpose()?.flatten().is_some();
    let (usual, may_end_early) =
        (if is_due { due } else { usual }, expected.size.is_none() && !is_due);
    let mut height = 1;
    while Some(height) != usual
        && height <= MAX_CELLS
        && follows_on(items, first + height, is_wide, Flow::Ended)?
    {
        // The last rows of a faulty grid may make a smaller board, which is not where the next begins.
        let next = if may_end_early { sound(items, first + height, expected)? } else { None };
        if next.is_some_and(|next| {
            let next_height = next.end - first - height;
            let is_as_usual = usual.is_none_or(|usual| next_height == usual);
            (next_height >= height.min(width)
                && is_as_usual
                && (height > 1 || next_height == 1 || usual.is_some()))
                || (is_wide && height >= width)
        }) {
            break;
        }
        height += 1;
    }
    Ok(height)
}
