//! Orders of tiles, and the bit of a word that the small ones pick.
//!
//! An order of `0..n` is fixed by one digit a tile: how many smaller tiles come after it. The digit
//! of tile `t` is at most `t`, so those of tiles 2, 3 and 4 have 3 × 4 × 5 = 60 combinations. Tile
//! 1's digit is left out, since the parity of the sum of all digits gives it back.

/// Tiles below this number are small.
pub(crate) const SMALL: usize = 5;

/// What one unit of each small tile's digit adds to the bit's number.
pub(crate) const BIT_WEIGHTS: [usize; SMALL] = [0, 0, 1, 3, 12];

/// For each tile, how many smaller tiles come after it.
#[inline]
pub(crate) fn digits(order: &[u8]) -> [usize; 32] {
    let (mut digits, mut later) = ([0; 32], 0_u32);
    for &tile in order.iter().rev() {
        digits[usize::from(tile)] = (later & ((1 << tile) - 1)).count_ones() as usize;
        later |= 1 << tile;
    }
    digits
}

/// The order that has these [`digits`].
pub(crate) fn from_digits(digits: &[usize]) -> Vec<u8> {
    let mut order = Vec::with_capacity(digits.len());
    for (tile, digit) in digits.iter().enumerate() {
        order.insert(tile - digit, tile as u8);
    }
    order
}

/// How many bits of a word are in use when there are `tiles` tiles.
pub(crate) fn bits_used(tiles: usize) -> usize {
    (3..=tiles.min(SMALL)).product()
}

/// The bit picked by the small tiles of `order`.
pub(crate) fn bit_of(order: &[u8]) -> usize {
    BIT_WEIGHTS.iter().zip(digits(order)).map(|(weight, digit)| weight * digit).sum()
}

/// The digits of the small tiles that pick `bit`, with tile 1's as zero.
pub(crate) fn small_digits(bit: usize) -> [usize; SMALL] {
    [0, 0, bit % 3, bit / 3 % 4, bit / 12]
}

/// Takes out the item at place `from` and puts it back at place `to`.
pub(crate) fn shift<T>(order: &mut [T], from: usize, to: usize) {
    if from < to { order[from..=to].rotate_left(1) } else { order[to..=from].rotate_right(1) }
}
