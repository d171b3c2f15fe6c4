//! The stream of boards.

use std::{io::Read, sync::Arc};

use tilelab_core::{GoalChoice, Shape};

use crate::{
    entry::Entry,
    error::{Note, ReadError, Result},
    format::{self, Format},
    free_text::{FreeText, goal_in},
    lines::{Line, Lines},
    options::{Advice, InputFormat, ReadOptions, WrittenGoal},
    positions,
    preamble::Preamble,
    review::Review,
    shaping::{natural_shape, unknown_shape},
};

/// The boards of a file or a stream, in order and in constant memory.
///
/// A bad board is one error, and reading goes on after it. Input without any board is one error.
/// The same bytes give the same boards however slowly they come, so a board may wait for the line after it.
pub struct Reader<'a> {
    source: Arc<str>,
    /// All of the input, or the titles above its records.
    text: FreeText<'a>,
    format: Option<Format>,
    review: Review,
    on_note: Box<dyn FnMut(Note) + Send + 'a>,
}

/// Reads a goal's name, or a board in any form. `size` is the shape of a flat list.
pub fn read_goal(text: &str, size: Option<Shape>) -> Result<GoalChoice> {
    match WrittenGoal::read(text, &ReadOptions { size, ..ReadOptions::default() })? {
        WrittenGoal::Flat(board) if natural_shape(board.shape().cells()).is_none() => {
            Err(Line::first("").locate(unknown_shape(board.shape(), text)).in_source("goal"))
        }
        WrittenGoal::Flat(board) => Ok(GoalChoice::Board(board)),
        WrittenGoal::Choice(choice) => Ok(choice),
    }
}

impl WrittenGoal {
    /// As [`read_goal`], for boards that are read with these `options`.
    pub fn read(text: &str, options: &ReadOptions) -> Result<WrittenGoal> {
        let (line, preamble) = (Line::first(text), Preamble::new(options.clone()));
        goal_in(&line.text, preamble.context()).map_err(|it| line.locate(it).in_source("goal"))
    }
}

impl<'a> Reader<'a> {
    /// Reads a file or a pipe, which errors call `name`.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Reader<'a> {
        let (text, review) =
            (FreeText::new(Lines::new(input), Preamble::default()), Review::default());
        Reader { source: name.into(), text, format: None, review, on_note: Box::new(drop) }
    }

    pub fn with_options(self, options: ReadOptions) -> Reader<'a> {
        Reader { text: FreeText::new(self.text.items.lines, Preamble::new(options)), ..self }
    }

    /// Sets the one option [`size`](ReadOptions::size).
    pub fn sized(mut self, size: Option<Shape>) -> Reader<'a> {
        self.text.preamble.options.size = size;
        self
    }

    /// Tells `listener` what the user should know about input that is read all the same.
    pub fn with_notes(self, listener: impl FnMut(Note) + Send + 'a) -> Reader<'a> {
        Reader { on_note: Box::new(listener), ..self }
    }

    fn read(&mut self) -> Option<Result<Entry>> {
        let text = &mut self.text;
        let format = self.format.get_or_insert_with(|| {
            let chosen = format::choose(&mut text.items.lines, &text.preamble);
            let (format, titles) = chosen.unwrap_or_else(|error| {
                text.items.lines.abandon(error);
                (Format::FreeText, 0)
            });
            text.is_prompt = !matches!(format, Format::FreeText);
            text.items.line_count = text.is_prompt.then_some(titles);
            format
        });
        text.next().or_else(|| match format {
            Format::FreeText => None,
            Format::Positions => positions::read(&mut text.items.lines, &text.preamble),
            Format::Table(table) => table.next(&mut text.items.lines, &text.preamble),
            Format::Json(json) => json.next(&mut text.items.lines, &text.preamble),
        })
    }

    /// An option holds for the whole input, so none is advised that would spoil the board before or after.
    fn limit_advice(&mut self, advice: &mut Vec<Advice>) {
        let next = if self.text.preamble.options.is_typed { None } else { self.read() };
        // In a format that is named, a title would be a bad board.
        if self.text.first_title.is_some() && !self.text.is_prompt {
            advice.retain(|it| ReadOptions::default().following(it).format != InputFormat::List);
        }
        let after = next.iter().flatten().map(|entry| (entry.board.shape(), entry.id.is_some()));
        for (shape, has_id) in after.chain(self.review.last) {
            let suits = |size: Shape| size == shape || natural_shape(size.cells()) == Some(shape);
            advice.retain(|it| {
                let options = ReadOptions::default().following(it);
                options.size.is_none_or(suits) && (has_id || !options.has_leading_ids())
            });
        }
        next.into_iter().for_each(|next| self.text.ready.push_front(next));
    }

    /// What can be said only at the end of the input.
    fn finish(&mut self, is_empty: bool) -> Option<ReadError> {
        let (review, lines) = (&mut self.review, &mut self.text.items.lines);
        review.finish(self.text.preamble.options.pairs);
        if let Some(line) = lines.undecoded_line.take().filter(|_| lines.failure.is_none()) {
            let cause = "the file is not UTF-8, so \u{fffd} stands for what could not be decoded";
            review.notes.push(ReadError::on_line(line, cause));
        }
        let no_board = ReadError::on_line(1, "there is no board in this input");
        lines.failure.take().or(is_empty.then(|| self.text.first_title.take().unwrap_or(no_board)))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let is_first = self.format.is_none();
        let mut read = self.read().or_else(|| self.finish(is_first).map(Err));
        if let Some(read) = &mut read {
            self.review.add(read);
            match read {
                Ok(entry) => entry.source = Some(self.source.clone()),
                Err(error) => error.0.source = self.source.to_string(),
            }
        }
        if let Some(Err(error)) = &mut read
            && !error.advice.is_empty()
        {
            self.limit_advice(&mut error.0.advice);
        }
        while let Some(note) = self.review.notes.pop() {
            (self.on_note)(note.in_source(&self.source));
        }
        read
    }
}
