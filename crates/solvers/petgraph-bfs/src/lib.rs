//! Breadth-first search on an explicit graph, with a general graph library.
//!
//! **Idea.** Build the whole state graph in petgraph once: a node for every arrangement, solvable
//! or not, and an edge for every move. Then answer each board with petgraph's own traversal, which
//! makes no boards.
//!
//! **Cost.** Preparation takes time and memory for all `n!` arrangements, about 37 bytes each. A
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
    Answer, Board, Family, Fate, Info, Node, Prepared, Promise, Rule, Search, Side, Solver, Stop,
    packed::{PackedMap, map_bytes},
};

/// The `petgraph-bfs` solver.
#[derive(Clone, Copy, Debug, Default)]
pub struct PetgraphBfs;

impl Solver for PetgraphBfs {
    fn info(&self) -> Info {
        let cost = "builds a graph of all arrangements, then visits every nearer board";
        Info::new("petgraph-bfs", Promise::Shortest, cost).in_family(Family::BreadthFirst).up_to(10)
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        self.info().admit(goal.shape())?;
        let states = StateGraph::build(goal.shape(), search)?;
        Ok(Prepared::new(goal, move |start, goal, search| traverse(&states, start, goal, search)))
    }
}

type Parents = PackedMap<NodeIndex, NodeIndex>;

/// petgraph's `Bfs` yields the nodes in order but not their parents, so those are noted beside it.
fn traverse(
    states: &StateGraph,
    start: &Board,
    goal: &Board,
    search: &mut Search,
) -> Result<Answer, Stop> {
    let (graph, start, goal) = (&states.graph, graph::node_of(start), graph::node_of(goal));
    let mut bfs = Bfs::new(graph, start);
    let mut parents = Parents::from_iter([(start, start)]);
    // Nor does it yield depths, but a layer ends when all that were waiting at its start have left.
    let (mut depth, mut left_in_layer) = (0, 1);
    search.begin()?;
    search.follow(Rule::OLDEST_FIRST);

    while !bfs.discovered.is_visited(&goal) {
        let Some(node) = bfs.next(graph) else { return Ok(Answer::Unsolvable) };
        search.expand(|| Node::new(states.board(node), depth));
        for child in graph.neighbors(node) {
            let is_new = !parents.contains_key(&child);
            if is_new {
                parents.insert(child, node);
            }
            search.generate(Fate::new_if(is_new), || Node::new(states.board(child), depth + 1))?;
        }
        let bytes = map_bytes::<NodeIndex, NodeIndex>(parents.len()) + graph.node_count() / 8;
        search.store(parents.len(), bytes)?;
        left_in_layer -= 1;
        if left_in_layer == 0 {
            (depth, left_in_layer) = (depth + 1, bfs.stack.len());
        }
        search.show_frontier(Side::Start, bfs.stack.len(), || {
            bfs.stack.iter().enumerate().map(|(place, &waiting)| {
                Node::new(states.board(waiting), depth + u32::from(place >= left_in_layer))
            })
        });
    }
    let nodes = nodes_up_to(goal, &parents);
    Ok(Answer::shortest(
        nodes.windows(2).map(|pair| states.move_between(pair[0], pair[1])).collect(),
    ))
}

/// The nodes from the start, which is its own parent, to `last`.
fn nodes_up_to(last: NodeIndex, parents: &Parents) -> Vec<NodeIndex> {
    let parent = |node: &NodeIndex| Some(parents[node]).filter(|parent| parent != node);
    let mut nodes: Vec<NodeIndex> = std::iter::successors(Some(last), parent).collect();
    nodes.reverse();
    nodes
}
