//! A solver in a crate of your own, with Tilelab's report and its gate for CI.
//!
//! Depend on `tilelab` alone, and make this file your `src/main.rs`. Then:
//!
//! ```sh
//! cargo run --release -- compare --size 2x3,3x3 --solvers classic,my-bfs --out baseline
//! cargo run --release -- regress baseline/results.json
//! ```
//!
//! In Tilelab's own checkout, add `--example own_solver` after `--release`.

use std::collections::{HashMap, VecDeque};

use tilelab::{Answer, Board, Info, Prepared, Promise, Search, Solver, Stop};

struct MyBfs;

impl Solver for MyBfs {
    fn info(&self) -> Info {
        Info::new("my-bfs", Promise::Shortest, "stores every nearer board")
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        Ok(Prepared::new(goal, breadth_first))
    }
}

fn breadth_first(start: &Board, goal: &Board, search: &mut Search) -> Result<Answer, Stop> {
    let mut reached_by = HashMap::from([(start.clone(), None)]);
    let mut frontier = VecDeque::from([start.clone()]);
    // Telling `search` of the work gives the report its counts, and lets a limit stop the search.
    search.begin()?;
    while let Some(board) = frontier.pop_front() {
        if board == *goal {
            return Ok(Answer::shortest(goal.trace_back(|board| reached_by[board])));
        }
        search.count(1, 0)?;
        for (step, child) in board.successors() {
            search.count(0, 1)?;
            if !reached_by.contains_key(&child) {
                reached_by.insert(child.clone(), Some(step));
                frontier.push_back(child);
            }
        }
        search.store_boards(reached_by.len(), &board)?;
    }
    Ok(Answer::Unsolvable)
}

tilelab::main!(MyBfs);
