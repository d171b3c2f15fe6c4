//! Breadth-first search on boards packed into one integer.
//!
//! **Idea.** The search of `string-bfs`, where a move is a few shifts, a hash is one multiplication
//! and nothing is allocated for a board. [`PackedBfs::Plain`] changes only that, and matches
//! `string-bfs` in every counter. [`PackedBfs::Tuned`] expands the same boards in the same order,
//! but looks for duplicates in one layer only: `tuned.rs` has it, and this file the plain one.
//!
//! **Cost.** Still every board nearer than the goal, though the tuned one shrinks old layers to 4
//! bits per board. A constant factor buys only a few more moves of depth: on 4x4, about one for each
//! doubling.
//!
//! **Choose it** to exhaust a small space without trusting parity, or to show what representation
//! alone is worth. It takes up to 25 cells.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
//! let answer = tilelab_packed_bfs::PackedBfs::Tuned.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod solver;
mod tuned;

use std::collections::VecDeque;

pub use solver::PackedBfs;
use tilelab_core::{
    Answer, Board, Fate, Move, Node, Rule, Search, Shape, Side, Stop,
    packed::{PackedMap, Word, map_bytes},
};

/// `string-bfs` line for line, with an integer where it has a string.
fn breadth_first<W: Word>(
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let (shape, start_blank) = (start.shape(), start.blank());
    let (start, goal) = (W::pack(start), W::pack(goal));
    let mut reached_by: PackedMap<W, Option<Move>> = PackedMap::from_iter([(start, None)]);
    let mut queue: VecDeque<(W, u8, u32)> = VecDeque::from([(start, start_blank as u8, 0)]);
    let bytes_to_store = map_bytes::<W, Option<Move>>(1) + size_of::<(W, u8, u32)>();
    search.begin()?;
    search.follow(Rule::OLDEST_FIRST);
    if start == goal {
        return Ok(Answer::shortest(Vec::new()));
    }

    while let Some((board, blank, depth)) = queue.pop_front() {
        search.expand(|| Node::new(board.unpack(shape), depth));
        for step in Move::ALL {
            let Some(cell) = shape.neighbour(blank.into(), step) else { continue };
            let child = board.slide(blank.into(), cell);
            let is_new = !reached_by.contains_key(&child);
            search.generate(Fate::new_if(is_new), || Node::new(child.unpack(shape), depth + 1))?;
            if is_new {
                reached_by.insert(child, Some(step));
                search.store(reached_by.len(), reached_by.len() * bytes_to_store)?;
                if child == goal {
                    return Ok(Answer::shortest(path_to(goal, cell, &reached_by, shape)));
                }
                queue.push_back((child, cell as u8, depth + 1));
            }
        }
        let waiting = || queue.iter().map(|&(board, _, g)| Node::new(board.unpack(shape), g));
        search.show_frontier(Side::Start, queue.len(), waiting);
    }
    Ok(Answer::Unsolvable)
}

/// Undoes the moves that first reached each board, back to the start.
fn path_to<W: Word>(
    mut board: W,
    mut blank: usize,
    reached_by: &PackedMap<W, Option<Move>>,
    shape: Shape,
) -> Vec<Move> {
    let mut path = Vec::new();
    while let Some(step) = reached_by[&board] {
        let cell = shape.neighbour(blank, step.reverse()).expect("a move can be undone");
        (board, blank) = (board.slide(blank, cell), cell);
        path.push(step);
    }
    path.reverse();
    path
}
