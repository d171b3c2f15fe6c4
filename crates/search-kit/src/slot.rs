//! Where a board goes in an open-addressing hash table.

use std::hash::Hash;

/// A slot in `0..slots`, chosen by the high bits of the hash, which are the well-mixed ones.
#[inline]
pub(crate) fn slot(key: impl Hash, slots: usize) -> usize {
    ((u128::from(tilelab_core::packed::hash(key)) * slots as u128) >> 64) as usize
}
