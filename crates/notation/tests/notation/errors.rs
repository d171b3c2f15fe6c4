//! The error for each kind of mistake, and the limits.

use crate::{EIGHT, SMALL, assert_reads, read_bytes};
use tilelab_notation::{Reader, only};

#[test]
fn two_readings_are_refused_and_both_named() {
    assert_reads(&[
        ("9 8 6 7 2 5 4 3 0 1", None, &["!1:1 this may be an id, or part of a board"]),
        ("1\n2\n3\n0", None, &["!1:1 this could be a 2x2 or a 4x1 board"]),
        ("1 2/3 0,1 2/0 3", None, &["!1:1 there are two boards on this line"]),
        (
            "2 3\nstarting positions for each tile:\n0\n1\n2\n3\n4\n5\ngoal positions:\n0\n1\n2\n3\n4\n5",
            None,
            &["!1:1 this could be a 2x3 or a 3x2 board"],
        ),
    ]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    assert_reads(&[
        ("1 2 3\n4 5 6\n7 7 0", None, &["!3:3 tile 7 appears twice and tile 8 is missing"]),
        ("1 1 1/2 2 2/3 3 0", None, &["!1:3 tile 1 appears 3 times"]),
        ("1 2 3/4 5 6", None, &["!1:1 the blank is missing, unless it is 6"]),
        ("1 2 3/4 0", None, &["!1:7 the rows are ragged: row 2 has 2 cells"]),
        ("1 2 3 6/4 0 5", None, &["!1:9 the rows are ragged"]),
        ("1 2 3\n4 5 6\n7 8", None, &["!3:1 the rows are ragged"]),
        ("1 2 3\n4 5 0\n7 1 2", None, &["!3:3 tile 1 appears twice"]),
        ("1 2 3 0\n5 6 7 3\n8 9 10 11\n12 13 14 15", None, &["!2:7 tile 3 appears twice"]),
        ("6 7 a\n1 2 3\n4 5 0", None, &["!1:5 \"a\" is not a tile"]),
        ("1 2 3 4 5 6 7 0", None, &["!1:1 8 cells make neither a square nor 2x3"]),
        ("1 2 3/4 0 5.5", None, &["!1:11 \"5.5\" is not a tile"]),
        ("1 2/0 65539", None, &["!1:7 \"65539\" is not a tile"]),
        ("[[1,2,3],[4,0,5]", None, &["!1:1 this [ is never closed"]),
        ("[[1,2,3],[4,0,5}]", None, &["!1:16 this } has no opening bracket"]),
        ("4\n8 6 7\n2 5 4\n3 0 1", None, &["!2:1 the board is 3x3, but its size is given as 4x4"]),
        ("3\n8 6 7 9\n2 5 4\n3 0 1", None, &["!3:1 the rows are ragged: row 2 has 3 cells, not 4"]),
        ("3\n8 6 7\n2 5 4\n3 0 1\nrubbish", None, &["!5:1 this follows the last row"]),
        ("# only\n3\n", None, &["!2:1 a lone cell is not a board"]),
        (
            "123405786\n7 5 1 4 2 0 3",
            None,
            &["1 2 3/4 0 5/7 8 6", "!2:1 this is a 3x3 board that lacks tiles"],
        ),
        (
            "7 5 1 4 2 0 3\n1 2 3 4 0 5 7 8 6",
            None,
            &["!1:1 this is a 3x3 board that lacks tiles", "1 2 3/4 0 5/7 8 6"],
        ),
        ("0,1,2,3 # no header\n0,1,2,2", None, &["0 1/2 3", "!2:7 tile 2 appears twice"]),
        ("5\n123405\n123405", None, &[SMALL, SMALL, "!1:1 the count of cases is 5"]),
        ("1 2 3/4 0 -> first\n123405", None, &["!1:7 the rows are ragged", SMALL]),
        ("a,b,c,d\n1,,2,0", None, &["!2:1 the blank appears twice"]),
        ("t0,t1,t2,t3,t4,t5,t6,t7,moves\n1,2,3,4,5,6,0,7,8", None, &["!2:1 8 cells make neither"]),
        ("4 1/0 #REF!/2 3", None, &["!1:7 \"#REF!\" is not a tile"]),
        ("[0]", None, &["!1:2 a lone cell is not a board"]),
        ("hello", None, &["!1:1 this is not a board"]),
        ("", None, &["!1:1 there is no board"]),
    ]);
    let error = only(Reader::new("a.txt", &b"\n1 2/2\x1b 0"[..])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a.txt:2:5: \"2\\u{1b}\" is not a tile or a blank\n    1 2/2  0\n        ^"
    );
}

#[test]
fn a_bad_board_costs_one_error() {
    let good_and_bad: [(&str, &[&str]); 5] = [
        ("867254301", &["867254311", "86725430", "rubbish", "8672540a1"]),
        (
            "8 6 7 2 5 4 3 0 1",
            &[
                "8 6 7 2 5 4 3 0 0",
                "8 6 7 2 5 4 3 0",
                "8 6 7 two 5 4 3 0 1",
                "1 2 3",
                "8 6 7 2 5 4 3 0 99",
                "1 1 1 1 1 1 1 1 1",
            ],
        ),
        (
            "[[8,6,7],[2,5,4],[3,0,1]]",
            &["[[8,6,7],[2,5,4],[3,0,1]", "[[8,6,7],[2,5],[3,0,1]]", "[]"],
        ),
        (
            "8 6 7\n2 5 4\n3 0 1",
            &[
                "8 6 7\n2 5 4\n3 0 0",
                "8 6 7\n2 5\n3 0 1",
                "1 1 1\n2 2 2\n3 3 0",
                "8 6 7\n2 5 4\n? 0 1",
            ],
        ),
        (
            "3\n8 6 7\n2 5 4\n3 0 1",
            &["3\n8 6 7\n2 5 4", "3\n8 6 7\n2 5 4\n3 0 0", "4\n8 6 7\n2 5 4\n3 0 1"],
        ),
    ];
    for (good, bad) in good_and_bad {
        for (bad, separator) in bad.iter().flat_map(|bad| [(bad, "\n"), (bad, "\n\n")]) {
            // Nothing tells where a faulty grid ends, unless a blank line or a size line does.
            if separator == "\n" && good.starts_with("8 6 7\n") {
                assert_reads(&[(&[good, good, bad, good].join("\n"), None, &[EIGHT, EIGHT, "!"])]);
                continue;
            }
            assert_reads(&[(&[good, bad, good].join(separator), None, &[EIGHT, "!", EIGHT])]);
            if *bad != "rubbish" {
                assert_reads(&[(&[bad, good].join(separator), None, &["!", EIGHT])]);
            }
        }
    }
}

#[test]
fn limits() {
    let cause = |text: String| read_bytes(text.as_bytes(), None).remove(0);
    assert!(cause("999\n1 2\n3 0".into()).contains("over the limit of 65,536 cells"));
    assert!(cause("70000 70000\n1 2 3\n4 5 0".into()).contains("over the limit of 65,536 cells"));
    assert!(cause("1 ".repeat(70_000)).contains("over the limit of 65,536 cells"));
    assert!(cause("[".repeat(100_000)).contains("nested over the limit"));
    assert!(cause(format!("1 2/0 {}", "3".repeat(300))).len() < 100);
    assert!(cause(format!("[{}", "1,\n".repeat(600_000))).contains("limit of 500,000 values"));
    for start in ["[", "[{\"a\":["] {
        let list = format!("{start}{}", format!("1,{:1000}\n", "").repeat(17_000));
        assert!(cause(list).contains("limit of 16 MiB"));
    }
    let long_line = read_bytes(format!("123405\n{}", "1".repeat(17 << 20)).as_bytes(), None);
    assert!(long_line[0] == SMALL && long_line[1].contains("limit of 16 MiB"));
    for endless in [0, b'1'] {
        let entries: Vec<_> = Reader::new("f", std::io::repeat(endless)).collect();
        assert!(matches!(entries[..], [Err(_)]));
    }
}

#[test]
fn where_a_faulty_board_ends() {
    assert_reads(&[
        // Lines with the same tiles are two boards.
        ("8 6 7 2 5 4 3 0 0\n8 6 7 2 5 4 3 1 1", None, &["!1:17", "!2:17"]),
        // The rest of its block is one error, and a doubled row makes no other board.
        ("1 2 3\n4 0 5\n\n1 2 3\n4 0 4\n1 2 3\n4 0 3\n\n123405", None, &[SMALL, "!5:5", SMALL]),
        ("1 2 3\n4 0 5\n4 0 5\n6 7 8", None, &["!3:1"]),
        ("6 7 8\n6 7 8\n1 2 3\n4 0 5", None, &["!2:1"]),
        ("3\n8 6 7\n2 5 4\n2 5 4\n3 0 1\n3\n8 6 7\n2 5 4\n3 0 1", None, &["!4:1", EIGHT]),
        // Its last rows are not taken for a smaller board.
        (
            "6 7 7\n1 2 3\n4 0 5\n8 6 7\n2 5 4\n3 0 1",
            None,
            &[
                "!1:5 tile 7 appears twice and tile 8 is missing, so the rows down to line 6 are not read",
            ],
        ),
        ("1 0 5\n1 0 5\n2 8 4\n3 6 7", None, &["!2:1"]),
        // A faulty cell does not make a list of boards, nor a short start a second board of the goal.
        ("[1, 2, n/a, 0, 5, 5]", None, &["!1:8 \"n/a\" is not a tile"]),
        (
            "2 2\nstarting positions for each tile:\n1\n2\n0\ngoal positions:\n0\n1\n2\n3",
            None,
            &["!2:34 a 2x2 board has 4 cells"],
        ),
        // A word does not end it.
        ("1 2 3 4\n5 6 7 n/a\n9 10 11 12\n13 14 15 0\n867254301", None, &["!2:7", EIGHT]),
        ("1 2 3 4\n5 6 7 8\n9 A B B\nD E F 0\n867254301", None, &["!3:7", EIGHT]),
        // Nor does a last row of one cell, and a short line does not take the board after it.
        ("8 6 7\n2 5 4\n3", None, &["!3:1 the rows are ragged"]),
        ("1,2\n5,9\n,3", None, &["!2:3"]),
        ("5 4 1\n1 2 3 4 0 5", Some("2x3"), &["!1:1", SMALL]),
        ("1 3\n2 5 0\n\n1 2 3\n4 0 5", None, &["!2:3", SMALL]),
        // A list with a fault in its syntax is passed over whole.
        ("[[8,6,7],\n [:,5,4],\n [3,0,1]]\n123405", None, &["!2:3", SMALL]),
        ("[[8,6,7},\n [2,5,4],\n [3,0,1]]\n123405", None, &["!1:8", SMALL]),
        // The first rows of a faulty grid are not taken for a smaller board.
        ("1 2 3\n4 0 5\n6 7 7\n\n8 6 7\n2 5 4\n3 0 1", None, &["!3:5", EIGHT]),
    ]);
}

#[test]
fn what_stands_beside_a_board_is_not_guessed_at() {
    let stray_quote = "id,board,note\n1,123405,\"a\n2,123405,b\n3,123405,\"c\"";
    assert_reads(&[
        ("123405,1\n867254301,31", None, &["!1:1 this is a row of a table with no header"]),
        ("1 2 3 0; 4 5 6 6", None, &["!1:16 tile 6 appears twice"]),
        ("123405,1\n867254301", None, &["!1:8 something follows", EIGHT]),
        ("[([[1,2,3],[4,0,5]], 1)]", None, &[SMALL, "!1:22 a lone cell is not a board"]),
        ("3x2: 1 2 3 0 5 4", Some("3x3"), &["!1:1 the input states the size 3x2, but"]),
        (stray_quote, None, &["!2:1 a quote in this row is not closed", SMALL, SMALL]),
        (&format!("id,board\n1,{}/", "\\".repeat(20_000)), None, &["!2:3"]),
    ]);
}
