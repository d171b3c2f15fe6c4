//! The form with a header, which decides the delimiter and what each column holds.

use std::{
    io::{Cursor, SeekFrom},
    ops::Range,
    sync::Arc,
};

use tilelab_core::{Goal, Shape};

use crate::{
    entry::GoalChoice,
    error::{Line, Place, ReadError},
    nested::{is_goal_label, only_board, only_goal},
    row::Row,
    shaping::{self, Shaping},
    symbols::{Cell, Content, is_quote, is_space, without_comment},
};

const BOARD_WORDS: [&str; 10] = [
    "board",
    "start",
    "initial",
    "state",
    "tiles",
    "scramble",
    "puzzle",
    "grid",
    "configuration",
    "position",
];
/// Columns of numbers that could pass for tiles.
const NOTE_WORDS: [&str; 14] = [
    "id", "no", "index", "case", "board", "puzzle", "moves", "length", "depth", "distance",
    "steps", "answer", "expected", "cost",
];

/// The fields of one record, as spans of its line without their quotes and spaces.
pub(crate) type Fields = Vec<Range<usize>>;

/// The csv crate, given one record at a time.
pub(crate) struct Splitter(csv::Reader<Cursor<Vec<u8>>>, csv::ByteRecord);

impl Splitter {
    /// With the first of these delimiters that `text` has.
    fn for_text(text: &str) -> Option<Splitter> {
        let delimiter = [b'\t', b';', b',', b'|']
            .into_iter()
            .find(|delimiter| text.as_bytes().contains(delimiter))?;
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(Cursor::default());
        Some(Splitter(reader, csv::ByteRecord::new()))
    }

    /// `None` if a quoted field goes on in the next line.
    pub(crate) fn split(&mut self, text: &str) -> Option<Fields> {
        let Splitter(reader, record) = self;
        *reader.get_mut().get_mut() = [text.as_bytes(), b"\n"].concat();
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_byte_record(record))
            .ok()?;
        let mut next = 0;
        let span = |field: &[u8]| {
            // Quotes are all that the crate takes out, so the rest of a field follows in the line.
            let from = next + usize::from(text.as_bytes().get(next) == Some(&b'"'));
            let doubled =
                if from > next { field.iter().filter(|&&byte| byte == b'"').count() } else { 0 };
            let to = text.floor_char_boundary(from + field.len() + doubled);
            next = to + 1 + usize::from(from > next);
            let (from, is_edge) = (text.floor_char_boundary(from).min(to), |edge: char| {
                is_space(edge) || is_quote(edge)
            });
            let start = to - text[from..to].trim_start_matches(is_edge).len();
            start..start + text[start..to].trim_end_matches(is_edge).len()
        };
        let is_open = record.iter().next_back().is_some_and(|last| last.ends_with(b"\n"));
        (!is_open).then(|| record.iter().map(span).collect())
    }
}

/// The columns of a table.
pub(crate) struct Table {
    pub(crate) splitter: Splitter,
    pub(crate) header: Arc<Line>,
    count: usize,
    /// One column that holds a whole board, or a column for each cell.
    board: Range<usize>,
    goal: Option<Range<usize>>,
    /// A column such as `3x2`, or one for the rows and one for the columns.
    size: Vec<usize>,
    /// The number in each column's name, which puts cells such as `t2,t0,t1` in order.
    numbers: Vec<Option<usize>>,
}

/// Runs of at least four names such as `a,b,c,d` or `t0,t1,t2,t3`.
fn series(names: &[String]) -> Vec<Range<usize>> {
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let follows = |a: &String, b: &String| match (a.as_bytes(), b.as_bytes()) {
        _ if stem(a).is_empty() => {
            a.parse::<usize>().is_ok_and(|number| b.parse() == Ok(number + 1))
        }
        (&[first], &[second]) => first + 1 == second,
        _ => a != b && stem(a) != *a && stem(a) == stem(b),
    };
    let mut start = 0;
    let runs = names.chunk_by(follows).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    runs.filter(|run| run.len() >= 4).collect()
}

impl Table {
    /// The names in a line that could be a header: they are mostly words, or numbers in their order.
    pub(crate) fn names_in(line: &Arc<Line>) -> Option<(Splitter, Vec<String>)> {
        let text = Some(&line.text).filter(|text| {
            text.contains(char::is_alphabetic)
                && !text.contains(['{', '='])
                && !text.starts_with('[')
        })?;
        let mut splitter = Splitter::for_text(text)?;
        let fields = splitter.split(text)?;
        let names: Vec<String> =
            fields.iter().map(|field| text[field.clone()].to_lowercase()).collect();
        let numbers =
            names.iter().filter(|name| matches!(Content::of(name), Content::Number(_))).count();
        let holds_board = fields
            .iter()
            .any(|field| field.len() > 3 && only_board(line, field.clone(), None).is_ok());
        let has_word = names.iter().any(|name| Content::of(name) == Content::Word);
        let is_header = 2 * numbers < names.len()
            || (has_word && series(&names).iter().any(|run| run.len() == numbers));
        let mut filled = names.iter().filter(|name| !name.is_empty());
        let are_several = filled.next().is_some_and(|first| filled.any(|name| name != first));
        (is_header && !holds_board && are_several).then_some((splitter, names))
    }

    /// The table that `header` begins, unless it is only a title. `rows` are the next one or two lines.
    pub(crate) fn recognise(
        header: &Arc<Line>,
        rows: &[Arc<Line>],
        size: Option<Shape>,
        is_certain: bool,
    ) -> Option<Table> {
        let ((mut splitter, names), first) = (Table::names_in(header)?, rows.first()?);
        let fields =
            splitter.split(&first.text).or_else(|| splitter.split(&format!("{}\"", first.text)))?;
        let cell = |column: usize| {
            fields.get(column).and_then(|field| first.text.get(field.clone())).unwrap_or_default()
        };
        let named = |words: &[&str]| names.iter().position(|name| words.contains(&&**name));
        let sides = named(&["rows", "height"]).zip(named(&["cols", "columns", "width"]));
        let sizes: Vec<usize> = sides
            .map_or(named(&["size", "shape"]).into_iter().collect(), |(rows, cols)| {
                vec![rows, cols]
            });
        let is_goal = |run: &Range<usize>| {
            is_goal_label(&names[run.start].replace(|c: char| c.is_ascii_digit(), ""))
                || (names[run.start].starts_with('g')
                    && run.len() > 1
                    && names[run.start].len() > 1
                    && names[run.start].len() < 5)
        };
        let (goals, runs): (Vec<_>, Vec<_>) = series(&names).into_iter().partition(is_goal);
        let goal = goals
            .into_iter()
            .next()
            .or(names.iter().position(|name| is_goal_label(name)).map(|column| column..column + 1));

        let free = || {
            (0..names.len()).filter(|column| {
                !sizes.contains(column) && !goal.as_ref().is_some_and(|goal| goal.contains(column))
            })
        };
        let is_board_name = |&column: &usize| {
            names[column].split([' ', '_', '-']).all(|word| BOARD_WORDS.contains(&word))
        };
        let is_long = |&column: &usize| cell(column).len() > 5;
        let holds_board = |&column: &usize| {
            is_long(&column)
                && fields.len() == names.len()
                && only_board(
                    first,
                    fields[column].start..fields[column].end.min(first.text.len()),
                    size,
                )
                .is_ok()
        };
        let is_cell = |&column: &usize| {
            !NOTE_WORDS.contains(&&*names[column])
                && !names[column].is_empty()
                && Content::of(cell(column)) != Content::Word
        };
        let cells: Vec<usize> =
            free().skip_while(|column| !is_cell(column)).take_while(is_cell).collect();
        let one = |column: usize| column..column + 1;
        let best_named = || {
            free().filter(is_board_name).min_by_key(|column| {
                (
                    !is_long(column),
                    BOARD_WORDS.iter().position(|word| names[*column].starts_with(word)),
                )
            })
        };
        let board = (free().filter(is_board_name).find(holds_board).map(one))
            .or(runs.into_iter().next())
            .or(free().find(holds_board).map(one))
            .or((cells.len() >= 4).then(|| cells[0]..cells[0] + cells.len()))
            .or(best_named().map(one))?;

        // Words over a grid are a title. The rows of a grid have short cells, and no tile in common.
        let numbers = |line: &Arc<Line>| {
            Row::split(line, 0..line.text.len()).ok().filter(|row| {
                row.width() > 1
                    && row.filled().all(|cell| cell.number().is_some_and(|number| number < 1000))
            })
        };
        let is_grid = |(top, next): (Row, Row)| {
            2 * next.numbers().filter(|&tile| top.numbers().all(|other| other != tile)).count()
                > next.width()
        };
        let is_over_grid = numbers(first).zip(rows.get(1).and_then(numbers)).is_some_and(is_grid);
        let has_shape = board.len() == 1
            || !sizes.is_empty()
            || size.map_or(shaping::natural_shape(board.len()).is_some(), |size| {
                size.cells() == board.len()
            });
        let is_table = is_certain || (fields.len() > 1 && has_shape && !is_over_grid);
        is_table.then(|| Table {
            splitter,
            header: Arc::clone(header),
            count: names.len(),
            board,
            goal,
            size: sizes,
            numbers: names
                .iter()
                .map(|name| name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok())
                .collect(),
        })
    }

    /// Whether a row with only so many fields could have lost one that moves others into the wrong columns.
    pub(crate) fn is_doubtful(&self, fields: usize) -> bool {
        fields < self.count && (self.board.len() > 1 || self.goal.is_some())
    }

    /// The board in one row, with its goal.
    pub(crate) fn board(
        &self,
        line: &Arc<Line>,
        mut fields: Fields,
        given: Option<Shape>,
    ) -> Shaping {
        let at = |field: &Range<usize>| Place::new(line, field.start);
        while fields.len() > self.count && fields.last().is_some_and(Range::is_empty) {
            fields.pop();
        }
        match fields.len().saturating_sub(self.count) {
            0 => fields.resize(self.count, line.text.len()..line.text.len()),
            // The delimiter is also between the tiles, and the board was not put in quotes.
            more if self.board.len() == 1 && self.goal.is_none() => {
                let last = fields.drain(self.board.end..self.board.end + more).next_back();
                fields[self.board.start].end = last.map_or(0, |last| last.end);
            }
            _ => {
                return Err(at(&fields[self.count]).error(format!(
                    "this row has {} fields, and the header {}",
                    fields.len(),
                    self.count
                )));
            }
        }
        let sides: Vec<&str> = self
            .size
            .iter()
            .map(|&column| &line.text[fields[column].clone()])
            .filter(|side| !side.is_empty())
            .collect();
        let read = |columns: &Range<usize>, size: Option<Shape>| {
            let (spans, place) = (&fields[columns.clone()], at(&fields[columns.start]));
            let mut order: Vec<usize> = columns.clone().collect();
            if self.numbers[columns.clone()].iter().all(Option::is_some) {
                order.sort_by_key(|&column| self.numbers[column]);
            }
            let cells: Vec<Cell> =
                order.into_iter().map(|column| Cell::new(line, fields[column].clone())).collect();
            match size.or(shaping::natural_shape(cells.len())) {
                _ if spans.iter().all(Range::is_empty) => {
                    Err(place.error("the board of this row is empty"))
                }
                _ if size.is_none()
                    && matches!(cells[..], [Cell { content: Content::Number(0), .. }]) =>
                {
                    Err(shaping::lone_blank(&place))
                }
                _ if spans.len() == 1 => only_board(
                    line,
                    spans[0].start
                        ..spans[0].start + without_comment(&line.text[spans[0].clone()]).len(),
                    size,
                ),
                Some(shape) => shaping::of_cells(shape, &cells.iter().collect::<Vec<_>>(), &place),
                None => shaping::flat(&Row::new(cells, place), None),
            }
        };
        let stated = (!sides.is_empty())
            .then(|| {
                stated_size(&sides).ok_or_else(|| {
                    at(&fields[self.size[0]]).error("this is not a size, such as 3x2")
                })
            })
            .transpose()?;
        let mut shaped = match (stated, given) {
            (Some(stated), Some(given)) if stated != given => Err(at(&fields[self.size[0]])
                .error(format!("the row says {stated}, but --size is {given}"))),
            // A lone number may be the side, or the number of cells or tiles.
            (Some(stated), _) if sides.len() == 1 && sides[0].len() < 3 => read(&self.board, given)
                .and_then(|shaped| match shaped.entry.board.tiles().len() {
                    cells if [cells, cells - 1].contains(&stated.rows()) => Ok(shaped),
                    _ => read(&self.board, Some(stated)),
                }),
            _ => read(&self.board, stated.or(given)),
        }?;
        let shape = Some(shaped.entry.board.shape());
        shaped.entry.goal = match &self.goal {
            Some(goal) if fields[goal.clone()].iter().all(Range::is_empty) => None,
            Some(goal) if goal.len() == 1 => {
                Some(only_goal(line, fields[goal.start].clone(), shape)?)
            }
            Some(goal) => Some(GoalChoice::Board(read(goal, shape)?.entry.board)),
            None => named_goal(line, &fields),
        };
        Ok(shaped)
    }
}

fn stated_size(sides: &[&str]) -> Option<Shape> {
    let side = |text: &str| {
        if let Content::Number(side) = Content::of(text) { Some(side as usize) } else { None }
    };
    sides[0]
        .parse()
        .ok()
        .or_else(|| Shape::new(side(sides[0])?, side(sides[sides.len() - 1])?).ok())
}

fn named_goal(line: &Line, fields: &[Range<usize>]) -> Option<GoalChoice> {
    fields
        .iter()
        .find_map(|field| Goal::from_name(&line.text[field.clone()]))
        .map(GoalChoice::Named)
}

/// A row of a table that has no header, in which one field is a board with slashes and another may name its goal.
pub(crate) fn without_header(
    line: &Arc<Line>,
    span: Range<usize>,
    size: Option<Shape>,
) -> Option<Shaping> {
    let text = &line.text[span.clone()];
    let fields: Fields = Splitter::for_text(text)?
        .split(text)?
        .into_iter()
        .map(|field| span.start + field.start..span.start + field.end)
        .collect();
    let mut boards = fields.iter().filter(|field| line.text[(*field).clone()].contains('/'));
    let board = boards.next().filter(|field| {
        fields.len() > 1
            && line.text[(*field).clone()]
                .split('/')
                .next()
                .is_some_and(|row| row.trim().contains(is_space))
    })?;
    let second = |field: &Range<usize>| -> ReadError {
        Place::new(line, field.start).error("this is either a second board or the goal of the first: put one board on a line, or head the columns \"board\" and \"goal\"")
    };
    Some(shaping::inline(line, board.clone(), size).and_then(|mut shaped| {
        shaped.entry.goal = named_goal(line, &fields);
        boards.next().map_or(Ok(shaped), |field| Err(second(field)))
    }))
}
