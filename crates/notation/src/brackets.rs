//! Nested lists, as people paste them from their code.

use tilelab_core::Shape;

use crate::{
    cells::{is_edge, is_padding},
    error::{Result, bail},
    prose::is_data,
};

pub(crate) const MAX_NESTING: usize = 16;
/// The most values in one list and those inside it, which are held in memory together.
const MAX_VALUES: usize = 500_000;

pub(crate) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSERS: [char; 3] = [']', ')', '}'];

pub(crate) enum List<'a> {
    /// The text in a list that has no list inside it, or the text between lists.
    Flat(&'a str),
    Nested(Vec<List<'a>>),
}

/// The text before the first bracket, and the rest.
pub(crate) fn up_to_bracket(text: &str) -> (&str, &str) {
    let is_bracket = |byte| matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}');
    text.split_at(text.bytes().position(is_bracket).unwrap_or(text.len()))
}

/// Where the first list in `text` opens, passing over `int[2][3] b =` and a title's `(week 3)`.
pub(crate) fn start(text: &str) -> Option<usize> {
    let first = text.len() - up_to_bracket(text).1.len();
    text[first..].match_indices(OPENERS).map(|(start, _)| first + start).find(|&start| {
        let (group, after) = up_to_bracket(&text[start + 1..]);
        let is_data = is_data(group) && !group.contains([':', '=']);
        if !after.starts_with(CLOSERS) {
            return is_data || !group.trim().contains([' ', ':', '=']);
        }
        let is_index =
            group.len() <= 3 && !group.contains(is_padding) && text.trim().len() > group.len() + 2;
        is_data && !is_index && group.parse::<Shape>().is_err()
    })
}

/// How many more brackets `text` opens than it closes.
pub(crate) fn depth(text: &str) -> isize {
    text.matches(OPENERS).count() as isize - text.matches(CLOSERS).count() as isize
}

/// A record with more fields than are `read`, as in `data = [{id: 1, board: [`.
pub(crate) fn record_start(text: &str, read: usize) -> Option<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || is_edge(c);
    let mut starts = text.match_indices('{').map(|(start, _)| &text[start..]);
    let record = starts.find(|rest| rest[1..].trim_start_matches(is_in_name).starts_with(':'));
    record.filter(|record| record.matches(':').count() > read)
}

/// The list that `text` begins with. Several lists side by side are the items of one.
pub(crate) fn parse(text: &str) -> Result<List<'_>> {
    let count = || text.matches(',').count().max(text.matches(OPENERS).count());
    if text.len() > MAX_VALUES && count() > MAX_VALUES {
        bail!(text, "one list is over the limit of 500,000 values: write one board per line");
    }
    list(&mut { text }, "", 0)
}

/// Takes from `rest` the list that `opener` has opened, or all of it if that is empty.
fn list<'a>(rest: &mut &'a str, opener: &'a str, depth: usize) -> Result<List<'a>> {
    let mut items = Vec::new();
    loop {
        let (text, after) = up_to_bracket(rest);
        let bracket;
        (bracket, *rest) = after.split_at(after.len().min(1));
        let is_end = matches!((opener, bracket), ("[", "]") | ("(", ")") | ("{", "}") | ("", ""));
        if is_end && items.is_empty() {
            return Ok(List::Flat(text));
        }
        // Other code between the lists, such as `array` or `dtype=int`, means nothing.
        let between = text.trim_matches(|c| is_padding(c) || c == '.');
        items.extend(is_data(between).then_some(List::Flat(between)));
        match bracket {
            // Round brackets about one list are a call or a group, and no list.
            _ if is_end && items.len() == 1 && matches!(opener, "" | "(") => {
                return Ok(items.remove(0));
            }
            _ if is_end => return Ok(List::Nested(items)),
            "" => bail!(opener, "this {opener} is never closed"),
            "[" | "(" | "{" if depth < MAX_NESTING => items.push(list(rest, bracket, depth + 1)?),
            "[" | "(" | "{" => {
                bail!(bracket, "brackets are nested over the limit of {MAX_NESTING} deep")
            }
            // The code round the list may go on after it.
            ")" | "}" if opener.is_empty() => {}
            _ => bail!(bracket, "this {bracket} has no opening bracket to match"),
        }
    }
}
