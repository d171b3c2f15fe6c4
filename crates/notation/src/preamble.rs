//! What the caller and the input have said about the boards to come, and holding each board to that.

use tilelab_core::{Goal, GoalChoice};

use crate::{
    entry::Entry,
    error::{ReadError, Result, bail},
    options::{Advice, ReadOptions, WrittenGoal},
    prose::{holds_board, is_goal_label, speaks_of_goal, words},
    review::doubt_of_blank,
    shaping::Context,
    sides::Sides,
};

/// What titles, labels and comments speak of. That is never applied, but it makes an error of a
/// board that would be read in another way for want of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mentions {
    sides: Option<Sides>,
    has_goal: bool,
}

impl Mentions {
    /// Whether `text` speaks of a shape or a goal.
    pub(crate) fn are_in(text: &str) -> bool {
        let mut mentions = Mentions::default();
        mentions.add(text);
        mentions.sides.is_some() || mentions.has_goal
    }

    pub(crate) fn add(&mut self, text: &str) {
        self.sides = Sides::in_text(text).or(self.sides);
        // A longer sentence may speak of the goal and of the first move.
        let is_short = words(text).count() <= if speaks_of_goal(text) { 6 } else { 1 };
        let name = words(text).find_map(Goal::from_name).filter(|_| is_short);
        let is_heading = text.trim_end().ends_with(':')
            || text.contains('=')
            || (is_short && words(text).take(2).any(is_goal_label));
        self.has_goal |= match name {
            Some(goal) => goal != Goal::Last,
            None => speaks_of_goal(text) && (is_heading || holds_board(text)),
        };
    }
}

#[derive(Clone, Default)]
pub(crate) struct Preamble {
    pub(crate) options: ReadOptions,
    /// A goal that is stated before its boards, and holds until the next.
    pub(crate) goal: Option<Result<WrittenGoal>>,
    /// The shape of flat lists, from a setting or a size line.
    pub(crate) flat_sides: Sides,
    pub(crate) mentions: Mentions,
}

impl Preamble {
    pub(crate) fn new(options: ReadOptions) -> Preamble {
        Preamble { options, ..Preamble::default() }
    }

    pub(crate) fn context(&self) -> Context<'_> {
        let ReadOptions { size, format, ref goal, ref blank, .. } = self.options;
        let goal = self.goal.as_ref().and_then(|stated| stated.as_ref().ok()).or(goal.as_ref());
        let (flat_sides, blank) = (self.flat_sides, blank.as_deref());
        Context { size, flat_sides, goal, blank, format, is_goal: false }
    }

    /// Gives the board at `place` its goal, unless it has its own, and refuses it if it is in doubt.
    pub(crate) fn apply(&self, entry: &mut Entry, place: &str) -> Result<()> {
        match self.goal.as_ref().filter(|_| entry.goal.is_none()) {
            Some(Ok(goal)) => entry.set_goal(goal, place)?,
            Some(Err(it)) => bail!(place, "its goal, in line {}, is faulty: {}", it.line, it.cause),
            None => {}
        }
        if let Some(given) = &self.options.goal {
            let stated = entry.goal.take();
            entry.set_goal(given, place)?;
            let board = |goal: &GoalChoice| goal.board(entry.board.shape()).ok();
            if let Some((stated, given)) = stated.zip(entry.goal.as_ref())
                && board(&stated) != board(given)
            {
                bail!(place, "the input states the goal {stated}, but it is given as {given}");
            }
        } else if self.mentions.has_goal && entry.goal.is_none() && !self.options.pairs {
            let cause = "a title or comment speaks of a goal: state it after a plain \"goal:\"";
            let goals = Goal::ALL.iter().map(|&goal| Advice::Goal(GoalChoice::Named(goal)));
            return Err(ReadError::at(place, cause).advising(goals));
        }
        check_shape(entry, self.mentions.sides, place)
    }

    /// Tries each piece of advice, and keeps those with which `read` succeeds. One that only leads
    /// to more advice is joined with that, up to `depth` times, so that following it takes one step.
    pub(crate) fn prove(&self, error: &mut ReadError, depth: usize, read: &Reread) {
        for first in std::mem::take(&mut error.0.advice) {
            let options = self.options.clone().following(&first);
            let preamble = Preamble { options, ..self.clone() };
            match read(&preamble).and_then(|it| it.map_or_else(Some, |it| doubt_of_blank(&it))) {
                None => error.0.advice.push(first),
                Some(mut next) if depth > 0 && next.cause != error.cause => {
                    preamble.prove(&mut next, depth - 1, read);
                    let both = |second| Advice::Both(Box::new([first.clone(), second]));
                    error.0.advice.extend(next.0.advice.into_iter().map(both));
                }
                Some(_) => {}
            }
        }
    }
}

/// Reads a board again under another preamble.
type Reread<'a> = dyn Fn(&Preamble) -> Option<Result<Entry>> + 'a;

/// Refuses a flat list whose shape was assumed, if the input speaks of another.
pub(crate) fn check_shape(entry: &Entry, mentioned: Option<Sides>, place: &str) -> Result<()> {
    let shape = entry.board.shape();
    match mentioned.and_then(|sides| sides.shape_of(shape.cells())) {
        Some(other) if entry.is_shape_assumed && other != shape => {
            let cause = format!("the input speaks of {other}, but a flat list is usually {shape}");
            Err(ReadError::at(place, cause).advising([other, shape].map(Advice::Size)))
        }
        _ => Ok(()),
    }
}
