//! `string-bfs` line for line, with an integer where it has a string.

use std::collections::VecDeque;

use tilelab_core::{
    Answer, Board, Fate, Move, Node, Search, Stop,
    packed::{PackedMap, Word, map_bytes},
};

pub(crate) fn breadth_first<W: Word>(
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let (shape, start_blank, goal_blank) = (start.shape(), start.blank(), goal.blank());
    let (start, goal) = (W::pack(start), W::pack(goal));
    let mut reached_by: PackedMap<W, Option<Move>> = PackedMap::from_iter([(start, None)]);
    let mut queue: VecDeque<(W, u8, u32)> = VecDeque::from([(start, start_blank as u8, 0)]);
    let bytes_to_store = map_bytes::<W, Option<Move>>(1) + size_of::<(W, u8, u32)>();
    search.begin()?;

    'search: while let Some((board, blank, depth)) = queue.pop_front().filter(|_| start != goal) {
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
                    break 'search;
                }
                queue.push_back((child, cell as u8, depth + 1));
            }
        }
    }

    if !reached_by.contains_key(&goal) {
        return Ok(Answer::Unsolvable);
    }
    let (mut board, mut blank, mut path) = (goal, goal_blank, Vec::new());
    while let Some(step) = reached_by[&board] {
        let cell = shape.neighbour(blank, step.reverse()).expect("a move can be undone");
        (board, blank) = (board.slide(blank, cell), cell);
        path.push(step);
    }
    path.reverse();
    Ok(Answer::shortest(path))
}
