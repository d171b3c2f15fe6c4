//! The same search, a layer at a time. [`LayeredBfs`] explains why one layer is enough.

use tilelab_core::{Answer, Board, Limit, Rule, Search, Side, Stop, packed::Word};
use tilelab_search_kit::LayeredBfs;

pub(crate) fn breadth_first<W: Word>(
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let mut layers = LayeredBfs::<W>::new(start, Side::Start);
    let goal = W::pack(goal);
    search.begin()?;
    search.follow(Rule::OLDEST_FIRST);

    while !layers.frontier().is_empty() {
        if let Some(path) = layers.path_to(goal) {
            return Ok(Answer::shortest(path));
        }
        layers.grow(search, None, |child| child == goal)?;
    }
    Ok(Answer::Unsolvable)
}

pub(crate) fn visit_all<W: Word>(root: &Board, search: &mut Search) -> Result<u64, Limit> {
    let (mut layers, mut boards) = (LayeredBfs::<W>::new(root, Side::Start), 0);
    while !layers.frontier().is_empty() {
        boards += layers.frontier().len() as u64;
        layers.grow(search, None, |_| false)?;
    }
    Ok(boards)
}
