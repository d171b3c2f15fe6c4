//! Says what each line is, and lets the reader look ahead.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use tilelab_core::{Goal, Shape};

use crate::{
    ReadError,
    brackets::{self, List, Parser, Value},
    columns::Columns,
    error::{Line, Place},
    lines::Lines,
    nested::{self, Entries},
    one_line,
    row::{Row, is_quote, is_space},
    shaping,
};

#[derive(Debug)]
pub(crate) enum Kind {
    /// Cells, whose meaning depends on the lines round them.
    Row(Row),
    /// Boards that show their own shape, or errors.
    Boards(Entries),
    /// The word "goal", with a goal's name or else before a board.
    Goal(Option<Goal>),
    /// A title, a header or rubbish.
    Text,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) kind: Kind,
    pub(crate) place: Place,
    pub(crate) blank_lines_before: usize,
}

/// How long to wait for a line of live input. A file never keeps anybody waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wait {
    Forever,
    /// Forever, but only briefly after a blank line, which is how a person ends a grid.
    UntilBlankLine,
    /// Long enough for the rest of something that was pasted or piped.
    Briefly,
    Never,
}

pub(crate) struct Items<'a> {
    pub(crate) lines: Lines<'a>,
    pub(crate) size: Option<Shape>,
    ahead: VecDeque<Item>,
    /// A line that was read in search of a closing bracket, and turned out to be a new board.
    returned: Option<Arc<Line>>,
    blank_lines: usize,
    columns: Columns,
}

pub(crate) fn is_goal_label(label: &str) -> bool {
    let label = label.to_lowercase();
    let mut words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_noun = |word: &str| {
        ["state", "board", "grid", "position", "positions", "configuration"].contains(&word)
    };
    let is_goal = |word: &str| {
        let rest =
            ["goal", "target", "final", "end"].iter().find_map(|goal| word.strip_prefix(goal));
        rest.is_some_and(|rest| rest.is_empty() || is_noun(rest))
    };
    words.next().is_some_and(is_goal) && words.all(is_noun)
}

/// The border of a drawn table, such as `+---+---+`.
fn is_rule(text: &str) -> bool {
    (text.contains("---") || text.contains("===")) && text.chars().all(|c| "+-=|: ".contains(c))
}

impl<'a> Items<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Items<'a> {
        Items {
            lines,
            size: None,
            ahead: VecDeque::new(),
            returned: None,
            blank_lines: 0,
            columns: Columns::default(),
        }
    }

    pub(crate) fn next(&mut self) -> Option<Item> {
        self.peek(0, Wait::Forever)?;
        self.ahead.pop_front()
    }

    /// The item after `index` others, if it comes in time.
    pub(crate) fn peek(&mut self, index: usize, wait: Wait) -> Option<&Item> {
        const BRIEFLY: Duration = Duration::from_millis(50);
        while self.ahead.len() <= index {
            let patience = match wait {
                Wait::Never => Some(Duration::ZERO),
                Wait::Briefly => Some(BRIEFLY),
                Wait::UntilBlankLine => (self.blank_lines > 0).then_some(BRIEFLY),
                Wait::Forever => None,
            };
            if self.returned.is_none()
                && patience.is_some_and(|patience| !self.lines.is_ready(patience))
            {
                return None;
            }
            let line = self.next_line()?;
            if let Err(error) = line.and_then(|line| self.classify(&line)) {
                self.push(Kind::Boards(vec![Err(error)]), self.lines.here());
            }
        }
        self.ahead.get(index)
    }

    pub(crate) fn peek_row(&mut self, index: usize, wait: Wait) -> Option<&Row> {
        if let Kind::Row(row) = &self.peek(index, wait)?.kind { Some(row) } else { None }
    }

    pub(crate) fn next_row(&mut self) -> Option<Row> {
        self.peek_row(0, Wait::Forever)?;
        if let Kind::Row(row) = self.next()?.kind { Some(row) } else { None }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.ahead.is_empty() && self.returned.is_none() && self.lines.is_exhausted()
    }

    fn next_line(&mut self) -> Option<Result<Arc<Line>, ReadError>> {
        self.returned.take().map(Ok).or_else(|| self.lines.next())
    }

    fn push(&mut self, kind: Kind, place: Place) {
        let blank_lines_before = std::mem::take(&mut self.blank_lines);
        self.ahead.push_back(Item { kind, place, blank_lines_before });
    }

    fn classify(&mut self, line: &Arc<Line>) -> Result<(), ReadError> {
        let text = line.text.split('#').next().unwrap_or_default();
        if text.chars().all(|c| is_space(c) || is_quote(c) || matches!(c, ',' | ';')) {
            self.blank_lines += usize::from(text.len() == line.text.len());
            return Ok(());
        }
        let place = Place::new(line, text.len() - text.trim_start().len());
        if is_rule(text) || text.trim_start().starts_with("//") {
            return Ok(());
        }
        if let Some(entry) = self.columns.entry(line, text, self.size) {
            self.push(Kind::Boards(vec![entry]), place);
            return Ok(());
        }
        if let Some(byte) = brackets::start(text) {
            return self.bracketed(line, byte);
        }
        // A label such as "Case 1:" or "start =" says nothing, unless it announces a goal.
        let (label, start) = match text.rfind([':', '=']) {
            Some(end) if Row::split(line, 0..end)?.tiles().count() <= 1 => (&text[..end], end + 1),
            _ => ("", 0),
        };
        let rest =
            text[start..].trim_matches(|c| is_space(c) || is_quote(c) || matches!(c, ',' | ';'));
        if is_goal_label(if start > 0 { label } else { rest }) {
            self.push(Kind::Goal(Goal::from_name(rest)), place.clone());
            if start == 0 || rest.is_empty() || Goal::from_name(rest).is_some() {
                return Ok(());
            }
        }
        let kind =
            self.unbracketed(line, start..self.columns.without_notes(text).len().max(start))?;
        if matches!(kind, Kind::Text) {
            self.columns.note_heading(text);
        }
        self.push(kind, place);
        Ok(())
    }

    fn unbracketed(
        &self,
        line: &Arc<Line>,
        span: std::ops::Range<usize>,
    ) -> Result<Kind, ReadError> {
        let is_labelled = span.start > 0;
        if let Some(rows) = one_line::rows(line, span.clone())? {
            let is_date = rows.len() == 3
                && rows[1].width() == 1
                && rows[0].tiles().count() < rows[0].width() + usize::from(is_labelled);
            let is_prose =
                2 * rows.iter().flat_map(Row::tiles).count() <= rows.iter().map(Row::width).sum();
            return Ok(
                match one_line::board(rows, span.clone(), self.size, self.columns.has_goal) {
                    // The slash may be in one faulty cell, as in `n/a,2,3`.
                    Err(_) if is_date || is_prose => match Row::split(line, span)? {
                        row if row.looks_like_tiles() => Kind::Row(row),
                        _ => Kind::Text,
                    },
                    entry => Kind::Boards(vec![entry]),
                },
            );
        }
        let row = Row::split(line, span)?;
        let is_tiles = match (row.width(), row.spelled_out()) {
            (0, _) => false,
            // "Size: 3" and "Year: 2026" are titles, but "start: 123405" is a board.
            (1, digits) if is_labelled => digits.is_some_and(|digits| digits.width() >= 6),
            (_, Some(digits)) => {
                row.looks_like_tiles() || digits.tiles().count() + 1 >= digits.width()
            }
            _ => row.looks_like_tiles() || shaping::is_whole_board(&row),
        };
        Ok(if is_tiles { Kind::Row(row) } else { Kind::Text })
    }

    fn bracketed(&mut self, line: &Arc<Line>, byte: usize) -> Result<(), ReadError> {
        let place = Place::new(line, byte);
        let label = line.text[..byte].rsplit_once([':', '=']).map(|(label, _)| label);
        let name = label.and_then(|label| {
            label
                .split(|c: char| !(c.is_alphanumeric() || c == '_'))
                .rfind(|word| word.contains(char::is_alphabetic))
        });
        let is_goal = label.is_some_and(is_goal_label) || name.is_some_and(is_goal_label);
        let mut outermost = self.parse_list(&place, is_goal.then_some("goal"))?;
        let stray = outermost.items.iter().find_map(|(key, value)| match value {
            Value::Scalar(cell) if key.is_none() => Some(cell),
            _ => None,
        });
        if let Some(cell) = stray {
            return Err(cell
                .place
                .error(format!("{:?} follows the board, and is not part of it", cell.text())));
        }
        let value = match outermost.items.pop_if({
            let is_alone = outermost.items.len() == 1;
            move |_| is_alone
        }) {
            Some((_, value)) => {
                if is_goal {
                    self.push(Kind::Goal(None), place.clone());
                }
                value
            }
            None => Value::List(outermost),
        };
        let kind = match &value {
            Value::List(list) if list.place.line.number == self.lines.here().line.number => {
                nested::as_row(list)
            }
            _ => None,
        };
        let row = kind.filter(|row| {
            row.width() > 1
                && row.cells.iter().all(|cell| cell.length < 3 || cell.tile() == Some(0))
        });
        self.push(
            row.map_or_else(|| Kind::Boards(nested::entries(&value, self.size)), Kind::Row),
            place,
        );
        Ok(())
    }

    fn parse_list(&mut self, start: &Place, key: Option<&str>) -> Result<List, ReadError> {
        let mut parser = Parser::new(start.clone(), key);
        parser.feed(&start.line, start.byte)?;
        while !parser.is_closed()
            && let Some(line) = self.next_line()
        {
            let line = line?;
            // A missing bracket must not swallow the boards after it.
            if parser.after_value && self.is_board_alone(&line) {
                self.returned = Some(line);
                break;
            }
            parser.feed(&line, 0)?;
        }
        parser.finish()
    }

    fn is_board_alone(&self, line: &Arc<Line>) -> bool {
        if line.text.starts_with(is_space) {
            return false;
        }
        let Some(byte) = brackets::start(&line.text) else {
            return match self.unbracketed(line, 0..line.text.len()) {
                Ok(Kind::Boards(entries)) => entries.iter().all(Result::is_ok),
                Ok(Kind::Row(row)) => shaping::is_whole_board(&row.spelled_out().unwrap_or(row)),
                _ => false,
            };
        };
        let mut parser = Parser::new(Place::new(line, byte), None);
        let list = parser.feed(line, byte).and_then(|()| parser.finish());
        list.is_ok_and(|list| {
            list.items
                .iter()
                .any(|(_, value)| nested::entries(value, self.size).iter().all(Result::is_ok))
        })
    }
}
