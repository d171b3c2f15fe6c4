//! The rows of a table, each of which gives one board or one error.

use csv_core::ReadFieldResult;
use tilelab_core::{Goal, Shape};

use crate::{
    MAX_FIELD_LINES, MAX_LINE_BYTES, MAX_LINES_AHEAD,
    chunks::{FOREVER, PAUSE},
    entry::{Entry, GoalChoice},
    header::{self, Columns},
    notes::{NoteKind, Notes},
    prose::{is_empty, without_comment},
    row::Row,
    shaping::{self, ONE_PER_LINE, natural_shape},
    span::{Result, Span, bail},
    symbols::{Cell, is_space},
    text::Lines,
    values::{self, is_clearly_a_board},
};

/// The csv crate's parser, which tells where in a line each field is.
struct Splitter(csv_core::Reader);

impl Splitter {
    /// With the first of these delimiters that `text` has.
    fn for_text(text: &str) -> Option<Splitter> {
        let delimiter = *b"\t;,|".iter().find(|delimiter| text.as_bytes().contains(delimiter))?;
        Some(Splitter(csv_core::ReaderBuilder::new().delimiter(delimiter).build()))
    }

    /// The fields of `text`, unless the last is in a quote that is still open.
    fn split(&mut self, text: &Span) -> Option<Vec<Cell>> {
        let (mut fields, mut start, mut byte, unquoted) = (Vec::new(), 0, 0, &mut [0; 64]);
        self.0.reset();
        while byte < text.len() {
            let (result, length, _) = self.0.read_field(&text.as_bytes()[byte..], unquoted);
            byte += length;
            if let ReadFieldResult::Field { .. } = result {
                fields.push(Cell::trimmed(text, &text[start..byte - 1]));
                start = byte;
            }
        }
        fields.push(Cell::trimmed(text, &text[start..]));
        (self.0.read_field(b"\n", unquoted).0 != ReadFieldResult::InputEmpty).then_some(fields)
    }
}

pub(crate) struct Table {
    pub(crate) header: Span,
    splitter: Splitter,
    columns: Columns,
    size: Option<Shape>,
}

impl Table {
    /// The table that `header` begins, unless it is only a title.
    pub(crate) fn under(
        header: &Span,
        lines: &mut Lines,
        size: Option<Shape>,
        is_certain: bool,
    ) -> Option<Table> {
        let is_code = header.contains(['{', '=']) || header.starts_with('[');
        header.find(char::is_alphabetic).filter(|_| !is_code)?;
        let mut splitter = Splitter::for_text(header)?;
        let names = header::names_in(&splitter.split(header)?)?;
        let mut indices = 0..MAX_LINES_AHEAD;
        let next_row = |patience| {
            let lines = indices.by_ref().map_while(|index| lines.peek(index, patience));
            lines.flatten().find(|line| !is_empty(without_comment(line)))
        };
        // A first row that is typed must not wait long for a second.
        let rows: Vec<Span> = [FOREVER, PAUSE].into_iter().map_while(next_row).collect();
        let sample = splitter.split(rows.first()?);
        // Words are a title over a grid, unless that is in quotes, or over one board with more commas.
        let is_one_board =
            || values::board_in(&rows[0], size).is_ok_and(|it| is_clearly_a_board(&it));
        let is_title = sample.as_ref().map(Vec::len).is_some_and(|fields| {
            fields == 1 || header::begin_grid(&rows) || (fields > names.len() && is_one_board())
        });
        let columns = Columns::of(&names, &sample.unwrap_or_default(), size)?;
        let is_table = is_certain || (!is_title && columns.are_credible(&names, size));
        is_table.then(|| Table { header: header.clone(), splitter, columns, size })
    }

    /// The fields of the row that `first` begins, which a quote may carry over more `lines`.
    fn fields(&mut self, first: &Span, lines: &mut Lines) -> Result<Vec<Cell>> {
        if let Some(fields) = self.splitter.split(first) {
            return Ok(fields);
        }
        let mut row = first.to_string();
        for index in 0..MAX_FIELD_LINES - 1 {
            let next = lines.peek(index, FOREVER).filter(|_| row.len() < MAX_LINE_BYTES);
            // A stray quote must not swallow the rows after it.
            let Some(next) = next.and_then(Result::ok).filter(|it| !self.is_whole_row(it)) else {
                break;
            };
            // A board that is written as a grid inside one field has its rows on lines of their own.
            row = row + "/" + &next;
            // Trying the new line alone keeps a quote that is never closed from costing much.
            let is_closed = self.splitter.split(&next.with_text(format!("\"{}", &*next))).is_some();
            if is_closed && let Some(fields) = self.splitter.split(&first.with_text(row.clone())) {
                lines.queue.drain(..=index);
                return Ok(fields);
            }
        }
        bail!(first, "a quote in this row is never closed")
    }

    fn is_whole_row(&mut self, line: &Span) -> bool {
        let fields = self.splitter.split(line).filter(|fields| fields.len() == self.columns.count);
        let board = fields.map(|fields| picked(&fields, &self.columns.board, line));
        board.is_some_and(|it| {
            board_in_columns(&it, self.size).is_ok_and(|it| is_clearly_a_board(&it))
        })
    }

    /// The board in the row that `line` begins, with its goal.
    pub(crate) fn board(
        &mut self,
        line: &Span,
        lines: &mut Lines,
        notes: &mut Notes,
    ) -> Result<Entry> {
        let mut fields = self.fields(line, lines)?;
        let Columns { count, board, goal, size, rival } = &self.columns;
        let may_have_shifted = fields.len() < *count && board.len() + goal.len() > 1;
        self.align(&mut fields)?;
        let [board, goal] = [board, goal].map(|it| picked(&fields, it, line));
        let sides = size.map(|column| Some(&fields[column?]).filter(|side| side.is_filled()));
        let size = values::size(sides, self.size, || board_in_columns(&board, self.size).ok())?;
        let has_shape_of_columns = board.cells.len() > 1 && sides.iter().all(Option::is_none);
        let size = size.or(natural_shape(board.cells.len()).filter(|_| has_shape_of_columns));
        let mut entry = board_in_columns(&board, size)?;
        entry.goal = named_goal(if goal.cells.is_empty() { &fields } else { &goal.cells });
        entry.rival = rival.map(|column| fields[column].text.clone());
        if let (Some(named), []) = (&entry.goal, &goal.cells[..]) {
            notes.add(NoteKind::Goal, line, format!("the field {named} is taken as the goal; if it is not, add an empty column named goal"));
        } else if entry.goal.is_none() && goal.width > 0 {
            let goal = board_in_columns(&goal, Some(entry.board.shape()))?;
            entry.goal = Some(GoalChoice::Board(goal.board));
        }
        if may_have_shifted {
            notes.add(NoteKind::Layout, &entry.place, "this row has fewer fields than the header, and the last are taken as empty; if another is missing, put it back");
        }
        Ok(entry)
    }

    /// Gives a row one field for each column.
    fn align(&self, fields: &mut Vec<Cell>) -> Result<()> {
        let (first, count, found) = (fields[0].text.clone(), self.columns.count, fields.len());
        let gap = Cell::new(first.part(&first.line.text[first.line.text.len()..]));
        while fields.len() > count && fields.pop_if(|last| !last.is_filled()).is_some() {}
        match (fields.len().saturating_sub(count), &self.columns.board[..]) {
            (0, _) => fields.resize(count, gap),
            // The delimiter is also between the tiles, and the board was not put in quotes.
            (more, &[board]) if self.columns.goal.is_empty() => {
                let (start, end) = (fields[board].text.start, fields[board + more].text.end);
                fields.splice(board..=board + more, [Cell::new(Span { start, end, ..first })]);
            }
            _ => bail!(fields[count].text, "this row has {found} fields, and the header {count}"),
        }
        Ok(())
    }
}

fn picked(fields: &[Cell], columns: &[usize], line: &Span) -> Row {
    Row::enclosed(columns.iter().map(|&column| fields[column].clone()).collect(), line)
}

/// The board in one field, or in a field for each cell.
fn board_in_columns(row: &Row, size: Option<Shape>) -> Result<Entry> {
    match &row.cells[..] {
        [first, ..] if row.width == 0 => bail!(first.text, "the board of this row is empty"),
        [Cell { text, .. }] => values::board_in(&text.part(without_comment(text)), size),
        _ => shaping::flat(row, size),
    }
}

/// With no column for it, a goal's name may stand in any.
fn named_goal(fields: &[Cell]) -> Option<GoalChoice> {
    fields.iter().find_map(|field| Goal::from_name(&field.text)).map(GoalChoice::Named)
}

/// A row of a table that has no header, in which one field is a board with slashes.
pub(crate) fn without_header(text: &Span, size: Option<Shape>) -> Option<Result<Entry>> {
    let fields = Splitter::for_text(text)?.split(text).filter(|fields| fields.len() > 1)?;
    let mut boards = fields.iter().map(|field| &field.text).filter(|text| text.contains('/'));
    let board = boards.next()?;
    // The slash of a date, or of `n/a`, has no row before it.
    board.split('/').next()?.trim().find(is_space)?;
    let two = format!("this is either a second board or the goal of the first: {ONE_PER_LINE}");
    let entry = values::board_in(board, size).map(|it| Entry { goal: named_goal(&fields), ..it });
    Some(boards.next().map_or(entry, |second| Err(second.error(two))))
}
