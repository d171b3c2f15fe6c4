//! A page that replays real searches side by side.
//!
//! Each solver runs once with an [`Observer`](tilelab_core::Observer), so what the page shows is the
//! search that `solve` makes, not a copy written for show. One tick of the page's clock is one
//! expanded board.
//!
//! ```
//! use tilelab_catalog::{Catalog, Goal, Limits, Puzzle, TableCache};
//!
//! let solver = Catalog::new(TableCache::in_memory()).solver("packed-bfs")?;
//! let puzzle = Puzzle::toward("4 1 2/5 0 3".parse()?, Goal::Last);
//! let page = tilelab_explain::explain(&puzzle, &[&*solver], &Limits::default())?;
//! assert!(page.html.contains("a shortest path of 5 moves"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod graph;
mod recorder;
mod replay;

use askama::Template;
use tilelab_core::{Limits, Outcome, Puzzle, Shape, Solver};

/// The largest board whose tiles can still be read on a page.
pub const MAX_CELLS: usize = 100;

/// A finished page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// One self-contained HTML file.
    pub html: String,
    /// How each solver's search ended.
    pub outcomes: Vec<Outcome>,
}

/// The board has more than [`MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {0} board is too large to draw: the limit is {MAX_CELLS} cells")]
pub struct TooLarge(Shape);

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    board: String,
    data: String,
    script: String,
}

/// In the order of their imports.
const MODULES: [&str; 8] = [
    include_str!("../templates/dom.js"),
    include_str!("../templates/boards.js"),
    include_str!("../templates/sentence.js"),
    include_str!("../templates/graph.js"),
    include_str!("../templates/depths.js"),
    include_str!("../templates/lane.js"),
    include_str!("../templates/proof.js"),
    include_str!("../templates/main.js"),
];

/// Runs each solver on the puzzle, on one thread and within `limits`, and makes the page.
pub fn explain(
    puzzle: &Puzzle,
    solvers: &[&dyn Solver],
    limits: &Limits,
) -> Result<Explanation, TooLarge> {
    let shape = puzzle.start().shape();
    if shape.cells() > MAX_CELLS {
        return Err(TooLarge(shape));
    }
    let (replay, outcomes) = replay::record(puzzle, solvers, limits);
    let json = serde_json::to_string(&replay).expect("plain data can be serialised");
    // A page opened from a file cannot import, so the modules become one.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let page = Page {
        board: puzzle.start().to_string(),
        // No name can then close the element that holds the data.
        data: json.replace('<', "\\u003c"),
        script: lines.collect::<Vec<_>>().join("\n"),
    };
    Ok(Explanation { html: page.render().expect("a string can be written"), outcomes })
}
