//! What a value means, be it in brackets or in a field of a table: boards, a goal or a size.

use tilelab_core::{Goal, Shape};

use crate::{
    brackets::{self, Value},
    entry::{Entry, GoalChoice},
    prose::Role,
    row::Row,
    shaping,
    span::{Result, Span, bail},
    symbols::{Cell, WHOLE_TOKEN},
};

/// A list of nothing but cells.
pub(crate) fn as_row(value: &Value) -> Option<Row> {
    // A string such as `"1 2/3 0"` or `"123405"` is too much for one cell, but `n/a` is not.
    let holds_board = |Cell { text, number }: &Cell| match number {
        Some(_) => text.len() >= WHOLE_TOKEN && !text.contains('.'),
        None if text.len() < WHOLE_TOKEN && !text.contains(char::is_numeric) => false,
        None => text.contains(['/', ' ', ',']),
    };
    let Value::List(place, items) = value else { return None };
    let is_row = items.iter().all(|item| item.cell().is_some_and(|cell| !holds_board(cell)));
    let cells = items.iter().filter_map(Value::cell).cloned();
    is_row.then(|| Row::enclosed(cells.collect(), place))
}

/// What a parser has read: its one value, if it has no more.
pub(crate) fn unwrapped(mut all: Vec<Value>, place: &Span) -> Value {
    if let [Value::List(..)] = all[..] { all.remove(0) } else { Value::List(place.clone(), all) }
}

/// The boards in a value. A list of whole boards that `is_list` is never the rows of one.
pub(crate) fn boards(value: &Value, size: Option<Shape>, is_list: bool) -> Vec<Result<Entry>> {
    let Value::List(place, items) = value else { return vec![board_in(value.place(), size)] };
    if items.iter().any(|item| matches!(item, Value::Field(..))) {
        return from_object(place, items, size).unwrap_or_else(|error| vec![Err(error)]);
    } else if let Some(row) = as_row(value) {
        return vec![shaping::whole_row(&row, size)];
    }
    let each_alone = || items.iter().flat_map(|item| boards(item, size, false)).collect();
    let Some(rows) = items.iter().map(as_row).collect::<Option<Vec<Row>>>() else {
        return each_alone();
    };
    let is_board = |row: &&Row| row.width > 1 && shaping::flat(row, size).is_ok();
    let are_boards = || rows.iter().filter(is_board).count() >= rows.len().min(2);
    match shaping::grid(&rows, size) {
        board if (board.is_err() || (is_list && rows.len() == 1)) && are_boards() => each_alone(),
        board => vec![board],
    }
}

fn one_board(value: &Value, size: Option<Shape>) -> Result<Entry> {
    let one = <[Result<Entry>; 1]>::try_from(boards(value, size, false));
    one.map_or_else(|_| bail!(value.place(), "one board is wanted here"), |[board]| board)
}

/// Text that holds one board, with or without brackets, and nothing else.
pub(crate) fn board_in(text: &Span, size: Option<Shape>) -> Result<Entry> {
    // A string in JSON may have its rows between escaped slashes or line breaks.
    let escapes = [("\\/", "/"), ("\\n", "/"), ("\\t", " "), ("\\r", "")];
    if let Some(list) = brackets::start(text).map(|list| text.part(list)) {
        one_board(&unwrapped(brackets::parse(list.clone(), |_| None)?, &list), size)
    } else if let Some((escape, plain)) = escapes.iter().find(|it| text.contains(it.0)) {
        board_in(&text.with_text(text.replace(escape, plain)), size)
    } else if let Some(rows) = Row::split_into_rows(text)? {
        shaping::grid(&rows, size)
    } else {
        shaping::whole_row(&Row::split(text)?, size)
    }
}

/// A goal's name, or a board.
pub(crate) fn goal(value: &Value, size: Option<Shape>) -> Result<GoalChoice> {
    match value.cell().and_then(|name| Goal::from_name(&name.text)) {
        Some(named) => Ok(GoalChoice::Named(named)),
        None => Ok(GoalChoice::Board(one_board(value, size)?.board)),
    }
}

/// The size that `sides` state: rows and columns, `2x3`, or a lone number. That is the side, unless
/// it counts the cells or tiles of the `board` as it reads without it.
pub(crate) fn size(
    sides: &[&Cell],
    given: Option<Shape>,
    board: impl Fn() -> Option<Entry>,
) -> Result<Option<Shape>> {
    let Some((first, last)) = sides.first().zip(sides.last()) else { return Ok(given) };
    let counts = |count: u32| {
        board().is_none_or(|it| {
            [count, count.saturating_add(1)].contains(&(it.board.tiles().len() as u32))
        })
    };
    match sides.len() == 1 && first.number.is_some_and(counts) {
        true => Ok(given),
        false => shaping::agreed(first.sides(last)?, given, &first.text).map(Some),
    }
}

fn from_object(place: &Span, items: &[Value], given: Option<Shape>) -> Result<Vec<Result<Entry>>> {
    let fields = items.iter().map(|item| match item {
        Value::Field(role, value) => (*role, &**value),
        value => (Role::Other, value),
    });
    let fields = Vec::from_iter(fields.filter(|(_, value)| &**value.place() != "null"));
    let field = |roles: &[Role]| {
        let mut found = fields.iter().filter(|it| roles.contains(&it.0)).map(|it| it.1);
        match (found.next(), found.next()) {
            (_, Some(second)) => bail!(
                second.place(),
                "an earlier field has the same meaning as this one: keep only one of them"
            ),
            (first, None) => Ok(first),
        }
    };
    let number = |role| field(&[role]).map(|value| value?.cell().filter(|it| it.number.is_some()));
    let sides = match (number(Role::Rows)?, number(Role::Cols)?, field(&[Role::Size])?) {
        (Some(rows), Some(cols), _) => vec![rows, cols],
        (.., Some(Value::List(_, sides))) => sides.iter().filter_map(Value::cell).collect(),
        (.., size) => Vec::from_iter(size.and_then(Value::cell)),
    };
    // If no name says where the boards are, they are in every list.
    let lists = fields.iter().filter(|(role, _)| !matches!(role, Role::Goal | Role::Size));
    let lists = lists.map(|it| it.1).filter(|value| value.cell().is_none());
    let named = field(&[Role::Board, Role::Boards])?;
    let values = named.map_or_else(|| lists.collect(), |board| vec![board]);
    let first = values.first().ok_or_else(|| place.error("this object has no \"board\""))?;
    let size = size(&sides, given, || boards(first, given, false).into_iter().flatten().next())?;
    let is_list = field(&[Role::Boards])?.is_some();
    let boards = Vec::from_iter(values.iter().flat_map(|value| boards(value, size, is_list)));
    // A flat goal has the shape of the boards, if they all have the same.
    let mut shapes = boards.iter().flatten().map(|entry| entry.board.shape());
    let size = shapes.next().filter(|&first| shapes.all(|other| other == first));
    let stated = field(&[Role::Goal])?.map(|value| goal(value, size));
    Ok(boards.into_iter().map(|entry| entry?.or_goal(&stated)).collect())
}
