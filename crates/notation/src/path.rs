//! A solution that is written as the boards on its way.

use tilelab_core::{Board, Tile};

use crate::{
    cells::is_blank,
    moves::{WrittenMoves, WrittenSolution},
    prose::{is_goal_label, is_word, words},
};

impl WrittenSolution {
    /// Reads the boards that a path goes through, with or without the start, and passes over all
    /// other lines. `None` if there is no board in `text`.
    pub fn from_boards(text: &str, start: &Board) -> Option<WrittenSolution> {
        let (boards, heading) = boards_in(text, start);
        WrittenSolution::through(boards, heading, start)
    }

    /// The path through what [`boards_in`] has found.
    pub(crate) fn through(
        mut boards: Vec<Option<Board>>,
        heading: usize,
        start: &Board,
    ) -> Option<WrittenSolution> {
        boards.iter().find(|board| board.is_some())?;
        if heading < boards.len() {
            boards.splice(..heading, (heading > 0).then(|| Some(start.clone())));
        }
        // Each move may be printed as the boards before and after it.
        let (pairs, last) = boards[1..].as_chunks::<2>();
        if last.len() == 1 && pairs.iter().all(|[one, next]| one == next) {
            boards.dedup();
        }
        let (steps, start_too) = (steps(&boards, start), Some(start.clone()));
        let is_backwards = steps.last() == Some(&start_too) && boards[0] != start_too;
        let (mut here, mut tiles, mut flaw) = (start, Vec::new(), None);
        for next in steps {
            flaw = Some(match next {
                _ if is_backwards => "the boards are listed from last to first".into(),
                Some(next) if is_next(here, next) => {
                    tiles.push(next.tiles()[here.blank()].into());
                    here = next;
                    continue;
                }
                Some(next) => format!("the board {next} is not one move from {here}"),
                None => format!("what follows {here} is not a board"),
            });
            break;
        }
        Some(WrittenSolution { length: steps.len(), flaw, ..WrittenMoves::Tiles(tiles).into() })
    }
}

/// Every run of whole rows that makes as many cells as `start` has, with `None` if that is no board.
/// Also how many at the top are a heading: the start, and a board that is labelled as the goal.
pub(crate) fn boards_in(text: &str, start: &Board) -> (Vec<Option<Board>>, usize) {
    let (shape, mut tiles, mut boards) = (start.shape(), Vec::new(), Vec::new());
    let (mut heading, mut is_goal) = (0, false);
    for line in text.lines() {
        if heading == boards.len() && words(line).any(is_word) {
            is_goal = is_goal_label(line.split([':', '=']).next().unwrap_or(line));
        }
        match rows_in(line, start) {
            Some(rows) => tiles.extend(rows),
            None if line.contains(char::is_alphanumeric) => tiles.clear(),
            None => {}
        }
        let whole = tiles.chunks_exact(shape.cells());
        for board in whole.clone().map(|cells| Board::new(shape, cells.to_vec()).ok()) {
            let is_heading = std::mem::take(&mut is_goal) || board.as_ref() == Some(start);
            heading += usize::from(heading == boards.len() && is_heading);
            boards.push(board);
        }
        tiles = whole.remainder().to_vec();
    }
    (boards, heading)
}

/// The number in the marker of a list's item, such as `2.`, `2)` or `**2:**`.
pub(crate) fn marker(token: &str) -> Option<usize> {
    token.trim_matches('*').strip_suffix(['.', ')', ':'])?.parse().ok()
}

/// The boards after each move. A solver may first echo its start and its goal, and end with the
/// goal once more, or with figures.
fn steps<'a>(mut boards: &'a [Option<Board>], start: &Board) -> &'a [Option<Board>] {
    while let [.., before, last] = boards
        && (last.is_none() || before == last)
    {
        boards = &boards[..boards.len() - 1];
    }
    loop {
        boards = match boards {
            [Some(first), ..] if first == start => &boards[1..],
            [Some(goal), Some(next), .., Some(last)]
                if next == start && goal == last && !is_next(start, goal) =>
            {
                &boards[1..]
            }
            _ => return boards,
        }
    }
}

fn is_next(board: &Board, next: &Board) -> bool {
    board.successors().any(|(_, child)| child == *next)
}

/// The tiles on a line, if they are whole rows of a board like `start`.
pub(crate) fn rows_in(line: &str, start: &Board) -> Option<Vec<Tile>> {
    let shape = start.shape();
    // What stands before a colon is a label, as in `Step 3:`.
    let line = line.rsplit([':', '=']).next()?.replace("->", " ").replace("--", " ");
    let item = line.trim_start().split_once(' ').filter(|(first, _)| marker(first).is_some());
    let words =
        item.map_or(&*line, |it| it.1).split(|c: char| !c.is_alphanumeric() && !"_.*-".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let tile = |word: &str| word.parse().ok().or(is_blank(word).then_some(0));
    let is_spelled = |word: &&str| word.len() > 1 && word.len().is_multiple_of(shape.cols());
    let tiles: Option<Vec<Tile>> = match shape.cells() <= 10 && words.iter().all(is_spelled) {
        true => words.concat().split_inclusive(|_| true).map(tile).collect(),
        false => words.into_iter().map(tile).collect(),
    };
    tiles.filter(|tiles| tiles.len().is_multiple_of(shape.cols()))
}
