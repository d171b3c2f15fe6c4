//! Errors that point at a place in the text.

use std::{fmt, sync::Arc};

/// One line of input, without its ending.
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) source: Arc<str>,
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// A byte of a line.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) line: Arc<Line>,
    pub(crate) byte: usize,
}

/// Why some text is not a board. It displays as `file:line:column: cause` over the quoted line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source: Arc<str>,
    line: usize,
    column: usize,
    cause: String,
    quote: String,
    /// How many characters of the quote come before the place.
    caret: usize,
}

impl Place {
    pub(crate) fn new(line: &Arc<Line>, byte: usize) -> Place {
        Place { line: Arc::clone(line), byte }
    }

    pub(crate) fn error(&self, cause: impl ToString) -> ReadError {
        const CONTEXT: usize = 50;
        let Line { source, number, text } = &*self.line;
        let (before, after) = text.split_at(text.floor_char_boundary(self.byte));
        let start = before.ceil_char_boundary(before.len().saturating_sub(CONTEXT));
        let end = after.floor_char_boundary(2 * CONTEXT);
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let lead = format!("{}{}", dots(start > 0), &before[start..]);
        let quote = format!("{lead}{}{}", &after[..end], dots(end < after.len()));
        ReadError(Box::new(Details {
            source: Arc::clone(source),
            line: *number,
            column: before.chars().count() + 1,
            cause: cause.to_string(),
            // Control characters would act on the terminal that shows the message.
            quote: quote.replace(char::is_control, " "),
            caret: lead.chars().count(),
        }))
    }
}

impl ReadError {
    /// The same with more said after the cause.
    pub(crate) fn and(mut self, more: &str) -> ReadError {
        self.0.cause += more;
        self
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong, without where.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { source, line, column, cause, quote, caret } = &*self.0;
        write!(f, "{source}:{line}:{column}: {cause}")?;
        if quote.trim().is_empty() {
            return Ok(());
        }
        write!(f, "\n    {quote}\n    {}^", " ".repeat(*caret))
    }
}

impl std::error::Error for ReadError {}

impl From<ReadError> for String {
    fn from(error: ReadError) -> String {
        error.to_string()
    }
}
