//! One board that is written in rows, with or without a line above it that gives its size.

use tilelab_core::{Board, Shape};

use crate::{
    Entry, ReadError, Reader,
    error::Place,
    grid::{self, Expected},
    header::{self, Header},
    items::{Item, Kind, Wait},
    nested::Entries,
    positions,
    row::Row,
    shaping,
};

impl Reader<'_> {
    pub(crate) fn headed_or_bare(&mut self, row: Row) -> Entries {
        match header::of(&mut self.items, &row, self.boards == 0) {
            Some(Header::Number(number)) => self.after_number(number, &row.place),
            Some(Header::Size(rows, cols)) => vec![self.after_size(rows, cols, &row.place)],
            None => vec![self.bare(row, self.items.size, None)],
        }
    }

    fn after_size(&mut self, rows: usize, cols: usize, place: &Place) -> Result<Entry, ReadError> {
        if self.items.peek(0, Wait::Forever).is_some_and(|item| positions::is_heading(&item.place))
        {
            let heading = self.items.next().map_or_else(|| place.clone(), |item| item.place);
            return positions::read(&mut self.items, &heading, Some((rows, cols)));
        }
        let size = match (Shape::new(rows, cols), self.items.size) {
            (Ok(size), Some(given)) if size != given => {
                Err(place.error(format!("the size line says {size}, but --size is {given}")))
            }
            (size, _) => size.map_err(|error| place.error(error)),
        };
        let entry = match self.items.next_row() {
            Some(row) => self.bare(row, size.as_ref().ok().copied(), None),
            None => Err(place.error("no board follows this size line")),
        };
        let entry = self.without_rubbish(entry);
        size.and(entry)
    }

    /// After a lone number, which is the side of a square, or at the very start a count of cases.
    fn after_number(&mut self, number: usize, place: &Place) -> Entries {
        let may_be_count = self.boards == 0 && self.case_count.is_none();
        let is_board = |item: &Item| matches!(item.kind, Kind::Row(_) | Kind::Boards(_));
        let fault = |cause: String| match Shape::new(number, number) {
            Ok(_) => Err(place.error(cause)),
            Err(too_large) => Err(place.error(too_large)),
        };
        let has_board = self.items.peek(0, Wait::Forever).is_some_and(is_board);
        let Some(item) = has_board.then(|| self.items.next()).flatten() else {
            return vec![fault("no board follows this size line".into())];
        };
        let mut entries = match item.kind {
            Kind::Row(row)
                if may_be_count
                    && row.width() <= 2
                    && !row.fits(number)
                    && row.spelled_out().is_none() =>
            {
                self.case_count = Some((number, place.clone()));
                let entries = self.headed_or_bare(row);
                if number == 1
                    || self.items.peek(0, Wait::Briefly).is_some()
                    || !self.items.is_exhausted()
                {
                    return entries;
                }
                self.case_count = None;
                entries
            }
            Kind::Row(row) => vec![self.bare(row, self.items.size, Some(number))],
            _ => self.boards_from(item),
        };
        let Some(Ok(first)) = entries.first() else { return entries };
        let shape = first.board.shape();
        if (shape.rows(), shape.cols()) == (number, number) {
            entries[0] = self.without_rubbish(entries[0].clone());
            return entries;
        }
        let is_size_line = |row: &Row| row.only().is_some_and(|cell| cell.length < 3);
        let is_alone = entries.len() == 1
            && (self.items.peek_row(0, Wait::Briefly).is_some_and(is_size_line)
                || self.items.is_exhausted());
        if may_be_count && (number == 1 || !is_alone) {
            self.case_count = Some((number, place.clone()));
        } else {
            entries[0] =
                fault(format!("the size line says {number}x{number}, but the board is {shape}"));
        }
        entries
    }

    /// A size line promises how long the board is, so one line too many at the end spoils it.
    fn without_rubbish(&mut self, entry: Result<Entry, ReadError>) -> Result<Entry, ReadError> {
        let is_rubbish = |item: &Item| match &item.kind {
            Kind::Row(row) => {
                item.blank_lines_before == 0 && row.width() > 1 && !shaping::is_whole_board(row)
            }
            kind => matches!(kind, Kind::Text),
        };
        if self.items.peek(0, Wait::Briefly).is_some_and(is_rubbish)
            && self.items.peek(1, Wait::Briefly).is_none()
            && self.items.lines.is_exhausted()
            && let Some(rubbish) = self.items.next()
        {
            return entry.and(Err(rubbish
                .place
                .error("this follows the last row of the board, and is not part of it")));
        }
        entry
    }

    /// A flat list or a grid that begins with `row`.
    pub(crate) fn bare(
        &mut self,
        row: Row,
        size: Option<Shape>,
        side: Option<usize>,
    ) -> Result<Entry, ReadError> {
        let is_column = size.is_some_and(|size| size.cols() == 1 && size.rows() > 10)
            || (row.only().is_some_and(|cell| cell.length == 2)
                && header::is_column_ahead(&mut self.items));
        let row = row.spelled_out().filter(|_| !is_column).unwrap_or(row);
        let place = row.place.clone();
        let rows =
            grid::gather(&mut self.items, row, Expected { size, side, previous: self.previous })?;
        let board = match &rows[..] {
            [row] => {
                let (board, had_id) = shaping::flat_after_id(row, size, self.ids_are_usual)?;
                self.ids_are_usual = had_id;
                board
            }
            _ if rows.iter().all(|row| row.width() == 1) => column(&rows, size)?,
            _ => shaping::grid(&rows, size)?,
        };
        self.previous = Some(board.shape());
        Ok(Entry::new(board, &place))
    }
}

/// A number a line is a flat list as well as a column.
fn column(rows: &[Row], size: Option<Shape>) -> Result<Board, ReadError> {
    let (place, count) = (&rows[0].place, rows.len());
    let cells = Row::new(rows.iter().flat_map(Row::filled).cloned().collect(), place.clone());
    match (size, shaping::natural_shape(count)) {
        (Some(_), _) => shaping::flat(&cells, size),
        (None, Some(flat)) => shaping::flat(&cells, None).and(Err(place.error(format!(
            "this is either a {flat} board with a cell a line, or a {count}x1 board: say which with --size"
        )))),
        (None, None) => shaping::grid(rows, None),
    }
}
