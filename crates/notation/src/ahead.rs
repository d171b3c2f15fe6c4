//! The items that have been read and not yet parsed.
//!
//! No parser waits for input. It decides from the items that there are, and if it looks past the last,
//! it says how long one more is worth waiting for. The reader waits, and asks again if one comes.

use std::{cell::Cell, collections::VecDeque, time::Duration};

use tilelab_core::{Goal, Shape};

use crate::{
    chunks::{FOREVER, PAUSE},
    error::Place,
    row::Row,
    shaping::Shaping,
};

pub(crate) enum Kind {
    /// Cells or words, whose meaning depends on the lines round them.
    Row(Row),
    /// Boards that show their own shape, or errors.
    Boards(Vec<Shaping>),
    /// The word "goal", with a goal's name or else before a board.
    Goal(Option<Goal>),
    /// Such as `size: 3x2`: the shape of the flat lists that follow.
    Size(Shape),
    /// The heading of Burns and Ruml's form.
    Positions,
    /// A title or rubbish.
    Text,
}

pub(crate) struct Item {
    pub(crate) kind: Kind,
    pub(crate) place: Place,
    pub(crate) is_after_blank_line: bool,
    /// Whether a label such as `Case 1:` stands before it on its line.
    pub(crate) is_labelled: bool,
}

#[derive(Default)]
pub(crate) struct Ahead {
    pub(crate) items: VecDeque<Item>,
    pub(crate) ends_in_blank_line: bool,
    pub(crate) ends_input: bool,
    /// The most patience with which a parser has looked past the last item.
    pub(crate) wanted: Cell<Option<Duration>>,
}

impl Item {
    pub(crate) fn is_data(&self) -> bool {
        matches!(&self.kind, Kind::Row(row) if row.is_data())
            || matches!(self.kind, Kind::Boards(_))
    }
}

impl Ahead {
    pub(crate) fn get(&self, index: usize, patience: Duration) -> Option<&Item> {
        if index >= self.items.len() {
            self.wanted.set(self.wanted.get().max(Some(patience)));
        }
        // A decision that is sure to be made again is not worth more work.
        let is_in_vain = self.wanted.get() == Some(FOREVER) && !self.ends_input;
        self.items.get(index).filter(|_| !is_in_vain)
    }

    pub(crate) fn kind(&self, index: usize, patience: Duration) -> Option<&Kind> {
        self.get(index, patience).map(|item| &item.kind)
    }

    /// A person ends a grid with a blank line, so after one a pause is enough.
    pub(crate) fn row(&self, index: usize, patience: Duration) -> Option<&Row> {
        let patience = if self.ends_in_blank_line { patience.min(PAUSE) } else { patience };
        if let Kind::Row(row) = self.kind(index, patience)? { Some(row) } else { None }
    }

    pub(crate) fn is_end(&self, index: usize) -> bool {
        self.get(index, PAUSE).is_none() && self.ends_input
    }
}
