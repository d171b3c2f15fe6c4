//! Following one state along the edges of the block graph, by lookups alone.

use std::array::from_fn;

use tilelab_core::Move;

use crate::{
    graph::{BlockGraph, Edge},
    puzzle_space::PuzzleSpace,
};

/// A bit for each of [`Move::ALL`].
type MoveSet = u32;

/// A state's number in its three parts.
#[derive(Clone, Copy)]
pub(crate) struct State {
    block: u32,
    word: u32,
    bit: u32,
}

pub(crate) struct MoveTable {
    block_words: usize,
    /// By block: the legal moves, and the edge of each move. An illegal one has some other edge.
    blocks: Vec<(MoveSet, [Edge; 4])>,
    /// By transition: where it takes each word, and each bit.
    words: Vec<u32>,
    bits: Vec<[u8; 64]>,
}

impl MoveTable {
    pub(crate) fn new(space: &PuzzleSpace, graph: &BlockGraph) -> MoveTable {
        let moves_of = |block: usize| {
            let (mut legal, mut edges) = (0, [graph.edges.of(block)[0]; 4]);
            for (step, &edge) in space.moves(block).zip(graph.edges.of(block)) {
                legal |= 1 << step as usize;
                edges[step as usize] = edge;
            }
            (legal, edges)
        };
        // Every move can be undone, so the place that a bit comes from is also where it goes.
        let (mut words, mut bits) = (Vec::new(), Vec::new());
        for transition in &graph.transitions {
            words.extend((0..graph.block_words).map(|word| transition.source_of(word) as u32));
            bits.push(from_fn(|bit| graph.shuffles[transition.shuffle()].source_of(bit)));
        }
        let blocks = (0..graph.edges.blocks()).map(moves_of).collect();
        MoveTable { block_words: graph.block_words, blocks, words, bits }
    }

    pub(crate) fn state(&self, number: usize) -> State {
        let (word, words) = ((number / 64) as u32, self.block_words as u32);
        State { block: word / words, word: word % words, bit: number as u32 % 64 }
    }

    #[inline]
    pub(crate) fn number(&self, State { block, word, bit }: State) -> usize {
        (block as usize * self.block_words + word as usize) * 64 + bit as usize
    }

    #[inline]
    pub(crate) fn legal_moves(&self, state: State) -> MoveSet {
        self.blocks[state.block as usize].0
    }

    #[inline]
    pub(crate) fn after(&self, State { block, word, bit }: State, step: Move) -> State {
        let Edge { source, transition } = self.blocks[block as usize].1[step as usize];
        let word = self.words[transition as usize * self.block_words + word as usize];
        State { block: source, word, bit: self.bits[transition as usize][bit as usize % 64].into() }
    }
}
