//! Counting and numbering permutations of `0..len`.

/// `n!`, or `None` beyond 20!, which is the last to fit.
pub fn factorial(n: usize) -> Option<u64> {
    (1..=n as u64).try_fold(1_u64, u64::checked_mul)
}

/// The fewest swaps that sort a permutation: its length less its number of cycles.
pub fn swaps(len: usize, image: impl Fn(usize) -> usize) -> usize {
    let mut visited = vec![false; len];
    let mut cycles = 0;
    for start in 0..len {
        let mut place = start;
        cycles += usize::from(!visited[place]);
        while !visited[place] {
            visited[place] = true;
            place = image(place);
        }
    }
    len - cycles
}

/// The place of a permutation of at most 20 items in dictionary order.
#[inline]
pub fn rank(items: impl ExactSizeIterator<Item = u8>) -> u64 {
    let mut unused: u32 = (1 << items.len()) - 1;
    items.fold(0, |rank, item| {
        let (choices, smaller) = (unused.count_ones(), (unused & ((1 << item) - 1)).count_ones());
        unused &= !(1 << item);
        rank * u64::from(choices) + u64::from(smaller)
    })
}

/// The permutation of `0..len` that has the given [`rank`].
pub fn unrank(len: usize, mut rank: u64) -> Vec<u8> {
    let mut items = vec![0_u8; len];
    for place in (0..len).rev() {
        let choices = (len - place) as u64;
        let item = (rank % choices) as u8;
        rank /= choices;
        items[place] = item;
        for later in &mut items[place + 1..] {
            *later += u8::from(*later >= item);
        }
    }
    items
}
