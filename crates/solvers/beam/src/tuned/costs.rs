//! The terms of a board's cost, as tables.
//!
//! Here a board holds, in each cell, a *code* for the offset of its tile from home. A move adds a
//! constant to one code, and each term is a lookup by code.

use tilelab_core::{Board, Move, Shape};

use crate::{
    Weights,
    evaluation::{HEADINGS, Offset, heading, offsets},
};

/// A byte for the rows and a byte for the columns, each 128 for none.
pub(crate) type Code = u16;

/// The longest side whose offsets fit in a byte.
pub(crate) const MAX_SIDE: usize = 128;
pub(crate) const BLANK_CODE: Code = 0;
pub(crate) const AT_HOME: Code = 0x8080;
const CODES: usize = 1 << Code::BITS;
/// The blank has a heading of its own, with which every pair costs nothing.
pub(crate) const SLOTS: usize = (HEADINGS + 1).next_power_of_two();

/// The costs of two neighbours, by their headings.
pub(crate) type Pairs = [[i16; SLOTS]; SLOTS];

pub(crate) struct Costs {
    pub(crate) shape: Shape,
    pub(crate) tiles: Box<[i32; CODES]>,
    pub(crate) headings: Box<[u8; CODES]>,
    /// By the side that the second tile is on.
    pub(crate) pairs: Box<[Pairs; 4]>,
    pub(crate) conflict: i32,
}

pub(crate) fn code(offset: Offset) -> Code {
    Code::from_be_bytes(offset.map(|part| (part + 128) as u8))
}

#[inline(always)]
fn offset(code: Code) -> Offset {
    code.to_be_bytes().map(|part| i32::from(part) - 128)
}

/// The Manhattan distance of one tile.
#[inline(always)]
pub(crate) fn distance(code: Code) -> u32 {
    offset(code).into_iter().map(i32::unsigned_abs).sum()
}

pub(crate) fn encode(board: &Board, goal: &Board) -> Vec<Code> {
    offsets(board, goal).into_iter().map(|offset| offset.map_or(BLANK_CODE, code)).collect()
}

pub(crate) fn decode(codes: &[Code], goal: &Board) -> Board {
    let home = |cell: usize| match offset(codes[cell]) {
        _ if codes[cell] == BLANK_CODE => goal.blank(),
        [rows, cols] => (cell as i32 + rows * goal.shape().cols() as i32 + cols) as usize,
    };
    Board::from_fn(goal.shape(), |cell| goal.tiles()[home(cell)])
}

/// Every offset of at most this many rows and columns.
fn within(rows: usize, cols: usize) -> impl Iterator<Item = Offset> {
    let (rows, cols) = (rows as i32, cols as i32);
    (-rows..=rows).flat_map(move |rows| (-cols..=cols).map(move |cols| [rows, cols]))
}

fn zeros<T: Clone + Default>() -> Box<[T; CODES]> {
    vec![T::default(); CODES].try_into().unwrap_or_else(|_| unreachable!("the length is right"))
}

impl Costs {
    pub(crate) fn new(shape: Shape, weights: &Weights) -> Costs {
        let (mut tiles, mut headings) = (zeros(), zeros());
        headings[usize::from(BLANK_CODE)] = HEADINGS as u8;
        for offset in within(shape.rows() - 1, shape.cols() - 1) {
            tiles[usize::from(code(offset))] = weights.of_tile(offset).round() as i32;
            headings[usize::from(code(offset))] = heading(offset) as u8;
        }
        let mut pairs = Box::new([[[0; SLOTS]; SLOTS]; 4]);
        for (first, second) in
            within(2, 2).flat_map(|first| within(2, 2).map(move |it| (first, it)))
        {
            for side in [Move::Right, Move::Down] {
                let cost = weights.of_pair(first, second, side == Move::Down).round() as i16;
                pairs[side as usize][heading(first)][heading(second)] = cost;
                pairs[side.reverse() as usize][heading(second)][heading(first)] = cost;
            }
        }
        Costs { shape, tiles, headings, pairs, conflict: weights.of_conflict().round() as i32 }
    }
}
