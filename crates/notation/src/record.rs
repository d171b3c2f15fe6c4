//! From the fields of one record, which is a table's row or a JSON object, to its one board.

use tilelab_core::{Goal, Shape};

use crate::{
    brackets::MAX_NESTING,
    cells::number,
    entry::Entry,
    error::{ReadError, Result, bail},
    free_text::{board_in, goal_in},
    lines::Line,
    options::{Advice, Field, InputFormat, WrittenGoal},
    preamble::{Preamble, check_shape},
    prose::{holds_board, is_goal_label, speaks_of_goal},
    roles::{Location, Roles},
    shaping::Context,
    sides::Sides,
    value::{Value, members, names, step_to},
};

/// How many paths an error offers to choose from.
const MOST_PATHS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub(crate) line: &'a Line,
    /// One for each of the roles' names.
    pub(crate) values: &'a [Value<'a>],
    pub(crate) roles: &'a Roles,
    pub(crate) preamble: &'a Preamble,
}

impl<'a> Record<'a> {
    pub(crate) fn read(self) -> Result<Entry> {
        let text = |field| Some(self.value(field).filter(|it| !it.is_null)?.text.into_owned());
        let id = text(Field::Id).filter(|id| !id.is_empty());
        let mut entry = self.entry().map_err(|mut error| {
            self.preamble.prove(&mut error, 2, &|preamble| {
                let roles = &Roles::of(self.roles.names.clone(), &preamble.options);
                Some(Record { roles, preamble, ..self }.entry())
            });
            self.line.locate(error).with_id(id.clone())
        })?;
        if self.preamble.options.keeps_labels {
            entry.labels.extend(Field::LABELS.iter().filter_map(|&it| Some((it, text(it)?))));
            entry.unused_fields = Some(self.roles.unused.clone());
        }
        Ok(Entry { id, line: self.line.number, ..entry })
    }

    /// A column for each cell makes one flat list.
    fn value(&self, field: Field) -> Option<Value<'a>> {
        let Location { columns, are_cells, path } = &self.roles.locations[field as usize];
        let mut value = self.values[*columns.first()?].follow(path.as_deref())?;
        if *are_cells {
            let cells = columns.iter().map(|&column| self.values[column].text.trim());
            let cells = Vec::from_iter(cells.map(|cell| if cell.is_empty() { "_" } else { cell }));
            value.text = cells.join(" ").into();
        }
        Some(value)
    }

    /// The names and values of some columns, as if they were a sentence.
    fn sides_in(&self, columns: &[usize]) -> Option<Sides> {
        let pieces = |&it: &usize| [&*self.roles.names[it], " ", &*self.values[it].text, " "];
        Sides::in_text(&String::from_iter(columns.iter().flat_map(pieces)))
    }

    fn entry(&self) -> Result<Entry> {
        let (place, options) = (&*self.line.text, &self.preamble.options);
        self.check_fields()?;
        let mut context = self.preamble.context();
        if let Some(sides) = self.sides_in(&self.roles.sizes) {
            context.flat_sides = sides;
            context = sides.shape().map_or(Ok(context), |shape| context.stating(shape, place))?;
        }
        let goal = self.goal(context)?;
        let mut entry = self.board(Context { goal: goal.as_ref().or(context.goal), ..context })?;
        let differs = |&&column: &&usize| {
            board_in(&self.values[column].text, context).is_ok_and(|it| it.board != entry.board)
        };
        if let Some(&rival) = self.roles.rivals.iter().find(differs) {
            let own = self.roles.locations[Field::Board as usize].columns[0];
            return Err(self.several(Field::Board, &[own, rival]));
        }
        self.check_lone_size(entry.board.shape())?;
        goal.map_or(Ok(()), |goal| entry.set_goal(&goal, place))?;
        self.preamble.apply(&mut entry, place)?;
        // The 8-puzzle has no other shape but a line.
        if entry.is_shape_assumed && entry.board.shape() != Shape::THREE_BY_THREE {
            let columns = &self.roles.locations[Field::Board as usize].columns;
            let names = Vec::from_iter(columns.iter().map(|&column| &*self.roles.names[column]));
            let sides = Sides::in_cell_names(&names).or_else(|| self.sides_in(&self.roles.others));
            check_shape(&entry, sides, place)?;
        }
        if entry.goal.is_none() && options.path(Field::Goal).is_none() && !options.pairs {
            self.roles.others.iter().try_for_each(|&column| self.check_stray_goal(column))?;
        }
        Ok(entry)
    }

    fn check_fields(&self) -> Result<()> {
        for (&field, location) in Field::ALL.iter().zip(&self.roles.locations) {
            let path = self.preamble.options.path(field).unwrap_or_default();
            let is_label = Field::LABELS.contains(&field);
            if location.columns.len() > 1 && !location.are_cells {
                return Err(self.several(field, &location.columns));
            } else if !path.is_empty() && !is_label && self.value(field).is_none() {
                bail!(&self.line.text, "this row has no {path:?}");
            }
        }
        Ok(())
    }

    fn several(&self, field: Field, columns: &[usize]) -> ReadError {
        let cause = format!("several fields are named as the {}", field.name());
        let paths = columns.iter().take(MOST_PATHS).map(|&it| step_to(&self.roles.names, it));
        ReadError::at(&self.line.text, cause).advising(paths.map(|path| Advice::Field(field, path)))
    }

    fn board(&self, mut context: Context) -> Result<Entry> {
        let paths = || self.board_paths(&self.roles.names, self.values, "");
        let Some(Value { name, text, place, .. }) = self.value(Field::Board) else {
            let error = ReadError::at(&self.line.text, "no field is named as the board");
            return Err(error.advising(paths()));
        };
        if name == "boards" || name == "puzzles" {
            context.format = InputFormat::List;
        }
        board_in(&text, context).map_err(|fault| match members(&text).as_deref() {
            Ok([first, ..]) if first.name == "0" => {
                ReadError::at(place, "this is a column: from pandas, save with orient=\"records\"")
            }
            Ok(_) if fault.advice.is_empty() => fault.within(place).advising(paths()),
            _ => fault.within(place),
        })
    }

    fn goal(&self, context: Context) -> Result<Option<WrittenGoal>> {
        let Some(Value { text, place, .. }) = self.value(Field::Goal) else { return Ok(None) };
        if !text.trim().is_empty() {
            return goal_in(&text, context).map(Some).map_err(|error| error.within(place));
        } else if context.goal.is_none() {
            bail!(place, "the goal of this row is empty");
        }
        Ok(None)
    }

    /// A lone size is the side, or the number of cells or of tiles.
    fn check_lone_size(&self, shape: Shape) -> Result<()> {
        let [column] = self.roles.sizes[..] else { return Ok(()) };
        let Value { text, place, .. } = &self.values[column];
        let size = number(text).unwrap_or_default() as usize;
        let fits = Shape::new(size, size) == Ok(shape) || [size, size + 1].contains(&shape.cells());
        // pandas lists names under `columns`.
        let is_stated = !text.is_empty() && !text.starts_with("[\"");
        if !fits && is_stated && self.sides_in(&[column]).is_none() {
            bail!(place, "the board is {shape}, which is not this size");
        }
        Ok(())
    }

    /// A goal in a field that is not read would be lost.
    fn check_stray_goal(&self, column: usize) -> Result<()> {
        let (name, Value { text, place, .. }) = (&self.roles.names[column], &self.values[column]);
        // Besides the field's own members, there are those beside a board that lies deeper in it.
        let board = &self.roles.locations[Field::Board as usize];
        let deeper = board.path.as_ref().filter(|_| board.columns == [column]);
        let goal_in = |path: Option<&str>| {
            let holder = self.values[column].follow(path)?;
            let inside = members(&holder.text).ok()?;
            let goal = &inside.iter().find(|member| is_goal_label(&member.name))?.name;
            Some(path.map_or(format!(".{goal}"), |path| format!(".{path}.{goal}")))
        };
        let inner = deeper.and_then(|path| goal_in(Some(path.rsplit_once('.')?.0)));
        let inner = inner.or_else(|| text.starts_with('{').then(|| goal_in(None))?);
        let is_board = text.len() > 5 && speaks_of_goal(name) && holds_board(text);
        if inner.is_none() && !is_board && Goal::from_name(text).is_none() {
            return Ok(());
        }
        let mut path = step_to(&self.roles.names, column);
        path.extend(inner);
        let error = ReadError::at(place, format!("the field {path} may or may not hold the goal"));
        let paths = [path, String::new()];
        Err(error.advising(paths.map(|path| Advice::Field(Field::Goal, path))))
    }

    /// The first few paths at which there is one board.
    fn board_paths(&self, keys: &[String], values: &[Value], prefix: &str) -> Vec<Advice> {
        let paths_in = |(index, Value { text, .. }): (usize, &Value)| {
            let path = format!("{prefix}{}", step_to(keys, index));
            let error = board_in(text, self.preamble.context()).err();
            let is_board = error.is_none_or(|error| !error.advice.is_empty());
            match members(text).ok().filter(|_| !is_board || text.starts_with('{')) {
                _ if path.matches('.').count() > MAX_NESTING => Vec::new(),
                Some(inside) => self.board_paths(&names(&inside), &inside, &(path + ".")),
                None => Vec::from_iter(is_board.then_some(Advice::Field(Field::Board, path))),
            }
        };
        let values = values.iter().enumerate().filter(|(index, _)| keys[*index] != "goal");
        values.filter(|(_, it)| holds_board(&it.text)).flat_map(paths_in).take(MOST_PATHS).collect()
    }
}
