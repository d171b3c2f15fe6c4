//! A JSON object: which of its fields hold boards, a goal, a size, an id and labels.

use tilelab_core::Shape;

use crate::{
    asides::looks_like_a_board,
    brackets::Value,
    doubts::Doubt,
    entry::Entry,
    header::board_rank,
    lookup::{first_step, follow, named_board, text_of, unescaped},
    mention::{self, is_ambiguous},
    prose::Role,
    record::{Field, Fields, NO_FIELDS, Record},
    span::{Result, Span, bail},
    symbols::{Cell, FEWEST_CELLS, WHOLE_TOKEN},
    values::{self, is_clearly_a_board},
};

const NAME_IT: &str = ": name the field that holds it, as in --field board=NAME";

struct Object<'a> {
    place: &'a Span,
    fields: &'a Fields,
    /// The values that the caller has named, as far as they are there.
    board: Option<Value>,
    goal: Option<Value>,
    /// The fields that the caller has not named, and that are neither the id nor a label.
    rest: Vec<&'a Value>,
    record: Record,
}

/// The boards of an object, or of a list whose items the caller has numbered.
pub(crate) fn boards(
    value: &Value,
    size: Option<Shape>,
    is_list: bool,
    fields: &Fields,
) -> Vec<Result<Entry>> {
    let mut object = Object::new(value, fields);
    let mut boards = object.boards(size, is_list).unwrap_or_else(|error| vec![Err(error)]);
    if boards.len() > 1 && object.record.has_labels() {
        let several = object.place.error("this row has labels, but not just one board");
        boards = vec![Err(several.advising(NAME_IT))];
    }
    // With no board anywhere in it, a list such as `messages` is part of one row, and holds no rows.
    if fields.is_data_set && boards.iter().all(Result::is_err) {
        boards.truncate(1);
    }
    if let [board] = &mut boards[..] {
        object.record.attach(board);
    }
    boards
}

impl<'a> Object<'a> {
    fn new(value: &'a Value, fields: &'a Fields) -> Object<'a> {
        let (place, items) = (value.place(), value.items());
        let (rest, record) = (Vec::with_capacity(items.len()), Record::at(place));
        let mut object = Object { place, fields, board: None, goal: None, rest, record };
        let mut taken = Vec::new();
        for (field, path) in fields.named() {
            let Some((index, rest)) = first_step(items.iter().map(Value::name), path) else {
                continue;
            };
            if let Some(value) = follow(unescaped(&items[index]), rest) {
                object.keep(field, value);
            }
            // The rest of a field such as `meta` may still speak of a shape.
            taken.push((index, rest.is_none()));
        }
        for (index, item) in items.iter().enumerate() {
            match fields.by_own_name(item.name()) {
                _ if taken.contains(&(index, true)) => {}
                Some(field) if !taken.contains(&(index, false)) => {
                    object.keep(field, unescaped(item))
                }
                _ => object.rest.push(item),
            }
        }
        object
    }

    fn keep(&mut self, field: Field, value: Value) {
        match field {
            Field::Board => self.board = Some(value),
            Field::Goal => self.goal = Some(value),
            _ if field == Field::Id || self.fields.is_data_set => {
                self.record.texts[field as usize] = text_of(&value)
            }
            _ => {}
        }
    }

    /// The one field that has one of these roles. A size may be an object itself.
    fn field(&self, roles: &[Role]) -> Result<Option<&'a Value>> {
        let own = || self.rest.iter().copied();
        let in_size = own().filter(|it| it.as_field().0 == Role::Size);
        let in_size = in_size.flat_map(|it| it.as_field().1.items());
        let sides = in_size.filter(|it| matches!(it.as_field().0, Role::Rows | Role::Cols));
        let mut found = own()
            .chain(sides)
            .filter(|it| roles.contains(&it.as_field().0) && &**it.place() != "null");
        match (found.next(), found.next()) {
            (_, Some(second)) => bail!(
                second.place(),
                "an earlier field has the same meaning as this one: keep only one of them"; ", or choose one with --field"
            ),
            (first, None) => Ok(first),
        }
    }

    fn sides(&self) -> Result<[Option<&'a Cell>; 3]> {
        let value = |role| self.field(&[role]).map(|field| field.map(|it| it.as_field().1));
        let number = |role| value(role).map(|value| value?.cell().filter(|it| it.number.is_some()));
        Ok(match (value(Role::Size)?, number(Role::Rows)?, number(Role::Cols)?) {
            (Some(Value::List(_, sides)), None, None) => {
                [None, sides.first(), sides.last()].map(|side| side?.cell())
            }
            (size, rows, cols) => [size.and_then(Value::cell), rows, cols],
        })
    }

    /// The fields that hold the boards, where the caller has named none that is here.
    fn holders(&self) -> Result<Vec<&'a Value>> {
        let path = self.fields.path(Field::Board);
        if let (None, Some(named)) = (path, self.field(&[Role::Board, Role::Boards])?) {
            let value = named.as_field().1;
            let is_column = value.is_object()
                && value.items().iter().all(|it| it.name().parse::<u64>().is_ok());
            if is_column && self.record.has_labels() {
                bail!(
                    self.place,
                    "this table is written by columns: from pandas, save it with orient=\"records\""
                );
            }
            return Ok(vec![named]);
        }
        let lists = self.rest.iter().copied().filter(|field| {
            let (role, value) = field.as_field();
            !matches!(role, Role::Goal | Role::Size) && value.cell().is_none()
        });
        let of_rows = Vec::from_iter(lists.clone().filter(|it| holds_rows(it)));
        if !of_rows.is_empty() {
            return Ok(of_rows);
        }
        let lists = Vec::from_iter(lists);
        let is_another = |field: &&&Value| {
            let value = unescaped(field);
            let is_long = |it: &&Cell| it.text.len() >= WHOLE_TOKEN;
            field.as_field().0 == Role::Other
                && value.cell().filter(is_long).is_some_and(|it| looks_like_a_board(&it.text))
        };
        match (path, self.rest.iter().find(is_another)) {
            (Some(_), _)
                if lists.len() > 1 && lists.iter().all(|it| it.as_field().1.is_object()) =>
            {
                Ok(lists)
            }
            (Some(path), _) => bail!(self.place, "this object has no {path:?}"),
            (_, Some(text)) if !lists.iter().any(|it| is_named_as_board(it)) => bail!(
                text.place(),
                "this object has no \"board\""; "; if this text is the board, use --field board={}",
                text.name()
            ),
            _ if lists.is_empty() => bail!(self.place, "this object has no \"board\""; "{NAME_IT}"),
            _ => Ok(lists),
        }
    }

    fn boards_in(
        &self,
        holders: &[&Value],
        size: Option<Shape>,
        is_list: bool,
    ) -> Vec<Result<Entry>> {
        let in_holder = |holder: &&Value| {
            let (role, value) = holder.as_field();
            let fields =
                if role == Role::Board && !holds_rows(holder) { &NO_FIELDS } else { self.fields };
            let mut boards = match value.cell() {
                // JSON inside a string has its quotes escaped.
                Some(cell) if cell.text.contains("\\\"") => {
                    vec![named_board(&unescaped(value), size)]
                }
                _ => values::boards(value, size, is_list || role == Role::Boards, fields),
            };
            if let (Value::Field(Role::Other | Role::Rows, name, _), Some(Ok(first))) =
                (holder, boards.first_mut())
                && first.record.is_none()
                && !is_named_as_board(holder)
            {
                first.doubts.push(Doubt::Unnamed(name.clone()));
            }
            boards
        };
        match &self.board {
            Some(board) => vec![named_board(board, size)],
            None => holders.iter().flat_map(in_holder).collect(),
        }
    }

    fn boards(&mut self, given: Option<Shape>, is_list: bool) -> Result<Vec<Result<Entry>>> {
        let holders = if self.board.is_some() { Vec::new() } else { self.holders()? };
        let is_passed_over = |field: &&Value| {
            let is_read = match field.as_field().0 {
                Role::Size | Role::Rows | Role::Cols => true,
                Role::Goal => self.fields.path(Field::Goal).is_none(),
                _ => false,
            };
            !is_read && !holders.iter().any(|&holder| std::ptr::eq(holder, *field))
        };
        let others = Vec::from_iter(self.rest.iter().copied().filter(is_passed_over));
        if self.fields.is_data_set {
            self.record.unused = self.unused_names(&others);
        }
        let first = || self.boards_in(&holders, given, false).into_iter().flatten().next();
        let size = values::size(self.sides()?, given, first)?;
        let mut boards = self.boards_in(&holders, size, is_list);
        if let Some(first) = boards.iter_mut().flatten().next() {
            let mut rivals =
                others.iter().map(|it| it.as_field().1).filter(|_| self.board.is_none());
            let rival = rivals.find(|value| is_rival(value, size));
            first.doubts.extend(rival.map(|it| Doubt::Rival(it.place().clone())));
            if first.is_shape_assumed && is_ambiguous(first.board.shape()) {
                let other = mention::in_values(&others, first.board.shape());
                first.doubts.extend(other.map(|shape| Doubt::Shape(shape, self.place.clone())));
            }
        }
        // A flat goal has the shape of the boards, if they all have the same.
        let mut shapes = boards.iter().flatten().map(|entry| entry.board.shape());
        let size = shapes.next().filter(|&first| shapes.all(|other| other == first));
        let goal = match self.fields.path(Field::Goal) {
            Some(_) => self.goal.as_ref().filter(|it| &**it.place() != "null"),
            None => self.field(&[Role::Goal])?.map(|it| it.as_field().1),
        };
        let stated = goal.map(|value| values::goal(value, size));
        Ok(boards.into_iter().map(|entry| entry?.or_goal(&stated)).collect())
    }

    /// A field that one of the caller's paths leads through is in use.
    fn unused_names(&self, others: &[&Value]) -> Vec<Span> {
        let name = |field: &&Value| match field {
            Value::Field(_, name, _) => Some(name.clone()),
            _ => None,
        };
        let is_on_path = |name: &Span| {
            self.fields.named().any(|(_, path)| path.split('.').next() == Some(&**name))
        };
        others.iter().filter_map(name).filter(|name| !is_on_path(name)).collect()
    }
}

/// Such as `initial_state`.
fn is_named_as_board(field: &Value) -> bool {
    board_rank(&field.name().to_lowercase()).is_some()
}

/// Whether a field is a list of objects, as `data` often is.
fn holds_rows(field: &Value) -> bool {
    field.as_field().1.items().iter().any(Value::is_object)
}

/// Whether a field that is passed over holds a goal or a board.
fn is_rival(value: &Value, size: Option<Shape>) -> bool {
    let is_short = |cell: &Cell| cell.text.matches(char::is_numeric).count() <= FEWEST_CELLS;
    let has_board =
        || values::boards(value, size, false, &NO_FIELDS).iter().flatten().any(is_clearly_a_board);
    let has_goal = value.items().iter().any(|item| item.as_field().0 == Role::Goal);
    has_goal || (!value.cell().is_some_and(is_short) && has_board())
}
