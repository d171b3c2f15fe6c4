//! Noticing that other work takes turns with the timed runs.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use tilelab_check::guarded::timed;

/// The processor time that some stretches of work got, beside the time that they took.
#[derive(Default)]
pub(super) struct Load {
    processor_seconds: f64,
    seconds: f64,
}

impl Load {
    /// Runs `work`, which returns the seconds that it spent waiting for outside programs.
    pub(super) fn watch(&mut self, work: impl FnOnce() -> f64) {
        let before = processor_seconds();
        let (waiting, seconds) = timed(work);
        if let Some((before, after)) = before.zip(processor_seconds()) {
            self.processor_seconds += after - before;
            self.seconds += seconds - waiting;
        }
    }

    /// `None` if the work was too short for the system's coarse count of processor time.
    pub(super) fn processor_share(&self) -> Option<f64> {
        let percent = (100.0 * self.processor_seconds / self.seconds).round().min(100.0);
        (self.seconds >= 0.3 && self.processor_seconds > 0.0).then_some(percent / 100.0)
    }
}

fn processor_seconds() -> Option<f64> {
    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, wanted);
    Some(system.process(us)?.accumulated_cpu_time() as f64 / 1e3)
}
