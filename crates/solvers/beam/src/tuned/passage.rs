//! One move of the blank between two given cells, which is the same work on every board.

use std::array::from_fn;

use tilelab_core::Move;

use super::costs::{AT_HOME, Code, Costs, Pairs, SLOTS, code};

pub(crate) struct Passage<'a> {
    costs: &'a Costs,
    /// The tile's cell before and after, and so the blank's after and before.
    pub(crate) from: usize,
    pub(crate) to: usize,
    shift: Code,
    /// The tile's other neighbours before and after. Where the board ends, the blank stands in.
    neighbours: [[(usize, &'a Pairs); 3]; 2],
    across: Line,
}

/// A row or column across the tile's way.
struct Line {
    stride: usize,
    /// How many cells it has before the tile's, and after.
    earlier: usize,
    later: usize,
    /// How far to rotate a code so that its low byte is the offset along the line.
    turn: u32,
}

impl<'a> Passage<'a> {
    /// The blank's move `step` into the cell `from`, if the board has it.
    pub(crate) fn new(costs: &'a Costs, from: usize, step: Move) -> Option<Passage<'a>> {
        let to = costs.shape.neighbour(from, step.reverse())?;
        let (shape, (row, col)) = (costs.shape, costs.shape.locate(from));
        let around = |cell: usize, but: Move| {
            from_fn(|number| {
                let side = Move::ALL[number + usize::from(number >= but as usize)];
                (shape.neighbour(cell, side).unwrap_or(to), &costs.pairs[side as usize])
            })
        };
        let across = match step {
            Move::Left | Move::Right => {
                Line { stride: shape.cols(), earlier: row, later: shape.rows() - 1 - row, turn: 8 }
            }
            Move::Up | Move::Down => {
                Line { stride: 1, earlier: col, later: shape.cols() - 1 - col, turn: 0 }
            }
        };
        // The tile goes against the blank, so its offset changes as the blank's cell does.
        let shift = code([[-1, 0], [0, -1], [0, 1], [1, 0]][step as usize]).wrapping_sub(AT_HOME);
        let neighbours = [around(from, step.reverse()), around(to, step)];
        Some(Passage { costs, from, to, shift, neighbours, across })
    }

    /// The codes of the sliding tile, before and after.
    #[inline(always)]
    pub(crate) fn codes(&self, board: &[Code]) -> [Code; 2] {
        [board[self.from], board[self.from].wrapping_add(self.shift)]
    }

    /// What the move adds to the cost of `board`, apart from conflicts.
    #[inline(always)]
    pub(crate) fn rise(&self, board: &[Code]) -> i32 {
        let heading = |code: Code| usize::from(self.costs.headings[usize::from(code)]) % SLOTS;
        let cost = |tile: Code, neighbours: &[(usize, &Pairs); 3]| {
            let pair = |&(cell, pairs): &(usize, &Pairs)| {
                i32::from(pairs[heading(tile)][heading(board[cell])])
            };
            self.costs.tiles[usize::from(tile)] + neighbours.iter().map(pair).sum::<i32>()
        };
        let [before, after] = self.codes(board);
        cost(after, &self.neighbours[1]) - cost(before, &self.neighbours[0])
    }

    /// Whether the tile leaves or enters its own line. Otherwise no conflict changes.
    #[inline(always)]
    pub(crate) fn touches_own_line(&self, board: &[Code]) -> bool {
        let [before, after] = self.codes(board).map(|code| self.is_in_own_line(code));
        before | after
    }

    #[inline(always)]
    fn is_in_own_line(&self, code: Code) -> bool {
        code.rotate_left(self.across.turn) >> 8 == AT_HOME >> 8
    }

    /// What conflicts add to the cost, for a move that [`touches_own_line`](Self::touches_own_line).
    #[inline(always)]
    pub(crate) fn rise_by_conflicts(&self, board: &[Code]) -> i32 {
        let (Line { stride, earlier, later, turn }, [before, after]) =
            (&self.across, self.codes(board));
        let leaving = (before, self.from, -self.costs.conflict);
        let (tile, cell, each) = std::hint::select_unpredictable(
            self.is_in_own_line(before),
            leaving,
            (after, self.to, self.costs.conflict),
        );
        // How far a tile has to go toward one end, plus 127 or 128. It is over 255 for a stranger to the line.
        let toward_first = |code: Code| usize::from(code.rotate_left(*turn) ^ 0x80ff);
        let toward_last = |code: Code| usize::from(code.rotate_left(*turn) ^ 0x8000);
        let mut conflicts = 0;
        for gap in 1..earlier + 1 {
            conflicts +=
                i32::from(toward_first(board[cell - gap * stride]) + gap < toward_first(tile));
        }
        for gap in 1..later + 1 {
            conflicts +=
                i32::from(toward_last(board[cell + gap * stride]) + gap < toward_last(tile));
        }
        conflicts * each
    }
}

#[cfg(test)]
mod tests {
    use tilelab_core::Shuffler;

    use super::*;
    use crate::{
        Weights,
        tuned::costs::{decode, encode},
    };

    #[test]
    fn a_rise_is_the_difference_of_two_whole_costs() {
        let (weights, mut shuffler) = (Weights::default(), Shuffler::new(1));
        for shape in ["2x2", "2x9", "7x3", "6x6", "2x128"] {
            let goal = shuffler.arrangement(shape.parse().unwrap());
            let costs = Costs::new(goal.shape(), &weights);
            for steps in 0..300 {
                let board = shuffler.walk(&goal, steps);
                let codes = encode(&board, &goal);
                assert_eq!(decode(&codes, &goal), board);
                for (step, child) in board.successors() {
                    let passage = Passage::new(&costs, child.blank(), step).unwrap();
                    let mut rise = passage.rise(&codes);
                    if passage.touches_own_line(&codes) {
                        rise += passage.rise_by_conflicts(&codes);
                    }
                    let exact = weights.cost(&child, &goal) - weights.cost(&board, &goal);
                    assert!((f64::from(rise) - exact).abs() <= 1.0, "{board} {step:?}");
                }
            }
        }
    }
}
