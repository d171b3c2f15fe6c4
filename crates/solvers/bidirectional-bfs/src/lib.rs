//! Breadth-first search from both ends.
//!
//! **Idea.** The number of boards grows exponentially with depth, so two searches of half the depth
//! are far smaller than one of the whole. Grow whichever side has the smaller frontier by one
//! layer, until a new board is on the other side's frontier.
//!
//! **Cost.** About the square root of what one-sided search stores, while the space is still
//! growing. On an unsolvable board the sides never meet: one must run dry, and by then the other
//! has done as much, so it costs nearly twice the one-sided search.
//!
//! **Choose it** when there is one goal, moves can be undone, and you have no good heuristic. It
//! takes up to 25 cells.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last);
//! let answer = tilelab_bidirectional_bfs::BidirectionalBfs.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use tilelab_core::{
    Answer, Board, Info, Move, Prepared, Promise, Search, Side, Solver, Stop,
    packed::{Wave, Word},
};

/// The `bidirectional-bfs` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalBfs;

impl Solver for BidirectionalBfs {
    fn info(&self) -> Info {
        let cost = "stores the boards within half the distance of either end";
        Info::new("bidirectional-bfs", Promise::Shortest, cost).up_to(u128::MAX_CELLS)
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        Ok(match goal.shape().cells() <= u64::MAX_CELLS {
            true => Prepared::new(goal, meet_in_the_middle::<u64>),
            false => Prepared::new(goal, meet_in_the_middle::<u128>),
        })
    }
}

fn meet_in_the_middle<W: Word>(
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let mut forward = Wave::<W>::new(start, Side::Start);
    let mut backward = Wave::<W>::new(goal, Side::Goal);
    // A path is as odd or even as the blank's distance, so only every other layer can make contact.
    let mut may_touch = start.shape().distance(start.blank(), goal.blank()).is_multiple_of(2);
    search.begin()?;
    if start == goal {
        return Ok(Answer::shortest(Vec::new()));
    }
    search.count(0, 1)?; // the goal, which is the other root

    loop {
        let (smaller, larger) = match forward.frontier().len() <= backward.frontier().len() {
            true => (&mut forward, &backward),
            false => (&mut backward, &forward),
        };
        if smaller.frontier().is_empty() {
            return Ok(Answer::Unsolvable);
        }
        may_touch = !may_touch;
        let touches = |child: W| may_touch && larger.frontier_has(child);
        // Layers are whole and have not touched before, so a first contact is on a shortest path.
        if let Some(meeting) = smaller.grow(search, Some(larger), touches)? {
            let half = |wave: &Wave<W>| wave.path_to(meeting).expect("it is on both frontiers");
            let mut path = half(&forward);
            path.extend(Move::undo(&half(&backward)));
            return Ok(Answer::shortest(path));
        }
    }
}
