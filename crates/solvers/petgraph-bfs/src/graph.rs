//! The state graph. A board's node is its place among all arrangements in dictionary order.

use petgraph::graph::{NodeIndex, UnGraph};
use tilelab_core::{
    BLANK, Board, Cells, Lease, Limit, Move, Search, Shape, packed::Word, permutation,
};

pub(crate) struct StateGraph {
    /// Each node holds its packed board, and each edge is a move.
    pub(crate) graph: UnGraph<u64, ()>,
    shape: Shape,
    _memory: Lease,
}

impl StateGraph {
    pub(crate) fn build(shape: Shape, search: &mut Search) -> Result<StateGraph, Limit> {
        let cells = shape.cells();
        let nodes = permutation::factorial(cells).ok_or(Limit::Memory)? as usize;
        let edges = nodes / cells * (2 * cells - shape.rows() - shape.cols());
        let bytes = nodes * size_of::<petgraph::graph::Node<u64>>()
            + edges * size_of::<petgraph::graph::Edge<()>>();
        let memory = search.limits().memory.lease(bytes as u64)?;

        let mut graph = UnGraph::with_capacity(nodes, edges);
        for rank in 0..nodes as u64 {
            let tiles = permutation::unrank(cells, rank);
            graph.add_node(u64::pack(&Board::from_fn(shape, |cell| tiles[cell].into())));
            search.count(0, 1)?;
        }
        // petgraph lists a node's own edges and then those that point to it, each newest first.
        // Adding them in this order makes that up, left, right, down.
        for blank in (0..cells).rev() {
            for node in graph.node_indices() {
                let board = graph[node];
                for step in [Move::Left, Move::Up] {
                    if board.tile(blank) == BLANK
                        && let Some(cell) = shape.neighbour(blank, step)
                    {
                        graph.add_edge(node, rank_of(&board.slide(blank, cell), cells), ());
                    }
                }
            }
            search.check()?;
        }
        Ok(StateGraph { graph, shape, _memory: memory })
    }

    pub(crate) fn board(&self, node: NodeIndex) -> Board {
        self.graph[node].unpack(self.shape)
    }

    pub(crate) fn move_between(&self, from: NodeIndex, to: NodeIndex) -> Move {
        self.shape.walk(self.board(from).blank(), self.board(to).blank())[0]
    }
}

pub(crate) fn node_of(board: &Board) -> NodeIndex {
    rank_of(board, board.shape().cells())
}

fn rank_of(board: &impl Cells, cells: usize) -> NodeIndex {
    NodeIndex::new(permutation::rank((0..cells).map(|cell| board.tile(cell) as u8)) as usize)
}
