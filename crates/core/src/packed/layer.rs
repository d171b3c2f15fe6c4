//! Breadth-first search a layer at a time, with a duplicate check that fits the cache.
//!
//! A move changes the colour of the blank's cell, as on a chessboard, so the neighbours of a board
//! in layer `d` are all in layer `d - 1` or `d + 1`. If each board remembers *every* move that
//! leads back, its other moves can only lead forward. Old layers are then never looked up: the only
//! duplicates are among the children of one layer, and only they need a hash table.

use super::{Word, hash};
use crate::{Board, Fate, Limit, Move, Node, Search, Shape, Side};

/// The layers of a breadth-first search around one board.
pub struct Wave<W> {
    shape: Shape,
    side: Side,
    /// For each cell, the moves that stay on the board, and the cells they reach.
    exits: [(MoveSet, [u8; 4]); 32],
    layers: Vec<Layer<W>>,
    /// An open-addressing hash table of positions in the newest layer.
    index: Vec<u32>,
    stored: usize,
}

/// Bit `m as usize` stands for the move `m`.
type MoveSet = u8;

/// Boards, and beside each its blank's cell and the moves that lead back.
struct Layer<W> {
    boards: Vec<W>,
    notes: Vec<(u8, MoveSet)>,
}

const EMPTY: u32 = u32::MAX;
/// A sparse table makes collisions, and with them mispredicted branches, rare.
const SLOTS_PER_CHILD: usize = 3;
/// Parents are taken this many at a time, so that the lookups of their children overlap.
const BATCH: usize = 64;

#[derive(Clone, Copy, Default)]
struct Child<W> {
    board: W,
    blank: u8,
    back: MoveSet,
    /// The parent's place in its batch.
    parent: u8,
}

impl<W: Word> Wave<W> {
    /// A wave that holds only `root`, which must fit in a `W`.
    pub fn new(root: &Board, side: Side) -> Wave<W> {
        let shape = root.shape();
        let mut exits = [(0, [0; 4]); 32];
        for (cell, (legal, cells)) in exits.iter_mut().enumerate().take(shape.cells()) {
            for (step, next) in shape.neighbours(cell) {
                *legal |= 1 << step as u8;
                cells[step as usize] = next as u8;
            }
        }
        let layers =
            vec![Layer { boards: vec![W::pack(root)], notes: vec![(root.blank() as u8, 0)] }];
        let mut index = vec![EMPTY; 2];
        index[hash::slot(W::pack(root), 2)] = 0;
        Wave { shape, side, exits, layers, index, stored: 1 }
    }

    /// The boards of the newest layer. None means that the search is spent.
    pub fn frontier(&self) -> &[W] {
        &self.newest().boards
    }

    /// Whether the newest layer holds `board`.
    #[inline]
    pub fn frontier_has(&self, board: W) -> bool {
        self.index[find_slot(&self.index, self.frontier(), board)] != EMPTY
    }

    /// Adds a layer, stopping early at a child that is `wanted`, which it returns.
    ///
    /// The `other` wave of a two-sided search counts toward what is stored.
    pub fn grow(
        &mut self,
        search: &mut Search,
        other: Option<&Wave<W>>,
        wanted: impl Fn(W) -> bool,
    ) -> Result<Option<W>, Limit> {
        let onward = |&note: &(u8, MoveSet)| self.onward(note).count_ones() as usize;
        let children: usize = self.newest().notes.iter().map(onward).sum();
        let stored = self.stored + other.map_or(0, |other| other.stored);
        let bytes = self.bytes() + other.map_or(0, Wave::bytes);
        let bytes = bytes + children * (size_of::<W>() + 2 + SLOTS_PER_CHILD * 4);
        search.store(stored, bytes)?;
        if children >= EMPTY as usize {
            return Err(Limit::Memory);
        }
        let mut index = std::mem::take(&mut self.index);
        index.clear();
        index.reserve_exact(children * SLOTS_PER_CHILD + 1);
        index.resize(children * SLOTS_PER_CHILD + 1, EMPTY);
        let mut next =
            Layer { boards: Vec::with_capacity(children), notes: Vec::with_capacity(children) };

        let mut batch = [Child::default(); BATCH * 4];
        let mut found = None;
        let parents = self.newest();
        for (boards, notes) in parents.boards.chunks(BATCH).zip(parents.notes.chunks(BATCH)) {
            let made = self.make_children(boards, notes, &mut batch);
            let hit = batch[..made].iter().position(|child| wanted(child.board));
            let children = &batch[..hit.map_or(made, |hit| hit + 1)];
            let expanded = hit.map_or(boards.len(), |hit| usize::from(batch[hit].parent) + 1);
            if search.is_observed() {
                for (parent, &board) in boards[..expanded].iter().enumerate() {
                    search.expand(|| self.node(board, 0));
                    for child in children.iter().filter(|c| usize::from(c.parent) == parent) {
                        let fate = Fate::new_if(next.insert(&mut index, child));
                        search.store(stored + next.boards.len(), bytes)?;
                        search.generate(fate, || self.node(child.board, 1))?;
                    }
                }
            } else {
                children.iter().for_each(|child| _ = next.insert(&mut index, child));
                search.store(stored + next.boards.len(), bytes)?;
                search.count(expanded as u64, children.len() as u64)?;
            }
            if let Some(hit) = hit {
                found = Some(batch[hit].board);
                break;
            }
        }
        next.boards.shrink_to_fit();
        next.notes.shrink_to_fit();
        self.stored += next.boards.len();
        self.layers.push(next);
        self.index = index;
        Ok(found)
    }

    /// The moves from `board`, which must be in the newest layer, back to the root.
    pub fn path_back(&self, mut board: W) -> Vec<Move> {
        let mut path = Vec::with_capacity(self.layers.len());
        for layer in self.layers[1..].iter().rev() {
            // One scan a layer is far cheaper than storing a parent for every board.
            let place = layer.boards.iter().position(|&other| other == board);
            let (blank, back) = layer.notes[place.expect("a back move leads to the layer before")];
            let step = back.trailing_zeros() as usize;
            board = board.slide(blank.into(), self.exits[usize::from(blank)].1[step].into());
            path.push(Move::ALL[step]);
        }
        path
    }

    /// Writes all four children of each parent and keeps those that lead onward. Which they are is
    /// unpredictable, so a wasted write is cheaper than a branch.
    #[inline]
    fn make_children(
        &self,
        boards: &[W],
        notes: &[(u8, MoveSet)],
        batch: &mut [Child<W>; BATCH * 4],
    ) -> usize {
        let mut made = 0;
        for (parent, (&board, &(blank, back))) in boards.iter().zip(notes).enumerate() {
            let (onward, cells) =
                (self.onward((blank, back)), self.exits[usize::from(blank % 32)].1);
            for (step, cell) in cells.into_iter().enumerate() {
                let board = board.slide(blank.into(), cell.into());
                batch[made % (BATCH * 4)] =
                    Child { board, blank: cell, back: 8 >> step, parent: parent as u8 };
                made += usize::from(onward >> step & 1);
            }
        }
        made
    }

    #[inline]
    fn onward(&self, (blank, back): (u8, MoveSet)) -> MoveSet {
        self.exits[usize::from(blank % 32)].0 & !back
    }

    fn bytes(&self) -> usize {
        self.stored * (size_of::<W>() + 2) + self.index.capacity() * 4
    }

    fn newest(&self) -> &Layer<W> {
        &self.layers[self.layers.len() - 1]
    }

    fn node(&self, board: W, beyond_newest: usize) -> Node {
        let depth = self.layers.len() - 1 + beyond_newest;
        Node::new(board.unpack(self.shape), depth as u32).from(self.side)
    }
}

impl<W: Word> Layer<W> {
    /// Adds a child, or one more way back to its twin. Returns whether it was new.
    #[inline]
    fn insert(&mut self, index: &mut [u32], child: &Child<W>) -> bool {
        let slot = find_slot(index, &self.boards, child.board);
        let is_new = index[slot] == EMPTY;
        if is_new {
            index[slot] = self.boards.len() as u32;
            self.boards.push(child.board);
            self.notes.push((child.blank, child.back));
        } else {
            self.notes[index[slot] as usize].1 |= child.back;
        }
        is_new
    }
}

/// The slot that points to `board`, or else the empty one where it belongs.
#[inline]
fn find_slot<W: Word>(index: &[u32], boards: &[W], board: W) -> usize {
    let mut slot = hash::slot(board, index.len());
    while index[slot] != EMPTY && boards[index[slot] as usize] != board {
        slot = if slot + 1 == index.len() { 0 } else { slot + 1 };
    }
    slot
}
