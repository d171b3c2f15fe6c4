//! Sharing a list of jobs among threads.
//!
//! Jobs here start further parallel work while holding locks: a board needs a table, and the table
//! is built on all cores. A work-stealing pool such as rayon's can deadlock on that, because a
//! waiting thread picks up another job that wants the same lock. Scoped threads cannot.

use std::{sync::Mutex, thread};

pub fn available_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Hands out `jobs` in order to at most `threads` threads, the caller's among them.
///
/// No job starts after one has failed, and the first failure is returned.
pub fn try_for_each<Job, Failure: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Result<(), Failure> + Sync,
) -> Result<(), Failure> {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let (jobs, first_failure) = (Mutex::new(jobs.fuse()), Mutex::new(None));
    let next_job = || {
        let mut jobs = jobs.lock().ok()?;
        if first_failure.lock().ok()?.is_some() { None } else { jobs.next() }
    };
    let worker = || {
        while let Some(job) = next_job() {
            if let (Err(failure), Ok(mut first)) = (work(job), first_failure.lock()) {
                first.get_or_insert(failure);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    first_failure.into_inner().ok().flatten().map_or(Ok(()), Err)
}

/// Applies `work` to each item on at most `threads` threads, keeping the order.
pub fn map<Item: Sync, Output: Send>(
    threads: usize,
    items: &[Item],
    work: impl Fn(&Item) -> Output + Sync,
) -> Vec<Output> {
    if threads <= 1 {
        return items.iter().map(work).collect();
    }
    let mut outputs: Vec<Option<Output>> = items.iter().map(|_| None).collect();
    let share = (items.len() / threads.saturating_mul(256)).max(1);
    let jobs = items.chunks(share).zip(outputs.chunks_mut(share));
    let Ok(()) = try_for_each(threads, jobs, |(items, outputs)| {
        for (item, output) in items.iter().zip(outputs) {
            *output = Some(work(item));
        }
        Ok::<(), std::convert::Infallible>(())
    });
    outputs.into_iter().flatten().collect()
}
