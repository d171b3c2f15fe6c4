//! The clock behind time limits. In a browser the standard library has none, so the host lends one.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;
use std::{sync::OnceLock, time::Duration};

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use lent::Instant;

static LENT: OnceLock<fn() -> Duration> = OnceLock::new();

/// Gives time limits a clock on `wasm32-unknown-unknown`, where time stands still without one.
/// `now` is the time since any fixed moment. Only the first call counts, and other systems use their own clock.
pub fn lend_clock(now: fn() -> Duration) {
    LENT.get_or_init(|| now);
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod lent {
    use std::time::Duration;

    /// As much of the standard `Instant` as a search needs.
    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub(crate) fn now() -> Instant {
            Instant(super::LENT.get().map_or(Duration::ZERO, |now| now()))
        }

        pub(crate) fn checked_add(self, time: Duration) -> Option<Instant> {
            self.0.checked_add(time).map(Instant)
        }

        pub(crate) fn saturating_duration_since(self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }

        pub(crate) fn elapsed(self) -> Duration {
            Instant::now().saturating_duration_since(self)
        }
    }
}
