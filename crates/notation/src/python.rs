//! Records as Python writes them, put into JSON's words.

use crate::preamble::Mentions;

/// JSON has no `NaN` or `Infinity`, although `json.dumps` writes them. Each is replaced in turn.
const WORDS: [(&str, &str); 10] = [
    ("NaN", "null"),
    ("nan", "null"),
    ("Infinity", "inf"),
    ("-inf", "null"),
    ("inf", "\"inf\""),
    ("None", "null"),
    ("True", "true"),
    ("False", "false"),
    ("(", "["),
    (")", "]"),
];

/// It keeps each line in its place. Comments are left out, but one that speaks of a shape or a goal
/// stays, so that the record is refused.
pub(crate) fn as_json(mut text: &str) -> String {
    let mut json = String::new();
    loop {
        let (code, rest) = text.split_at(text.find(['"', '\'', '#', '/']).unwrap_or(text.len()));
        json += &WORDS.iter().fold(code.to_owned(), |code, (word, own)| code.replace(word, own));
        if rest.starts_with('#') || rest.starts_with("//") {
            let comment;
            (comment, text) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
            json.extend(Mentions::are_in(comment).then_some(comment));
            continue;
        }
        let mut characters = rest.chars();
        let Some(quote @ ('"' | '\'')) = characters.next() else { return json + rest };
        json.push('"');
        loop {
            match characters.next() {
                None => return json,
                Some(end) if end == quote => break,
                Some('"') => json += "\\\"",
                Some('\\') => match characters.next() {
                    Some('\'') => json.push('\''),
                    escaped => json.extend(Some('\\').into_iter().chain(escaped)),
                },
                Some(other) => json.push(other),
            }
        }
        json.push('"');
        text = characters.as_str();
    }
}
