//! What the header line of a table says about the lines below it.

use std::{ops::Range, sync::Arc};

use tilelab_core::{Board, Goal, Shape};

use crate::{
    Entry, GoalChoice, ReadError,
    error::{Line, Place},
    items::is_goal_label,
    read_board,
    row::{Content, is_quote, is_space},
};

const BOARD_WORDS: [&str; 7] =
    ["board", "start", "initial", "puzzle", "state", "tiles", "scramble"];
const ANSWER_WORDS: [&str; 7] =
    ["moves", "length", "depth", "distance", "steps", "answer", "expected"];
/// A narrower table has no room for a board with a tile a column, and for anything beside it.
const WIDE: usize = 5;

#[derive(Default)]
pub(crate) struct Columns {
    count: usize,
    /// The column that holds a whole board, and the one that holds its goal.
    board: Option<usize>,
    goal: Option<usize>,
    /// How many columns at the end hold answers, which could pass for tiles.
    answers: usize,
    pub(crate) has_goal: bool,
}

impl Columns {
    /// Takes in a line that holds no board.
    pub(crate) fn note_heading(&mut self, text: &str) {
        let text = text.to_lowercase();
        self.has_goal |= text.find("goal").is_some_and(|column| column > 4);
        let names: Vec<&str> = fields(&text).into_iter().map(|field| &text[field]).collect();
        if names.iter().filter(|name| !name.is_empty()).count() < 2 {
            return;
        }
        let is_among =
            |name: &str, words: &[&str]| name.split([' ', '_']).all(|word| words.contains(&word));
        self.count = names.len();
        self.board = names.iter().position(|name| is_among(name, &BOARD_WORDS));
        self.goal = names.iter().position(|name| is_goal_label(name));
        self.answers = names.iter().rev().take_while(|name| is_among(name, &ANSWER_WORDS)).count();
    }

    /// The board of a line that has a field for each column, if one column holds whole boards.
    pub(crate) fn entry(
        &self,
        line: &Arc<Line>,
        text: &str,
        size: Option<Shape>,
    ) -> Option<Result<Entry, ReadError>> {
        let (column, fields) = (self.board?, fields(text));
        let field = fields.get(column).filter(|_| fields.len() == self.count)?;
        let digits = text[field.clone()].matches(|c: char| c.is_ascii_digit()).count();
        // A column headed "board" may also hold ids, before a tile a column.
        if digits < if self.count < WIDE { 3 } else { 5 } {
            return None;
        }
        let goal_in =
            |field: &Range<usize>, shape: Shape| match Goal::from_name(&text[field.clone()]) {
                Some(goal) => Ok(GoalChoice::Named(goal)),
                None => board_in(line, field, Some(shape)).map(GoalChoice::Board),
            };
        let names_goal = |field: &&Range<usize>| Goal::from_name(&text[(*field).clone()]).is_some();
        let goal = self.goal.map(|column| &fields[column]).filter(|field| !field.is_empty());
        Some(board_in(line, field, size).and_then(|board| {
            let goal = goal.or_else(|| fields.iter().find(names_goal));
            let goal = goal.map(|field| goal_in(field, board.shape())).transpose()?;
            Ok(Entry { goal, ..Entry::new(board, &Place::new(line, field.start)) })
        }))
    }

    /// A line less the answers and notes that follow a tile a column. Only a header that counts
    /// those columns tells them from rubbish.
    pub(crate) fn without_notes<'a>(&self, text: &'a str) -> &'a str {
        if self.count < WIDE || self.has_goal {
            return text;
        }
        let fields = fields(text);
        let is_extra = |column: usize| {
            column + self.answers >= fields.len() || is_note(&text[fields[column].clone()])
        };
        let cells = (0..fields.len()).rfind(|&column| !is_extra(column)).map_or(0, |last| last + 1);
        let is_cell = |field: &Range<usize>| {
            field.is_empty() || Content::of(&text[field.clone()]) != Content::Word
        };
        let has_extras = fields.len() == self.count && (WIDE - 1..self.count).contains(&cells);
        match has_extras && fields[1..cells].iter().all(is_cell) {
            true => &text[..fields[cells - 1].end],
            false => text,
        }
    }
}

/// The fields of a line of CSV, less their quotes and spaces.
fn fields(text: &str) -> Vec<Range<usize>> {
    let (mut fields, mut start, mut is_quoted) = (Vec::new(), 0, false);
    let is_edge = |edge: char| is_space(edge) || is_quote(edge);
    for (byte, character) in text.char_indices().chain([(text.len(), '\n')]) {
        is_quoted ^= character == '"';
        if character == '\n' || (!is_quoted && matches!(character, ',' | ';' | '\t')) {
            let field = text[start..byte].trim_start_matches(is_edge);
            let first = byte - field.len();
            fields.push(first..first + field.trim_end_matches(is_edge).len());
            start = byte + 1;
        }
    }
    fields
}

fn board_in(
    line: &Arc<Line>,
    field: &Range<usize>,
    size: Option<Shape>,
) -> Result<Board, ReadError> {
    let text = &line.text[field.clone()];
    read_board(text, size).map_err(|error| {
        let offset =
            text.char_indices().nth(error.column().saturating_sub(1)).map_or(0, |(byte, _)| byte);
        Place::new(line, field.start + offset).error(error.cause())
    })
}

/// Too wordy to be a mistyped tile, and not the name of a goal.
fn is_note(field: &str) -> bool {
    Content::of(field) == Content::Word
        && field.matches(char::is_alphabetic).count() >= 2
        && Goal::from_name(field).is_none()
}
