//! The syntax of nested lists, in JSON and in the programming languages that people paste from.

use std::sync::Arc;

use crate::{
    MAX_BRACKETED_VALUES, MAX_NESTING,
    error::{Line, Place, ReadError},
    row::checked,
    symbols::{Cell, Content, is_quote, is_space},
};

#[derive(Debug)]
pub(crate) enum Value {
    /// A number, a word, or the inside of a string.
    Scalar(Cell),
    List(List),
}

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) place: Place,
    /// Each value with the name before it, in lower case, if it has one.
    pub(crate) items: Vec<(Option<Box<str>>, Value)>,
    opener: char,
    next_key: Option<Box<str>>,
}

/// Takes lines until its brackets are closed. What is outside all brackets makes the outermost list.
pub(crate) struct Parser {
    open: Vec<List>,
    values: usize,
    /// Once a list is over a limit, it is refused whole: only its depth is followed, to find its end.
    refused: Option<(ReadError, usize)>,
    /// Whether the last thing read was a value, and not a comma or an opening bracket.
    pub(crate) after_value: bool,
}

fn is_opener(character: char) -> bool {
    matches!(character, '[' | '(' | '{')
}

fn opener_of(closer: char) -> Option<char> {
    [(']', '['), (')', '('), ('}', '{')]
        .into_iter()
        .find(|pair| pair.0 == closer)
        .map(|pair| pair.1)
}

fn ends_token(character: char) -> bool {
    is_space(character) || is_quote(character) || "[](){},;:=#".contains(character)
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

impl List {
    fn new(place: Place, opener: char) -> List {
        List { place, items: Vec::new(), opener, next_key: None }
    }
}

impl Parser {
    /// `key` is the name of the first value.
    pub(crate) fn new(place: Place, key: Option<&str>) -> Parser {
        let outermost = List { next_key: key.map(Box::from), ..List::new(place, ' ') };
        Parser { open: vec![outermost], values: 0, refused: None, after_value: false }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.refused.as_ref().map_or(self.open.len(), |refused| refused.1) == 1
    }

    pub(crate) fn finish(mut self) -> Result<List, ReadError> {
        if let Some((error, _)) = self.refused {
            return Err(error);
        }
        match self.open.pop() {
            Some(outermost) if self.open.is_empty() => Ok(outermost),
            innermost => {
                let list = innermost.expect("the outermost list is never closed");
                Err(list.place.error(format!("this {} is never closed", list.opener)))
            }
        }
    }

    pub(crate) fn feed(&mut self, line: &Arc<Line>, mut byte: usize) -> Result<(), ReadError> {
        while let Some(character) = line.text[byte..].chars().next() {
            let (place, rest) = (Place::new(line, byte), &line.text[byte..]);
            byte += character.len_utf8();
            match character {
                _ if character == '#' || rest.starts_with("//") => break,
                _ if self.refused.is_some() && !is_quote(character) => self.follow_depth(character),
                _ if is_opener(character) => self.open(place, character),
                ']' | ')' | '}' => self.close(&place, character)?,
                ',' | ';' => self.comma(place, character),
                ':' | '=' => self.name_next_value(&place)?,
                _ if is_space(character) => {}
                // A whole list may be a quoted field of a table.
                _ if is_quote(character) && self.is_closed() => {}
                _ if is_quote(character) => {
                    let end = byte
                        + string_length(&line.text[byte..], character)
                            .ok_or_else(|| place.error("this quote is never closed"))?;
                    self.push(Value::Scalar(Cell::new(line, byte..end)), &place);
                    byte = end + line.text[end..].chars().next().map_or(0, char::len_utf8);
                }
                _ => {
                    byte = place.byte + rest.find(ends_token).unwrap_or(rest.len());
                    let cell = checked(Cell::new(line, place.byte..byte))?;
                    // A call, such as `array(` or `List.of(`, is only a list, and a full stop ends a fact in Prolog.
                    let is_call =
                        cell.content == Content::Word && line.text[byte..].starts_with('(');
                    if !(is_call || (self.is_closed() && cell.text() == ".")) {
                        self.push(Value::Scalar(cell), &place);
                    }
                }
            }
        }
        Ok(())
    }

    fn innermost(&mut self) -> &mut List {
        self.open.last_mut().expect("the outermost list is never closed")
    }

    fn open(&mut self, place: Place, opener: char) {
        self.open.push(List::new(place.clone(), opener));
        self.after_value = false;
        if self.open.len() > MAX_NESTING + 1 {
            self.refuse(
                place.error(format!("brackets are nested over the limit of {MAX_NESTING} deep")),
            );
        }
    }

    pub(crate) fn refuse(&mut self, error: ReadError) {
        self.refused.get_or_insert((error, self.open.len()));
        self.after_value = false;
    }

    fn follow_depth(&mut self, character: char) {
        if let Some((_, depth)) = &mut self.refused {
            *depth = (*depth + usize::from(is_opener(character))
                - usize::from(opener_of(character).is_some()))
            .max(1);
        }
    }

    fn close(&mut self, place: &Place, closer: char) -> Result<(), ReadError> {
        match self.open.pop_if(|list| Some(list.opener) == opener_of(closer)) {
            Some(list) => self.push(Value::List(list), place),
            // The call's opening bracket came before the list: `np.array([...])`.
            None if closer == ')' && self.is_closed() => {}
            None => {
                return Err(place.error(format!("this {closer} has no opening bracket to match")));
            }
        }
        Ok(())
    }

    /// `[1,,2]` has an empty cell, and `[1 2; 3 0]` has rows.
    fn comma(&mut self, place: Place, character: char) {
        if !self.is_closed() && (character == ';' || !self.after_value) {
            let length = usize::from(character == ';');
            let content = if character == ';' { Content::Word } else { Content::Gap };
            self.push(Value::Scalar(Cell { content, place: place.clone(), length }), &place);
        }
        self.after_value = false;
    }

    fn name_next_value(&mut self, place: &Place) -> Result<(), ReadError> {
        let list = self.innermost();
        let Some((_, Value::Scalar(name))) = list.items.pop() else {
            return Err(place.error("a name is missing before this"));
        };
        list.next_key = Some(name.text().to_lowercase().into());
        self.after_value = false;
        Ok(())
    }

    fn push(&mut self, value: Value, place: &Place) {
        (self.values, self.after_value) = (self.values + 1, true);
        if self.values > MAX_BRACKETED_VALUES || self.refused.is_some() {
            let cause = format!(
                "one bracketed list is over the limit of {MAX_BRACKETED_VALUES} values: write one board per line"
            );
            return self.refuse(place.error(cause));
        }
        let list = self.innermost();
        list.items.push((list.next_key.take(), value));
    }
}

/// The bytes before the quote that closes a string.
fn string_length(text: &str, opening: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|character: char| {
        let closes = if opening.is_ascii() { character == opening } else { is_quote(character) };
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && character == '\\';
        closes && !was_escaped
    })
}
