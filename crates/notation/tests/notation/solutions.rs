//! Solutions as solvers print them and as models write them.

use tilelab_core::{Board, MoveStyle};
use tilelab_notation::WrittenSolution;

/// The blank's moves, and then any flaw. `None` if the text is not one solution.
fn read(start: &str, text: &str) -> Option<String> {
    let start: Board = start.parse().unwrap();
    let (moves, flaw) = WrittenSolution::read(text, &start).ok()?.play(&start, MoveStyle::Blank);
    Some(
        MoveStyle::Blank.write(&start, &moves)
            + &flaw.map(|it| format!(" {it}")).unwrap_or_default(),
    )
}

#[test]
fn what_solvers_print() {
    for (start, text, moves) in [
        ("2 4 3/1 0 6/7 5 8", include_str!("../data/start-twice.txt"), "ULDRDR"),
        ("1 3 4 8/6 5 7 0/9 2 10 11", include_str!("../data/start-goal-moves.txt"), "ULLLDR"),
        ("1 2 3/4 6 8/7 5 0", include_str!("../data/records.json"), "ULDR"),
    ] {
        assert_eq!(read(start, text).as_deref(), Some(moves));
    }
}

#[test]
fn one_solution_among_other_text() {
    for text in [
        "**LURRD**",
        "**Left**, **Up**, **Right**, **Right**, **Down**",
        "Let me see.\nThe answer is **L U R R D**.",
        "**Moves:** left, up, right, right, down",
        "1. Left\n2. Up\n3. Right\n4. Right\n5. Down",
        "1) L 2) U 3) R 4) R 5) D",
        "1. 5\n2. 4\n3. 1\n4. 2\n5. 3",
        "Here you are:\n\n1. **Left** (5 slides)\n2. **Up**\n3. Move the blank right\n4. Right.\n5. Down\n\nAnswer: LURRD",
        "Step 1: slide tile 5 right\nStep 2: 4 down\nStep 3: 1 left\nStep 4: 2 left\nStep 5: 3 up",
        "Solution:\n- left\n- up\n- right\n- right\n- down\nDone.",
        "Start:\n4 1 2\n5 0 3\nGoal:\n1 2 3\n4 5 0\nLURRD",
        "412503\n123450\n412503\n412053\n012453\n102453\n120453\n123450\nFinal: 123450",
        r#"[{"move":"left"},{"move":"up"},{"move":"right"},{"move":"right"},{"move":"down"}]"#,
        r#"{"steps": 5, "path": ["L", "U", "R", "R", "D"]}"#,
        "[{'move':'L'},{'move':'U'},{'move':'R'},{'move':'R'},{'move':'D'}]",
        "Left → Up → Right → Right → Down",
        "←↑→→↓",
        "412503\n↓\n412053\n↓\n012453\nRight →\n102453\n↓\n120453\n↓\n123450",
        "Setting up the solver...\nLURRD\nThe blank is now in the bottom-right corner.",
        "• Left\n• Up\n• Right\n• Right\n• Down",
        "Start: 412503\n1. 5\n2. 4\n3. 1\n4. 2\n5. 3",
        "1. 412053\n2. 012453\n3. 102453\n4. 120453\n5. 123450",
        "The blank goes left first.\nSo the answer is LURRD.",
        "Goal: 123/450\nStart: 412/503\nMoves: LURRD",
        "Start: 412/503\nGoal: 123/450\nStep 1: 412/053\nStep 2: 012/453\nStep 3: 102/453\nStep 4: 120/453\nStep 5: 123/450",
        "Goal state\n1 2 3\n4 5 x\n\n412053\n012453\n102453\n120453\nGoal state:\n123450",
        "1. 4 1 2/0 5 3\n2. 0 1 2/4 5 3\n3. 1 0 2/4 5 3\n4. 1 2 0/4 5 3\n5. 1 2 3/4 5 0",
        "412503 -> 412053\n412053 -> 012453\n012453 -> 102453\n102453 -> 120453\n120453 -> 123450",
        "Move: R\n412053\nMove: D\n012453\nMove: L\n102453\nMove: L\n120453\nMove: U\n123450",
    ] {
        assert_eq!(read("4 1 2/5 0 3", text).as_deref(), Some("LURRD"), "{text}");
    }
}

#[test]
fn text_that_is_not_one_solution_is_not_blamed_on_the_solver() {
    for text in [
        "Start:\n4 1 2\n5 0 3\nGoal:\n1 2 3\n4 5 0\nTook 5\n37",
        "Start:\n4 1 2\n5 0 3\nFirst go left, and then up.",
        "Moves: LURRD\nOr rather, moves: ULDRRD",
        "1. Look at the corner\n2. Fix the top row",
        "4 1 2\n5 0 3\n\n1 2 3\n4 5 0\n\n5 4 1 2 3",
        "I give up",
        "Left (←)\nUp (↑)",
        "move: L, move: U, move: R",
        "Move: Left\nMove: Left",
        "1. Left\n2. Up\n3. Right (x2)\n4. Down",
        "1. Left\n2. Up\n3. Right - twice\n4. Down",
        "First, move left.\nUp\nRight\nRight\nDown",
        "Left\nUp\nRight\nRight\nFinally, down.",
        "1. Left\n412053\n2. Down\n012453\n3. Right\n102453",
        "LURRD\nFinal answer is LURRU.",
        "412503\n412053\n012453\n102453\n120453\n123450\nMoves: DDDD",
        "Expanded:\n412503\n412053\n402513\n412530\nMoves: LURRD",
    ] {
        assert_eq!(read("4 1 2/5 0 3", text), None, "{text}");
    }
    assert_eq!(read("1 2 3/4 0 5", "Start: 123/405\nGoal: 123/450\nNo solution found"), None);
}

#[test]
fn a_solution_of_one_move() {
    for text in ["123405\n↓\n123450", "123405\nMove: Right\n123450\nMoves: Right"] {
        assert_eq!(read("1 2 3/4 0 5", text).as_deref(), Some("R"), "{text}");
    }
}

#[test]
fn wrong_moves_do_not_pass_on_the_boards_beside_them() {
    assert_eq!(read("1 2 3/4 0 5", "123405\n123450\nL").as_deref(), Some("L"));
    let steps = r#"[{"board":"123405"},{"board":"123450","move":"up"}]"#;
    assert_eq!(read("1 2 3/4 0 5", steps).as_deref(), Some("U"));
}
