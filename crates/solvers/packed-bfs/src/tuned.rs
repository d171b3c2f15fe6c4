//! The same search, a layer at a time.

use tilelab_core::{
    Answer, Board, Move, Search, Side, Stop,
    packed::{Wave, Word},
};

pub(crate) fn breadth_first<W: Word>(
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let mut wave = Wave::<W>::new(start, Side::Start);
    let goal = W::pack(goal);
    search.begin()?;

    while !wave.frontier_has(goal) {
        if wave.frontier().is_empty() {
            return Ok(Answer::Unsolvable);
        }
        wave.grow(search, None, |child| child == goal)?;
    }
    Ok(Answer::shortest(Move::undo(&wave.path_back(goal)).collect()))
}
