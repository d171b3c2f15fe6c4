//! The rows of a table, each of which gives one board or one error.

use csv_core::ReadFieldResult;

use crate::{
    entry::Entry,
    error::{ReadError, Result},
    lines::{Line, Lines},
    preamble::Preamble,
    prose::{is_comment, is_empty},
    record::Record,
    roles::Roles,
    value::Value,
};

/// The most lines of one quoted field, which is more than the largest square board has rows.
const MAX_FIELD_LINES: usize = 300;

/// The csv crate's parser, which tells where in a line each field is.
pub(crate) struct Splitter(csv_core::Reader);

impl Splitter {
    /// With the first of these delimiters that `line` has outside its quotes.
    pub(crate) fn for_line(line: &str) -> Splitter {
        let unquoted = String::from_iter(line.trim_end().split('"').step_by(2));
        let delimiter = b"\t;,|".iter().find(|delimiter| unquoted.as_bytes().contains(delimiter));
        Splitter(csv_core::ReaderBuilder::new().delimiter(*delimiter.unwrap_or(&b'\t')).build())
    }

    /// The fields of `row`, and whether the last is in a quote that is still open.
    pub(crate) fn split<'a>(&mut self, row: &'a str) -> (Vec<Value<'a>>, bool) {
        let (mut fields, mut start, mut end) = (Vec::with_capacity(8), 0, 0);
        let unquoted = &mut [0; 64];
        self.0.reset();
        while end < row.len() {
            // A quote opens a field even after a space.
            let rest = if end == start { row[end..].trim_start_matches(' ') } else { "" };
            end = if rest.starts_with('"') { row.len() - rest.len() } else { end };
            let (result, length, _) = self.0.read_field(&row.as_bytes()[end..], unquoted);
            end += length;
            if let ReadFieldResult::Field { .. } = result {
                fields.push(field(&row[start..end - 1]));
                start = end;
            }
        }
        fields.push(field(&row[start..]));
        let is_open = self.0.read_field(b"\n", unquoted).0 == ReadFieldResult::InputEmpty;
        (fields, is_open && !row.is_empty())
    }
}

/// A field without the spaces and the quotes round it.
fn field(text: &str) -> Value<'_> {
    let place = text.trim_ascii();
    let text = match place.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
        inside => inside.unwrap_or(place).into(),
    };
    Value { text, place, ..Value::default() }
}

pub(crate) struct Table {
    /// None where the caller has numbered the columns, and the first line is a row.
    pub(crate) header: Option<String>,
    pub(crate) splitter: Splitter,
    pub(crate) roles: Roles,
}

impl Table {
    pub(crate) fn next(&mut self, lines: &mut Lines, preamble: &Preamble) -> Option<Result<Entry>> {
        let mut line = lines.find(|line| self.is_row(&line.text))?;
        if has_odd_quotes(&line.text) && self.splitter.split(&line.text).1 {
            self.complete_row(&mut line, lines)?;
        }
        let (mut values, is_open) = self.splitter.split(&line.text);
        let (count, found) = (self.roles.names.len(), values.len());
        while values.len() > count && values.pop_if(|last| last.text.is_empty()).is_some() {}
        // Fields at the end may be left out, unless they are cells.
        let has_cells = self.roles.locations.iter().any(|location| location.are_cells);
        let cause = if is_open {
            format!("a quote in this row is not closed within {MAX_FIELD_LINES} lines")
        } else if values.len() > count || (found < count && has_cells) {
            format!("this row has {found} fields and the header {count}; are quotes missing?")
        } else {
            values.resize(count, field(&line.text[line.text.len()..]));
            let record = Record { line: &line, values: &values, roles: &self.roles, preamble };
            return Some(record.read());
        };
        Some(Err(line.locate(ReadError::at(&line.text, cause))))
    }

    /// A line with the header's fields is a row, whatever it begins with.
    fn is_row(&mut self, line: &str) -> bool {
        let is_comment =
            is_comment(line) && self.splitter.split(line).0.len() != self.roles.names.len().max(2);
        !is_comment && !is_empty(line) && Some(line) != self.header.as_deref()
    }

    /// Adds the lines up to the end of a quoted field, unless its quote is a stray one, which must
    /// not swallow the rows after it.
    fn complete_row(&mut self, row: &mut Line, lines: &mut Lines) -> Option<()> {
        let mut whole = row.clone();
        for index in 0..MAX_FIELD_LINES - 1 {
            let Some(next) = lines.peek(index).map(str::to_owned) else { break };
            lines.join(&mut whole, &next)?;
            if has_odd_quotes(&next) {
                let is_closed = |it: &Value| !it.place.contains('\n') || it.place.ends_with('"');
                if self.splitter.split(&whole.text).0.iter().all(is_closed) {
                    lines.nth(index);
                    *row = whole;
                }
                break;
            }
        }
        Some(())
    }
}

fn has_odd_quotes(line: &str) -> bool {
    line.bytes().fold(false, |is_odd, byte| is_odd ^ (byte == b'"'))
}
