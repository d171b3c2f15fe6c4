//! Ids and labels, and input in which the caller says what is what.

use tilelab_core::MoveStyle;
use tilelab_notation::{
    Entry, Field, Field::*, ReadError, ReadOptions, Reader, WrittenSolution, only,
};

const BOARD: &str = "4 1 2/5 0 3";

/// Each row as its board or `!cause`, and then its goal, id, labels and unused fields.
fn rows(text: &str, fields: &[(Field, &str)]) -> Vec<String> {
    let fields = fields.iter().map(|&(field, path)| (field, path.to_owned())).collect();
    let options = ReadOptions { fields, keeps_labels: true, ..ReadOptions::default() };
    let describe = |row: Result<Entry, ReadError>| {
        let id = |id: Option<&str>| id.map(|id| format!(" id={id}")).unwrap_or_default();
        let entry = match row {
            Ok(entry) => entry,
            Err(error) => return format!("!{}{}", error.cause, id(error.id.as_deref())),
        };
        let mut line = entry.board.to_string().replace(BOARD, "B");
        line.extend(entry.stated_goal().map(|goal| format!(" > {goal}")));
        line += &id(entry.id.as_deref());
        line.extend(entry.labels.iter().map(|(label, text)| format!(" {}={text}", label.name())));
        line.extend(
            entry.unused_fields.iter().flat_map(|it| it.iter()).map(|name| format!(" -{name}")),
        );
        line
    };
    Reader::new("f", text.as_bytes()).with_options(options).map(describe).collect()
}

type Sample<'a> = (&'a str, &'a [(Field, &'a str)], &'a [&'a str]);

/// Errors need only begin as expected.
fn assert_rows(samples: &[Sample]) {
    let mut failures = Vec::new();
    for (text, fields, expected) in samples {
        let got = rows(text, fields);
        let is_right = |(got, expected): (&String, &&str)| {
            got == expected || (expected.starts_with('!') && got.starts_with(expected))
        };
        if got.len() != expected.len() || !got.iter().zip(*expected).all(is_right) {
            failures.push(format!("{text}\n  expected {expected:?}\n  got {got:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_field_that_bears_the_name_of_a_role_needs_no_option() {
    assert_rows(&[
        ("ID,board,Next Move,note\na 1,412503,L,x", &[], &["B id=a 1 next_move=L -note"]),
        ("board;moves\n412503;\"L\nU\"", &[], &["B moves=L\nU"]),
        ("id,a,b,c,d,e,f,solvable\n7,4,1,2,5,0,3,1", &[], &["B id=7 solvable=1"]),
        (
            r#"{"id":7,"board":"412503","moves":["left","up"],"length":null,"x":1}"#,
            &[],
            &[r#"B id=7 moves=["left","up"] -x"#],
        ),
        (
            r#"{"id":"\u00e9 \"a\"","board":"412503","moves":"L -> U"}"#,
            &[],
            &["B id=é \"a\" moves=L -> U"],
        ),
        (r#"{"id":"null","board":"412503"}"#, &[], &["B id=null"]),
        (r#"{"id":null,"board":"412503"}"#, &[], &["B"]),
        (
            "id,board\n#1,412503\n# a comment\n\" 'a' \",412503\nnull,412503",
            &[],
            &["B id=#1", "B id= 'a' ", "B id=null"],
        ),
        (
            r#"{"meta":{"by":"me"},"rows":[{"id":1,"board":"412503"},{"id":2,"board":"412503"}]}"#,
            &[],
            &["!no field is named as the board"],
        ),
        ("17 4 1 2 5 0 3\n18. 4 1 2/5 0 3", &[], &["B id=17", "B id=18"]),
        (
            "id,board\n1\n2,412553\n3,412503",
            &[],
            &[
                "!the board is empty id=1",
                "!tile 5 appears twice and the blank is missing id=2",
                "B id=3",
            ],
        ),
        (
            r#"{"q":[[4,1,2],[5,0,3]],"a":[[1,2,3],[4,5,0]],"length":5}"#,
            &[],
            &["!no field is named as the board"],
        ),
    ]);
}

#[test]
fn a_field_is_named_by_name_by_path_or_by_number() {
    let prompt = &[(Board, "prompt")];
    assert_rows(&[
        ("Week 3\nprompt,board\n412503,123450", prompt, &["B -board"]),
        ("prompt\n412503", prompt, &["B"]),
        ("prompt,x\n\"Solve:\n4 1 2\n5 0 3\nWhat comes next?\",1", prompt, &["B -x"]),
        (r#"{"prompt":"Start:\n4 1 2\n5 0 3\nGoal:\n0 1 2\n3 4 5"}"#, prompt, &["B > 0 1 2/3 4 5"]),
        (
            r#"{"prompt":"4 1 2\n5 0 3\n\n1 2 3\n4 5 0"}"#,
            prompt,
            &["!one board is wanted in this field"],
        ),
        (r#"{"prompt":"{\"board\": [[4,1,2],[5,0,3]]}"}"#, prompt, &["B"]),
        (r#"{"data":[{"prompt":"412503"},{"x":1}]}"#, prompt, &["!this row has no \"prompt\""]),
        (
            "m,n\n\"{\"\"q\"\": [4,1,2,5,0,3], \"\"d\"\": 5}\",a",
            &[(Board, "m.q"), (Length, "m.d"), (Id, "n")],
            &["B id=a length=5"],
        ),
        (
            r#"{"a.b":{"c":["412503","first"]}}"#,
            &[(Board, "a.b.c.1"), (Goal, "a.b.c.2")],
            &["B > first"],
        ),
        (
            "a,412503,5\na,412503,5",
            &[(Board, "2"), (Length, "3")],
            &["B length=5 -1", "B length=5 -1"],
        ),
        ("id,x,length\n1,412503,5", &[(Board, "2")], &["B id=1 length=5"]),
        ("[[4,1,2],[5,0,3]]\t5", &[(Board, "1"), (Length, "2")], &["B length=5"]),
        (
            r#"[{"a":"412503","b":5},{"a":"412503","b":6}]"#,
            &[(Board, "1"), (Length, "2")],
            &["B length=5", "B length=6"],
        ),
        ("board,moves\n412503,5", &[(Length, "moves")], &["B length=5"]),
        ("board,length,goal\n412503,9,win", &[(Length, ""), (Goal, "")], &["B -length -goal"]),
    ]);
}

#[test]
fn a_name_that_is_not_there_is_an_error() {
    assert_rows(&[
        ("id,board\n1,412503\n2,412503", &[(Goal, "end")], &["!there is no column \"end\""]),
        ("412503", &[(Board, "2")], &["!there is no column \"2\""]),
        (r#"{"id":2,"steps":[{"tile":5},{"tile":4}]}"#, &[], &["!no field is named"]),
        (r#"{"board":"412503"}"#, &[(Goal, "to")], &["!this row has no \"to\""]),
        (r#"{"board":"412503"}"#, &[(Id, "name")], &["!this row has no \"name\""]),
        ("[[4,1,2],[5,0,3]]", &[(Id, "name")], &["!there is no column"]),
    ]);
}

#[test]
fn a_row_that_is_cut_short_anywhere_costs_only_itself_or_its_list() {
    let row = r#"{"id": "a", "board": [[4, 1, 2], [5, 0, 3]], "moves": ["L"]}"#;
    for length in 2..row.len() {
        let cut = &row[..length];
        let got = rows(&format!("{row}\n{cut}\n{row}"), &[]);
        assert!(got.len() == 3 && got[1].starts_with('!') && got[2] == got[0], "{cut}\n{got:?}");
        let got = rows(&format!("[\n  {row},\n  {cut},\n  {row}\n]"), &[]);
        assert!(got.len() == 1 && got[0].contains("not a valid JSON"), "{got:?}");
    }
}

#[test]
fn a_json_list_gives_a_row_for_each_object() {
    let row = format!(r#"{{"board": [4,1,2,5,0,3], "x": "}}]\"{}"}}"#, "-".repeat(5000));
    assert_eq!(rows(&format!("[{}]", vec![row; 1000].join(", ")), &[]), ["B -x"; 1000]);
    let pretty = "[\n  {\n    \"board\": [\n      4,1,2,5,0,3\n    ]\n  },\n  {\n    \"board\": 412503\n  }\n]";
    let lines = Reader::new("f", pretty.as_bytes()).map(|row| row.unwrap().line);
    assert_eq!(Vec::from_iter(lines), [2, 7]);
    assert_rows(&[
        (pretty.trim_end_matches(']'), &[], &["!this is not a valid JSON record (EOF"]),
        ("[\n[4,1,2],\n[5,0,3]]", &[], &["B"]),
    ]);
}

#[test]
fn a_named_blank() {
    let entry = |text: &str, blank: &str| {
        let options = ReadOptions { blank: Some(blank.into()), ..ReadOptions::default() };
        only(Reader::new("f", text.as_bytes()).with_options(options))
    };
    for (text, blank, start, goal) in [
        ("1 2 6/4 5 3/7 8 9", "3", "1 2 5/3 4 0/6 7 8", "1 2 0/3 4 5/6 7 8"),
        ("4 1 2\n5 6 3", "6", BOARD, "1 2 3/4 5 0"),
        ("[3,0,1,4,5,2]", "5", BOARD, "1 2 3/4 5 0"),
        ("3 0 1\n4 -1 2", "-1", BOARD, "1 2 3/4 5 0"),
        ("4 1 2\n5 # 3 // #", "#", BOARD, "1 2 3/4 5 0"),
        ("[[4,1,2],[5,#,3]]", "#", BOARD, "1 2 3/4 5 0"),
        ("4 1 2\n5 Empty 3", "empty", BOARD, "1 2 3/4 5 0"),
        ("412503", "0", BOARD, "1 2 3/4 5 0"),
    ] {
        let puzzle = entry(text, blank).and_then(|entry| entry.puzzle(None)).unwrap();
        assert_eq!(
            [puzzle.start(), puzzle.goal()].map(ToString::to_string),
            [start, goal],
            "{text}"
        );
    }
    for (text, blank) in [("4 1 2/5 ? 3", "b"), ("4 1 2/5 _ 3", "3"), ("4 1 3/5 6 3", "3")] {
        assert!(entry(text, blank).is_err(), "{text}");
    }
    let entry = entry("1 2 6/4 5 3/7 8 9", "3").unwrap();
    let (numbering, start) = (entry.numbering, &entry.board);
    let solution = numbering.read(WrittenSolution::read("6 2 5", start).unwrap());
    let (moves, fault) = solution.play(start, MoveStyle::Numbers);
    assert_eq!((&*MoveStyle::Blank.write(start, &moves), fault), ("ULD", None));
    assert_eq!(numbering.write(MoveStyle::Numbers, start, &moves), "6 2 5");
}

#[test]
fn records_as_python_prints_them_keep_every_field() {
    let record = r#"{'id': "it's (None) #1", 'board': (1,2,3,0,5,4), 'rows': 3, 'solvable': True, 'moves': 'a "b" \'c\'', 'length': None}"#;
    for text in [record.into(), format!("[{record},\n {record}]"), record.replace(", '", ",\n '")] {
        let options = ReadOptions { keeps_labels: true, ..ReadOptions::default() };
        let entry =
            Reader::new("f", text.as_bytes()).with_options(options).last().unwrap().unwrap();
        assert_eq!(entry.id.as_deref(), Some("it's (None) #1"));
        assert_eq!(entry.board.to_string(), "1 2/3 0/5 4");
        let labels = [(Field::Solvable, "true".into()), (Field::Moves, r#"a "b" 'c'"#.into())];
        assert_eq!(entry.labels, labels);
    }
}
