//! Measurements that belong in one table or plot.

use std::collections::{BTreeMap, BTreeSet};

use tilelab_core::{Board, Shape};

use crate::results::{Entrant, Measurement, Results, Set, Status};

/// The boards of one set and, unless the set is about size, of one shape.
pub(crate) struct Group<'a> {
    pub(crate) set: Set,
    pub(crate) shape: Option<Shape>,
    pub(crate) boards: usize,
    /// Each solver with its rows.
    pub(crate) entrants: Vec<(&'a Entrant, Vec<&'a Measurement>)>,
}

pub(crate) fn shape_of(row: &Measurement) -> Option<Shape> {
    row.goal.parse().ok().as_ref().map(Board::shape)
}

pub(crate) fn groups(results: &Results) -> Vec<Group<'_>> {
    let mut rows_of: BTreeMap<(Set, Option<Shape>), Vec<&Measurement>> = BTreeMap::new();
    for row in &results.measurements {
        rows_of
            .entry((row.set, shape_of(row).filter(|_| row.set != Set::Size)))
            .or_default()
            .push(row);
    }
    let group = |((set, shape), rows): (_, Vec<_>)| {
        let own_rows = |entrant: &Entrant| {
            rows.iter().copied().filter(|row: &&Measurement| row.solver == entrant.name).collect()
        };
        let entrants = results.solvers.iter().map(|entrant| (entrant, own_rows(entrant))).collect();
        Group {
            set,
            shape,
            boards: rows.iter().map(|row| row.case).collect::<BTreeSet<_>>().len(),
            entrants,
        }
    };
    rows_of.into_iter().map(group).collect()
}

impl Group<'_> {
    /// Such as `3x3, 16 boards`.
    pub(crate) fn description(&self) -> String {
        let shape = self.shape.map(|shape| format!("{shape}, ")).unwrap_or_default();

        format!("{shape}{}", tilelab_core::units::counted(self.boards as u64, "board"))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &Measurement> {
        self.entrants.iter().flat_map(|(_, rows)| rows.iter().copied())
    }
}

/// Why some of these rows have no time, if any has none.
pub(crate) fn shortfall(rows: &[&Measurement]) -> Option<&'static str> {
    let reasons = [
        (Status::Failed, "wrong"),
        (Status::Limit, "limit"),
        (Status::Skipped, "limit"),
        (Status::Unsupported, "unsupported"),
    ];
    reasons
        .into_iter()
        .find(|(status, _)| rows.iter().any(|row| row.status == *status))
        .map(|(_, reason)| reason)
}

pub(crate) fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    f64::exp(sum / count)
}
