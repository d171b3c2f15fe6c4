//! Whether a line is the header of a table, and what it says that each column holds.

use tilelab_core::Shape;

use crate::{
    doubts::Doubt,
    mention::{self, Mention},
    prose::{Role, is_goal_label},
    record::{Field, Fields},
    row::Row,
    seen::count_new,
    shaping::natural_shape,
    span::Span,
    symbols::{Cell, FEWEST_CELLS, WHOLE_TOKEN, is_bracket, is_padding},
    table::Place,
    values::board_in,
};

/// The earlier a word is, the likelier it is to name the board itself and not its id.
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

pub(crate) struct Columns {
    pub(crate) count: usize,
    /// One column that holds a whole board, or a column for each cell in the cells' order.
    pub(crate) board: Vec<usize>,
    pub(crate) goal: Vec<usize>,
    /// One such as `3x2`, one for the rows and one for the columns.
    pub(crate) size: [Option<usize>; 3],
    /// One that is passed over, though it holds a board too.
    pub(crate) rival: Option<usize>,
    /// Whether the board's column was chosen for what it holds, and not for its name.
    is_board_unnamed: bool,
}

/// A header has several names and no board. Most of its names are words, unless they number the cells.
pub(crate) fn names_in(fields: &[Cell]) -> Option<Vec<String>> {
    let names: Vec<String> = fields.iter().map(|name| name.text.to_lowercase()).collect();
    let is_numbers = |it: &str| it.contains(char::is_numeric) && !it.contains(char::is_alphabetic);
    let numbers = fields.iter().filter(|it| it.number.is_some() || is_numbers(&it.text)).count();
    let has_word = fields.iter().any(Cell::is_word);
    let number_cells = has_word && series(&names).iter().any(|run| run.len() == numbers);
    // A first row that is faulty must not pass for a header.
    let is_board = |Cell { text, .. }: &Cell| {
        let digits = text.matches(char::is_numeric).count();
        digits >= text.matches(char::is_alphabetic).count().max(FEWEST_CELLS + 1)
            || (text.len() >= FEWEST_CELLS && board_in(text, None).is_ok())
    };
    let mut filled = names.iter().filter(|name| !name.is_empty());
    let are_several = filled.next().is_some_and(|first| filled.any(|name| name != first));
    let are_names = are_several && (2 * numbers < names.len() || number_cells);
    (are_names && !fields.iter().any(is_board)).then_some(names)
}

/// Whether two lines begin a grid: their numbers are too short to be boards, and most in the second are new.
pub(crate) fn begin_grid(lines: &[Span]) -> bool {
    let is_tile = |cell: &Cell| matches!(cell.number, Some(..1000));
    let is_edge = |edge: char| is_padding(edge) || is_bracket(edge);
    let rows = lines.iter().flat_map(|line| Row::split(&line.part(line.trim_matches(is_edge))));
    let rows: Vec<Row> = rows.filter(|row| row.width > 1 && row.filled().all(is_tile)).collect();
    rows.len() == 2 && *lines[0] != *lines[1] && count_new(&rows[0], rows[1..].iter()) == 1
}

impl Columns {
    /// `sample` is the first row, and the columns of the `places` are not guessed at. `None` if no column
    /// holds a board.
    pub(crate) fn of(
        names: &[String],
        sample: &[Cell],
        given: Option<Shape>,
        places: &[Place],
        fields: &Fields,
    ) -> Option<Columns> {
        let column_of =
            |field: Field| Some(vec![places.iter().find(|it| it.field == field)?.column]);
        let is_known = |column: usize| places.iter().any(|it| it.column == column);
        let named =
            |role: Role| (0..names.len()).find(|&it| !is_known(it) && Role::of(&names[it]) == role);
        let size = [Role::Size, Role::Rows, Role::Cols].map(named);
        let is_goal = |run: &Vec<usize>| is_goal_cell(&names[run[0]]);
        let (goals, mut runs): (Vec<_>, Vec<_>) = series(names).into_iter().partition(is_goal);
        runs.iter_mut().for_each(|run| run.retain(|&column| !is_known(column)));
        runs.retain(|run| run.len() >= FEWEST_CELLS);
        let goal = goals.into_iter().next().unwrap_or(Vec::from_iter(named(Role::Goal)));
        let may_have_goal = fields.path(Field::Goal).is_none();
        let goal = column_of(Field::Goal).unwrap_or(if may_have_goal { goal } else { Vec::new() });
        let count = names.len();
        if let Some(board) = column_of(Field::Board) {
            return Some(Columns {
                count,
                board,
                goal,
                size,
                rival: None,
                is_board_unnamed: false,
            });
        }

        let is_free = |&column: &usize| {
            !is_known(column) && !size.contains(&Some(column)) && !goal.contains(&column)
        };
        let free = || (0..names.len()).filter(is_free);
        // A shorter field that reads as a board may be an id, such as 1230.
        let long = |column: usize| sample.get(column).filter(|it| it.text.len() >= WHOLE_TOKEN);
        let holds_board = |&column: &usize| {
            sample.len() == names.len()
                && long(column).is_some_and(|it| board_in(&it.text, given).is_ok())
        };
        let is_cell = |&column: &usize| {
            let is_note = names[column].is_empty() || NOTE_WORDS.contains(&&*names[column]);
            !is_note && !sample.get(column).is_some_and(Cell::is_word)
        };
        let cells: Vec<usize> = free().skip_while(|it| !is_cell(it)).take_while(is_cell).collect();
        let by_name = || free().filter(|&column| board_rank(&names[column]).is_some());
        let rank = |&column: &usize| (long(column).is_none(), board_rank(&names[column]));
        let one = |column: usize| vec![column];
        // From the strongest evidence to the weakest.
        let board = (by_name().find(holds_board).map(one))
            .or(runs.into_iter().next())
            .or(free().find(holds_board).map(one))
            .or((cells.len() >= FEWEST_CELLS).then(|| in_order(cells, names)))
            .or(by_name().min_by_key(rank).map(one))?;
        let rival = free().filter(|column| !board.contains(column)).find(holds_board);
        let is_board_unnamed = board.len() == 1 && board_rank(&names[board[0]]).is_none();
        Some(Columns { count, board, goal, size, rival, is_board_unnamed })
    }

    pub(crate) fn is_read(&self, column: usize) -> bool {
        self.board.contains(&column)
            || self.goal.contains(&column)
            || self.size.contains(&Some(column))
    }

    /// What the `header` and the first `row` give cause to note. `assumed` is the shape of the board
    /// in that row, if only the number of its cells gave it.
    pub(crate) fn doubts(
        &self,
        header: &[Cell],
        row: &[Cell],
        assumed: Option<Shape>,
    ) -> Vec<Doubt> {
        let name = |column: usize| &header[column].text;
        let in_remark =
            |it: usize| Mention::in_text(&format!("{} = {}", &**name(it), &*row[it].text));
        let in_names =
            mention::in_cell_names(&Vec::from_iter(self.board.iter().map(|&it| &**name(it))));
        let remarks = (0..self.count).filter(|&column| !self.is_read(column));
        let mut mentions = in_names.into_iter().chain(remarks.filter_map(in_remark));
        let shape = assumed.and_then(|assumed| mentions.find_map(|it| it.other_than(assumed)));
        let unnamed = self.is_board_unnamed.then(|| Doubt::Unnamed(name(self.board[0]).clone()));
        unnamed.into_iter().chain(shape.map(|it| Doubt::Shape(it, name(0).clone()))).collect()
    }

    /// Whether the columns can be believed: those of the board give a shape, or are numbered apart from the rest.
    pub(crate) fn are_credible(&self, names: &[String], given: Option<Shape>) -> bool {
        let count = self.board.len();
        let fits = given.or(natural_shape(count)).is_some_and(|size| size.cells() == count);
        let is_numbered = |name: &String| stem(name) != *name && !stem(name).is_empty();
        let are_numbered = self.board.iter().all(|&column| is_numbered(&names[column]));
        count == 1 || self.size != [None; 3] || fits || (are_numbered && count < self.count)
    }
}

/// The place in [`BOARD_WORDS`] of the first word of a name that has no other kind, such as `start_state`.
pub(crate) fn board_rank(name: &str) -> Option<usize> {
    let rank = |word: &str| BOARD_WORDS.iter().position(|&other| other == word);
    name.split([' ', '_', '-']).map(rank).reduce(|first, next| next.and(first))?
}

fn stem(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

/// Such as `goal0` or `g_0`, but not `grid0` or the `g` of `g,h,i,j`.
fn is_goal_cell(name: &str) -> bool {
    let stem = stem(name);
    is_goal_label(&stem) || (stem.starts_with('g') && stem != name && !stem.starts_with("grid"))
}

/// Runs of names such as `a,b,c,d` or `t2,t0,t1,t3` that are enough for a board.
fn series(names: &[String]) -> Vec<Vec<usize>> {
    let number = |name: &str| name.parse::<u32>().ok().map(u64::from);
    let follows = |&a: &usize, &b: &usize| match (&names[a], &names[b]) {
        (a, b) if stem(a).is_empty() => number(a).is_some_and(|a| number(b) == Some(a + 1)),
        (a, b) if (a.len(), b.len()) == (1, 1) => a.as_bytes()[0] + 1 == b.as_bytes()[0],
        (a, b) => a != b && stem(a) != *a && stem(a) == stem(b),
    };
    let columns = Vec::from_iter(0..names.len());
    let runs = columns.chunk_by(follows).filter(|run| run.len() >= FEWEST_CELLS);
    runs.map(|run| in_order(run.to_vec(), names)).collect()
}

/// By the numbers in their names, if all have one.
fn in_order(mut columns: Vec<usize>, names: &[String]) -> Vec<usize> {
    let digits = |column: usize| names[column].trim_matches(|c: char| !c.is_ascii_digit());
    let number = |&column: &usize| digits(column).parse::<u32>().ok();
    if columns.iter().all(|column| number(column).is_some()) {
        columns.sort_by_key(number);
    }
    columns
}
