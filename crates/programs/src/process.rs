//! A child process that cannot block the harness, flood it or outlive it.

use std::{
    fs,
    io::{self, Read, Write},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempPath;

use tilelab_check::printable;

const STDERR_BYTES_KEPT: usize = 600;

/// The id of each running child, and the board file made for it.
static RUNNING: Mutex<Vec<(u32, Option<PathBuf>)>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<(u32, Option<PathBuf>)>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every outside program and lets no more start. For a process that is about to exit without
/// unwinding, as on Ctrl-C.
pub fn stop_all_programs() {
    let running = running();
    for (id, file) in running.iter() {
        kill_group(*id);
        _ = file.as_ref().map(fs::remove_file);
    }
    std::mem::forget(running);
}

/// Killing only the child would leave its own children running.
#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
}

#[cfg(not(unix))]
fn kill_group(id: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

/// Each pipe has a thread, so that no read or write can block past a deadline.
pub(crate) struct Process {
    child: Child,
    input: Option<mpsc::Sender<String>>,
    output: mpsc::Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: thread::JoinHandle<()>,
    /// Output that has arrived and was not taken yet.
    pub(crate) unread: Vec<u8>,
    _board_file: Option<TempPath>,
}

/// What came of waiting for output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    Output,
    Nothing,
    Closed,
}

impl Process {
    pub(crate) fn start(words: &[String], board_file: Option<TempPath>) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // The threads come first, so that no child is left behind if the system refuses one.
        let (input, lines) = mpsc::channel::<String>();
        let to_writer = on_pipe(move |mut stdin: std::process::ChildStdin| {
            _ = lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        })?;
        let (chunks, output) = mpsc::sync_channel(4);
        let to_reader = on_pipe(move |stdout| {
            read_chunks(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok())
        })?;
        let stderr_tail: Arc<Mutex<Vec<u8>>> = Arc::default();
        let tail = Arc::clone(&stderr_tail);
        let (to_stderr_reader, stderr_reader) = on_pipe(move |stderr| {
            read_chunks(stderr, |chunk| {
                let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend_from_slice(chunk);
                let excess = tail.len().saturating_sub(STDERR_BYTES_KEPT);
                tail.drain(..excess);
                true
            });
        })?;

        let mut running = running();
        let mut child = command.spawn()?;
        running.push((child.id(), board_file.as_ref().map(|file| file.to_path_buf())));
        _ = child.stdin.take().map(|pipe| to_writer.0.send(pipe));
        _ = child.stdout.take().map(|pipe| to_reader.0.send(pipe));
        _ = child.stderr.take().map(|pipe| to_stderr_reader.send(pipe));
        Ok(Process {
            child,
            input: Some(input),
            output,
            stderr_tail,
            stderr_reader,
            unread: Vec::new(),
            _board_file: board_file,
        })
    }

    pub(crate) fn send(&self, line: String) {
        _ = self.input.as_ref().map(|input| input.send(line));
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits up to `patience` for more output.
    pub(crate) fn receive(&mut self, patience: Duration) -> Arrival {
        match self.output.recv_timeout(patience) {
            Ok(chunk) => {
                self.unread.extend(chunk);
                Arrival::Output
            }
            Err(mpsc::RecvTimeoutError::Timeout) => Arrival::Nothing,
            Err(mpsc::RecvTimeoutError::Disconnected) => Arrival::Closed,
        }
    }

    /// Its exit status, if it exits within `patience`. Its own children then go too, which closes
    /// the pipes that they hold.
    pub(crate) fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let mut status = None;
        wait_until(patience, || {
            status = self.child.try_wait().ok().flatten();
            status.is_some()
        });
        status.inspect(|_| kill_group(self.child.id()))
    }

    /// Kills it, and returns the end of what it wrote to standard error.
    pub(crate) fn into_stderr_tail(self) -> String {
        kill_group(self.child.id());
        wait_until(Duration::from_millis(200), || self.stderr_reader.is_finished());
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        let lines: Vec<String> =
            String::from_utf8_lossy(&tail).trim().lines().map(printable).collect();
        lines[lines.len().saturating_sub(6)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill_group(self.child.id());
        _ = self.child.kill();
        _ = self.child.wait();
        running().retain(|(id, _)| *id != self.child.id());
    }
}

/// A thread that does `work` on the pipe that it is sent.
fn on_pipe<Pipe: Send + 'static>(
    work: impl FnOnce(Pipe) + Send + 'static,
) -> io::Result<(mpsc::Sender<Pipe>, thread::JoinHandle<()>)> {
    let (sender, pipe) = mpsc::channel();
    let thread =
        thread::Builder::new().stack_size(256 << 10).spawn(move || _ = pipe.recv().map(work))?;
    Ok((sender, thread))
}

fn read_chunks(mut pipe: impl Read, mut keep_going: impl FnMut(&[u8]) -> bool) {
    let mut chunk = [0; 16 << 10];
    while pipe.read(&mut chunk).is_ok_and(|length| length > 0 && keep_going(&chunk[..length])) {}
}

fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < patience {
        thread::sleep(
            (began.elapsed() / 8).clamp(Duration::from_micros(50), Duration::from_millis(10)),
        );
    }
}

/// The start of some output, quoted.
pub(crate) fn excerpt(output: &[u8]) -> String {
    const BYTES: usize = 80;
    let start = String::from_utf8_lossy(&output[..output.len().min(BYTES)]);
    format!("{:?}{}", start.trim(), if output.len() > BYTES { "..." } else { "" })
}
