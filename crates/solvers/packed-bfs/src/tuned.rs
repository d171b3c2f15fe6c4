//! The same search, a layer at a time.

use tilelab_core::{
    Answer, Board, Search, Side, Stop,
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

    while !wave.frontier().is_empty() {
        if let Some(path) = wave.path_to(goal) {
            return Ok(Answer::shortest(path));
        }
        wave.grow(search, None, |child| child == goal)?;
    }
    Ok(Answer::Unsolvable)
}
