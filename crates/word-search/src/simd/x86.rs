//! Code for x86-64's vector instructions. It is safe, but for the features that each function names.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Instructions, Kernel, Level};
use crate::shuffle::Shuffle;

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn run_avx2(kernel: impl Kernel) -> u64 {
    kernel.run(Instructions(Level::Avx2))
}

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
pub(super) fn run_avx512(kernel: impl Kernel) -> u64 {
    kernel.run(Instructions(Level::Avx512))
}

#[target_feature(enable = "avx512f,avx512bw,avx512vpopcntdq,popcnt")]
pub(super) fn run_avx512_popcount(kernel: impl Kernel) -> u64 {
    kernel.run(Instructions(Level::Avx512Popcount))
}

/// A vector has a byte for each bit of a word. One instruction gives each byte the source byte that
/// holds its bit, and another tests all of them at once.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn shuffle_avx512(word: u64, by: &Shuffle) -> u64 {
    let bytes = _mm512_shuffle_epi8(_mm512_set1_epi64(word as i64), cast(by.source_bytes));
    _mm512_test_epi8_mask(bytes, cast(by.source_masks))
}

/// The same, half a word at a time.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn shuffle_avx2(word: u64, by: &Shuffle) -> u64 {
    let [sources, masks]: [[__m256i; 2]; 2] = cast([by.source_bytes, by.source_masks]);
    let half = |half: usize| {
        let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(word as i64), sources[half]);
        let set = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, masks[half]), masks[half]);
        u64::from(_mm256_movemask_epi8(set) as u32)
    };
    half(0) | half(1) << 32
}
