//! Numbering the subsets of one size, each written as a bit mask.

/// The `size`-element subsets of `0..universe`, numbered in order of their masks.
pub(crate) struct Subsets {
    masks: Vec<u32>,
    /// A mask's number is a sum over its bits, so two small tables hold it by halves.
    low_half: Vec<u32>,
    high_half: Vec<u32>,
    half: usize,
}

impl Subsets {
    pub(crate) fn new(universe: usize, size: usize) -> Subsets {
        let half = universe / 2;
        let mut halves_by_size: Vec<Vec<u32>> = vec![Vec::new(); half + 1];
        let mut low_half = Vec::new();
        for low in 0..1_u32 << half {
            let peers = &mut halves_by_size[low.count_ones() as usize];
            low_half.push(peers.len() as u32);
            peers.push(low);
        }
        let (mut masks, mut high_half) = (Vec::new(), Vec::new());
        for high in 0..1_u32 << (universe - half) {
            high_half.push(masks.len() as u32);
            let lacking = size.checked_sub(high.count_ones() as usize);
            let lows = lacking.and_then(|lacking| halves_by_size.get(lacking));
            masks.extend(lows.into_iter().flatten().map(|low| high << half | low));
        }
        Subsets { masks, low_half, high_half, half }
    }

    pub(crate) fn masks(&self) -> &[u32] {
        &self.masks
    }

    #[inline]
    pub(crate) fn rank(&self, mask: u32) -> usize {
        let (high, low) = (mask >> self.half, mask & ((1 << self.half) - 1));
        (self.high_half[high as usize] + self.low_half[low as usize]) as usize
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(crate) fn members(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask: u64 = mask.into();
    std::iter::from_fn(move || {
        let member = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        member
    })
}

/// How many members of `mask` are below `place`.
pub(crate) fn members_below(mask: u32, place: usize) -> usize {
    (mask & ((1 << place) - 1)).count_ones() as usize
}
