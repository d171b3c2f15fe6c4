//! Ranges of numbers, as options and assignments write them.

use std::{ops::RangeInclusive, str::FromStr};

/// `12`, or `6..28` with both ends.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let [first, last] = [first, last.trim_start_matches('=')].map(|end| end.trim().parse().ok());
    Some(first?..=last?).filter(|range| !range.is_empty())
}

/// Distances from the goal, written as ranges with commas between them.
pub fn depths(text: &str) -> Option<Vec<usize>> {
    let ranges: Vec<_> = text.split(',').map(range::<u16>).collect::<Option<_>>()?;
    Some(ranges.into_iter().flatten().map(usize::from).collect())
}
