//! What each line is, by its own syntax alone, or by the header above it.

use std::{
    mem::{replace, take},
    ops::Range,
    sync::Arc,
    time::Duration,
};

use tilelab_core::{Goal, Shape};

use crate::{
    MAX_FIELD_LINES, MAX_LINES_AHEAD,
    ahead::{Ahead, Item, Kind},
    brackets::{self, Value},
    chunks::{FOREVER, PAUSE},
    entry::InputFormat,
    error::{Line, Place, ReadError},
    notes::{NoteKind, Notes},
    prose::{self, is_empty, is_goal_label, without_comment},
    row::Row,
    shaping::{self, Shaping},
    symbols::{Cell, Content, WHOLE_TOKEN, is_padding, is_space},
    table::{self, Table},
    text::Lines,
    values::{self, board_in},
};

/// Makes items of lines.
pub(crate) struct Items<'a> {
    pub(crate) lines: Lines<'a>,
    pub(crate) ahead: Ahead,
    pub(crate) notes: Notes,
    pub(crate) size: Option<Shape>,
    pub(crate) format: InputFormat,
    pub(crate) table: Option<Table>,
}

impl Items<'_> {
    /// Takes the next line, if it comes within `patience`. Only one above the first board `may_be_header`.
    pub(crate) fn take_line(&mut self, patience: Duration, may_be_header: bool) -> bool {
        let Some(line) = self.lines.next(patience) else {
            // That the input has ended is news too, but only once.
            return self.lines.is_ended && !replace(&mut self.ahead.ends_input, true);
        };
        if let Err(error) = line.and_then(|line| self.classify(&line, may_be_header)) {
            self.push(Kind::Boards(vec![Err(error.clone())]), error.place);
        }
        true
    }

    fn push(&mut self, kind: Kind, place: Place) -> &mut Item {
        let is_after_blank_line = take(&mut self.ahead.ends_in_blank_line);
        let item = Item { kind, place, is_after_blank_line, is_labelled: false };
        self.ahead.items.push_back_mut(item)
    }

    fn classify(&mut self, line: &Arc<Line>, may_be_header: bool) -> Result<(), ReadError> {
        let text = without_comment(&line.text);
        let place = Place::new(line, text.len() - text.trim_start().len());
        // In a table, only a whole line can be a comment.
        if is_empty(text) && (self.table.is_none() || text.trim().is_empty() || text == line.text) {
            self.ahead.ends_in_blank_line |= line.text.chars().all(is_padding);
            let comment = line.text[text.len()..].trim_start_matches(['#', '/']);
            if comment.matches(|c: char| c.is_ascii_digit()).count() > 1
                && prose::looks_like_a_board(comment)
            {
                self.notes.add(NoteKind::Skipped, &place, "this is passed over as a comment, but looks like a board; if it is one, remove the mark before it");
            }
        } else if let Some(table) = &mut self.table {
            if line.text != table.header.text {
                let following = (0..MAX_FIELD_LINES - 1)
                    .map_while(|index| self.lines.peek(index, FOREVER)?.ok());
                let (fields, taken) = table.fields(line, following)?;
                self.lines.queue.drain(..taken);
                let board = table.board(fields, self.size, &mut self.notes)?;
                self.push(Kind::Boards(vec![Ok(board)]), place);
            }
        } else if !(may_be_header && self.begin_table(line)?) {
            match (self.with_arrow(line, text), brackets::start(text)) {
                (Some(board), _) => _ = self.push(Kind::Boards(board), place),
                (None, Some(byte)) => self.bracketed(Place::new(line, byte))?,
                (None, None) => self.unbracketed(place, text)?,
            }
        }
        Ok(())
    }

    /// Whether `header` begins a table.
    fn begin_table(&mut self, header: &Arc<Line>) -> Result<bool, ReadError> {
        let is_certain = self.format == InputFormat::Table;
        let rows = || {
            // A first row that is typed must not wait long for a second.
            let mut indices = 0..MAX_LINES_AHEAD;
            let next_row = |patience| {
                let lines = indices.by_ref().map_while(|index| self.lines.peek(index, patience));
                lines.flatten().find(|line| !is_empty(without_comment(&line.text)))
            };
            [FOREVER, PAUSE].into_iter().map_while(next_row).collect()
        };
        self.table = Table::under(header, rows, self.size, is_certain);
        if is_certain && self.table.is_none() {
            self.lines.queue.clear();
            self.lines.is_ended = true;
            return Err(Place::new(header, 0).error(
                "this is not a header with a column named board, or with one for each cell",
            ));
        }
        Ok(self.table.is_some())
    }

    /// A board and its goal, as in `283164705 -> 123804765`.
    fn with_arrow(&self, line: &Arc<Line>, text: &str) -> Option<Vec<Shaping>> {
        text.find(['>', '→'])?;
        let (before, after) = ["->", "→", "=>"].iter().find_map(|arrow| text.split_once(arrow))?;
        let start = before.rfind(':').map_or(0, |colon| colon + 1);
        let board = board_in(&Cell::trimmed(line, start..before.len()), self.size).ok()?;
        let goal = Cell::trimmed(line, text.len() - after.len()..text.len());
        Some(values::with_goal(vec![Ok(board)], Some(&Value::Scalar(goal))))
    }

    fn unbracketed(&mut self, place: Place, text: &str) -> Result<(), ReadError> {
        let line = &place.line;
        let (label, start) = label_of(line, text)?;
        let (rest, span) = (text[start..].trim_matches(is_padding), start..text.len());
        if is_goal_label(label) {
            self.push(Kind::Goal(Goal::from_name(rest)), place.clone());
            if rest.is_empty() || Goal::from_name(rest).is_some() {
                return Ok(());
            }
        }
        let kind = match (start > 0).then(|| (label.parse::<Shape>(), rest.parse::<Shape>())) {
            Some((Ok(size), _)) if rest.is_empty() => Kind::Size(size),
            Some((Ok(size), _)) => {
                Kind::Boards(vec![board_in(&Cell::new(line, span), self.size.or(Some(size)))])
            }
            Some((_, Ok(size))) => Kind::Size(size),
            _ => self.cells(line, span)?,
        };
        self.push(kind, place).is_labelled = start > 0;
        Ok(())
    }

    fn cells(&self, line: &Arc<Line>, span: Range<usize>) -> Result<Kind, ReadError> {
        if let Some(rows) = Row::split_into_rows(line, span.clone())? {
            let is_dated = |row: &Row| {
                row.numbers().count() < row.width || row.numbers().any(|year| year > 1900)
            };
            let is_date = rows.len() == 3 && rows[1].width == 1 && rows.iter().any(is_dated);
            let is_data = !is_date
                && 2 * rows.iter().flat_map(Row::numbers).count()
                    > rows.iter().map(|row| row.width).sum();
            let in_table =
                |error| table::without_header(line, span.clone(), self.size).unwrap_or(Err(error));
            let board = shaping::rows_after_id(rows, self.size).or_else(in_table);
            // The slash may be in a date, or in one faulty cell as in `n/a,2,3`.
            if is_data || board.is_ok() {
                return Ok(Kind::Boards(vec![board]));
            }
        }
        let row = Row::split(line, span.clone())?;
        // "Size: 3" and "Year: 2026" are titles, but "start: 123405" is a board.
        let is_setting = span.start > 0 && row.only().is_some_and(|cell| cell.length < WHOLE_TOKEN);
        Ok(match row.width {
            _ if !row.is_data() && line.text.to_lowercase().contains("positions for each tile") => {
                Kind::Positions
            }
            1.. if !is_setting => Kind::Row(row),
            _ => Kind::Text,
        })
    }

    /// The list that opens at `place`, with as many more lines as it takes to close it.
    fn bracketed(&mut self, place: Place) -> Result<(), ReadError> {
        let mut more = |after_value: bool| {
            // A missing bracket must not swallow the boards after it.
            let next = self.lines.peek(0, FOREVER)?;
            let is_cut = after_value && next.is_ok_and(|line| is_board_alone(&line, self.size));
            if is_cut { None } else { self.lines.next(FOREVER) }
        };
        let mut all = brackets::parse(&place.line, place.byte..place.line.text.len(), &mut more)?;
        if let Some(cell) = all.items.iter().find_map(Value::cell) {
            return Err(cell
                .place
                .error(format!("{:?} follows the board, and is not part of it", cell.text())));
        }
        if prose::names_goal(&place.line.text[..place.byte]) {
            if all.items.len() == 1 && all.fields.is_empty() {
                self.push(Kind::Goal(None), place.clone());
            } else if !all.items.is_empty() {
                all.fields.push(("goal".into(), all.items.remove(0)));
            }
        }
        let value = values::unwrapped(all);
        // A short list on one line may be one row of a grid.
        let is_tile = |cell: &Cell| {
            (cell.length < 3 || cell.number() == Some(0))
                && cell.place.line.number == place.line.number
        };
        let row =
            values::as_row(&value).filter(|row| row.width > 1 && row.cells.iter().all(is_tile));
        let kind = row.map_or_else(|| Kind::Boards(self.boards(&value)), Kind::Row);
        self.push(kind, place);
        Ok(())
    }

    /// The boards in brackets, with notes if there is one and it has only one row.
    fn boards(&mut self, value: &Value) -> Vec<Shaping> {
        let boards = values::boards(value, self.size, self.format == InputFormat::List);
        let ([Ok(shaped)], None) = (&boards[..], self.size) else { return boards };
        let shape = shaped.shape();
        if shape.rows() > 1 {
            return boards;
        }
        if matches!(value, Value::List(list) if matches!(list.items[..], [Value::Scalar(_)])) {
            self.notes.add(NoteKind::Layout, value.place(), format!("each digit is taken as a tile of a {shape} board; if cells are missing, put them back"));
        }
        if let Some(flat) = shaping::natural_shape(shape.cells()).filter(|&flat| flat != shape) {
            self.notes.add(NoteKind::Layout, value.place(), format!("this is taken as one row, a {shape} board; for a list that holds one {flat} board, use --input-format list"));
        }
        boards
    }
}

fn is_board_alone(line: &Arc<Line>, size: Option<Shape>) -> bool {
    let text = Cell::new(line, 0..line.text.len());
    !line.text.starts_with(is_space) && board_in(&text, size).is_ok_and(|it| it.shape().cells() > 1)
}

/// What stands before the board on a line, such as `Case 1:`, `start =` or `goal`, and where the rest begins.
fn label_of<'a>(line: &Arc<Line>, text: &'a str) -> Result<(&'a str, usize), ReadError> {
    if let Some(end) = text.rfind([':', '='])
        && Row::split(line, 0..end)?.numbers().count() <= 1
    {
        return Ok((&text[..end], end + 1));
    }
    let is_in_label = |word: &&str| {
        !word.contains(|c: char| c.is_ascii_digit())
            && (word.chars().all(is_padding) || Content::of(word.trim()) == Content::Word)
            && Goal::from_name(word.trim()).is_none()
    };
    let end = text.split_inclusive(is_padding).take_while(is_in_label).map(str::len).sum();
    Ok(if end > 0 && is_goal_label(&text[..end]) { (&text[..end], end) } else { ("", 0) })
}
