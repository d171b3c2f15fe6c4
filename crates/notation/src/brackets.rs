//! The syntax of nested lists, in JSON and in the programming languages that people paste from.

use std::{mem::take, ops::Range, sync::Arc};

use crate::{
    MAX_BRACKETED_VALUES, MAX_NESTING,
    error::{Line, Place, ReadError},
    row::checked,
    symbols::{Cell, Content, is_padding, is_quote, is_space},
};

pub(crate) enum Value {
    /// A number, a word, or the inside of a string.
    Scalar(Cell),
    List(List),
}

/// A list, or an object if it has fields.
pub(crate) struct List {
    pub(crate) place: Place,
    pub(crate) items: Vec<Value>,
    pub(crate) fields: Vec<(Box<str>, Value)>,
}

/// Gives the next line of an open list. It is told whether the last thing read was a value.
pub(crate) type MoreLines<'a> = &'a mut dyn FnMut(bool) -> Option<Result<Arc<Line>, ReadError>>;

struct Parser<'a> {
    line: Arc<Line>,
    unread: Range<usize>,
    more: MoreLines<'a>,
    depth: usize,
    values: usize,
    after_value: bool,
}

enum Token {
    Mark(char, Place),
    Scalar(Cell),
}

fn is_opener(character: char) -> bool {
    matches!(character, '[' | '(' | '{')
}

fn opener_of(closer: char) -> Option<char> {
    [(']', '['), (')', '('), ('}', '{')].iter().find(|pair| pair.0 == closer).map(|pair| pair.1)
}

fn ends_token(character: char) -> bool {
    matches!(character, '[' | ']' | '(' | ')' | '{' | '}' | ':' | '=' | '#')
        || is_padding(character)
}

/// Where the first list of a line opens, passing over `int[2][3] b =` and a title's `(week 3)`.
pub(crate) fn start(text: &str) -> Option<usize> {
    let first = text.find(is_opener)?;
    let leads = text[..first].chars().all(|character| is_space(character) || is_quote(character));
    text.match_indices(is_opener).take(64).map(|(byte, _)| byte).find(|&byte| {
        let inside = text[byte + 1..].trim_start_matches(is_space);
        let (token, after) = inside.split_at(inside.find(ends_token).unwrap_or(inside.len()));
        let after = after.trim_start_matches(is_space);
        match after.chars().next() {
            None => token.is_empty() || Content::of(token) != Content::Word,
            Some(next) if token.is_empty() => opener_of(next).is_none() || (leads && byte == first),
            Some(':') => text[byte..].starts_with('{'),
            Some(next) => {
                Content::of(token) != Content::Word && (leads || opener_of(next).is_none())
            }
        }
    })
}

impl Value {
    pub(crate) fn place(&self) -> &Place {
        let (Value::Scalar(Cell { place, .. }) | Value::List(List { place, .. })) = self;
        place
    }

    pub(crate) fn cell(&self) -> Option<&Cell> {
        if let Value::Scalar(cell) = self { Some(cell) } else { None }
    }
}

/// The values in `span` of a line, and in as many `more` as it takes to close their brackets.
pub(crate) fn parse(
    line: &Arc<Line>,
    span: Range<usize>,
    more: MoreLines,
) -> Result<List, ReadError> {
    let (place, line) = (Place::new(line, span.start), Arc::clone(line));
    Parser { line, unread: span, more, depth: 0, values: 0, after_value: false }.list(place, None)
}

impl List {
    pub(crate) fn new(place: Place, items: Vec<Value>) -> List {
        List { place, items, fields: Vec::new() }
    }

    /// `[1 2; 3 0]` has rows: this makes one of the cells since the last.
    fn end_row(&mut self) {
        let last_row = self.items.iter().rposition(|item| item.cell().is_none());
        let cells = self.items.split_off(last_row.map_or(0, |row| row + 1));
        let place = cells.first().map(|cell| cell.place().clone());
        self.items.extend(place.map(|place| Value::List(List::new(place, cells))));
    }
}

impl Parser<'_> {
    /// The values up to the bracket that closes `opener`, or without one, up to the end of the line.
    fn list(&mut self, place: Place, opener: Option<char>) -> Result<List, ReadError> {
        let (mut list, mut name, mut has_rows) = (List::new(place, Vec::new()), None, false);
        while let Some(token) = self.token()? {
            let after_value = take(&mut self.after_value);
            let is_comma = matches!(token, Token::Mark(',', _));
            let value = match token {
                Token::Scalar(cell) => Value::Scalar(cell),
                Token::Mark(_, place) if self.depth > MAX_NESTING => {
                    let cause = format!("brackets are nested over the limit of {MAX_NESTING} deep");
                    return Err(self.refuse(place.error(cause)));
                }
                Token::Mark(mark, place) if is_opener(mark) => {
                    Value::List(self.list(place, Some(mark))?)
                }
                Token::Mark(mark, _) if opener.is_some() && opener_of(mark) == opener => {
                    has_rows.then(|| list.end_row());
                    return Ok(list);
                }
                // A call's opening bracket may have come before the list: `np.array([...])`.
                Token::Mark(',' | ';' | ')', _) if opener.is_none() => continue,

                // A comma after a value is no token, so this is an empty cell, as in `[1,,2]`.
                Token::Mark(',', place) => {
                    Value::Scalar(Cell { content: Content::Gap, place, length: 0 })
                }
                Token::Mark(';', _) => {
                    list.end_row();
                    has_rows = true;
                    continue;
                }
                Token::Mark(':' | '=', place) => {
                    let last = list.items.pop().filter(|_| after_value);
                    let Some(Value::Scalar(last)) = last else {
                        return Err(place.error("a name is missing before this"));
                    };
                    name = Some(last.text().into());
                    continue;
                }
                Token::Mark(closer, place) => {
                    return Err(
                        place.error(format!("this {closer} has no opening bracket to match"))
                    );
                }
            };
            self.values += 1;
            if self.values > MAX_BRACKETED_VALUES {
                let cause = format!(
                    "one bracketed list is over the limit of {MAX_BRACKETED_VALUES} values: write one board per line"
                );
                return Err(self.refuse(value.place().error(cause)));
            }
            self.after_value = !is_comma;
            match name.take() {
                Some(name) => list.fields.push((name, value)),
                None => list.items.push(value),
            }
        }
        match opener {
            Some(opener) => Err(list.place.error(format!("this {opener} is never closed"))),
            None => Ok(list),
        }
    }

    /// A list that is over a limit is refused whole, so this passes over the rest of it.
    fn refuse(&mut self, error: ReadError) -> ReadError {
        self.after_value = false;
        while self.depth > 0 && !matches!(self.token(), Ok(None)) {}
        error
    }

    fn token(&mut self) -> Result<Option<Token>, ReadError> {
        loop {
            let (line, start) = (&self.line, self.unread.start);
            let rest = &line.text[self.unread.clone()];
            let Some(first) =
                rest.chars().next().filter(|&first| first != '#' && !rest.starts_with("//"))
            else {
                let Some(next) = (self.depth > 0).then(|| (self.more)(self.after_value)).flatten()
                else {
                    return Ok(None);
                };
                self.line = next.map_err(|error| self.refuse(error))?;
                self.unread = 0..self.line.text.len();
                continue;
            };
            self.unread.start += first.len_utf8();
            // A whole list may be a quoted field of a table.
            if is_space(first) || (is_quote(first) && self.depth == 0) {
                continue;
            } else if is_quote(first) {
                let never_closed = || Place::new(line, start).error("this quote is never closed");
                let (length, quote) =
                    closing_quote(&rest[first.len_utf8()..], first).ok_or_else(never_closed)?;
                self.unread.start += length + quote.len_utf8();
                return Ok(Some(Token::Scalar(Cell::trimmed(line, start..self.unread.start))));
            } else if first == ',' && take(&mut self.after_value) {
                continue;
            } else if ends_token(first) {
                self.depth += usize::from(is_opener(first));
                self.depth -= usize::from(self.depth > 0 && opener_of(first).is_some());
                return Ok(Some(Token::Mark(first, Place::new(line, start))));
            }
            let (word, after) = rest.split_at(rest.find(ends_token).unwrap_or(rest.len()));
            self.unread.start = start + word.len();
            let cell = checked(Cell::new(line, start..self.unread.start))?;
            // A call, such as `array(` or `List.of(`, is only a list, and a full stop ends a fact in Prolog.
            let is_call = cell.content == Content::Word && after.starts_with('(');
            if !(is_call || (self.depth == 0 && word == ".")) {
                return Ok(Some(Token::Scalar(cell)));
            }
        }
    }
}

/// The quote that closes a string, and the bytes before it.
fn closing_quote(text: &str, opening: char) -> Option<(usize, char)> {
    let mut is_escaped = false;
    text.char_indices().find(|&(_, character)| {
        let closes = if opening.is_ascii() { character == opening } else { is_quote(character) };
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && character == '\\';
        closes && !was_escaped
    })
}
