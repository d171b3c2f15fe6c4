//! Errors that point at a place in the text.

use std::{fmt, sync::Arc};

/// One line of input, without its ending.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) source: Arc<str>,
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// A byte of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: Arc<Line>,
    pub(crate) byte: usize,
}

/// Why some text is not a board. It displays as `file:line:column: cause` over the quoted line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) place: Place,
    pub(crate) cause: String,
}

impl Line {
    /// Other text that errors should give this line's number.
    pub(crate) fn with_text(&self, text: String) -> Arc<Line> {
        Arc::new(Line { source: Arc::clone(&self.source), number: self.number, text })
    }
}

impl Place {
    pub(crate) fn new(line: &Arc<Line>, byte: usize) -> Place {
        Place { line: Arc::clone(line), byte }
    }

    /// A line that has no text to quote.
    pub(crate) fn unquoted(source: Arc<str>, number: usize) -> Place {
        Place { line: Arc::new(Line { source, number, text: String::new() }), byte: 0 }
    }

    pub(crate) fn error(&self, cause: impl ToString) -> ReadError {
        ReadError { place: self.clone(), cause: cause.to_string() }
    }

    fn before_and_after(&self) -> (&str, &str) {
        self.line.text.split_at(self.line.text.floor_char_boundary(self.byte))
    }
}

impl ReadError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.place.line.number
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.place.before_and_after().0.chars().count() + 1
    }

    /// What is wrong, without where.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CONTEXT: usize = 50;
        write!(f, "{}:{}:{}: {}", self.place.line.source, self.line(), self.column(), self.cause)?;
        let (before, after) = self.place.before_and_after();
        let start = before.ceil_char_boundary(before.len().saturating_sub(CONTEXT));
        let end = after.floor_char_boundary(2 * CONTEXT);
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let lead = format!("{}{}", dots(start > 0), &before[start..]);
        let quote = format!("{lead}{}{}", &after[..end], dots(end < after.len()));
        // Control characters would act on the terminal that shows the message.
        let quote = quote.replace(char::is_control, " ");
        if quote.trim().is_empty() {
            return Ok(());
        }
        write!(f, "\n    {quote}\n    {}^", " ".repeat(lead.chars().count()))
    }
}

impl std::error::Error for ReadError {}

impl From<ReadError> for String {
    fn from(error: ReadError) -> String {
        error.to_string()
    }
}
