//! What one student is told. It names no classmate, and no path of the marker's.

use serde_json::{Value, json};
use tilelab_check::{Failure, Fault, Grade, GroupGrade, Table};

use crate::document::{self, Block, Document};

fn failure_text(failure: &Failure) -> String {
    let Failure { board, goal, expected, got, .. } = failure;
    if failure.fault == Fault::NoStart {
        return format!("The program {got}\n");
    }
    let cause =
        failure.diagnosis.as_ref().map(|cause| format!("cause     {cause}\n")).unwrap_or_default();
    format!(
        "board     {board}\ngoal      {goal}\nexpected  {expected}\ngot       {}\n{cause}",
        got.replace('\n', "\n          ")
    )
}

fn share(marks: usize) -> f64 {
    marks as f64 / Grade::FULL as f64
}

pub(super) fn markdown(student: &str, grade: &Grade, signature: &'static str) -> String {
    let mut groups = Table::new(&["group", "passed", "boards", "score", "out of"]);
    for group in &grade.groups {
        let [earned, worth] =
            [group.earned(), group.worth].map(|marks| format!("{:.4}", share(marks)));
        groups.push([
            group.name.into(),
            group.passed.to_string(),
            group.boards.to_string(),
            earned,
            worth,
        ]);
    }
    let mut blocks = vec![
        Block::Paragraph(format!("The score for {student} is {:.4}, out of 1.", grade.score())),
        Block::Table(groups),
    ];
    match &grade.failure {
        Some(failure) if failure.fault == Fault::NoStart => {
            blocks.push(Block::Heading("It could not be run".into()))
        }
        Some(_) => blocks.extend([
            Block::Heading("The smallest board that fails".into()),
            Block::Paragraph("Boards are written row by row, with 0 for the blank.".into()),
        ]),
        None if grade.score() < 1.0 => blocks.push(Block::Paragraph(
            "No answer was wrong, but the program declined some boards.".into(),
        )),
        None => blocks.push(Block::Paragraph("Every answer is right.".into())),
    }
    blocks.extend(grade.failure.iter().map(failure_text).map(Block::Preformatted));
    document::markdown(&Document { title: "Feedback", signature, blocks })
}

/// Follows Gradescope's autograder specification. Every format is `text`, so that nothing a program
/// printed is taken as HTML.
pub(super) fn gradescope(grade: &Grade, points: f64) -> String {
    let in_points = |marks: usize| marks as f64 * points / Grade::FULL as f64;
    let test = |group: &GroupGrade| {
        json!({
            "name": group.name, "score": in_points(group.earned()), "max_score": in_points(group.worth),
            "status": if group.passed == group.boards { "passed" } else { "failed" },
            "output": format!("Passed {} of {}.", group.passed, group.boards), "visibility": "visible",
        })
    };
    let results = json!({
        "score": in_points(grade.groups.iter().map(GroupGrade::earned).sum()),
        "output": grade.failure.as_ref().map_or("No answer is wrong.".into(), failure_text),
        "output_format": "text", "test_output_format": "text", "test_name_format": "text", "visibility": "visible",
        "tests": grade.groups.iter().map(test).collect::<Vec<Value>>(),
    });
    format!("{results:#}\n")
}
