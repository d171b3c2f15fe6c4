//! A line that holds a board after an id, or a start and its goal.

use tilelab_core::Shape;

use crate::{
    board_text::{self, board},
    cells::{Cell, FEWEST_CELLS, is_padding, number, tokens},
    entry::Entry,
    error::{ReadError, Result, bail, range_in},
    options::{Advice, Field},
    prose::{holds_board, is_word},
    shaping::Context,
};

/// The first token of a line, where `7.` and `7)` are 7, and the rest.
pub(crate) fn split_id(text: &str) -> Option<(&str, &str)> {
    let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
    let (id, rest) = text.trim_start_matches(is_separator).split_once(is_separator)?;
    let id = id.trim_end_matches(['.', ')']).trim_matches('"');
    (!id.is_empty() && !rest.chars().all(is_padding)).then_some((id, rest))
}

/// Whether a line holds a board in some reading.
pub(crate) fn is_board(text: &str, context: Context) -> bool {
    let is_large = |entry: Entry| entry.board.shape().cells() >= FEWEST_CELLS;
    board_or_pair(text, context, true).is_ok() || after_id(text, context, true).is_ok_and(is_large)
}

/// The board after the id that a line is known to begin with. With `pairs`, its goal may follow.
pub(crate) fn after_id(text: &str, context: Context, pairs: bool) -> Result<Entry> {
    let Some((id, rest)) = split_id(text) else { bail!(text, "this is not an id and a board") };
    Ok(Entry { id: Some(id.to_owned()), ..board_or_pair(rest, context, pairs)? })
}

/// The board on a line, which may begin with an id if it is no board otherwise. `beside` gives the
/// shape of a board with no id on the line before or after.
pub(crate) fn line(
    text: &str,
    context: Context,
    pairs: bool,
    beside: impl Fn() -> Option<Shape>,
) -> Result<Entry> {
    board_or_pair(text, context, pairs).or_else(|fault| {
        let id = split_id(text).filter(|_| fault.advice != [Advice::Pairs]);
        let Some((id, rest)) = id else { return Err(fault) };
        match after_id(text, context, pairs) {
            Ok(entry) if entry.board.shape().cells() < FEWEST_CELLS => Err(fault),
            Ok(entry)
                if let Some(tile) = number(id)
                    && let Some(shape) = beside()
                    && entry.board.shape().cells().max(tile as usize) < shape.cells() =>
            {
                let remedy = "give every line an id, or none";
                bail!(text, "this is a {shape} board that lacks tiles, or {id} is an id: {remedy}")
            }
            Ok(entry) if is_only_an_id(id, rest, &entry, context) => Ok(entry),
            Ok(_) => {
                let error = ReadError::at(id, "this may be an id, or part of a board or a comment");
                Err(error.advising([Advice::Field(Field::Id, "1".into())]).advising(fault.0.advice))
            }
            Err(_) if board(id, context).is_ok() => bail!(rest, "something follows the board"),
            Err(error) if is_word(id) || !rest.contains(is_padding) => Err(error),
            Err(error) => Err(if error.advice == [Advice::Pairs] { error } else { fault }),
        }
    })
}

pub(crate) fn with_goal(start: &str, goal: &str, context: Context) -> Result<Entry> {
    let goal = board_text::goal(goal, context);
    let mut entry = board(start, Context { goal: goal.as_ref().ok(), ..context })?;
    entry.set_goal(&goal?, start).map(|()| entry)
}

/// One board, or two side by side that each have half of the line's tokens.
fn board_or_pair(text: &str, context: Context, pairs: bool) -> Result<Entry> {
    let pair = || {
        let tokens = tokens(text);
        let middle = tokens.get(tokens.len() / 2).filter(|_| tokens.len().is_multiple_of(2))?;
        let (start, goal) = text.split_at(range_in(text, middle.text).start);
        let half = |text: &str| board(text.trim_matches(is_padding), context).ok();
        let mut start = half(start).filter(|start| start.board.shape().cells() >= FEWEST_CELLS)?;
        start.set_goal(&half(goal)?.into_goal(), text).ok()?;
        Some(Entry { is_pair: true, ..start })
    };
    board(text, context).or_else(|fault| match pair() {
        Some(pair) if pairs => Ok(pair),
        Some(_) => {
            let cause = "there are two boards on this line, which could be a start and its goal";
            Err(ReadError::at(text, cause).advising([Advice::Pairs]))
        }
        None => Err(fault),
    })
}

/// Whether the `id` could be nothing else, with the `rest` of its line read as `entry`.
fn is_only_an_id(id: &str, rest: &str, entry: &Entry, context: Context) -> bool {
    let (cells, tokens) = (entry.board.shape().cells(), tokens(rest));
    let is_board_with_slip = id.len().abs_diff(cells) <= 1 && holds_board(id);
    let is_tile = number(id).filter(|_| tokens.len() == cells).is_some_and(|id| {
        // The board may have a count after it, or be larger, or lack one more tile as well.
        let may_lack_tile = cells == FEWEST_CELLS || rest.contains('/');
        let is_next = id as usize == cells || (may_lack_tile && id as usize == cells + 1);
        tokens[cells - 1].number() == Some(id) || (is_next && context.size.is_none())
    });
    let is_blank = entry.has_number_as_blank && Cell::new(id).is_blank();
    !(is_board_with_slip || is_tile || is_blank || id.starts_with('#'))
}
