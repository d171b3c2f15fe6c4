//! What A* needs from a board: packed where that fits, and plain tiles beyond.

use std::hash::Hash;

use tilelab_core::{Board, Cells, Shape, Tile, packed::Word};

pub(crate) trait State: Cells + Clone + Eq + Hash {
    fn of(board: &Board) -> Self;
    /// The state after the tile in `cell` slides into `blank`.
    fn after(&self, blank: usize, cell: usize) -> Self;
    /// The memory that one state takes outside its own size.
    fn heap_bytes(shape: Shape) -> usize;

    fn board(&self, shape: Shape) -> Board {
        Board::from_fn(shape, |cell| self.tile(cell))
    }
}

impl<W: Word> State for W {
    fn of(board: &Board) -> W {
        W::pack(board)
    }

    #[inline]
    fn after(&self, blank: usize, cell: usize) -> W {
        self.slide(blank, cell)
    }

    fn heap_bytes(_: Shape) -> usize {
        0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Unpacked(Box<[Tile]>);

impl Cells for Unpacked {
    #[inline]
    fn tile(&self, cell: usize) -> Tile {
        self.0[cell]
    }
}

impl State for Unpacked {
    fn of(board: &Board) -> Unpacked {
        Unpacked(board.tiles().into())
    }

    fn after(&self, blank: usize, cell: usize) -> Unpacked {
        let mut next = self.clone();
        next.0.swap(blank, cell);
        next
    }

    fn heap_bytes(shape: Shape) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 24;
        shape.cells() * size_of::<Tile>() + ALLOCATOR_OVERHEAD
    }
}
