//! Input that arrives when it likes: a terminal, or a pipe with or without a name.
//!
//! A thread does the reading, since that is the one way to wait for a limited time on every system.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

#[derive(Clone)]
pub(crate) struct Live(Arc<Mutex<Arrivals>>);

struct Arrivals {
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// Taken from `chunks`, and not yet read to its end.
    next: Option<io::Result<Cursor<Vec<u8>>>>,
}

impl Live {
    pub(crate) fn spawn(mut input: impl Read + Send + 'static) -> Live {
        let (sender, chunks) = mpsc::sync_channel(4);
        let failures = sender.clone();
        let pump = move || {
            loop {
                let mut chunk = vec![0; 64 << 10];
                let read = input.read(&mut chunk).map(|length| chunk[..length].to_vec());
                if read.as_ref().is_ok_and(Vec::is_empty) || sender.send(read).is_err() {
                    return;
                }
            }
        };
        _ = thread::Builder::new().spawn(pump).map_err(|error| failures.send(Err(error)));
        Live(Arc::new(Mutex::new(Arrivals { chunks, next: None })))
    }

    /// Whether more input, or its end, comes within `patience`.
    pub(crate) fn is_ready(&self, patience: Duration) -> bool {
        let mut arrivals = self.arrivals();
        if arrivals.next.is_none() {
            match arrivals.chunks.recv_timeout(patience) {
                Ok(chunk) => arrivals.next = Some(chunk.map(Cursor::new)),
                Err(silence) => return silence == RecvTimeoutError::Disconnected,
            }
        }
        true
    }

    fn arrivals(&self) -> MutexGuard<'_, Arrivals> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Live {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_ready(Duration::MAX);
        let mut arrivals = self.arrivals();
        let Some(mut chunk) = arrivals.next.take().transpose()? else { return Ok(0) };
        let length = chunk.read(buffer)?;
        arrivals.next = (chunk.position() < chunk.get_ref().len() as u64).then_some(Ok(chunk));
        Ok(length)
    }
}
