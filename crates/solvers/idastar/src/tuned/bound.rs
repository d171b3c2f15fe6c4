//! Looking one pass ahead near the goal, which usually saves the last pass.
//!
//! The last pass is the longest by far, and all it has to do is find one path. Along that path `g + h`
//! mostly takes its final step up close to the goal, where a strong estimate becomes exact. Very few
//! boards of a pass come so close. So for those few a pass already uses the next bound. If it meets the
//! goal there, and then ends without a shorter path, that path is a shortest one.

use tilelab_core::Shape;

/// On smaller boards all passes are short.
const FEWEST_CELLS: usize = 16;
/// This plus the number of cells is near the goal. It saved the most nodes on generated 4x4 and 5x5 boards.
const NEAR: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Bound {
    moves: u32,
    /// A board with a lower estimate than this may exceed the bound by two.
    near: u32,
}

impl Bound {
    pub(crate) fn new(moves: u32, shape: Shape) -> Bound {
        let near = (NEAR + shape.cells()) as u32;
        // A search that starts near the goal would look ahead everywhere, and only lose by it.
        let looks_ahead = shape.cells() >= FEWEST_CELLS && moves > near;
        Bound { moves, near: if looks_ahead { near } else { 0 } }
    }

    #[inline(always)]
    pub(crate) fn admits(self, depth: u32, estimate: u32) -> bool {
        depth + estimate <= self.moves + 2 * u32::from(estimate < self.near)
    }

    /// Whether a path of this length ends the pass. If not, it is all that looking ahead can give.
    pub(crate) fn settles(&mut self, length: usize) -> bool {
        self.near = 0;
        length <= self.moves as usize
    }
}
