//! A mark, as a weighted mean over named groups of boards.
//!
//! Half of all boards are unsolvable, so a share of all boards would give half marks for always
//! saying so. The weights leave no constant answer more than 0.3, unless a verdict is all that is asked.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use tilelab_core::{Puzzle, Requirement};

use crate::{Case, Cover, Failure, Suite, Truth};

/// How one solver did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The groups that have boards.
    pub groups: Vec<GroupGrade>,
    /// Its easiest failure.
    pub failure: Option<Failure>,
    /// The solvable boards that it passed with a verdict alone.
    pub verdicts_only: usize,
    /// The most that one answer for every board would earn on these boards, from 0 to 1.
    pub constant_score: f64,
}

/// How one solver did on one group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupGrade {
    /// Such as `easy`.
    pub name: &'static str,
    /// How many boards it has.
    pub boards: usize,
    /// How many of those were answered right.
    pub passed: usize,
    /// What it is worth, out of [`Grade::FULL`].
    pub worth: usize,
}

/// What a board tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BoardKind {
    /// The goal itself.
    Solved,
    /// It needs at most half as many moves as the hardest board of its goal.
    Easy,
    /// Any other solvable board.
    Hard,
    /// It cannot reach the goal.
    Unsolvable,
    /// A solvable board of [`Suite::Traps`].
    Traps,
}

/// How much of the mark a group is worth, if it has boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    /// This part of full marks, from 0 to 1.
    Share(f64),
    /// These groups divide what the shares leave, in proportion.
    Relative(f64),
}

/// Boards that earn a part of the mark together.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct WeightedGroup {
    pub name: &'static str,
    pub weight: Weight,
    pub cases: Vec<Case>,
}

impl WeightedGroup {
    /// The groups of [`grade`](crate::grade), and of an assignment that has none of its own.
    pub fn built_in(cover: &Cover, requirement: Requirement) -> [WeightedGroup; 5] {
        let unsolvable = if requirement == Requirement::Verdict { 0.5 } else { 0.2 };
        let group =
            |(kind, name, weight)| WeightedGroup { name, weight, cases: cover.of_kind(kind) };
        [
            (BoardKind::Solved, "solved already", Weight::Share(0.05)),
            (BoardKind::Easy, "easy", Weight::Relative(25.0)),
            (BoardKind::Hard, "hard", Weight::Relative(35.0)),
            (BoardKind::Unsolvable, "unsolvable", Weight::Share(unsolvable)),
            (BoardKind::Traps, "known traps", Weight::Relative(15.0)),
        ]
        .map(group)
    }
}

impl GroupGrade {
    /// What was earned of its worth. Rounding down keeps a single failure from earning it all.
    pub fn earned(&self) -> usize {
        self.worth * self.passed / self.boards
    }
}

impl Grade {
    /// Full marks. Marks are whole numbers, so that the groups add up exactly.
    pub const FULL: usize = 10_000;

    /// The mark, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.groups.iter().map(GroupGrade::earned).sum::<usize>() as f64 / Grade::FULL as f64
    }

    /// The grade for these groups, each with the number of its boards that were passed. It names no failure.
    #[doc(hidden)]
    pub fn of<'a>(scored: impl Iterator<Item = (&'a WeightedGroup, usize)>) -> Grade {
        let (scored, passed): (Vec<_>, Vec<_>) = scored.filter(|it| !it.0.cases.is_empty()).unzip();
        let group = |((group, passed), worth): ((&&WeightedGroup, usize), usize)| GroupGrade {
            name: group.name,
            boards: group.cases.len(),
            passed,
            worth,
        };
        let groups = Vec::from_iter(scored.iter().zip(passed).zip(share_out(&scored)).map(group));
        let mut boards_by_answer: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
        for (index, group) in scored.iter().enumerate() {
            for Case { truth, .. } in group.cases.iter().filter(|it| it.truth != Truth::Solvable) {
                boards_by_answer
                    .entry(truth.distance())
                    .or_insert_with(|| vec![0; groups.len()])[index] += 1;
            }
        }
        let earns = |right: &Vec<usize>| -> usize {
            groups.iter().zip(right).map(|(group, right)| group.worth * right / group.boards).sum()
        };
        let constant = boards_by_answer.values().map(earns).max().unwrap_or(0);
        Grade {
            constant_score: constant as f64 / Grade::FULL as f64,
            groups,
            verdicts_only: 0,
            failure: None,
        }
    }
}

impl Cover {
    /// Its boards of one kind.
    #[doc(hidden)]
    pub fn of_kind(&self, wanted: BoardKind) -> Vec<Case> {
        let traps: HashSet<Puzzle> =
            Suite::Traps.cases().into_iter().map(|trap| trap.puzzle).collect();
        let mut cases = Vec::new();
        for group in &self.groups {
            let greatest = group.truths().filter_map(Truth::distance).max().unwrap_or(0);
            let kind = |case: &Case| match case.truth {
                Truth::Distance(0) => BoardKind::Solved,
                Truth::Unsolvable => BoardKind::Unsolvable,
                _ if traps.contains(&case.puzzle) => BoardKind::Traps,
                Truth::Distance(moves) if 2 * moves <= greatest => BoardKind::Easy,
                _ => BoardKind::Hard,
            };
            cases.extend(group.cases().filter(|case| kind(case) == wanted));
        }
        cases
    }
}

fn share_out(groups: &[&WeightedGroup]) -> Vec<usize> {
    let share_and_part = |group: &&WeightedGroup| match group.weight {
        Weight::Share(share) => ((share * Grade::FULL as f64 + 1e-6) as usize, 0.0),
        Weight::Relative(part) => (0, part),
    };
    let (mut worths, parts): (Vec<usize>, Vec<f64>) = groups.iter().map(share_and_part).unzip();
    let left = |worths: &[usize]| Grade::FULL.saturating_sub(worths.iter().sum());
    let (shared, all_parts) = (left(&worths) as f64, parts.iter().sum::<f64>());
    for (worth, part) in worths.iter_mut().zip(parts).filter(|it| it.1 > 0.0) {
        *worth = (shared * part / all_parts + 1e-6) as usize;
    }
    // What rounding leaves goes to the largest group, and so does everything if no weight is relative.
    let rest = left(&worths);
    worths.iter_mut().max().into_iter().for_each(|largest| *largest += rest);
    worths
}
