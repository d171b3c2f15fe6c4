//! Breadth-first search as the textbook has it.
//!
//! **Idea.** Write each board as a string. Take boards from a queue, oldest first, and add the
//! neighbours not seen before. Boards leave in order of distance, so the first path is a shortest.
//!
//! **Cost.** Every board nearer than the goal is stored, each with its own allocation and a
//! general-purpose hash. An unsolvable board costs all the boards that it can reach.
//!
//! **Choose it** to learn or teach the algorithm, and as the baseline for the rest. It takes any
//! shape, and shares no move code with the other solvers.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("4 1 2/5 0 3".parse()?, Goal::Last);
//! let answer = tilelab_string_bfs::StringBfs.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod text;

use std::collections::{HashMap, VecDeque};

use text::{decode, encode, slide};
use tilelab_core::{
    Answer, Board, Family, Fate, Info, Move, Node, Prepared, Promise, Rule, Search, Shape, Side,
    Solver, Stop,
};

/// The `string-bfs` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct StringBfs;

impl Solver for StringBfs {
    fn info(&self) -> Info {
        Info::new("string-bfs", Promise::Shortest, "stores every nearer board, as a string")
            .in_family(Family::BreadthFirst)
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        Ok(Prepared::new(goal, breadth_first))
    }
}

fn breadth_first(start: &Board, goal: &Board, search: &mut Search) -> Result<Answer, Stop> {
    let shape = start.shape();
    let (start, goal) = (encode(start), encode(goal));
    let mut reached_by: HashMap<String, Option<Move>> = HashMap::from([(start.clone(), None)]);
    let mut queue: VecDeque<(String, u32)> = VecDeque::from([(start.clone(), 0)]);
    search.begin()?;
    search.follow(Rule::OLDEST_FIRST);
    if start == goal {
        return Ok(Answer::shortest(Vec::new()));
    }

    while let Some((board, depth)) = queue.pop_front() {
        search.expand(|| Node::new(decode(&board, shape), depth));
        for step in Move::ALL {
            let Some(child) = slide(&board, step, shape) else { continue };
            let is_new = !reached_by.contains_key(&child);
            search
                .generate(Fate::new_if(is_new), || Node::new(decode(&child, shape), depth + 1))?;
            if is_new {
                reached_by.insert(child.clone(), Some(step));
                search.store(reached_by.len(), reached_by.len() * text::bytes_to_store(&child))?;
                if child == goal {
                    return Ok(Answer::shortest(path_to(goal, &reached_by, shape)));
                }
                queue.push_back((child, depth + 1));
            }
        }
        let waiting = || queue.iter().map(|(board, g)| Node::new(decode(board, shape), *g));
        search.show_frontier(Side::Start, queue.len(), waiting);
    }
    Ok(Answer::Unsolvable)
}

/// Undoes the moves that first reached each board, back to the start.
fn path_to(
    mut board: String,
    reached_by: &HashMap<String, Option<Move>>,
    shape: Shape,
) -> Vec<Move> {
    let mut path = Vec::new();
    while let Some(step) = reached_by[&board] {
        board = slide(&board, step.reverse(), shape).expect("a move can be undone");
        path.push(step);
    }
    path.reverse();
    path
}
