//! What only the boards of an input together show.

use tilelab_core::{Board, Goal, Shape};

use crate::{
    entry::Entry,
    error::{Note, ReadError, Result},
    options::Advice,
};

/// Cells that only count from 1 are likelier to be a goal without its blank than a board.
pub(crate) fn doubt_of_blank(entry: &Entry) -> Option<ReadError> {
    let blank = entry.has_number_as_blank.then_some(entry.board.shape().cells())?;
    (entry.goal.is_none() && Goal::of(&entry.board) == Some(Goal::Last)).then(|| {
        let error = entry.error(format!("the blank is missing, unless it is {blank}"));
        error.advising([Advice::Blank(blank.to_string())])
    })
}

#[derive(Default)]
pub(crate) struct Review {
    pub(crate) notes: Vec<Note>,
    /// The shape of the last sound board, and whether it had an id.
    pub(crate) last: Option<(Shape, bool)>,
    has_number_as_blank: bool,
    /// The boards so far, for as long as they could be starts that are each followed by one goal.
    start: Option<Board>,
    goal: Option<Entry>,
    count: usize,
    are_pairs_ruled_out: bool,
}

impl Review {
    pub(crate) fn add(&mut self, read: &mut Result<Entry>) {
        self.count += 1;
        self.are_pairs_ruled_out = self.are_pairs_ruled_out || !self.fits_pairs(read);
        let Ok(entry) = read else { return };
        self.last = Some((entry.board.shape(), entry.id.is_some()));
        // Only the first board whose blank is a number gets a note.
        if entry.has_number_as_blank && !self.has_number_as_blank {
            let blank = entry.board.shape().cells();
            if let Some(error) = doubt_of_blank(entry) {
                return *read = Err(error);
            }
            self.has_number_as_blank = true;
            let cause = "is taken as the blank, since no tile is missing and there is no other";
            self.notes.push(entry.error(format!("{blank} {cause}")));
        }
    }

    fn fits_pairs(&mut self, read: &Result<Entry>) -> bool {
        let Ok(entry @ Entry { goal: None, id: None, unused_fields: None, .. }) = read else {
            return false;
        };
        let Some(start) = self.start.take() else {
            return self.start.replace(entry.board.clone()).is_none();
        };
        let goal = &self.goal.get_or_insert_with(|| entry.clone()).board;
        entry.board == *goal && start != *goal && start.can_reach(goal)
    }

    /// Adds a note if the boards look like pairs, but are not read as such.
    pub(crate) fn finish(&mut self, are_pairs: bool) {
        let may_be_pairs = !are_pairs && !self.are_pairs_ruled_out && self.start.is_none();
        let Some(goal) = self.goal.take().filter(|_| may_be_pairs) else { return };
        // A lone pair gets a note only if its goal has a name, or cannot reach the default one.
        let reaches_last = goal.board.can_reach(&Goal::Last.board(goal.board.shape()));
        if self.count > 2 || Goal::of(&goal.board).is_some() || !reaches_last {
            let cause = "this is solved as a board, but could be the goal of the one before";
            self.notes.push(goal.error(cause).advising([Advice::Pairs]));
        }
    }
}
