//! Boards one after another, with titles, sizes and goals among them.

use std::collections::VecDeque;

use tilelab_core::{Shape, units::counted};

use crate::{
    ahead::{Item, Kind},
    chunks::{AT_ONCE, FOREVER, PAUSE},
    doubts::{Doubts, Pairs},
    entry::{Entry, GoalChoice, InputFormat},
    error::{Place, ReadError},
    extent::Layout,
    item::Items,
    notes::NoteKind,
    prose::{looks_like_a_board, without_comment},
    shaping::Shaping,
};

type StatedGoal = Result<GoalChoice, ReadError>;

/// What some items at the front make.
pub(crate) enum Record {
    Title,
    Size(Shape),
    Count(usize),
    Goal(StatedGoal),
    Boards { boards: Vec<Shaping>, height: usize, goal: Option<StatedGoal> },
}

/// What the records so far say about those to come.
#[derive(Default)]
pub(crate) struct Sequence {
    pub(crate) ready: VecDeque<Result<Entry, ReadError>>,
    /// Boards met so far, bad ones included.
    pub(crate) boards: usize,
    /// For as long as the boards could be starts and their goals.
    pairs: Option<Pairs>,
    first_title: Option<Place>,
    /// A goal stated before any board, which holds until the next.
    standing_goal: Option<StatedGoal>,
    /// Whether some board came with no goal after it.
    has_board_without_goal: bool,
    case_count: Option<(usize, Place)>,
    flat_size: Option<Shape>,
    last_height: Option<usize>,
    was_labelled: bool,
    doubts: Doubts,
}

impl Sequence {
    /// The next record, and how many items it takes. It changes nothing, so it can be asked again.
    pub(crate) fn parse(&self, items: &Items) -> Option<(Record, usize)> {
        let Items { ahead, format, size, .. } = items;
        let layout = Layout {
            ahead,
            format: *format,
            size: *size,
            flat_size: self.flat_size,
            last_height: self.last_height,
            may_have_count: self.boards == 0 && self.case_count.is_none(),
            ids_are_usual: self.doubts.had_id == Some(true),
        };
        let item = ahead.get(0, FOREVER)?;

        let (mut boards, height, end) = match &item.kind {
            Kind::Size(size) => return Some((Record::Size(*size), 1)),
            Kind::Goal(_) => {
                return goal_at(layout, 0).map(|(goal, end)| (Record::Goal(goal), end));
            }
            Kind::Boards(boards) => (boards.clone(), 1, 1),
            _ if let Some(count) = layout.count() => {
                return Some((Record::Count(count), 1));
            }
            _ => match layout.headed_board(0) {
                Some(found) => (vec![found.board], found.height, found.end),
                None if self.is_title(item, layout) => return Some((Record::Title, 1)),
                None => (vec![Err(item.place.error("this is not a board"))], 1, 1),
            },
        };
        // Under a title, a goal may follow. Otherwise a board that is typed alone must not wait for one.
        let patience = if self.first_title.is_some() { PAUSE } else { AT_ONCE };
        let may_have_goal = self.standing_goal.is_none() && !self.has_board_without_goal;
        let has_goal = may_have_goal && matches!(ahead.kind(end, patience), Some(Kind::Goal(_)));
        let (goal, after) = has_goal.then(|| goal_at(layout, end)).flatten().unzip();
        let end = after.unwrap_or(end);
        // An odd blank in the first board is a slip if the second has a usual one.
        if let ([Ok(shaped)], None) = (&boards[..], self.doubts.has_odd_blanks)
            && let (Some((_, slip)), Kind::Row(_)) = (&shaped.odd_blank, &item.kind)
            && layout
                .sound(end)
                .is_some_and(|next| next.board.is_ok_and(|it| it.odd_blank.is_none()))
        {
            boards = vec![Err(slip.clone())];
        }
        Some((Record::Boards { boards, height, goal }, end))
    }

    /// Takes the `length` items of a record, and makes its boards ready.
    pub(crate) fn take(&mut self, record: Record, length: usize, items: &mut Items) {
        let Item { place, is_labelled, .. } = &items.ahead.items[0];
        match record {
            Record::Title => {
                if looks_like_a_board(without_comment(&place.line.text)) {
                    items.notes.add(NoteKind::Skipped, place, "this is passed over as a title, but looks like a board; if it is one, correct it");
                }
                self.first_title.get_or_insert(place.clone());
            }
            Record::Size(size) => self.flat_size = Some(size),
            Record::Count(count) => self.case_count = Some((count, place.clone())),
            Record::Goal(goal) if self.boards == 0 || self.standing_goal.is_some() => {
                self.standing_goal = Some(goal)
            }
            Record::Goal(_) => {
                self.give(Err(place
                    .error("this goal comes after boards that were read without it: put it first")))
            }
            Record::Boards { boards, height, goal } => {
                let goal = goal.or(self.standing_goal.clone());
                self.has_board_without_goal |= goal.is_none();
                self.was_labelled = *is_labelled;
                let has_comment =
                    |item: &Item| without_comment(&item.place.line.text) != item.place.line.text;
                for board in boards {
                    self.last_height = board.as_ref().map_or(self.last_height, |_| Some(height));
                    let mut entry =
                        board.and_then(|shaped| self.doubts.accept(shaped, &mut items.notes));
                    if let (Err(error), None) = (&mut entry, &items.table)
                        && items.ahead.items.range(..length).any(has_comment)
                    {
                        error.cause += " (# begins a comment)";
                    }
                    // A board's own goal comes before one that is stated for several.
                    self.give(entry.and_then(|it| {
                        Ok(Entry { goal: it.goal.or(goal.clone().transpose()?), ..it })
                    }));
                    self.boards += 1;
                }
            }
        }
        items.ahead.items.drain(..length);
    }

    fn give(&mut self, entry: Result<Entry, ReadError>) {
        let pairs = if self.boards == 0 { Some(Pairs::default()) } else { self.pairs.take() };
        self.pairs = pairs.and_then(|pairs| pairs.with(entry.as_ref().ok()?));
        self.ready.push_back(entry);
    }

    /// What can be said only at the end of the input.
    pub(crate) fn finish(&mut self, items: &mut Items) {
        self.doubts.finish(&mut items.notes);
        // Boards that are numbered or counted stand each for itself.
        let are_numbered =
            items.table.is_some() || self.doubts.had_id == Some(true) || self.case_count.is_some();
        if let Some(pairs) = self.pairs.take().filter(|_| !are_numbered) {
            pairs.finish(&mut items.notes);
        }
        let error = match (self.boards, &self.first_title, &self.case_count) {
            (0, Some(title), _) => {
                title.error("this is not a board; one looks like \"1 2 3/4 0 5\"")
            }
            (0, None, _) => items.lines.here().error("there is no board in this input"),
            (boards, _, Some((count, place))) if *count != boards => {
                let boards = counted(boards as u64, "board");
                place.error(format!("the count of cases is {count}, but there follow {boards}"))
            }
            _ => return,
        };
        self.give(Err(error));
    }

    /// Any text above the first board is a title. Later text is a bad board, unless it heads one.
    fn is_title(&self, item: &Item, layout: Layout) -> bool {
        const HEADINGS: [&str; 9] = [
            "board", "case", "example", "initial", "instance", "problem", "puzzle", "start", "test",
        ];
        let first_word = |place: &Place| {
            let mut words = place.line.text.split(|c: char| !c.is_alphabetic());
            words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
        };
        let word = first_word(&item.place);
        let is_like_first =
            self.first_title.as_ref().is_some_and(|title| first_word(title) == word);
        // Where the last board stood after its label, what stands after this one is a board too.
        let holds_board = item.is_labelled && self.was_labelled;
        let is_heading = item.place.line.text.trim_end().ends_with(':')
            || (!holds_board && (is_like_first || HEADINGS.contains(&&*word)));
        layout.format == InputFormat::Auto
            && (self.boards == 0 || (is_heading && layout.ahead.get(1, FOREVER).is_some()))
    }
}

/// The goal whose label is at `index`, and the index after it.
fn goal_at(layout: Layout, index: usize) -> Option<(StatedGoal, usize)> {
    let label = layout.ahead.items.get(index)?;
    if let Kind::Goal(Some(named)) = label.kind {
        return Some((Ok(GoalChoice::Named(named)), index + 1));
    }
    Some(match layout.board(index + 1) {
        Some(found) => (found.board.map(|goal| GoalChoice::Board(goal.entry.board)), found.end),
        None => (
            Err(label.place.error("a board, or last, first or spiral, should follow this")),
            index + 1,
        ),
    })
}
