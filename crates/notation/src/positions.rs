//! Burns and Ruml's files, which list each tile's cell and not each cell's tile.

use tilelab_core::{Board, Shape, Tile};

use crate::{
    Entry, GoalChoice, ReadError,
    error::Place,
    items::{Items, Kind, Wait},
    row::Row,
    shaping,
};

pub(crate) fn is_heading(place: &Place) -> bool {
    place.line.text.to_lowercase().contains("positions for each tile")
}

/// Reads what follows the heading. `sides` are the two numbers above it.
pub(crate) fn read(
    items: &mut Items,
    heading: &Place,
    sides: Option<(usize, usize)>,
) -> Result<Entry, ReadError> {
    let start = numbers(items, heading, None);
    let has_goal =
        items.peek(0, Wait::Forever).is_some_and(|item| matches!(item.kind, Kind::Goal(_)));
    let goal = has_goal.then(|| {
        let label = items.next().map_or_else(|| heading.clone(), |item| item.place);
        numbers(items, &label, Some(start.width()))
    });
    let shape = match (items.size, sides) {
        (Some(size), _) => Some(size),
        (None, Some((first, second))) if first != second => {
            return Err(heading.error(format!(
                "the header could mean {first}x{second} or {second}x{first}: give rows by columns with --size"
            )));
        }
        (None, Some((side, _))) => {
            Some(Shape::new(side, side).map_err(|error| heading.error(error))?)
        }
        (None, None) => None,
    };
    let start = inverse(&start, shape)?;
    let goal = goal
        .ok_or_else(|| heading.error("\"goal positions\" should follow the starting positions"))?;
    let goal = GoalChoice::Board(inverse(&goal, Some(start.shape()))?);
    Ok(Entry { goal: Some(goal), ..Entry::new(start, heading) })
}

fn numbers(items: &mut Items, heading: &Place, count: Option<usize>) -> Row {
    let mut all = Row::new(Vec::new(), heading.clone());
    while all.cells.len() < count.unwrap_or(tilelab_core::MAX_CELLS + 1)
        && let Some(row) = items.next_row()
    {
        all.cells.extend(row.filled().cloned());
    }
    all
}

fn inverse(cells_by_tile: &Row, shape: Option<Shape>) -> Result<Board, ReadError> {
    let listed = shaping::flat(cells_by_tile, shape)?;
    let tiles = listed.cells_by_tile();
    Ok(Board::from_fn(listed.shape(), |cell| tiles[cell] as Tile))
}
