//! `check` and `regress` as the maintainer of an outside program uses them.

use serde_json::{Value, json};

use crate::Sandbox;

const BOARD: &str = "123405";

/// Writes a program that runs `script` for each board, and gives the option that names it.
fn program(sandbox: &Sandbox, name: &str, script: &str) -> String {
    sandbox.write(name, &format!("n=0; while read board; do n=$((n + 1)); {script}; done"));
    format!("--exec 'sh {name}'")
}

fn expanding(sandbox: &Sandbox, name: &str, nodes: &str) -> String {
    program(sandbox, name, &format!(r#"echo "{{\"length\": 1, \"expanded\": {nodes}}}""#))
}

#[test]
fn counters_that_repeat_are_gated_and_the_rest_is_said() {
    let sandbox = Sandbox::new();
    let [lean, greedy, varying] = [("lean", "100"), ("greedy", "330"), ("varying", "$((n * 500))")]
        .map(|(name, nodes)| expanding(&sandbox, name, nodes) + " --name mine");
    sandbox.expect(&[
        (&format!("compare {BOARD} {lean} --out old"), 0, "mine"),
        (&format!("compare {BOARD} {greedy} --out new"), 0, "mine"),
        (&format!("regress old/results.json {lean}"), 0, "Memory is not compared for mine"),
        (&format!("regress old/results.json {greedy} --junit gate.xml"), 1, "expanded"),
        ("diff old/results.json new/results.json", 1, "1 regression"),
        ("diff old new", 1, "1 regression"),
        ("merge old --out merged", 0, "mine"),
        ("merge old --out old", 2, "results.json"),
        (&format!("regress old/results.json {varying}"), 0, "differed between runs"),
        (&format!("regress old/results.json {lean} --junit old/results.json"), 2, "results.json"),
    ]);
    let junit = sandbox.read("gate.xml");
    assert!(
        junit.contains(r#"name="mine""#) && junit.contains(r#"<failure message="1 regression"#)
    );

    let mut older: Value = serde_json::from_str(&sandbox.read("old/results.json")).unwrap();
    assert_eq!(older["measurements"][0]["repeats"].take(), json!(true));
    sandbox.write("older.json", &older.to_string());
    sandbox.expect(&[
        (&format!("regress older.json {greedy}"), 0, "does not record whether they repeat"),
        (&format!("regress older.json {lean} --accept"), 0, "new figures"),
        (&format!("regress older.json {greedy}"), 1, "1 regression"),
    ]);
}

#[test]
fn a_name_belongs_to_the_program_before_it() {
    let sandbox = Sandbox::new();
    let one = program(&sandbox, "one", "echo 1");
    let run = sandbox.run(&format!("check {BOARD} {one} {one} --name second {one} --format json"));
    let names = [0, 1, 2].map(|index| run.json()["solvers"][index]["solver"].clone());
    assert_eq!(names, ["sh one", "second", "sh one #2"]);
    sandbox.expect(&[
        (&format!("check {BOARD} --name early {one}"), 2, "--name early needs"),
        (&format!("check {BOARD} {one} --name a --name b"), 2, "--name b needs"),
        (&format!("check 123450 {one} --name mine"), 1, "--exec 'sh one'"),
    ]);
}

#[test]
fn source_that_passes_nothing_is_told_of_the_styles() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/notes.txt", "");
    for (style, is_told) in [("", true), ("--style line", false)] {
        let run = sandbox.run(&format!("check {BOARD} --program mine {style}"));
        assert_eq!((run.code, run.err.contains("--style leetcode")), (1, is_told), "{run:?}");
    }
}

#[test]
fn declined_boards_are_counted_and_can_be_failed() {
    let sandbox = Sandbox::new();
    let shy = program(&sandbox, "shy", "[ $n = 1 ] && echo 1 || echo unsupported");
    sandbox.write("boards.txt", "1 2 3/4 0 5\n1 2 3/0 4 5\n4 1 2/5 0 3\n");
    let run = sandbox.run(&format!("check boards.txt {shy}"));
    assert!(run.code == 0 && run.out.contains("declined 2 of the 3"), "{run:?}");
    assert!(!run.out.contains("Every answer is right"));
    let strict = sandbox.run(&format!("check boards.txt {shy} --require-all --format json"));
    assert_eq!((strict.code, &strict.json()["solvers"][0]["failed"]), (1, &json!(2)));
}

#[test]
fn count_is_the_number_of_boards_or_all_that_there_are() {
    let sandbox = Sandbox::new();
    for (options, boards) in [
        ("--count 3000", 3000),
        ("--count 7", 7),
        ("--count 500 --solvable-only", 500),
        ("--count 50 --size 2x3,2x4", 100),
        ("--count 1000 --size 2x3", 720),
        ("--count 9000 --size 1x7", 5040),
        ("--count 9000 --size 1x7 --solvable-only", 7),
    ] {
        let found = sandbox.run(&format!("check --solvers parity --format json {options}")).json();
        assert_eq!([&found["boards"], &found["solvers"][0]["passed"]], [boards; 2], "{options}");
        let has_unsolvable = found["coverage"][0]["unsolvable"] != 0;
        assert_eq!(has_unsolvable, !options.contains("solvable-only"), "{options}");
    }
    sandbox.expect(&[("check --count 0", 2, "--count"), ("check 123405 --count 5", 2, "--count")]);
}

#[test]
fn a_right_path_with_a_wrong_cost_is_a_contradiction() {
    let sandbox = Sandbox::new();
    sandbox.write("driver", r#"printf "path_to_goal: ['Left']\ncost_of_path: 2\n" > output.txt"#);
    let driver = sandbox.0.path().join("driver");
    let run = sandbox.run(&format!(
        "check '1 0/2 3' --style columbia --exec 'sh {}' --format json",
        driver.display()
    ));
    let failures = run.json()["failures"].as_array().unwrap().clone();
    assert!(!failures.is_empty() && failures.iter().all(|it| it["fault"] == "contradiction"));
}
