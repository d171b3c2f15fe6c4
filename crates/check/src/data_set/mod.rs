//! Holding every row of a data set to the truth, as a stream.

mod convention;
mod labels;
mod row;
mod summary;

use itertools::Itertools;
use tilelab_notation::{Entry, ReadError};
use tilelab_search_kit::parallel;

pub use labels::DataSetOptions;
pub use row::CheckedRow;
pub use summary::{DataSetSummary, DepthTally};

/// The diagnosis weighs a batch at a time, so its size must not depend on how fast the rows come.
const BATCH_CELLS: usize = 20_000;

/// Checks each row's board and labels, and hands the results to `on_rows` in order, some at a time.
/// The reader must keep labels.
pub fn verify_data_set(
    reader: impl Iterator<Item = Result<Entry, ReadError>>,
    options: &DataSetOptions,
    mut on_rows: impl FnMut(&mut [CheckedRow]),
) -> DataSetSummary {
    let batches = reader.fuse().batching(|reader| {
        let mut cells = 0;
        let batch = reader.take_while_inclusive(|row| {
            cells += row.as_ref().map_or(0, |entry| entry.board.shape().cells()).max(9);
            cells < BATCH_CELLS
        });
        Some(batch.collect_vec()).filter(|batch| !batch.is_empty())
    });
    let (mut summary, mut suspicion) =
        (DataSetSummary::default(), convention::Suspicion::default());
    for batch in batches {
        let threads = options.check.limits.threads;
        let mut rows = parallel::map(threads, &batch, |row| labels::check_row(row, options));
        summary.add(&mut rows, &batch);
        on_rows(&mut rows);
        suspicion.weigh(rows, options.check, options.oracle);
    }
    summary.finished(suspicion.cause)
}
