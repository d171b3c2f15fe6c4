//! The ways in which a program fails to answer, and their messages.

use std::{io, process::ExitStatus, time::Duration};

use tilelab_check::printable;
use tilelab_core::{Breakdown, units};

use crate::process::waiting_limit;

#[derive(Debug)]
pub(crate) enum Mishap {
    /// The compiler's errors, or why it was not even run.
    Build(String),
    Start(String, io::Error),
    /// It did not read its first board in this time.
    NeverRead(Duration),
    Exit(Option<ExitStatus>),
    /// A driver caught this.
    Threw(String),
    TimeOut(Duration),
    /// It slept or waited for longer than this time limit allows.
    Idle(Duration),
    NoFlush(Duration),
    OutOfMemory(u64),
    /// The file that should hold its answer.
    NoFile(String),
    Stray(String),
    Flood(String),
    /// What it wrote, and what was wanted.
    Unreadable(String, String),
    /// A solution that contradicts itself or the board, from a program that is in good order.
    Wrong(Breakdown, String),
    Unsupported,
    Cancelled,
}

impl Mishap {
    /// `None` if the mishap is no fault.
    pub(crate) fn breakdown(&self) -> Option<Breakdown> {
        Some(match self {
            Mishap::Build(_) | Mishap::Start(..) => Breakdown::NoStart,
            Mishap::Exit(_) | Mishap::Threw(_) => Breakdown::Crash,
            Mishap::NeverRead(_) | Mishap::TimeOut(_) | Mishap::Idle(_) | Mishap::NoFlush(_) => {
                Breakdown::TimeOut
            }
            Mishap::OutOfMemory(_) => Breakdown::OutOfMemory,
            Mishap::NoFile(_) | Mishap::Stray(_) | Mishap::Flood(_) | Mishap::Unreadable(..) => {
                Breakdown::Unreadable
            }
            Mishap::Wrong(kind, _) => *kind,
            Mishap::Unsupported | Mishap::Cancelled => return None,
        })
    }

    /// Whether it ran out of time in a way that another try might not repeat.
    pub(crate) fn is_time_out(&self) -> bool {
        matches!(self, Mishap::NeverRead(_) | Mishap::TimeOut(_) | Mishap::Idle(_))
    }

    /// Whether the system refused to start it, or killed it, as it does when memory runs out.
    pub(crate) fn may_be_the_machines(&self) -> bool {
        match self {
            Mishap::Start(_, error) => error.kind() != io::ErrorKind::NotFound,
            #[cfg(unix)]
            Mishap::Exit(Some(status)) => {
                let killed = rustix::process::Signal::KILL.as_raw();
                std::os::unix::process::ExitStatusExt::signal(status) == Some(killed)
            }
            _ => false,
        }
    }

    /// What the program did, to follow its name.
    pub(crate) fn message(&self) -> String {
        let after = |time: &Duration| units::seconds(time.as_secs_f64());
        match self {
            Mishap::Build(errors) => format!("does not build:\n{errors}"),
            Mishap::Start(program, error) if error.kind() == io::ErrorKind::NotFound => {
                format!("could not start: the program {program:?} was not found")
            }
            Mishap::Start(_, error) => format!("could not start: {error}"),
            Mishap::NeverRead(time) => {
                format!("timed out: it had not read its board after {} of start-up", after(time))
            }
            Mishap::Exit(Some(status)) if status.success() => "exited without an answer".into(),
            Mishap::Exit(Some(status)) => {
                // Whether a core is dumped is a setting of the machine.
                format!("crashed ({})", status.to_string().replace(" (core dumped)", ""))
            }
            Mishap::Exit(None) => "closed its output without an answer".into(),
            Mishap::Threw(error) => format!("crashed with {error}"),
            Mishap::TimeOut(time) => {
                format!("timed out: no answer within {} of processor time", after(time))
            }
            Mishap::Idle(time) => format!(
                "timed out: no answer within {}, nor after {} of sleeping or waiting",
                after(time),
                after(&waiting_limit(*time))
            ),
            Mishap::NoFlush(time) => format!(
                "was silent for {} and answered only when its input closed: flush the output after each line, and do not read ahead",
                after(&waiting_limit(*time))
            ),
            Mishap::OutOfMemory(bytes) => format!(
                "was stopped for taking more than {} of memory",
                units::bytes(*bytes as f64)
            ),
            Mishap::NoFile(name) => format!("exited without writing {name}"),
            Mishap::Stray(output) => format!(
                "wrote stray output, {output}, where one line is wanted: send anything else to standard error"
            ),
            Mishap::Flood(output) => format!("wrote endless output, which begins {output}"),
            Mishap::Unreadable(output, wanted) => {
                format!("gave an unreadable answer, {output}, which is not {wanted}")
            }
            Mishap::Wrong(_, how) => how.clone(),
            Mishap::Unsupported => "does not take this board".into(),
            Mishap::Cancelled => "was cancelled".into(),
        }
    }
}

/// Lines of a program's or a compiler's, each cut short and fit to print.
pub(crate) fn shown<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let lines = lines.into_iter().map(|line| printable(&line[..line.floor_char_boundary(300)]));
    lines.collect::<Vec<_>>().join("\n")
}

/// The start of some output, quoted.
pub(crate) fn excerpt(output: &[u8]) -> String {
    const BYTES: usize = 80;
    let start = String::from_utf8_lossy(&output[..output.len().min(BYTES)]);
    format!("{:?}{}", start.trim(), if output.len() > BYTES { "..." } else { "" })
}
