//! The stream of boards, and what spans them: titles, the count of cases and goals.

use std::{collections::VecDeque, io::Read, time::Duration};

use tilelab_core::{Board, Shape, units::counted};

use crate::{
    Entry, GoalChoice, ReadError,
    error::Place,
    items::{Item, Items, Kind, Wait},
    lines::Lines,
    nested::Entries,
    positions,
};

/// The boards of a file or a stream, in order and in constant memory.
///
/// A bad board is one error, and reading goes on after it. Input without any board is one error.
pub struct Reader<'a> {
    pub(crate) items: Items<'a>,
    ready: VecDeque<Result<Entry, ReadError>>,
    /// Boards met so far, bad ones included.
    pub(crate) boards: usize,
    pub(crate) previous: Option<Shape>,
    pub(crate) ids_are_usual: bool,
    first_title: Option<Place>,
    pub(crate) case_count: Option<(usize, Place)>,
    /// A goal stated before any board, which holds until the next.
    standing_goal: Option<Result<GoalChoice, ReadError>>,
    /// Boards that came with no goal after them.
    without_goal: usize,
}

/// Reads text that holds exactly one board, in any form. `size` is the shape of a flat list.
pub fn read_board(text: &str, size: Option<Shape>) -> Result<Board, ReadError> {
    Reader::new("argument", text.as_bytes()).sized(size).only().map(|entry| entry.board)
}

impl<'a> Reader<'a> {
    /// Reads `input`, which errors call `name`.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Reader<'a> {
        Reader {
            items: Items::new(Lines::new(name, Box::new(input))),
            ready: VecDeque::new(),
            boards: 0,
            previous: None,
            ids_are_usual: false,
            first_title: None,
            case_count: None,
            standing_goal: None,
            without_goal: 0,
        }
    }

    /// Gives flat lists this shape, and refuses boards that show another.
    pub fn sized(mut self, size: Option<Shape>) -> Reader<'a> {
        self.items.size = size;
        self
    }

    /// For a terminal or a pipe: `is_ready(patience)` says whether input arrives within that time.
    /// The reader then waits for a further line only where that line could change the board.
    pub fn live(mut self, is_ready: impl FnMut(Duration) -> bool + Send + 'a) -> Reader<'a> {
        self.items.lines.readiness = Some(Box::new(is_ready));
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
        match &self.first_title {
            Some(title) => title.error("this is not a board; one looks like \"1 2 3/4 0 5\""),
            None => self.items.lines.here().error("there is no board in this input"),
        }
    }

    /// Reads on to the next boards. False at the end of the input.
    fn advance(&mut self) -> bool {
        let Some(item) = self.items.next() else {
            if self.boards == 0 {
                self.boards = 1;
                self.ready.push_back(Err(self.no_board()));
            } else if let Some((count, place)) =
                self.case_count.take().filter(|(count, _)| *count != self.boards)
            {
                let found = counted(self.boards as u64, "board");
                self.ready.push_back(Err(
                    place.error(format!("the count of cases is {count}, but there follow {found}"))
                ));
            }
            return !self.ready.is_empty();
        };
        let entries = match item.kind {
            Kind::Text if !positions::is_heading(&item.place) && self.is_title(&item.place) => {
                self.first_title.get_or_insert(item.place);
                return true;
            }
            Kind::Goal(_) if self.boards == 0 || self.standing_goal.is_some() => {
                self.standing_goal = Some(self.goal_after(item));
                return true;
            }
            _ => self.boards_from(item),
        };
        self.boards += entries.len();
        let entries = self.with_goals(entries);
        self.ready.extend(entries);
        true
    }

    /// Any text above the first board is a title. Later text is a bad board, unless it heads one.
    fn is_title(&mut self, place: &Place) -> bool {
        const HEADINGS: [&str; 9] = [
            "board", "case", "example", "initial", "instance", "problem", "puzzle", "start", "test",
        ];
        let first_word = |place: &Place| {
            let mut words = place.line.text.split(|c: char| !c.is_alphabetic());
            words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
        };
        let word = first_word(place);
        let is_heading = HEADINGS.contains(&&*word)
            || place.line.text.trim_end().ends_with(':')
            || self.first_title.as_ref().is_some_and(|title| first_word(title) == word);
        self.boards == 0 || (is_heading && self.items.peek(0, Wait::Forever).is_some())
    }

    pub(crate) fn boards_from(&mut self, item: Item) -> Entries {
        let entry = match item.kind {
            Kind::Boards(entries) => return entries,
            Kind::Row(row) => return self.headed_or_bare(row),
            Kind::Text if positions::is_heading(&item.place) => {
                positions::read(&mut self.items, &item.place, None)
            }
            Kind::Text => Err(item.place.error("this is not a board")),
            Kind::Goal(_) => {
                let place = item.place.clone();
                _ = self.goal_after(item);
                Err(place
                    .error("this goal comes after boards that were read without it: put it first"))
            }
        };
        vec![entry]
    }

    /// Gives the boards the standing goal, or the one that follows them.
    fn with_goals(&mut self, mut entries: Entries) -> Entries {
        let is_goal = |item: &Item| matches!(item.kind, Kind::Goal(_));
        let wait = if self.first_title.is_some() { Wait::Briefly } else { Wait::Never };
        let goal = match &self.standing_goal {
            Some(goal) => goal.clone(),
            None if self.without_goal == 0 && self.items.peek(0, wait).is_some_and(is_goal) => {
                let Some(label) = self.items.next() else { return entries };
                self.goal_after(label)
            }
            None => {
                self.without_goal += 1;
                return entries;
            }
        };
        for entry in &mut entries {
            match (entry.as_mut(), &goal) {
                (Ok(entry), Ok(goal)) => _ = entry.goal.get_or_insert_with(|| goal.clone()),
                (Ok(_), Err(error)) => *entry = Err(error.clone()),
                (Err(_), _) => {}
            }
        }
        entries
    }

    fn goal_after(&mut self, label: Item) -> Result<GoalChoice, ReadError> {
        if let Kind::Goal(Some(named)) = label.kind {
            return Ok(GoalChoice::Named(named));
        }
        let goal = match self.items.next().map(|item| item.kind) {
            Some(Kind::Boards(mut entries)) if entries.len() == 1 => entries.remove(0),
            Some(Kind::Row(row)) => self.bare(row, self.items.size, None),
            _ => Err(label.place.error("a board, or last, first or spiral, should follow this")),
        };
        goal.map(|goal| GoalChoice::Board(goal.board))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.advance() {}
        self.ready.pop_front()
    }
}
