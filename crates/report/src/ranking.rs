//! Who is fastest, and whether the gaps are real.

use tilelab_check::Table;
use tilelab_core::units;

use crate::group::{Group, geometric_mean};
use crate::results::{Entrant, Measurement, Results, Status, Timing};

/// Runs differ by more than the samples of one run do, so a clear gap needs this factor on top.
const MARGIN: f64 = 1.15;
/// The same where a board was timed too few times to have an interval.
const MARGIN_WITHOUT_INTERVAL: f64 = 2.0;

pub(crate) const METHOD: &str = "Time is the geometric mean over the boards of each board's median, without preparation. \
    The interval is the same mean of the medians' 95% bounds. One solver is clearly slower than another only if their \
    intervals are more than 15% apart (or, with no interval, their times a factor of 2), and its rank is one more than the number that are clearly faster. Solvers that promise less than a shortest path do an easier job.";

fn mean_timing(rows: &[&Measurement]) -> Option<Timing> {
    let times: Vec<Timing> = rows.iter().map(|row| row.time).collect::<Option<_>>()?;
    let mean = |part: fn(&Timing) -> f64| geometric_mean(times.iter().map(part));
    let samples = times.iter().map(|time| time.samples).min()?;
    (samples > 0).then(|| Timing {
        median: mean(|time| time.median),
        low: mean(|time| time.low),
        high: mean(|time| time.high),
        samples,
    })
}

/// Only a solver that answered every board, and failed on none anywhere, is ranked.
pub(crate) fn ranking(group: &Group, results: &Results) -> Table {
    let has_failed = |entrant: &Entrant| results.agreement.first_failure(&entrant.name).is_some();
    let mut entries: Vec<(Option<Timing>, &Entrant, &[&Measurement])> = (group.entrants.iter())
        .map(|(entrant, rows)| {
            (mean_timing(rows).filter(|_| !has_failed(entrant)), *entrant, &rows[..])
        })
        .collect();
    entries.sort_by(|a, b| {
        a.0.map_or(f64::MAX, |time| time.median)
            .total_cmp(&b.0.map_or(f64::MAX, |time| time.median))
    });
    let mut table = Table::new(&[
        "rank",
        "solver",
        "promise",
        "time",
        "interval",
        "ratio",
        "against the one above",
        "preparation",
        "peak memory",
    ]);
    let times: Vec<Timing> = entries.iter().filter_map(|entry| entry.0).collect();
    for (place, (timing, entrant, rows)) in entries.into_iter().enumerate() {
        let (name, promise) = (entrant.name.clone(), entrant.promise.clone());
        let (Some(time), Some(fastest)) = (timing, times.first()) else {
            let why =
                if has_failed(entrant) { "failed the check".into() } else { unanswered(rows) };
            table.push([
                String::new(),
                name,
                promise,
                String::new(),
                String::new(),
                String::new(),
                why,
            ]);
            continue;
        };
        let is_clearly_faster = |other: &&Timing| {
            let are_fair = time.samples.min(other.samples) >= Timing::FAIR_SAMPLES;
            time.low > other.high * if are_fair { MARGIN } else { MARGIN_WITHOUT_INTERVAL }
        };
        let rank = 1 + times.iter().filter(is_clearly_faster).count();
        let gap = match times[..place].last() {
            None => "",
            Some(above) if is_clearly_faster(&above) => "clearly slower",
            Some(_) => "no clear difference",
        };
        let preparation = rows
            .first()
            .and_then(|row| results.preparation(&row.solver, &row.goal))
            .filter(|_| !entrant.outside);
        let memory = rows.iter().map(|row| row.peak_bytes).max().filter(|&bytes| bytes > 0);
        table.push([
            rank.to_string(),
            name,
            promise,
            units::seconds(time.median),
            match time.samples >= Timing::FAIR_SAMPLES {
                true => format!("{} to {}", units::seconds(time.low), units::seconds(time.high)),
                false => "too few runs".into(),
            },
            format!("{}x", units::rounded(time.median / fastest.median)),
            gap.into(),
            preparation.map(|row| units::seconds(row.time.median)).unwrap_or_default(),
            memory.map(|bytes| units::bytes(bytes as f64)).unwrap_or_default(),
        ]);
    }
    table
}

/// Such as `answered 3, hit a limit on 1, skipped 6`.
pub(crate) fn unanswered(rows: &[&Measurement]) -> String {
    let count = |status: Status| rows.iter().filter(|row| row.status == status).count();
    if count(Status::Unsupported) == rows.len() {
        return "does not take this shape".into();
    }
    let answered = rows.iter().filter(|row| row.time.is_some()).count();
    let parts = [
        ("answered", answered),
        ("wrong on", count(Status::Failed)),
        ("hit a limit on", count(Status::Limit)),
        ("skipped", count(Status::Skipped)),
        ("declined", count(Status::Unsupported)),
    ];
    parts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(what, count)| format!("{what} {count}"))
        .collect::<Vec<_>>()
        .join(", ")
}
