//! Asking a program about one board after another, so that a mishap costs that board only.

use std::{
    io::{self, Write},
    process::ExitStatus,
    sync::Arc,
    time::{Duration, Instant},
};

use tilelab_core::{Board, Limit, Limits, Stop, units};
use tilelab_notation::grid_lines;

use crate::process::{Arrival, Process, excerpt};

/// After this many time-outs in a row, if they wasted this much time, the program is not asked again.
const PATIENCE: (usize, Duration) = (3, Duration::from_secs(20));
/// How long to look for a second line after each of a process's first few answers.
const GRACE: Duration = Duration::from_millis(20);
const ANSWERS_WITH_GRACE: usize = 2;

pub(crate) struct Session {
    words: Arc<[String]>,
    process: Option<Process>,
    /// Given by the present process.
    answers: usize,
    time_outs: usize,
    time_wasted: Duration,
}

enum Mishap {
    Start(io::Error),
    Exit(Option<ExitStatus>),
    TimeOut(Duration),
    NoFlush(Duration),
    Stray(String),
    Flood(String),
    Cancelled,
}

impl Session {
    pub(crate) fn new(words: &Arc<[String]>) -> Session {
        Session {
            words: Arc::clone(words),
            process: None,
            answers: 0,
            time_outs: 0,
            time_wasted: Duration::ZERO,
        }
    }

    /// The program's answer, as `read` understands it. After any failure it is started afresh.
    pub(crate) fn ask<T>(
        &mut self,
        start: &Board,
        goal: &Board,
        limits: &Limits,
        read: impl FnOnce(&str) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.time_outs >= PATIENCE.0 && self.time_wasted >= PATIENCE.1 {
            return Err(Stop::NotAsked(format!(
                "having timed out on {} boards in a row",
                self.time_outs
            )));
        }
        let is_once_a_board =
            self.words.iter().any(|word| word.contains("{file}") || word.contains("{board}"));
        let line = if is_once_a_board {
            self.run_once(start, limits)
        } else {
            self.exchange(start, goal, limits)
        };
        (self.time_outs, self.time_wasted) = match line {
            Err(Mishap::TimeOut(time) | Mishap::NoFlush(time)) => {
                (self.time_outs + 1, self.time_wasted + time)
            }
            _ => (0, Duration::ZERO),
        };
        match line.map_err(|mishap| self.describe(mishap)).and_then(|line| read(&line)) {
            Err(Stop::Failed(how)) => {
                let tail = self.process.take().map(Process::into_stderr_tail).unwrap_or_default();
                Err(Stop::Failed(if tail.is_empty() {
                    how
                } else {
                    format!("{how}; its standard error ends:\n{tail}")
                }))
            }
            answer => answer,
        }
    }

    fn describe(&self, mishap: Mishap) -> Stop {
        let after = |time: Duration| units::seconds(time.as_secs_f64());
        Stop::Failed(match mishap {
            Mishap::Cancelled => return Limit::Cancelled.into(),
            Mishap::Start(error) if error.kind() == io::ErrorKind::NotFound => {
                format!("could not start: the program {:?} was not found", self.words[0])
            }
            Mishap::Start(error) => format!("could not start: {error}"),
            Mishap::Exit(Some(status)) if status.success() => "exited without an answer".into(),
            Mishap::Exit(Some(status)) => format!("crashed ({status})"),
            Mishap::Exit(None) => "closed its output without an answer".into(),
            Mishap::TimeOut(time) => format!("timed out: no answer within {}", after(time)),
            Mishap::NoFlush(time) => format!(
                "was silent for {} and answered only when its input closed: flush the output after each line, and do not read ahead",
                after(time)
            ),
            Mishap::Stray(output) => format!(
                "wrote stray output, {output}, where one line is wanted: send anything else to standard error"
            ),
            Mishap::Flood(output) => format!("wrote endless output, which begins {output}"),
        })
    }

    fn exchange(&mut self, start: &Board, goal: &Board, limits: &Limits) -> Result<String, Mishap> {
        if self.process.is_none() {
            (self.process, self.answers) =
                (Some(Process::start(&self.words, None).map_err(Mishap::Start)?), 0);
        }
        let process = self.process.as_mut().expect("it was started above");
        if self.answers > 0 && process.receive(Duration::ZERO) == Arrival::Output {
            return Err(Mishap::Stray(excerpt(&process.unread)));
        }
        let shape = start.shape();
        process.send(format!(
            "{} {} {} {}\n",
            shape.rows(),
            shape.cols(),
            tiles(start, " "),
            tiles(goal, " ")
        ));
        match wait_for(process, start, limits, |process| process.unread.contains(&b'\n')) {
            // A program that answers one board and leaves is merely started again.
            Err(Mishap::Exit(Some(status)))
                if status.success() && self.answers > 0 && process.unread.is_empty() =>
            {
                self.process = None;
                return self.exchange(start, goal, limits);
            }
            Err(Mishap::Exit(Some(status))) if status.success() && !process.unread.is_empty() => {}
            Err(Mishap::TimeOut(time)) => {
                process.close_input();
                let speaks = !process.unread.is_empty()
                    || process.receive(Duration::from_millis(250)) == Arrival::Output;
                let leaves = speaks && process.exit_status(Duration::from_millis(250)).is_some();
                return Err(if leaves { Mishap::NoFlush(time) } else { Mishap::TimeOut(time) });
            }
            other => other?,
        }
        process.receive(if self.answers < ANSWERS_WITH_GRACE { GRACE } else { Duration::ZERO });
        self.answers += 1;
        let output = std::mem::take(&mut process.unread);
        only_line(output.strip_suffix(b"\n").unwrap_or(&output))
    }

    fn run_once(&mut self, start: &Board, limits: &Limits) -> Result<String, Mishap> {
        let needs_file = self.words.iter().any(|word| word.contains("{file}"));
        let file = needs_file.then(|| board_file(start)).transpose().map_err(Mishap::Start)?;
        let path =
            file.as_ref().map(|file| file.to_string_lossy().into_owned()).unwrap_or_default();
        let fill =
            |word: &String| word.replace("{board}", &tiles(start, ",")).replace("{file}", &path);
        let words: Vec<String> = self.words.iter().map(fill).collect();
        let process = self.process.insert(Process::start(&words, file).map_err(Mishap::Start)?);
        process.close_input();
        match wait_for(process, start, limits, |_| false) {
            Err(Mishap::Exit(Some(status))) if status.success() && !process.unread.is_empty() => {
                only_line(process.unread.trim_ascii())
            }
            other => other.map(|()| String::new()),
        }
    }
}

/// Collects output until `is_enough`, or until the program leaves, floods or runs out of time.
fn wait_for(
    process: &mut Process,
    board: &Board,
    limits: &Limits,
    is_enough: impl Fn(&Process) -> bool,
) -> Result<(), Mishap> {
    const POLL: Duration = Duration::from_millis(50);
    // Room for the longest sensible path, written as words.
    let shape = board.shape();
    let most_bytes = (32 * shape.cells() * (shape.rows() + shape.cols())).clamp(4 << 20, 256 << 20);
    let (began, limit) = (Instant::now(), limits.time.unwrap_or(Duration::MAX));
    loop {
        let left = limit.saturating_sub(began.elapsed());
        match process.receive(left.min(POLL)) {
            _ if limits.cancel.is_cancelled() => return Err(Mishap::Cancelled),
            Arrival::Output if is_enough(process) => return Ok(()),
            Arrival::Output if process.unread.len() > most_bytes => {
                return Err(Mishap::Flood(excerpt(&process.unread)));
            }
            Arrival::Closed => {
                return Err(Mishap::Exit(
                    process.exit_status(left.clamp(POLL, Duration::from_secs(5))),
                ));
            }
            _ if left.is_zero() => return Err(Mishap::TimeOut(limit)),
            Arrival::Nothing => _ = process.exit_status(Duration::ZERO),
            Arrival::Output => {}
        }
    }
}

fn only_line(output: &[u8]) -> Result<String, Mishap> {
    match output.contains(&b'\n') {
        true if !output.trim_ascii().contains(&b'\n') => {
            Err(Mishap::Stray(format!("{} and an empty line", excerpt(output))))
        }
        true => Err(Mishap::Stray(excerpt(output))),
        false => Ok(String::from_utf8_lossy(output).into_owned()),
    }
}

fn tiles(board: &Board, separator: &str) -> String {
    board.tiles().iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// A size line and then the grid. A square's size is one number, as in Princeton's files.
fn board_file(board: &Board) -> io::Result<tempfile::TempPath> {
    let (rows, cols) = (board.shape().rows(), board.shape().cols());
    let size = if rows == cols { rows.to_string() } else { format!("{rows} {cols}") };
    let mut file = tempfile::Builder::new().prefix("tilelab-").suffix(".txt").tempfile()?;
    writeln!(file, "{size}\n{}", grid_lines(board, "0").join("\n"))?;
    Ok(file.into_temp_path())
}
