//! The exact distance of every board, in one bit each.

use tilelab_core::{Board, Fate, Limit, Move, Node, Search};

use crate::{
    levels::{LevelSearch, bit, is_nearer},
    move_table::MoveTable,
    puzzle_space::PuzzleSpace,
    words::Words,
};

/// Leads any solvable board downhill to one goal.
pub struct DistanceTable {
    goal: Board,
    /// A single row or column needs no table.
    table: Option<Table>,
}

struct Table {
    space: PuzzleSpace,
    moves: MoveTable,
    bits: Words,
}

impl DistanceTable {
    /// Builds the table, which takes twice the memory of a [`Census`](crate::Census) meanwhile.
    pub fn build(goal: &Board, search: &Search) -> Result<DistanceTable, Limit> {
        if goal.shape().is_line() {
            return Ok(DistanceTable { goal: goal.clone(), table: None });
        }
        let space = PuzzleSpace::new(goal, 2.0, search)?;
        let (graph, task) = (space.graph(), format!("Building the {} table", goal.shape()));
        let bits = LevelSearch::new(&graph, space.goal, task, search)?.into_distances()?;
        let moves = MoveTable::new(&space, &graph);
        Ok(DistanceTable { goal: goal.clone(), table: Some(Table { space, moves, bits }) })
    }

    /// For each of [`Move::ALL`], whether it takes the solvable `board` nearer to the goal.
    pub fn leads_nearer(&self, board: &Board) -> [bool; 4] {
        let Some(Table { space, moves, bits }) = &self.table else {
            let walk = board.shape().walk(board.blank(), self.goal.blank());
            return Move::ALL.map(|step| walk.first() == Some(&step));
        };
        let (state, is_odd) = (moves.state(space.state(board)), self.is_odd(board));
        let bit_of = |state| bit(bits, moves.number(state));
        Move::ALL.map(|step| {
            moves.legal_moves(state) >> step as usize & 1 == 1
                && is_nearer(bit_of(state), is_odd, bit_of(moves.after(state, step)))
        })
    }

    /// A shortest path from `start`, which must be solvable: only those boards have a bit, and the
    /// path for any other leads to the goal with two tiles swapped.
    pub fn shortest_path(&self, start: &Board, search: &mut Search) -> Result<Vec<Move>, Limit> {
        assert_eq!(start.shape(), self.goal.shape(), "the table is for another shape");
        let Some(Table { space, moves, bits }) = &self.table else {
            return Ok(start.shape().walk(start.blank(), self.goal.blank()));
        };
        let node = |state, depth: usize| Node::new(space.board(moves.number(state)), depth as u32);
        let (mut state, mut is_odd) = (moves.state(space.state(start)), self.is_odd(start));
        let (mut path, mut back, bits) = (Vec::<Move>::with_capacity(32), 0, &bits[..]);
        while moves.number(state) != space.goal {
            let (depth, own_bit) = (path.len(), bit(bits, moves.number(state)));
            search.expand(move || node(state, depth));
            let mut untried = moves.legal_moves(state) & !back;
            while untried != 0 {
                let step = Move::ALL[untried.trailing_zeros() as usize];
                untried &= untried - 1;
                let child = moves.after(state, step);
                // Some child is nearer, so the last needs no look at the table.
                let is_taken =
                    untried == 0 || is_nearer(own_bit, is_odd, bit(bits, moves.number(child)));
                let fate = if is_taken { Fate::New } else { Fate::CutOff };
                search.generate(fate, move || node(child, depth + 1))?;
                if is_taken {
                    path.push(step);
                    (state, is_odd, back) = (child, !is_odd, 1 << step.reverse() as usize);
                    break;
                }
            }
        }
        Ok(path)
    }

    /// Whether `board` is an odd number of moves from the goal.
    fn is_odd(&self, board: &Board) -> bool {
        board.shape().distance(board.blank(), self.goal.blank()) % 2 == 1
    }
}
