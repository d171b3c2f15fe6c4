//! The lines of free text, without comments and empty lines, and what each is by its own syntax.

use std::{collections::VecDeque, ops::Range};

use tilelab_core::{Goal, Shape};

use crate::{
    board_text,
    brackets::{self, CLOSERS, OPENERS},
    cells::{self, Cell, WHOLE_TOKEN, is_padding, number},
    error::{ReadError, range_in},
    lines::{Line, Lines},
    options::ReadOptions,
    preamble::Mentions,
    prose::{
        comment_start, holds_board, is_data, is_empty, is_goal_label, is_plain, is_word, words,
    },
    sides::Sides,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Cells, which may be a flat board, one row of a grid or a size line.
    Row,
    /// A board that no other line can join.
    Board,
    /// Nested lists, or a list that goes on in the next line.
    List,
    /// A start, and where on the line its goal is.
    WithGoal(Range<usize>),
    /// Such as `size: 3x2`.
    Setting(Sides),
    /// A label alone, a title or rubbish.
    Text,
}

/// A line, or all the lines of a bracketed list.
pub(crate) struct Item {
    pub(crate) line: Line,
    label: Range<usize>,
    content: Range<usize>,
    pub(crate) kind: Kind,
    /// Whether the label says that a goal follows.
    pub(crate) is_goal: bool,
    /// Whether a blank line stands above it.
    pub(crate) follows_blank: bool,
    /// What the text down to here speaks of.
    pub(crate) mentions: Mentions,
}

impl Item {
    pub(crate) fn label(&self) -> &str {
        &self.line.text[self.label.clone()]
    }

    pub(crate) fn content(&self) -> &str {
        &self.line.text[self.content.clone()]
    }

    /// Whether it is a start or a part of one.
    pub(crate) fn is_data(&self) -> bool {
        !matches!(self.kind, Kind::Text | Kind::Setting(_)) && !self.is_goal
    }

    pub(crate) fn is_in_brackets(&self) -> bool {
        self.line.text[..self.content.start].ends_with(OPENERS)
    }
}

#[derive(Default)]
pub(crate) struct Items<'a> {
    pub(crate) lines: Lines<'a>,
    /// How many lines are free text, if a table or JSON follows them.
    pub(crate) line_count: Option<usize>,
    pub(crate) ahead: VecDeque<Item>,
    pub(crate) options: ReadOptions,
    /// The line of a `/*` whose `*/` has not come yet.
    pub(crate) open_comment: Option<usize>,
    follows_blank: bool,
    pub(crate) mentions: Mentions,
}

impl<'a> Items<'a> {
    pub(crate) fn new(lines: Lines<'a>, options: ReadOptions) -> Items<'a> {
        Items { lines, options, ..Items::default() }
    }

    /// The item after `index` others. If somebody is typing, a blank line ends the wait for a later one.
    pub(crate) fn get(&mut self, index: usize) -> Option<&Item> {
        while self.ahead.len() <= index {
            let is_paused = self.options.is_typed && self.follows_blank && index > 0;
            if is_paused || self.line_count.is_some_and(|count| self.lines.taken >= count) {
                return None;
            }
            let line = self.lines.next()?;
            self.add(line);
        }
        self.ahead.get(index)
    }

    /// The error with its place among the items that have been looked at.
    pub(crate) fn locate(&self, mut error: ReadError) -> ReadError {
        let is_there = |item: &&Item| error.range_in(&item.line.text).is_some();
        let item = self.ahead.iter().find(is_there).unwrap_or(&self.ahead[0]);
        if item.line.text[item.content.end..].starts_with('#') {
            error.0.cause += " (# begins a comment)";
        }
        item.line.locate(error)
    }

    /// Adds an item, unless the line holds nothing but a comment or a ruler.
    fn add(&mut self, mut line: Line) -> Option<()> {
        let is_plain = self.open_comment.is_none() && is_plain(&line.text);
        let end = if is_plain { line.text.len() } else { self.strip_comments(&mut line) };
        let text = &line.text[..end];
        if is_empty(text) {
            self.follows_blank |= line.text.chars().all(is_padding);
            return None;
        }
        let (label, content, kind) = match is_plain {
            true => (&text[..0], text, row_or_board(text)),
            false => parse(text),
        };
        let is_goal =
            !is_plain && is_goal_label(label) && (kind != Kind::Text || content.is_empty());
        if !is_plain && !is_goal {
            self.mentions.add(if kind == Kind::Text { text } else { label });
        }
        let (label, mut content) = (range_in(text, label), range_in(text, content));
        if kind == Kind::List {
            line.text.truncate(end);
            self.complete_list(&mut line, content.start)?;
            content.end = line.text.len();
        }
        let (follows_blank, mentions) = (std::mem::take(&mut self.follows_blank), self.mentions);
        self.ahead.push_back(Item { line, label, content, kind, is_goal, follows_blank, mentions });
        Some(())
    }

    /// Overwrites block comments with spaces, and says where a comment that ends the line begins.
    fn strip_comments(&mut self, line: &mut Line) -> usize {
        let mut start = 0;
        loop {
            if self.open_comment.is_none() {
                let rest = &line.text[start..];
                start += comment_start(rest, self.options.blank.as_deref()).unwrap_or(rest.len());
                self.open_comment = line.text[start..].starts_with("/*").then_some(line.number);
            }
            let length = self.open_comment.and_then(|_| line.text[start..].find("*/"));
            let end = length.map_or(line.text.len(), |length| start + length + "*/".len());
            self.mentions.add(&line.text[start..end]);
            if length.is_none() {
                return start;
            }
            line.text.replace_range(start..end, &" ".repeat(end - start));
            (start, self.open_comment) = (end, None);
        }
    }

    /// Adds as many lines as it takes to close the list that opens at `start`.
    fn complete_list(&mut self, list: &mut Line, start: usize) -> Option<()> {
        let mut depth = brackets::depth(&list.text[start..]);
        // A missing bracket must not swallow the boards after it.
        let goes_on = |list: &Line, next: &str| {
            next.chars().next().is_none_or(|it| it.is_whitespace() || CLOSERS.contains(&it))
                || list.text.trim_end().ends_with(|last| last == ',' || OPENERS.contains(&last))
        };
        while depth > 0 && self.lines.peek(0).is_some_and(|next| goes_on(list, next)) {
            let mut line = self.lines.next()?;
            let end = self.strip_comments(&mut line);
            depth += brackets::depth(&line.text[..end]);
            self.lines.join(list, &line.text[..end])?;
        }
        Some(())
    }
}

/// The label of a line without its comment, such as `Case 1:` or `int b[2][3] =`, and its content.
pub(crate) fn parse(text: &str) -> (&str, &str, Kind) {
    if let Some((start, goal)) = split_goal(text) {
        return (&text[..0], start, Kind::WithGoal(range_in(text, goal)));
    }
    let (label, content) = split_label(text);
    let value = content.trim_matches(is_padding);
    // What follows the label in `N = 3` or `size: 3x2` is too short for a board.
    let is_remark = !label.is_empty() && words(value).count() <= 2 && !is_board(value);
    let is_size = value.parse::<Shape>().is_ok() || words(value).all(|it| number(it).is_some());
    let is_setting = is_remark && is_size && !value.is_empty() && !label.contains(char::is_numeric);
    let kind = match Sides::in_text(text) {
        Some(sides) if is_setting => Kind::Setting(sides),
        _ if is_goal_label(label) && words(value).count() == 1 => Kind::Board,
        _ if let Some(row) = bracketed_row(value) => return (label, row, Kind::Row),
        _ if brackets::start(content) == Some(0) => Kind::List,
        _ if is_data(content) && (!is_remark || value.contains(' ')) => row_or_board(content),
        _ => Kind::Text,
    };
    (label, content, kind)
}

/// Whether `text` is a sound board, or nearly one.
fn is_board(text: &str) -> bool {
    holds_board(text)
        || board_text::board(text, Default::default()).is_ok_and(|it| !it.has_number_as_blank)
}

fn row_or_board(content: &str) -> Kind {
    let is_whole = |&Cell { text, .. }: &Cell| {
        text.len() >= WHOLE_TOKEN && (number(text).is_some() || holds_board(text))
    };
    let are_groups = content.trim().split(' ').map(str::len).eq([3, 3, 3]);
    let is_board = cells::has_slashes(content)
        || board_text::groups(content).is_some()
        || (are_groups && board_text::board(content, Default::default()).is_ok())
        || cells::split(content).iter().take(3).any(is_whole);
    if is_board { Kind::Board } else { Kind::Row }
}

/// The inside of a flat list of tiles, which may be one row of a grid.
fn bracketed_row(content: &str) -> Option<&str> {
    let inside = content.strip_prefix(OPENERS)?.strip_suffix(CLOSERS)?;
    let is_flat = brackets::up_to_bracket(inside).1.is_empty() && !inside.contains(['"', '\'']);
    let is_row = is_flat && words(inside).count() > 1 && is_data(inside);
    (is_row && row_or_board(inside) == Kind::Row).then_some(inside)
}

/// The bytes of the words that `tokens` begin with, up to a cell or the name of a goal.
fn length_of_words<'a>(tokens: impl Iterator<Item = &'a str>) -> usize {
    let is_in_label = |it: &str| it.is_empty() || (is_word(it) && Goal::from_name(it).is_none());
    tokens.take_while(|token| is_in_label(token.trim_matches(is_padding))).map(str::len).sum()
}

fn split_label(text: &str) -> (&str, &str) {
    let after_sign = text.rfind([':', '=']).map(|sign| sign + 1);
    let after_words = length_of_words(text.split_inclusive(is_padding));
    let after_goal = is_goal_label(&text[..after_words]).then_some(after_words);
    let is_label = |it: &str| !holds_board(it) && (!is_data(it) || words(it).count() <= 1);
    let end = brackets::start(text).or(after_sign).or(after_goal);
    let (label, content) = text.split_at(end.filter(|&end| is_label(&text[..end])).unwrap_or(0));
    (label.trim(), content.trim_matches(' '))
}

/// A start and its goal, as in `283164705 -> 123804765` or `start: 283164705 goal: 123804765`.
fn split_goal(text: &str) -> Option<(&str, &str)> {
    let at_goal_label = || {
        let head = &text[..text.rfind([':', '='])?];
        let start = head.len() - length_of_words(head.split_inclusive(is_padding).rev());
        is_goal_label(&head[start..]).then(|| text.split_at(start))
    };
    let by_arrow = ["->", "→", "=>"].iter().find_map(|arrow| text.split_once(arrow));
    let (start, goal) = by_arrow.or_else(at_goal_label)?;
    let ((label, start), (_, goal)) = (split_label(start), split_label(goal));
    (is_board(start) && !is_goal_label(label)).then(|| (start.trim_matches(is_padding), goal))
}
