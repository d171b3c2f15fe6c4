//! The items that have been read and not yet parsed.
//!
//! No parser waits for input. It decides from the items that there are, and if it looks past the last,
//! it says how long one more is worth waiting for. The reader waits, and then asks it again.

use std::{cell::Cell, collections::VecDeque, mem::take, time::Duration};

use tilelab_core::{Goal, Shape};

use crate::{
    chunks::{FOREVER, PAUSE},
    entry::Entry,
    row::Row,
    span::{Result, Span},
};

pub(crate) enum Kind {
    /// Cells or words, whose meaning depends on the lines round them.
    Row(Row),
    /// Boards that show their own shape, or errors.
    Boards(Vec<Result<Entry>>),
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
    pub(crate) place: Span,
    pub(crate) is_after_blank_line: bool,
    /// Whether a label such as `Case 1:` stands before it on its line.
    pub(crate) is_labelled: bool,
}

#[derive(Default)]
pub(crate) struct Ahead {
    pub(crate) items: VecDeque<Item>,
    pub(crate) ends_in_blank_line: bool,
    /// How long the next line has been waited for in vain, which is forever at the end of the input.
    pub(crate) silence: Option<Duration>,
    /// How much longer a parser would have it waited for.
    pub(crate) wanted: Cell<Option<Duration>>,
}

impl Kind {
    pub(crate) fn is_data(&self) -> bool {
        matches!(self, Kind::Boards(_)) || matches!(self, Kind::Row(row) if row.is_data())
    }
}

impl Ahead {
    pub(crate) fn push(&mut self, kind: Kind, place: &Span) -> &mut Item {
        let is_after_blank_line = take(&mut self.ends_in_blank_line);
        let item = Item { kind, place: place.clone(), is_after_blank_line, is_labelled: false };
        self.items.push_back_mut(item)
    }

    pub(crate) fn get(&self, index: usize, patience: Duration) -> Option<&Item> {
        if index >= self.items.len() && Some(patience) > self.silence {
            self.wanted.set(self.wanted.get().or(Some(patience)));
        }
        self.settled(self.items.get(index)?)
    }

    /// A decision, unless it has to be made again with more input.
    pub(crate) fn settled<T>(&self, decision: T) -> Option<T> {
        self.wanted.get().is_none().then_some(decision)
    }

    pub(crate) fn kind(&self, index: usize) -> Option<&Kind> {
        self.get(index, FOREVER).map(|item| &item.kind)
    }

    /// A person ends a grid with a blank line, so after one a pause is enough.
    pub(crate) fn row(&self, index: usize, patience: Duration) -> Option<&Row> {
        let patience = if self.ends_in_blank_line { PAUSE } else { patience };
        if let Kind::Row(row) = &self.get(index, patience)?.kind { Some(row) } else { None }
    }

    pub(crate) fn is_end(&self, index: usize) -> bool {
        self.get(index, PAUSE).is_none() && self.silence == Some(FOREVER)
    }
}
