//! Which tiles share a pattern, and how a goal is turned so that goals share tables.
//!
//! A table knows tiles only by their goal cells, so it depends on nothing but the shape, the
//! pattern's cells and the blank's. Flipping and turning the board brings the blank as near the top
//! left as it can get: `last` and `first` then use the same tables, as do 3x4 and 4x3.

use tilelab_core::{Board, Shape, Stop};

use super::Grouping;
use crate::tables::Pattern;

/// The most patterns in a partition.
pub(super) const MAX_PATTERNS: usize = 4;
/// The most ways of looking at one board.
pub(super) const MAX_VIEWS: usize = 2;

pub(super) struct Partition {
    pub(super) patterns: Vec<Pattern>,
    /// For each view, the table's cell for each of the board's cells. There is a second view where
    /// a reflection leaves the blank's goal cell in place.
    pub(super) views: Vec<Vec<usize>>,
}

impl Partition {
    /// The partition for a goal of at least two rows and columns and at most 25 cells.
    pub(super) fn new(goal: &Board) -> Partition {
        let board = goal.shape();
        let shape = if board.cols() > board.rows() { board.transposed() } else { board };
        let mut views = symmetries(board, shape);
        let blank = views.iter().map(|view| view[goal.blank()]).min().unwrap_or(0);
        views.retain(|view| view[goal.blank()] == blank);
        // Prefer a second view with rows and columns exchanged: it groups the tiles most differently.
        views.drain(1..views.len().max(2) - 1);
        let patterns =
            groups(shape, blank).into_iter().map(|cells| Pattern { shape, blank, cells });
        Partition { patterns: patterns.collect(), views }
    }

    /// The same views with other groups.
    pub(super) fn regrouped(self, goal: &Board, grouping: &Grouping) -> Result<Partition, Stop> {
        let first = self.patterns[0];
        let masks = grouping.masks(goal, first.shape, &self.views[0])?;
        Ok(Partition {
            patterns: masks.into_iter().map(|cells| Pattern { cells, ..first }).collect(),
            ..self
        })
    }
}

/// Every way to lay `board` on `shape` by flipping and turning.
fn symmetries(board: Shape, shape: Shape) -> Vec<Vec<usize>> {
    let mut views = Vec::new();
    for turned in [false, true] {
        if shape != if turned { board.transposed() } else { board } {
            continue;
        }
        for (flip_rows, flip_cols) in [(false, false), (false, true), (true, false), (true, true)] {
            let image = |cell: usize| {
                let (row, col) = board.locate(cell);
                let (row, col) = if turned { (col, row) } else { (row, col) };
                let row = if flip_rows { shape.rows() - 1 - row } else { row };
                let col = if flip_cols { shape.cols() - 1 - col } else { col };
                row * shape.cols() + col
            };
            views.push((0..board.cells()).map(image).collect());
        }
    }
    views
}

/// The cells of each pattern. Tiles that end up close together get in each other's way most, so
/// each pattern is a compact patch.
fn groups(shape: Shape, blank: usize) -> Vec<u32> {
    let mask = |cells: &[usize]| cells.iter().map(|cell| 1 << cell).sum::<u32>();
    let mut cells: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != blank).collect();
    match shape.cells() {
        // Two halves, which on 4x4 is the 7-8 partition.
        ..=16 => {
            let (top, bottom) = cells.split_at(cells.len() / 2);
            vec![mask(top), mask(bottom)]
        }
        // Korf and Felner's 6-6-6-6. If the blank is not in the corner, the corner takes its part.
        25 => [
            [1, 2, 5, 6, 7, 12],
            [3, 4, 8, 9, 13, 14],
            [10, 11, 15, 16, 20, 21],
            [17, 18, 19, 22, 23, 24],
        ]
        .map(|group| mask(&group.map(|cell| if cell == blank { 0 } else { cell })))
        .to_vec(),
        // Patches of up to six. A row of four is too wide for one, so those go by pairs of columns.
        _ => {
            if shape.cols() == 4 {
                let backwards_on_right =
                    |&cell: &usize| if cell % 4 < 2 { cell } else { 99 - cell };
                cells.sort_by_key(backwards_on_right);
            }
            let size = cells.len().div_ceil(cells.len().div_ceil(6));
            cells.rchunks(size).map(mask).collect()
        }
    }
}
