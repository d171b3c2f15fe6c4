//! What a data set comes to, counted as its rows go by.

use std::collections::BTreeMap;

use serde::Serialize;
use tilelab_catalog::{Case, Truth};
use tilelab_core::packed::PackedMap;
use tilelab_notation::{Entry, Field, ReadError};

use super::row::{CheckedRow, RowStatus, has_value};
use crate::Tally;

/// Objects may each have fields of their own, and the summary must not grow with them.
const MOST_UNUSED: usize = 100;

/// It serialises as `verify --dataset --format json` prints it.
#[derive(Debug, Default, Serialize)]
pub struct DataSetSummary {
    /// For the caller to set, who knows what is allowed.
    pub ok: bool,
    pub rows: usize,
    /// The unreadable rows are among these.
    pub wrong: usize,
    pub unreadable: usize,
    pub unjudged: usize,
    /// Rows that lack a label that they were asked for.
    pub unanswered: usize,
    pub unsolvable: usize,
    pub solved: usize,
    pub duplicates: usize,
    /// How many rows have each.
    pub labels: BTreeMap<&'static str, usize>,
    pub unused: Vec<String>,
    /// The solvable boards by their distance, with those of unknown distance last.
    pub depths: Vec<DepthTally>,
    pub diagnosis: Option<String>,
    #[serde(skip)]
    by_truth: BTreeMap<Truth, DepthTally>,
    #[serde(skip)]
    first_rows: PackedMap<[u64; 2], usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct DepthTally {
    pub depth: Option<usize>,
    pub boards: usize,
    /// The rows that have `moves`, or were asked for them.
    pub solutions: usize,
    pub valid: usize,
    pub shortest: usize,
    /// The rows whose `next_move` could be judged, or that were asked for one and lack it.
    pub next_moves: usize,
    pub best_moves: usize,
}

impl DataSetSummary {
    pub fn tally(&self) -> Tally {
        let DataSetSummary { rows, wrong, unjudged, .. } = *self;
        Tally { right: rows - wrong - unjudged, wrong, unjudged }
    }

    /// Counts some rows, and tells each its number and whose duplicate it is.
    pub(super) fn add(&mut self, rows: &mut [CheckedRow], read: &[Result<Entry, ReadError>]) {
        for (row, read) in rows.iter_mut().zip(read) {
            self.count(row, read);
        }
        // In a loop of their own, these look-ups wait for memory together.
        for row in rows.iter_mut().filter(|row| row.case.is_some()) {
            let first = *self.first_rows.entry(row.fingerprint).or_insert(row.row);
            row.duplicate_of = (first < row.row).then_some(first);
            self.duplicates += usize::from(first < row.row);
        }
    }

    fn count(&mut self, row: &mut CheckedRow, read: &Result<Entry, ReadError>) {
        self.rows += 1;
        row.row = self.rows;
        self.wrong += usize::from(row.is_bad());
        self.unreadable += usize::from(row.status == RowStatus::Unreadable);
        self.unjudged += usize::from(row.status == RowStatus::Unjudged);
        self.unanswered += usize::from(!row.missing.is_empty());
        let Ok(entry) = read else { return };
        for (label, _) in entry.labels.iter().filter(|(_, text)| has_value(text)) {
            *self.labels.entry(label.name()).or_default() += 1;
        }
        for name in entry.unused_fields.iter().flat_map(|names| names.iter()) {
            if self.unused.len() < MOST_UNUSED && !self.unused.contains(name) {
                self.unused.push(name.clone());
            }
        }
        let Some(Case { truth, .. }) = row.case else { return };
        self.solved += usize::from(truth == Truth::Distance(0));
        let (tally, lacks) =
            (self.by_truth.entry(truth).or_default(), |it| row.missing.contains(&it));
        tally.depth = truth.distance();
        tally.boards += 1;
        tally.solutions += usize::from(row.is_valid.is_some() || lacks(Field::Moves));
        tally.valid += usize::from(row.is_valid == Some(true));
        tally.shortest += usize::from(row.is_shortest == Some(true));
        tally.next_moves += usize::from(row.is_best_move.is_some() || lacks(Field::NextMove));
        tally.best_moves += usize::from(row.is_best_move == Some(true));
    }

    pub(super) fn finished(mut self, diagnosis: Option<String>) -> DataSetSummary {
        // A column that bears a label's name may be empty in every row.
        if self.labels.is_empty() && !self.unused.is_empty() {
            self.unjudged = self.rows - self.wrong;
        }
        self.unsolvable = self.by_truth.remove(&Truth::Unsolvable).map_or(0, |it| it.boards);
        DataSetSummary { depths: self.by_truth.values().cloned().collect(), diagnosis, ..self }
    }
}
