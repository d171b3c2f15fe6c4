//! Additive, blank-aware pattern databases with one bit per entry.

mod grouping;
mod partition;
mod view;

use std::{array::from_fn, sync::Arc};

pub use grouping::Grouping;
use partition::{MAX_PATTERNS, MAX_VIEWS, Partition};
use tilelab_core::{BLANK, Board, Cells, Search, Stop};
use tilelab_search_kit::prefetch;
use tilelab_word_search::{PatternSpace, neighbour_distance};
use view::View;

use crate::{Estimator, Slide, TableCache, TableWatch, tables::Table};

/// The tiles are split into groups, and a table for each holds the fewest moves *of its own tiles*
/// that bring them home. No move is counted twice, so the tables add up (Korf and Felner, 2002).
///
/// An entry also knows which region of free cells holds the blank. That makes it stronger, and makes
/// every move change it by exactly one, so one bit can say up or down (Clausecker and Reinefeld,
/// 2019). The first value is found by walking downhill. Where the goal is symmetric, the estimate is
/// the larger of the board's and its reflection's.
pub struct PatternDatabase {
    /// Both arrays are filled up with repeats, so that a lookup needs no bounds check.
    views: Box<[View; MAX_VIEWS]>,
    tables: [Arc<Table>; MAX_PATTERNS],
    view_count: usize,
    table_count: usize,
}

/// Where each pattern's tiles are, in each view: the memo of a [`PatternDatabase`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Placements {
    each: [[Placement; MAX_PATTERNS]; MAX_VIEWS],
    sums: [u8; MAX_VIEWS],
}

#[derive(Clone, Copy, Debug, Default)]
struct Placement {
    cells: u32,
    offset: u16,
    distance: u8,
}

/// One view's table entry for a move, asked for but not yet waited for.
///
/// Tables are far larger than the cache. A search that begins many lookups before it reads any
/// waits for memory once, not once each.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    byte: &'a u8,
    /// The placement after the move. Its distance and `sum` are those from before, until it is read.
    placement: Placement,
    sum: u8,
    blank: u8,
    view: u8,
    pattern: u8,
}

impl PatternDatabase {
    /// Loads the tables for `goal`, first building those that the cache lacks.
    pub fn new(goal: &Board, cache: &TableCache, search: &Search) -> Result<PatternDatabase, Stop> {
        PatternDatabase::of(partition_for(goal)?, goal, cache, search)
    }

    /// The same with chosen groups of tiles.
    pub fn grouped(
        goal: &Board,
        grouping: &Grouping,
        cache: &TableCache,
        search: &Search,
    ) -> Result<PatternDatabase, Stop> {
        PatternDatabase::of(partition_for(goal)?.regrouped(goal, grouping)?, goal, cache, search)
    }

    fn of(
        partition: Partition,
        goal: &Board,
        cache: &TableCache,
        search: &Search,
    ) -> Result<PatternDatabase, Stop> {
        let (views, tables) = (&partition.views, cache.tables(&partition.patterns, search)?);
        let view =
            |number: usize| View::new(goal, &views[number % views.len()], &partition.patterns);
        Ok(PatternDatabase {
            views: Box::new(from_fn(view)),
            tables: from_fn(|number| tables[number % tables.len()].clone()),
            view_count: views.len(),
            table_count: tables.len(),
        })
    }

    /// Whether the cache seems to hold every table for `goal`. It does not read them.
    pub fn is_cached(goal: &Board, cache: &TableCache) -> bool {
        partition_for(goal).is_ok_and(|partition| partition.patterns.iter().all(|p| cache.has(p)))
    }

    /// What notices if the tables' files are written into while they are in use.
    pub fn watch(&self) -> TableWatch {
        TableWatch(self.tables[..self.table_count].to_vec())
    }

    /// Whether there is a second view, the reflection, to look up.
    #[inline(always)]
    pub fn has_two_views(&self) -> bool {
        self.view_count > 1
    }

    /// Works out which entry a move needs in view 0 or 1. [`fetch`](Self::fetch) it before reading.
    #[inline(always)]
    pub fn begin(
        &self,
        number: usize,
        memo: &Placements,
        board: &impl Cells,
        slide: Slide,
    ) -> Lookup<'_> {
        let view = &self.views[number % MAX_VIEWS];
        let passage = &view.passages[slide.blank % 32][slide.step as usize];
        let tile = usize::from(board.tile(passage.cell.into())) % 32;
        let change_for = |cell: u8| view.changes[tile][usize::from(board.tile(cell.into())) % 32];
        let changes: i32 = passage.between.into_iter().map(change_for).sum();

        let pattern = usize::from(view.patterns[tile]) % MAX_PATTERNS;
        let mut placement = memo.each[number % MAX_VIEWS][pattern];
        placement.cells ^= passage.ends;
        placement.offset = placement.offset.wrapping_add((passage.sign * (changes >> 8)) as u16);
        placement.offset ^= (changes & 1) as u16 * PatternSpace::PARITY_BIT;
        let (blank, sum) = (passage.from, memo.sums[number % MAX_VIEWS]);
        Lookup { byte: &0, placement, sum, blank, view: number as u8, pattern: pattern as u8 }
    }

    /// Finds a lookup's entry and starts fetching it. This is the part that misses the cache, and
    /// it is short, so that in a loop of its own many misses overlap.
    #[inline(always)]
    pub fn fetch<'a>(&'a self, lookup: &mut Lookup<'a>) {
        let Lookup { placement, blank, pattern, .. } = *lookup;
        let table = &self.tables[usize::from(pattern) % MAX_PATTERNS];
        lookup.byte = table.byte(placement.cells, blank.into(), placement.offset);
        prefetch(lookup.byte);
    }
}

fn partition_for(goal: &Board) -> Result<Partition, Stop> {
    if goal.shape().is_line() || goal.shape().cells() > PatternSpace::MAX_CELLS {
        let shapes = "has tables for boards of up to 25 cells, with two or more rows and columns";
        return Err(Stop::Unsupported(shapes.into()));
    }
    Ok(Partition::new(goal))
}

impl Placements {
    /// The view with the larger estimate, which is the likelier to cut a child off.
    #[inline(always)]
    pub fn stronger_view(&self) -> usize {
        usize::from(self.sums[1] > self.sums[0])
    }
}

impl Default for Lookup<'_> {
    fn default() -> Self {
        Lookup { byte: &0, placement: Placement::default(), sum: 0, blank: 0, view: 0, pattern: 0 }
    }
}

impl Lookup<'_> {
    /// Waits for the entry, and returns this view's estimate after the move. Call it once.
    #[inline(always)]
    pub fn read(&mut self) -> u32 {
        let Placement { offset, distance: before, .. } = self.placement;
        self.placement.distance = neighbour_distance(before, self.byte >> (offset % 8) & 1 == 1);
        self.sum = self.sum.wrapping_add(self.placement.distance).wrapping_sub(before);
        self.sum.into()
    }

    /// Once it is read, brings this view's part of the memo from before the move up to date.
    #[inline(always)]
    pub fn finish(&self, memo: &mut Placements) {
        let (view, pattern) = (usize::from(self.view) % MAX_VIEWS, usize::from(self.pattern));
        memo.sums[view] = self.sum;
        memo.each[view][pattern % MAX_PATTERNS] = self.placement;
    }
}

impl Estimator for PatternDatabase {
    type Memo = Placements;

    fn memo(&self, board: &Board) -> Placements {
        let mut memo = Placements::default();
        for (number, view) in self.views[..self.view_count].iter().enumerate() {
            for (pattern, table) in self.tables[..self.table_count].iter().enumerate() {
                let mut labels = [None; PatternSpace::MAX_CELLS];
                for (&tile, &cell) in board.tiles().iter().zip(&view.cells) {
                    if tile != BLANK && usize::from(view.patterns[usize::from(tile)]) == pattern {
                        labels[usize::from(cell)] = Some(view.labels[usize::from(tile)]);
                    }
                }
                let (cells, offset, distance) =
                    table.place(&labels, view.cells[board.blank()].into());
                memo.each[number][pattern] = Placement { cells, offset, distance };
                memo.sums[number] = memo.sums[number].saturating_add(distance);
            }
        }
        memo
    }

    #[inline]
    fn after(&self, memo: &Placements, board: &impl Cells, slide: Slide) -> Placements {
        let mut next = *memo;
        let start = |view: usize| {
            let mut lookup = self.begin(view, memo, board, slide);
            self.fetch(&mut lookup);
            lookup
        };
        let mut finish = |mut lookup: Lookup| {
            lookup.read();
            lookup.finish(&mut next);
        };
        let first = start(0);
        if self.has_two_views() {
            finish(start(1));
        }
        finish(first);
        next
    }

    #[inline]
    fn value(&self, memo: &Placements) -> u32 {
        memo.sums[0].max(memo.sums[1]).into()
    }
}
