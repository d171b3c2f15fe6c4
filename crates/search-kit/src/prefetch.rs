//! The only unsafe code of this crate. Searches whose tables outgrow the cache need it to reach
//! their speed targets, and the standard library has no stable, safe form of it.

/// Asks for `value` to be fetched into the cache, without waiting for it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused))]
pub fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}
