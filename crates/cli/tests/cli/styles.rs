//! Programs as people write them, in real languages. These run with `--ignored`.

use std::path::Path;

use crate::Sandbox;

fn example(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name))
        .unwrap()
}

/// A search toward `GOAL` that gives the moves and the boards, for the scripts below.
const SEARCH: &str = r#"
import sys
def search(start, cols, goal):
    seen, queue = {start: ([], [start])}, [start]
    for state in queue:
        if state == goal:
            return seen[state]
        blank = state.index(0)
        for name, cell in (("Up", blank - cols), ("Down", blank + cols), ("Left", blank - 1), ("Right", blank + 1)):
            if 0 <= cell < len(state) and (name in ("Up", "Down") or cell // cols == blank // cols):
                tiles = list(state)
                tiles[blank], tiles[cell] = tiles[cell], 0
                if (child := tuple(tiles)) not in seen:
                    seen[child] = (seen[state][0] + [name], seen[state][1] + [child])
                    queue.append(child)
"#;

#[test]
fn a_programs_output_stays_text_in_junit() {
    let sandbox = Sandbox::new();
    sandbox.write("markup.sh", r"printf '</failure>]]>\033[31m\001' >&2; exit 1");
    sandbox.expect(&[("check --size 2x2 --exec 'sh markup.sh' --junit a.xml", 1, "crashed")]);
    let xml = sandbox.read("a.xml");
    assert_eq!(xml.matches("</failure>").count(), 1);
    assert!(xml.contains("failures=\"1\"") && !xml.contains(['\u{1b}', '\u{1}']));
}

#[test]
#[ignore = "needs Python, Java, a C++ compiler and Node.js"]
fn leetcode_solutions_run_without_imports_and_with_debug_prints() {
    let sandbox = Sandbox::new();
    let without = |name: &str, import: &str| {
        example(name)
            .lines()
            .filter(|line| !line.starts_with(import))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let programs = [
        (
            "ada.py",
            without("leetcode/solution.py", "from ")
                .replace("        start =", "        print(7, end='')\n        start =")
                + "\nprint(Solution().slidingPuzzle([[1,2,3],[4,0,5]]))",
        ),
        (
            "bo.java",
            format!("package my.work;\n{}", without("leetcode/Solution.java", "import "))
                .replace("class Solution", "public class Solution")
                .replace("return -1;", "System.out.print(new Pair<>(1, 2)); return -1;"),
        ),
        (
            "cy.cpp",
            without("leetcode/solution.cpp", "#include")
                .replace("std::", "")
                .replace("return -1;", "printf(\"3\"); return -1;")
                + "\nint main() { cout << 1; }",
        ),
        (
            "di.js",
            example("leetcode/solution.js").replace(
                "function slidingPuzzle(board) {",
                "var slidingPuzzle = function (board) { console.log(board);",
            ),
        ),
    ];
    for (name, source) in programs {
        sandbox.write(name, &source);
        sandbox.expect(&[(&format!("check --program {name} --style leetcode"), 0, "720 answers")]);
        assert_eq!(sandbox.read(name), source);
    }
    assert_eq!(sandbox.0.path().read_dir().unwrap().count(), 4);
}

#[test]
#[ignore = "needs Java"]
fn is_solvable_and_princeton_in_java() {
    let sandbox = Sandbox::new();
    sandbox.write("right.java", &example("EightPuzzle.java"));
    sandbox.write("sibling/A.java", "import java.util.*; class A { static boolean isSolvable(Configuration c) { return c.tiles.get(8) == 1; } }");
    sandbox.write("sibling/Configuration.java", "class Configuration { java.util.List<Integer> tiles; Configuration(java.util.List<Integer> t) { tiles = t; } }");
    sandbox.write("jar/Solver.java", "import edu.princeton.cs.algs4.In;\npublic class Solver { public static void main(String[] a) {} }");
    sandbox.write(
        "two/Board.java",
        "public class Board { public static void main(String[] a) { System.exit(9); } }",
    );
    sandbox.write("two/Solver.java", r#"public class Solver { public static void main(String[] a) { System.out.println("Minimum number of moves = 1\n2\n 1 2\n 0 3\n\n2\n 1 2\n 3 0\n"); } }"#);
    sandbox.expect(&[
        (
            "check --program right.java --style is-solvable --time-limit 0.2",
            0,
            "Every answer is right",
        ),
        ("check --program sibling --style is-solvable", 1, "NullPointerException"),
        ("check --program jar --style princeton", 2, "algs4.jar"),
        ("solve '1 2/0 3' --program two --style princeton", 0, "Solved in 1 move,"),
        (
            "check --program right.java --style is-solvable --set javac=no-such-javac",
            2,
            "was not found",
        ),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn princeton_columbia_and_grid_in_python() {
    let sandbox = Sandbox::new();
    let on_2x2 = "found = search(tuple(map(int, words[1:])), 2, (1, 2, 3, 0))\n";
    sandbox.write("p.py", &format!("{SEARCH}words = open(sys.argv[1]).read().split()\n{on_2x2}print('starting 5')\nif not found: print('No solution possible'); exit()\nprint('Minimum number of moves =', len(found[0]))\nfor b in found[1]: print(2); print(*b[:2]); print(*b[2:]); print()"));
    let read =
        "words = [input('Enter the size: ')] + input('Enter a row: ').split() + input().split()\n";
    sandbox.write(
        "length.py",
        &format!("{SEARCH}{read}{on_2x2}print(len(found[0]) if found else -1)\nprint('nodes: 57')"),
    );
    sandbox.write("moves.py", &format!("{SEARCH}{read}{on_2x2}print('\\n'.join(found[0]) if found else 'The puzzle is unsolvable')"));
    sandbox.write("c/search.py", SEARCH);
    sandbox.write("c/driver.py", "import sys, search\nassert sys.argv[1] == 'ast'\nmoves = search.search(eval(sys.argv[2]), 2, (0, 1, 2, 3))[0]\nopen('output.txt', 'w').write(f'path_to_goal: {moves}\\ncost_of_path: {len(moves)}\\nnodes_expanded: 10\\n')");
    sandbox.write("output.txt", "mine");
    sandbox.expect(&[
        ("check --size 2x2 --program p.py --style princeton", 0, "24 answers"),
        ("check --size 2x2 --program length.py --program moves.py --style grid", 0, "48 answers"),
        (
            "check --size 2x2 --program length.py --style grid --require path",
            1,
            "A path is required",
        ),
        ("check --size 2x2 --program c --style columbia --method ast", 0, "12 answers"),
        (
            "solve '1 0/2 3' --exec 'python3 c/driver.py' --style columbia --method ast",
            0,
            "10 expanded",
        ),
    ]);
    assert_eq!(sandbox.read("output.txt"), "mine");
}

#[test]
#[ignore = "needs Python, Java and a C++ compiler"]
fn one_bad_submission_costs_only_itself() {
    let sandbox = Sandbox::new();
    let python = |body: &str| {
        format!("class Solution:\n    def slidingPuzzle(self, board):\n        {body}\n")
    };
    sandbox.write("class/right.py", &example("leetcode/solution.py"));
    sandbox.write(
        "class/typo/Solution.java",
        "class Solution { int slidingPuzzle(int[][] b) { return x; } }",
    );
    sandbox.write(
        "class/greedy.py",
        &python("hoard = []\n        while True: hoard.append(bytearray(b'x') * 10**7)"),
    );
    sandbox.write("class/noisy.py", &python("while True: print('x' * 10**5)"));
    sandbox.write("class/essay.pdf", "no code");
    sandbox.expect(&[(
        "mark class --style leetcode --out out --memory-limit 600MiB --threads 2",
        0,
        "1.0000",
    )]);
    for (student, text) in [
        ("right", "Every answer is right"),
        ("typo", "cannot find symbol\nclass Solution {"),
        ("greedy", "of memory"),
        ("noisy", "endless output"),
        ("essay", "no source file"),
    ] {
        assert!(sandbox.read(&format!("out/{student}/feedback.md")).contains(text), "{student}");
    }
    sandbox.expect(&[(
        "mark class --style leetcode --out other --set javac=no-such-javac",
        2,
        "was not found",
    )]);
    assert!(!sandbox.0.path().join("other").exists());
}

#[test]
fn the_file_to_run_is_not_guessed_for_its_author() {
    let sandbox = Sandbox::new();
    let shell = "[languages.shell]\nendings = ['sh']\nentry = 'echo'\nrun = 'sh {main}'";
    sandbox.write("shell.toml", &format!("arguments = '{{board}}'\n{shell}"));
    sandbox.write("work/first.sh", "echo 1");
    sandbox.write("work/second.sh", "echo 1");
    let check = |program: &str| format!("check 123405 --style shell.toml --program {program}");
    sandbox.expect(&[
        (&check("work"), 2, "any of first.sh, second.sh"),
        (&check("work"), 2, "named main or solver"),
        (&check("work/second.sh"), 0, ""),
    ]);
    sandbox.write("work/main.sh", "echo 1");
    sandbox.expect(&[(&check("work"), 0, "")]);
}

#[test]
fn nor_is_it_in_a_language_that_the_style_does_not_know() {
    let sandbox = Sandbox::new();
    sandbox.write("any.toml", "arguments = '{board}'\nrun = 'sh {main}'");
    let proof = sandbox.0.path().join("it-ran");
    sandbox.write("work/a-report.txt", &format!("touch '{}'", proof.display()));
    sandbox.write("work/mine.sh", "echo 1");
    let check = "check 123405 --style any.toml --program work";
    sandbox.expect(&[(check, 2, "any of a-report.txt, mine.sh")]);
    assert!(!proof.exists());
    sandbox.write("work/solver.sh", "echo 1");
    sandbox.expect(&[(check, 0, "")]);
}

#[test]
fn a_captured_counter_must_be_a_whole_number() {
    let sandbox = Sandbox::new();
    let patterns = r"patterns = ['(?<length>\d+) moves', 'nodes (?<expanded>\S+)']";
    sandbox.write("own.toml", &format!("arguments = '{{board}}'\n{patterns}"));
    let check =
        |nodes: &str| format!("check 123405 --style own.toml --exec 'echo 1 moves nodes {nodes}'");
    sandbox.expect(&[
        (&check("1,027"), 0, ""),
        (&check("27.5"), 1, "not a count"),
        (&check("-1"), 1, "not a count"),
    ]);
}
