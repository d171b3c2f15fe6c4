//! The pass for pattern databases, where the time goes to waiting for memory.
//!
//! One table lookup takes as long as making dozens of boards, but a processor can have many under
//! way at once. So this pass takes several boards from the top of its stack, begins the lookups for
//! all their children, and only then reads any. It is still depth first, a few paths abreast.
//!
//! Which children are allowed and which are within the bound is unpredictable, so each stage is a
//! flat loop that writes every child and advances a count past those that it keeps.

use tilelab_core::{
    Board, Cells, Fate, Limit, Move, Node, Ranking, Rule, Search, Shape, Side, Tile,
};
use tilelab_heuristics::{Estimator, Lookup, PatternDatabase, Placements, Slide};

use super::{
    automaton::{Automaton, State},
    bound::Bound,
    pass::{Engine, Found, Subtree},
};

/// More would hide more of the wait, but wastes more nodes in the pass that finds the goal.
const ABREAST: usize = 16;
const MOST_CHILDREN: usize = 4 * ABREAST;
const RULE: Rule = Rule::new(
    "A batch of the newest boards with f within the bound, before any of their children. So the order is not strictly depth first. In a long search, boards near the goal may exceed the bound by 2.",
)
.ranking_by(Ranking::SUM);

pub(crate) struct Batched<const SPLITS: usize> {
    database: PatternDatabase<SPLITS>,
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

/// A board that waits on the stack. It and [`PendingChild`] are aligned so that indexing is a shift.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct OpenNode<const SPLITS: usize> {
    tiles: Tiles,
    memo: Placements<SPLITS>,
    history: State,
    /// The length of the trail up to and including its own link.
    link: u32,
    depth: u16,
    blank: u8,
}

/// A child in the making.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PendingChild<'a, const SPLITS: usize> {
    /// In the parent's stronger view, and then in the other.
    lookups: [Lookup<'a, SPLITS>; 2],
    history: State,
    parent: u8,
    step: Move,
    /// The parent's.
    depth: u16,
}

impl<const SPLITS: usize> Default for PendingChild<'_, SPLITS> {
    fn default() -> Self {
        PendingChild {
            lookups: Default::default(),
            history: 0,
            parent: 0,
            step: Move::Up,
            depth: 0,
        }
    }
}

impl<const SPLITS: usize> Batched<SPLITS> {
    pub(crate) fn new(goal: &Board, database: PatternDatabase<SPLITS>) -> Self {
        let (shape, cols) = (goal.shape(), goal.shape().cols() as isize);
        // A larger automaton prunes more, and pays for its preparation only on larger boards.
        let automaton = Automaton::new(shape, shape.cells().pow(4));
        Batched { database, automaton, shape, strides: [-cols, -1, 1, cols] }
    }

    /// `top` as a stack entry, unless the automaton refuses the moves that led to it.
    fn enter(&self, top: &Subtree<PatternDatabase<SPLITS>>) -> Option<OpenNode<SPLITS>> {
        let blank = top.board.blank();
        let origin =
            Move::undo(&top.path).try_fold(blank, |cell, step| self.shape.neighbour(cell, step))?;
        let history = top
            .path
            .iter()
            .try_fold(origin as State, |state, &step| self.automaton.after(state, step))?;
        let tiles =
            Tiles(std::array::from_fn(|cell| *top.board.tiles().get(cell).unwrap_or(&0) as u8));
        Some(OpenNode {
            tiles,
            memo: top.memo,
            history,
            link: 0,
            depth: top.path.len() as u16,
            blank: blank as u8,
        })
    }

    fn node(&self, waiting: &OpenNode<SPLITS>) -> Node {
        let board = Board::from_fn(self.shape, |cell| waiting.tiles.tile(cell));
        Node::new(board, waiting.depth.into()).estimated(self.database.value(&waiting.memo))
    }

    #[inline(always)]
    fn slide(&self, parent: &OpenNode<SPLITS>, child: &PendingChild<SPLITS>) -> Slide {
        let (step, blank) = (child.step, usize::from(parent.blank));
        Slide { step, blank, cell: blank.wrapping_add_signed(self.strides[step as usize]) }
    }

    /// Lists the children that the automaton allows, last move first.
    #[inline(always)]
    fn list_children(
        &self,
        parents: &[OpenNode<SPLITS>],
        pending: &mut [PendingChild<SPLITS>; MOST_CHILDREN],
    ) -> usize {
        let mut listed = 0;
        for (number, parent) in parents.iter().enumerate() {
            for step in Move::ALL.into_iter().rev() {
                let history = self.automaton.after(parent.history, step);
                let child = &mut pending[listed % MOST_CHILDREN];
                (child.history, child.parent, child.step) =
                    (history.unwrap_or(State::MAX), number as u8, step);
                listed += usize::from(history.is_some());
            }
        }
        listed
    }

    /// Looks up each of the `chosen` children in one view, and keeps those still within the bound.
    /// The second round is thus spared the half of them that the first cuts off.
    #[inline(always)]
    fn sift<'a>(
        &'a self,
        round: usize,
        parents: &[OpenNode<SPLITS>; ABREAST],
        pending: &mut [PendingChild<'a, SPLITS>; MOST_CHILDREN],
        chosen: &mut [u8],
        bound: Bound,
    ) -> usize {
        for &number in &*chosen {
            let child = &mut pending[usize::from(number) % MOST_CHILDREN];
            let parent = &parents[usize::from(child.parent) % ABREAST];
            let (view, slide) = (parent.memo.stronger_view() ^ round, self.slide(parent, child));
            child.depth = parent.depth;
            self.database.begin(
                view,
                &parent.memo,
                &parent.tiles,
                slide,
                &mut child.lookups[round],
            );
        }
        for &number in &*chosen {
            self.database.fetch(&mut pending[usize::from(number) % MOST_CHILDREN].lookups[round]);
        }
        let mut kept = 0;
        for place in 0..chosen.len() {
            let child = &mut pending[usize::from(chosen[place]) % MOST_CHILDREN];
            chosen[kept] = chosen[place];
            kept +=
                usize::from(bound.admits(u32::from(child.depth) + 1, child.lookups[round].read()));
        }
        kept
    }

    /// Reports a batch one node at a time, to somebody who is watching.
    #[cold]
    fn show(
        &self,
        parents: &[OpenNode<SPLITS>],
        children: &[PendingChild<SPLITS>],
        stack: &[OpenNode<SPLITS>],
        bound: Bound,
        search: &mut Search,
    ) -> Result<(), Limit> {
        let mut kept = Vec::new();
        for (number, parent) in parents.iter().enumerate().rev() {
            search.expand(|| self.node(parent));
            for child in children.iter().rev().filter(|child| usize::from(child.parent) == number) {
                let (slide, mut next) = (self.slide(parent, child), *parent);
                next.memo = self.database.after(&parent.memo, &parent.tiles, slide);
                next.advance(slide);
                let is_kept = bound.admits(next.depth.into(), self.database.value(&next.memo));
                search.generate(if is_kept { Fate::New } else { Fate::CutOff }, || {
                    self.node(&next)
                })?;
                kept.extend(is_kept.then_some(next));
            }
            let waiting = parents[..number].iter().rev().chain(&kept).chain(stack.iter().rev());
            let boards = number + kept.len() + stack.len();
            search.show_frontier(Side::Start, boards, || waiting.map(|it| self.node(it)));
        }
        Ok(())
    }
}

impl<const SPLITS: usize> OpenNode<SPLITS> {
    #[inline(always)]
    fn advance(&mut self, slide: Slide) {
        self.tiles.0.swap(slide.blank % 32, slide.cell % 32);
        (self.blank, self.depth) = (slide.cell as u8, self.depth + 1);
    }
}

impl<const SPLITS: usize> Engine for Batched<SPLITS> {
    type Estimator = PatternDatabase<SPLITS>;

    fn estimator(&self) -> &PatternDatabase<SPLITS> {
        &self.database
    }

    fn probe(
        &self,
        top: &Subtree<PatternDatabase<SPLITS>>,
        bound: u32,
        search: &mut Search,
    ) -> Found {
        let Some(first) = self.enter(top) else { return Ok(None) };
        search.follow(RULE);
        let mut stack = vec![first];
        // The moves that led to the waiting boards, each with the link of the board it was made on.
        let mut trail: Vec<(u32, Move)> = Vec::new();
        let mut parents = [first; ABREAST];
        let mut pending = [PendingChild::default(); MOST_CHILDREN];
        let (mut bound, mut longer_path) = (Bound::new(bound, self.shape), None);
        let two_views = self.database.has_two_views();

        while let Some(newest) = stack.last() {
            trail.truncate(newest.link as usize);
            let bytes = stack.capacity() * size_of::<OpenNode<SPLITS>>() + trail.capacity() * 8;
            search.store(stack.len(), 2 * bytes)?;
            let below = stack.len().saturating_sub(ABREAST);
            let taken = stack.len() - below;
            parents[..taken].copy_from_slice(&stack[below..]);
            stack.truncate(below);

            let listed = self.list_children(&parents[..taken], &mut pending);
            if search.is_observed() {
                self.show(&parents[..taken], &pending[..listed], &stack, bound, search)?;
            } else {
                search.count(taken as u64, listed as u64)?;
            }
            let mut chosen: [u8; MOST_CHILDREN] = std::array::from_fn(|number| number as u8);
            let mut kept = self.sift(0, &parents, &mut pending, &mut chosen[..listed], bound);
            if two_views {
                kept = self.sift(1, &parents, &mut pending, &mut chosen[..kept], bound);
            }

            for child in
                chosen[..kept].iter().map(|&number| &pending[usize::from(number) % MOST_CHILDREN])
            {
                let parent = &parents[usize::from(child.parent) % ABREAST];
                let slide = self.slide(parent, child);
                // Unlike `push`, this copies the board once and not twice.
                stack.extend_from_slice(std::slice::from_ref(parent));
                let next = stack.last_mut().expect("just added");
                trail.push((parent.link, slide.step));
                next.advance(slide);
                (next.history, next.link) = (child.history, trail.len() as u32);
                child.lookups[0].finish(&mut next.memo);
                if two_views {
                    child.lookups[1].finish(&mut next.memo);
                }
                if self.database.value(&next.memo) == 0 {
                    let path = [top.path.clone(), follow(&trail)].concat();
                    if bound.settles(path.len()) {
                        return Ok(Some(path));
                    }
                    longer_path = Some(path);
                    stack.pop();
                }
            }
        }
        Ok(longer_path)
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
