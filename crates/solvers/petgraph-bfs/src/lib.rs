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
use petgraph::{
    graph::NodeIndex,
    visit::{Bfs, VisitMap},
};
use tilelab_core::{
    Answer, Board, Fate, Info, Move, Node, Prepared, Promise, Search, Solver, Stop,
};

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

/// A node that petgraph has queued. `Bfs` yields nodes but no parents, so they are noted here.
#[derive(Clone, Copy)]
struct Queued {
    node: NodeIndex,
    /// The parent's place in the list of queued nodes.
    parent: u32,
    depth: u32,
}

/// Its entries in that list and in petgraph's queue, both of which double as they grow.
const BYTES_PER_NODE: usize = 2 * (size_of::<Queued>() + size_of::<NodeIndex>());

fn traverse(
    states: &StateGraph,
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let graph = &states.graph;
    let (start, goal) = (graph::node_of(start), graph::node_of(goal));
    let mut bfs = Bfs::new(graph, start);
    let mut queued = vec![Queued { node: start, parent: 0, depth: 0 }];
    let mut visited: u32 = 0;
    search.begin()?;

    while !bfs.discovered.is_visited(&goal) {
        let waiting = bfs.stack.len();
        let Some(node) = bfs.next(graph) else { return Ok(Answer::Unsolvable) };
        // `next` took one node from the front of its queue, and put the new neighbours at the back.
        let new_nodes = bfs.stack.range(waiting - 1..);
        let depth = queued[visited as usize].depth;

        search.expand(|| Node::new(states.board(node), depth));
        for child in graph.neighbors(node) {
            let is_new = new_nodes.clone().any(|&new| new == child);
            search.generate(Fate::new_if(is_new), || Node::new(states.board(child), depth + 1))?;
        }
        queued.extend(new_nodes.map(|&node| Queued { node, parent: visited, depth: depth + 1 }));
        search.store(queued.len(), queued.len() * BYTES_PER_NODE + graph.node_count() / 8)?;
        visited += 1;
    }
    Ok(Answer::shortest(path_to(goal, &queued, states)))
}

fn path_to(goal: NodeIndex, queued: &[Queued], states: &StateGraph) -> Vec<Move> {
    let mut child = *queued.iter().rfind(|entry| entry.node == goal).expect("it was queued");
    let mut path = Vec::new();
    while child.depth > 0 {
        let parent = queued[child.parent as usize];
        path.push(states.move_between(parent.node, child.node));
        child = parent;
    }
    path.reverse();
    path
}
