//! Measuring peak memory. An allocator can only be written with `unsafe`, and this is all of it.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

use tilelab_core::MemoryBudget;

/// The system allocator, counting bytes while [`peak_bytes`] runs.
///
/// At other times it only reads a flag, so that solvers that allocate a lot are not timed with the
/// counting. A program must install it for memory to be measured:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: tilelab_harness::CountingAllocator = tilelab_harness::CountingAllocator;
///
/// let budget = tilelab_core::MemoryBudget::process();
/// let (_, peak) = tilelab_harness::peak_bytes(&budget, || vec![1_u8; 5000]);
/// assert_eq!(peak, 5000);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CountingAllocator;

static COUNTING: AtomicBool = AtomicBool::new(false);
static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

#[inline]
fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(LIVE.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every method passes its arguments unchanged to the system allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the contract of `realloc`.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Runs `work`, and returns with its result the most memory that it added: the peak of the heap plus
/// the peak of the tables that it mapped from `budget`. Nothing else may run meanwhile.
pub fn peak_bytes<T>(budget: &MemoryBudget, work: impl FnOnce() -> T) -> (T, u64) {
    LIVE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let (result, mapped) = budget.peak_mapped_by(work);
    COUNTING.store(false, Relaxed);
    (result, PEAK.load(Relaxed) as u64 + mapped)
}
