//! The stream of boards: recognising its form, feeding that form's parser, and waiting for input.

use std::{io::Read, sync::Arc, time::Duration};

use tilelab_core::{Board, Goal, Shape};

use crate::{
    MAX_LINE_BYTES,
    entry::{Entry, GoalChoice, InputFormat},
    error::{Line, Place, ReadError},
    item::{Items, is_empty, note_comment},
    live::Live,
    notes::{Note, NoteKind},
    sequence::{Entries, Sequence, with_goal},
    shaping::Blanks,
    symbols::without_comment,
    table::Table,
    text::{Flow, NeedsMore, Source},
};

/// Long enough for the rest of something that was pasted or piped.
const PAUSE: Duration = Duration::from_millis(50);

/// The boards of a file or a stream, in order and in constant memory.
///
/// A bad board is one error, and reading goes on after it. Input without any board is one error.
pub struct Reader<'a> {
    source: Source<'a>,
    is_ready: Box<dyn FnMut(Duration) -> bool + Send + 'a>,
    on_note: Box<dyn FnMut(Note) + Send + 'a>,
    items: Items,
    /// Reads titles until a header makes this a table, and otherwise the boards too.
    sequence: Sequence,
    table: Option<(Box<Table>, Blanks)>,
    ready: Entries,
    pairing: Pairing,
    is_finished: bool,
}

/// Whether the boards so far could be starts, each followed by the same goal.
enum Pairing {
    Possible { start: Option<Entry>, goal: Option<Entry>, pairs: usize },
    RuledOut,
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
        Reader {
            source: Source::new(name, Box::new(input)),
            is_ready: Box::new(|_| true),
            on_note: Box::new(drop),
            items: Items::new(),
            sequence: Sequence::default(),
            table: None,
            ready: Entries::new(),
            pairing: Pairing::Possible { start: None, goal: None, pairs: 0 },
            is_finished: false,
        }
    }

    /// Reads a terminal or a pipe, and gives each board as soon as no further line could change it.
    pub fn interactive(name: &str, input: impl Read + Send + 'static) -> Reader<'a> {
        let live = Live::spawn(input);
        Reader::new(name, live.clone()).live(move |patience| live.is_ready(patience))
    }

    /// The same for a caller who can wait by itself: `is_ready(patience)` says whether input
    /// arrives within that time.
    pub fn live(mut self, is_ready: impl FnMut(Duration) -> bool + Send + 'a) -> Reader<'a> {
        self.is_ready = Box::new(is_ready);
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
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(self.no_board()))?;
        match self.next().transpose()? {
            Some(second) => {
                Err(second.place.error("one board is wanted here, and this is a second"))
            }
            None => Ok(first),
        }
    }

    fn no_board(&self) -> ReadError {
        match &self.sequence.first_title {
            Some(title) => title.error("this is not a board; one looks like \"1 2 3/4 0 5\""),
            None => self.source.here().error("there is no board in this input"),
        }
    }

    /// The only place that waits. Each time that a parser needs more and none has come, it waits longer.
    fn wait(&mut self) {
        let lines = &mut self.items.lines;
        match lines.flow {
            Flow::Flowing if !self.source.may_have_more && !(self.is_ready)(Duration::ZERO) => {
                lines.flow = Flow::Idle
            }
            Flow::Idle if !(self.is_ready)(PAUSE) => lines.flow = Flow::Paused,
            _ => self.source.read_into(lines),
        }
    }

    /// False at the end of the input.
    fn step(&mut self) -> Result<bool, NeedsMore> {
        let may_be_table = matches!(self.items.format, InputFormat::Auto | InputFormat::Table)
            && self.sequence.boards == 0;
        if self.table.is_none() && may_be_table && self.items.is_between_items() {
            self.look_for_header()?;
            if self.table.is_none() && self.items.take_line() {
                return Ok(true);
            }
        }
        match self.table.is_some() {
            true => self.table_row(),
            false => self.sequence.step(&mut self.items, &mut self.ready),
        }
    }

    fn look_for_header(&mut self) -> Result<(), NeedsMore> {
        let (lines, is_certain) = (&mut self.items.lines, self.items.format == InputFormat::Table);
        let is_data = |line: &&Arc<Line>| !is_empty(without_comment(&line.text));
        let Some(Ok(header)) = lines.queue.front() else {
            return if lines.queue.is_empty() && lines.flow != Flow::Ended {
                Err(NeedsMore)
            } else {
                Ok(())
            };
        };
        if !is_data(&header) || (!is_certain && Table::names_in(header).is_none()) {
            return Ok(());
        }
        let rows: Vec<Arc<Line>> =
            lines.queue.iter().skip(1).flatten().filter(is_data).take(2).cloned().collect();
        if rows.len() < 2
            && lines.queue.len() < 1000
            && lines.flow < if rows.is_empty() { Flow::Ended } else { Flow::Paused }
        {
            return Err(NeedsMore);
        }
        self.table = Table::recognise(header, &rows, self.items.size, is_certain)
            .map(|table| (Box::new(table), Blanks::Unknown));
        if is_certain && self.table.is_none() {
            self.ready.push_back(Err(Place::new(header, 0).error(
                "this is not a header with a column named board, or with one for each cell",
            )));
            (self.sequence.boards, lines.flow) = (1, Flow::Ended);
            lines.queue.clear();
        }
        Ok(())
    }

    /// Every row that is not empty or a comment gives exactly one entry.
    fn table_row(&mut self) -> Result<bool, NeedsMore> {
        const MOST_LINES_IN_A_FIELD: usize = 300;
        let (Some((table, blanks)), Items { lines, notes, size, .. }) =
            (&mut self.table, &mut self.items)
        else {
            return Ok(false);
        };
        let first = match lines.queue.front() {
            Some(Ok(line)) => Arc::clone(line),
            Some(Err(_)) => {
                self.ready.extend(lines.queue.pop_front().and_then(Result::err).map(Err));
                return Ok(true);
            }
            None => return if lines.flow == Flow::Ended { Ok(false) } else { Err(NeedsMore) },
        };
        let (place, text) = (Place::new(&first, 0), without_comment(&first.text));
        if text.trim().is_empty() || is_empty(&first.text) || first.text == table.header.text {
            note_comment(if text.trim().is_empty() { &first.text } else { "" }, &place, notes);
            return Ok(lines.queue.pop_front().is_some());
        }
        let (mut line, mut taken) = (first, 1);
        let fields = loop {
            match (table.splitter.split(&line.text), lines.queue.get(taken)) {
                (Some(fields), _) => break Ok(fields),
                // A board that is written as a grid inside one field has its rows on lines of their own.
                (None, Some(Ok(more)))
                    if taken < MOST_LINES_IN_A_FIELD && line.text.len() < MAX_LINE_BYTES =>
                {
                    line = Arc::new(Line {
                        source: Arc::clone(&line.source),
                        number: line.number,
                        text: format!("{}/{}", line.text, more.text),
                    });
                    taken += 1;
                }
                (None, None) if lines.flow != Flow::Ended => return Err(NeedsMore),
                (None, _) => break Err(place.error("a quote in this row is never closed")),
            }
        };
        lines.queue.drain(..if fields.is_ok() { taken } else { 1 });
        let is_doubtful = fields.as_ref().is_ok_and(|fields| table.is_doubtful(fields.len()));
        let entry = fields
            .and_then(|fields| table.board(&line, fields, *size))
            .and_then(|shaped| shaped.accept(blanks, notes));
        if is_doubtful && entry.is_ok() {
            notes.add(NoteKind::Layout, &place, "this row has fewer fields than the header, and the last are taken as empty; if another is missing, put it back");
        }
        self.ready.push_back(with_goal(entry, self.sequence.standing_goal.as_ref()));
        self.sequence.boards += 1;
        Ok(true)
    }

    fn finish(&mut self) {
        self.is_finished = true;
        if self.sequence.boards == 0 && self.ready.is_empty() {
            self.ready.push_back(Err(self.no_board()));
        }
        let are_numbered = self.table.is_some() || self.sequence.is_numbered();
        self.sequence.finish(&mut self.items, &mut self.ready);
        // Two boards of which the second is a goal by name, or of which neither can reach the default one.
        if let Pairing::Possible { start: None, goal: Some(goal), pairs } = &self.pairing
            && !are_numbered
        {
            let is_unsolvable = !goal.board.can_reach(&Goal::Last.board(goal.board.shape()));
            if *pairs > 1 || is_unsolvable || Goal::of(&goal.board).is_some() {
                let text = "this is taken as a board to solve, but could be the goal of the one before; if so, use --pairs";
                self.items.notes.add(NoteKind::Pairs, &goal.place, text);
            }
        }
    }
}

impl Pairing {
    fn see(&mut self, entry: &Result<Entry, ReadError>) {
        let (Pairing::Possible { start, goal, pairs }, Ok(entry @ Entry { goal: None, .. })) =
            (&mut *self, entry)
        else {
            return *self = Pairing::RuledOut;
        };
        match start.take() {
            None => *start = Some(entry.clone()),
            Some(start)
                if start.board != entry.board
                    && start.board.can_reach(&entry.board)
                    && goal.get_or_insert_with(|| entry.clone()).board == entry.board =>
            {
                *pairs += 1
            }
            Some(_) => *self = Pairing::RuledOut,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_finished {
            match self.step() {
                Ok(true) => {}
                Ok(false) => self.finish(),
                Err(NeedsMore) => self.wait(),
            }
            self.items.notes.waiting.drain(..).for_each(&mut self.on_note);
        }
        self.ready.pop_front().inspect(|entry| self.pairing.see(entry))
    }
}
