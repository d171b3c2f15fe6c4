//! Moves among other text: in a numbered list, on lines of their own, or after a label.

use tilelab_core::{Board, Move};

use crate::{
    cells::number,
    moves::{MovesError, WrittenMoves},
    path::{marker, rows_in},
    prose::{is_one_of, words},
};

/// Moves are taken from after a label, or from bold type in a sentence, that has one of these.
const KEYWORDS: [&str; 8] =
    ["move", "path", "solution", "answer", "step", "action", "enter", "input"];
/// What may go with a move in an item of a list, as in `Slide tile 5 to the right`.
const FILLERS: [&str; 8] = ["step", "move", "slide", "the", "blank", "tile", "to", "go"];
/// What makes more than one move of an item.
const REPEATS: [&str; 7] = ["twice", "times", "x2", "2x", "x3", "3x", "thrice"];
/// A sentence with one of these and a direction may tell of a move.
const CUES: [&str; 7] = ["first", "then", "next", "finally", "move", "go", "slide"];

/// The items of a list that is numbered from 1, each as one word such as `left` or `5right`.
pub(crate) fn numbered_list(text: &str, start: &Board) -> Option<String> {
    let is_board = |line| rows_in(line, start).is_some_and(|it| it.len() > start.shape().cols());
    let mut items: Vec<String> = Vec::new();
    for line in text.lines().filter(|line| is_item(line) && !is_board(line)) {
        tokens(line).next().and_then(marker).filter(|&it| it == items.len() + 1)?;
        // A remark may follow the move, but one that repeats it must not be dropped.
        let has_repeat = words(line).any(|word| is_one_of(word, &REPEATS));
        let is_remark = |token: &str| !has_repeat && token.starts_with(['(', '-', '–', '—']);
        for token in tokens(line).take_while(|token| !is_remark(token)) {
            match marker(token) == Some(items.len() + 1) {
                true => items.push(String::new()),
                // Two numbers are not one tile.
                false if items.last()?.ends_with(char::is_numeric) && number(token).is_some() => {
                    return None;
                }
                false => items.last_mut()?.extend(words(token)),
            }
        }
    }
    (!items.is_empty() && !items.contains(&String::new())).then(|| items.join(" "))
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().filter(|token| !is_one_of(token.trim_matches('*'), &FILLERS))
}

fn is_item(line: &str) -> bool {
    tokens(line).next().and_then(marker).is_some()
}

fn directions(text: &str) -> Option<Vec<Move>> {
    match WrittenMoves::read(text) {
        Ok(WrittenMoves::Directions(steps)) if !steps.is_empty() => Some(steps),
        _ => None,
    }
}

/// The directions after a label, in bold type, or in a sentence such as `The answer is LURRD.`
fn labelled(line: &str) -> Option<Vec<Move>> {
    let bold = line.split_once("**").and_then(|(it, rest)| Some((it, rest.rsplit_once("**")?.0)));
    let capitals = line.rsplit_once(" is ").filter(|(_, it)| !it.contains(char::is_lowercase));
    let has_keyword = |text: &str| KEYWORDS.iter().any(|word| text.to_lowercase().contains(word));
    // In `move: L, move: U`, all but the last move would pass for its label.
    let has_move = |text: &str| {
        text.split([':', '=']).skip(1).any(|it| words(it).next().and_then(directions).is_some())
    };
    let parts = line.rsplit_once([':', '=']).into_iter().chain(bold).chain(capitals);
    parts
        .filter(|(label, _)| has_keyword(label) && !has_move(label))
        .find_map(|it| directions(it.1))
}

/// Each run of lines that hold only directions, and those of each line with a label. Beside boards, a
/// lone arrow only points to the next.
pub(crate) fn direction_runs(text: &str, has_boards: bool) -> Result<Vec<Vec<Move>>, MovesError> {
    let is_direction = |word: &str| Move::ALL.iter().any(|it| it.word().eq_ignore_ascii_case(word));
    let (mut runs, mut is_in_run, mut follows_stray) = (Vec::<Vec<Move>>::new(), false, false);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let bare = directions(line).filter(|it| !has_boards || it.len() > 1 || line.is_ascii());
        let labelled = labelled(line).filter(|_| !is_item(line));
        let is_sentence = bare.is_none() && labelled.is_none() && !is_item(line);
        let tells_of_move =
            words(line).any(is_direction) && words(line).any(|it| is_one_of(it, &CUES));
        let is_stray = is_sentence && !line.ends_with(':') && tells_of_move;
        if (is_stray && is_in_run) || (follows_stray && bare.is_some()) {
            return Err(MovesError("a sentence beside the moves may hold more of them".into()));
        }
        let run = runs.last_mut().filter(|_| is_in_run);
        (is_in_run, follows_stray) = (bare.is_some(), is_stray);
        match (bare, run) {
            (Some(steps), Some(run)) => run.extend(steps),
            (bare, _) => runs.extend(bare.or(labelled)),
        }
    }
    Ok(runs)
}
