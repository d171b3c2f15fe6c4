//! What nested lists mean: a board, a list of boards, or an object with a board and its goal.

use std::{ops::Range, sync::Arc};

use tilelab_core::{Goal, Shape};

use crate::{
    brackets::{self, List, Parser, Value},
    entry::GoalChoice,
    error::{Line, Place, ReadError},
    row::{self, Row},
    shaping::{self, Shaping},
    symbols::{Cell, Content},
};

/// Such as `goal`, `Goal state` or `target_board`.
pub(crate) fn is_goal_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let mut words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_noun = |word: &str| {
        ["state", "board", "grid", "position", "positions", "configuration"].contains(&word)
    };
    let rest = words.next().and_then(|word| {
        ["goal", "target", "final", "end"].iter().find_map(|goal| word.strip_prefix(goal))
    });
    rest.is_some_and(|rest| rest.is_empty() || is_noun(rest)) && words.all(is_noun)
}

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
    let is_long_number = cell.length >= 6 && !cell.text().contains('.') && cell.number().is_some();
    is_long_number || cell.text().trim().contains(['/', ' ', ','])
}

/// The boards in a value. A list of whole boards that `is_list` is never the rows of one.
pub(crate) fn boards(value: &Value, size: Option<Shape>, is_list: bool) -> Vec<Shaping> {
    let list = match value {
        Value::Scalar(cell) => return vec![from_string(cell, size)],
        Value::List(list) if list.items.is_empty() => {
            return vec![Err(list.place.error("this list is empty"))];
        }
        Value::List(list) if list.items.iter().any(|(key, _)| key.is_some()) => {
            return from_object(list, size).unwrap_or_else(|error| vec![Err(error)]);
        }
        Value::List(list) => list,
    };
    if let Some(row) = as_row(list) {
        let tokens: Vec<Row> =
            row.cells.iter().map(|cell| Row::new(vec![cell.clone()], cell.place.clone())).collect();
        let from_digits =
            row::spelled_out(&tokens).and_then(|rows| shaping::grid(&rows, size).ok());
        return vec![from_digits.map_or_else(|| shaping::flat(&row, size), Ok)];
    }
    let each_alone =
        || list.items.iter().flat_map(|(_, value)| boards(value, size, false)).collect();
    let Some(rows) = rows_of(list) else { return each_alone() };
    let are_boards = || {
        rows.iter().filter(|row| row.width() > 1 && shaping::flat(row, size).is_ok()).count()
            >= rows.len().min(2)
    };
    match shaping::grid(&rows, size) {
        board if (board.is_err() || (is_list && rows.len() == 1)) && are_boards() => each_alone(),
        board => vec![board],
    }
}

/// Part of a line that holds one board, with or without brackets, and nothing else.
pub(crate) fn only_board(line: &Arc<Line>, span: Range<usize>, size: Option<Shape>) -> Shaping {
    let place = Place::new(line, span.start);
    let Some(byte) = brackets::start(&line.text[span.clone()]) else {
        return shaping::inline(line, span, size);
    };
    let own = Arc::new(Line {
        source: Arc::clone(&line.source),
        number: line.number,
        text: line.text[..span.end].into(),
    });
    let mut parser = Parser::new(place.clone(), None);
    parser.feed(&own, span.start + byte)?;
    let mut list = parser.finish()?;
    let value = if list.items.len() == 1 { list.items.remove(0).1 } else { Value::List(list) };
    let [board] = boards(&value, size, false)
        .try_into()
        .map_err(|_| place.error("one board is wanted here"))?;
    board
}

/// The same for a goal, which may also be a name.
pub(crate) fn only_goal(
    line: &Arc<Line>,
    span: Range<usize>,
    size: Option<Shape>,
) -> Result<GoalChoice, ReadError> {
    match Goal::from_name(line.text[span.clone()].trim()) {
        Some(goal) => Ok(GoalChoice::Named(goal)),
        None => only_board(line, span, size).map(|shaped| GoalChoice::Board(shaped.entry.board)),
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

fn from_string(cell: &Cell, size: Option<Shape>) -> Shaping {
    let line = &cell.place.line;
    if !cell.text().contains('\\') {
        return shaping::inline(line, cell.place.byte..cell.place.byte + cell.length, size);
    }
    let text =
        cell.text().replace("\\/", "/").replace("\\n", "/").replace("\\t", " ").replace("\\r", "");
    let span = 0..text.len();
    shaping::inline(
        &Arc::new(Line { source: Arc::clone(&line.source), number: line.number, text }),
        span,
        size,
    )
}

fn from_object(object: &List, size: Option<Shape>) -> Result<Vec<Shaping>, ReadError> {
    let size = stated_size(object, size)?;
    let goal = field(object, is_goal_label)?.map(|goal| goal_in(goal, size)).transpose()?;
    let is_other_list = |(key, value): &&(Option<Box<str>>, Value)| {
        matches!(value, Value::List(_))
            && !key.as_deref().is_some_and(|key| is_goal_label(key) || key == "size")
    };
    let values: Vec<&Value> = match field(object, |key| BOARD_KEYS.contains(&key))? {
        Some(board) => vec![board],
        None => object.items.iter().filter(is_other_list).map(|(_, value)| value).collect(),
    };
    if values.is_empty() {
        return Err(object.place.error("this object has no \"board\""));
    }
    let is_list = field(object, |key| ["boards", "puzzles"].contains(&key))?.is_some();
    let mut found: Vec<Shaping> =
        values.into_iter().flat_map(|value| boards(value, size, is_list)).collect();
    found
        .iter_mut()
        .flatten()
        .for_each(|shaped| shaped.entry.goal = shaped.entry.goal.take().or_else(|| goal.clone()));
    Ok(found)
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
    match <[_; 1]>::try_from(boards(value, size, false)) {
        Ok([goal]) => Ok(GoalChoice::Board(goal?.entry.board)),
        Err(_) => Err(place_of(value).error("a goal is one board")),
    }
}

/// `rows` and `cols`, or a `size` of `3`, `"2x3"` or `[2, 3]`.
fn stated_size(object: &List, given: Option<Shape>) -> Result<Option<Shape>, ReadError> {
    let number = |value: &Value| match value {
        Value::Scalar(Cell { content: Content::Number(number), .. }) => Some(*number as usize),
        _ => None,
    };
    let rows = field(object, |key| ["rows", "height"].contains(&key))?.and_then(number);
    let cols = field(object, |key| ["cols", "columns", "width"].contains(&key))?.and_then(number);
    let stated = match (rows.zip(cols), field(object, |key| key == "size")?) {
        (Some((rows, cols)), _) => Shape::new(rows, cols),
        (None, None) => return Ok(given),
        (None, Some(Value::Scalar(cell))) => match cell.number() {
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
