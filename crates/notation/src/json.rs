//! JSON lines and JSON lists, a record at a time.

use std::collections::VecDeque;

use crate::{
    entry::Entry,
    error::{ReadError, Result, range_in},
    lines::{Line, Lines},
    preamble::Preamble,
    prose::{is_comment, is_empty},
    python::as_json,
    record::Record,
    roles::Roles,
    value::{Value, members, names},
};

#[derive(Default)]
pub(crate) struct Json {
    /// The records of a list that are still to be read.
    listed: VecDeque<Line>,
    /// Those of the last record, which the next usually shares.
    roles: Option<Roles>,
}

impl Json {
    pub(crate) fn next(&mut self, lines: &mut Lines, preamble: &Preamble) -> Option<Result<Entry>> {
        let is_listed = !self.listed.is_empty();
        let is_value = |line: &Line| !is_empty(&line.text) && !is_comment(&line.text);
        let mut line = self.listed.pop_front().or_else(|| lines.find(is_value))?;
        let is_list = !is_listed && line.text.trim_start().starts_with('[');
        let is_cut = |text: &str| members(text).is_err_and(|error| error.is_eof());
        let mut parsed = members(&line.text);
        if parsed.is_err() {
            // A list may go on to the end. An object goes on until the next opens, or until it
            // closes at the margin, so that a pipe need not wait for the next.
            let (mut is_open, mut has_closed) = (is_cut(&as_json(&line.text)), is_list);
            while is_open && lines.peek(0).is_some_and(|next| is_list || !next.starts_with('{')) {
                let next = lines.next()?;
                lines.join(&mut line, &next.text)?;
                if !has_closed && next.text.starts_with('}') {
                    (is_open, has_closed) = (is_cut(&as_json(&line.text)), true);
                }
            }
            parsed = members(&line.text);
            if parsed.is_err() {
                line.text = as_json(&line.text);
                parsed = members(&line.text);
            }
        }
        let values = &match parsed {
            Ok(values) => values,
            Err(error) => return Some(Err(located(&error, &line))),
        };
        if is_list && values.first().is_some_and(|first| first.place.starts_with('{')) {
            self.list(&line, values);
            return self.next(lines, preamble);
        }
        self.roles.take_if(|roles| !values.iter().map(|value| &*value.name).eq(&roles.names));
        let roles = self.roles.get_or_insert_with(|| Roles::of(names(values), &preamble.options));
        Some(Record { line: &line, values, roles, preamble }.read())
    }

    fn list(&mut self, list: &Line, records: &[Value]) {
        let mut start = 0;
        for record in records {
            let (end, last) = (range_in(&list.text, record.place).start, self.listed.back());
            let (number, column) = last.unwrap_or(list).position_after(&list.text[start..end]);
            self.listed.push_back(Line { text: record.place.to_owned(), number, column });
            start = end;
        }
    }
}

fn located(error: &serde_json::Error, value: &Line) -> ReadError {
    let line = value.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    value.locate(ReadError::at(place, format!("this is not a valid JSON record ({cause:.80})")))
}
