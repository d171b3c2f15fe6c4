//! The graph whose nodes are blocks and whose edges are carries.

use crate::{shuffle::Shuffle, transition::Transition};

/// A state space as the engine sees it. The blocks of colour 0 come first.
pub(crate) struct BlockGraph {
    pub(crate) block_words: usize,
    /// The bits of a block that stand for a state.
    pub(crate) block_states: u64,
    pub(crate) first_of_colour_1: usize,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) shuffles: Vec<Shuffle>,
    pub(crate) edges: Edges,
}

/// A neighbouring block, and the transition that brings its bits here.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) source: u32,
    pub(crate) transition: u32,
}

/// The edges of each block in turn.
#[derive(Default)]
pub(crate) struct Edges {
    all: Vec<Edge>,
    ends: Vec<u32>,
}

impl Edges {
    pub(crate) fn push_block(&mut self, edges: impl Iterator<Item = Edge>) {
        self.all.extend(edges);
        self.ends.push(self.all.len() as u32);
    }

    pub(crate) fn blocks(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.all[..]) + size_of_val(&self.ends[..])) as u64
    }

    #[inline]
    pub(crate) fn of(&self, block: usize) -> &[Edge] {
        let start = if block == 0 { 0 } else { self.ends[block - 1] };
        &self.all[start as usize..self.ends[block] as usize]
    }
}
