//! Where a table begins: at a header that is recognised, or at the columns that the caller has named.

use tilelab_core::Shape;

use crate::{
    MAX_LINES_AHEAD,
    chunks::{FOREVER, PAUSE},
    comment::without_comment,
    header::{self, Columns},
    lookup::first_step,
    prose::{Role, is_empty},
    record::{Field, Fields},
    span::{Result, Span, bail},
    splitter::Splitter,
    symbols::{Cell, FEWEST_CELLS},
    table::{Place, Table},
    text::Lines,
    values::{self, is_clearly_a_board},
};

/// The most titles that are looked past for a header with the caller's names.
const MOST_TITLES: usize = 50;

impl Table {
    /// The table that `line` begins, unless it is only a title. After an error, no row can be read.
    pub(crate) fn under(
        line: &Span,
        lines: &mut Lines,
        size: Option<Shape>,
        fields: &Fields,
        is_certain: bool,
    ) -> Result<Option<Table>> {
        if fields.named().next().is_none() {
            let table = recognised(line, lines, size, fields, is_certain);
            if is_certain && table.is_none() {
                bail!(
                    line,
                    "this is not a header with a column named board, or with one for each cell"; "; --field board=NAME names another"
                );
            }
            return Ok(table);
        } else if is_json(line) {
            return Ok(None);
        }
        let has_columns = |line: &Span| missing_path(line, fields).is_none();
        if has_columns(line) {
            return match fields.path(Field::Board) {
                Some(_) => Ok(with_named_board(line, lines, size, fields)),
                None => Ok(recognised(line, lines, size, fields, false)),
            };
        }
        let mut later = (0..MOST_TITLES).map_while(|index| lines.peek(index, FOREVER)).flatten();
        if later.any(|line| is_json(&line) || has_columns(&line)) {
            return Ok(None);
        }
        let path = missing_path(line, fields).unwrap_or_default();
        bail!(line, "--field names the column {path:?}, but there is none")
    }
}

fn is_json(line: &str) -> bool {
    let line = line.trim();
    line.starts_with('{') || (line.starts_with('[') && !line.contains(['\t', ';']))
}

/// A table may have just one column, and its first row may end in a quote that is still open.
fn split(line: &Span) -> (Splitter, Vec<Cell>) {
    let mut splitter = Splitter::for_text(line).unwrap_or_else(|| Splitter::new(b'\t'));
    let cells =
        splitter.split(line).or_else(|| splitter.split(&line.with_text(format!("{}\"", &**line))));
    (splitter, cells.unwrap_or_default())
}

/// The first of the caller's paths that leads to no column of `line`.
fn missing_path<'a>(line: &Span, fields: &'a Fields) -> Option<&'a str> {
    let cells = split(line).1;
    let mut paths = fields.named().map(|(_, path)| path);
    paths.find(|path| first_step(cells.iter().map(|it| &*it.text), path).is_none())
}

/// The columns that the caller has named, and then those that bear the name of an id or a label.
fn places(header: &[Cell], fields: &Fields) -> Vec<Place> {
    let names = header.iter().map(|it| &*it.text);
    let place = |(field, path)| {
        let (column, rest) = first_step(names.clone(), path)?;
        Some(Place { field, column, path: rest.map(str::to_owned) })
    };
    let mut places: Vec<Place> = fields.named().filter_map(place).collect();
    for (column, name) in names.enumerate() {
        if let Some(field) = fields.by_own_name(name)
            && places.iter().all(|it| it.column != column && it.field != field)
        {
            places.push(Place { field, column, path: None });
        }
    }
    places
}

/// Columns that are named by number need no header. A line is one if it has only words.
fn with_named_board(
    line: &Span,
    lines: &mut Lines,
    size: Option<Shape>,
    fields: &Fields,
) -> Option<Table> {
    let (splitter, mut cells) = split(line);
    let board = first_step(cells.iter().map(|it| &*it.text), fields.path(Field::Board)?)?.0;
    let is_number =
        |path: &str| path.split('.').next().is_some_and(|it| it.parse::<usize>().is_ok());
    let has_only_words = |cells: &[Cell]| {
        let digits = |cell: &Cell| cell.text.matches(char::is_numeric).count();
        cells.get(board).is_some_and(|it| it.is_filled() && digits(it) < FEWEST_CELLS)
            && cells.iter().all(|it| it.is_word() || digits(it) == 0)
    };
    let is_header = has_only_words(&cells) || !fields.named().all(|(_, path)| is_number(path));
    // A title has fewer fields than the header under it.
    let is_wider = |next: Vec<Cell>| has_only_words(&next) && next.len() > cells.len();
    if is_header
        && matches!(lines.peek(0, FOREVER), Some(Ok(next)) if is_wider(split(&next).1) && missing_path(&next, fields).is_none())
    {
        return None;
    } else if !is_header {
        cells = (1..=cells.len()).map(|it| Cell::new(line.with_text(it.to_string()))).collect();
    }
    let name = |cell: &Cell| if is_header { cell.text.to_lowercase() } else { String::new() };
    let (names, places) = (Vec::from_iter(cells.iter().map(name)), places(&cells, fields));
    let columns = Columns::of(&names, &[], size, &places, fields)?;
    let header = is_header.then(|| line.clone());
    Some(Table::new(header, cells, splitter, columns, places, size, fields))
}

fn recognised(
    header: &Span,
    lines: &mut Lines,
    size: Option<Shape>,
    fields: &Fields,
    is_certain: bool,
) -> Option<Table> {
    let is_code = header.contains(['{', '=']) || header.starts_with('[');
    header.find(char::is_alphabetic).filter(|_| !is_code)?;
    let mut splitter = Splitter::for_text(header)?;
    let cells = splitter.split(header)?;
    let (names, places) = (header::names_in(&cells)?, places(&cells, fields));
    let mut indices = 0..MAX_LINES_AHEAD;
    let next_row = |patience| {
        let lines = indices.by_ref().map_while(|index| lines.peek(index, patience));
        lines.flatten().find(|line| !is_empty(without_comment(line)))
    };
    // A first row that is typed must not wait long for a second.
    let rows: Vec<Span> = [FOREVER, PAUSE].into_iter().map_while(next_row).collect();
    let sample = splitter.split(rows.first()?);
    // Words are a title over a grid, unless that is in quotes, or over one board with more commas.
    let is_one_board = || values::board_in(&rows[0], size).is_ok_and(|it| is_clearly_a_board(&it));
    let is_title = sample.as_ref().map(Vec::len).is_some_and(|fields| {
        fields == 1 || header::begin_grid(&rows) || (fields > names.len() && is_one_board())
    });
    // The first row of a data set may be as faulty as any other.
    let names_roles = !places.is_empty() && names.iter().any(|name| Role::of(name) == Role::Board);
    let columns = Columns::of(&names, &sample.unwrap_or_default(), size, &places, fields)?;
    let is_table = is_certain
        || (fields.is_data_set && names_roles)
        || (!is_title && columns.are_credible(&names, size));
    is_table
        .then(|| Table::new(Some(header.clone()), cells, splitter, columns, places, size, fields))
}
