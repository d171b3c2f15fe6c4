//! Doubts that only the other boards of an input can settle or raise: odd blanks, ids and pairs.

use tilelab_core::{Board, Goal};

use crate::{
    entry::Entry,
    error::{Place, ReadError},
    notes::{NoteKind, Notes},
    shaping::{Id, Shaped},
};

const DOUBTFUL_ID: &str = "the first number is taken as an id, but it could be a tile and the last number a count; if so, head the columns or remove the count";

#[derive(Default)]
pub(crate) struct Doubts {
    /// Whether the blank is written in no usual way. The first board to show it settles that.
    pub(crate) has_odd_blanks: Option<bool>,
    /// Whether the last board came after an id, if it was a flat list.
    pub(crate) had_id: Option<bool>,
    /// The first line whose id could be a tile, for as long as that holds of every line.
    doubtful_ids: Option<Place>,
}

impl Doubts {
    /// The entry, unless its odd blank is likelier to be a slip: because other boards have usual
    /// ones, or because it only counts from 1 and leaves the blank out.
    pub(crate) fn accept(&mut self, shaped: Shaped, notes: &mut Notes) -> Result<Entry, ReadError> {
        let Shaped { entry, odd_blank, id } = shaped;
        self.see_id(id, &entry.place, notes);
        let Some((cell, slip)) = odd_blank else {
            self.has_odd_blanks.get_or_insert(false);
            return Ok(entry);
        };
        let only_counts =
            cell.number().is_some() && entry.board == Goal::Last.board(entry.board.shape());
        match self.has_odd_blanks {
            Some(true) => return Ok(entry),
            None if !only_counts => self.has_odd_blanks = Some(true),
            _ => return Err(slip),
        }
        // A word in first place could be an id.
        if cell.number().is_some() || (cell.length > 1 && entry.board.blank() == 0) {
            let blank = cell.text();
            notes.add(NoteKind::Blank, &cell.place, format!("{blank} is taken as the blank, since no tile is missing and there is no other; if it is a slip, write the blank as 0"));
        }
        Ok(entry)
    }

    fn see_id(&mut self, id: Option<Id>, place: &Place, notes: &mut Notes) {
        match (self.had_id, id) {
            (None, Some(Id::Doubtful)) => self.doubtful_ids = Some(place.clone()),
            (Some(false), Some(Id::Doubtful)) => notes.add(NoteKind::Id, place, DOUBTFUL_ID),
            (_, Some(Id::Present)) => self.doubtful_ids = None,
            _ => {}
        }
        let has_id = id.map(|id| id != Id::Absent);
        if self.had_id.zip(has_id).is_some_and(|(before, now)| before != now) {
            notes.add(NoteKind::Id, place, "of this line and the one before, only one begins with an id; if both should, a cell is missing");
        }
        self.had_id = has_id;
    }

    pub(crate) fn finish(&self, notes: &mut Notes) {
        self.doubtful_ids.iter().for_each(|place| notes.add(NoteKind::Id, place, DOUBTFUL_ID));
    }
}

/// The boards so far, as starts that are each followed by the same goal.
#[derive(Default)]
pub(crate) struct Pairs {
    start: Option<Board>,
    goal: Option<Entry>,
    count: usize,
}

impl Pairs {
    /// With one more board, unless that rules pairs out.
    pub(crate) fn with(mut self, entry: &Entry) -> Option<Pairs> {
        let Some(start) = self.start.take() else {
            return entry
                .goal
                .is_none()
                .then(|| Pairs { start: Some(entry.board.clone()), ..self });
        };
        let goal = &self.goal.get_or_insert_with(|| entry.clone()).board;
        let is_pair =
            entry.goal.is_none() && entry.board == *goal && start != *goal && start.can_reach(goal);
        is_pair.then(|| Pairs { count: self.count + 1, ..self })
    }

    /// A lone pair gets a note only if its goal has a name, or if neither board can reach the default one.
    pub(crate) fn finish(self, notes: &mut Notes) {
        let Pairs { start: None, goal: Some(Entry { board, place, .. }), count } = self else {
            return;
        };
        if count > 1
            || Goal::of(&board).is_some()
            || !board.can_reach(&Goal::Last.board(board.shape()))
        {
            notes.add(NoteKind::Pairs, &place, "this is taken as a board to solve, but could be the goal of the one before; if so, use --pairs");
        }
    }
}
