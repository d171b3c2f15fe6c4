//! From bytes in any common encoding to lines, in bounded memory.

use std::{
    borrow::Cow,
    io::{ErrorKind, Read},
    sync::Arc,
    time::Duration,
};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{
    MAX_LINE_BYTES, ReadError,
    error::{Line, Place},
};

/// Says whether input arrives within the given time.
pub(crate) type Readiness<'a> = Box<dyn FnMut(Duration) -> bool + Send + 'a>;

const CHUNK_BYTES: usize = 64 << 10;
/// How far to look for the end of a line that is too long, before giving up on the input.
const MAX_SKIPPED_BYTES: usize = 16 * MAX_LINE_BYTES;

pub(crate) struct Lines<'a> {
    source: Arc<str>,
    input: Box<dyn Read + Send + 'a>,
    pub(crate) readiness: Option<Readiness<'a>>,
    /// `None` until the first bytes have shown the encoding; then a decoder if it is UTF-16.
    utf16: Option<Option<Decoder>>,
    chunk: Box<[u8]>,
    buffer: Vec<u8>,
    /// How much of `buffer` was handed out already.
    used: usize,
    after_carriage_return: bool,
    ended: bool,
    number: usize,
}

/// A whole file as text: UTF-8 or UTF-16, with or without a byte-order mark, or else Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match utf16_of(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None => decode_8_bit(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)),
    }
}

fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode_8_bit(bytes: &[u8]) -> Cow<'_, str> {
    let latin_1 = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    str::from_utf8(bytes).map_or_else(latin_1, Cow::Borrowed)
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: &str, input: Box<dyn Read + Send + 'a>) -> Lines<'a> {
        Lines {
            source: source.into(),
            input,
            readiness: None,
            utf16: None,
            chunk: vec![0; CHUNK_BYTES].into(),
            buffer: Vec::new(),
            used: 0,
            after_carriage_return: false,
            ended: false,
            number: 0,
        }
    }

    /// Whether more input, or its end, is at hand within `patience`.
    pub(crate) fn is_ready(&mut self, patience: Duration) -> bool {
        self.skip_line_feed();
        self.ended
            || self.used < self.buffer.len()
            || self.readiness.as_mut().is_none_or(|is_ready| is_ready(patience))
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.ended && self.used == self.buffer.len()
    }

    /// The start of the last line read, for errors that have no text to quote.
    pub(crate) fn here(&self) -> Place {
        Place::new(&self.line(String::new()), 0)
    }

    pub(crate) fn next(&mut self) -> Option<Result<Arc<Line>, ReadError>> {
        let (mut scanned, mut skipped) = (0, 0);
        let length = loop {
            self.skip_line_feed();
            let unread = &self.buffer[self.used..];
            match unread[scanned..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0)) {
                Some(end) => break scanned + end,
                None if self.ended && unread.len() + skipped == 0 => return None,
                None if self.ended => break unread.len(),
                None if skipped > MAX_SKIPPED_BYTES => (self.ended, scanned) = (true, 0),
                None if unread.len() > MAX_LINE_BYTES => {
                    (skipped, scanned) = (skipped + unread.len(), 0);
                    self.used = self.buffer.len();
                }
                None => {
                    scanned = unread.len();
                    if let Err(error) = self.fill() {
                        return Some(Err(self.give_up(&format!("cannot read: {error}"))));
                    }
                }
            }
        };
        let (start, ending) = (self.used, self.buffer.get(self.used + length).copied());
        if ending == Some(0) {
            return Some(Err(self.give_up("this is not a text file")));
        }
        self.number += 1;
        self.used += length + usize::from(ending.is_some());
        self.after_carriage_return = ending == Some(b'\r');
        if skipped + length > MAX_LINE_BYTES {
            let cause = format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20);
            return Some(Err(self.here().error(cause)));
        }
        let text = decode_8_bit(&self.buffer[start..start + length]);
        // Joined files keep their byte-order marks, and DOS ended files with Ctrl-Z.
        Some(Ok(self.line(text.trim_matches(['\u{feff}', '\u{1a}']).to_owned())))
    }

    fn line(&self, text: String) -> Arc<Line> {
        Arc::new(Line { source: Arc::clone(&self.source), number: self.number.max(1), text })
    }

    fn give_up(&mut self, cause: &str) -> ReadError {
        (self.ended, self.used, self.number) = (true, self.buffer.len(), self.number + 1);
        self.here().error(cause)
    }

    fn skip_line_feed(&mut self) {
        if self.used < self.buffer.len() && std::mem::take(&mut self.after_carriage_return) {
            self.used += usize::from(self.buffer[self.used] == b'\n');
        }
    }

    fn fill(&mut self) -> std::io::Result<()> {
        self.buffer.drain(..self.used);
        self.used = 0;
        let (mut length, needed) = (0, if self.utf16.is_none() { 2 } else { 1 });
        while length < needed && !self.ended {
            match self.input.read(&mut self.chunk[length..]) {
                Ok(read) => (length, self.ended) = (length + read, read == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let bytes = &self.chunk[..length];
        match self.utf16.get_or_insert_with(|| utf16_of(bytes).map(Encoding::new_decoder)) {
            None => self.buffer.extend_from_slice(bytes),
            Some(decoder) => {
                let mut text = String::with_capacity(2 * length + 16);
                _ = decoder.decode_to_string(bytes, &mut text, self.ended);
                self.buffer.extend_from_slice(text.as_bytes());
            }
        }
        Ok(())
    }
}
