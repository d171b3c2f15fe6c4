//! Boards whose rows share a line: `1 2 3/4 0 5`, alone, after an id or as a field of a table.

use std::{ops::Range, sync::Arc};

use tilelab_core::{Goal, MAX_CELLS, Shape};

use crate::{
    Entry, GoalChoice, ReadError,
    error::{Line, Place},
    row::{Row, is_quote, is_space, too_many_cells},
    shaping,
};

/// The parts of `span` between separators.
fn parts<'a>(
    line: &'a Line,
    span: Range<usize>,
    separators: &'a [char],
) -> impl Iterator<Item = Range<usize>> {
    let mut start = span.start;
    line.text[span].split(separators).map(move |part| {
        let span = start..start + part.len();
        start = span.end + 1;
        span
    })
}

/// The rows of a line, if it has a row separator. `;` and `|` are one where they end groups of cells.
pub(crate) fn rows(line: &Arc<Line>, span: Range<usize>) -> Result<Option<Vec<Row>>, ReadError> {
    let text = &line.text[span.clone()];
    let Some(separator) = ['/', ';', '|'].into_iter().find(|&separator| text.contains(separator))
    else {
        return Ok(None);
    };
    let (mut rows, mut cells) = (Vec::new(), 0);
    for part in parts(line, span.clone(), &[separator]) {
        let row = Row::split(line, part)?;
        cells += row.cells.len().max(1);
        if cells > 2 * MAX_CELLS {
            return Err(row.place.error(too_many_cells()));
        }
        rows.push(row);
    }
    if rows.last().is_some_and(|row| row.width() == 0) {
        rows.pop();
    }
    let are_groups = rows.len() > 1
        && rows.iter().all(|row| row.width() > 1)
        && Row::split(line, span)?.width() == rows.iter().map(Row::width).sum();
    if rows.is_empty() || (separator != '/' && !are_groups) {
        return Ok(None);
    }
    const MOST_SINGLE_DIGIT_ROWS: usize = 5;
    let digits: Option<Vec<Row>> = rows.iter().map(Row::spelled_out).collect();
    Ok(Some(digits.filter(|rows| rows.len() <= MOST_SINGLE_DIGIT_ROWS).unwrap_or(rows)))
}

/// The board that `rows` make, on their own or among other things on their line.
pub(crate) fn board(
    mut rows: Vec<Row>,
    span: Range<usize>,
    size: Option<Shape>,
    has_goal_column: bool,
) -> Result<Entry, ReadError> {
    let place = rows[0].place.clone();
    let whole = match shaping::grid(&rows, size) {
        Ok(board) => return Ok(Entry::new(board, &place)),
        Err(error) => error,
    };
    if let Some(entry) = from_fields(&place.line, span, size, has_goal_column) {
        return entry;
    }
    // `1 1 2 3/4 0 5` is an id and a board. `1 2 3 6/4 0 5` is not, and nor is `6 1 2 3/4 0 5`,
    // whose first number could be a tile of a wider board that lacks others.
    let first = rows[0].filled().next().and_then(|cell| cell.tile());
    let is_repeated = rows.iter().flat_map(Row::tiles).skip(1).any(|tile| Some(tile) == first);
    let is_too_large = first.is_none_or(|id| id as usize >= rows.len() * rows[0].width());
    rows[0] = rows[0].without_id();
    match shaping::grid(&rows, size) {
        Ok(board) if rows.len() > 1 && (is_repeated || is_too_large) => {
            Ok(Entry::new(board, &place))
        }
        _ => Err(whole),
    }
}

/// A line of a table in which one field is the board. Another may be its goal; the rest are notes.
fn from_fields(
    line: &Arc<Line>,
    span: Range<usize>,
    size: Option<Shape>,
    has_goal_column: bool,
) -> Option<Result<Entry, ReadError>> {
    let text = |field: &Range<usize>| {
        line.text[field.clone()].trim_matches(|c| is_space(c) || is_quote(c))
    };
    let fields: Vec<Range<usize>> = parts(line, span, &[',', ';', '\t']).take(64).collect();
    let is_board = |field: &&Range<usize>| text(field).contains('/');
    let spaced = |field: &Range<usize>| {
        text(field).split('/').next().is_some_and(|row| row.trim().contains(is_space))
    };
    let boards: Vec<&Range<usize>> = fields.iter().filter(is_board).collect();
    if fields.len() < 2 || !spaced(boards.first()?) {
        return None;
    }
    let read = |field: &Range<usize>| {
        let place = Place::new(line, field.start);
        let rows = rows(line, field.clone())?.ok_or_else(|| place.error("this is not a board"))?;
        shaping::grid(&rows, size).map(|board| Entry::new(board, &place))
    };
    let goal = match boards[1..] {
        [] => Ok(fields.iter().find_map(|field| Goal::from_name(text(field))).map(GoalChoice::Named)),
        [goal] if has_goal_column => read(goal).map(|goal| Some(GoalChoice::Board(goal.board))),
        _ => Err(Place::new(line, boards[1].start).error(
            "this is either a second board or the goal of the first: put one board on a line, or head the columns \"board\" and \"goal\"",
        )),
    };
    Some(read(boards[0]).and_then(|entry| Ok(Entry { goal: goal?, ..entry })))
}
