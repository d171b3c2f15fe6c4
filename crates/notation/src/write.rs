//! Boards as grids. `Board`'s own `Display` writes the one-line form.

use tilelab_core::{BLANK, Board, Tile};

/// The rows of a board, in aligned columns, with `blank` for the blank.
pub fn grid_lines(board: &Board, blank: &str) -> Vec<String> {
    let width = (board.shape().cells() - 1).to_string().len();
    let cell = |&tile: &Tile| match tile {
        BLANK => format!("{blank:>width$}"),
        _ => format!("{tile:>width$}"),
    };
    let row = |tiles: &[Tile]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ");
    board.tiles().chunks(board.shape().cols()).map(row).collect()
}
