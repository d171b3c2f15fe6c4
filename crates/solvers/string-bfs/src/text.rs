//! A board as a string with one character per tile: `1 2 3/4 0 5` is `"123405"`.
//!
//! Tiles of 10 and up take the characters after `9`. Decimal digits would not do, since `1 12` and
//! `11 2` would then be the same string.

use tilelab_core::{Board, Move, Shape, Tile, packed::map_bytes};

const BLANK: char = '0';
/// Unicode has no characters from U+D800 to U+DFFF, so the highest tiles skip that gap.
const GAP_START: u32 = 0xD800;
const GAP_LENGTH: u32 = 0x800;

pub(crate) fn encode(board: &Board) -> String {
    let character = |&tile: &Tile| {
        let code = BLANK as u32 + u32::from(tile);
        char::from_u32(if code < GAP_START { code } else { code + GAP_LENGTH })
    };
    board.tiles().iter().filter_map(character).collect()
}

pub(crate) fn decode(board: &str, shape: Shape) -> Board {
    let mut codes = board.chars().map(u32::from);
    Board::from_fn(shape, |_| {
        let code = codes.next().expect("a character for each cell");
        let gap = if code < GAP_START { 0 } else { GAP_LENGTH };
        (code - gap - BLANK as u32) as Tile
    })
}

/// The board after the blank takes `step`, unless that is off the edge.
pub(crate) fn slide(board: &str, step: Move, shape: Shape) -> Option<String> {
    let blank = board.chars().position(|tile| tile == BLANK)?;
    let (row, col) = (blank / shape.cols(), blank % shape.cols());
    let target = match step {
        Move::Up if row > 0 => blank - shape.cols(),
        Move::Left if col > 0 => blank - 1,
        Move::Right if col + 1 < shape.cols() => blank + 1,
        Move::Down if row + 1 < shape.rows() => blank + shape.cols(),
        _ => return None,
    };
    let mut tiles: Vec<char> = Vec::with_capacity(shape.cells());
    tiles.extend(board.chars());
    tiles.swap(blank, target);
    Some(tiles.into_iter().collect())
}

/// The most that one board adds: an entry and a string in the map, and the same in the queue.
pub(crate) fn bytes_to_store(board: &str) -> usize {
    const ALLOCATOR_OVERHEAD: usize = 24;
    let strings = 3 * board.len() + 2 * ALLOCATOR_OVERHEAD;
    map_bytes::<String, Option<Move>>(1) + size_of::<(String, u32)>() + strings
}
