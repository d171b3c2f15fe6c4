//! Input that arrives bit by bit.

use tilelab_notation::{ReadOptions, Reader};

/// Input that has not ended, and panics if the reader would wait on it.
struct Typed<'a>(&'a [u8]);

impl std::io::Read for Typed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        assert!(!self.0.is_empty(), "waited for more input");
        self.0.read(buffer)
    }
}

#[test]
fn typed_input_is_answered_once_its_reading_is_certain() {
    let first = |text: &'static str, size: Option<&str>| {
        let size = size.map(|size| size.parse().unwrap());
        let options = ReadOptions { size, is_typed: true, ..ReadOptions::default() };
        let read = || Reader::new("f", Typed(text.as_bytes())).with_options(options).next();
        std::panic::catch_unwind(|| read().unwrap().is_ok())
    };
    for text in [
        "1 2 3/4 0 5\n",
        "123405\r\n",
        "[[1,2],[3,0]]\n",
        "[1,2,3,0]\n\n",
        "2\n1 2\n3 0\n",
        "2 3\n1 2 3\n4 0 5\n",
        "1 2 3\n4 0 5\n\n",
        "1 2 3 0\n\n",
        "{\n  \"board\": \"123405\"\n}\n",
    ] {
        assert!(matches!(first(text, None), Ok(true)), "{text:?}");
    }
    assert!(matches!(first("1 2 3 0\n", Some("2x2")), Ok(true)));
    assert!(matches!(first("1 0\n3 2\n", Some("2x2")), Ok(true)));
    assert!(first("1 2 3 0\n", None).is_err(), "it may be the first row of a 4x4");
}

/// Gives one byte at a time, so that every line, character and board is cut everywhere.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn how_the_bytes_arrive_changes_nothing() {
    for text in [
        "Übung\r\n2\r\n1 2 3\r\n4 0 5\r\n\r\n8 6 7\r\n2 5 4\r\n3 0 1",
        "\u{feff}id,board\n\n1,\"1 2\n3 0\"\n2,1233\n",
        "goal: first\n1 2 3 4 0 5\nid,board\n",
        "[[1,2],\n[3,0]]\ngoal: first\n123405 → last\n",
    ] {
        let read = |reader: Reader| {
            let puzzles = reader.map(|entry| entry?.puzzle(None));
            puzzles.collect::<Vec<_>>()
        };
        let whole = read(Reader::new("f", text.as_bytes()));
        assert!(whole.len() == 2 && whole[0].is_ok(), "{whole:?}");
        assert_eq!(read(Reader::new("f", Trickle(text.as_bytes()))), whole);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_however_it_arrives() {
    for bytes in [
        &b"PK\x03\x04\x14\0\x06\0\n123405\n"[..],
        b"; a\n(define (problem p)\n",
        b"123405\n\0\0\0\0\n123405",
    ] {
        let causes = |reader: Reader| {
            Vec::from_iter(reader.map(|it| it.err().map(|it| it.cause.to_owned())))
        };
        let whole = causes(Reader::new("f", bytes));
        assert!(whole.last().unwrap().is_some());
        assert_eq!(causes(Reader::new("f", Trickle(bytes))), whole);
    }
}
