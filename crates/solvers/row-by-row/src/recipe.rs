//! The order in which tiles go home.

use std::collections::{HashSet, VecDeque};

use tilelab_core::{Board, Cells, Limit, Move, Search};

use crate::site::Site;

/// A path from a solvable `start` to `goal`.
pub(crate) fn solve(start: &Board, goal: &Board, search: &mut Search) -> Result<Vec<Move>, Limit> {
    let shape = start.shape();
    let mut site = Site::new(start, search);
    if shape.is_line() || start == goal {
        site.play(shape.walk(start.blank(), goal.blank()))?;
        return Ok(site.path);
    }
    // The recipe ends with the blank in the last corner. Aim for the goal with its blank walked
    // there, and walk it back afterwards.
    let to_corner = shape.walk(goal.blank(), shape.cells() - 1);
    let mut aim = goal.clone();
    aim.replay(&to_corner).expect("a walk on the board");

    let (rows, cols) = (shape.rows(), shape.cols());
    let (mut top, mut left) = (0, 0);
    while rows - top > 2 || cols - left > 2 {
        if rows - top >= cols - left {
            fill_line(&mut site, &aim, cols - left, |along, inward| {
                (top + inward) * cols + left + along
            })?;
            top += 1;
        } else {
            fill_line(&mut site, &aim, rows - top, |along, inward| {
                (top + along) * cols + left + inward
            })?;
            left += 1;
        }
    }
    let corner = [0, 1, cols, cols + 1].map(|offset| top * cols + left + offset);
    settle(&mut site, &aim, &corner[..3], &corner)?;
    site.play(Move::undo(&to_corner))?;
    Ok(site.path)
}

/// Brings home and fixes the `len` tiles of an edge, which has at least two more lines behind it.
fn fill_line(
    site: &mut Site,
    aim: &Board,
    len: usize,
    cell_at: impl Fn(usize, usize) -> usize,
) -> Result<(), Limit> {
    for home in (0..len - 1).map(|along| cell_at(along, 0)) {
        site.bring_tile(aim.tile(home), home, &[home])?;
        site.fixed[home] = true;
    }
    // The last tile cannot get in without its neighbour making way. Bring it near, and solve the
    // two of them together inside a window of six cells.
    let homes = [cell_at(len - 2, 0), cell_at(len - 1, 0)];
    let window: Vec<usize> = (0..6).map(|place| cell_at(len - 2 + place % 2, place / 2)).collect();
    let last = aim.tile(homes[1]);
    site.bring_tile(last, homes[1], &window)?;
    if site.cell_of(last) != homes[1] {
        site.bring_blank(&window, &[last])?;
        settle(site, aim, &homes, &window)?;
    }
    site.fixed[homes[1]] = true;
    Ok(())
}

/// Fills `homes` by breadth-first search on where their tiles and the blank are within `window`.
fn settle(site: &mut Site, aim: &Board, homes: &[usize], window: &[usize]) -> Result<(), Limit> {
    // There are at most three homes, and a spare place stays out of the way.
    let padded = |cell_for: &dyn Fn(usize) -> usize| -> [usize; 3] {
        std::array::from_fn(|place| homes.get(place).map_or(usize::MAX, |&home| cell_for(home)))
    };
    let (first, wanted) = (padded(&|home| site.cell_of(aim.tile(home))), padded(&|home| home));
    let mut seen = HashSet::from([(site.board.blank(), first)]);
    let mut queue = VecDeque::from([(site.board.blank(), first, Vec::new())]);
    loop {
        let (blank, cells, moves) = queue.pop_front().expect("a solvable board can be settled");
        if cells == wanted {
            return site.play(moves);
        }
        for (step, next) in aim.shape().neighbours(blank).filter(|(_, next)| window.contains(next))
        {
            let cells = cells.map(|cell| if cell == next { blank } else { cell });
            if seen.insert((next, cells)) {
                queue.push_back((next, cells, [&moves[..], &[step]].concat()));
            }
        }
    }
}
