//! Boards one after another, with titles, sizes and goals among them.

use std::collections::VecDeque;

use smallvec::{SmallVec, smallvec};
use tilelab_core::{Shape, units::counted};

use crate::{
    board_text, brackets,
    cells::{FEWEST_CELLS, number},
    entry::Entry,
    error::{ReadError, Result, bail},
    grids::{self, Extent, Grids},
    ids::{self, split_id},
    items::{Item, Items, Kind},
    lines::Lines,
    options::{InputFormat, ReadOptions, WrittenGoal},
    plain,
    preamble::Preamble,
    prose::{is_one_of, words},
    shaping::Context,
    sides::Sides,
};

/// What the heading of a board may begin with, besides the first word of the title.
const HEADINGS: [&str; 9] =
    ["board", "case", "example", "initial", "instance", "problem", "puzzle", "start", "test"];

/// What one board's lines hold, which is more than one only in a list.
type Boards = SmallVec<[Result<Entry>; 1]>;

#[derive(Default)]
pub(crate) struct FreeText<'a> {
    pub(crate) items: Items<'a>,
    pub(crate) preamble: Preamble,
    /// Whether sentences may stand on any line, as in the text of one field.
    pub(crate) is_prompt: bool,
    pub(crate) ready: VecDeque<Result<Entry>>,
    /// Boards met so far, bad ones included.
    boards: usize,
    /// The first title, as the error that it is if no board follows.
    pub(crate) first_title: Option<ReadError>,
    /// The count of cases, and its line.
    case_count: Option<(usize, usize)>,
    has_board_without_goal: bool,
    /// Whether the last board had a faulty goal of its own, which may have taken in the next board.
    has_faulty_goal: bool,
    last_height: Option<usize>,
    last_id: Option<u32>,
    /// That of the last board, if it was a line with no id, size or goal of its own.
    line_shape: Option<Shape>,
}

impl<'a> FreeText<'a> {
    pub(crate) fn new(lines: Lines<'a>, preamble: Preamble) -> FreeText<'a> {
        let items = Items::new(lines, preamble.options.clone());
        FreeText { items, preamble, ..FreeText::default() }
    }

    pub(crate) fn next(&mut self) -> Option<Result<Entry>> {
        if let Some(entry) = self.next_alike() {
            return Some(Ok(entry));
        }
        while self.ready.is_empty() && self.items.get(0).is_some() {
            for _ in 0..self.read_next() {
                self.items.ahead.pop_front();
            }
        }
        self.ready.pop_front().or_else(|| self.finish().map(Err))
    }

    /// A line with another board like the last needs no look at the lines round it.
    fn next_alike(&mut self) -> Option<Entry> {
        let shape =
            self.line_shape.filter(|_| self.ready.is_empty() && self.items.ahead.len() <= 1)?;
        self.preamble.mentions = self.items.mentions;
        let Items { ahead, lines, open_comment: None, .. } = &mut self.items else { return None };
        let text = ahead.front().map(|item| &*item.line.text).or_else(|| lines.peek(0))?;
        let mut entry = plain::board(text, &self.preamble.context())?;
        (entry.board.shape() == shape && self.preamble.apply(&mut entry, text).is_ok())
            .then_some(())?;
        entry.line = ahead.pop_front().map(|item| item.line).or_else(|| lines.next())?.number;
        self.boards += 1;
        Some(entry)
    }

    /// What can be said only at the end of the text.
    fn finish(&mut self) -> Option<ReadError> {
        self.preamble.mentions = self.items.mentions;
        if let Some(line) = self.items.open_comment.take() {
            return Some(ReadError::on_line(line, "this comment is never closed"));
        }
        let (count, line) = self.case_count.take()?;
        let is_right =
            self.boards == count || (self.preamble.options.pairs && self.boards == 2 * count);
        let boards = counted(self.boards as u64, "board");
        let cause = format!("the count of cases is {count}, but there follow {boards}");
        (!is_right).then(|| ReadError::on_line(line, cause))
    }

    fn grids(&mut self) -> Grids<'_, 'a> {
        let context = self.preamble.context();
        Grids { items: &mut self.items, context, last_height: self.last_height }
    }

    /// Reads the first item and those that belong with it, and says how many they are.
    fn read_next(&mut self) -> usize {
        let first = &self.items.ahead[0];
        let (line, is_first) = (first.line.number, self.boards == 0 && self.case_count.is_none());
        if first.is_goal {
            return self.read_standing_goal(line);
        } else if let Kind::Setting(sides) = first.kind {
            self.preamble.flat_sides = sides.or(self.preamble.flat_sides);
        } else if first.kind == Kind::Text {
            self.read_title();
        } else if is_first && let Some(count) = self.grids().count() {
            self.case_count = Some((count, line));
        } else {
            return self.read_boards();
        }
        1
    }

    /// Any text above the first board is a title. Later text is a bad board, unless it heads one.
    fn read_title(&mut self) {
        let text = self.items.ahead[0].line.text.trim();
        let error = self.items.locate(ReadError::at(text, "this is not a board like 1 2 3/4 0 5"));
        let of_title = self.first_title.as_ref().and_then(|title| words(&title.quote[1]).next());
        let is_usual =
            words(text).next().is_some_and(|it| is_one_of(it, &HEADINGS) || of_title == Some(it));
        // `Case 2: abc` is a bad board.
        let is_heading =
            self.items.ahead[0].content().is_empty() || (is_usual && !text.contains(':'));
        let is_title = self.boards == 0 || (is_heading && self.items.get(1).is_some());
        if self.is_prompt || (is_title && self.preamble.options.format == InputFormat::Auto) {
            self.first_title.get_or_insert(error);
        } else {
            self.boards += 1;
            self.ready.push_back(Err(error));
        }
    }

    fn read_standing_goal(&mut self, line: usize) -> usize {
        let (mut goal, end) = self.goal_at(0);
        if std::mem::take(&mut self.has_faulty_goal) {
            self.ready.push_back(Err(ReadError::on_line(line, "this goal follows no sound board")));
            return end;
        }
        let is_last =
            self.boards > 0 && !self.items.options.is_typed && self.items.get(end).is_none();
        if self.has_board_without_goal || is_last {
            let cause = "this goal comes after boards that were read without it: put it first";
            self.ready.push_back(Err(ReadError::on_line(line, cause)));
            goal = Err(ReadError::on_line(line, "it may belong to the board above it"));
        }
        if let Err(error) = &goal {
            self.first_title = Some(ReadError::on_line(line, &error.cause));
        }
        self.preamble.goal = Some(goal);
        end
    }

    /// The goal whose label is at `index`, and the index of the item after it.
    fn goal_at(&mut self, index: usize) -> (Result<WrittenGoal>, usize) {
        let is_below =
            self.items.ahead[index].content().is_empty() && self.items.get(index + 1).is_some();
        let mut grids = self.grids();
        grids.context = grids.context.of_goal();
        let extent = grids.extent(index + usize::from(is_below));
        let rows = extent.rows.clone();
        let goal = self.context(&extent, &self.preamble).and_then(|context| match rows.len() {
            1 => board_text::goal(self.items.ahead[rows.start].content(), context),
            _ => grids::read(&self.items, rows, context.of_goal()).map(Entry::into_goal),
        });
        let goal = self.cut_short(&extent, goal.as_ref().err()).map_or(goal, Err);
        (goal.map_err(|error| self.items.locate(error)), extent.end)
    }

    /// The error for a block that goes on below the rows that were read, with their own `fault`.
    fn cut_short(&self, extent: &Extent, fault: Option<&ReadError>) -> Option<ReadError> {
        let next =
            self.items.ahead.get(extent.rows.end).filter(|_| extent.end > extent.rows.end)?;
        let surplus = ReadError::at(next.content(), "this follows the last row of the board");
        let mut error = fault.cloned().unwrap_or(surplus);
        let last = self.items.ahead[extent.end - 1].line.number;
        error.0.cause += &format!(", so the rows down to line {last} are not read");
        error.0.advice.clear();
        Some(error)
    }

    /// Reads the items of one board, or of one list of boards, and of any goal that follows.
    fn read_boards(&mut self) -> usize {
        let extent = self.grids().extent(0);
        let (first, mut end) = (extent.rows.start, extent.end);
        self.preamble.mentions = self.items.ahead[end - 1].mentions;
        if let Some(Ok(size)) = extent.size {
            // A square's side says nothing that the number of cells does not.
            let cols = (size.rows() != size.cols()).then_some(size.cols() as u32);
            self.preamble.flat_sides = Sides { rows: cols.map(|_| size.rows() as u32), cols };
        }
        // The goal is read first, since it may show the shape. A board typed alone waits for none.
        let may_wait = !self.preamble.options.is_typed || self.first_title.is_some();
        let may_have_goal =
            may_wait && self.preamble.goal.is_none() && !self.has_board_without_goal;
        let has_own_goal = may_have_goal && self.items.get(end).is_some_and(|item| item.is_goal);
        if has_own_goal {
            let (goal, after) = self.goal_at(end);
            (self.preamble.goal, end) = (Some(goal), after);
        }

        let has_id = self.has_counted_id(first);
        let read = |preamble: &Preamble| self.boards_in(&extent, has_id, preamble);
        let mut boards = read(&self.preamble);
        let fault = boards.first().and_then(|board| board.as_ref().err());
        if let Some(error) = self.cut_short(&extent, fault) {
            boards = smallvec![Err(error)];
        }
        for error in boards.iter_mut().filter_map(|board| board.as_mut().err()).take(1) {
            self.preamble.prove(error, 2, &|it| read(it).into_iter().reduce(Result::and));
        }
        if let [Ok(entry)] = &boards[..] {
            self.last_height = extent.size.is_none().then_some(extent.rows.len());
            self.last_id = entry.id.as_deref().and_then(number);
            let is_line = end == 1 && self.preamble.options.format != InputFormat::Grids;
            let is_bare = is_line && entry.id.is_none() && !entry.is_pair;
            self.line_shape =
                Some(entry.board.shape()).filter(|it| is_bare && it.cells() > FEWEST_CELLS);
        }
        self.boards += boards.len();
        self.has_board_without_goal |=
            self.preamble.goal.is_none() && boards.iter().any(Result::is_ok);
        let locate = |error| self.items.locate(error);
        self.ready.extend(boards.into_iter().map(|board| board.map_err(locate)));
        self.has_faulty_goal = matches!(self.preamble.goal.take_if(|_| has_own_goal), Some(Err(_)));
        end
    }

    /// Whether the line begins with a number that counts on from the id of the line before, or is
    /// the first line and the id of the next counts on from it.
    fn has_counted_id(&self, index: usize) -> bool {
        let id = |item: &Item| number(split_id(item.content())?.0);
        let follows =
            |last: Option<u32>, item| last.is_some_and(|it| id(item) == it.checked_add(1));
        let has_board =
            |it: &Item| ids::after_id(it.content(), self.preamble.context(), true).is_ok();
        let (own, next) = (&self.items.ahead[index], self.items.ahead.get(index + 1));
        follows(self.last_id, own)
            || (self.boards == 0 && next.is_some_and(|it| follows(id(own), it) && has_board(it)))
    }

    /// What is known about a board, with the size in the line above it or in a label such as `3x2:`.
    fn context<'b>(&self, extent: &Extent, preamble: &'b Preamble) -> Result<Context<'b>> {
        let label = self.items.ahead[extent.rows.start].label();
        match extent.size.clone().or_else(|| label.strip_suffix(':')?.parse().ok().map(Ok)) {
            Some(size) => preamble.context().stating(size?, label),
            None => Ok(preamble.context()),
        }
    }

    fn boards_in(&self, extent: &Extent, has_id: bool, preamble: &Preamble) -> Boards {
        let (item, options) = (&self.items.ahead[extent.rows.start], &preamble.options);
        let (text, has_id) = (item.content(), has_id || options.has_leading_ids());
        let is_grid = extent.rows.len() > 1 || options.format == InputFormat::Grids;
        let next =
            || plain::board(self.items.ahead.get(extent.end)?.content(), &Context::default());
        let beside = || self.line_shape.or_else(|| Some(next()?.board.shape()));
        let fields = if matches!(item.kind, Kind::WithGoal(_)) { 2 } else { 1 };
        if let Some(record) = brackets::record_start(&item.line.text, fields) {
            let cause =
                "records are read only as JSON lines, or as a JSON list with nothing round it";
            return smallvec![Err(ReadError::at(record, cause))];
        }
        let mut boards: Boards = match (self.context(extent, preamble), &item.kind) {
            (Ok(context), Kind::List) => board_text::boards(text, context).into(),
            (context, kind) => smallvec![context.and_then(|context| match kind {
                Kind::Row if is_grid => grids::read(&self.items, extent.rows.clone(), context),
                Kind::WithGoal(goal) =>
                    ids::with_goal(text, &item.line.text[goal.clone()], context),
                _ if item.is_in_brackets() => board_text::board(text, context),
                _ if has_id => ids::after_id(text, context, options.pairs),
                _ => ids::line(text, context, options.pairs, beside),
            })],
        };
        for board in &mut boards {
            let Ok(entry) = board else { continue };
            entry.line = item.line.number;
            if let Err(error) = preamble.apply(entry, text) {
                *board = Err(error);
            }
        }
        boards
    }
}

/// The board in a field, which may have sentences on the lines round it.
pub(crate) fn board_in(text: &str, context: Context) -> Result<Entry> {
    if let Some(entry) = plain::board(text, &context) {
        return Ok(entry);
    } else if !text.contains(['\n', ':', '=', '>', '→']) {
        return board_text::board(text, context);
    }
    let Context { size, flat_sides, goal, blank, format, .. } = context;
    let (goal, blank) = (goal.cloned(), blank.map(str::to_owned));
    let options = ReadOptions { size, goal, blank, format, ..ReadOptions::default() };
    let mut prompt = FreeText::new(Lines::new(text.as_bytes()), Preamble::new(options));
    (prompt.is_prompt, prompt.preamble.flat_sides) = (true, flat_sides);
    match (prompt.next(), prompt.next().is_some() || prompt.items.lines.failure.is_some()) {
        (Some(Err(error)), _) => Err(error.within(text)),
        (Some(entry), false) => entry,
        _ => bail!(text, "one board is wanted in this field"),
    }
}

pub(crate) fn goal_in(text: &str, context: Context) -> Result<WrittenGoal> {
    let in_lines = || board_in(text, context.of_goal()).map(Entry::into_goal);
    board_text::goal(text, context)
        .or_else(|it| if text.contains('\n') { in_lines() } else { Err(it) })
}
