//! The same pass as `in_place.rs`, with the same counters, for per-tile heuristics on small boards.
//!
//! Whether a child is within the bound is close to a coin toss, and the plain pass spends most of
//! its time recovering from guessing that branch wrongly. Here a node is two integers. All its
//! children are written to a stack, and the bound only decides whether the top moves past each.

use tilelab_core::{Board, Move, Search, Tile, packed::Word};
use tilelab_heuristics::TileCost;

use crate::{
    in_place::InPlace,
    passes::{Engine, Found, Subtree},
};

pub(crate) const MAX_CELLS: usize = u64::MAX_CELLS;

/// From the top: the slack `bound - g - h` (16 bits, signed), `g` (8 bits), then the *junction*:
/// the blank's cell and the last move. So a child is within the bound if its status is not negative.
type Status = i32;

const JUNCTIONS: usize = 64;
/// No board of up to 16 cells needs this many moves, and at most two siblings wait at each depth.
const MAX_DEPTH: usize = 256;
const STACK: usize = 2 * MAX_DEPTH;

pub(crate) struct BranchFree<Costs> {
    /// For passes that somebody is watching.
    plain: InPlace<Costs>,
    goal: u64,
    junctions: Box<[Junction; JUNCTIONS]>,
}

/// The ways on from a junction, last move first, so that the first ends up on top of the stack.
#[derive(Clone, Copy)]
#[repr(align(256))]
struct Junction {
    /// What sliding each tile adds to the status. A missing exit makes it negative.
    status_changes: [[Status; 16]; 3],
    /// What a tile's number is multiplied by and added to the board, to slide it.
    factors: [u64; 3],
    tile_shifts: [u8; 3],
    exits: u8,
}

fn junction_of(blank: usize, last: Move) -> usize {
    blank * 4 + last as usize
}

impl<Costs: TileCost> BranchFree<Costs> {
    pub(crate) fn new(goal: &Board, costs: Costs) -> BranchFree<Costs> {
        let shape = goal.shape();
        let dead_end = Junction {
            status_changes: [[Status::MIN; 16]; 3],
            factors: [0; 3],
            tile_shifts: [0; 3],
            exits: 0,
        };
        let mut junctions = Box::new([dead_end; JUNCTIONS]);
        for previous in 0..shape.cells() {
            for (last, blank) in shape.neighbours(previous) {
                let here = junction_of(blank, last);
                let junction = &mut junctions[here];
                for (step, cell) in shape.neighbours(blank).filter(|&(_, cell)| cell != previous) {
                    junction.exits += 1;
                    let exit = 3 - usize::from(junction.exits);
                    junction.tile_shifts[exit] = 4 * cell as u8;
                    junction.factors[exit] = (1_u64 << (4 * blank)).wrapping_sub(1 << (4 * cell));
                    for tile in 1..shape.cells() {
                        let cost_in = |cell: usize| costs.cost(tile as Tile, cell) as Status;
                        let slack = cost_in(cell) - cost_in(blank) - 1;
                        let turn = junction_of(cell, step) as Status - here as Status;
                        junction.status_changes[exit][tile] = (slack << 16) + (1 << 8) + turn;
                    }
                }
            }
        }
        BranchFree { plain: InPlace::new(goal, costs), goal: u64::pack(goal), junctions }
    }

    /// The pass below a board that was reached by the move `last`, and so has at most three children.
    fn descend(&self, top: &Subtree<Costs>, last: Move, bound: u32, search: &mut Search) -> Found {
        let (mut boards, mut statuses) = ([0_u64; STACK], [0 as Status; STACK]);
        // The junction at each depth of the current path.
        let mut trail = [0_u8; MAX_DEPTH];
        let slack = (bound - top.cost(self.estimator())) as usize;
        boards[0] = u64::pack(&top.board);
        statuses[0] =
            (slack << 16 | top.path.len() << 8 | junction_of(top.board.blank(), last)) as Status;
        let (mut height, mut expanded, mut generated) = (1, 0, 0);

        while height > 0 {
            height -= 1;
            let (board, status) = (boards[height % STACK], statuses[height % STACK]);
            let depth = (status >> 8) as u8 as usize;
            trail[depth] = status as u8;
            if board == self.goal {
                let mut path = top.path.clone();
                let mut blank = top.board.blank();
                for &junction in &trail[top.path.len() + 1..=depth] {
                    // The plain pass would not yet have made the siblings after the one taken.
                    let (taken, back) =
                        (Move::ALL[usize::from(junction % 4)], path[path.len() - 1].reverse());
                    let later = |&(step, _): &(Move, usize)| step > taken && step != back;
                    generated -= top.board.shape().neighbours(blank).filter(later).count() as u64;
                    path.push(taken);
                    blank = usize::from(junction / 4);
                }
                search.count(expanded, generated)?;
                return Ok(Some(path));
            }
            let junction = &self.junctions[status as usize % JUNCTIONS];
            for exit in 0..3 {
                let tile = board >> (junction.tile_shifts[exit] % 64) & 15;
                let child = status + junction.status_changes[exit][tile as usize];
                boards[height % STACK] =
                    board.wrapping_add(tile.wrapping_mul(junction.factors[exit]));
                statuses[height % STACK] = child;
                height += usize::from(child >= 0);
            }
            expanded += 1;
            generated += u64::from(junction.exits);
            if generated > 8 * STACK as u64 {
                // Enough is held back to cover the correction above.
                search.count(expanded, generated - STACK as u64)?;
                (expanded, generated) = (0, STACK as u64);
            }
        }
        search.count(expanded, generated)?;
        Ok(None)
    }
}

impl<Costs: TileCost> Engine for BranchFree<Costs> {
    type Estimator = Costs;

    fn estimator(&self) -> &Costs {
        self.plain.estimator()
    }

    fn probe(&self, top: &Subtree<Costs>, bound: u32, search: &mut Search) -> Found {
        if search.is_observed() || bound as usize >= MAX_DEPTH - 2 {
            return self.plain.probe(top, bound, search);
        }
        if let Some(&last) = top.path.last() {
            let found = self.descend(top, last, bound, search)?;
            if let Some(path) = &found {
                search.store(path.len() + 1, STACK * (8 + size_of::<Status>()))?;
            }
            return Ok(found);
        }
        search.count(1, 0)?;
        for child in top.children(self.estimator()) {
            search.count(0, 1)?;
            if child.cost(self.estimator()) <= bound
                && let Some(path) = self.probe(&child, bound, search)?
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}
