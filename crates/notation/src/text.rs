//! From bytes to lines, in bounded memory.

use std::{
    borrow::Cow,
    collections::VecDeque,
    io::{self, BufRead, BufReader, ErrorKind, Read},
    sync::Arc,
};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{
    MAX_LINE_BYTES,
    error::{Line, Place, ReadError},
};

const CHUNK_BYTES: usize = 16 << 10;

/// A whole file as text: UTF-8, or UTF-16 after its byte-order mark. Any other byte becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// How the input stands, beyond the lines that have been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flow {
    Flowing,
    /// Nothing more is at hand just now.
    Idle,
    /// Nothing has come for longer than the gaps in something that is pasted or piped.
    Paused,
    Ended,
}

/// A parser cannot decide until more input has come, or until the [`Flow`] is further on.
pub(crate) struct NeedsMore;

/// The lines that have been read and not yet parsed.
pub(crate) struct Lines {
    pub(crate) queue: VecDeque<Result<Arc<Line>, ReadError>>,
    pub(crate) flow: Flow,
}

type Raw<'a> = BufReader<Box<dyn Read + Send + 'a>>;

pub(crate) struct Source<'a> {
    name: Arc<str>,
    /// Until its first bytes have been looked at.
    raw: Option<Raw<'a>>,
    text: Option<DecodeReaderBytes<Raw<'a>, Vec<u8>>>,
    chunk: Box<[u8]>,
    /// The start of a line whose end has not come yet, and how long that line is so far.
    partial: (Vec<u8>, usize),
    after_carriage_return: bool,
    number: usize,
    /// Whether input may be waiting in a buffer here, where its source cannot see it.
    pub(crate) may_have_more: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn new(name: &str, input: Box<dyn Read + Send + 'a>) -> Source<'a> {
        let (raw, chunk) =
            (Some(BufReader::with_capacity(4 << 10, input)), vec![0; CHUNK_BYTES].into());
        Source {
            name: name.into(),
            raw,
            text: None,
            chunk,
            partial: (Vec::new(), 0),
            after_carriage_return: false,
            number: 0,
            may_have_more: false,
        }
    }

    /// The start of the last line, for errors that have no text to quote.
    pub(crate) fn here(&self) -> Place {
        Place::new(&self.line(String::new()), 0)
    }

    /// Adds whatever lines one read completes.
    pub(crate) fn read_into(&mut self, lines: &mut Lines) {
        lines.flow = Flow::Flowing;
        match self.read_chunk() {
            Ok(0) => {
                lines.queue.extend((self.partial.1 > 0).then(|| self.end_line()));
                lines.flow = Flow::Ended;
            }
            Ok(length) => self.split(length, lines),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.give_up(&error.to_string(), lines),
        }
    }

    fn read_chunk(&mut self) -> io::Result<usize> {
        let mut first_bytes = 0;
        if let Some(raw) = &mut self.raw {
            first_bytes = raw.fill_buf()?.len();
            foreign_format(raw.buffer()).map_or(Ok(()), |what| Err(io::Error::other(what)))?;
            let builder =
                || DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).clone();
            self.text = self.raw.take().map(|raw| builder().build(raw));
        }
        // The decoder first hands over only the three bytes that it looked at for a byte-order mark.
        self.may_have_more = first_bytes > 3;
        self.text.as_mut().map_or(Ok(0), |text| text.read(&mut self.chunk))
    }

    fn split(&mut self, length: usize, lines: &mut Lines) {
        let chunk = std::mem::take(&mut self.chunk);
        for piece in chunk[..length].split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let (text, ending) = piece.split_at(
                piece.len() - usize::from(matches!(piece[piece.len() - 1], b'\n' | b'\r')),
            );
            // NUL is no symbol and no separator, but text never has a run of them.
            if text.windows(4).any(|bytes| bytes == [0; 4]) {
                return self.give_up("this is not a text file", lines);
            }
            self.partial.1 += text.len();
            if self.partial.1 > 16 * MAX_LINE_BYTES {
                return self.give_up(&too_long(), lines);
            } else if self.partial.1 <= MAX_LINE_BYTES {
                self.partial.0.extend(text.iter().filter(|&&byte| byte != 0));
            }
            let ends_crlf =
                self.after_carriage_return && ending == b"\n" && self.partial.0.is_empty();
            if !ending.is_empty() {
                lines.queue.extend((!ends_crlf).then(|| self.end_line()));
                self.after_carriage_return = ending == b"\r";
            }
        }
        self.chunk = chunk;
    }

    fn end_line(&mut self) -> Result<Arc<Line>, ReadError> {
        self.number += 1;
        // Joined files keep their byte-order marks, and DOS ended files with Ctrl-Z.
        let text = String::from_utf8_lossy(&self.partial.0)
            .trim_matches(['\u{feff}', '\u{1a}'])
            .to_owned();
        self.partial.0.clear();
        match std::mem::take(&mut self.partial.1) > MAX_LINE_BYTES {
            true => Err(self.here().error(too_long())),
            false => Ok(self.line(text)),
        }
    }

    fn line(&self, text: String) -> Arc<Line> {
        Arc::new(Line { source: Arc::clone(&self.name), number: self.number.max(1), text })
    }

    fn give_up(&mut self, cause: &str, lines: &mut Lines) {
        self.number += 1;
        lines.queue.push_back(Err(self.here().error(cause)));
        lines.flow = Flow::Ended;
    }
}

fn too_long() -> String {
    format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20)
}

/// What to say about a file in a format that is not read, going by its first bytes.
fn foreign_format(start: &[u8]) -> Option<String> {
    let text = decode(start);
    let code = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    if code.is_some_and(|line| line.to_lowercase().replace(' ', "").starts_with("(define")) {
        return Some("this is PDDL, which is not read: write the tiles of its initial state as rows, such as 1 2 3/4 0 5".into());
    }
    // Some signatures are only two letters, which a title could begin with.
    let is_binary = start.iter().any(|&byte| byte < 9);
    let kind = infer::get(start).filter(|kind| is_binary || kind.extension() == "pdf")?;
    Some(match (kind.matcher_type(), kind.extension()) {
        (infer::MatcherType::Image, ending) => format!("this is an image ({ending}), which is not read: type the board as text"),
        (_, "zip") => "this is a zip archive, as an xlsx workbook is, and is not read: unpack it, or save the sheet as CSV".into(),
        (_, ending) => format!("this is a file in {ending} format, which is not read: save it as CSV or as plain text"),
    })
}
