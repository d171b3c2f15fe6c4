//! From repeated timings to a median and its confidence interval.

use std::time::Instant;

use crate::results::Timing;

/// The fewest samples whose extremes hold the median with 95% confidence.
pub(crate) const FAIR_SAMPLES: usize = 6;
const MOST_SAMPLES: usize = 31;
/// An interval this near the median on both sides is good enough.
const TIGHT: f64 = 0.03;

/// Timings of one thing, and the rule for when there are enough.
pub(super) struct Samples {
    seconds: Vec<f64>,
    spent: f64,
    at_least: usize,
    budget: f64,
}

impl Samples {
    /// Takes `at_least` samples, and more while the interval is wide and `budget` seconds last.
    pub(super) fn new(at_least: usize, budget: f64) -> Samples {
        Samples { seconds: Vec::new(), spent: 0.0, at_least, budget }
    }

    /// Times `calls` calls together, since the clock is too coarse for one short call. Returns what
    /// the last one gave.
    pub(super) fn take<T>(&mut self, calls: usize, mut work: impl FnMut() -> T) -> T {
        let (last, seconds) = timed(|| {
            (1..calls).for_each(|_| drop(std::hint::black_box(work())));
            work()
        });
        self.seconds.push((seconds / calls as f64).max(1e-10));
        self.spent += seconds;
        last
    }

    pub(super) fn are_enough(&self) -> bool {
        let is_tight = |time: Timing| {
            time.samples > FAIR_SAMPLES
                && time.low > time.median * (1.0 - TIGHT)
                && time.high < time.median * (1.0 + TIGHT)
        };
        let count = self.seconds.len();
        count >= self.at_least
            && (count >= MOST_SAMPLES
                || self.spent >= self.budget
                || self.timing().is_some_and(is_tight))
    }

    pub(super) fn timing(&self) -> Option<Timing> {
        let mut sorted = self.seconds.clone();
        sorted.sort_by(f64::total_cmp);
        let (count, outside) = (sorted.len(), samples_outside(sorted.len()));
        let median = (sorted.get(count / 2)? + sorted[(count - 1) / 2]) / 2.0;
        let [median, low, high] =
            [median, sorted[outside], sorted[count - 1 - outside]].map(four_digits);
        Some(Timing { median, low, high, samples: count })
    }
}

/// What `work` gave, and the seconds that it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// Further digits are noise.
fn four_digits(seconds: f64) -> f64 {
    format!("{seconds:.3e}").parse().unwrap_or(seconds)
}

/// How many samples at each end lie outside the 95% interval of the median.
///
/// Each sample is below the true median with probability one half, so this is a binomial tail. It
/// assumes nothing about the shape of the noise.
fn samples_outside(count: usize) -> usize {
    let mut probability = 0.5_f64.powi(count as i32);
    let (mut tail, mut outside) = (probability, 0);
    loop {
        probability *= count.saturating_sub(outside) as f64 / (outside + 1) as f64;
        tail += probability;
        if tail > 0.025 {
            return outside;
        }
        outside += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_sign_test() {
        assert_eq!([1, 6, 8, 9, 12, 20, 31].map(samples_outside), [0, 0, 0, 1, 2, 5, 9]);
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_its_interval() {
        let samples = Samples {
            seconds: vec![9.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 1000.0],
            ..Samples::new(6, 1.0)
        };
        assert_eq!(samples.timing(), Some(Timing { median: 5.0, low: 2.0, high: 9.0, samples: 9 }));
    }
}
