//! Where two readings are possible the board is an error, and each option that it names reads it.

use tilelab_notation::{ReadError, ReadOptions, Reader, in_pairs};

use crate::{EIGHT, SMALL, assert_reads};

fn errors(text: &str, options: &ReadOptions) -> Vec<ReadError> {
    let reader = Reader::new("f", text.as_bytes()).with_options(options.clone());
    match options.pairs {
        true => in_pairs(reader).filter_map(Result::err).collect(),
        false => reader.filter_map(Result::err).collect(),
    }
}

/// Holds every piece of advice that the first error in `text` gives to reading that board.
pub(crate) fn assert_advice_works(text: &str) {
    let Some(error) = errors(text, &ReadOptions::default()).into_iter().next() else { return };
    for advice in &error.advice {
        let mut left = errors(text, &ReadOptions::default().following(advice));
        // That is a fault of the whole file, which is only reported at its first line.
        left.retain(|it| !it.cause.contains("count of cases"));
        assert!(
            left.iter().all(|it| it.line > error.line),
            "{text}\n{error}\n{advice:?}: {left:?}"
        );
    }
}

#[test]
fn each_reading_has_its_option() {
    for (text, readings) in [
        ("1 2 3 4 5 6 7 0", 2),
        ("9 8 6 7 2 5 4 3 0 1", 3),
        ("1 2 3 4 0 5 1", 1),
        ("0 9 8 2 6 7 3 5 1 4", 3),
        ("1\n2\n3\n0", 2),
        ("[[4,1,3,7,2,6,0,5,8]]", 2),
        ("12346875G 12345678G", 1),
        ("3 1 2 3 7 4 6 5 8 0 1 2 3 4 5 6 7 8 0", 1),
        ("1 2/3 0,1 2/0 3", 1),
        ("123455 123450", 1),
        ("1 2 3/4 5 6", 1),
        ("1 2 3/4 hole 5", 1),
        ("Puzzle 3x2\n1 2 3 0 5 4\n1 2 3 0 5 4", 2),
        ("int b[3][2] = {1,2,3,0,5,4};", 2),
        ("r1c1,r1c2,r2c1,r2c2,r3c1,r3c2\n1,2,3,0,5,4", 2),
        ("A1,B1,A2,B2,A3,B3\n1,2,3,0,5,4", 2),
        ("0,1,2,3,4,5\n1,2,3,4,0,5", 2),
        ("0,1,2,3,4,5\t\n1,2,3,4,0,5", 2),
        ("Week 1\n0,1,2,3,4,5\n1,2,3,4,0,5", 1),
        ("# goal: first\n123405", 3),
        ("123405  # goal: 0 1 2/3 4 5", 3),
        ("name,board\nfirst,123405", 2),
        ("board,goal,goal\n123405,012345,123450", 2),
        ("start,state\n123405,412503", 2),
        ("a,412503,first", 2),
        ("412503,LURRD\n123405,R", 1),
        ("\"1 2 3 4 0 5\",1\n\"4 1 2 5 0 3\",5", 1),
        ("Week 1\n[[4,1,3,7,2,6,0,5,8]]", 1),
        ("a,412503,easy\nb,123405,hard", 1),
        ("id,initial_state,board\na,123405,412503", 2),
        (r#"{"start": "412503", "board": "123405"}"#, 2),
        (r#"{"sets": [{"board": "102345", "goal": "first"}]}"#, 2),
        ("id,answer\n1,123405\n2,123405", 1),
        (r#"{"answer": [[1,2,3],[4,0,5]]}"#, 1),
        (r#"{"config": {"goal": "first"}, "board": [1,2,3,4,0,5]}"#, 2),
        (r#"{"easy": [1,2,3,4,0,5], "hard": [4,1,2,5,0,3]}"#, 2),
        (r#"{"boards": [[1,2,3,4,0,5], [4,1,2,5,0,3]]}"#, 2),
        (r#"{"id": 1, "steps": [{"board": "123405"}, {"board": "123450"}]}"#, 2),
        (r#"{"a.b": {"1": "123405", "": "412503"}}"#, 2),
        // Two doubts, which one step must settle together.
        (r#"{"answer": [[1,2,3,4,0,5]]}"#, 2),
        (r#"{"answer": [1,2,3,4,5,6,0,7]}"#, 2),
        (r#"{"answer": "123405", "batch": "first"}"#, 2),
        ("4 1 2 3 4", 1),
        ("start,state,note\n123405,412503,3x2", 4),
        ("# 3x2\n# goal: first\n123405", 6),
        ("0,1,2,3,4,5,6,7\n1,2,3,4,5,6,0,7", 4),
    ] {
        let found = errors(text, &ReadOptions::default());
        assert_eq!(found.first().map(|it| it.advice.len()), Some(readings), "{text}\n{found:?}");
        for advice in &found[0].advice {
            assert_eq!(
                errors(text, &ReadOptions::default().following(advice)),
                [],
                "{text}\n{advice:?}"
            );
        }
    }
}

#[test]
fn no_option_is_advised_that_the_rest_of_the_input_would_refuse() {
    for text in [
        "1 2 3 4 5 6 7 0\n1 2 3 4 5 6 7 8 0",
        "1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 0",
        "1 2 3 4 5 6 7 0 -> 123456780",
        "3\n1 2 3 4 5 6 7 0",
        "size,board\n3,1 2 3 4 5 6 7 0",
        "1 2 3 4 5 6 7 8 0\n9 8 6 7 2 5 4 3 0 1",
        "1 2 3 4 0 5 1\n1 2 3 4 0 5",
    ] {
        let found = errors(text, &ReadOptions::default());
        assert!(found.len() == 1 && found[0].advice.is_empty(), "{text}\n{found:?}");
    }
}

#[test]
fn a_size_line_that_could_be_a_row_is_taken_as_the_rest_of_its_block_allows() {
    let (top, other) = ("4 2\n5 3\n6 0\n1 7\n", "0 1\n3 6\n7 5\n");
    let doubt = ["!1:1 these lines divide"];
    assert_reads(&[
        (&format!("{top}4 2\n4 2\n{other}2 4"), None, &["5 3/6 0/1 7/4 2", "0 1/3 6/7 5/2 4"]),
        (&format!("{top}2 4\n{other}"), None, &["4 2/5 3/6 0/1 7", "2 4/0 1/3 6/7 5"]),
        (&format!("{top}\n4 2\n{other}"), None, &["4 2/5 3/6 0/1 7", "4 2/0 1/3 6/7 5"]),
        ("3 2\n0 1\n3 2\n4 5", None, &["0 1/3 2/4 5"]),
        (&format!("{top}2 4\n7 7"), None, &doubt),
    ]);
    let both = errors(&format!("{top}4 2\n{other}4 2"), &ReadOptions::default());
    assert!(both[0].line == 1 && both[0].cause.contains("in more than one way"));
}

#[test]
fn grids_with_nothing_between_them_are_divided_in_the_only_way_that_works() {
    let easy = "1 0 2\n3 4 5\n6 7 8\n";
    assert_reads(&[
        ("1 2 3\n4 0 5\n8 6 7\n2 5 4\n3 0 1", None, &["!1:1 these lines divide"]),
        ("1 2 3\n4 0 5\n7 6\n0 1\n2 3\n4 5", None, &[SMALL, "7 6/0 1/2 3/4 5"]),
        (&easy.repeat(7), None, &["1 0 2/3 4 5/6 7 8"; 7]),
        ("2\n0 1\n2 3\n4 5\n4 2\n0 1\n5 3", None, &["0 1/2 3/4 5", "4 2/0 1/5 3"]),
        ("2\n1 2\n3 0\n1 2 3\n4 0 5", None, &["1 2/3 0", SMALL]),
        ("3 2\n5 0\n1 4\n\n3 2\n1 2\n3 4\n5 0", None, &["3 2/5 0/1 4", "1 2/3 4/5 0"]),
    ]);
}

#[test]
fn no_board_gets_a_goal_that_may_be_that_of_another() {
    let (misplaced, doubt) = ("!3:1 this goal comes after", "!4:1 its goal, in line 3");
    assert_reads(&[
        ("123405\n123405\ngoal: first\n123405", None, &[SMALL, SMALL, misplaced, doubt]),
        (
            "1 2\n3 0\ngoal:\n1 2\n3 3\n2 1\n0 3\ngoal: first\n123405\ngoal: last",
            None,
            &["!1:1 its goal", "!8:1 this goal follows no", "1 2 3/4 0 5 > last"],
        ),
        (
            "123455\n123405\ngoal: first\n123405\ngoal: last",
            None,
            &["!1:6", "1 2 3/4 0 5 > first", "1 2 3/4 0 5 > last"],
        ),
    ]);
}

#[test]
fn a_count_of_cases_may_stand_above_a_heading_or_a_size() {
    assert_reads(&[
        ("2\nCase 1:\n123405\nCase 2:\n123405", None, &[SMALL, SMALL]),
        ("1\nsize: 3x2\n1 2 3 4 0 5", None, &["1 2/3 4/0 5"]),
        ("3\nStart:\n867254301", None, &[EIGHT, "!1:1 the count of cases is 3"]),
    ]);
}

#[test]
fn digits_with_a_sign_for_the_blank_are_no_date_and_no_two_cells() {
    assert_reads(&[
        ("1928_37465\n19284376.5", Some("2x5"), &["1 9 2 8 0/3 7 4 6 5", "1 9 2 8 4/3 7 6 0 5"]),
        ("451-23", None, &["4 5 1/0 2 3"]),
    ]);
}

#[test]
fn nothing_that_could_be_a_board_or_a_goal_is_dropped() {
    for text in [
        "Easy: 123405 Hard: 413205",
        "1 2 3 4 5 0 [[1,2],[3,0]]",
        "ABCDEFGHIJKLMN_A\nABCDEFGHIJKLMN_O",
        "867 two54 301\n123405",
        "6.5 7.5 8\n1 2 3\n4 0 5",
        "the first is 412/503\n123405",
        "#1 123405\n123405",
        "123405 /* easy\n412503",
        "Goal layout\n012345\nStart layout\n123405",
        "goal = [[0,1,2],[3,4,5]], start = [[1,2,3],[4,0,5]]",
        r#"{"board": "123405", "config": {"target": "012345"}}"#,
        "# goal\n012345\n# start\n123405",
        "Boards that reach the goal:\n012345",
        "goal: first\n123405\ngoal: last",
        r#"{"board": "123405"}  # goal: first"#,
        r#"{"board": [1,2,3,0,5,4]} // 3x2"#,
        "{id: 'a', board: [1,2,3,0,5,4], rows: 3}",
        r#"data = [{"id": "a", "board": [1,2,3,0,5,4], "length": 3}]"#,
    ] {
        assert!(!errors(text, &ReadOptions::default()).is_empty(), "{text}");
    }
}

#[test]
fn clean_files_have_no_error_and_no_note() {
    for text in [
        "N = 3\n123405",
        "AI HW 1\n123405",
        r#"["1 0 2 3/", "123405"]"#,
        "CS 540, homework 2\n123405",
        "Puzzle 3x2\n1 2\n3 0\n5 4",
        "size: 3x2\n[[1,2,3,0,5,4],[1,2,3,4,0,5]]",
        "col1,col2,col3\n1,2,3\n4,0,5",
        "|   |   |   |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 0 | 5 |",
        "| id | board |\n|---|---|\n| a | 123405 |",
        "# Each of these boards can reach the usual goal in a few moves\n123405",
        "# goal: last\n123405\n# 412503",
        "# 5 moves to goal\n412503",
        "Level 1\n123405\nLevel 2\n412503",
        "board,depth,\n123405,1,",
        "413 726 058\n123 456 078",
        "The goal is:\n012345\nStart:\n123405",
        r#"{"board": [1,2,3,4,0,5], "moves": [0,1,2,3]}"#,
        "0,1,2,3,4,5",
        "board,puzzle,tiles\n412503,4 1 2/5 0 3,5 4 1 2 3",
        "{'board': '123405', 'cost': inf, 'bound': -inf}",
        "id, board\na, \"4,1,2,5,0,3\"",
        r#"{"board": "123405", "state": "open", "h": NaN, "f": Infinity} // easy"#,
    ] {
        let reader = Reader::new("f", text.as_bytes()).with_notes(|note| panic!("{text}\n{note}"));
        reader.for_each(|entry| assert!(entry.is_ok(), "{text}\n{entry:?}"));
    }
}

#[test]
fn a_file_that_is_not_utf8_gets_one_note_and_keeps_its_ids_apart_from_others() {
    let mut notes = Vec::new();
    let file = &b"id,board\nJos\xe9,123405\nJos,123405\n\xe8ve,123405"[..];
    let reader = Reader::new("f", file).with_notes(|note| notes.push(note));
    let ids = Vec::from_iter(reader.map(|entry| entry.unwrap().id.unwrap()));
    assert_eq!(ids, ["Jos\u{fffd}", "Jos", "\u{fffd}ve"]);
    assert!(notes.len() == 1 && notes[0].line == 2 && notes[0].cause.contains("not UTF-8"));
}
