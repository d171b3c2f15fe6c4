//! What each label of a row claims, and whether that is so.

use itertools::Itertools;
use tilelab_catalog::{Case, Truth};
use tilelab_core::{Answer, Board, Move};
use tilelab_files::printable;
use tilelab_notation::{
    Entry, Field, ReadError,
    WrittenMoves::{self, Directions, Tiles},
    WrittenSolution,
};
use twox_hash::XxHash3_128;

use super::row::{CheckedRow, Claim, RowStatus, has_value, is_one_of};
use crate::{CheckOptions, Oracle, Verdict, bounds::lower_bound, judge::Judge, verify::play};

pub struct DataSetOptions<'a> {
    pub check: &'a CheckOptions,
    pub oracle: &'a Oracle,
    /// A row that lacks one of these labels is not judged.
    pub required: &'a [Field],
    /// Where the moves are in the text of a label, if they are there.
    pub find_moves: &'a (dyn Fn(Field, &str) -> Option<&str> + Sync),
}

pub(super) fn check_row(read: &Result<Entry, ReadError>, options: &DataSetOptions) -> CheckedRow {
    let read = read.as_ref().map_err(Clone::clone);
    let (entry, puzzle) = match read.and_then(|entry| Ok((entry, entry.puzzle(None)?))) {
        Ok(found) => found,
        Err(error) => {
            let (line, id, advice) = (error.line, error.id.clone(), error.advice.clone());
            let (status, cause) = (RowStatus::Unreadable, Some(error.cause.clone()));
            return CheckedRow { line, id, advice, status, cause, ..CheckedRow::default() };
        }
    };
    let mut row = CheckedRow { line: entry.line, id: entry.id.clone(), ..CheckedRow::default() };
    // The seed tells the shape, and the start from the goal.
    let hash = |board: &Board, role: u64| {
        let seed = 2 * board.shape().rows() as u64 + role;
        XxHash3_128::oneshot_with_seed(seed, bytemuck::cast_slice(board.tiles()))
    };
    row.fingerprint = bytemuck::cast(hash(puzzle.start(), 0) ^ hash(puzzle.goal(), 1));
    let truth = options.oracle.truth_within(puzzle.start(), puzzle.goal(), &options.check.limits);
    let case = Case::new(puzzle, truth);
    Labels { row: &mut row, entry, case: &case, options, path: None }.check();
    CheckedRow { case: Some(case), ..row }
}

struct Labels<'a> {
    row: &'a mut CheckedRow,
    entry: &'a Entry,
    case: &'a Case,
    options: &'a DataSetOptions<'a>,
    /// Its `moves`, once they are known to solve the board.
    path: Option<Vec<Move>>,
}

impl Labels<'_> {
    fn check(&mut self) {
        let (entry, truth) = (self.entry, self.case.truth);
        // An empty path says that no move is needed, but any other empty label says nothing.
        let text = |label| match entry.labels.iter().find(|(field, _)| *field == label)?.1.trim() {
            "" | "[]" => matches!(label, Field::Moves | Field::NextMove).then_some(""),
            text => has_value(text).then_some(text),
        };
        let is_unsolvable = truth == Truth::Unsolvable;
        let is_called_unsolvable = text(Field::Length).is_some_and(says_unsolvable)
            || text(Field::Solvable).and_then(truth_value) == Some(false);
        for label in [Field::Solvable, Field::Moves, Field::Length, Field::NextMove] {
            match (label, text(label)) {
                (_, None) => {}
                // No moves are what an unsolvable board has.
                (_, Some("")) if is_unsolvable || is_called_unsolvable => {}
                (Field::Moves, Some(text)) => self.moves(text),
                (Field::Length, Some(text)) => self.length(text),
                (Field::NextMove, Some(text)) => self.next_move(text),
                (_, Some(text)) if let Some(value) = truth_value(text) => {
                    self.verdict(label, value)
                }
                (_, Some(text)) => self.unreadable(label, text, "which is neither true nor false"),
            }
        }

        // A row cannot pass for what it does not say.
        let is_due = |label: Field| match truth {
            Truth::Unsolvable => label == Field::Solvable,
            _ => label != Field::NextMove || truth != Truth::Distance(0),
        };
        for &label in self.options.required.iter().filter(|&&it| is_due(it) && text(it).is_none()) {
            self.row.missing.push(label);
            self.row.fail(RowStatus::Unjudged, format!("{} is unanswered", label.name()));
        }
        let has_unused = entry.unused_fields.as_ref().is_some_and(|names| !names.is_empty());
        if has_unused && entry.labels.is_empty() && self.row.missing.is_empty() {
            let cause = "no label was checked, and some fields were not used";
            self.row.fail(RowStatus::Unjudged, cause.into());
        }
        if self.row.claims.is_empty() {
            let fault = "the board is unsolvable, and no label says so";
            self.claim(Field::Solvable, Answer::Solvable, is_unsolvable.then(|| fault.into()));
        }
    }

    fn claim(&mut self, label: Field, answer: Answer, fault: Option<String>) {
        self.row.claims.push(Claim { label, answer, is_right: fault.is_none() });
        if let Some(fault) = fault {
            self.row.fail(RowStatus::Wrong, fault);
        }
    }

    fn unreadable(&mut self, label: Field, text: &str, why: &str) {
        let cause = format!("{} is {}, {why}", label.name(), quoted(text));
        self.row.fail(RowStatus::Unreadable, cause);
    }

    fn out_of_reach(&mut self, label: Field) {
        let cause = format!("{} was not judged, since no shortest path was in reach", label.name());
        self.row.fail(RowStatus::Unjudged, cause);
    }

    fn verdict(&mut self, label: Field, says_solvable: bool) {
        let (answer, said) = match says_solvable {
            true => (Answer::Solvable, "can be solved, but it is unsolvable"),
            false => (Answer::Unsolvable, "is unsolvable, but it can be solved"),
        };
        let is_wrong = says_solvable == (self.case.truth == Truth::Unsolvable);
        let fault = is_wrong.then(|| format!("{} says that the board {said}", label.name()));
        self.claim(label, answer, fault);
    }

    fn length(&mut self, text: &str) {
        let length = match whole_number(text) {
            Some(length @ 0..) => length as usize,
            _ if says_unsolvable(text) => return self.verdict(Field::Length, false),
            _ => return self.unreadable(Field::Length, text, "which is no number of moves"),
        };
        let (answer, case) = (Answer::Length(length), self.case);
        let mut mistake = Judge::LENIENT.mistake(&answer, case);
        if mistake.is_none() && case.truth == Truth::Solvable {
            let least = lower_bound(&case.puzzle, &self.options.check.limits);
            let most = self.path.as_ref().map_or(usize::MAX, Vec::len);
            match Judge::LENIENT.within(&answer, case, &(least..=most)) {
                Verdict::Right => {}
                Verdict::Wrong(found) => mistake = Some(found),
                _ => self.out_of_reach(Field::Length),
            }
        }
        let fault = mistake.map(|mistake| match case.truth {
            Truth::Unsolvable => format!("length is {length}, but the board is unsolvable"),
            _ => format!("length is {length}, but a shortest path has {}", mistake.expected),
        });
        self.claim(Field::Length, answer, fault);
    }

    /// The moves in a label's text, unless there are none to play. That has then been dealt with.
    fn read<T, Why: ToString>(
        &mut self,
        label: Field,
        text: &str,
        parse: impl Fn(&str) -> Result<T, Why>,
    ) -> Option<T> {
        let found = text.is_empty().then_some(text).or((self.options.find_moves)(label, text));
        match found.map(str::trim).map(|found| (found, parse(found).map_err(|it| it.to_string()))) {
            None => self.unreadable(label, text, "in which the pattern finds no moves"),
            Some((_, Ok(moves))) => return Some(moves),
            Some((found, _)) if says_unsolvable(found) => self.verdict(label, false),
            Some((found, Err(why))) => self.unreadable(label, found, &format!("but {why}")),
        }
        None
    }

    fn moves(&mut self, text: &str) {
        let (Case { puzzle, truth, .. }, style) = (self.case, self.options.check.settings.moves());
        self.row.is_valid = (*truth != Truth::Unsolvable).then_some(false);
        self.row.is_shortest = self.row.is_valid;
        let read = |text: &str| WrittenSolution::read(text, puzzle.start());
        let Some(written) = self.read(Field::Moves, text, read) else { return };
        let written = self.entry.numbering.read(written);
        let (moves, _) = written.play(puzzle.start(), style);
        let fault = play(puzzle, &written, style).fault.map(|fault| match text {
            _ if *truth == Truth::Unsolvable => "moves has a solution, but the board is unsolvable".into(),
            "" => "moves is empty, but the board is not solved".into(),
            _ if whole_number(text).is_some() => format!("moves is {text}, which is no solution; if it is a number of moves, name that field as the length"),
            _ => format!("in moves, {fault}"),
        });
        if fault.is_none() {
            self.row.is_valid = Some(true);
            self.row.is_shortest = truth.distance().map(|distance| distance == moves.len());
            self.path = Some(moves.clone());
        }
        self.claim(Field::Moves, Answer::Path { moves, lower_bound: 0 }, fault);
    }

    /// A label may list several moves, each of which must then be a best one.
    fn next_move(&mut self, text: &str) {
        let (label, style) = (Field::NextMove, self.options.check.settings.moves());
        let has_best = self.case.truth.distance().is_some_and(|distance| distance > 0);
        self.row.is_best_move = has_best.then_some(false);
        let choices: Vec<WrittenMoves> = match self.read(label, text, WrittenMoves::read) {
            Some(Directions(steps)) if steps.iter().all_unique() => {
                steps.into_iter().map(|step| Directions(vec![step])).collect()
            }
            Some(Tiles(tiles)) if tiles.len() <= 4 && tiles.iter().all_unique() => {
                tiles.into_iter().map(|tile| Tiles(vec![tile])).collect()
            }
            Some(_) => return self.unreadable(label, text, "which is not one move"),
            None => return,
        };
        if choices.is_empty() && self.case.truth != Truth::Distance(0) {
            let fault = "next_move is empty, but the board is not solved";
            return self.claim(label, Answer::shortest(Vec::new()), Some(fault.into()));
        }
        let mut are_best = true;
        for choice in choices {
            let written = self.entry.numbering.read(choice.into());
            let (moves, _) = written.play(self.case.puzzle.start(), style);
            let fault = self.fault_of_next(&written);
            are_best &= fault.is_none();
            let fault = fault.map(|but| format!("next_move is {}, but {but}", quoted(text)));
            self.claim(label, Answer::Path { moves, lower_bound: 0 }, fault);
        }
        let is_known = has_best && !(are_best && self.row.status == RowStatus::Unjudged);
        self.row.is_best_move = is_known.then_some(are_best);
    }

    fn fault_of_next(&mut self, written: &WrittenSolution) -> Option<String> {
        let (puzzle, DataSetOptions { check, oracle, .. }) = (&self.case.puzzle, self.options);
        let played = play(puzzle, written, check.settings.moves());
        let begins_shortest = self.row.is_shortest == Some(true)
            && self.path.as_ref().is_some_and(|it| it.starts_with(&played.moves));
        let after = || oracle.truth_within(&played.reached, puzzle.goal(), &check.limits);
        match self.case.truth {
            Truth::Unsolvable => Some("the board is unsolvable".into()),
            Truth::Distance(0) => Some("the board is already solved".into()),
            _ if played.illegal.is_some() => played.illegal,
            _ if begins_shortest => None,
            Truth::Distance(before) if let Truth::Distance(after) = after() => (after > before)
                .then(|| format!("that leads away from the goal: from {before} to {after} moves")),
            _ => {
                self.out_of_reach(Field::NextMove);
                None
            }
        }
    }
}

fn truth_value(text: &str) -> Option<bool> {
    let is_yes = is_one_of(text, &["true", "t", "yes", "y", "solvable"]);
    let is_word = is_yes || is_one_of(text, &["false", "f", "no", "n", "unsolvable"]);
    is_word.then_some(is_yes).or_else(|| [false, true].get(whole_number(text)? as usize).copied())
}

fn says_unsolvable(text: &str) -> bool {
    is_one_of(text, &["unsolvable", "impossible", "no solution", "inf", "infinity"])
        || whole_number(text) == Some(-1)
}

/// A spreadsheet may write 5 as `5.0`, `5,00` or `5.00E+00`. But `1,000` may be a thousand.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.strip_suffix(",0").or(text.strip_suffix(",00")).unwrap_or(text);
    text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i64)
}

fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(40);
    format!("\"{}{}\"", printable(&text[..end]), if end < text.len() { "..." } else { "" })
}
