//! What each column of a table, or field of an object, holds. Only names and the caller decide that.

use std::sync::Arc;

use crate::{
    cells::FEWEST_CELLS,
    options::{Field, ReadOptions},
    prose::{is_goal_label, is_one_of},
    sides::{COLS_NAMES, ROWS_NAMES, SIZE_NAMES},
    value::first_step,
};

/// A name for the board is made of these, as `initial_state` is.
const BOARD_WORDS: [&str; 9] =
    ["board", "start", "initial", "state", "tiles", "scramble", "puzzle", "grid", "configuration"];

/// Where in a record a field is.
#[derive(Default)]
pub(crate) struct Location {
    /// One column, or one for each cell, or several that are all named as if they held it.
    pub(crate) columns: Vec<usize>,
    pub(crate) are_cells: bool,
    /// The way into the JSON in its column.
    pub(crate) path: Option<String>,
}

#[derive(Default)]
pub(crate) struct Roles {
    pub(crate) names: Vec<String>,
    /// By [`Field`].
    pub(crate) locations: [Location; Field::ALL.len()],
    /// The columns that give the shape.
    pub(crate) sizes: Vec<usize>,
    /// The columns that are not read, or only in part.
    pub(crate) others: Vec<usize>,
    /// Those among them that are also named as a board, as `start` is beside `board`.
    pub(crate) rivals: Vec<usize>,
    /// The names of those that are not read at all.
    pub(crate) unused: Arc<[String]>,
}

impl Roles {
    /// A field that the caller names need not be among the `names`.
    pub(crate) fn of(names: Vec<String>, options: &ReadOptions) -> Roles {
        let (mut roles, mut is_free) = (Roles::default(), vec![true; names.len()]);
        for (field, path) in options.named_fields() {
            let Some((column, rest)) = first_step(&names, path) else { continue };
            let location = &mut roles.locations[field as usize];
            (location.columns, location.path) = (vec![column], rest.map(str::to_owned));
            roles.others.extend(rest.map(|_| column));
            is_free[column] = false;
        }
        for &field in Field::ALL.iter().rev().filter(|&&field| options.path(field).is_none()) {
            let location = by_name(field, &names, &is_free);
            location.columns.iter().for_each(|&column| is_free[column] = false);
            roles.locations[field as usize] = location;
        }
        let size_names = [SIZE_NAMES, &ROWS_NAMES[1..], &COLS_NAMES[1..]].concat();
        let (sizes, unused): (Vec<_>, Vec<_>) = (0..names.len())
            .filter(|&column| is_free[column] && !names[column].is_empty())
            .partition(|&column| is_one_of(&key(&names[column]), &size_names));
        roles.unused = unused.iter().map(|&column| names[column].clone()).collect();
        if options.path(Field::Board).is_none() {
            roles.rivals.extend(unused.iter().filter(|&&column| is_board_name(&names[column])));
        }
        roles.others.extend(unused);
        Roles { names, sizes, ..roles }
    }

    pub(crate) fn has(&self, field: Field) -> bool {
        !self.locations[field as usize].columns.is_empty()
    }
}

/// The free columns that bear the field's own name, or else its series of cells, or else those
/// with another name for it.
fn by_name(field: Field, names: &[String], is_free: &[bool]) -> Location {
    let free = |is_it: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..names.len()).filter(|&it| is_free[it] && is_it(&names[it])))
    };
    let (mut columns, mut cells) = (free(&|name| key(name) == key(field.name())), None);
    if columns.is_empty() && matches!(field, Field::Board | Field::Goal) {
        columns = free(&if field == Field::Board { is_board_name } else { is_goal_label });
        cells = cell_columns(names, field == Field::Goal).filter(|cells| is_free[cells[0]]);
        // Beside a column named `state`, four such as `q1` to `q4` are something else.
        cells = cells.filter(|cells| columns.is_empty() || cells.len() > FEWEST_CELLS + 1);
    }
    Location { are_cells: cells.is_some(), columns: cells.unwrap_or(columns), path: None }
}

/// `Next Move`, `next_move` and `nextMove` are one name.
fn key(name: &str) -> String {
    name.replace([' ', '_', '-'], "").to_lowercase()
}

pub(crate) fn is_board_name(name: &str) -> bool {
    let rest = BOARD_WORDS.iter().fold(key(name), |rest, word| rest.replace(word, ""));
    rest != key(name) && is_one_of(&rest, &["", "s", "position"])
}

/// The longest series of names such as `a,b,c,d` or `t2,t0,t1,t3`, in the cells' order.
fn cell_columns(names: &[String], of_goal: bool) -> Option<Vec<usize>> {
    let stem = |column: usize| names[column].replace(char::is_numeric, "").to_lowercase();
    let follows = |&one: &usize, &next: &usize| match [one, next].map(|it| names[it].as_bytes()) {
        [[one], [next]] => one + 1 == *next,
        [[b'A'..=b'Z', b'1'..=b'9'], [b'A'..=b'Z', b'1'..=b'9']] => true,
        [first, second] => first != second && stem(one) == stem(next),
    };
    // Such as `goal0` or `g_0`, but not the `g` of `g,h,i,j`.
    let is_goal = |it| is_goal_label(&stem(it)) || (names[it].len() > 1 && key(&stem(it)) == "g");
    let columns = Vec::from_iter((0..names.len()).filter(|&column| !names[column].is_empty()));
    let series = columns.chunk_by(follows).filter(|run| is_goal(run[0]) == of_goal);
    let mut cells = series.rev().max_by_key(|run| run.len())?.to_vec();
    // In `r2c1` the row comes first. Of other names with two numbers, that is not known.
    let numbers = |&column: &usize| {
        Vec::from_iter(names[column].split(|c: char| !c.is_numeric()).flat_map(str::parse::<u32>))
    };
    if numbers(&cells[0]).len() == 1 || stem(cells[0]).starts_with('r') {
        cells.sort_by_cached_key(numbers);
    }
    (cells.len() >= FEWEST_CELLS).then_some(cells)
}
