//! What each line is, by its own syntax alone, or by the header above it.

use std::{mem::take, time::Duration};

use tilelab_core::{Goal, Shape};

use crate::{
    ahead::{Ahead, Item, Kind},
    brackets::{self, Value},
    chunks::FOREVER,
    entry::{Entry, InputFormat},
    notes::{NoteKind, Notes},
    prose::{self, Role, is_empty, is_goal_label, without_comment},
    row::Row,
    shaping::{self, natural_shape},
    span::{Result, Span, bail},
    symbols::{Cell, WHOLE_TOKEN, is_padding, is_space, number},
    table::{self, Table},
    text::Lines,
    values::{self, board_in},
};

const ROWS_AT_A_TIME: usize = 32;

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
    /// Takes the next line, if it comes within `patience`. Only one that `is_before_boards` can be a header.
    pub(crate) fn read(&mut self, patience: Duration, is_before_boards: bool) {
        let enough = 2 * self.ahead.items.len() + ROWS_AT_A_TIME;
        self.ahead.silence = None;
        while let Some(line) = self.lines.next(patience) {
            if let Err(error) = line.and_then(|line| self.classify(&line, is_before_boards)) {
                self.push(Kind::Boards(vec![Err(error.clone())]), &error.place);
            }
            // A row needs those after it, and taking them together saves parsing it again for each.
            let is_row = matches!(self.ahead.items.back(), Some(Item { kind: Kind::Row(_), .. }));
            if !is_row || self.lines.queue.is_empty() || self.ahead.items.len() >= enough {
                return;
            }
        }
        self.ahead.silence = Some(if self.lines.is_ended { FOREVER } else { patience });
    }

    fn push(&mut self, kind: Kind, place: &Span) -> &mut Item {
        let is_after_blank_line = take(&mut self.ahead.ends_in_blank_line);
        let item = Item { kind, place: place.clone(), is_after_blank_line, is_labelled: false };
        self.ahead.items.push_back_mut(item)
    }

    fn classify(&mut self, line: &Span, is_before_boards: bool) -> Result<()> {
        let text = line.part(without_comment(line));
        // In a table, only a whole line can be a comment.
        if is_empty(&text) && (self.table.is_none() || text.trim().is_empty() || text == *line) {
            self.ahead.ends_in_blank_line |= line.chars().all(is_padding);
            let comment = line[text.len()..].trim_start_matches(['#', '/']);
            if comment.matches(char::is_numeric).count() > 1 && prose::looks_like_a_board(comment) {
                self.notes.add(NoteKind::Skipped, line, "this is passed over as a comment, but looks like a board; if it is one, remove the mark before it");
            }
        } else if let Some(table) = &mut self.table {
            if **line != *table.header {
                let board = table.board(line, &mut self.lines, &mut self.notes);
                self.push(Kind::Boards(vec![board]), line);
            }
        } else if is_before_boards && let Some(table) = self.table_under(line)? {
            self.table = Some(table);
        } else if let Some(board) = self.with_arrow(&text) {
            self.push(Kind::Boards(vec![board]), line);
        } else if let Some(list) = brackets::start(&text) {
            self.bracketed(&Span { end: line.end, ..text.part(list) })?;
        } else {
            self.unbracketed(&text)?;
        }
        Ok(())
    }

    /// The table that `header` begins, if it does. Only titles and a goal may stand above one.
    fn table_under(&mut self, header: &Span) -> Result<Option<Table>> {
        let is_certain = self.format == InputFormat::Table;
        let above = self.ahead.items.iter().map(|item| &item.kind);
        let has_data_above = above.take_while(|it| !matches!(it, Kind::Goal(_))).any(Kind::is_data);
        if has_data_above || !(is_certain || self.format == InputFormat::Auto) {
            return Ok(None);
        }
        let table = Table::under(header, &mut self.lines, self.size, is_certain);
        if is_certain && table.is_none() {
            self.lines.give_up();
            bail!(
                header,
                "this is not a header with a column named board, or with one for each cell"
            );
        }
        Ok(table)
    }

    /// A board and its goal, as in `283164705 -> 123804765`.
    fn with_arrow(&self, text: &Span) -> Option<Result<Entry>> {
        text.find(['>', '→'])?;
        let (before, after) = ["->", "→", "=>"].iter().find_map(|arrow| text.split_once(arrow))?;
        let start = Cell::trimmed(text, before.rsplit(':').next()?).text;
        let goal = Value::Scalar(Cell::trimmed(text, after));
        let board = board_in(&start, self.size).and_then(|start| {
            Ok(Entry { goal: Some(values::goal(&goal, Some(start.board.shape()))?), ..start })
        });
        (board.is_ok() || prose::looks_like_a_board(&start)).then_some(board)
    }

    fn unbracketed(&mut self, text: &Span) -> Result<()> {
        let ((label, rest), place) = (split_label(text)?, &text.part(text.trim_start()));
        let (is_labelled, name) = (rest.start > 0, rest.trim_matches(is_padding));
        if is_labelled && is_goal_label(label) {
            self.push(Kind::Goal(Goal::from_name(name)), place);
            if name.is_empty() || Goal::from_name(name).is_some() {
                return Ok(());
            }
        }
        let kind = match is_labelled.then(|| (label.parse::<Shape>(), name.parse::<Shape>())) {
            Some((Ok(size), _)) if name.is_empty() => Kind::Size(size),
            Some((Ok(size), _)) => Kind::Boards(vec![board_in(&rest, self.size.or(Some(size)))]),
            Some((_, Ok(size))) => Kind::Size(size),
            _ => self.cells(&rest)?,
        };
        self.push(kind, place).is_labelled = is_labelled;
        Ok(())
    }

    fn cells(&self, text: &Span) -> Result<Kind> {
        if let Some(rows) = Row::split_into_rows(text)? {
            let in_table = |error| table::without_header(text, self.size).unwrap_or(Err(error));
            let board = shaping::rows_after_id(&rows, self.size).or_else(in_table);
            // The slash may be in a title, a date, or one faulty cell as in `n/a,2,3`.
            let cells = rows.iter().flat_map(Row::filled);
            let words = cells.clone().filter(|it| it.number.is_none_or(|year| year > 1900)).count();
            let is_text = match &rows[..] {
                [_, _] if words > 1 => true,
                [_, month, _] if month.width == 1 => words > 0,
                _ => 2 * words >= cells.count(),
            };
            if board.is_ok() || !is_text {
                return Ok(Kind::Boards(vec![board]));
            }
        }
        let row = Row::split(text)?;
        // "Size: 3" and "Year: 2026" are titles, but "start: 123405" is a board.
        let is_setting = text.start > 0 && row.only().is_some_and(|it| it.text.len() < WHOLE_TOKEN);
        let is_positions = || text.line.text.to_lowercase().contains("positions for each tile");
        Ok(match row.width {
            _ if row.numbers().next().is_none() && is_positions() => Kind::Positions,
            1.. if !is_setting => Kind::Row(row),
            _ => Kind::Text,
        })
    }

    /// The list that `text` begins with, with as many more lines as it takes to close it.
    fn bracketed(&mut self, text: &Span) -> Result<()> {
        // A missing bracket must not swallow the boards after it.
        let is_board = |line: &Span| {
            let board = (!line.starts_with(is_space)).then(|| board_in(line, self.size));
            matches!(board, Some(Ok(entry)) if entry.board.shape().cells() > 1)
        };
        let more = |is_after_value: bool| match self.lines.peek(0, FOREVER)? {
            Ok(line) if is_after_value && is_board(&line) => None,
            _ => self.lines.next(FOREVER),
        };
        let mut all = brackets::parse(text.clone(), more)?;
        if let Some(Cell { text, .. }) = all.iter().find_map(Value::cell) {
            bail!(text, "{:?} follows the board, and is not part of it", &**text);
        }
        // The name of the first value stands before `text`.
        match (prose::names_goal(&text.line.text[..text.start]), &all[..]) {
            (true, [_]) => _ = self.push(Kind::Goal(None), text),
            (true, [_, ..]) => {
                let goal = all.remove(0);
                all.push(Value::Field(Role::Goal, Box::new(goal)));
            }
            _ => {}
        }
        let kind = self.value(&values::unwrapped(all, text));
        self.push(kind, text);
        Ok(())
    }

    /// What a value in brackets is. A lone board of one row gets a note if it may be meant otherwise.
    fn value(&mut self, value: &Value) -> Kind {
        // A short list on one line may be one row of a grid.
        let is_short = |it: &Cell| it.text.len() < 3 || it.number == Some(0);
        let is_tile = |it: &Cell| is_short(it) && it.text.line.number == value.place().line.number;
        let is_flat = match values::as_row(value) {
            Some(row) if row.width > 1 && row.cells.iter().all(is_tile) => return Kind::Row(row),
            row => row.is_some(),
        };
        let boards = values::boards(value, self.size, self.format == InputFormat::List);
        if let ([Ok(Entry { board, place, .. })], None) = (&boards[..], self.size)
            && let shape = board.shape()
            && shape.rows() == 1
        {
            if is_flat {
                self.notes.add(NoteKind::Layout, place, format!("each digit is taken as a tile of a {shape} board; if cells are missing, put them back"));
            } else if let Some(other) = natural_shape(shape.cells()).filter(|&it| it != shape) {
                self.notes.add(NoteKind::Layout, place, format!("this is taken as one row, a {shape} board; for a list that holds one {other} board, use --input-format list"));
            }
        }
        Kind::Boards(boards)
    }
}

/// What stands before the board on a line, such as `Case 1:`, `start =` or `goal`, and the rest.
fn split_label(text: &Span) -> Result<(&str, Span)> {
    if let Some((label, rest)) = text.rsplit_once([':', '='])
        && Row::split(&text.part(label))?.numbers().count() <= 1
    {
        return Ok((label, text.part(rest)));
    }
    let is_word = |word: &str| !word.contains(char::is_numeric) && number(word).is_none();
    let is_in_label = |word: &&str| is_word(word.trim()) && Goal::from_name(word.trim()).is_none();
    let end = text.split_inclusive(is_padding).take_while(is_in_label).map(str::len).sum();
    let (label, rest) = text.split_at(if end > 0 && is_goal_label(&text[..end]) { end } else { 0 });
    Ok((label, text.part(rest)))
}
