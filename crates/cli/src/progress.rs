//! Progress bars, on standard error and only on a terminal.

use std::{
    collections::HashSet,
    io::{IsTerminal, stderr},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tilelab_core::Progress;

use crate::output;

/// A job that is over sooner gets no bar.
const DELAY: Duration = Duration::from_millis(200);

pub(crate) struct Bars {
    is_terminal: bool,
    /// The jobs under way. One may wait on a later one, as a check does on a table, so the last is shown.
    tasks: Mutex<Vec<(String, ProgressBar, Instant)>>,
    warnings_given: Mutex<HashSet<String>>,
}

impl Bars {
    pub(crate) fn new() -> Bars {
        Bars {
            is_terminal: stderr().is_terminal(),
            tasks: Mutex::default(),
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

    fn warn(&self, message: &str) {
        let mut given = self.warnings_given.lock().unwrap_or_else(PoisonError::into_inner);
        if given.insert(message.into()) {
            output::remark(format_args!("warning: {message}"));
        }
    }
}
