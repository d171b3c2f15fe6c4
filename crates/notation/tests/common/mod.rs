//! Reading text, and comparing the result with what is expected.

use tilelab_notation::Reader;

/// Each board as `1 2/3 0`, with `> goal` if one is stated, or `!` and the error's place and cause.
pub(crate) fn read_bytes(bytes: &[u8], size: Option<&str>) -> Vec<String> {
    let reader = Reader::new("f", bytes).sized(size.map(|size| size.parse().unwrap()));
    let describe = |entry: Result<tilelab_notation::Entry, tilelab_notation::ReadError>| match entry
    {
        Ok(entry) => match entry.stated_goal() {
            Some(goal) => format!("{} > {goal}", entry.board()),
            None => entry.board().to_string(),
        },
        Err(error) => format!("!{}:{} {}", error.line(), error.column(), error.cause()),
    };
    reader.map(describe).collect()
}

/// Errors need only begin as expected.
pub(crate) fn assert_reads(cases: &[(&str, Option<&str>, &[&str])]) {
    let matches = |(got, expected): (&String, &&str)| {
        got == expected || (expected.starts_with('!') && got.starts_with(expected))
    };
    let failures: Vec<String> = (cases.iter())
        .map(|(text, size, expected)| (text, expected, read_bytes(text.as_bytes(), *size)))
        .filter(|(_, expected, got)| {
            got.len() != expected.len() || !got.iter().zip(expected.iter()).all(matches)
        })
        .map(|(text, expected, got)| format!("{text:?}\n  expected {expected:?}\n  got {got:?}"))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

pub(crate) const SMALL: &str = "1 2 3/4 0 5";
pub(crate) const EIGHT: &str = "8 6 7/2 5 4/3 0 1";
