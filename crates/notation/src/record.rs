//! One board of a sequence, with the size line, count of cases or heading above it.

use tilelab_core::Shape;

use crate::{
    entry::{Entry, GoalChoice, InputFormat},
    error::{Place, ReadError},
    extent::{self, Expected, Extent},
    item::{Item, Items, Kind},
    row::Row,
    shaping::{self, Shaping},
    text::{Flow, NeedsMore},
};

/// What the items at the front make.
pub(crate) struct Record {
    /// `None` if the last of its items holds them.
    pub(crate) board: Option<Shaping>,
    /// How many of its lines are the board's own rows.
    pub(crate) height: usize,
    pub(crate) end: usize,
    pub(crate) case_count: Option<usize>,
}

impl Record {
    fn of(Extent { board, end }: Extent, first: usize) -> Record {
        Record { board: Some(board), height: end - first, end, case_count: None }
    }

    pub(crate) fn error(error: ReadError, end: usize) -> Record {
        Record::of(Extent { board: Err(error), end }, end)
    }
}

fn is_positions_heading(item: &Item) -> bool {
    item.place.line.text.to_lowercase().contains("positions for each tile")
}

impl Expected {
    /// The board that begins at `first`, with any size line or count above it. `None` for text.
    pub(crate) fn record_at(
        self,
        items: &mut Items,
        first: usize,
        may_be_count: bool,
    ) -> Result<Option<Record>, NeedsMore> {
        let Some(item) = items.peek(first, Flow::Ended)? else { return Ok(None) };
        let (row, place) = match &item.kind {
            Kind::Boards(_) => {
                return Ok(Some(Record {
                    board: None,
                    height: 1,
                    end: first + 1,
                    case_count: None,
                }));
            }
            Kind::Text | Kind::Row(_)
                if item.place.line.text.len() > 22 && is_positions_heading(item) =>
            {
                return self.positions(items, first, None).map(Some);
            }
            Kind::Row(row) => (row, row.place.clone()),
            _ => return Ok(None),
        };
        let numbers: Vec<usize> = if row.width() <= 2 && !row.is_enclosed {
            row.filled().map_while(|cell| cell.number()).map(|it| it as usize).collect()
        } else {
            Vec::new()
        };
        let is_numbers = numbers.len() == row.width() && !numbers.contains(&0);
        let (written_size, digits) = (
            row.only()
                .filter(|cell| cell.length < 8 && cell.number().is_none())
                .and_then(|cell| cell.text().parse::<Shape>().ok()),
            row.only().map_or(0, |cell| cell.length),
        );
        let plain = |items: &mut Items| {
            Ok(extent::board(items, first, self)?.map(|extent| Record::of(extent, first)))
        };
        let is_sound = |items: &mut Items| Ok(extent::sound(items, first, self)?.is_some());
        match (written_size, &numbers[..]) {
            _ if items.format == InputFormat::Lines => plain(items),
            (None, _) if digits >= extent::WHOLE_TOKEN && !may_be_count => plain(items),
            // `1x2` is a size, and `1x23` may be a board.
            (Some(size), _) if !is_sound(items)? => {
                self.sized(items, first, size.rows(), size.cols()).map(Some)
            }
            (None, &[rows, cols]) if is_numbers && rows.max(cols) <= 99_999 => {
                let next = items.peek(first + 1, Flow::Ended)?;
                let is_header = match next.map(|item| (is_positions_heading(item), &item.kind)) {
                    Some((true, _)) => {
                        return self.positions(items, first + 1, Some((rows, cols))).map(Some);
                    }
                    Some((_, Kind::Row(next))) => {
                        (rows == cols
                            || [rows, cols, rows * cols].iter().any(|&width| next.fits(width))
                            || next.spelled_out().is_some())
                            && (!next.fits(2) || rows * cols == 4)
                    }
                    _ => false,
                };
                match self.has_sound_board(items, first + 1, Shape::new(rows, cols).ok())?
                    || (is_header && !is_sound(items)?)
                {
                    true => self.sized(items, first, rows, cols).map(Some),
                    false => plain(items),
                }
            }
            (None, &[number])
                if is_numbers
                    && !((digits >= 4 || items.size.is_some() && digits > 1)
                        && is_sound(items)?) =>
            {
                let square = Shape::new(number, number).ok();
                let is_count = may_be_count
                    && items.size != square
                    && self.has_sound_board(items, first + 1, items.size)?;
                if !is_count && self.has_sound_board(items, first + 1, square)? {
                    return self.sized(items, first, number, number).map(Some);
                }
                // Lone tokens in a run are a faulty column, or faulty rows of digits.
                let is_alike =
                    |row: &Row| row.only().is_some_and(|cell| cell.length.max(2) == digits.max(2));
                let is_in_run = items.peek_row(first + 1, Flow::Paused)?.is_some_and(is_alike)
                    && (digits > 2
                        || items.peek_row(first + 2, Flow::Paused)?.is_none_or(is_alike));
                let heads_grid = items
                    .peek_row(first + 1, Flow::Paused)?
                    .is_some_and(|row| row.width() > 1 && shaping::line(row, None, true).is_err());
                match is_in_run
                    || (digits >= 4 && !(heads_grid && may_be_count))
                    || is_sound(items)?
                {
                    true => plain(items),
                    false => {
                        self.after_number(items, first, number, may_be_count, &place).map(Some)
                    }
                }
            }
            _ => plain(items),
        }
    }

    fn has_sound_board(
        self,
        items: &mut Items,
        first: usize,
        size: Option<Shape>,
    ) -> Result<bool, NeedsMore> {
        items.peek(first, Flow::Ended)?;
        Ok(size.is_some() && extent::sound(items, first, Expected { size, ..self })?.is_some())
    }

    /// The board under the size line at `line`.
    fn sized(
        self,
        items: &mut Items,
        line: usize,
        rows: usize,
        cols: usize,
    ) -> Result<Record, NeedsMore> {
        let place = items.ahead[line].place.clone();
        let size = match (Shape::new(rows, cols), items.size) {
            (Ok(size), Some(given)) if size != given => {
                Err(place.error(format!("the size line says {size}, but --size is {given}")))
            }
            (size, _) => size.map_err(|error| place.error(error)),
        };
        let expected = Expected { size: Shape::new(rows, cols).ok(), ..self };
        let Some(mut found) = items
            .peek_row(line + 1, Flow::Ended)?
            .is_some()
            .then(|| extent::board(items, line + 1, expected))
            .transpose()?
            .flatten()
        else {
            return Ok(Record::error(
                size.err().unwrap_or(place.error("no board follows this size line")),
                line + 1,
            ));
        };
        // A size line promises how long the board is, so one line too many at the end spoils it.
        let is_rubbish = |item: &Item| match &item.kind {
            Kind::Row(row) => {
                !row.is_data()
                    || (!item.is_after_blank_line
                        && row.width() > 1
                        && shaping::line(row, None, true).is_err())
            }
            kind => matches!(kind, Kind::Text),
        };
        if items.peek(found.end, Flow::Paused)?.is_some_and(is_rubbish)
            && items.peek(found.end + 1, Flow::Paused)?.is_none()
            && items.lines.flow == Flow::Ended
        {
            let rubbish = items.ahead[found.end]
                .place
                .error("this follows the last row of the board, and is not part of it");
            found = Extent { board: found.board.and(Err(rubbish)), end: found.end + 1 };
        }
        Ok(Record::of(Extent { board: size.and(found.board), ..found }, line + 1))
    }

    /// After a lone number that has no square of that side under it: a count of cases, or a faulty size line.
    fn after_number(
        self,
        items: &mut Items,
        line: usize,
        number: usize,
        may_be_count: bool,
        place: &Place,
    ) -> Result<Record, NeedsMore> {
        let is_row_of_square = items
            .peek_row(line + 1, Flow::Ended)?
            .is_some_and(|row| row.fits(number) && number > 2);
        let is_other_shape = extent::sound(items, line + 1, self)?.is_some();
        let record = match (is_other_shape || !is_row_of_square)
            .then(|| self.record_at(items, line + 1, false))
            .transpose()?
            .flatten()
        {
            Some(record) => record,
            None => return self.sized(items, line, number, number),
        };
        let shape = match (&record.board, &items.ahead[record.end - 1].kind) {
            (Some(board), _) => board.as_ref().ok().map(|shaped| shaped.entry.board.shape()),
            (None, Kind::Boards(boards)) if boards.len() == 1 => {
                boards[0].as_ref().ok().map(|shaped| shaped.entry.board.shape())
            }
            _ => return Ok(Record { case_count: Some(number), ..record }),
        };
        let has_own_size = record.end - record.height > line + 1;
        let is_size_line = |item: &Item| matches!(&item.kind, Kind::Row(row) if row.only().is_some_and(|cell| cell.length < 3));
        let is_alone = items
            .peek(record.end, Flow::Paused)?
            .map(is_size_line)
            .map_or(items.lines.flow == Flow::Ended, |is_size| is_size && !has_own_size);
        Ok(match (shape, Shape::new(number, number)) {
            (shape, Ok(square)) if shape == Some(square) && !has_own_size => record,
            _ if may_be_count && (number == 1 || !is_alone) => {
                Record { case_count: Some(number), ..record }
            }
            (_, Err(too_large)) => Record::error(place.error(too_large), record.end),
            (Some(shape), Ok(square)) => Record::error(
                place.error(format!("the size line says {square}, but the board is {shape}")),
                record.end,
            ),
            (None, _) => record,
        })
    }

    /// Burns and Ruml's form, from its heading on. `sides` are the two numbers above that.
    fn positions(
        self,
        items: &mut Items,
        heading: usize,
        sides: Option<(usize, usize)>,
    ) -> Result<Record, NeedsMore> {
        let (place, mut end) = (items.ahead[heading].place.clone(), heading + 1);
        let numbers = |items: &mut Items, end: &mut usize, most: usize| {
            let mut all = Row::new(Vec::new(), place.clone());
            while all.cells.len() < most
                && let Some(row) = items.peek_row(*end, Flow::Ended)?
            {
                all.cells.extend(row.filled().cloned());
                *end += 1;
            }
            Ok(all)
        };
        let start = numbers(items, &mut end, tilelab_core::MAX_CELLS + 1)?;
        let has_goal =
            items.peek(end, Flow::Ended)?.is_some_and(|item| matches!(item.kind, Kind::Goal(_)));
        end += usize::from(has_goal);
        let goal = has_goal.then(|| numbers(items, &mut end, start.width())).transpose()?;
        let read = || {
            let shape = match (items.size, sides) {
                (None, Some((first, second))) if first != second => {
                    return Err(place.error(format!("the header could mean {first}x{second} or {second}x{first}: give rows by columns with --size")));
                }
                (None, Some((side, _))) => {
                    Some(Shape::new(side, side).map_err(|error| place.error(error))?)
                }
                (size, _) => size,
            };
            let start = shaping::inverse(&start, shape)?;
            let goal = goal.ok_or_else(|| {
                place.error("\"goal positions\" should follow the starting positions")
            })?;
            let goal = Some(GoalChoice::Board(shaping::inverse(&goal, Some(start.shape()))?));
            Ok(Entry { goal, ..Entry::new(start, &place) }.into())
        };
        Ok(Record::of(Extent { board: read(), end }, heading))
    }
}
