//! A child process that cannot block the harness, flood it or outlive it.

mod group;
mod memory;

use std::{
    io::{self, PipeReader, Read, Write},
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use group::Group;
pub(crate) use group::Scratch;
pub use group::stop_all_programs;
use tilelab_check::printable;
use tilelab_core::{Cancel, MemoryBudget};

use crate::mishap::{Mishap, excerpt};

const STDERR_BYTES_KEPT: usize = 600;
/// The longest wait between two looks at the clock, the memory and the cancel switch.
const POLL: Duration = Duration::from_millis(20);

/// Where a process runs, and what it may take.
#[derive(Clone, Debug)]
pub(crate) struct Surroundings {
    /// With none, it runs in the user's folder, as the user's own command.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) most_memory: u64,
}

impl Surroundings {
    pub(crate) fn new(folder: Option<PathBuf>) -> Surroundings {
        Surroundings { folder, most_memory: MemoryBudget::process().total() }
    }
}

/// The bounds on one wait for output.
pub(crate) struct Patience<'a> {
    pub(crate) time: Duration,
    /// The clock starts once the process reads its input, which it must within this time.
    pub(crate) start_up: Option<Duration>,
    pub(crate) most_output: usize,
    pub(crate) cancel: &'a Cancel,
}

/// Each pipe has a thread, so that no read or write can block past a deadline.
pub(crate) struct Process {
    group: Group,
    input: Option<mpsc::Sender<String>>,
    /// The far end of its input, which shows whether it has read anything yet.
    unread_input: Option<PipeReader>,
    output: mpsc::Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: thread::JoinHandle<()>,
    /// Output that has arrived and was not taken yet.
    pub(crate) unread: Vec<u8>,
    most_memory: u64,
    peak_memory: Option<u64>,
    memory_sampled: Instant,
}

impl Process {
    /// `input` is waiting for it when it starts. With `merges`, its errors are part of its output.
    pub(crate) fn start(
        words: &[String],
        input: &str,
        merges: bool,
        surroundings: &Surroundings,
    ) -> Result<Process, Mishap> {
        Process::spawn(words, input, merges, surroundings)
            .map_err(|error| Mishap::Start(words[0].clone(), error))
    }

    fn spawn(
        words: &[String],
        input: &str,
        merges: bool,
        surroundings: &Surroundings,
    ) -> io::Result<Process> {
        /// Every system's pipe holds this much.
        const PIPE_BYTES: usize = 512;
        let ((stdin, mut to_stdin), (from_stdout, stdout), (from_stderr, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let (first, rest) = input.split_at(input.floor_char_boundary(PIPE_BYTES));
        to_stdin.write_all(first.as_bytes())?;
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(stdin.try_clone()?)
            .stderr(if merges { stdout.try_clone()? } else { stderr })
            .stdout(Stdio::from(stdout));
        if let Some(folder) = &surroundings.folder {
            command.current_dir(folder);
        }
        let group = Group::spawn(&mut command)?;
        #[cfg(target_os = "linux")]
        if surroundings.folder.is_some() {
            limit_file_size(&group.child);
        }

        let (sender, texts) = mpsc::channel::<String>();
        in_background(move || {
            _ = texts.iter().try_for_each(|text| to_stdin.write_all(text.as_bytes()))
        })?;
        _ = sender.send(rest.into());
        let (chunks, output) = mpsc::sync_channel(4);
        in_background(move || {
            read_chunks(from_stdout, |chunk| chunks.send(chunk.to_vec()).is_ok())
        })?;
        let stderr_tail: Arc<Mutex<Vec<u8>>> = Arc::default();
        let tail = Arc::clone(&stderr_tail);
        let stderr_reader = in_background(move || {
            read_chunks(from_stderr, |chunk| {
                let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend_from_slice(chunk);
                let excess = tail.len().saturating_sub(STDERR_BYTES_KEPT);
                tail.drain(..excess);
                true
            });
        })?;
        Ok(Process {
            group,
            input: Some(sender),
            unread_input: rest.is_empty().then_some(stdin),
            output,
            stderr_tail,
            stderr_reader,
            unread: Vec::new(),
            most_memory: surroundings.most_memory,
            peak_memory: None,
            memory_sampled: Instant::now(),
        })
    }

    pub(crate) fn send(&self, text: String) {
        _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether more output arrives within `time`.
    pub(crate) fn receive(&mut self, time: Duration) -> bool {
        self.output.recv_timeout(time).map(|chunk| self.unread.extend(chunk)).is_ok()
    }

    /// Collects output until `is_enough`. Its end is a [`Mishap::Exit`], even if that is a success.
    pub(crate) fn collect(
        &mut self,
        patience: &Patience,
        mut is_enough: impl FnMut(&mut Vec<u8>) -> bool,
    ) -> Result<(), Mishap> {
        let (began, mut received) = (Instant::now(), 0);
        let (mut clock, mut start_up) = (began, patience.start_up);
        loop {
            let left = patience
                .time
                .saturating_add(start_up.unwrap_or_default())
                .saturating_sub(clock.elapsed());
            // Early looks come close together, so that a short run's memory is seen too.
            let arrival =
                self.output.recv_timeout(left.min((began.elapsed() / 8).clamp(POLL / 20, POLL)));
            if start_up.is_some() && self.has_read_input() == Some(true) {
                (clock, start_up) = (Instant::now(), None);
            }
            match arrival {
                _ if patience.cancel.is_cancelled() => return Err(Mishap::Cancelled),
                Ok(chunk) => {
                    received += chunk.len();
                    if self.unread.try_reserve(chunk.len()).is_err()
                        || received > patience.most_output
                    {
                        return Err(Mishap::Flood(excerpt(if self.unread.is_empty() {
                            &chunk
                        } else {
                            &self.unread
                        })));
                    }
                    self.unread.extend(chunk);
                    if is_enough(&mut self.unread) {
                        return Ok(());
                    }
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    return Err(Mishap::Exit(
                        self.exit_status(left.clamp(POLL, Duration::from_secs(5))),
                    ));
                }
                // Its children may hold the pipe open after it has gone.
                Err(mpsc::RecvTimeoutError::Timeout) => _ = self.exit_status(Duration::ZERO),
            }
            if self.memory_sampled.elapsed() >= (began.elapsed() / 8).clamp(POLL / 20, POLL)
                && self.peak_memory() > Some(self.most_memory)
            {
                return Err(Mishap::OutOfMemory(self.most_memory));
            }
            match start_up {
                _ if !left.is_zero() => {}
                Some(_) if self.has_read_input() == Some(false) => {
                    return Err(Mishap::NeverRead(began.elapsed()));
                }
                _ => return Err(Mishap::TimeOut(patience.time)),
            }
        }
    }

    /// `None` where that cannot be seen, and its first board then has all the time for start-up too.
    fn has_read_input(&self) -> Option<bool> {
        let _pipe = self.unread_input.as_ref()?;
        #[cfg(unix)]
        return Some(rustix::io::ioctl_fionread(_pipe).ok()? == 0);
        #[cfg(not(unix))]
        None
    }

    /// The most memory that it has been seen to hold.
    pub(crate) fn peak_memory(&mut self) -> Option<u64> {
        self.peak_memory = self.peak_memory.max(memory::peak_bytes(self.group.child.id()));
        self.memory_sampled = Instant::now();
        self.peak_memory
    }

    pub(crate) fn forget_peak_memory(&mut self) {
        memory::forget_peak(self.group.child.id());
        self.peak_memory = None;
    }

    /// Its exit status, if it exits within `time`. Its own children then go too.
    fn exit_status(&mut self, time: Duration) -> Option<ExitStatus> {
        let mut status = None;
        wait_until(time, || {
            status = self.group.child.try_wait().ok().flatten();
            status.is_some()
        });
        status.inspect(|_| self.group.kill())
    }

    /// Kills it, and returns the end of what it wrote to standard error.
    pub(crate) fn into_stderr_tail(mut self) -> String {
        self.group.kill();
        wait_until(Duration::from_millis(200), || self.stderr_reader.is_finished());
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        let lines: Vec<String> =
            String::from_utf8_lossy(&tail).trim().lines().map(printable).collect();
        lines[lines.len().saturating_sub(6)..].join("\n")
    }
}

/// A submission that writes a file without end must not fill the disk.
#[cfg(target_os = "linux")]
fn limit_file_size(child: &std::process::Child) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let most = Some(256 << 20);
    _ = prlimit(
        Some(Pid::from_child(child)),
        Resource::Fsize,
        Rlimit { current: most, maximum: most },
    );
}

fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().stack_size(256 << 10).spawn(work)
}

fn read_chunks(mut pipe: impl Read, mut keep_going: impl FnMut(&[u8]) -> bool) {
    let mut chunk = [0; 64 << 10];
    while pipe.read(&mut chunk).is_ok_and(|length| length > 0 && keep_going(&chunk[..length])) {}
}

fn wait_until(time: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < time {
        thread::sleep((began.elapsed() / 8).clamp(Duration::from_micros(50), POLL / 2));
    }
}
