//! Answering a stream of boards on all cores, in order and in constant memory.

use std::{
    collections::BTreeMap,
    io, iter, mem,
    sync::{
        Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use tilelab_core::{Limit, Limits, Puzzle, Solver};
use tilelab_search_kit::parallel;

use crate::{
    CheckOptions, PreparedSolver, Solution, read_ahead::read_ahead, recent_goals::RecentGoals,
};

/// How many batches may wait for a slow board before them.
const WINDOW: usize = 256;
/// Boards that are quicker than this go in batches, or handing them over would take most of the time.
const QUICK_SECONDS: f64 = 0.0002;
const CELLS_PER_BATCH: usize = 5_000;

type Given<Note, Bad> = Result<(Puzzle, Note), Bad>;

/// Puts batches that finish in any order back in the order of the input.
struct Outbox<Line, Emit> {
    /// By the place of their first board.
    waiting: BTreeMap<usize, Vec<Line>>,
    next: usize,
    emit: Emit,
}

impl<Line, Emit: FnMut(Vec<Line>)> Outbox<Line, Emit> {
    fn add(&mut self, first: usize, lines: Vec<Line>) {
        self.waiting.insert(first, lines);
        while let Some(lines) = self.waiting.remove(&self.next) {
            self.next += lines.len();
            (self.emit)(lines);
        }
    }
}

/// Solves each puzzle and hands its `describe`d result to `emit`, in the order of the input and as
/// soon as those before it are out. The caller's note on each puzzle, and bad input, pass through.
///
/// Boards share the threads of `limits`. The first may use them all, since it may be the only one.
/// Input that `may_wait`, as a pipe does, gets a thread of its own, so that no board waits for the next.
///
/// # Errors
/// If the system refuses that thread.
pub fn solve_in_order<Note: Send, Bad: Send, Line: Send>(
    solver: &dyn Solver,
    puzzles: impl Iterator<Item = Given<Note, Bad>> + Send,
    may_wait: bool,
    limits: &Limits,
    describe: impl Fn(Result<(Solution, Note), Bad>) -> Line + Sync,
    emit: impl FnMut(Vec<Line>) + Send,
) -> io::Result<()> {
    let options = CheckOptions { limits: limits.clone(), ..CheckOptions::default() };
    let solvers = RecentGoals::default();
    let solve = |puzzle: Puzzle, place: usize| {
        let slot = solvers.slot(puzzle.goal());
        let (prepared, one_thread) = slot.get_or_init(|| {
            let prepared = PreparedSolver::prepare(solver, puzzle.goal(), &options);
            let one_thread = prepared.limits().with_threads(1);
            (prepared, one_thread)
        });
        prepared.solve(puzzle, if place == 0 { prepared.limits() } else { one_thread })
    };
    let outbox = Mutex::new(Outbox { waiting: BTreeMap::new(), next: 0, emit });
    let caught_up = Condvar::new();
    let deliver = |first: usize, lines: Vec<Line>| {
        let mut outbox = outbox.lock().unwrap_or_else(PoisonError::into_inner);
        outbox.add(first, lines);
        caught_up.notify_all();
        drop(caught_up.wait_while(outbox, |it| it.waiting.len() > WINDOW && it.next < first));
    };
    let are_quick = &AtomicBool::new(false);
    let answer = |(first, batch): (usize, Vec<Given<Note, Bad>>)| {
        let (end, mut lines) = (first + batch.len(), Vec::with_capacity(batch.len()));
        for (place, puzzle) in (first..).zip(batch) {
            let solved = puzzle.map(|(puzzle, note)| (solve(puzzle, place), note));
            let is_slow = solved.as_ref().is_ok_and(|(it, _)| it.seconds > QUICK_SECONDS);
            lines.push(describe(solved));
            if is_slow || place + 1 == end {
                are_quick.store(!is_slow, Relaxed);
                deliver(place + 1 - lines.len(), mem::take(&mut lines));
            }
        }
        if limits.cancel.is_cancelled() { Err(Limit::Cancelled) } else { Ok(()) }
    };

    let cells = |puzzle: &Given<Note, Bad>| {
        puzzle.as_ref().map_or(0, |(puzzle, _)| puzzle.start().shape().cells()).max(9)
    };
    thread::scope(|scope| {
        let mut puzzles: Box<dyn Iterator<Item = _> + Send> = match may_wait {
            true => Box::new(read_ahead(scope, puzzles, cells)?.flatten()),
            false => Box::new(puzzles.fuse()),
        };
        let mut taken = 0;
        let batches = iter::from_fn(move || {
            let most = if are_quick.load(Relaxed) { CELLS_PER_BATCH } else { 1 };
            let (mut batch, mut held) = (Vec::with_capacity(most.div_ceil(9)), 0);
            // A batch waits for its first puzzle only.
            while held < most
                && (held == 0 || !may_wait || puzzles.size_hint().0 > 0)
                && let Some(puzzle) = puzzles.next()
            {
                held += cells(&puzzle);
                batch.push(puzzle);
            }
            taken += batch.len();
            (!batch.is_empty()).then(|| (taken - batch.len(), batch))
        });
        _ = parallel::try_for_each(limits.threads, batches, answer);
        Ok(())
    })
}
