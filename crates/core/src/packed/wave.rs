//! Breadth-first search a layer at a time, with a duplicate check that fits the cache.

use std::ops::Range;

use super::{
    Word,
    layer::{Child, Index, Layer, Link, Note},
};
use crate::{Board, Fate, Limit, Move, Node, Search, Shape, Side};

/// The layers of a breadth-first search around one board.
///
/// A move changes the colour of the blank's cell, as on a chessboard, so the neighbours of a board
/// in layer `d` are all in layer `d - 1` or `d + 1`. If each board remembers *every* move that
/// leads back, its other moves can only lead forward. Old layers are then never looked up: the only
/// duplicates are among the children of one layer, and only they need a hash table.
pub struct Wave<W> {
    shape: Shape,
    side: Side,
    /// For each cell of the blank and each move, the child's note.
    child_notes: [[Note; 4]; 32],
    newest: Layer<W>,
    index: Index,
    /// The layer before the newest, kept so that the next can use its memory.
    spare: Layer<W>,
    /// All that remains of each older layer: enough to trace a path.
    older: Vec<Box<[Link]>>,
    older_boards: usize,
}

/// Parents are taken this many at a time, so that the lookups of their children overlap.
const BATCH: usize = 64;

/// Each set of moves as a list, and the list's length.
const MOVE_LISTS: [([Link; 4], usize); 16] = {
    let (mut lists, mut case) = ([([0; 4], 0); 16], 0);
    while case < 64 {
        let (set, step) = (case / 4, case % 4);
        if set >> step & 1 == 1 {
            lists[set].0[lists[set].1] = step as Link;
            lists[set].1 += 1;
        }
        case += 1;
    }
    lists
};

impl<W: Word> Wave<W> {
    /// A wave that holds only `root`, which must fit in a `W`.
    pub fn new(root: &Board, side: Side) -> Wave<W> {
        let (shape, mut child_notes) = (root.shape(), [[0; 4]; 32]);
        let note_for = |cell: usize| {
            cell as Note * 16
                + shape.neighbours(cell).map(|(step, _)| 1 << step as u8).sum::<Note>()
        };
        for (cell, notes) in child_notes.iter_mut().enumerate().take(shape.cells()) {
            for (step, next) in shape.neighbours(cell) {
                notes[step as usize] = note_for(next) - (1 << step.reverse() as u8);
            }
        }
        let (mut newest, spare, mut index) = (Layer::default(), Layer::default(), Index::default());
        newest.restart(&mut index, 1);
        newest.insert(
            &mut index,
            &[Child { board: W::pack(root), link: 0, note: note_for(root.blank()) }],
        );
        Wave { shape, side, child_notes, newest, index, spare, older: Vec::new(), older_boards: 0 }
    }

    /// The boards of the newest layer. None means that the search is spent.
    pub fn frontier(&self) -> &[W] {
        self.newest.boards()
    }

    /// Whether the newest layer holds `board`.
    #[inline]
    pub fn frontier_has(&self, board: W) -> bool {
        self.newest.find(&self.index, board).is_some()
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
        let most: usize = self.newest.notes().iter().map(|&note| onward(note).1).sum();
        let stored = self.stored() + other.map_or(0, Wave::stored);
        let bytes = self.bytes(most) + other.map_or(0, |other| other.bytes(0));
        search.store(stored, bytes)?;
        if most > Layer::<W>::MAX_BOARDS {
            return Err(Limit::Memory);
        }
        let parents = std::mem::replace(&mut self.newest, std::mem::take(&mut self.spare));
        self.newest.restart(&mut self.index, most);

        let (mut batch, mut found) = ([Child::default(); 4 * BATCH], None);
        for first in (0..parents.boards().len()).step_by(BATCH) {
            let mut expanded = first..parents.boards().len().min(first + BATCH);
            let mut children = self.make_children(&parents, expanded.clone(), &mut batch);
            if let Some(hit) = children.iter().position(|child| wanted(child.board)) {
                (found, expanded.end) =
                    (Some(children[hit].board), children[hit].link as usize / 4 + 1);
                children = &children[..=hit];
            }
            if search.is_observed() {
                self.insert_one_by_one(&parents, expanded, children, (stored, bytes), search)?;
            } else {
                self.newest.insert(&mut self.index, children);
                search.store(stored + self.frontier().len(), bytes)?;
                search.count(expanded.len() as u64, children.len() as u64)?;
            }
            if found.is_some() {
                break;
            }
        }
        self.older_boards += parents.links().len();
        self.older.push(parents.links().into());
        self.spare = parents;
        Ok(found)
    }

    /// The moves from the root to `board`, if it is in the newest layer.
    pub fn path_to(&self, board: W) -> Option<Vec<Move>> {
        let mut link = self.newest.links()[self.newest.find(&self.index, board)?] as usize;
        let mut path = Vec::with_capacity(self.older.len());
        for links in self.older.iter().rev() {
            path.push(Move::ALL[link % 4]);
            link = links[link / 4] as usize;
        }
        path.reverse();
        Some(path)
    }

    /// The number of children a parent has is unpredictable. Listing their links first, always four
    /// at a time, leaves two flat loops with no branch to guess.
    #[inline]
    fn make_children<'a>(
        &self,
        parents: &Layer<W>,
        places: Range<usize>,
        batch: &'a mut [Child<W>; 4 * BATCH],
    ) -> &'a [Child<W>] {
        let (boards, notes) = (parents.boards(), parents.notes());
        let (mut links, mut made) = ([0; 4 * BATCH], 0);
        for (place, &note) in places.clone().zip(&notes[places]) {
            let (steps, count) = onward(note);
            links[made..made + 4].copy_from_slice(&steps.map(|step| place as Link * 4 + step));
            made += count;
        }
        for (child, &link) in batch.iter_mut().zip(&links[..made]) {
            let (parent, step) = (link as usize / 4, link as usize % 4);
            let blank = usize::from(notes[parent] / 16) % 32;
            let note = self.child_notes[blank][step];
            let board = boards[parent].slide(blank, usize::from(note / 16));
            *child = Child { board, link, note };
            self.index.prefetch(board);
        }
        &batch[..made]
    }

    /// Inserts a batch in the same order, showing each step to the observer.
    #[cold]
    fn insert_one_by_one(
        &mut self,
        parents: &Layer<W>,
        places: Range<usize>,
        children: &[Child<W>],
        (stored, bytes): (usize, usize),
        search: &mut Search,
    ) -> Result<(), Limit> {
        let (shape, side, depth) = (self.shape, self.side, self.older.len() as u32);
        let node = |board: W, depth: u32| Node::new(board.unpack(shape), depth).on_side(side);
        for place in places {
            search.expand(|| node(parents.boards()[place], depth));
            for child in children.iter().filter(|child| child.link as usize / 4 == place) {
                let fate = Fate::new_if(!self.frontier_has(child.board));
                self.newest.insert(&mut self.index, &[*child]);
                search.store(stored + self.frontier().len(), bytes)?;
                search.generate(fate, || node(child.board, depth + 1))?;
            }
        }
        Ok(())
    }

    fn stored(&self) -> usize {
        self.older_boards + self.frontier().len()
    }

    /// Its memory once it has added a layer of at most `next` boards.
    fn bytes(&self, next: usize) -> usize {
        let layers = self.newest.bytes(0) + self.spare.bytes(next) + self.index.bytes(next);
        self.stored() * size_of::<Link>() + layers
    }
}

/// The moves that stay on the board and do not lead back, and how many they are.
#[inline]
fn onward(note: Note) -> ([Link; 4], usize) {
    MOVE_LISTS[usize::from(note % 16)]
}
