//! The text that stands round boards: comments, borders, titles and the names of things.

use crate::symbols::{FEWEST_CELLS, WHOLE_TOKEN, is_border, is_padding, is_space};

/// What the name of a column or of an object's field says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Board,
    Boards,
    Goal,
    Size,
    Rows,
    Cols,
    Other,
}

impl Role {
    pub(crate) fn of(name: &str) -> Role {
        match name.to_lowercase().as_str() {
            "board" | "start" | "initial" | "puzzle" | "tiles" | "state" | "grid" => Role::Board,
            "boards" | "puzzles" => Role::Boards,
            "size" | "shape" => Role::Size,
            "rows" | "height" => Role::Rows,
            "cols" | "columns" | "width" => Role::Cols,
            name if is_goal_label(name) => Role::Goal,
            _ => Role::Other,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Such as `goal`, `Goal state` or `target_board`.
pub(crate) fn is_goal_label(label: &str) -> bool {
    const NOUNS: [&str; 6] = ["state", "board", "grid", "position", "positions", "configuration"];
    let label = label.to_ascii_lowercase();
    let mut words = words(&label);
    let first = words.next().unwrap_or_default();
    let rest = ["goal", "target", "final", "end"].iter().find_map(|goal| first.strip_prefix(goal));
    rest.is_some_and(|rest| rest.is_empty() || NOUNS.contains(&rest))
        && words.all(|word| NOUNS.contains(&word))
}

/// Whether a line begins with a usual word for a board, or with the same word as the `title`.
pub(crate) fn is_heading(line: &str, title: Option<&str>) -> bool {
    let usual = "board case example initial instance problem puzzle start test".split(' ');
    let first_word = |it: &str| {
        it.split(|c: char| !c.is_alphabetic()).find(|it| !it.is_empty()).map(str::to_lowercase)
    };
    usual.chain(title).any(|other| first_word(other) == first_word(line))
}

/// Whether a line holds nothing, or only the border of a drawn table such as `+--+--+`.
pub(crate) fn is_empty(text: &str) -> bool {
    let is_ruled = |c: char| is_border(c) || "+-=:".contains(c);
    text.chars().all(is_padding)
        || (text.chars().all(|c| is_ruled(c) || is_space(c))
            && text.split(is_space).any(|run| run.chars().count() > 2))
}

/// Whether text that is passed over could be a board, or a row of one, with a slip in it.
pub(crate) fn looks_like_a_board(text: &str) -> bool {
    let digits = |word: &str| ('0'..='9').filter(|&digit| word.contains(digit)).count();
    let cells = text.split(|c| is_padding(c) || "[](){}".contains(c));
    let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    // Tiles stand together with no real word between them: in one token, or on a line of their own.
    let is_token = |cell: &&str| {
        let letters =
            ('A'..='Z').filter(|&letter| cell.len() >= 15 && cell.contains(letter)).count();
        cell.len() >= WHOLE_TOKEN && 2 * (digits(cell) + letters) > cell.len()
    };
    let words: Vec<&str> = words(text).collect();
    let runs: Vec<&[&str]> = words.split(|word| word.len() > 2 && digits(word) == 0).collect();
    let least = if runs.len() == 1 && cells.len().max(words.len()) > 1 { 1 } else { FEWEST_CELLS };
    let is_tiles = |run: &&[&str]| run.iter().filter(|word| digits(word) > 0).count() >= least;
    let is_date = |it: &&str| matches!(it.parse(), Ok(1900..2100 | 19_000_101..21_000_101));
    // A spreadsheet fills a whole row with one word for "missing".
    let is_filled_in = cells.len() > 1 && cells.iter().all(|cell| *cell == cells[0]);
    let has_tiles = cells.iter().any(is_token) || runs.iter().any(is_tiles);
    is_filled_in || (has_tiles && !words.iter().any(is_date))
}

/// Whether the code before a list, such as `int[][] goal =`, calls it a goal.
pub(crate) fn names_goal(code: &str) -> bool {
    let label = code.rsplit_once([':', '=']).map_or(code, |(label, _)| label);
    let mut names = label.split(|c: char| !(c.is_alphanumeric() || c == '_'));
    let last_name = names.rfind(|name| name.contains(char::is_alphabetic));
    is_goal_label(label) || last_name.is_some_and(is_goal_label)
}

/// A line without its comment. `#` is also the sign of a number, as in `Case #2:`, and of a spreadsheet's errors.
pub(crate) fn without_comment(text: &str) -> &str {
    let begins_comment = |&(byte, _): &(usize, &str)| {
        let (before, after) = (text[..byte].trim_end(), &text[byte + 1..]);
        let is_in_code = |c: char| c.is_ascii_uppercase() || matches!(c, '/' | '0');
        let (code, mark) = after.split_at(after.find(|c| !is_in_code(c)).unwrap_or(after.len()));
        let is_error = code.starts_with("N/A") || (code.len() > 2 && mark.starts_with(['!', '?']));
        let is_number_sign = before.ends_with(char::is_alphabetic)
            && after.starts_with(|c: char| c.is_ascii_digit())
            && after.contains(':');
        !is_error && !is_number_sign
    };
    let end = text.match_indices('#').find(begins_comment).map_or(text.len(), |(byte, _)| byte);
    &text[..if text.trim_start().starts_with("//") { 0 } else { end }]
}
