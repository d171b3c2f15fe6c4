//! What nested lists mean: a board, a list of boards, or an object with a board and its goal.

use std::sync::Arc;

use tilelab_core::{Goal, Shape};

use crate::{
    Entry, GoalChoice, ReadError,
    brackets::{List, Value},
    error::{Line, Place},
    items::is_goal_label,
    one_line,
    row::{Cell, Content, Row},
    shaping,
};

pub(crate) type Entries = Vec<Result<Entry, ReadError>>;

const BOARD_KEYS: [&str; 9] =
    ["board", "boards", "start", "initial", "puzzle", "puzzles", "tiles", "state", "grid"];

/// A list of nothing but cells.
pub(crate) fn as_row(list: &List) -> Option<Row> {
    let cell = |(key, value): &(Option<Box<str>>, Value)| match value {
        Value::Scalar(cell) if key.is_none() => Some(trimmed(cell)),
        _ => None,
    };
    let cells: Vec<Cell> = list.items.iter().map(cell).collect::<Option<_>>()?;
    let is_board_or_separator = |cell: &Cell| cell.text() == ";" || holds_board(cell);
    let is_row = !cells.iter().any(is_board_or_separator);
    is_row.then(|| Row { is_enclosed: true, ..Row::new(cells, list.place.clone()) })
}

/// A string without the spaces round it, so that `" "` is an empty cell.
fn trimmed(cell: &Cell) -> Cell {
    let start = cell.place.byte + cell.length - cell.text().trim_start().len();
    Cell::new(&cell.place.line, start..start + cell.text().trim().len())
}

/// Whether a string is too much for one cell: `"1 2/3 0"` or `"123405"`.
fn holds_board(cell: &Cell) -> bool {
    let is_long_number = cell.length >= 6 && !cell.text().contains('.') && cell.tile().is_some();
    is_long_number || cell.text().trim().contains(['/', ' ', ','])
}

pub(crate) fn entries(value: &Value, size: Option<Shape>) -> Entries {
    let list = match value {
        Value::Scalar(cell) => return vec![from_string(cell, size)],
        Value::List(list) => list,
    };
    let entry = |board| Entry::new(board, &list.place);
    if list.items.is_empty() {
        return vec![Err(list.place.error("this list is empty"))];
    }
    if list.items.iter().any(|(key, _)| key.is_some()) {
        return from_object(list, size).unwrap_or_else(|error| vec![Err(error)]);
    }
    if let Some(row) = as_row(list) {
        let digit_rows = row
            .cells
            .iter()
            .map(|cell| Row::new(vec![cell.clone()], cell.place.clone()).spelled_out());
        let from_digits = digit_rows
            .collect::<Option<Vec<Row>>>()
            .and_then(|rows| shaping::grid(&rows, size).ok());
        return vec![from_digits.map_or_else(|| shaping::flat(&row, size), Ok).map(entry)];
    }
    let each_alone =
        || list.items.iter().flat_map(|(_, value)| entries(value, size)).collect::<Entries>();
    let Some(rows) = rows_of(list) else { return each_alone() };
    let whole_boards =
        || rows.iter().filter(|row| row.width() > 1 && shaping::flat(row, size).is_ok()).count();
    match shaping::grid(&rows, size) {
        Err(_) if whole_boards() >= rows.len().min(2) => each_alone(),
        board => vec![board.map(entry)],
    }
}

/// `[[1,2],[3,0]]` or `[1 2; 3 0]`.
fn rows_of(list: &List) -> Option<Vec<Row>> {
    let row = |(_, value): &(_, Value)| match value {
        Value::List(inner) => as_row(inner),
        Value::Scalar(_) => None,
    };
    let cell = |(_, value): &(_, Value)| match value {
        Value::Scalar(cell) if !holds_board(cell) => Some(cell.clone()),
        _ => None,
    };
    list.items.iter().map(row).collect::<Option<_>>().or_else(|| {
        let cells: Vec<Cell> = list.items.iter().map(cell).collect::<Option<_>>()?;
        let groups = cells.split(|cell| cell.text() == ";").filter(|group| !group.is_empty());
        let rows: Vec<Row> =
            groups.map(|group| Row::new(group.to_vec(), group[0].place.clone())).collect();
        (!rows.is_empty()).then_some(rows)
    })
}

fn from_string(cell: &Cell, size: Option<Shape>) -> Result<Entry, ReadError> {
    let (mut line, mut span) =
        (Arc::clone(&cell.place.line), cell.place.byte..cell.place.byte + cell.length);
    if cell.text().contains('\\') {
        let text = cell
            .text()
            .replace("\\/", "/")
            .replace("\\n", "/")
            .replace("\\t", " ")
            .replace("\\r", "");
        span = 0..text.len();
        line = Arc::new(Line { source: Arc::clone(&line.source), number: line.number, text });
    }
    let board = match one_line::rows(&line, span.clone())? {
        Some(rows) => shaping::grid(&rows, size),
        None => {
            let row = Row::split(&line, span)?;
            shaping::flat(&row.spelled_out().unwrap_or(row), size)
        }
    };
    Ok(Entry::new(board?, &cell.place))
}

fn from_object(object: &List, size: Option<Shape>) -> Result<Entries, ReadError> {
    let size = stated_size(object, size)?;
    let goal = match field(object, is_goal_label)? {
        Some(goal) => Some(goal_in(goal, size)?),
        None => None,
    };
    let other_lists = object.items.iter().filter(|(key, value)| {
        let is_known = key.as_deref().is_some_and(|key| is_goal_label(key) || key == "size");
        matches!(value, Value::List(_)) && !is_known
    });
    let boards: Vec<&Value> = match field(object, |key| BOARD_KEYS.contains(&key))? {
        Some(board) => vec![board],
        None => other_lists.map(|(_, value)| value).collect(),
    };
    if boards.is_empty() {
        return Err(object.place.error("this object has no \"board\""));
    }
    let with_goal = |entry: Entry| Entry { goal: entry.goal.or_else(|| goal.clone()), ..entry };
    Ok(boards
        .into_iter()
        .flat_map(|value| entries(value, size))
        .map(|entry| entry.map(with_goal))
        .collect())
}

/// The one value whose name is wanted. `null` counts as none.
fn field(object: &List, is_wanted: impl Fn(&str) -> bool) -> Result<Option<&Value>, ReadError> {
    let mut found = object.items.iter().filter(|(key, value)| {
        let is_null = matches!(value, Value::Scalar(cell) if cell.text() == "null");
        key.as_deref().is_some_and(&is_wanted) && !is_null
    });
    match (found.next(), found.next()) {
        (Some((Some(first), _)), Some((Some(second), value))) => Err(place_of(value)
            .error(format!("either {first:?} or {second:?} could be meant: keep one"))),
        (first, _) => Ok(first.map(|(_, value)| value)),
    }
}

fn place_of(value: &Value) -> &Place {
    match value {
        Value::Scalar(cell) => &cell.place,
        Value::List(list) => &list.place,
    }
}

fn goal_in(value: &Value, size: Option<Shape>) -> Result<GoalChoice, ReadError> {
    if let Value::Scalar(name) = value
        && let Some(goal) = Goal::from_name(name.text().trim())
    {
        return Ok(GoalChoice::Named(goal));
    }
    match <[_; 1]>::try_from(entries(value, size)) {
        Ok([goal]) => Ok(GoalChoice::Board(goal?.board)),
        Err(_) => Err(place_of(value).error("a goal is one board")),
    }
}

/// `rows` and `cols`, or a `size` of `3`, `"2x3"` or `[2, 3]`.
fn stated_size(object: &List, given: Option<Shape>) -> Result<Option<Shape>, ReadError> {
    let number = |value: &Value| match value {
        Value::Scalar(Cell { content: Content::Tile(number), .. }) => Some(*number as usize),
        _ => None,
    };
    let rows = field(object, |key| ["rows", "height"].contains(&key))?.and_then(number);
    let cols = field(object, |key| ["cols", "columns", "width"].contains(&key))?.and_then(number);
    let stated = match (rows.zip(cols), field(object, |key| key == "size")?) {
        (Some((rows, cols)), _) => Shape::new(rows, cols),
        (None, None) => return Ok(given),
        (None, Some(Value::Scalar(cell))) => match cell.tile() {
            Some(side) => Shape::new(side as usize, side as usize),
            None => cell.text().parse(),
        },
        (None, Some(Value::List(sides))) => {
            let side =
                |index: usize| sides.items.get(index).and_then(|item| number(&item.1)).unwrap_or(0);
            Shape::new(side(0), side(1))
        }
    };
    match (stated.map_err(|error| object.place.error(error))?, given) {
        (stated, Some(given)) if stated != given => Err(object
            .place
            .error(format!("the board is {stated}, but its size is given as {given}"))),
        (stated, _) => Ok(Some(stated)),
    }
}
