//! Some boards of a suite, chosen by their ids.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{Case, Suite};

/// A suite, or a part of one. As text it is `korf100`, or `korf100:1-10,55`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuitePart {
    suite: Suite,
    /// Empty for the whole suite.
    ids: Vec<RangeInclusive<usize>>,
}

/// Why some text names no suite, or no part of one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SuiteError(String);

impl SuitePart {
    /// The suite that it is part of.
    pub fn suite(&self) -> Suite {
        self.suite
    }

    /// Its boards, each once and in their published order.
    pub fn cases(&self) -> Vec<Case> {
        let is_chosen = |id| self.ids.is_empty() || self.ids.iter().any(|ids| ids.contains(&id));
        let numbered = self.suite.cases().into_iter().zip(1..);
        numbered.filter(|&(_, id)| is_chosen(id)).map(|(case, _)| case).collect()
    }
}

impl FromStr for SuitePart {
    type Err = SuiteError;

    fn from_str(text: &str) -> Result<SuitePart, SuiteError> {
        let (name, ids) =
            text.split_once(':').map_or((text, None), |(name, ids)| (name, Some(ids)));
        let Some(&suite) = Suite::ALL.iter().find(|suite| suite.name() == name.trim()) else {
            let names = Vec::from_iter(Suite::ALL.iter().map(|suite| suite.name())).join(", ");
            return Err(SuiteError(format!("there is no suite {name:?}: the suites are {names}")));
        };
        let count = suite.cases().len();
        let range = |ids: &str| {
            let (first, last) = ids.split_once('-').or(ids.split_once("..")).unwrap_or((ids, ids));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first @ 1..), Ok(last)) if first <= last && last <= count => Ok(first..=last),
                _ => Err(SuiteError(format!(
                    "{ids:?} is not a part of {name}, whose ids are 1 to {count}: write it as in {name}:1-10,12"
                ))),
            }
        };
        let ids = ids.into_iter().flat_map(|ids| ids.split(',')).map(range);
        Ok(SuitePart { suite, ids: ids.collect::<Result<_, _>>()? })
    }
}
