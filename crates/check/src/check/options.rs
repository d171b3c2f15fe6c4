//! How to run a check.

use std::time::Duration;

use tilelab_core::Limits;
use tilelab_notation::MoveStyle;
use tilelab_search_kit::parallel;

/// How to run a check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// For each board. Its threads work on different boards.
    pub limits: Limits,
    /// Accept any valid path, where a shortest was promised.
    pub any_path: bool,
    /// How paths are written in failures.
    pub style: MoveStyle,
}

impl CheckOptions {
    /// The time for each board, unless the caller chooses.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);
}

impl Default for CheckOptions {
    fn default() -> CheckOptions {
        let limits = Limits::default()
            .with_time(CheckOptions::DEFAULT_TIME)
            .with_threads(parallel::available_threads());
        CheckOptions { limits, any_path: false, style: MoveStyle::Blank }
    }
}
