//! Answering a stream of boards on all cores, in order and in constant memory.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Instant,
};

use tilelab_core::{Board, Limit, Limits, Outcome, Prepared, Puzzle, Solver, Stop, parallel};

use crate::{check::path_fault, guarded};

/// How one board went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The answer. A path that does not replay to the goal has become a [`Stop::Failed`].
    pub outcome: Outcome,
    /// The time for this board alone.
    pub seconds: f64,
    /// The time to prepare for its goal, which all boards with that goal share.
    pub prepare_seconds: f64,
}

/// How far the workers may run ahead of a slow board.
const WINDOW: usize = 1024;
const GOALS_KEPT: usize = 8;

type Preparation = Arc<OnceLock<(Result<Prepared, Stop>, f64)>>;

struct Outbox<Line, Emit> {
    waiting: BTreeMap<usize, Line>,
    next: usize,
    emit: Emit,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Solves each puzzle and hands its `describe`d result to `emit`, in the order of the input and as
/// soon as those before it are out. The caller's note on each puzzle, and bad input, pass through.
///
/// Boards share the threads of `limits`; one that has the machine to itself gets them all.
pub fn solve_in_order<Note, Bad, Line: Send>(
    solver: &dyn Solver,
    puzzles: impl Iterator<Item = Result<(Puzzle, Note), Bad>> + Send,
    limits: &Limits,
    describe: impl Fn(Result<(Solution, Note), Bad>) -> Line + Sync,
    emit: impl FnMut(Line) + Send,
) {
    let preparations: Mutex<Vec<(Board, Preparation)>> = Mutex::default();
    let (outbox, caught_up) =
        (Mutex::new(Outbox { waiting: BTreeMap::new(), next: 0, emit }), Condvar::new());
    let (busy, one_thread) = (AtomicUsize::new(0), limits.with_threads(1));
    let solve = |puzzle: Puzzle| {
        let preparation = preparation_for(&mut lock(&preparations), puzzle.goal());
        let (prepared, prepare_seconds) =
            preparation.get_or_init(|| timed(|| guarded::prepare(solver, puzzle.goal(), limits)));
        let limits = if busy.fetch_add(1, Relaxed) == 0 { limits } else { &one_thread };
        let (mut outcome, seconds) = timed(|| guarded::run(prepared, puzzle.start(), limits));
        busy.fetch_sub(1, Relaxed);
        let moves = outcome.result.as_ref().ok().and_then(|answer| answer.moves());
        if let Some(fault) =
            moves.and_then(|moves| path_fault(puzzle.start(), puzzle.goal(), moves))
        {
            outcome.result = Err(Stop::Failed(format!("gave a wrong path: {fault}")));
        }
        Solution { puzzle, outcome, seconds, prepare_seconds: *prepare_seconds }
    };
    _ = parallel::try_for_each(limits.threads, puzzles.enumerate(), |(index, puzzle)| {
        let line = describe(puzzle.map(|(puzzle, note)| (solve(puzzle), note)));
        let mut guard = lock(&outbox);
        let outbox = &mut *guard;
        outbox.waiting.insert(index, line);
        let was_full = outbox.waiting.len() > WINDOW;
        while let Some(line) = outbox.waiting.remove(&outbox.next) {
            (outbox.emit)(line);
            outbox.next += 1;
        }
        if was_full {
            caught_up.notify_all();
            drop(caught_up.wait_while(guard, |outbox| outbox.waiting.len() > WINDOW));
        }
        if limits.cancel.is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
    });
}

fn preparation_for(recent: &mut Vec<(Board, Preparation)>, goal: &Board) -> Preparation {
    let index = recent.iter().position(|(known, _)| known == goal).unwrap_or_else(|| {
        recent.truncate(GOALS_KEPT - 1);
        recent.insert(0, (goal.clone(), Preparation::default()));
        0
    });
    Arc::clone(&recent[index].1)
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}
