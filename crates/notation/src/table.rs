//! The form with a header, which decides the delimiter and what each column holds.

use std::{ops::Range, sync::Arc};

use csv_core::ReadFieldResult;
use tilelab_core::{Goal, Shape};

use crate::{
    MAX_LINE_BYTES,
    entry::GoalChoice,
    error::{Line, Place, ReadError},
    notes::{NoteKind, Notes},
    prose::{BOARD_WORDS, Role, is_goal_label, without_comment},
    row::Row,
    shaping::{self, Shaping, natural_shape},
    symbols::{Cell, Content, FEWEST_CELLS, WHOLE_TOKEN, is_space},
    values::{self, board_in},
};

/// Columns of numbers that could pass for tiles.
const NOTE_WORDS: [&str; 14] = [
    "id", "no", "index", "case", "board", "puzzle", "moves", "length", "depth", "distance",
    "steps", "answer", "expected", "cost",
];

/// The csv crate's parser, which tells where in a line each field is.
struct Splitter(csv_core::Reader);

impl Splitter {
    /// With the first of these delimiters that `text` has.
    fn for_text(text: &str) -> Option<Splitter> {
        let delimiter = *b"\t;,|".iter().find(|delimiter| text.as_bytes().contains(delimiter))?;
        Some(Splitter(csv_core::ReaderBuilder::new().delimiter(delimiter).build()))
    }

    /// The fields of part of a line, and whether the last is in a quote that is still open.
    fn split(&mut self, line: &Arc<Line>, span: Range<usize>) -> (Vec<Cell>, bool) {
        let (mut fields, mut start, mut byte) = (Vec::new(), span.start, span.start);
        let unquoted = &mut [0; 64];
        self.0.reset();
        while byte < span.end {
            let (result, length, _) =
                self.0.read_field(&line.text.as_bytes()[byte..span.end], unquoted);
            byte += length;
            if let ReadFieldResult::Field { .. } = result {
                fields.push(Cell::trimmed(line, start..byte - 1));
                start = byte;
            }
        }
        fields.push(Cell::trimmed(line, start..span.end));
        (fields, self.0.read_field(b"\n", unquoted).0 == ReadFieldResult::InputEmpty)
    }
}

/// A line that could be a header, and the table that it heads if its first rows agree.
pub(crate) struct Table {
    splitter: Splitter,
    pub(crate) header: Arc<Line>,
    names: Vec<String>,
    /// One column that holds a whole board, or a column for each cell in the cells' order.
    board: Vec<usize>,
    goal: Vec<usize>,
    /// A column such as `3x2`, or one for the rows and one for the columns.
    size: Vec<usize>,
}

fn stem(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

/// Runs of names such as `a,b,c,d` or `t2,t0,t1,t3` that are enough for a board, in the order of their numbers.
fn series(names: &[String]) -> Vec<Vec<usize>> {
    let follows = |&a: &usize, &b: &usize| match (&names[a], &names[b]) {
        (a, b) if stem(a).is_empty() => {
            a.parse::<u32>().is_ok_and(|a| b.parse() == Ok(u64::from(a) + 1))
        }
        (a, b) if (a.len(), b.len()) == (1, 1) => a.as_bytes()[0] + 1 == b.as_bytes()[0],
        (a, b) => a != b && stem(a) != *a && stem(a) == stem(b),
    };
    let columns = Vec::from_iter(0..names.len());
    let runs = columns.chunk_by(follows).filter(|run| run.len() >= FEWEST_CELLS);
    runs.map(|run| in_order(run.to_vec(), names)).collect()
}

fn in_order(mut columns: Vec<usize>, names: &[String]) -> Vec<usize> {
    let number = |&column: &usize| {
        names[column].trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().ok()
    };
    if columns.iter().all(|column| number(column).is_some()) {
        columns.sort_by_key(number);
    }
    columns
}

/// Whether two lines begin a grid: each cell is too short to be a board, and most tiles of the second are new.
fn begin_grid(lines: &[Arc<Line>]) -> bool {
    let is_tile = |cell: &Cell| {
        cell.number().is_some_and(|tile| tile.checked_ilog10() < Some(FEWEST_CELLS as u32 - 1))
    };
    let rows = lines.iter().flat_map(|line| Row::split(line, 0..line.text.len()));
    let rows: Vec<Row> = rows.filter(|row| row.width > 1 && row.filled().all(is_tile)).collect();
    matches!(&rows[..], [top, next] if !next.mostly_repeats(top))
}

impl Table {
    /// A header has several names and no board. Most of its names are words, unless they number the cells.
    pub(crate) fn under(header: &Arc<Line>) -> Option<Table> {
        let text = &header.text;
        let is_code = text.contains(['{', '=']) || text.starts_with('[');
        let mut splitter = (text.contains(char::is_alphabetic) && !is_code)
            .then(|| Splitter::for_text(text))??;
        let (fields, is_open) = splitter.split(header, 0..text.len());
        let names: Vec<String> = fields.iter().map(|name| name.text().to_lowercase()).collect();
        let numbers = fields.iter().filter_map(Cell::number).count();
        let has_word = fields.iter().any(|name| name.content == Content::Word);
        let are_names = 2 * numbers < names.len()
            || series(&names).iter().any(|run| has_word && run.len() == numbers);
        let is_board = |name: &Cell| name.length >= FEWEST_CELLS && board_in(name, None).is_ok();
        let mut filled = names.iter().filter(|name| !name.is_empty());
        let are_several = filled.next().is_some_and(|first| filled.any(|name| name != first));
        let (header, [board, goal, size]) = (Arc::clone(header), Default::default());
        (are_names && are_several && !is_open && !fields.iter().any(is_board)).then_some(Table {
            splitter,
            header,
            names,
            board,
            goal,
            size,
        })
    }

    /// Says what each column holds, going by the first `rows`. `None` if the header was only a title.
    pub(crate) fn with_columns(
        mut self,
        rows: &[Arc<Line>],
        size: Option<Shape>,
        is_certain: bool,
    ) -> Option<Table> {
        let (mut sample, _) = self.splitter.split(rows.first()?, 0..rows[0].text.len());
        let (names, fields) = (&self.names, sample.len());
        sample.resize(names.len(), Cell::new(&rows[0], 0..0));
        let roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
        let named = |role: Role| roles.iter().position(|&other| other == role);
        let sides = named(Role::Rows).zip(named(Role::Cols));
        self.size =
            sides.map_or(Vec::from_iter(named(Role::Size)), |(rows, cols)| vec![rows, cols]);
        // A goal's cells are named `goal0` or `g0`.
        let is_goal = |run: &Vec<usize>| {
            let stem = stem(&names[run[0]]);
            is_goal_label(&stem) || (stem.trim_end_matches('_') == "g" && stem != names[run[0]])
        };
        let (goals, runs): (Vec<_>, Vec<_>) = series(names).into_iter().partition(is_goal);
        self.goal = goals.into_iter().next().unwrap_or(Vec::from_iter(named(Role::Goal)));

        let free = (0..names.len())
            .filter(|column| !self.size.contains(column) && !self.goal.contains(column));
        let is_named = |&column: &usize| roles[column] == Role::Board;
        // A shorter field that reads as a board may be an id, such as 1230.
        let is_long = |&column: &usize| sample[column].length >= WHOLE_TOKEN;
        let holds_board = |column: &usize| {
            is_long(column) && fields == names.len() && board_in(&sample[*column], size).is_ok()
        };
        let is_cell = |&column: &usize| {
            !NOTE_WORDS.contains(&&*names[column])
                && !names[column].is_empty()
                && sample[column].content != Content::Word
        };
        let cells: Vec<usize> =
            free.clone().skip_while(|column| !is_cell(column)).take_while(is_cell).collect();
        let rank =
            |&column: &usize| BOARD_WORDS.iter().position(|word| names[column].starts_with(word));
        let best_named =
            free.clone().filter(is_named).min_by_key(|column| (!is_long(column), rank(column)));
        let one = |column: usize| vec![column];
        // From the strongest evidence to the weakest.
        self.board = (free.clone().filter(is_named).find(holds_board).map(one))
            .or(runs.into_iter().next())
            .or(free.clone().find(holds_board).map(one))
            .or((cells.len() >= FEWEST_CELLS).then(|| in_order(cells, names)))
            .or(best_named.map(one))?;

        let count = self.board.len();
        let has_shape = count == 1
            || !self.size.is_empty()
            || size.or(natural_shape(count)).is_some_and(|size| size.cells() == count);
        (is_certain || (fields > 1 && has_shape && !begin_grid(rows))).then_some(self)
    }

    /// The fields of the row that `first` begins, and how many of the `following` lines it takes too.
    pub(crate) fn fields(
        &mut self,
        first: &Arc<Line>,
        mut following: impl Iterator<Item = Arc<Line>>,
    ) -> Result<(Vec<Cell>, usize), ReadError> {
        let (mut line, mut taken) = (Arc::clone(first), 0);
        loop {
            if let (fields, false) = self.splitter.split(&line, 0..line.text.len()) {
                return Ok((fields, taken));
            }
            let more = following.next().filter(|_| line.text.len() < MAX_LINE_BYTES);
            let more = more
                .ok_or_else(|| Place::new(first, 0).error("a quote in this row is never closed"))?;
            // A board that is written as a grid inside one field has its rows on lines of their own.
            (line, taken) = (line.with_text(format!("{}/{}", line.text, more.text)), taken + 1);
        }
    }

    /// The board in one row, with its goal.
    pub(crate) fn board(
        &self,
        mut fields: Vec<Cell>,
        given: Option<Shape>,
        notes: &mut Notes,
    ) -> Shaping {
        let (line, count) = (Arc::clone(&fields[0].place.line), self.names.len());
        let may_have_shifted = fields.len() < count && self.board.len() + self.goal.len() > 1;
        while fields.len() > count && fields.pop_if(|last| !last.is_filled()).is_some() {}
        match (fields.len().saturating_sub(count), &self.board[..]) {
            (0, _) => fields.resize(count, Cell::new(&line, line.text.len()..line.text.len())),
            // The delimiter is also between the tiles, and the board was not put in quotes.
            (more, &[column]) if self.goal.is_empty() => {
                let whole =
                    Cell::new(&line, fields[column].place.byte..fields[column + more].span().end);
                fields.splice(column..=column + more, [whole]);
            }
            _ => {
                return Err(fields[count].place.error(format!(
                    "this row has {} fields, and the header {count}",
                    fields.len()
                )));
            }
        }
        let cells =
            |columns: &[usize]| Vec::from_iter(columns.iter().map(|&column| &fields[column]));
        let (board, goal, mut sides) = (cells(&self.board), cells(&self.goal), cells(&self.size));
        sides.retain(|side| side.is_filled());
        let read = |size| vec![board_of_columns(&board, size)];
        let mut shaped = values::with_size(&sides, given, read)?.remove(0)?;
        shaped.entry.goal = match goal[..] {
            [] => named_goal(&fields),
            _ if !goal.iter().any(|cell| cell.is_filled()) => None,
            [name] if let Some(named) = Goal::from_name(name.text()) => {
                Some(GoalChoice::Named(named))
            }
            _ => {
                Some(GoalChoice::Board(board_of_columns(&goal, Some(shaped.shape()))?.entry.board))
            }
        };
        if may_have_shifted {
            notes.add(NoteKind::Layout, &shaped.entry.place, "this row has fewer fields than the header, and the last are taken as empty; if another is missing, put it back");
        }
        Ok(shaped)
    }
}

/// The board in one field, or in a field for each cell.
fn board_of_columns(fields: &[&Cell], size: Option<Shape>) -> Shaping {
    let place = &fields[0].place;
    match (fields, size.or(natural_shape(fields.len()))) {
        _ if !fields.iter().any(|field| field.is_filled()) => {
            Err(place.error("the board of this row is empty"))
        }
        ([field], _) => board_in(
            &Cell { length: without_comment(field.text()).len(), ..(*field).clone() },
            size,
        ),
        (_, Some(shape)) => shaping::of_cells(shape, fields, place),
        (_, None) => {
            shaping::flat(&Row::new(fields.iter().copied().cloned().collect(), place.clone()), None)
        }
    }
}

fn named_goal(fields: &[Cell]) -> Option<GoalChoice> {
    fields.iter().find_map(|field| Goal::from_name(field.text())).map(GoalChoice::Named)
}

/// A row of a table that has no header, in which one field is a board with slashes and another may name its goal.
pub(crate) fn without_header(
    line: &Arc<Line>,
    span: Range<usize>,
    size: Option<Shape>,
) -> Option<Shaping> {
    let (fields, is_open) = Splitter::for_text(&line.text[span.clone()])?.split(line, span);
    let mut boards = fields.iter().filter(|field| field.text().contains('/'));
    let board = boards.next().filter(|_| fields.len() > 1 && !is_open)?;
    // The slash of a date, or of `n/a`, has no row before it.
    board.text().split('/').next()?.trim().find(is_space)?;
    let mut shaped = board_in(board, size);
    shaped.iter_mut().for_each(|shaped| shaped.entry.goal = named_goal(&fields));
    Some(boards.next().map_or(shaped, |second| Err(second.place.error("this is either a second board or the goal of the first: put one board on a line, or head the columns \"board\" and \"goal\""))))
}
