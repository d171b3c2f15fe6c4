//! The ways in which a move carries one block onto another.
//!
//! Every function here is inlined into its caller, so that `simd.rs` can compile the same source
//! once for each instruction set.

use crate::{
    orders::{self, SMALL},
    simd::Instructions,
};

/// Where each bit of a block comes from in a neighbouring block.
pub(crate) enum Carry {
    /// The moved tile passes no tile that affects its place in the block.
    Same,
    /// A large tile passes large tiles: the words are rearranged, `run` adjacent ones at a time.
    /// Holds the first source word of each run.
    Words { run: usize, sources: Vec<u32> },
    /// A small tile passes small ones: every word has its bits rearranged by this shuffle.
    Bits(u8),
    /// Each word has a source word and a shuffle of its own. Only patterns need this.
    Mixed(Vec<(u16, u8)>),
}

/// The shuffle that changes nothing.
pub(crate) const NO_SHUFFLE: u8 = 0;

/// The shuffle for a small tile that goes from place `from` to place `to` among the small tiles.
pub(crate) fn shuffle_for(from: usize, to: usize) -> u8 {
    if from == to { NO_SHUFFLE } else { (from * SMALL + to) as u8 }
}

impl Carry {
    /// The cheapest carry that gives each word the listed source word and shuffle.
    pub(crate) fn new(sources: Vec<(usize, u8)>) -> Carry {
        if sources.iter().any(|&(_, shuffle)| shuffle != NO_SHUFFLE) {
            return Carry::Mixed(sources.iter().map(|&(word, by)| (word as u16, by)).collect());
        }
        let in_runs_of = |run: usize| {
            let adjacent = |run: &[(usize, u8)]| run.windows(2).all(|two| two[1].0 == two[0].0 + 1);
            sources.len().is_multiple_of(run) && sources.chunks(run).all(adjacent)
        };
        if in_runs_of(sources.len()) {
            return Carry::Same;
        }
        let run = [24, 6, 2].into_iter().find(|&run| in_runs_of(run)).unwrap_or(1);
        Carry::Words { run, sources: sources.iter().step_by(run).map(|s| s.0 as u32).collect() }
    }

    /// The word of the source block that `word` comes from.
    pub(crate) fn source_of(&self, word: usize) -> usize {
        match self {
            Carry::Same | Carry::Bits(_) => word,
            Carry::Words { run, sources } => sources[word / run] as usize + word % run,
            Carry::Mixed(sources) => sources[word].0.into(),
        }
    }

    /// ORs into `target`, the words from `offset` on of some block, their part of `source`.
    #[inline(always)]
    pub(crate) fn or_into(
        &self,
        target: &mut [u64],
        offset: usize,
        source: &[u64],
        shuffles: &[Shuffle],
        instructions: Instructions,
    ) {
        match self {
            Carry::Same => or_words(target, &source[offset..]),
            Carry::Words { run: 24, sources } => or_runs::<24>(target, offset, source, sources),
            Carry::Words { run: 6, sources } => or_runs::<6>(target, offset, source, sources),
            Carry::Words { run: 2, sources } => or_runs::<2>(target, offset, source, sources),
            Carry::Words { sources, .. } => or_runs::<1>(target, offset, source, sources),
            Carry::Bits(shuffle) => {
                let shuffle = &shuffles[usize::from(*shuffle)];
                let done = instructions.or_shuffled(target, &source[offset..], shuffle);
                for (word, &from) in target[done..].iter_mut().zip(&source[offset + done..]) {
                    *word |= shuffle.apply(from);
                }
            }
            Carry::Mixed(sources) => {
                let done = instructions.or_mixed(target, source, &sources[offset..], shuffles);
                for (word, &(from, by)) in target[done..].iter_mut().zip(&sources[offset + done..])
                {
                    let from = source[usize::from(from)];
                    *word |=
                        if by == NO_SHUFFLE { from } else { shuffles[by as usize].apply(from) };
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn or_words(target: &mut [u64], source: &[u64]) {
    for (word, from) in target.iter_mut().zip(source) {
        *word |= from;
    }
}

#[inline(always)]
fn or_runs<const RUN: usize>(target: &mut [u64], offset: usize, source: &[u64], firsts: &[u32]) {
    for (run, &first) in target.as_chunks_mut::<RUN>().0.iter_mut().zip(&firsts[offset / RUN..]) {
        // A copy cannot overlap the target, which lets the compiler use vectors.
        let from: [u64; RUN] = *source[first as usize..].first_chunk().expect("a whole run");
        *run = std::array::from_fn(|word| run[word] | from[word]);
    }
}

/// A fixed rearrangement of the bits of a word.
#[repr(C, align(64))]
pub(crate) struct Shuffle {
    /// The bit that each bit comes from. Unused bits come from bit 63, which is always clear.
    pub(crate) source_bits: [u8; 64],
    /// For each byte of a word and each value of it, the bits that it turns into.
    by_byte: Box<[[u64; 256]; 8]>,
}

impl Shuffle {
    /// Every shuffle for an order of `tiles` tiles, indexed by [`shuffle_for`].
    pub(crate) fn all(tiles: usize) -> Vec<Shuffle> {
        (0..SMALL * SMALL)
            .map(|id| Shuffle::new(tiles.min(SMALL), id / SMALL, id % SMALL))
            .collect()
    }

    fn new(small: usize, from: usize, to: usize) -> Shuffle {
        let (mut source_bits, mut targets) = ([63; 64], [0_u64; 64]);
        for bit in (0..orders::bits_used(small)).filter(|_| from.max(to) < small) {
            let mut order = orders::from_digits(&orders::small_digits(bit)[..small]);
            orders::shift(&mut order, from, to);
            let source = orders::bit_of(&order);
            (source_bits[bit], targets[source]) = (source as u8, 1 << bit);
        }
        let mut by_byte = Box::new([[0; 256]; 8]);
        for (table, targets) in by_byte.iter_mut().zip(targets.chunks(8)) {
            for value in 1..256_usize {
                table[value] =
                    table[value & (value - 1)] | targets[value.trailing_zeros() as usize];
            }
        }
        Shuffle { source_bits, by_byte }
    }

    #[inline(always)]
    fn apply(&self, word: u64) -> u64 {
        let bytes = word.to_le_bytes();
        (0..8).fold(0, |bits, byte| bits | self.by_byte[byte][usize::from(bytes[byte])])
    }
}
