//! Choosing the width of a beam, layer by layer, so that it ends as its limits do.

use tilelab_core::Search;

/// About what `row-by-row` takes for one move, with room for a slow machine.
const RECIPE_SECONDS_PER_MOVE: f64 = 150e-9;
/// How much of its weight the past keeps with each layer.
const MEMORY: f64 = 0.95;

/// Work is measured in parts of the whole allowance, be that time or nodes.
pub(crate) struct Pace {
    whole: [f64; 2],
    /// What is held back for `row-by-row` to finish a path.
    reserve: f64,
    left: f64,
    /// The recent layers: what they took, and how many boards they expanded.
    spent: f64,
    boards: f64,
    /// The size of the layer that is being expanded.
    in_hand: usize,
}

/// The seconds and the nodes that are left.
fn allowance(search: &Search) -> [f64; 2] {
    let limits = search.remaining();
    [limits.time.map(|time| time.as_secs_f64()), limits.nodes.map(|nodes| nodes as f64)]
        .map(|left| left.unwrap_or(f64::MAX))
}

impl Pace {
    /// The pace for the rest of `search`, where `row-by-row` makes about `moves` moves.
    pub(crate) fn new(search: &Search, moves: usize) -> Pace {
        let whole @ [seconds, nodes] = allowance(search).map(|whole| whole.max(f64::MIN_POSITIVE));
        let reserve =
            0.01 + moves as f64 * f64::max(RECIPE_SECONDS_PER_MOVE / seconds, 1.5 / nodes);
        Pace { whole, reserve, left: 1.0, spent: 0.0, boards: 0.0, in_hand: 0 }
    }

    /// Notes that a layer is done, and that one of this many `boards` comes next. `None` if nothing is left for it.
    pub(crate) fn note(&mut self, boards: usize, search: &Search) -> Option<()> {
        let [seconds, nodes] = allowance(search);
        let left = f64::min(seconds / self.whole[0], nodes / self.whole[1]);
        // The first and last layers of a beam are small, and say little about the cost of a board.
        let memory =
            MEMORY.powf((self.in_hand as f64 / (self.boards * (1.0 - MEMORY)).max(1.0)).min(1.0));
        if self.in_hand > 0 {
            self.spent = memory * self.spent + self.left - left;
            self.boards = memory * self.boards + self.in_hand as f64;
        }
        (self.left, self.in_hand) = (left, boards);
        (left > self.reserve).then_some(())
    }

    /// The width at which this many more layers would use up what is left.
    pub(crate) fn width(&self, layers: usize) -> usize {
        let per_layer = (self.left - self.reserve) / layers.max(1) as f64;
        (per_layer * self.boards / self.spent.max(f64::MIN_POSITIVE)) as usize
    }
}
