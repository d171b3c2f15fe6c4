//! The value of `--depth`.

use std::str::FromStr;

/// Distances from the goal, written as `12`, `6..28` with both ends, or a list of those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Depths(pub(crate) Vec<usize>);

impl FromStr for Depths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Depths, &'static str> {
        let range = |part: &str| {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            let [first, last] =
                [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u16>().ok());
            Some(usize::from(first?)..=usize::from(last?)).filter(|range| !range.is_empty())
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let ranges =
            ranges.ok_or("give a distance, a range such as 6..28, or a list such as 4,8,12")?;
        Ok(Depths(ranges.into_iter().flatten().collect()))
    }
}
