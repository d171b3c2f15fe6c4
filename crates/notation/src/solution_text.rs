//! Finding the one solution in what a solver prints or a model writes.

use tilelab_core::{Board, Move, MoveStyle};

use crate::{
    cells::number,
    listed_moves::{direction_runs, numbered_list},
    moves::{
        MovesError,
        WrittenMoves::{self, Directions},
        WrittenSolution,
    },
    path::{boards_in, rows_in},
    prose::{is_one_of, words},
    python::as_json,
    roles::is_board_name,
    value::{Value, members},
};

impl WrittenSolution {
    /// Reads what [`WrittenMoves::read`] does, perhaps with the count before or after it, tiles with
    /// their directions (`7L-8L`), a numbered list, a list of boards, or a JSON list of steps. Other
    /// text may stand round it, if that holds no second solution.
    pub fn read(text: &str, start: &Board) -> Result<WrittenSolution, MovesError> {
        // Boards, tiles and counts all have digits. Most solutions have none, and there may be millions.
        if !text.contains(|c: char| c.is_ascii_digit())
            && let Ok(moves) = WrittenMoves::read(text)
        {
            return Ok(moves.into());
        } else if text.trim_start().starts_with(['[', '{'])
            && let Some(solution) = in_json(text, start).or_else(|| in_json(&as_json(text), start))
        {
            return Ok(solution);
        }
        let (boards, heading) = boards_in(text, start);
        let has_steps = heading < boards.len();
        let boards = WrittenSolution::through(boards, heading, start);
        let list = numbered_list(text, start).map(|items| moves_in(&items, start));
        let whole = counted_moves(text, start);
        if boards.is_none() && whole.is_ok() && !matches!(list, Some(Ok(_))) {
            return whole;
        }
        let mut found = Vec::from_iter(list.iter().flatten().cloned());
        let runs = direction_runs(text, boards.is_some())?;
        found.extend(runs.into_iter().map(|run| Directions(run).into()));
        let path = boards.clone().filter(|path| is_path(text, path, has_steps, start));
        if let Some(path) = path.as_ref().filter(|path| path.length > 1 || found.is_empty()) {
            return match found.is_empty() || agrees(path, &found, start) {
                true => Ok(path.clone()),
                false => Err(MovesError("the boards and the moves are not the same path".into())),
            };
        }
        // A solution may be said twice, but with nothing else `Move: Left` twice is two moves.
        let may_repeat = list.is_some() || path.is_some();
        found.dedup_by(|one, other| one == other && (one.length > 1 || may_repeat));
        match found.len() {
            0 if boards.is_none() => list.unwrap_or(whole),
            0 => Err(MovesError("there are boards, but no path and no moves".into())),
            1 => Ok(found.remove(0)),
            _ => Err(MovesError("there are several different lists of moves".into())),
        }
    }
}

/// The start and one more board may only be the heading of moves that could not be read.
fn is_path(text: &str, path: &WrittenSolution, has_steps: bool, start: &Board) -> bool {
    let is_rows = |line: &str| rows_in(line, start).is_some();
    let is_bare = text.lines().all(is_rows) && words(text).count() <= 2 * start.shape().cells();
    match path.length {
        0 => is_bare,
        length => has_steps && (length > 1 || is_bare || path.flaw.is_none()),
    }
}

/// Whether one of the `lists` is the `path`, or all of them in turn. They may name the tile's direction.
fn agrees(path: &WrittenSolution, lists: &[WrittenSolution], start: &Board) -> bool {
    let (moves, flaw) = path.play(start, MoveStyle::Blank);
    [MoveStyle::Blank, MoveStyle::Tile].into_iter().any(|style| {
        let lists = Vec::from_iter(lists.iter().map(|list| list.play(start, style).0));
        flaw.is_none() && (lists.contains(&moves) || lists.concat() == moves)
    })
}

fn moves_in(text: &str, start: &Board) -> Result<WrittenSolution, MovesError> {
    tiles_with_directions(text, start).map_or_else(|| WrittenMoves::read(text).map(Into::into), Ok)
}

/// Text that holds moves, perhaps with their count, and nothing else.
fn counted_moves(text: &str, start: &Board) -> Result<WrittenSolution, MovesError> {
    let counted = split_count(text).and_then(|(count, rest)| {
        Some(WrittenSolution { stated_length: Some(count), ..moves_in(rest, start).ok()? })
    });
    // A first number may be a tile or the count, and only the board can tell which.
    let is_stuck = |moves: &WrittenSolution| moves.play(start, MoveStyle::Blank).1.is_some();
    match (moves_in(text, start), counted) {
        (Ok(bare), Some(counted)) if counted.count_fault().is_none() && is_stuck(&bare) => {
            Ok(counted)
        }
        (bare, counted) => bare.or_else(|error| counted.ok_or(error)),
    }
}

/// A number before the rest, as in `5 moves: LURRD`, or alone on the last line.
fn split_count(text: &str) -> Option<(usize, &str)> {
    let (first, rest) = text.trim().split_once([' ', ':', '\n'])?;
    let Ok(count) = first.parse() else {
        let (rest, last) = text.trim().rsplit_once('\n')?;
        return Some((last.trim().parse().ok()?, rest));
    };
    let unit = ["moves", "move", "steps", "step"].iter().find_map(|it| rest.strip_prefix(it));
    Some((count, unit.unwrap_or(rest).trim_start_matches(':')))
}

/// `7L-8L`: each tile that slides, with the way that it goes.
fn tiles_with_directions(text: &str, start: &Board) -> Option<WrittenSolution> {
    let pair = |word: &str| {
        let (tile, direction) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        let is_it = |step: &Move| is_one_of(direction, &[step.word(), &step.word()[..1]]);
        Some((tile.parse::<u32>().ok()?, Move::ALL.into_iter().find(is_it)?))
    };
    let (mut tiles, written): (Vec<u32>, Vec<Move>) =
        words(text).map(pair).collect::<Option<_>>()?;
    let (length, played) =
        (tiles.len(), WrittenMoves::Tiles(tiles.clone()).to_moves(start, MoveStyle::Tile).0);
    // The letters may name the blank's direction instead, if all of them do.
    let is_wrong = |&index: &usize| written[index] != played[index].reverse();
    let wrong = (0..played.len()).find(is_wrong).filter(|_| written != played);
    let flaw =
        wrong.map(|index| format!("tile {} cannot slide {}", tiles[index], written[index].word()));
    tiles.truncate(wrong.unwrap_or(length));
    (length > 0).then(|| WrittenSolution { length, flaw, ..WrittenMoves::Tiles(tiles).into() })
}

/// An object that has the solution in a field, or a list of steps that each have a move or a board.
fn in_json(text: &str, start: &Board) -> Option<WrittenSolution> {
    let items = members(text).ok()?;
    let named = |names: &'static [&str]| items.iter().filter(|it| is_one_of(&it.name, names));
    let is_list =
        |it: &&Value| !it.is_null && !it.text.starts_with('{') && number(&it.text).is_none();
    if let Some(list) = named(&["moves", "path", "steps", "solution"]).find(is_list) {
        let stated_length = named(&["length"]).find_map(|length| length.text.parse().ok());
        let solution = WrittenSolution::read(&list.text, start).ok()?;
        return Some(WrittenSolution { stated_length, ..solution });
    }
    let steps: Vec<_> = items.iter().map(|step| members(step.place).ok()).collect::<Option<_>>()?;
    let fields = || steps.iter().flatten();
    let moves = fields().filter(|it| is_one_of(&it.name, &["move", "action", "direction"]));
    let moves =
        moves.map(|it| &*it.text).filter(|it| !is_one_of(it, &["start", "none", "initial"]));
    let moves = WrittenMoves::read(&Vec::from_iter(moves).join(" ")).map(WrittenSolution::from);
    let boards = fields().filter(|it| is_board_name(&it.name)).map(|it| it.text.replace('\n', " "));
    let boards = WrittenSolution::from_boards(&Vec::from_iter(boards).join("\n"), start);
    // Boards that make no path are a fault, whatever the moves say.
    let is_sound = boards.as_ref().is_none_or(|boards| boards.flaw.is_none());
    moves.ok().filter(|moves| moves.length > 0 && is_sound).or(boards)
}
