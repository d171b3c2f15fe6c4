//! `verify --dataset`, `--pattern`, and the hints for a grid that is drawn the wrong way round.

use serde_json::{Value, json};
use tilelab::{Board, Goal, Limits, Move, Search, Shuffler, Solver};

use crate::Sandbox;

fn checked(rows: &str, options: &str) -> (i32, Value) {
    let run = Sandbox::new().feed(&format!("verify --dataset - --format json {options}"), rows);
    (run.code, run.json())
}

#[test]
fn each_label_is_held_to_the_truth() {
    let rows = [
        ("412503,true,5,LURRD,left", ""),
        ("412503,1.0,5.0,5 4 1 2 3,5", ""),
        ("412503,,,LRLURRD,NA", ""),
        ("123450,yes,0,,", ""),
        ("213450,false,-1,,", ""),
        ("213450,,,unsolvable,", ""),
        ("123045,,,NA,R", ""),
        ("412503,false,,,", "solvable says that the board is unsolvable"),
        ("213450,TRUE,,,", "solvable says that the board can be solved"),
        ("213450,,,,", "unsolvable, and no label says so"),
        ("213450,,4,,", "length is 4, but the board is unsolvable"),
        ("412503,,-1,,", "length says that the board is unsolvable"),
        ("412503,,7,LRLURRD,L", "length is 7, but a shortest path has 5 moves"),
        ("412503,,,LUU,L", "move 3 is illegal"),
        ("412503,,,LU,L", "does not reach the goal"),
        ("412503,,,,L", "moves is empty"),
        ("412503,,,5,L", "if it is a number of moves"),
        ("412503,,,NA,R", "leads away from the goal: from 5 to 6"),
        ("412503,,,NA,D", "off the board"),
        ("412503,,,NA,", "next_move is empty"),
        ("123450,,,,U", "already solved"),
        ("412503,maybe,,NA,L", "neither true nor false"),
        ("412503,,4.5,NA,L", "no number of moves"),
        ("412503,,,fly,L", "is not a move"),
        ("412553,true,5,LURRD,L", "tile 5 appears twice"),
    ];
    let lines = rows.iter().enumerate().map(|(id, (row, _))| format!("r{id},{row}\n"));
    let (code, found) = checked(
        &format!("id,board,solvable,length,moves,next_move\n{}", String::from_iter(lines)),
        "",
    );
    let expected = Vec::from_iter(rows.iter().enumerate().filter(|(_, row)| !row.1.is_empty()));
    let failures = found["failures"].as_array().unwrap();
    assert_eq!(failures.len(), expected.len(), "{failures:#?}");
    for (failure, (id, (_, cause))) in failures.iter().zip(&expected) {
        assert_eq!((&failure["id"], &failure["line"]), (&json!(format!("r{id}")), &json!(id + 2)));
        assert!(failure["cause"].as_str().unwrap().contains(cause), "{failure}");
    }
    let counts = ["rows", "wrong", "unreadable", "unsolvable", "solved", "duplicates"]
        .map(|it| found[it].as_u64().unwrap());
    assert_eq!((code, &found["ok"], counts), (1, &json!(false), [25, 18, 4, 5, 2, 20]));
    assert_eq!(found["diagnosis"], Value::Null);
}

#[test]
fn either_of_two_best_moves_is_right() {
    // The hardest 2x2 board is half way round a cycle.
    let (code, found) =
        checked("board,next_move\n0 3/2 1,R\n0 3/2 1,down\n0 3/2 1,\"['R','D']\"", "");
    assert_eq!((code, &found["depths"][0]["best_moves"]), (0, &json!(3)));
}

#[test]
fn the_summary_and_the_files_count_every_row() {
    let sandbox = Sandbox::new();
    let row =
        |id: &str, moves: &str| json!({"id": id, "board": "412503", "moves": moves, "by": "me"});
    sandbox.write(
        "set.json",
        &json!([row("=a", "LURRD"), row("b", "LRLURRD"), row("c", "L"), row("d", "")]).to_string(),
    );
    let run = sandbox.run("verify --dataset set.json --csv out/v.csv --json v.jsonl");
    assert_eq!(
        run.out,
        "id c (line 1): in moves, the path is legal, but after 1 move it does not reach the goal\n\
         id d (line 1): moves is empty, but the board is not solved\n\n\
         depth  boards       valid    shortest\n    5       4  50.0% of 4  25.0% of 4\n\n\
         Boards: 0 unsolvable, 0 already solved, 3 duplicates.\nLabels: moves in 3 rows.\nNot used: by.\n\
         To check a column, add --field ROLE=NAME. The roles are solvable, length, moves, next_move.\n\
         4 rows, of which 2 are wrong.\n"
    );
    assert!(sandbox.read("out/v.csv").starts_with(
        "row,line,id,board,goal,status,solvable,depth,valid,shortest,best_move,duplicate_of,cause\n\
         1,1,'=a,4 1 2/5 0 3,1 2 3/4 5 0,right,true,5,true,true,,,\n\
         2,1,b,4 1 2/5 0 3,1 2 3/4 5 0,right,true,5,true,false,,1,\n3,"
    ));
    let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].clone();
    assert_eq!(
        Vec::from_iter(sandbox.read("v.jsonl").lines().map(status)),
        ["right", "right", "wrong", "wrong"]
    );

    sandbox.write("named.csv", "board,solvable,optimal_length\n412503,true,7\n");
    sandbox
        .write("columns.json", r#"{"board":{"0":"412503","1":"123405"},"length":{"0":5,"1":1}}"#);
    sandbox.write("plain", "412503\n213450\n");
    sandbox.expect(&[
        ("verify --dataset named.csv", 0, "1 row, and every label that was checked is right."),
        ("verify --dataset columns.json", 2, "orient=\"records\""),
        ("verify --dataset plain", 1, "row 2 (line 2): the board is unsolvable"),
        ("verify --dataset set.json --csv set.json", 2, "named twice"),
        ("verify --dataset set.json --field length=depth", 2, "no row has it"),
        (
            "verify --dataset set.json --field board=state --json v.jsonl",
            2,
            "no board of this data set",
        ),
        ("verify --dataset 412503", 0, "1 row, and every board is solvable."),
        ("verify --dataset missing.csv", 2, "no such file"),
    ]);
    assert_eq!(sandbox.read("v.jsonl").lines().count(), 4);
}

#[test]
fn what_was_not_judged_does_not_pass() {
    let row = |reply: Value| json!({"board": "412503", "reply": reply}).to_string() + "\n";
    let replies = row(json!("LURRD")) + &row(Value::Null).repeat(2) + r#"{"board": "412503"}"#;
    let unused = "board,optimal_length,solution\n412503,99,UUUU";
    let empty = "board,length,solution\n412503,,UUUU";
    let missing = "board,length,solution\n412503,NA,UUUU";
    for (rows, options, unjudged) in
        [(&*replies, "--field moves=reply", 3), (unused, "", 1), (empty, "", 1), (missing, "", 1)]
    {
        for (allow, exit) in [("", 3), ("--allow-unjudged", 0)] {
            let (code, found) = checked(rows, &format!("{options} {allow}"));
            assert_eq!(
                json!([code, found["ok"], found["unjudged"]]),
                json!([exit, exit == 0, unjudged])
            );
            let text =
                Sandbox::new().feed(&format!("verify --dataset - {options} {allow}"), rows).out;
            assert!(text.contains("Incomplete") && !text.contains("is right"), "{text}");
        }
    }
    let text = Sandbox::new().feed("verify --dataset - --field moves=reply", &replies).out;
    assert!(text.contains("25.0% of 4") && text.contains("Unanswered: 3 rows"), "{text}");
    let no_moves = r#"{"board": "213450", "solvable": false, "reply": null}"#;
    assert_eq!(checked(&(row(json!("LURRD")) + no_moves), "--field moves=reply").0, 0);
}

#[test]
fn a_length_that_is_out_of_reach_is_not_passed() {
    let board = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 16 3 13 22";
    let judged = |length: usize| {
        let (code, found) =
            checked(&format!("board,length\n{board},{length}"), "--goal first --node-limit 100");
        (code, found["ok"] == true, found["unjudged"] == 1)
    };
    assert_eq!([95, 96, 5].map(judged), [(3, false, true), (1, false, false), (1, false, false)]);
}

/// Rows that `write` makes of solvable boards and their shortest paths.
fn rows(shape: &str, goal: Goal, count: usize, write: impl Fn(&Board, &[Move]) -> Value) -> String {
    let (goal, limits, mut shuffler) =
        (goal.board(shape.parse().unwrap()), Limits::default(), Shuffler::new(1));
    let solver = tilelab::BitsetBfs::Standard.prepare(&goal, &mut Search::new(&limits)).unwrap();
    let row = |_| {
        let board = shuffler.solvable(&goal).unwrap();
        format!("{}\n", write(&board, solver.run(&board, &limits).result.unwrap().moves().unwrap()))
    };
    (0..count).map(row).collect()
}

#[test]
fn one_convention_is_named_once_if_it_explains_every_bad_row() {
    fn letters(path: &[Move], turn: fn(Move) -> Move) -> String {
        path.iter().map(|&step| turn(step).letter()).collect()
    }
    let labelled = |board: &[u16], path: &[Move], turn| {
        let moves = letters(path, turn);
        json!({"board": board, "solvable": true, "length": path.len(), "moves": moves, "next_move": moves.get(..1)})
    };
    let by_tile =
        rows("2x3", Goal::Last, 5000, |board, path| labelled(board.tiles(), path, Move::reverse));
    let by_columns =
        |board: &Board, path: &[Move]| labelled(board.transposed().tiles(), path, |it| it);
    let next_by_tile = |board: &Board, path: &[Move]| json!({"board": board.tiles(), "next_move": letters(path, Move::reverse).get(..1)});
    let counts_boards = |board: &Board, path: &[Move]| json!({"board": board.tiles(), "solvable": 1, "length": path.len() + 1});
    for (rows, cause) in [
        (by_tile.clone(), "--moves tile"),
        (rows("3x3", Goal::Last, 20, next_by_tile), "--moves tile"),
        (
            rows("3x3", Goal::Spiral, 20, |board, path| labelled(board.tiles(), path, |it| it)),
            "--goal spiral",
        ),
        (
            rows("3x3", Goal::First, 20, |board, path| labelled(board.tiles(), path, |it| it)),
            "--goal first",
        ),
        (rows("3x3", Goal::Spiral, 20, |board, _| json!(board.to_string())), "--goal spiral"),
        (rows("3x3", Goal::Last, 20, by_columns), "by columns"),
        (rows("2x3", Goal::Last, 20, by_columns), "by columns"),
        (rows("3x3", Goal::Last, 20, counts_boards), "one too many"),
    ] {
        let run = Sandbox::new().feed("verify --dataset -", &rows);
        assert_eq!(
            (run.code, run.out.matches(cause).count()),
            (1, 1),
            "{cause}: {:.2000}",
            run.out
        );
    }
    assert_eq!(checked(&by_tile, "--moves tile").0, 0);
    let with_another_fault = by_tile + r#"{"board": "412503", "moves": "LU"}"#;
    assert_eq!(checked(&with_another_fault, "").1["diagnosis"], Value::Null);
}

#[test]
fn a_pattern_takes_the_moves_out_of_free_text() {
    let (pattern, reply) = (r"--pattern '\\boxed\{(.*?)\}'", r"Not \boxed{up}. So: \boxed{left}");
    let rows = [reply, "I give up"]
        .map(|reply| json!({"board": "412503", "moves": "LURRD", "reply": reply}).to_string());
    let (_, found) = checked(&rows.join("\n"), &format!("{pattern} --field next_move=reply"));
    assert_eq!((&found["wrong"], &found["failures"][0]["line"]), (&json!(1), &json!(2)));
    Sandbox::new().expect(&[
        (
            &format!(r"verify 412503 '\boxed{{U}} or \boxed{{LURRD}}' {pattern}"),
            0,
            "none is shorter",
        ),
        (&format!("verify 412503 LURRD {pattern}"), 2, "finds no moves"),
        ("verify 412503 'go left, and then up'", 2, "--pattern"),
        ("verify 412503 'Moves: LURRD\nNo, moves: LU'", 2, "--pattern"),
        ("verify 412503 LURRD --pattern '('", 2, "unclosed group"),
    ]);
}

#[test]
fn a_hint_says_first_that_the_grid_is_drawn_the_wrong_way_round() {
    let sandbox = Sandbox::new();
    let hint = |board: &str, solution: &str| {
        let found = sandbox.feed(&format!("verify '{board}' - --format json"), solution).json();
        found["hint"].as_str().unwrap_or_default().to_owned()
    };
    for (board, solution, begins) in [
        ("1 4 7/2 0 5/3 6 8", "DR", "Is the grid transposed"),
        ("4 5 1 0 2 3", "LURRD", "Is the grid transposed"),
        ("4 5/1 0/2 3", "LURRD", "Is the grid transposed"),
        ("1 2 3/4 0 6/7 5 8", "147205368\n147250368\n147258360", "Is the grid transposed"),
        ("2 1 4/3 0 5", "LURRD", "Is the grid mirrored left to right"),
        ("1 4 7/2 5 8/3 6 0", "L", "Is the grid transposed"),
        ("4 1 2/5 0 3", "RDLLU", "Read as the directions of the tile"),
        ("1 2 3/4 5 6/8 7 0", "L", "No path can"),
    ] {
        assert!(hint(board, solution).starts_with(begins), "{board}: {}", hint(board, solution));
    }
    assert_eq!(hint("4 1 2/5 0 3", "LUU"), "");
    sandbox.expect(&[
        ("solve 147258306", 0, "unsolvable.\nIs the grid transposed, or written by columns? As 1 2 3/4 5 0/7 8 6 it is solvable"),
        ("solve 321654087", 0, "unsolvable.\nIs the grid mirrored left to right? As 1 2 3/4 5 6/7 8 0 it is solved."),
    ]);
    // Shuffled boards are all solvable once they are transposed, and hardly any should get the hint.
    let (goal, mut shuffler) = (Goal::Last.board("3x3".parse().unwrap()), Shuffler::new(1));
    let boards: String =
        (0..500).map(|_| format!("{}\n", shuffler.unsolvable(&goal).unwrap())).collect();
    assert!(sandbox.feed("solve --solver parity", &boards).out.matches("Is the grid").count() < 15);
}

#[test]
fn tiles_are_named_and_priced_by_their_numbers() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("verify 412503 LURRD --format json").json()["tile_cost"], 15);
    sandbox.expect(&[("verify '1 2 6/4 5 3/7 8 9' 6 --blank 3", 0, "1 move, and none is shorter")]);
}

#[test]
fn a_duplicate_has_the_same_shape_start_and_goal() {
    let sandbox = Sandbox::new();
    let rows = "board,goal\n123/405,123/450\n123/450,123/405\n12/34/05,12/34/50\n123450,123450\n\
        123405,123405\n123405,last\n";
    sandbox.write("rows.csv", rows);
    sandbox.expect(&[("verify --dataset rows.csv", 0, "2 already solved, 1 duplicate.")]);
}
