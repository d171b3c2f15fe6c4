//! Breadth-first search on an explicit graph, with a general graph library.
//!
//! **Idea.** Build the whole state graph in petgraph once: a node for every arrangement, solvable
//! or not, and an edge for every move. Then answer each board with petgraph's own traversal, which
//! needs no hashing and makes no boards.
//!
//! **Cost.** Preparation takes time and memory for all `n!` arrangements, about 43 bytes each. A
//! query still visits every nearer board, following pointers that are scattered through memory.
//!
//! **Choose it** when the graph is small and you want a library's other algorithms too. It takes
//! up to 10 cells.
//!
//! ```
//! use tilelab_core::{Goal, Limits, Puzzle, Solver};
//!
//! let puzzle = Puzzle::toward("4 1 2/5 0 3".parse()?, Goal::Last);
//! let answer = tilelab_petgraph_bfs::PetgraphBfs.solve(&puzzle, &Limits::default()).result?;
//! assert_eq!(answer.length(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graph;

use graph::StateGraph;
use petgraph::visit::{Bfs, VisitMap};
use tilelab_core::{Answer, Board, Fate, Info, Node, Prepared, Promise, Search, Solver, Stop};

/// The `petgraph-bfs` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct PetgraphBfs;

impl Solver for PetgraphBfs {
    fn info(&self) -> Info {
        let cost = "builds a graph of all arrangements, then visits every nearer board";
        Info::new("petgraph-bfs", Promise::Shortest, cost).up_to(10)
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        let states = StateGraph::build(goal.shape(), search)?;
        Ok(Prepared::new(goal, move |start, goal, search| traverse(&states, start, goal, search)))
    }
}

fn traverse(
    states: &StateGraph,
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let graph = &states.graph;
    let (start, goal) = (graph::node_of(start), graph::node_of(goal));
    // `Bfs` yields nodes but no parents, so note who was being visited when each was queued.
    // Both are kept by order of discovery, which is also the order of the visits.
    let mut discovered = vec![(start, 0_u32)];
    let mut bfs = Bfs::new(graph, start);
    let (mut visits, mut depth, mut layer_end) = (0, 0, 1);
    search.begin()?;

    while !bfs.discovered.is_visited(&goal) {
        let Some(node) = bfs.next(graph) else { return Ok(Answer::Unsolvable) };
        if visits == layer_end {
            (depth, layer_end) = (depth + 1, discovered.len());
        }
        let known = discovered.len();
        let queued = bfs.stack.range(known - visits - 1..);
        discovered.extend(queued.map(|&child| (child, visits as u32)));
        visits += 1;

        search.expand(|| Node::new(states.board(node), depth));
        for child in graph.neighbors(node) {
            let is_new = search.is_observed() && discovered[known..].iter().any(|d| d.0 == child);
            search.generate(Fate::new_if(is_new), || Node::new(states.board(child), depth + 1))?;
        }
        search.store(discovered.len(), discovered.len() * 24 + graph.node_count() / 8)?;
    }

    let mut place = discovered.iter().rposition(|&(node, _)| node == goal).unwrap_or(0);
    let mut path = Vec::new();
    while place > 0 {
        let (node, parent) = discovered[place];
        place = parent as usize;
        path.push(states.move_between(discovered[place].0, node));
    }
    path.reverse();
    Ok(Answer::shortest(path))
}
