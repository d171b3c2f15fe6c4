//! The rows of a table, each of which gives one board or one error.

use std::{ops::Range, sync::Arc};

use csv_core::ReadFieldResult;
use tilelab_core::{Goal, Shape};

use crate::{
    MAX_LINE_BYTES,
    entry::GoalChoice,
    error::{Line, Place, ReadError},
    header::{self, Columns},
    notes::{NoteKind, Notes},
    prose::without_comment,
    row::Row,
    shaping::{self, Shaping},
    symbols::{Cell, FEWEST_CELLS, is_space},
    values::{self, board_in},
};

/// The csv crate's parser, which tells where in a line each field is.
struct Splitter(csv_core::Reader);

impl Splitter {
    /// With the first of these delimiters that `text` has.
    fn for_text(text: &str) -> Option<Splitter> {
        let delimiter = *b"\t;,|".iter().find(|delimiter| text.as_bytes().contains(delimiter))?;
        Some(Splitter(csv_core::ReaderBuilder::new().delimiter(delimiter).build()))
    }

    /// The fields of part of a line, and whether the last is in a quote that is still open.
    fn split(&mut self, line: &Arc<Line>, span: Range<usize>) -> (Vec<Cell>, bool) {
        let (mut fields, mut start, mut byte) = (Vec::new(), span.start, span.start);
        let unquoted = &mut [0; 64];
        self.0.reset();
        while byte < span.end {
            let (result, length, _) =
                self.0.read_field(&line.text.as_bytes()[byte..span.end], unquoted);
            byte += length;
            if let ReadFieldResult::Field { .. } = result {
                fields.push(Cell::trimmed(line, start..byte - 1));
                start = byte;
            }
        }
        fields.push(Cell::trimmed(line, start..span.end));
        (fields, self.0.read_field(b"\n", unquoted).0 == ReadFieldResult::InputEmpty)
    }
}

pub(crate) struct Table {
    pub(crate) header: Arc<Line>,
    splitter: Splitter,
    columns: Columns,
}

impl Table {
    /// The table that `header` begins, unless it is only a title. `rows` gives the next line or two.
    pub(crate) fn under(
        header: &Arc<Line>,
        rows: impl FnOnce() -> Vec<Arc<Line>>,
        size: Option<Shape>,
        is_certain: bool,
    ) -> Option<Table> {
        let is_code = |text: &str| text.contains(['{', '=']) || text.starts_with('[');
        let text =
            Some(&header.text).filter(|it| it.contains(char::is_alphabetic) && !is_code(it))?;
        let mut splitter = Splitter::for_text(text)?;
        let (fields, false) = splitter.split(header, 0..text.len()) else { return None };
        let (names, rows) = (header::names_in(&fields)?, rows());
        let (sample, is_open) = splitter.split(rows.first()?, 0..rows[0].text.len());
        let columns = Columns::of(&names, &sample, size)?;
        // Words over a grid are a title, unless the grid is in quotes.
        let is_title = sample.len() == 1 || (!is_open && begin_grid(&rows));
        (is_certain || (!is_title && columns.have_shape(size))).then(|| Table {
            header: Arc::clone(header),
            splitter,
            columns,
        })
    }

    /// The fields of the row that `first` begins, and how many of the `following` lines it takes too.
    pub(crate) fn fields(
        &mut self,
        first: &Arc<Line>,
        mut following: impl Iterator<Item = Arc<Line>>,
    ) -> Result<(Vec<Cell>, usize), ReadError> {
        let (mut line, mut taken) = (Arc::clone(first), 0);
        loop {
            if let (fields, false) = self.splitter.split(&line, 0..line.text.len()) {
                return Ok((fields, taken));
            }
            let more = following.next().filter(|_| line.text.len() < MAX_LINE_BYTES);
            let more = more
                .ok_or_else(|| Place::new(first, 0).error("a quote in this row is never closed"))?;
            // A board that is written as a grid inside one field has its rows on lines of their own.
            (line, taken) = (line.with_text(format!("{}/{}", line.text, more.text)), taken + 1);
        }
    }

    /// The board in one row, with its goal.
    pub(crate) fn board(
        &self,
        mut fields: Vec<Cell>,
        given: Option<Shape>,
        notes: &mut Notes,
    ) -> Shaping {
        let Columns { count, board, goal, size } = &self.columns;
        let may_have_shifted = fields.len() < *count && board.len() + goal.len() > 1;
        self.align(&mut fields)?;
        let cells = |columns: &[usize]| Vec::from_iter(columns.iter().map(|&it| &fields[it]));
        let (board, goal, mut sides) = (cells(board), cells(goal), cells(size));
        sides.retain(|side| side.is_filled());
        let read = |size| vec![board_of_columns(&board, size)];
        let mut shaped = values::with_size(&sides, given, read)?.remove(0)?;
        // With no column for it, a goal's name may stand in any.
        let named = if goal.is_empty() { named_goal(&fields) } else { named_goal(goal.clone()) };
        shaped.entry.goal = match named {
            None if goal.iter().any(|cell| cell.is_filled()) => {
                let goal = board_of_columns(&goal, Some(shaped.shape()))?;
                Some(GoalChoice::Board(goal.entry.board))
            }
            named => named,
        };
        if may_have_shifted {
            notes.add(NoteKind::Layout, &shaped.entry.place, "this row has fewer fields than the header, and the last are taken as empty; if another is missing, put it back");
        }
        Ok(shaped)
    }

    /// Gives a row one field for each column.
    fn align(&self, fields: &mut Vec<Cell>) -> Result<(), ReadError> {
        let (line, count) = (Arc::clone(&fields[0].place.line), self.columns.count);
        while fields.len() > count && fields.pop_if(|last| !last.is_filled()).is_some() {}
        match (fields.len().saturating_sub(count), &self.columns.board[..]) {
            (0, _) => fields.resize(count, Cell::new(&line, line.text.len()..line.text.len())),
            // The delimiter is also between the tiles, and the board was not put in quotes.
            (more, &[column]) if self.columns.goal.is_empty() => {
                let whole = fields[column].span().start..fields[column + more].span().end;
                fields.splice(column..=column + more, [Cell::new(&line, whole)]);
            }
            _ => {
                let cause = format!("this row has {} fields, and the header {count}", fields.len());
                return Err(fields[count].place.error(cause));
            }
        }
        Ok(())
    }
}

/// Whether two lines begin a grid: their numbers are too short to be boards, and most in the second are new.
fn begin_grid(lines: &[Arc<Line>]) -> bool {
    let is_tile = |cell: &Cell| cell.number().is_some_and(|it| it.to_string().len() < FEWEST_CELLS);
    let rows = lines.iter().flat_map(|line| Row::split(line, 0..line.text.len()));
    let rows: Vec<Row> = rows.filter(|row| row.width > 1 && row.filled().all(is_tile)).collect();
    matches!(&rows[..], [top, next] if !next.mostly_repeats(top))
}

/// The board in one field, or in a field for each cell.
fn board_of_columns(fields: &[&Cell], size: Option<Shape>) -> Shaping {
    let first = fields[0];
    if !fields.iter().any(|field| field.is_filled()) {
        Err(first.place.error("the board of this row is empty"))
    } else if fields.len() == 1 {
        board_in(&Cell { length: without_comment(first.text()).len(), ..first.clone() }, size)
    } else {
        shaping::listed(fields, size, &first.place)
    }
}

fn named_goal<'a>(fields: impl IntoIterator<Item = &'a Cell>) -> Option<GoalChoice> {
    fields.into_iter().find_map(|field| Goal::from_name(field.text())).map(GoalChoice::Named)
}

/// A row of a table that has no header, in which one field is a board with slashes and another may name its goal.
pub(crate) fn without_header(
    line: &Arc<Line>,
    span: Range<usize>,
    size: Option<Shape>,
) -> Option<Shaping> {
    let (fields, is_open) = Splitter::for_text(&line.text[span.clone()])?.split(line, span);
    let mut boards = fields.iter().filter(|field| field.text().contains('/'));
    let board = boards.next().filter(|_| fields.len() > 1 && !is_open)?;
    // The slash of a date, or of `n/a`, has no row before it.
    board.text().split('/').next()?.trim().find(is_space)?;
    let mut shaped = board_in(board, size);
    shaped.iter_mut().for_each(|shaped| shaped.entry.goal = named_goal(&fields));
    Some(boards.next().map_or(shaped, |second| Err(second.place.error("this is either a second board or the goal of the first: put one board on a line, or head the columns \"board\" and \"goal\""))))
}
