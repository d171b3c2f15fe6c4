//! Boards as the page's script reads them.

use tilelab_core::Board;

/// One character per cell, counted from `0`, which keeps thousands of boards small.
pub(crate) fn encode(board: &Board) -> String {
    board.tiles().iter().map(|&tile| char::from(b'0' + tile as u8)).collect()
}
