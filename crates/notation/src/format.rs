//! Choosing the format of an input, once, by its first lines.

use crate::{
    board_text,
    cells::{FEWEST_CELLS, continues, number, row},
    error::{ReadError, Result},
    ids,
    items::{self, Kind},
    json::Json,
    lines::{Line, Lines},
    options::{Advice, Field, InputFormat, ReadOptions},
    positions,
    preamble::Preamble,
    prose::{comment_start, holds_board, is_data, is_empty, is_goal_label, is_plain, is_word},
    roles::Roles,
    table::{Splitter, Table},
};

/// The most titles and comments that are looked past for a header or for JSON.
const MOST_TITLES: usize = 1000;

pub(crate) enum Format {
    FreeText,
    Positions,
    Json(Box<Json>),
    Table(Box<Table>),
}

/// The format, and how many lines of titles stand above it. After an error, nothing can be read.
pub(crate) fn choose(lines: &mut Lines, preamble: &Preamble) -> Result<(Format, usize)> {
    let options = &preamble.options;
    let may_be_table = matches!(options.format, InputFormat::Auto | InputFormat::Table);
    let mut has_title = false;
    for index in 0..MOST_TITLES {
        let Some(text) = lines.peek(index).map(str::to_owned) else { break };
        let line = Line { text, number: index + 1, column: 0 };
        let comment = comment_start(&line.text, options.blank.as_deref());
        let text = &line.text[..comment.unwrap_or(line.text.len())];
        let refusal = |cause| line.locate(ReadError::at(text, cause));
        if opens_json(lines, index) {
            return Ok((Format::Json(Box::default()), index));
        } else if text.to_lowercase().trim_start().starts_with("(define") {
            return Err(refusal("this is PDDL, which is not read: write rows such as 1 2 3/4 0 5"));
        } else if is_empty(text) && !line.text.starts_with("#,") {
            continue;
        } else if may_be_table && let Some(table) = table_at(&line.text, lines, index, options) {
            return Ok((Format::Table(Box::new(table)), index));
        }
        let (label, _, kind) = items::parse(text);
        if !is_goal_label(label) && !matches!(kind, Kind::Text | Kind::Setting(_)) {
            let may_wait = kind == Kind::Row && !options.is_typed;
            let next = may_wait.then(|| lines.peek(index + 1)).flatten().unwrap_or_default();
            if next.trim() == positions::HEADING {
                return Ok((Format::Positions, index));
            }
            check_numbered_columns(&line.text, next, has_title, preamble)
                .map_err(|it| line.locate(it))?;
            if index == 0 && matches!(kind, Kind::Row | Kind::Board) && label.is_empty() {
                check_missing_header(&line.text, lines, preamble).map_err(|it| line.locate(it))?;
            }
            break;
        }
        has_title |= kind == Kind::Text && !is_goal_label(label);
    }
    let paths = Vec::from_iter(options.named_fields().map(|(_, path)| format!("{path:?}")));
    if !paths.is_empty() && !options.has_leading_ids() {
        return Err(ReadError::on_line(
            1,
            format!("there is no column {}", paths.join(" beside ")),
        ));
    } else if options.format == InputFormat::Table {
        return Err(ReadError::on_line(1, "this is not a header that names the board's column"));
    }
    Ok((Format::FreeText, 0))
}

/// Whether an object, or a list of objects, opens on this line. Other lists are read as pasted code is.
fn opens_json(lines: &mut Lines, index: usize) -> bool {
    let mut opening = String::new();
    // A list, its first object and the first name in that may each have a line.
    for index in index..index + 4 {
        let Some(text) = lines.peek(index) else { break };
        opening.extend(text.chars().filter(|c| !c.is_whitespace()).take(3));
        if !["{", "[", "[{"].contains(&&*opening) {
            let name = opening.trim_start_matches('[').strip_prefix('{');
            return name.is_some_and(|it| it.starts_with(['"', '\''])) && text.contains(':');
        }
    }
    false
}

/// Whether the numbers in a line are 0, 1, 2 and so on.
fn counts_up(line: &str) -> bool {
    let numbers = || line.split([',', ';', '\t']).filter_map(number);
    numbers().count() >= FEWEST_CELLS && numbers().zip(0..).all(|(number, column)| number == column)
}

/// A line of `0,1,2,…` is a board, and also how pandas heads the columns of a table.
fn check_numbered_columns(
    line: &str,
    next: &str,
    has_title: bool,
    preamble: &Preamble,
) -> Result<()> {
    let is_header = counts_up(line) && is_plain(line) && !continues(&row(line), &row(next));
    if !is_header || !next.contains(',') || preamble.options.format != InputFormat::Auto {
        return Ok(());
    }
    let error = ReadError::at(line, "this is either a board, or the numbers of a table's columns");
    // Read as lines, a title would be a bad board.
    let formats =
        (!has_title).then_some(InputFormat::Lines).into_iter().chain([InputFormat::Table]);
    let mut error = error.advising(formats.map(Advice::Format));
    preamble.prove(&mut error, 1, &|it| Some(board_text::board(line, it.context())));
    Err(error)
}

/// A first line such as `a,412503,easy` is no board, but has one in a column.
fn check_missing_header(line: &str, lines: &mut Lines, preamble: &Preamble) -> Result<()> {
    let (options, context) = (&preamble.options, preamble.context());
    let mut splitter = Splitter::for_line(line);
    let fields = splitter.split(line).0;
    let boards = Vec::from_iter((1..).zip(&fields).filter(|(_, it)| holds_board(&it.text)));
    // Otherwise it is one faulty line, which must not cost the others.
    let is_row = options.format == InputFormat::Auto
        && options.fields.is_empty()
        && !options.is_typed
        && !boards.is_empty()
        && boards.iter().all(|(_, it)| board_text::board(&it.text, context).is_ok())
        && ids::line(line, context, true, || None).is_err()
        && lines.peek(1).is_none_or(|next| splitter.split(next).0.len() == fields.len());
    if !is_row {
        return Ok(());
    }
    let advice = boards.iter().map(|(column, _)| Advice::Field(Field::Board, column.to_string()));
    let mut error = ReadError::at(line, "this is a row of a table with no header").advising(advice);
    preamble.prove(&mut error, 2, &|it| {
        let lines = &mut Lines::new(line.as_bytes());
        let row = table_at(line, lines, 0, &it.options).and_then(|mut table| table.next(lines, it));
        row.or(Some(Err(ReadError::at(line, "this is no row"))))
    });
    if error.advice.is_empty() { Ok(()) } else { Err(error) }
}

/// The table that the `line` at `index` begins, unless that is a title or a board.
fn table_at(line: &str, lines: &mut Lines, index: usize, options: &ReadOptions) -> Option<Table> {
    let mut splitter = Splitter::for_line(line);
    let mut names = Vec::from_iter(splitter.split(line).0.iter().map(|it| it.text.to_string()));
    let (count, is_certain) = (names.len(), options.format == InputFormat::Table);
    let is_board_named = options.path(Field::Board).is_some_and(|path| !path.is_empty());
    // Such as `0,1,2,3,cost`.
    let are_names = is_certain || (counts_up(line) && names.iter().any(|name| is_word(name)));
    let is_row = !are_names && is_data(line) && line.contains(char::is_numeric);
    if is_row {
        names = (1..=count).map(|column| column.to_string()).collect();
    }
    let roles = Roles::of(names, options);
    let has_board = roles.has(Field::Board);
    let named_count = roles.names.iter().filter(|name| !name.is_empty()).count();
    let is_table = if !options.named_fields().all(|(field, _)| roles.has(field)) {
        false
    } else if is_board_named || (is_certain && has_board) {
        true
    } else if is_row || named_count < 2 || line.contains(['{', '=', ':']) {
        false
    } else if has_board && (roles.has(Field::Id) || roles.has(Field::Goal)) {
        true
    } else {
        // Such a line may be a title, unless the next has its fields and a board among them.
        let mut later = (index + 1..).map_while(|it| lines.peek(it).map(str::to_owned));
        let row =
            later.by_ref().take(MOST_TITLES).find(|it| !is_empty(it) && !it.starts_with("# "))?;
        let (values, is_open) = splitter.split(&row);
        let has_board = has_board && row.contains(char::is_numeric);
        let is_sound = has_board || values.iter().any(|value| holds_board(&value.text));
        is_open || (is_sound && (values.len() == count || (has_board && !line.contains(' '))))
    };
    is_table.then(|| Table { header: (!is_row).then(|| line.to_owned()), splitter, roles })
}
