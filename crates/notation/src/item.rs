//! What each line of plain text is, by its own syntax alone.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use tilelab_core::{Goal, Shape};

use crate::{
    brackets::{self, List, Parser, Value},
    entry::InputFormat,
    error::{Line, Place, ReadError},
    nested::{self, is_goal_label},
    notes::{NoteKind, Notes},
    row::Row,
    shaping::{self, Shaping},
    symbols::{Content, is_border, is_quote, is_space, without_comment},
    table,
    text::{Flow, Lines, NeedsMore},
};

pub(crate) enum Kind {
    /// Cells or words, whose meaning depends on the lines round them.
    Row(Row),
    /// Boards that show their own shape, or errors.
    Boards(Vec<Shaping>),
    /// The word "goal", with a goal's name or else before a board.
    Goal(Option<Goal>),
    /// Such as `size: 3x2`: the shape of the flat lists that follow.
    Size(Shape),
    /// A title or rubbish.
    Text,
}

pub(crate) struct Item {
    pub(crate) kind: Kind,
    pub(crate) place: Place,
    pub(crate) is_after_blank_line: bool,
    /// Whether a label such as `Case 1:` stands before it on its line.
    pub(crate) is_labelled: bool,
}

/// The items that have been made of the lines so far and not yet taken.
pub(crate) struct Items {
    pub(crate) lines: Lines,
    pub(crate) ahead: VecDeque<Item>,
    pub(crate) notes: Notes,
    pub(crate) size: Option<Shape>,
    pub(crate) format: InputFormat,
    /// A bracketed list that goes on in the next line, and whether it is a goal.
    open_list: Option<(Parser, Place, bool)>,
    has_blank_line: bool,
}

fn is_padding(character: char) -> bool {
    is_space(character) || is_quote(character) || matches!(character, ',' | ';')
}

/// Whether a line holds nothing, or only the border of a drawn table such as `+--+--+`.
pub(crate) fn is_empty(text: &str) -> bool {
    let is_ruled = |c: char| is_border(c) || "+-=:".contains(c);
    text.chars().all(is_padding)
        || (text.chars().all(|c| is_ruled(c) || is_space(c))
            && text.split(is_space).any(|run| run.chars().count() > 2))
}

/// Whether text that is passed over could be a board, or a row of one, with a slip in it.
pub(crate) fn looks_like_a_board(text: &str) -> bool {
    let tokens = || text.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty());
    let digits = |token: &str| {
        token.bytes().filter(u8::is_ascii_digit).collect::<std::collections::BTreeSet<u8>>().len()
    };
    let is_year =
        |token: &str| token.len() == 4 && (token.starts_with("19") || token.starts_with("20"));
    let (numbers, words) = (
        tokens().filter(|it| digits(it) > 0).count(),
        tokens().filter(|it| it.len() > 2 && digits(it) == 0).count(),
    );
    let is_spelled = |token: &str| {
        token.len() >= 6
            && 3 * digits(token) >= 2 * token.len()
            && !is_year(token.get(..4).unwrap_or_default())
    };
    let is_row = (words == 0 && numbers > 0 && text.split_whitespace().count().max(numbers) > 1)
        || numbers > 4 * words + 2;
    // A spreadsheet fills a whole row with one word for "missing".
    let cells: Vec<&str> = text
        .split(|c: char| is_padding(c) || "[](){}".contains(c))
        .filter(|cell| !cell.is_empty())
        .collect();
    let is_filled_in = cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0]);
    is_filled_in || tokens().any(is_spelled) || (is_row && !tokens().any(is_year))
}

impl Items {
    pub(crate) fn new() -> Items {
        let lines = Lines { queue: VecDeque::new(), flow: Flow::Flowing };
        Items {
            lines,
            ahead: VecDeque::new(),
            notes: Notes::default(),
            size: None,
            format: InputFormat::Auto,
            open_list: None,
            has_blank_line: false,
        }
    }

    /// Whether no line has been begun and not taken.
    pub(crate) fn is_between_items(&self) -> bool {
        self.ahead.is_empty() && self.open_list.is_none()
    }

    /// The item after `index` others. It is `None` if it has not come by the time that the flow is `until`.
    pub(crate) fn peek(&mut self, index: usize, until: Flow) -> Result<Option<&Item>, NeedsMore> {
        while self.ahead.len() <= index {
            if self.is_title_over_header() {
                return Ok(None);
            }
            if !self.take_line() {
                return if self.lines.flow >= until { Ok(None) } else { Err(NeedsMore) };
            }
        }
        Ok(self.ahead.get(index))
    }

    /// Looking ahead from a title must not use up the header of a table.
    fn is_title_over_header(&self) -> bool {
        self.open_list.is_none()
            && matches!(self.ahead.back(), Some(Item { kind: Kind::Row(row), .. }) if !row.is_data())
            && matches!(self.lines.queue.front(), Some(Ok(line)) if table::Table::names_in(line).is_some())
    }

    /// The same for a row. A person ends a grid with a blank line, so after one a pause is enough.
    pub(crate) fn peek_row(
        &mut self,
        index: usize,
        until: Flow,
    ) -> Result<Option<&Row>, NeedsMore> {
        _ = self.peek(index, Flow::Flowing);
        let until = if self.has_blank_line { until.min(Flow::Paused) } else { until };
        Ok(self
            .peek(index, until)?
            .and_then(|item| if let Kind::Row(row) = &item.kind { Some(row) } else { None }))
    }

    /// Makes items of the next line. False if there is nothing to take.
    pub(crate) fn take_line(&mut self) -> bool {
        match (self.lines.queue.pop_front(), self.open_list.take()) {
            (Some(Ok(line)), Some((parser, place, is_goal)))
                if parser.after_value && self.is_board_alone(&line) =>
            {
                // A missing bracket must not swallow the boards after it.
                self.lines.queue.push_front(Ok(line));
                self.close_list(parser.finish(), place, is_goal);
            }
            (Some(Ok(line)), Some(open)) => self.feed_list(open, &line, 0),
            (Some(Ok(line)), None) => {
                _ = self
                    .classify(&line)
                    .map_err(|error| self.push_error(error, Place::new(&line, 0)))
            }
            (Some(Err(error)), Some((mut parser, place, is_goal))) => {
                parser.refuse(error);
                self.open_list = Some((parser, place, is_goal));
            }
            (Some(Err(error)), None) => self.push_error(
                error,
                Place::new(
                    &Arc::new(Line { source: "".into(), number: 0, text: String::new() }),
                    0,
                ),
            ),
            (None, Some((parser, place, is_goal))) if self.lines.flow == Flow::Ended => {
                self.close_list(parser.finish(), place, is_goal)
            }
            (None, open) => {
                self.open_list = open;
                return false;
            }
        }
        true
    }

    fn push(&mut self, kind: Kind, place: Place, is_labelled: bool) {
        let is_after_blank_line = std::mem::take(&mut self.has_blank_line);
        self.ahead.push_back(Item { kind, place, is_after_blank_line, is_labelled });
    }

    fn push_error(&mut self, error: ReadError, place: Place) {
        self.push(Kind::Boards(vec![Err(error)]), place, false);
    }

    fn classify(&mut self, line: &Arc<Line>) -> Result<(), ReadError> {
        let text = without_comment(&line.text);
        let place = Place::new(line, text.len() - text.trim_start().len());
        if is_empty(text) {
            self.has_blank_line |= line.text.chars().all(is_padding);
            note_comment(&line.text[text.len()..], &place, &mut self.notes);
            return Ok(());
        }
        if let Some((byte, arrow)) =
            ["->", "→", "=>"].iter().find_map(|arrow| Some((text.find(arrow)?, arrow)))
        {
            let start = text[..byte].rfind(':').map_or(0, |colon| colon + 1);
            if let Ok(mut shaped) = nested::only_board(line, start..byte, self.size) {
                shaped.entry.goal = Some(nested::only_goal(
                    line,
                    byte + arrow.len()..text.len(),
                    Some(shaped.entry.board.shape()),
                )?);
                self.push(Kind::Boards(vec![Ok(shaped)]), place, false);
                return Ok(());
            }
        }
        if let Some(byte) = brackets::start(text) {
            let label =
                text[..byte].rsplit_once([':', '=']).map_or(&text[..byte], |(label, _)| label);
            let name = label
                .split(|c: char| !(c.is_alphanumeric() || c == '_'))
                .rfind(|word| word.contains(char::is_alphabetic));
            let (place, is_goal) =
                (Place::new(line, byte), is_goal_label(label) || name.is_some_and(is_goal_label));
            self.feed_list(
                (Parser::new(place.clone(), is_goal.then_some("goal")), place, is_goal),
                line,
                byte,
            );
            return Ok(());
        }
        let (label, start) = label_of(line, text)?;
        let rest = text[start..].trim_matches(is_padding);
        if is_goal_label(label) {
            self.push(Kind::Goal(Goal::from_name(rest)), place.clone(), false);
            if rest.is_empty() || Goal::from_name(rest).is_some() {
                return Ok(());
            }
        }
        let kind = match (label.trim().parse::<Shape>(), rest.parse::<Shape>()) {
            (Ok(size), _) if rest.is_empty() => Kind::Size(size),
            (Ok(size), _) => Kind::Boards(vec![shaping::inline(
                line,
                start..text.len(),
                self.size.or(Some(size)),
            )]),
            (_, Ok(size)) if start > 0 => Kind::Size(size),
            _ => self.unbracketed(line, start..text.len())?,
        };
        self.push(kind, place, start > 0);
        Ok(())
    }

    fn unbracketed(&self, line: &Arc<Line>, span: Range<usize>) -> Result<Kind, ReadError> {
        if let Some(rows) = Row::split_into_rows(line, span.clone())? {
            let is_date = rows.len() == 3
                && rows[1].width() == 1
                && rows.iter().any(|row| {
                    row.numbers().count() < row.width() || row.numbers().any(|year| year > 1900)
                });
            let is_data = !is_date
                && 2 * rows.iter().flat_map(Row::numbers).count()
                    > rows.iter().map(Row::width).sum();
            match shaping::rows_after_id(rows, self.size).or_else(|error| {
                table::without_header(line, span.clone(), self.size).unwrap_or(Err(error))
            }) {
                // The slash may be in a date, or in one faulty cell as in `n/a,2,3`.
                Err(_) if !is_data => {}
                shaped => return Ok(Kind::Boards(vec![shaped])),
            }
        }
        let row = Row::split(line, span.clone())?;
        // "Size: 3" and "Year: 2026" are titles, but "start: 123405" is a board.
        let is_setting = span.start > 0 && row.only().is_some_and(|cell| cell.length < 6);
        Ok(if row.width() == 0 || is_setting { Kind::Text } else { Kind::Row(row) })
    }

    fn feed_list(
        &mut self,
        (mut parser, place, is_goal): (Parser, Place, bool),
        line: &Arc<Line>,
        byte: usize,
    ) {
        match parser.feed(line, byte) {
            Ok(()) if !parser.is_closed() => self.open_list = Some((parser, place, is_goal)),
            fed => self.close_list(fed.and_then(|()| parser.finish()), place, is_goal),
        }
    }

    fn close_list(&mut self, outermost: Result<List, ReadError>, place: Place, is_goal: bool) {
        let mut outermost = match outermost {
            Ok(list) => list,
            Err(error) => return self.push_error(error, place),
        };
        if let Some((_, Value::Scalar(cell))) = outermost
            .items
            .iter()
            .find(|(key, value)| key.is_none() && matches!(value, Value::Scalar(_)))
        {
            return self.push_error(
                cell.place
                    .error(format!("{:?} follows the board, and is not part of it", cell.text())),
                place,
            );
        }
        let is_alone = outermost.items.len() == 1;
        if is_alone && is_goal {
            self.push(Kind::Goal(None), place.clone(), false);
        }
        let value = if is_alone { outermost.items.remove(0).1 } else { Value::List(outermost) };
        // A short list on one line may be one row of a grid.
        let is_short = |row: &Row| {
            row.width() > 1
                && row.cells.iter().all(|cell| {
                    (cell.length < 3 || cell.number() == Some(0))
                        && cell.place.line.number == place.line.number
                })
        };
        let row = if let Value::List(list) = &value {
            nested::as_row(list).filter(is_short)
        } else {
            None
        };
        let boards = || nested::boards(&value, self.size, self.format == InputFormat::List);
        let kind = row.map_or_else(|| Kind::Boards(boards()), Kind::Row);
        if let Kind::Boards(boards) = &kind
            && let [Ok(shaped)] = &boards[..]
            && self.size.is_none()
        {
            let shape = shaped.entry.board.shape();
            if matches!(&value, Value::List(list) if matches!(list.items[..], [(_, Value::Scalar(_))]))
                && shape.rows() == 1
            {
                let text = format!(
                    "each digit is taken as a tile of a {shape} board; if cells are missing, put them back"
                );
                self.notes.add(NoteKind::Layout, &place, text);
            }
            if let Some(flat) = shaping::natural_shape(shape.cells())
                .filter(|&flat| shape.rows() == 1 && flat != shape)
            {
                let text = format!(
                    "this is taken as one row, a {shape} board; for a list that holds one {flat} board, use --input-format list"
                );
                self.notes.add(NoteKind::Layout, &place, text);
            }
        }
        self.push(kind, place, false);
    }

    fn is_board_alone(&self, line: &Arc<Line>) -> bool {
        !line.text.starts_with(is_space)
            && nested::only_board(line, 0..line.text.len(), self.size)
                .is_ok_and(|it| it.entry.board.tiles().len() > 1)
    }
}

pub(crate) fn note_comment(comment: &str, place: &Place, notes: &mut Notes) {
    if comment.bytes().filter(u8::is_ascii_digit).count() > 1
        && looks_like_a_board(comment.trim_start_matches(['#', '/']))
    {
        notes.add(NoteKind::Skipped, place, "this is passed over as a comment, but looks like a board; if it is one, remove the mark before it");
    }
}

/// What stands before the board on a line, such as `Case 1:`, `start =` or `goal`, and where the rest begins.
fn label_of<'a>(line: &Arc<Line>, text: &'a str) -> Result<(&'a str, usize), ReadError> {
    if let Some(end) = text.rfind([':', '='])
        && Row::split(line, 0..end)?.numbers().count() <= 1
    {
        return Ok((&text[..end], end + 1));
    }
    let is_in_label = |word: &&str| {
        Content::of(word.trim()) == Content::Word
            && Goal::from_name(word.trim()).is_none()
            && !word.contains(|c: char| c.is_ascii_digit())
    };
    let words = text
        .split_inclusive(is_padding)
        .take_while(|word| word.trim_matches(is_padding).is_empty() || is_in_label(word));
    let end = words.map(str::len).sum();
    Ok(if end > 0 && is_goal_label(&text[..end]) { (&text[..end], end) } else { ("", 0) })
}
