//! Answering a stream of boards on all cores, in order and in constant memory.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use tilelab_core::{Answer, Limit, Limits, Outcome, Prepared, Puzzle, Solver, Stop};
use tilelab_search_kit::parallel;

use tilelab_notation::MoveStyle;

use crate::{
    Oracle, Truth,
    bounds::{contradiction, possible_distances},
    guarded::{self, timed},
    judge::{Judge, describe, path_fault},
    recent_goals::RecentGoals,
};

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

impl Solution {
    /// Holds an outside program to the truth. A wrong answer becomes a [`Stop::Failed`], and a path
    /// counts as shortest only if the oracle agrees.
    pub fn confirm(&mut self, oracle: &Oracle) {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let Ok(answer) = &mut self.outcome.result else { return };
        let truth = oracle.truth(start, goal);
        let claimed =
            answer.length().filter(|_| answer.moves().is_none() && truth == Truth::Solvable);
        let expected = match Judge::lenient(true).accepts(answer, start, goal, truth) {
            true => claimed.and_then(|length| {
                contradiction(length, &possible_distances(start, goal, oracle.limits()))
            }),
            false => Some(truth.to_string()),
        };
        if let Some(expected) = expected {
            let said = describe(answer, start, goal, MoveStyle::Blank);
            self.outcome.result =
                Err(Stop::Failed(format!("said {said}, but the answer is {expected}")));
        } else if let Answer::Path { lower_bound, .. } = answer {
            *lower_bound = truth.distance().unwrap_or(0);
        }
    }
}

/// How many batches may wait for a slow board before them.
const WINDOW: usize = 256;
/// How far reading may run ahead, in cells. Less would have the threads wake each other too often.
const CELLS_AHEAD: usize = 50_000;
/// Boards that are quicker than this go in batches, or handing them over would take most of the time.
const QUICK_SECONDS: f64 = 0.0002;
const BATCH: usize = 512;

/// Finished batches, by the place of their first board, until it is their turn.
struct Outbox<Line, Emit> {
    waiting: BTreeMap<usize, Vec<Line>>,
    next: usize,
    emit: Emit,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Solves each puzzle and hands its `describe`d result to `emit`, in the order of the input and as
/// soon as those before it are out. The caller's note on each puzzle, and bad input, pass through.
///
/// Boards share the threads of `limits`; one that begins while no other is running may use them all.
///
/// # Errors
/// If the system refuses a thread to read `puzzles` on.
pub fn solve_in_order<Note: Send, Bad: Send, Line: Send>(
    solver: &dyn Solver,
    puzzles: impl Iterator<Item = Result<(Puzzle, Note), Bad>> + Send,
    limits: &Limits,
    describe: impl Fn(Result<(Solution, Note), Bad>) -> Line + Sync,
    emit: impl FnMut(Vec<Line>) + Send,
) -> io::Result<()> {
    let solving = Solving {
        solver,
        limits,
        one_thread: limits.with_threads(1),
        preparations: RecentGoals::default(),
        busy: AtomicUsize::new(0),
    };
    let (outbox, caught_up) =
        (Mutex::new(Outbox { waiting: BTreeMap::new(), next: 0, emit }), Condvar::new());
    let deliver = |first: usize, lines: Vec<Line>| {
        let mut outbox = lock(&outbox);
        outbox.waiting.insert(first, lines);
        while let Some(lines) = {
            let next = outbox.next;
            outbox.waiting.remove(&next)
        } {
            outbox.next += lines.len();
            (outbox.emit)(lines);
        }
        caught_up.notify_all();
        drop(
            caught_up
                .wait_while(outbox, |outbox| outbox.waiting.len() > WINDOW && outbox.next < first),
        );
    };
    let mut puzzles = puzzles.peekable();
    let first_cells = puzzles
        .peek()
        .and_then(|first| first.as_ref().ok())
        .map(|(puzzle, _)| puzzle.start().shape().cells());
    let (sender, receiver) =
        mpsc::sync_channel(first_cells.map_or(WINDOW, |cells| 1 + CELLS_AHEAD / cells.max(9)));
    let (are_quick, mut taken) = (&AtomicBool::new(false), 0);
    // A batch holds only what has been read already, so a board typed alone is answered alone.
    let batches = std::iter::from_fn(move || {
        let mut batch = vec![receiver.recv().ok()?];
        batch.extend(receiver.try_iter().take(if are_quick.load(Relaxed) { BATCH - 1 } else { 0 }));
        taken += batch.len();
        Some((taken - batch.len(), batch))
    });
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            puzzles.try_for_each(|puzzle| sender.send(puzzle)).is_ok()
        })?;
        _ = parallel::try_for_each(limits.threads, batches, |(mut first, batch)| {
            let mut lines = Vec::new();
            for puzzle in batch {
                let solved = puzzle.map(|(puzzle, note)| (solving.solve(puzzle), note));
                let is_quick =
                    solved.as_ref().map_or(true, |(solution, _)| solution.seconds < QUICK_SECONDS);
                are_quick.store(is_quick, Relaxed);
                lines.push(describe(solved));
                if !is_quick {
                    first += lines.len();
                    deliver(first - lines.len(), std::mem::take(&mut lines));
                }
            }
            if !lines.is_empty() {
                deliver(first, lines);
            }
            if limits.cancel.is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
        });
        Ok(())
    })
}

struct Solving<'a> {
    solver: &'a dyn Solver,
    limits: &'a Limits,
    one_thread: Limits,
    preparations: RecentGoals<(Result<Prepared, Stop>, f64)>,
    busy: AtomicUsize,
}

impl Solving<'_> {
    fn solve(&self, puzzle: Puzzle) -> Solution {
        let (start, goal) = (puzzle.start(), puzzle.goal());
        let preparation = self.preparations.slot(goal);
        let (prepared, prepare_seconds) =
            preparation.get_or_init(|| timed(|| guarded::prepare(self.solver, goal, self.limits)));
        let limits =
            if self.busy.fetch_add(1, Relaxed) == 0 { self.limits } else { &self.one_thread };
        let (mut outcome, seconds) = timed(|| guarded::run(prepared, start, limits));
        self.busy.fetch_sub(1, Relaxed);
        let moves = outcome.result.as_ref().ok().and_then(Answer::moves);
        if let Some(fault) = moves.and_then(|moves| path_fault(start, goal, moves)) {
            outcome.result = Err(Stop::Failed(format!("gave a wrong path: {fault}")));
        }
        Solution { puzzle, outcome, seconds, prepare_seconds: *prepare_seconds }
    }
}
