//! Which lines of free text belong to one board, with the size line or count of cases above them.
//!
//! A *block* is rows with no blank line, heading or size line among them. It holds sound boards one
//! after another. Nothing tells where a faulty one ends, so from there on the block is one error.

use std::ops::Range;

use tilelab_core::{MAX_CELLS, Shape};

use crate::{
    board_text,
    cells::{self, Cell, Cells, FEWEST_CELLS, Seen, is_padding, number},
    entry::Entry,
    error::{ReadError, Result},
    ids,
    items::{Item, Items, Kind},
    options::InputFormat,
    shaping::Context,
};

/// How many later boards are read to tell a size line from a row. Few fit the wrong reading.
const BOARDS_WEIGHED: usize = 4;

/// The items of one board.
pub(crate) struct Extent {
    /// What the size line above them says.
    pub(crate) size: Option<Result<Shape>>,
    pub(crate) rows: Range<usize>,
    /// Further on than the rows, if those are the top of a long faulty block.
    pub(crate) end: usize,
}

/// The items ahead, with what is known about the boards in them.
pub(crate) struct Grids<'a, 'input> {
    pub(crate) items: &'a mut Items<'input>,
    pub(crate) context: Context<'a>,
    /// How many lines the last sound board took, if it had no size line.
    pub(crate) last_height: Option<usize>,
}

pub(crate) fn read(items: &Items, rows: Range<usize>, context: Context) -> Result<Entry> {
    board_text::lines(&Vec::from_iter(items.ahead.range(rows).map(Item::content)), context)
}

impl<'input> Grids<'_, 'input> {
    fn sized(&mut self, size: Option<Shape>) -> Grids<'_, 'input> {
        Grids { items: self.items, context: Context { size, ..self.context }, last_height: None }
    }

    /// Whether the item at `index` can be a later row of a grid.
    fn is_row(&mut self, index: usize) -> bool {
        self.items.get(index).is_some_and(|item| item.kind == Kind::Row && !item.is_goal)
    }

    fn is_in_block(&mut self, index: usize) -> bool {
        let is_joined = |item: &Item| !item.follows_blank && item.label().is_empty();
        self.is_row(index) && is_joined(&self.items.ahead[index])
    }

    fn cells(&self, index: usize) -> Cells<'_> {
        let text = self.items.ahead[index].content();
        // A large board may be written with a cell a line.
        let has_long_tiles = self.context.size.is_some_and(|size| size.cells() > 10);
        if has_long_tiles && text.len() < 3 { cells::tokens(text) } else { cells::row(text) }
    }

    fn is_continued(&mut self, index: usize) -> bool {
        self.is_in_block(index + 1) && cells::continues(&self.cells(index), &self.cells(index + 1))
    }

    /// How many rows from `first` on are about as wide and bring only new tiles, up to the known
    /// size. If they stop in the middle of a paragraph, that whole paragraph is the next board's.
    fn run(&mut self, first: usize) -> usize {
        let (mut seen, mut height, mut paragraph) = (Seen::default(), 1, None);
        let (width, repeats) = (self.cells(first).len(), seen.repeats(&self.cells(first)));
        let most = self.context.size.map_or(MAX_CELLS, Shape::cells);
        while repeats == 0 && height * width.max(1) < most && self.is_row(first + height) {
            if self.items.ahead[first + height].follows_blank {
                paragraph = Some(height);
            }
            let row = self.cells(first + height);
            if row.len().abs_diff(width) > 1 || seen.repeats(&row) > 0 {
                return paragraph.unwrap_or(height);
            }
            height += 1;
        }
        height
    }

    /// How many lines the board at `first` takes, if it is sound.
    fn sound_height(&mut self, first: usize) -> Option<usize> {
        let height = if self.items.get(first)?.kind == Kind::Row { self.run(first) } else { 1 };
        let is_sound = match height > 1 || self.context.format == InputFormat::Grids {
            true => read(self.items, first..first + height, self.context).is_ok(),
            false => ids::is_board(self.items.ahead[first].content(), self.context),
        };
        is_sound.then_some(height)
    }

    /// The same, unless it may be just the sound top of a faulty board.
    fn whole_height(&mut self, first: usize) -> Option<usize> {
        let height = self.sound_height(first)?;
        let (end, is_sized) = (first + height, self.context.size.is_some());
        let is_whole = (is_sized && self.items.options.is_typed)
            || self.last_height == Some(height)
            || !self.is_in_block(end)
            || (height == 1 && !self.is_continued(first))
            || self.sound_height(end).is_some()
            || (self.size(end).is_some() && (is_sized || self.heads_sound_board(end)));
        is_whole.then_some(height)
    }

    /// What a line would say if it were a size line: `3`, `2 3` or `2x3`.
    fn size(&mut self, index: usize) -> Option<Result<Shape>> {
        let item =
            self.items.get(index).filter(|it| it.kind == Kind::Row && it.label().is_empty())?;
        let text = item.content().trim_matches(is_padding);
        let sides = text.split_once(|c| is_padding(c) || "xX×".contains(c)).unwrap_or((text, text));
        let side = |text: &str| Some(number(text.trim())? as usize).filter(|&side| side > 0);
        let shape = Shape::new(side(sides.0)?, side(sides.1)?);
        (!item.is_in_brackets()).then(|| shape.map_err(|error| ReadError::at(text, error)))
    }

    /// The size of the board under the size line at `index`.
    fn size_under(&mut self, index: usize) -> Option<Shape> {
        let stated = self.size(index)?.ok()?;
        self.context.stating(stated, "").ok()?.size
    }

    /// Where the board under the size line at `index` ends, if it is sound.
    fn end_under_size(&mut self, index: usize) -> Option<usize> {
        let size = self.size_under(index)?;
        Some(index + 1 + self.sized(Some(size)).sound_height(index + 1)?)
    }

    fn heads_sound_board(&mut self, index: usize) -> bool {
        // Under a 2, which may be a count, a 2x2 board on one line may be the top of a wider board.
        self.end_under_size(index).is_some_and(|end| {
            end > index + 2 || self.sized(None).sound_height(index + 1) <= Some(1)
        })
    }

    /// Whether so many sound `boards` follow from `index` in some reading, or the block ends first.
    fn reads_on(&mut self, index: usize, boards: usize) -> bool {
        boards == 0 || !self.is_in_block(index) || {
            let ends = [self.sound_height(index).map(|it| index + it), self.end_under_size(index)];
            ends.into_iter().flatten().any(|end| self.reads_on(end, boards - 1))
        }
    }

    /// Over a board with no blank, `2 3` is rather a row that has a gap for the blank.
    fn is_size_line(&mut self, index: usize) -> bool {
        let Some(size) = self.size(index) else { return false };
        let is_data = |item: &Item| item.kind != Kind::Text && !item.is_goal;
        for row in index + 1..=index + size.map_or(MAX_CELLS, Shape::rows) {
            if !self.items.get(row).is_some_and(is_data) {
                break;
            }
            let (own, cells) = (self.cells(index), self.cells(row));
            if (own.len() == 1 && cells.len() > 1) || cells.iter().any(Cell::is_blank) {
                return true;
            }
        }
        self.heads_sound_board(index)
    }

    /// The items of the board that begins at `index`, with any size line above it.
    pub(crate) fn extent(&mut self, index: usize) -> Extent {
        let is_row = self.items.ahead[index].kind == Kind::Row;
        if !is_row || self.context.format == InputFormat::Lines {
            return Extent { size: None, rows: index..index + 1, end: index + 1 };
        }
        let mut height = self.whole_height(index);
        // The size line `4 2` is also a sound first row if its board ends in those two tiles.
        if let Some(sized) = self.end_under_size(index)
            && let Some(bare) = self.sound_height(index)
        {
            match [index + bare, sized].map(|end| self.reads_on(end, BOARDS_WEIGHED)) {
                [true, false] => height = Some(bare),
                [false, true] => height = None,
                _ => {
                    let cause = "this is either a size or a row: write a size with an x, as in 4x2, \
                        or put a blank line after each board";
                    let error = ReadError::at(self.items.ahead[index].content(), cause);
                    return Extent { size: Some(Err(error)), ..self.rows(index, None) };
                }
            }
        }
        if height.is_some() || !self.is_size_line(index) {
            return self.rows(index, height);
        }
        let (size, under) = (self.size(index), self.size_under(index));
        let height = self.sized(under).whole_height(index + 1);
        let mut extent = Extent { size, ..self.sized(under).rows(index + 1, height) };
        // A size line promises how long the board is, so text at the very end is one row too many.
        let is_text = |item: &Item| item.kind == Kind::Text;
        if !self.items.options.is_typed
            && self.items.get(extent.end).is_some_and(is_text)
            && self.items.get(extent.end + 1).is_none()
        {
            extent.end += 1;
        }
        extent
    }

    /// Those of a sound board with this `height`, or else a faulty line, or the rest of the block.
    fn rows(&mut self, first: usize, height: Option<usize>) -> Extent {
        if let Some(height) = height {
            return Extent { size: None, rows: first..first + height, end: first + height };
        }
        let width = self.cells(first).len();
        let is_wide =
            width > FEWEST_CELLS || (width == FEWEST_CELLS && self.last_height == Some(1));
        let is_alone =
            is_wide && (!self.is_continued(first) || self.sound_height(first + 1) == Some(1));
        if self.items.ahead[first].kind != Kind::Row || is_alone {
            return self.rows(first, Some(1));
        }
        let run = self.run(first);
        let mut end = first + run;
        while end - first < MAX_CELLS
            && self.is_in_block(end)
            && self.cells(end).len() <= (width + 2).max(FEWEST_CELLS + 1)
            && (width == 1 || !self.sized(None).heads_sound_board(end))
        {
            end += 1;
        }
        // The top of a long block is enough to name the fault.
        let height = if end - first < 2 * width.max(3) { end - first } else { width.max(run + 1) };
        Extent { size: None, rows: first..end.min(first + height), end }
    }

    /// The first item as a count of cases: a lone number that is not the side of the board under it.
    pub(crate) fn count(&mut self) -> Option<usize> {
        let count = number(self.items.ahead[0].content().trim_matches(is_padding))? as usize;
        if !self.is_row(0) || self.heads_sound_board(0) || self.whole_height(0).is_some() {
            return None;
        } else if self.heads_sound_board(1) {
            return Some(count);
        }
        // One board, with nothing or another side after it, makes the number a faulty side.
        let end = 1 + self.sound_height(1)?;
        (count == 1 || (self.items.get(end).is_some() && !self.heads_sound_board(end)))
            .then_some(count)
    }
}
