//! What the header line of a table says about the lines below it.

use crate::row::{Content, is_quote, is_space};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Default)]
pub(crate) struct Columns {
    count: usize,
    pub(crate) has_goal: bool,
}

impl Columns {
    /// Takes in a line that holds no board.
    pub(crate) fn note_heading(&mut self, text: &str) {
        self.has_goal |= text.to_lowercase().find("goal").is_some_and(|column| column > 4);
        self.count = self.count.max(text.split(SEPARATORS).count());
    }

    /// A line less the columns of words that follow a tile a column. Only a header that counts those
    /// columns tells them from rubbish.
    pub(crate) fn without_notes<'a>(&self, line: &'a str) -> &'a str {
        const FEWEST_CELLS: usize = 4;
        if self.count <= FEWEST_CELLS || self.has_goal || !line.contains(char::is_alphabetic) {
            return line;
        }
        let fields: Vec<&str> = line.split(SEPARATORS).map(unquoted).collect();
        let cells = fields.iter().rposition(|field| !is_note(field)).map_or(0, |last| last + 1);
        let is_cell = |field: &&str| field.is_empty() || Content::of(field) != Content::Word;
        let is_row = cells >= FEWEST_CELLS && fields[1..cells].iter().all(is_cell);
        match line.match_indices(SEPARATORS).nth(cells.saturating_sub(1)) {
            Some((end, _)) if is_row && fields.len() == self.count => &line[..end],
            _ => line,
        }
    }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches(|edge| is_space(edge) || is_quote(edge))
}

/// Too wordy to be a mistyped tile, and not the name of a goal.
fn is_note(field: &str) -> bool {
    Content::of(field) == Content::Word
        && field.matches(char::is_alphabetic).count() >= 2
        && tilelab_core::Goal::from_name(field).is_none()
}
