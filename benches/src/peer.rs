//! The `pathfinding` crate at its best: a board is a `u64`, nothing is allocated for a successor,
//! the blank is found without a loop, and Manhattan distance comes from tables.

use pathfinding::prelude::{astar, bfs, bfs_bidirectional, idastar};
use tilelab_core::{Board, packed::Word};

/// `pathfinding`'s searches, ready for a goal of up to 16 cells. Each returns the path's length.
pub struct Peer {
    goal: u64,
    /// The cells next to each cell, and how many they are.
    neighbours: [([u8; 4], u8); 16],
    /// The Manhattan distance of each pair of tiles in each pair of cells.
    distances: [[u8; 256]; 8],
}

impl Peer {
    /// Builds the tables.
    pub fn new(goal: &Board) -> Peer {
        let (shape, homes) = (goal.shape(), goal.cells_by_tile());
        let mut neighbours = [([0; 4], 0); 16];
        for (cell, (cells, count)) in neighbours.iter_mut().enumerate().take(shape.cells()) {
            for (_, next) in shape.neighbours(cell) {
                cells[usize::from(*count)] = next as u8;
                *count += 1;
            }
        }
        let distance = |tile: usize, cell: usize| match homes.get(tile) {
            Some(&home) if tile != 0 => shape.distance(cell, home) as u8,
            _ => 0,
        };
        let distances = std::array::from_fn(|byte| {
            std::array::from_fn(|two| {
                distance(two & 15, 2 * byte) + distance(two >> 4, 2 * byte + 1)
            })
        });
        Peer { goal: u64::pack(goal), neighbours, distances }
    }

    /// `pathfinding::bfs`.
    pub fn bfs(&self, start: &Board) -> Option<usize> {
        let path =
            bfs(&u64::pack(start), |&board| self.successors(board), |&board| board == self.goal);
        Some(path?.len() - 1)
    }

    /// `pathfinding::bfs_bidirectional`.
    pub fn bidirectional(&self, start: &Board) -> Option<usize> {
        let next = |&board: &u64| self.successors(board);
        Some(bfs_bidirectional(&u64::pack(start), &self.goal, next, next)?.len() - 1)
    }

    /// `pathfinding::astar`.
    pub fn astar(&self, start: &Board) -> Option<usize> {
        let next = |&board: &u64| self.successors(board).map(|next| (next, 1));
        let found = astar(&u64::pack(start), next, |&b| self.manhattan(b), |&b| b == self.goal);
        Some(found?.1.into())
    }

    /// `pathfinding::idastar`.
    pub fn idastar(&self, start: &Board) -> Option<usize> {
        let next = |&board: &u64| self.successors(board).map(|next| (next, 1));
        let found = idastar(&u64::pack(start), next, |&b| self.manhattan(b), |&b| b == self.goal);
        Some(found?.1.into())
    }

    #[inline]
    fn successors(&self, board: u64) -> impl Iterator<Item = u64> + use<'_> {
        const ONES: u64 = 0x1111_1111_1111_1111;
        // Subtracting 1 from every cell borrows first at the lowest cell that holds 0.
        let blank = (board.wrapping_sub(ONES) & !board & (ONES << 3)).trailing_zeros() as usize / 4;
        let (cells, count) = &self.neighbours[blank];
        cells[..usize::from(*count)].iter().map(move |&cell| board.slide(blank, cell.into()))
    }

    #[inline]
    fn manhattan(&self, board: u64) -> u8 {
        board
            .to_le_bytes()
            .iter()
            .zip(&self.distances)
            .map(|(&two, table)| table[usize::from(two)])
            .sum()
    }
}
