//! Large zeroed arrays of words, charged to the memory budget.

use std::ops::{Deref, DerefMut};

use tilelab_core::{Lease, Limit, MemoryBudget};

use crate::storage::Writable;

/// An array of words in a mapping of its own.
///
/// A mapping can ask for huge pages, which spare most page faults and most misses in the
/// processor's address cache.
pub struct Words {
    map: Writable,
    len: usize,
    lease: Lease,
}

impl Words {
    pub(crate) fn zeroed(len: usize, budget: &MemoryBudget) -> Result<Words, Limit> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(8).ok_or(Limit::Memory)?;
        let lease = budget.lease_mapped(bytes as u64)?;
        // Linux aligns a mapping to a huge page only if its length is a multiple of one.
        let length = if bytes > HUGE_PAGE { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let map = Writable::map_anon(length).map_err(|_| Limit::Memory)?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Ok(Words { map, len, lease })
    }

    /// The mapping, which may be longer than the array, and its share of the budget.
    pub fn into_parts(self) -> (Writable, Lease) {
        (self.map, self.lease)
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.map[..self.len * 8])
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.map[..self.len * 8])
    }
}
