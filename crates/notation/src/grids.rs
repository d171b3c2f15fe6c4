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
    error::{ReadError, Result, bail},
    ids,
    items::{Item, Items, Kind},
    options::InputFormat,
    shaping::Context,
};

/// How many later boards are read to choose between readings. Few fit a wrong one.
const BOARDS_WEIGHED: usize = 4;
/// The most rows at the top of a board that are tried as a board of their own.
const MOST_TOP_ROWS: usize = 10;
const TWO_READINGS: &str = "these lines divide into boards in more than one way: put a blank line \
    after each board, and write a size with an x, as in 4x2";

/// One way to read a sound board from some line on.
#[derive(Clone, Copy)]
struct Reading {
    has_size_line: bool,
    end: usize,
}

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

    fn is_sound(&self, first: usize, height: usize) -> bool {
        match height > 1 || self.context.format == InputFormat::Grids {
            true => read(self.items, first..first + height, self.context).is_ok(),
            false => ids::is_board(self.items.ahead[first].content(), self.context),
        }
    }

    /// How many lines the board at `first` takes, if it is sound.
    fn sound_height(&mut self, first: usize) -> Option<usize> {
        let height = if self.items.get(first)?.kind == Kind::Row { self.run(first) } else { 1 };
        self.is_sound(first, height).then_some(height)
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
            || (is_sized && self.sized(None).reads_on(end, 1))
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

    /// The heights of the sound boards at the top of a `run` of rows.
    fn sound_tops(&self, first: usize, run: usize) -> Vec<usize> {
        let (mut cells, mut highest) = (0, None);
        Vec::from_iter((1..run.min(MOST_TOP_ROWS)).filter(|&height| {
            let row = self.cells(first + height - 1);
            cells += row.len() as u32;
            highest = highest.max(row.iter().filter_map(Cell::number).max());
            highest == cells.checked_sub(1) && self.is_sound(first, height)
        }))
    }

    /// The size line `4 2` is also a sound first row, if its board ends in those two tiles. And the
    /// row `8 6 7` may end one board or begin the next.
    fn readings(&mut self, index: usize) -> Vec<Reading> {
        let (run, whole) = (self.run(index), self.sound_height(index));
        let mut heights = self.sound_tops(index, run);
        // To divide boards of one shape in another way would leave rows over at the end.
        if !heights.is_empty() && whole.is_some_and(|height| self.keeps_height(index, height)) {
            heights.clear();
        }
        let bare = heights.into_iter().chain(whole).map(|height| (false, index + height));
        let sized = self.end_under_size(index).map(|end| (true, end));
        // No board that has a blank line in it ends in the middle of a block.
        let readings = bare.chain(sized).filter(|&(has_size_line, end)| {
            let mut rows = self.items.ahead.range(index + 1 + usize::from(has_size_line)..end);
            !(rows.any(|row| row.follows_blank) && self.is_in_block(end))
        });
        readings.map(|(has_size_line, end)| Reading { has_size_line, end }).collect()
    }

    /// Whether the next boards of the block all have the `height` of the one at `first`.
    fn keeps_height(&mut self, first: usize, height: usize) -> bool {
        let mut starts = (1..=BOARDS_WEIGHED).map(|board| first + board * height);
        let other =
            starts.find(|&it| !self.is_in_block(it) || self.sound_height(it) != Some(height));
        other.is_none_or(|start| !self.is_in_block(start))
    }

    /// Whether so many sound `boards` follow from `index` in some reading, or the block ends first.
    fn reads_on(&mut self, index: usize, boards: usize) -> bool {
        boards == 0
            || !self.is_in_block(index)
            || self.readings(index).iter().any(|it| self.reads_on(it.end, boards - 1))
    }

    /// How many lines the board at `index` takes, if it is sound and that line is no size line.
    fn only_height(&mut self, index: usize) -> Result<Option<usize>> {
        let (height, may_be_size) = (self.whole_height(index), self.size(index).is_some());
        let is_clear = match height {
            Some(height) => !may_be_size && self.sound_tops(index, height).is_empty(),
            None => may_be_size && self.run(index) == 1,
        };
        let mut readings = if is_clear { Vec::new() } else { self.readings(index) };
        let is_sized = readings.iter().any(|it| it.has_size_line);
        if readings.len() == usize::from(is_sized) {
            return Ok(height.filter(|_| !is_sized));
        } else if readings.len() == 1 && height.is_some() {
            return Ok(height);
        }
        readings.retain(|it| self.reads_on(it.end, BOARDS_WEIGHED));
        match readings[..] {
            [Reading { has_size_line, end }] => Ok((!has_size_line).then_some(end - index)),
            [] if !is_sized => Ok(height),
            _ => bail!(self.items.ahead[index].content(), "{TWO_READINGS}"),
        }
    }

    /// Over a board with no blank, `2 3` is rather a row that has a gap for the blank.
    fn is_size_line(&mut self, index: usize) -> bool {
        let Some(size) = self.size(index) else { return false };
        for row in index + 1..=index + size.map_or(MAX_CELLS, Shape::rows) {
            if !self.items.get(row).is_some_and(Item::is_data) {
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
        let height = match self.only_height(index) {
            Ok(height) => height,
            Err(doubt) => return Extent { size: Some(Err(doubt)), ..self.rows(index, None) },
        };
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
        let is_side = self.end_under_size(0).is_some_and(|end| {
            // Under a 2, a 2x2 board may be just the top of the first of two boards.
            let others = if self.items.options.is_typed { Vec::new() } else { self.readings(1) };
            !others.iter().any(|it| it.end != end && self.reads_on(it.end, BOARDS_WEIGHED))
        });
        if !self.is_row(0) || is_side || self.whole_height(0).is_some() {
            return None;
        } else if !self.items.get(1)?.is_data() || self.heads_sound_board(1) {
            return Some(count);
        }
        // One board, with nothing or another side after it, makes the number a faulty side.
        let end = self.readings(1).last()?.end;
        (count == 1 || (self.items.get(end).is_some() && !self.heads_sound_board(end)))
            .then_some(count)
    }
}
