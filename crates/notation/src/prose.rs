//! Telling boards from the text round them: titles, labels, rulers and comments.

use crate::cells::{self, FEWEST_CELLS, is_blank, is_border, is_padding};

pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(crate) fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// Whether `text` has only digits, spaces, commas and single slashes, as most lines of boards do.
/// Such text holds no word, label, comment or bracket.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'/'..=b'9' | b' ' | b'\t' | b','))
        && !text.as_bytes().windows(2).any(|pair| pair == b"//")
}

/// Such as `easy` or `Q1`, but not `null` or `b12345678`.
pub(crate) fn is_word(token: &str) -> bool {
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    token.len() > 1
        && token.starts_with(char::is_alphabetic)
        && (token.len() > digits + 1 || (digits <= 2 && !token.starts_with(['x', 'X'])))
        && !is_blank(token)
}

/// Such as `12/03/2026` or `20260312`, but not the board `1928_37465`.
fn is_date(token: &str) -> bool {
    words(token).any(|word| matches!(word.parse(), Ok(1900..2100 | 19_000_101..21_000_101)))
        && (token.trim().len() > 11 || ('1'..='9').filter(|&it| token.contains(it)).count() < 8)
}

/// Whether there is a board in `text`, perhaps with a slip in it and words round it.
pub(crate) fn holds_board(text: &str) -> bool {
    let is_lettered = |token: &str| {
        let capitals = ('A'..='Z').chain('0'..='9').filter(|&tile| token.contains(tile));
        token.len() >= 15 && 4 * capitals.count() >= 3 * token.len().min(36)
    };
    // The digits of a board of 2x3 or more, but for one slip.
    let are_tiles = |digits: &str| {
        let tiles = ('0'..='9').take(digits.len() + 1).filter(|&tile| digits.contains(tile));
        matches!(digits.len(), 5..=11) && tiles.count() + 1 >= digits.len()
    };
    // The numbers since the last word, and their digits.
    let (mut numbers, mut digits) = (0, String::new());
    for token in text.split(is_padding).filter(|token| !is_date(token)) {
        if is_lettered(token) {
            return true;
        }
        for word in words(token) {
            if is_word(word) {
                (numbers, digits) = (0, String::new());
            } else if word.contains(char::is_numeric) {
                numbers += 1;
                digits.extend(word.chars().filter(char::is_ascii_digit));
            }
            if numbers >= FEWEST_CELLS || are_tiles(&digits) {
                return true;
            }
        }
    }
    false
}

/// Whether `text` is a board or a part of one, sound or not. All else has words and no board, and
/// may be passed over as a title.
pub(crate) fn is_data(text: &str) -> bool {
    // A spreadsheet's `#REF!` stands for a cell.
    let tokens = || text.split(is_padding).filter(|token| !token.starts_with('#'));
    let word_count = || tokens().flat_map(words).filter(|word| is_word(word)).count();
    let numbers = tokens().filter(|token| cells::number(token).is_some_and(|it| it < 1000));
    !text.chars().all(is_padding)
        && (is_plain(text)
            || (word_count() == 0 && !is_date(text))
            || numbers.count() > word_count()
            || holds_board(text))
}

/// Whether a line holds nothing, or only a ruler such as `+--+--+`.
pub(crate) fn is_empty(text: &str) -> bool {
    text.chars().all(|c| is_padding(c) || is_border(c))
        || (text.chars().all(|c| is_border(c) || c.is_whitespace() || "+-=:*".contains(c))
            && text.split_whitespace().any(|run| run.chars().count() > 2))
}

/// Such as `goal`, `The goal state is`, `targetBoard` or `GOAL_TILES`.
pub(crate) fn is_goal_label(label: &str) -> bool {
    let fillers = "the is state board grid tiles matrix positions position configuration int new";
    let letters = label.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let rest = fillers.split(' ').fold(letters, |rest, filler| rest.replace(filler, ""));
    is_one_of(&rest, &["goal", "target", "final", "end"])
}

pub(crate) fn speaks_of_goal(text: &str) -> bool {
    text.to_lowercase().contains("goal") || text.to_lowercase().contains("target")
}

/// Where the comment in `line` begins. A `#` begins none if it is the `blank`.
pub(crate) fn comment_start(line: &str, blank: Option<&str>) -> Option<usize> {
    line.match_indices(['#', '/', '%']).map(|(start, _)| start).find(|&start| {
        let (before, after) = (&line[..start], &line[start + 1..]);
        match &line.as_bytes()[start..] {
            [b'#', ..] => blank != Some("#") && !is_other_hash(before, after),
            [b'/', b'/', ..] => true,
            // Not a percentage.
            [b'%'] | [b'%', b' ' | b'%', ..] => !before.ends_with(char::is_alphanumeric),
            // Not the end of a row and a blank, as in `1 2 3/* 4 5`.
            [b'/', b'*', ..] => {
                before.trim().is_empty() || words(after).any(is_word) || after.contains("*/")
            }
            _ => false,
        }
    })
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '/', '%']) && comment_start(line, None) == Some(0)
}

/// `#` is also the sign of a number, as in `Case #2:` and `#2 123405`, and of a spreadsheet's errors.
fn is_other_hash(before: &str, after: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let is_label = before.trim_end().ends_with(char::is_alphabetic) && after.contains(':');
    let is_id = before.is_empty() && after.split_once(' ').is_some_and(|it| holds_board(it.1));
    (after.starts_with(char::is_numeric) && (is_label || is_id))
        || ERRORS.iter().any(|error| after.starts_with(error))
}
