//! The pass for pattern databases, where the time goes to waiting for memory.
//!
//! One table lookup takes as long as making dozens of boards, but a processor can have many under
//! way at once. So this pass takes several boards from the top of its stack, begins the lookups for
//! all their children, and only then reads any. It is still depth first, a few paths abreast.

use tilelab_core::{Board, Cells, Fate, Move, Node, Search, Shape, Tile};
use tilelab_heuristics::{Estimator, Lookup, PatternDatabase, Placements, Slide};

use crate::{
    automaton::{Automaton, State},
    passes::{Engine, Found, Subtree},
};

/// More would hide more of the wait, but wastes more nodes in the pass that finds the goal.
const ABREAST: usize = 8;

pub(crate) struct Batched {
    database: PatternDatabase,
    automaton: Automaton,
    shape: Shape,
    /// What each move adds to the blank's cell.
    strides: [isize; 4],
}

#[derive(Clone, Copy)]
struct Tiles([u8; 32]);

impl Cells for Tiles {
    #[inline(always)]
    fn tile(&self, cell: usize) -> Tile {
        self.0[cell % 32].into()
    }
}

/// A board that waits on the stack.
#[derive(Clone, Copy)]
struct Waiting {
    tiles: Tiles,
    memo: Placements,
    history: State,
    /// The length of the trail up to and including its own link.
    link: u32,
    depth: u16,
    blank: u8,
}

/// A child whose lookup is under way.
struct Pending<'a> {
    lookup: Lookup<'a>,
    history: State,
    parent: u8,
    step: Move,
    cell: u8,
}

impl Batched {
    pub(crate) fn new(goal: &Board, database: PatternDatabase) -> Batched {
        let (shape, cols) = (goal.shape(), goal.shape().cols() as isize);
        // A larger automaton prunes more, and pays for its preparation only on larger boards.
        let automaton = Automaton::new(shape, shape.cells().pow(4));
        Batched { database, automaton, shape, strides: [-cols, -1, 1, cols] }
    }

    /// `top` as a stack entry, unless the automaton refuses the moves that led to it.
    fn enter(&self, top: &Subtree<PatternDatabase>) -> Option<Waiting> {
        let blank = top.board.blank();
        let origin =
            Move::undo(&top.path).try_fold(blank, |cell, step| self.shape.neighbour(cell, step))?;
        let history = top
            .path
            .iter()
            .try_fold(origin as State, |state, &step| self.automaton.after(state, step))?;
        let tiles =
            Tiles(std::array::from_fn(|cell| *top.board.tiles().get(cell).unwrap_or(&0) as u8));
        Some(Waiting {
            tiles,
            memo: top.memo,
            history,
            link: 0,
            depth: top.path.len() as u16,
            blank: blank as u8,
        })
    }

    fn node(&self, waiting: &Waiting) -> Node {
        let board = Board::from_fn(self.shape, |cell| waiting.tiles.tile(cell));
        Node::new(board, waiting.depth.into()).estimated(self.database.value(&waiting.memo))
    }

    /// Reports a batch one node at a time, to somebody who is watching.
    #[cold]
    fn show(
        &self,
        parents: &[Waiting],
        pending: &[Pending],
        bound: u32,
        search: &mut Search,
    ) -> Found {
        for (number, parent) in parents.iter().enumerate().rev() {
            search.expand(|| self.node(parent));
            for child in pending.iter().rev().filter(|child| usize::from(child.parent) == number) {
                let mut waiting = *parent;
                child.advance(&mut waiting);
                let cost = u32::from(waiting.depth) + self.database.value(&waiting.memo);
                search.generate(if cost <= bound { Fate::New } else { Fate::CutOff }, || {
                    self.node(&waiting)
                })?;
            }
        }
        Ok(None)
    }
}

impl Pending<'_> {
    /// Turns a copy of the parent into the child.
    #[inline(always)]
    fn advance(&self, waiting: &mut Waiting) {
        waiting.tiles.0.swap(usize::from(waiting.blank % 32), usize::from(self.cell % 32));
        self.lookup.finish(&mut waiting.memo);
        (waiting.history, waiting.blank) = (self.history, self.cell);
        waiting.depth += 1;
    }
}

impl Engine for Batched {
    type Estimator = PatternDatabase;

    fn estimator(&self) -> &PatternDatabase {
        &self.database
    }

    fn probe(&self, top: &Subtree<PatternDatabase>, bound: u32, search: &mut Search) -> Found {
        let mut stack: Vec<Waiting> = self.enter(top).into_iter().collect();
        // The moves that led to the waiting boards, each with the link of the board it was made on.
        let mut trail: Vec<(u32, Move)> = Vec::new();
        let mut parents: Vec<Waiting> = Vec::with_capacity(ABREAST);
        let mut pending: Vec<Pending> = Vec::with_capacity(4 * ABREAST);

        while let Some(newest) = stack.last() {
            trail.truncate(newest.link as usize);
            let bytes = stack.capacity() * size_of::<Waiting>() + trail.capacity() * 8;
            search.store(stack.len(), 2 * bytes)?;
            parents.clear();
            parents.extend(stack.drain(stack.len().saturating_sub(ABREAST)..));

            pending.clear();
            for (number, parent) in parents.iter().enumerate() {
                for step in Move::ALL.into_iter().rev() {
                    let Some(history) = self.automaton.after(parent.history, step) else {
                        continue;
                    };
                    let blank = usize::from(parent.blank);
                    let cell = blank.wrapping_add_signed(self.strides[step as usize]);
                    let lookup = self.database.begin(
                        &parent.memo,
                        &parent.tiles,
                        Slide { step, blank, cell },
                    );
                    pending.push(Pending {
                        lookup,
                        history,
                        parent: number as u8,
                        step,
                        cell: cell as u8,
                    });
                }
            }
            if search.is_observed() {
                self.show(&parents, &pending, bound, search)?;
            } else {
                search.count(parents.len() as u64, pending.len() as u64)?;
            }

            for child in &pending {
                let parent = &parents[usize::from(child.parent)];
                let estimate = child.lookup.value(&parent.memo);
                if u32::from(parent.depth) + 1 + estimate > bound {
                    continue;
                }
                trail.push((parent.link, child.step));
                if estimate == 0 {
                    return Ok(Some([top.path.clone(), follow(&trail)].concat()));
                }
                let waiting = stack.push_mut(*parent);
                child.advance(waiting);
                waiting.link = trail.len() as u32;
            }
        }
        Ok(None)
    }
}

/// The moves that end with the last link of `trail`.
fn follow(trail: &[(u32, Move)]) -> Vec<Move> {
    let (mut link, mut path) = (trail.len(), Vec::new());
    while link > 0 {
        path.push(trail[link - 1].1);
        link = trail[link - 1].0 as usize;
    }
    path.reverse();
    path
}
