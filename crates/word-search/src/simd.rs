//! All the unsafe code of this crate: calling instructions that not every processor has.
//!
//! Release builds target the oldest x86-64, which has no wide vectors and cannot count bits in one
//! instruction. The census benchmark times each choice here against the portable one.

use crate::carry::Shuffle;

/// An instruction set that this processor has. Holding one is the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Work to be compiled once for each instruction set. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run(self, instructions: Instructions) -> u64;
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused))]
impl Instructions {
    /// Every set that this processor has, from the portable one to the fastest.
    pub fn available() -> Vec<Instructions> {
        let mut levels = vec![Level::Portable];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("popcnt") {
                levels.push(Level::Avx2);
                let avx512 = has!("avx512f") && has!("avx512bw") && has!("avx512vbmi");
                if avx512 && has!("avx512bitalg") && has!("avx512vpopcntdq") {
                    levels.push(Level::Avx512);
                }
            }
        }
        levels.into_iter().map(Instructions).collect()
    }

    /// The fastest set that this processor has.
    pub fn best() -> Instructions {
        Instructions::available().pop().unwrap_or(Instructions(Level::Portable))
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    pub(crate) fn run(self, kernel: impl Kernel) -> u64 {
        match self.0 {
            Level::Portable => kernel.run(self),
            // SAFETY: only `available` makes this level, after detecting its features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(kernel) },
        }
    }

    /// Does as much of a `Carry::Bits` as vector code can, and returns the words done.
    #[inline(always)]
    pub(crate) fn or_shuffled(self, target: &mut [u64], source: &[u64], by: &Shuffle) -> usize {
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::or_shuffled(target, source, by) },
            _ => 0,
        }
    }

    /// Does as much of a `Carry::Mixed` as vector code can, and returns the words done.
    #[inline(always)]
    pub(crate) fn or_mixed(
        self,
        target: &mut [u64],
        source: &[u64],
        sources: &[(u16, u8)],
        shuffles: &[Shuffle],
    ) -> usize {
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::or_mixed(target, source, sources, shuffles) },
            _ => 0,
        }
    }
}

/// Safe code, apart from the need for the features that each function names.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Instructions, Kernel, Level, Shuffle};

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn run_avx2(kernel: impl Kernel) -> u64 {
        kernel.run(Instructions(Level::Avx2))
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512bitalg,avx512vpopcntdq,popcnt")]
    pub(super) fn run_avx512(kernel: impl Kernel) -> u64 {
        kernel.run(Instructions(Level::Avx512))
    }

    /// A multishift gives each byte any eight adjacent bits of its word. Round `k` uses one to put
    /// the right bit at place `k` of every byte, so eight rounds shuffle eight words.
    #[target_feature(enable = "avx512f,avx512vbmi")]
    pub(super) fn or_shuffled(target: &mut [u64], source: &[u64], by: &Shuffle) -> usize {
        let mut rounds = [(_mm512_setzero_si512(), _mm512_setzero_si512()); 8];
        for (k, round) in rounds.iter_mut().enumerate() {
            let shifts = std::array::from_fn(|j| by.source_bits[8 * j + k].wrapping_sub(k as u8));
            *round = (_mm512_set1_epi64(i64::from_le_bytes(shifts)), _mm512_set1_epi8(1 << k));
        }
        let targets = target.as_chunks_mut::<8>().0;
        for (words, &from) in targets.iter_mut().zip(source.as_chunks::<8>().0) {
            let mut bits: __m512i = cast(*words);
            for (shifts, place) in rounds {
                let shifted = _mm512_multishift_epi64_epi8(shifts, cast(from));
                bits = _mm512_or_si512(bits, _mm512_and_si512(shifted, place));
            }
            *words = cast(bits);
        }
        targets.len() * 8
    }

    /// One instruction picks any 64 bits from a word.
    #[target_feature(enable = "avx512f,avx512bw,avx512bitalg")]
    pub(super) fn or_mixed(
        target: &mut [u64],
        source: &[u64],
        sources: &[(u16, u8)],
        shuffles: &[Shuffle],
    ) -> usize {
        for (word, &(from, by)) in target.iter_mut().zip(sources) {
            let from = _mm512_set1_epi64(source[usize::from(from)] as i64);
            *word |= _mm512_bitshuffle_epi64_mask(from, cast(shuffles[by as usize].source_bits));
        }
        target.len()
    }
}
