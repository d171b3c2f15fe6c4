//! A solver that took part.

use serde::{Deserialize, Serialize};
use tilelab_core::{Family, Info};

/// A solver that took part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Its name in the other rows, which is unique.
    pub name: String,
    /// Its name in the catalog, or an outside program's command.
    pub solver: String,
    /// What it promises, in words.
    pub promise: String,
    /// Whether it is an outside program, whose counters are its own word.
    pub outside: bool,
    /// Whether it takes "unsolvable" from the parity rule.
    pub relies_on_parity: bool,
    /// Its kind of method.
    #[serde(default, with = "family")]
    pub family: Family,
    /// Whether its counters are the same in every run on one thread.
    #[serde(default)]
    pub repeatable: bool,
    /// Picks its colour and marker.
    pub style: usize,
}

impl Entrant {
    /// A solver under its unique name.
    pub fn new(name: &str, info: &Info, style: usize) -> Entrant {
        Entrant {
            name: name.into(),
            solver: info.name.clone(),
            promise: info.promise.to_string(),
            outside: info.is_outside,
            relies_on_parity: info.relies_on_parity,
            family: info.family,
            repeatable: info.repeatable,
            style,
        }
    }
}

/// A family is stored by name, and one from a later release reads as [`Family::Other`].
mod family {
    use serde::{Deserialize, Deserializer, Serializer};
    use tilelab_core::Family;

    const NAMES: [(Family, &str); 12] = [
        (Family::BreadthFirst, "breadth-first"),
        (Family::Bidirectional, "bidirectional"),
        (Family::Proof, "proof"),
        (Family::Table, "table"),
        (Family::AStar, "astar"),
        (Family::IdaStar, "idastar"),
        (Family::Recipe, "recipe"),
        (Family::Portfolio, "portfolio"),
        (Family::DepthFirst, "depth-first"),
        (Family::Deepening, "deepening"),
        (Family::Greedy, "greedy"),
        (Family::Beam, "beam"),
    ];

    pub(super) fn serialize<S: Serializer>(family: &Family, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(NAMES.iter().find(|it| it.0 == *family).map_or("other", |it| it.1))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Family, D::Error> {
        let name = String::deserialize(input)?;
        Ok(NAMES.iter().find(|it| it.1 == name).map_or(Family::Other, |it| it.0))
    }
}
