//! The stream of boards: its options, and the loop between reading and parsing.

use std::{io::Read, time::Duration};

use tilelab_core::{Board, Goal, Shape};

use crate::{
    ahead::{Item, Kind},
    chunks::{self, AT_ONCE, Chunks},
    entry::{Entry, GoalChoice, InputFormat, only},
    error::ReadError,
    item::Items,
    notes::Note,
    sequence::Sequence,
    text::Lines,
};

const ROWS_AT_A_TIME: usize = 32;

/// The boards of a file or a stream, in order and in constant memory.
///
/// A bad board is one error, and reading goes on after it. Input without any board is one error.
pub struct Reader<'a> {
    items: Items<'a>,
    sequence: Sequence,
    on_note: Box<dyn FnMut(Note) + Send + 'a>,
    is_finished: bool,
}

/// Reads text that holds exactly one board, in any form. `size` is the shape of a flat list.
pub fn read_board(text: &str, size: Option<Shape>) -> Result<Board, ReadError> {
    Reader::new("argument", text.as_bytes()).sized(size).only().map(|entry| entry.board)
}

impl GoalChoice {
    /// Reads a name, or a board in any form.
    pub fn read(text: &str, size: Option<Shape>) -> Result<GoalChoice, ReadError> {
        Goal::from_name(text.trim()).map_or_else(
            || read_board(text, size).map(GoalChoice::Board),
            |goal| Ok(GoalChoice::Named(goal)),
        )
    }
}

impl<'a> Reader<'a> {
    /// Reads `input`, which errors call `name`.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Reader<'a> {
        Reader::of_chunks(name, chunks::always_ready(input))
    }

    /// Reads a terminal or a pipe, and gives each board as soon as no further line could change it.
    pub fn interactive(name: &str, input: impl Read + Send + 'static) -> Reader<'a> {
        Reader::of_chunks(name, chunks::from_thread(input))
    }

    fn of_chunks(name: &str, chunks: Chunks<'a>) -> Reader<'a> {
        let (ahead, notes, size, format, table) = Default::default();
        let items = Items { lines: Lines::new(name, chunks), ahead, notes, size, format, table };
        Reader { items, sequence: Sequence::default(), on_note: Box::new(drop), is_finished: false }
    }

    /// The same as `interactive` for a caller who can wait by itself: `is_ready(patience)` says whether
    /// input arrives within that time.
    pub fn live(mut self, is_ready: impl FnMut(Duration) -> bool + Send + 'a) -> Reader<'a> {
        self.items.lines.chunks = chunks::when_ready(self.items.lines.chunks, is_ready);
        self
    }

    /// Gives flat lists this shape, and refuses boards that show another.
    pub fn sized(mut self, size: Option<Shape>) -> Reader<'a> {
        self.items.size = size;
        self
    }

    /// Reads this form, in place of recognising one.
    pub fn in_format(mut self, format: InputFormat) -> Reader<'a> {
        self.items.format = format;
        self
    }

    /// Tells `listener` where the input could have been meant another way.
    pub fn with_notes(mut self, listener: impl FnMut(Note) + Send + 'a) -> Reader<'a> {
        self.on_note = Box::new(listener);
        self
    }

    /// The one board of the input.
    pub fn only(self) -> Result<Entry, ReadError> {
        only(self, "")
    }

    /// Reads on, and says whether anything came within `patience`.
    fn read_more(&mut self, patience: Duration) -> bool {
        let enough = 2 * self.items.ahead.items.len() + ROWS_AT_A_TIME;
        let has_come = self.items.take_line(patience, self.may_be_header());
        // A row needs those after it, and taking them together saves parsing it again for each.
        while !self.items.lines.queue.is_empty()
            && self.items.ahead.items.len() < enough
            && matches!(self.items.ahead.items.back(), Some(Item { kind: Kind::Row(_), .. }))
        {
            self.items.take_line(AT_ONCE, self.may_be_header());
        }
        has_come
    }

    /// Only titles and a goal may stand above the header of a table.
    fn may_be_header(&self) -> bool {
        let mut above_goal =
            self.items.ahead.items.iter().take_while(|item| !matches!(item.kind, Kind::Goal(_)));
        matches!(self.items.format, InputFormat::Auto | InputFormat::Table)
            && self.sequence.boards == 0
            && !above_goal.any(Item::is_data)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.sequence.ready.is_empty() && !self.is_finished {
            let parsed = self.sequence.parse(&self.items);
            match (self.items.ahead.wanted.take(), parsed) {
                (Some(patience), _) if self.read_more(patience) => {}
                (_, Some((record, length))) => self.sequence.take(record, length, &mut self.items),
                (_, None) => {
                    self.sequence.finish(&mut self.items);
                    self.is_finished = true;
                }
            }
            self.items.notes.waiting.drain(..).for_each(&mut self.on_note);
        }
        self.sequence.ready.pop_front()
    }
}
