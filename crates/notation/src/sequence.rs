//! The form in which boards follow each other, with titles, size lines and goals among them.

use std::collections::VecDeque;

use tilelab_core::units::counted;

use crate::{
    entry::{Entry, GoalChoice, InputFormat},
    error::{Place, ReadError},
    extent::{self, Expected},
    item::{Items, Kind, looks_like_a_board},
    notes::NoteKind,
    record::Record,
    shaping::{Blanks, Shaped, Shaping},
    symbols::without_comment,
    text::{Flow, NeedsMore},
};

pub(crate) type Entries = VecDeque<Result<Entry, ReadError>>;

#[derive(Default)]
pub(crate) struct Sequence {
    /// Boards met so far, bad ones included.
    pub(crate) boards: usize,
    pub(crate) first_title: Option<Place>,
    /// A goal stated before any board, which holds until the next.
    pub(crate) standing_goal: Option<Result<GoalChoice, ReadError>>,
    /// Whether some board came with no goal after it.
    has_board_without_goal: bool,
    expected: Expected,
    blanks: Blanks,
    was_labelled: bool,
    had_id: Option<bool>,
    /// The first line whose id could be a tile, for as long as that holds of every line.
    doubtful_ids: Option<Place>,
    case_count: Option<(usize, Place)>,
}

impl Sequence {
    /// Takes one title, goal or board. False at the end of the input. It takes nothing unless it
    /// has all that it needs, so it can simply be called again.
    pub(crate) fn step(
        &mut self,
        items: &mut Items,
        entries: &mut Entries,
    ) -> Result<bool, NeedsMore> {
        self.expected.size = items.size;
        let Some(item) = items.peek(0, Flow::Ended)? else { return Ok(false) };
        let (place, is_labelled) = (item.place.clone(), item.is_labelled);
        let record = match item.kind {
            Kind::Size(size) => {
                self.expected.flat_size = Some(size);
                return Ok(items.ahead.pop_front().is_some());
            }
            Kind::Goal(_) => {
                let (goal, end) = self.goal_at(items, 0)?;
                items.ahead.drain(..end);
                match self.boards == 0 || self.standing_goal.is_some() {
                    true => self.standing_goal = Some(goal),
                    false => entries.push_back(Err(place.error(
                        "this goal comes after boards that were read without it: put it first",
                    ))),
                }
                return Ok(true);
            }
            _ => match self.expected.record_at(items, 0, self.boards == 0)? {
                Some(record) => record,
                None if self.is_title(items, &place, is_labelled)? => {
                    if looks_like_a_board(without_comment(&place.line.text)) {
                        items.notes.add(NoteKind::Skipped, &place, "this is passed over as a title, but looks like a board; if it is one, correct it");
                    }
                    self.first_title.get_or_insert(place);
                    return Ok(items.ahead.pop_front().is_some());
                }
                None => Record::error(place.error("this is not a board"), 1),
            },
        };
        // Under a title, a goal may follow. Otherwise a board that is typed alone must not wait for one.
        let until = if self.first_title.is_some() { Flow::Paused } else { Flow::Idle };
        let may_have_goal = self.standing_goal.is_none() && !self.has_board_without_goal;
        let has_goal = may_have_goal
            && items
                .peek(record.end, until)?
                .is_some_and(|item| matches!(item.kind, Kind::Goal(_)));
        let (goal, end) = if has_goal {
            self.goal_at(items, record.end).map(|(goal, end)| (Some(goal), end))?
        } else {
            (self.standing_goal.clone(), record.end)
        };
        if self.blanks == Blanks::Unknown
            && matches!(&record.board, Some(Ok(shaped)) if shaped.has_odd_blank())
        {
            let next = extent::sound(items, end, self.expected)?;
            self.blanks = if next.is_some_and(|next| next.board.is_ok_and(|it| !it.has_odd_blank()))
            {
                Blanks::Usual
            } else {
                Blanks::Unknown
            };
        }

        (self.has_board_without_goal, self.was_labelled) =
            (self.has_board_without_goal || goal.is_none(), is_labelled);
        self.case_count =
            record.case_count.map(|count| (count, place.clone())).or(self.case_count.take());
        let has_comment = items
            .ahead
            .range(..record.end)
            .any(|item| without_comment(&item.place.line.text).len() < item.place.line.text.len());
        let last = items.ahead.drain(..end).nth(record.end - 1).map(|item| item.kind);
        let boards = match (record.board, last) {
            (None, Some(Kind::Boards(boards))) => boards,
            (board, _) => board.into_iter().collect(),
        };
        for board in boards {
            let entry = board.and_then(|shaped| self.accept(shaped, record.height, items));
            let entry =
                entry.map_err(
                    |error| if has_comment { error.and(" (# begins a comment)") } else { error },
                );
            entries.push_back(with_goal(entry, goal.as_ref()));
            self.boards += 1;
        }
        Ok(true)
    }

    /// Whether the boards have ids, or a count above them.
    pub(crate) fn is_numbered(&self) -> bool {
        self.had_id == Some(true) || self.case_count.is_some()
    }

    /// What can be said only at the end of the input.
    pub(crate) fn finish(&mut self, items: &mut Items, entries: &mut Entries) {
        if let Some(place) = self.doubtful_ids.take() {
            note_doubtful_id(items, &place);
        }
        if let Some((count, place)) =
            self.case_count.take().filter(|(count, _)| *count != self.boards)
        {
            entries.push_back(Err(place.error(format!(
                "the count of cases is {count}, but there follow {}",
                counted(self.boards as u64, "board")
            ))));
        }
    }

    fn accept(
        &mut self,
        shaped: Shaped,
        height: usize,
        items: &mut Items,
    ) -> Result<Entry, ReadError> {
        let place = &shaped.entry.place;
        match (self.had_id, shaped.has_id) {
            (None, Some(true)) if shaped.may_end_in_count => {
                self.doubtful_ids = Some(place.clone())
            }
            (Some(false), Some(true)) if shaped.may_end_in_count => note_doubtful_id(items, place),
            (_, Some(true)) if !shaped.may_end_in_count => self.doubtful_ids = None,
            _ => {}
        }
        if self.had_id.zip(shaped.has_id).is_some_and(|(before, now)| before != now) {
            items.notes.add(NoteKind::Id, place, "of this line and the one before, only one begins with an id; if both should, a cell is missing");
        }
        (self.had_id, self.expected.height) = (shaped.has_id, Some(height));
        self.expected.ids_are_usual = shaped.has_id == Some(true);
        shaped.accept(&mut self.blanks, &mut items.notes)
    }

    /// Any text above the first board is a title. Later text is a bad board, unless it heads one.
    fn is_title(
        &self,
        items: &mut Items,
        place: &Place,
        is_labelled: bool,
    ) -> Result<bool, NeedsMore> {
        const HEADINGS: [&str; 9] = [
            "board", "case", "example", "initial", "instance", "problem", "puzzle", "start", "test",
        ];
        let first_word = |place: &Place| {
            place
                .line
                .text
                .split(|c: char| !c.is_alphabetic())
                .find(|word| !word.is_empty())
                .unwrap_or_default()
                .to_lowercase()
        };
        let (word, is_bare_label) = (first_word(place), place.line.text.trim_end().ends_with(':'));
        let is_heading = is_bare_label
            || HEADINGS.contains(&&*word)
            || self.first_title.as_ref().is_some_and(|title| first_word(title) == word);
        // Where the last board stood after its label, what stands after this one is a board too.
        let holds_board = is_labelled && self.was_labelled && !is_bare_label;
        Ok(items.format == InputFormat::Auto
            && (self.boards == 0
                || (is_heading && !holds_board && items.peek(1, Flow::Ended)?.is_some())))
    }

    /// The goal whose label is at `index`, and the index after it.
    fn goal_at(
        &self,
        items: &mut Items,
        index: usize,
    ) -> Result<(Result<GoalChoice, ReadError>, usize), NeedsMore> {
        let label = items.ahead[index].place.clone();
        if let Kind::Goal(Some(named)) = items.ahead[index].kind {
            return Ok((Ok(GoalChoice::Named(named)), index + 1));
        }
        let choice = |board: &Shaping| {
            board
                .as_ref()
                .map(|shaped| GoalChoice::Board(shaped.entry.board.clone()))
                .map_err(Clone::clone)
        };
        let missing =
            (Err(label.error("a board, or last, first or spiral, should follow this")), index + 1);
        Ok(match items.peek(index + 1, Flow::Ended)?.map(|item| &item.kind) {
            Some(Kind::Boards(boards)) if boards.len() == 1 => (choice(&boards[0]), index + 2),
            Some(Kind::Row(_)) => extent::board(items, index + 1, self.expected)?
                .map_or(missing, |goal| (choice(&goal.board), goal.end)),
            _ => missing,
        })
    }
}

fn note_doubtful_id(items: &mut Items, place: &Place) {
    let text = "the first number is taken as an id, but it could be a tile and the last number a count; if so, head the columns or remove the count";
    items.notes.add(NoteKind::Id, place, text);
}

/// Gives a board the goal, unless it has one of its own.
pub(crate) fn with_goal(
    entry: Result<Entry, ReadError>,
    goal: Option<&Result<GoalChoice, ReadError>>,
) -> Result<Entry, ReadError> {
    let entry = entry?;
    let goal = goal.cloned().transpose()?;
    Ok(Entry { goal: entry.goal.or(goal), ..entry })
}
