//! Hints for the board that is played by hand.

use std::time::Duration;

use serde_json::{Value, json};
use tilelab_catalog::{Board, Hinter, Limits, MemoryBudget, Puzzle, TableCache};

use crate::Result;

const TIME_PER_HINT: Duration = Duration::from_secs(1);
/// Too little for the tables of 4x4, which would take far longer to build than a player waits.
const MEMORY: u64 = 96 << 20;

/// Keeps one [`Hinter`], and with it its plan, for as long as the goal stays the same.
#[derive(Default)]
pub(crate) struct Adviser(Option<(Board, Hinter)>);

impl Adviser {
    /// Null for a board that is solved.
    pub(crate) fn hint(&mut self, puzzle: &Puzzle) -> Result<Value> {
        let goal = puzzle.goal();
        let kept = match self.0.take().filter(|(known, _)| known == goal) {
            Some(kept) => kept,
            None => {
                let limits = Limits::default()
                    .with_time(TIME_PER_HINT)
                    .with_memory(MemoryBudget::new(MEMORY));
                (goal.clone(), Hinter::with_limits(goal, TableCache::in_memory(), limits)?)
            }
        };
        let (_, hinter) = self.0.insert(kept);
        Ok(hinter.hint(puzzle.start())?.map_or(Value::Null, |hint| {
            json!({ "tile": hint.tile, "moves_left": hint.moves_left, "is_shortest": hint.is_shortest })
        }))
    }
}
