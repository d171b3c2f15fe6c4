//! What a value means, be it in brackets or in a field of a table: boards, a goal or a size.

use tilelab_core::{Goal, Shape};

use crate::{
    brackets::{self, List, Value},
    entry::GoalChoice,
    error::ReadError,
    prose::Role,
    row::{self, Row},
    shaping::{self, Shaped, Shaping},
    symbols::{Cell, Content, WHOLE_TOKEN},
};

/// A list of nothing but cells.
pub(crate) fn as_row(value: &Value) -> Option<Row> {
    // A string such as `"1 2/3 0"` or `"123405"` is too much for one cell, but `n/a` is not.
    let holds_board = |cell: &Cell| match cell.content {
        Content::Word => {
            cell.text().contains(['/', ' ', ','])
                && (cell.length >= WHOLE_TOKEN || cell.text().contains(char::is_numeric))
        }
        _ => cell.length >= WHOLE_TOKEN && !cell.text().contains('.'),
    };
    let Value::List(list) = value else { return None };
    let cell = |item: &Value| item.cell().filter(|cell| !holds_board(cell)).cloned();
    let mut cells = Vec::with_capacity(list.items.len());
    cells.extend(list.items.iter().map_while(cell));
    (cells.len() == list.items.len() && list.fields.is_empty())
        .then(|| Row::enclosed(cells, &list.place))
}

/// What a parser has read: its one value, if it has no more.
pub(crate) fn unwrapped(mut all: List) -> Value {
    match (all.items.len(), all.fields.len()) {
        (1, 0) => all.items.remove(0),
        _ => Value::List(all),
    }
}

/// The boards in a value. A list of whole boards that `is_list` is never the rows of one.
pub(crate) fn boards(value: &Value, size: Option<Shape>, is_list: bool) -> Vec<Shaping> {
    let items = match value {
        Value::Scalar(text) => return vec![board_in(text, size)],
        Value::List(object) if !object.fields.is_empty() => {
            return from_object(object, size).unwrap_or_else(|error| vec![Err(error)]);
        }
        Value::List(list) if list.items.is_empty() => {
            return vec![Err(list.place.error("this list is empty"))];
        }
        Value::List(list) => &list.items,
    };
    if let Some(row) = as_row(value) {
        let from_digits = || {
            let token = |cell: &Cell| Row::new(vec![cell.clone()], cell.place.clone());
            let tokens: Vec<Row> = row.cells.iter().map(token).collect();
            shaping::grid(&row::spelled_out(&tokens)?, size).ok()
        };
        return vec![shaping::flat(&row, size).or_else(|error| from_digits().ok_or(error))];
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

fn one_board(value: &Value, size: Option<Shape>) -> Shaping {
    let one = <[Shaping; 1]>::try_from(boards(value, size, false));
    one.map_or_else(|_| Err(value.place().error("one board is wanted here")), |[board]| board)
}

/// Text that holds one board, with or without brackets, and nothing else.
pub(crate) fn board_in(text: &Cell, size: Option<Shape>) -> Shaping {
    let (line, span) = (&text.place.line, text.span());
    if let Some(byte) = brackets::start(text.text()) {
        let all = brackets::parse(line, span.start + byte..span.end, &mut |_| None)?;
        return one_board(&unwrapped(all), size);
    }
    // A string in JSON may have its rows between escaped slashes or line breaks.
    let escapes = [("\\/", "/"), ("\\n", "/"), ("\\t", " "), ("\\r", "")];
    if let Some((escape, plain)) = escapes.iter().find(|(escape, _)| text.text().contains(escape)) {
        let line = line.with_text(text.text().replace(escape, plain));
        return board_in(&Cell::new(&line, 0..line.text.len()), size);
    }
    match Row::split_into_rows(line, span.clone())? {
        Some(rows) => shaping::grid(&rows, size),
        None => shaping::whole_row(&Row::split(line, span)?, size),
    }
}

/// Boards with the goal that goes with them, if one does, which is a name or a board.
pub(crate) fn with_goal(mut boards: Vec<Shaping>, goal: Option<&Value>) -> Vec<Shaping> {
    let Some((goal, first)) = goal.zip(boards.iter().flatten().next()) else { return boards };
    let is_alike = |other: &Shaped| other.shape() == first.shape();
    let size = boards.iter().flatten().all(is_alike).then(|| first.shape());
    let goal = match goal.cell().and_then(|name| Goal::from_name(name.text())) {
        Some(named) => Ok(GoalChoice::Named(named)),
        None => one_board(goal, size).map(|goal| GoalChoice::Board(goal.entry.board)),
    };
    for board in &mut boards {
        match (&mut *board, &goal) {
            (Ok(shaped), Ok(goal)) => _ = shaped.entry.goal.get_or_insert_with(|| goal.clone()),
            (Ok(_), Err(error)) => *board = Err(error.clone()),
            (Err(_), _) => {}
        }
    }
    boards
}

/// What `read` makes of the size in `sides`: rows and columns, `2x3`, a lone number, or none.
pub(crate) fn with_size(
    sides: &[&Cell],
    given: Option<Shape>,
    read: impl Fn(Option<Shape>) -> Vec<Shaping>,
) -> Result<Vec<Shaping>, ReadError> {
    let Some((first, last)) = sides.first().zip(sides.last()) else { return Ok(read(given)) };
    if let ([_], Some(number)) = (sides, first.number()) {
        // A lone number may be the number of cells or tiles, and otherwise is the side.
        let boards = read(given);
        let Some(Ok(first)) = boards.first() else { return Ok(boards) };
        if matches!(first.shape().cells().checked_sub(number as usize), Some(0 | 1)) {
            return Ok(boards);
        }
    }
    let numbers = first.number().zip(last.number());
    let stated = numbers.map_or_else(
        || first.text().parse(),
        |(rows, cols)| Shape::new(rows as usize, cols as usize),
    );
    let stated = stated.map_err(|error| first.place.error(error))?;
    Ok(read(Some(shaping::agreed(stated, given, &first.place)?)))
}

fn from_object(object: &List, given: Option<Shape>) -> Result<Vec<Shaping>, ReadError> {
    let is_null = |value: &Value| value.cell().is_some_and(|cell| cell.text() == "null");
    let fields = object.fields.iter().filter(|(_, value)| !is_null(value));
    let fields: Vec<_> = fields.map(|(name, value)| (Role::of(name), name, value)).collect();
    let field = |roles: &[Role]| {
        let mut found = fields.iter().filter(|(role, ..)| roles.contains(role));
        match (found.next(), found.next()) {
            (Some((_, first, _)), Some((_, second, value))) => Err(value
                .place()
                .error(format!("either {first:?} or {second:?} could be meant: keep one"))),
            (first, _) => Ok(first.map(|&(.., value)| value)),
        }
    };
    let number =
        |role| field(&[role]).map(|value| value?.cell().filter(|it| it.number().is_some()));
    let sides = match (number(Role::Rows)?, number(Role::Cols)?, field(&[Role::Size])?) {
        (Some(rows), Some(cols), _) => vec![rows, cols],
        (.., Some(Value::List(sides))) => sides.items.iter().filter_map(Value::cell).collect(),
        (.., size) => Vec::from_iter(size.and_then(Value::cell)),
    };
    let others = fields.iter().filter(|(role, ..)| !matches!(role, Role::Goal | Role::Size));
    let others = object.items.iter().chain(others.map(|&(.., value)| value));
    let values: Vec<&Value> = match field(&[Role::Board, Role::Boards])? {
        Some(board) => vec![board],
        None => others.filter(|value| value.cell().is_none()).collect(),
    };
    if values.is_empty() {
        return Err(object.place.error("this object has no \"board\""));
    }
    let is_list = field(&[Role::Boards])?.is_some();
    let read = |size| values.iter().flat_map(|value| boards(value, size, is_list)).collect();
    Ok(with_goal(with_size(&sides, given, read)?, field(&[Role::Goal])?))
}
