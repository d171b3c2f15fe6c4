//! Progress bars, on standard error and only on a terminal.

use std::{
    collections::HashSet,
    io::{IsTerminal, stderr},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilelab_core::{Progress, units};

use crate::output;

/// A job that is over sooner gets no bar.
const DELAY: Duration = Duration::from_millis(200);

/// A search shows its bound and rate after this long, and then this often.
const SEARCH_DELAY: Duration = Duration::from_secs(1);

pub(crate) struct Bars {
    is_terminal: bool,
    /// The jobs under way. One may wait on a later one, as a check does on a table, so the last is shown.
    tasks: Mutex<Vec<(String, ProgressBar, Instant)>>,
    search: Mutex<Option<SearchLine>>,
    warnings_given: Mutex<HashSet<String>>,
}

/// The line that a long search shows.
struct SearchLine {
    bar: Option<ProgressBar>,
    nodes: u64,
    /// When the line was last brought up to date, and the nodes by then.
    shown: (Instant, u64),
}

impl SearchLine {
    fn add(&mut self, bound: u32, nodes: u64) {
        self.nodes += nodes;
        let elapsed = self.shown.0.elapsed();
        if elapsed >= SEARCH_DELAY {
            let millions = |nodes: f64| units::rounded(nodes / 1e6);
            let (all, rate) = (
                millions(self.nodes as f64),
                millions((self.nodes - self.shown.1) as f64 / elapsed.as_secs_f64()),
            );
            let bar = self.bar.get_or_insert_with(|| {
                ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
            });
            bar.set_message(format!("Searching with a bound of {bound} moves: {all} million nodes, {rate} million per second"));
            bar.tick();
            self.shown = (Instant::now(), self.nodes);
        }
    }
}

impl Bars {
    pub(crate) fn new() -> Bars {
        Bars {
            is_terminal: stderr().is_terminal(),
            tasks: Mutex::default(),
            search: Mutex::default(),
            warnings_given: Mutex::default(),
        }
    }
}

impl Progress for Bars {
    fn update(&self, task: &str, done: u64, total: u64) {
        if !self.is_terminal {
            return;
        }
        let mut tasks = self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        if done >= total {
            return tasks.retain(|(name, ..)| name != task);
        }
        let index = tasks.iter().position(|(name, ..)| name == task).unwrap_or_else(|| {
            let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent}%, {eta} left")
                .expect("a valid template");
            let bar = ProgressBar::hidden()
                .with_style(style.progress_chars("=> "))
                .with_message(task.to_owned());
            tasks.push((
                task.to_owned(),
                bar.with_finish(ProgressFinish::AndClear),
                Instant::now(),
            ));
            tasks.len() - 1
        });
        let is_shown = |(_, _, began): &(_, _, Instant)| began.elapsed() > DELAY;
        let is_last = !tasks[index + 1..].iter().any(is_shown);
        let (bar, should_show) = (&tasks[index].1, is_last && is_shown(&tasks[index]));
        if bar.is_hidden() == should_show {
            bar.set_draw_target(if should_show {
                indicatif::ProgressDrawTarget::stderr()
            } else {
                indicatif::ProgressDrawTarget::hidden()
            });
        }
        bar.set_length(total);
        bar.set_position(done.max(bar.position()));
    }

    fn searched(&self, bound: u32, nodes: u64) {
        // A job with a bar of its own, such as a comparison, has the line already.
        if self.is_terminal && self.tasks.lock().is_ok_and(|tasks| tasks.is_empty()) {
            let mut line = self.search.lock().unwrap_or_else(PoisonError::into_inner);
            line.get_or_insert_with(|| SearchLine {
                bar: None,
                nodes: 0,
                shown: (Instant::now(), 0),
            })
            .add(bound, nodes);
        }
    }

    fn search_ended(&self) {
        *self.search.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn warn(&self, message: &str) {
        let mut given = self.warnings_given.lock().unwrap_or_else(PoisonError::into_inner);
        if given.insert(message.into()) {
            output::remark(format_args!("warning: {message}"));
        }
    }
}
