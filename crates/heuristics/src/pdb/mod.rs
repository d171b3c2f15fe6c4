//! Additive, blank-aware pattern databases with one bit an entry.

mod partition;
mod view;

use std::sync::Arc;

use partition::{MAX_PATTERNS, MAX_VIEWS, Partition};
use tilelab_core::{BLANK, Board, Cells, Search, Stop};
use tilelab_word_search::{PatternSpace, neighbour_distance, prefetch};
use view::View;

use crate::{Estimator, Slide, TableCache, tables::Table};

/// The tiles are split into groups, and a table for each holds the fewest moves *of its own tiles*
/// that bring them home. No move is counted twice, so the tables add up (Korf and Felner, 2002).
///
/// An entry also knows which region of free cells holds the blank. That makes it stronger, and makes
/// every move change it by exactly one, so one bit can say up or down (Clausecker and Reinefeld,
/// 2019). The first value is found by walking downhill. Where the goal is symmetric, the estimate is
/// the larger of the board's and its reflection's.
pub struct PatternDatabase {
    views: Vec<View>,
    tables: Vec<Arc<Table>>,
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

/// A move whose table entries have been asked for, but not yet waited for.
///
/// Tables are far larger than the cache. A search that begins many lookups before it finishes any
/// waits for memory once, not once each.
#[derive(Clone, Copy)]
pub struct Lookup<'a>([Entry<'a>; MAX_VIEWS]);

#[derive(Clone, Copy)]
struct Entry<'a> {
    word: &'a u64,
    pattern: u8,
    /// The placement after the move, still with the distance from before it.
    placement: Placement,
}

impl PatternDatabase {
    /// Loads the tables for `goal`, first building those that the cache lacks.
    pub fn new(goal: &Board, cache: &TableCache, search: &Search) -> Result<PatternDatabase, Stop> {
        let Some(partition) = partition_for(goal) else {
            let shapes =
                "has tables for boards of up to 25 cells, with two or more rows and columns";
            return Err(Stop::Unsupported(shapes.into()));
        };
        let view = |cells: &Vec<usize>| View::new(goal, cells, &partition.patterns);
        let views = partition.views.iter().map(view).collect();
        Ok(PatternDatabase { views, tables: cache.tables(&partition.patterns, search)? })
    }

    /// Whether the cache seems to hold every table for `goal`. It does not read them.
    pub fn is_cached(goal: &Board, cache: &TableCache) -> bool {
        partition_for(goal).is_some_and(|partition| partition.patterns.iter().all(|p| cache.has(p)))
    }

    /// Works out which entries a move needs, and starts fetching them.
    #[inline(always)]
    pub fn begin(&self, memo: &Placements, board: &impl Cells, slide: Slide) -> Lookup<'_> {
        let first = self.entry(0, memo, board, slide);
        Lookup([
            first,
            if self.views.len() > 1 { self.entry(1, memo, board, slide) } else { first },
        ])
    }

    #[inline(always)]
    fn entry(
        &self,
        number: usize,
        memo: &Placements,
        board: &impl Cells,
        slide: Slide,
    ) -> Entry<'_> {
        let view = &self.views[number];
        let tile = usize::from(board.tile(slide.cell)) % 32;
        let passage = &view.passages[slide.blank % 32][slide.step as usize];
        let change_for = |cell: u8| view.changes[tile][usize::from(board.tile(cell.into())) % 32];
        let changes: i32 = passage.between.into_iter().map(change_for).sum();

        let pattern = view.patterns[tile];
        let mut placement = memo.each[number][usize::from(pattern) % MAX_PATTERNS];
        placement.cells ^= passage.ends;
        placement.offset = placement.offset.wrapping_add((passage.sign * (changes >> 8)) as u16);
        placement.offset ^= (changes & 1) as u16 * PatternSpace::PARITY_BIT;
        let blank = view.cells[slide.cell % 32].into();
        let word = self.tables[usize::from(pattern)].word(placement.cells, blank, placement.offset);
        prefetch(word);
        Entry { word, pattern, placement }
    }
}

fn partition_for(goal: &Board) -> Option<Partition> {
    let shape = goal.shape();
    (!shape.is_line() && shape.cells() <= PatternSpace::MAX_CELLS).then(|| Partition::new(goal))
}

impl Entry<'_> {
    #[inline(always)]
    fn distance(&self) -> u8 {
        let bit = self.word >> (self.placement.offset % 64) & 1 == 1;
        neighbour_distance(self.placement.distance, bit)
    }

    #[inline(always)]
    fn sum_after(&self, sum: u8) -> u8 {
        sum.wrapping_add(self.distance()).wrapping_sub(self.placement.distance)
    }
}

impl Lookup<'_> {
    /// The estimate after the move, given the memo from before it.
    #[inline(always)]
    pub fn value(&self, memo: &Placements) -> u32 {
        self.0[0].sum_after(memo.sums[0]).max(self.0[1].sum_after(memo.sums[1])).into()
    }

    /// Turns the memo from before the move into the memo after it.
    #[inline(always)]
    pub fn finish(&self, memo: &mut Placements) {
        for (view, entry) in self.0.iter().enumerate() {
            let placement = Placement { distance: entry.distance(), ..entry.placement };
            memo.each[view][usize::from(entry.pattern) % MAX_PATTERNS] = placement;
            memo.sums[view] = entry.sum_after(memo.sums[view]);
        }
    }
}

impl Estimator for PatternDatabase {
    type Memo = Placements;

    fn memo(&self, board: &Board) -> Placements {
        let mut memo = Placements::default();
        for (number, view) in self.views.iter().enumerate() {
            for (pattern, table) in self.tables.iter().enumerate() {
                let mut labels = [None; PatternSpace::MAX_CELLS];
                for (&tile, &cell) in board.tiles().iter().zip(&view.cells) {
                    if tile != BLANK && usize::from(view.patterns[usize::from(tile)]) == pattern {
                        labels[usize::from(cell)] = Some(view.labels[usize::from(tile)]);
                    }
                }
                let (cells, offset, distance) =
                    table.place(&labels, view.cells[board.blank()].into());
                memo.each[number][pattern] = Placement { cells, offset, distance };
                memo.sums[number] += distance;
            }
        }
        if self.views.len() == 1 {
            memo.sums[1] = memo.sums[0];
        }
        memo
    }

    #[inline]
    fn after(&self, memo: &Placements, board: &impl Cells, slide: Slide) -> Placements {
        let mut next = *memo;
        self.begin(memo, board, slide).finish(&mut next);
        next
    }

    #[inline]
    fn value(&self, memo: &Placements) -> u32 {
        memo.sums[0].max(memo.sums[1]).into()
    }
}
