//! What the page may ask. `templates/messages.d.ts` describes it for the script.

use serde::Deserialize;
use tilelab_catalog::Puzzle;

use crate::Result;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    /// The solvers, their groups and the limits.
    Catalog {},
    /// The full names of solvers and groups.
    Names {
        names: Vec<String>,
    },
    /// A board and a goal in any form. `size` is the shape of a flat list that fits it.
    Read {
        board: String,
        goal: String,
        size: Option<String>,
    },
    Shuffle {
        size: String,
        goal: String,
        kind: Shuffle,
        seed: u64,
    },
    /// One of a page's `lanes` searches.
    Search {
        ends: Ends,
        solver: String,
        nodes: u64,
        lanes: usize,
    },
    /// The same for A* with the user's heuristic.
    Race {
        ends: Ends,
        is_admissible: bool,
        nodes: u64,
        lanes: usize,
    },
    Audit {
        goal: String,
    },
    Hint {
        ends: Ends,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shuffle {
    Solvable,
    Unsolvable,
    /// This many random moves from the goal.
    Walk(u8),
}

/// Two boards, written as `1 2/3 0`.
#[derive(Deserialize)]
pub(crate) struct Ends {
    start: String,
    goal: String,
}

impl Ends {
    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(Puzzle::new(self.start.parse()?, self.goal.parse()?)?)
    }
}
