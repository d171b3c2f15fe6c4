//! Memory is counted for the whole process, so this file holds a single test.

use tilelab_catalog::{Catalog, TableCache};
use tilelab_harness::{CountingAllocator, RegressOptions, regress, results::Results};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn a_baseline_of_format_1_passes_and_a_leaner_one_does_not() {
    let catalog = Catalog::new(TableCache::in_memory());
    let solvers =
        ["string-bfs", "packed-bfs", "astar:manhattan"].map(|name| catalog.solver(name).unwrap());
    let worse = |baseline: &Results| {
        let regression =
            regress(baseline, &solvers.each_ref().map(|it| &**it), &RegressOptions::default())
                .unwrap();
        assert_eq!(regression.rerun, baseline.measurements.len());
        regression.changes.iter().find(|change| change.regression).map(|change| change.figure)
    };
    let mut baseline = Results::from_json(include_str!("data/results-format-1.json")).unwrap();
    assert_eq!(worse(&baseline), None);
    baseline.measurements.iter_mut().for_each(|row| row.peak_bytes /= 2);
    assert_eq!(worse(&baseline), Some("peak_bytes"));
}
