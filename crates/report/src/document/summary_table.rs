//! A table of figures: rounded and with units for people and LaTeX, and as bare numbers in CSV.

use tilelab_check::{Table, printable};
use tilelab_core::units;

use super::latex;

#[derive(Default)]
pub(crate) struct SummaryTable {
    /// The name of its files, without their ending.
    pub(crate) name: String,
    /// How its boards were chosen.
    pub(crate) about: String,
    /// The columns of the CSV file. Scripts rely on them, so new ones go last.
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
    /// How many of the first columns together name a row.
    pub(crate) labels: usize,
    /// The columns that people see, and their titles. With none, they see the header.
    shown: Vec<(usize, String)>,
}

/// A number that is `None` is unknown, and its cell is empty.
#[derive(Clone)]
pub(crate) enum Cell {
    Text(String),
    Seconds(Option<f64>),
    Bytes(Option<u64>),
    /// A count, or the mean of some.
    Count(Option<f64>),
    /// A mean that is too small to round to a whole number.
    Mean(Option<f64>),
    Factor(Option<f64>),
    TwoDecimals(Option<f64>),
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Cell {
        Cell::Text(text.into())
    }
}

impl Cell {
    pub(crate) fn whole(count: Option<impl TryInto<u64>>) -> Cell {
        Cell::Count(count.and_then(|count| count.try_into().ok()).map(|count| count as f64))
    }

    fn for_people(&self) -> Option<String> {
        match *self {
            Cell::Text(ref text) => Some(text.clone()),
            Cell::Seconds(seconds) => seconds.map(units::seconds),
            Cell::Bytes(bytes) => bytes.map(|bytes| units::bytes(bytes as f64)),
            Cell::Count(count) => count.map(|count| units::count(count.round() as u64)),
            Cell::Mean(mean) => mean.map(units::rounded),
            Cell::Factor(ratio) => ratio.map(units::factor),
            Cell::TwoDecimals(number) => number.map(|number| format!("{number:.2}")),
        }
    }

    fn for_programs(&self) -> Option<String> {
        match *self {
            Cell::Text(ref text) => Some(text.clone()),
            Cell::Bytes(bytes) => bytes.map(|bytes| bytes.to_string()),
            Cell::Count(count) | Cell::Mean(count) => {
                count.map(|count| ((count * 100.0).round() / 100.0).to_string())
            }
            Cell::Seconds(number) | Cell::Factor(number) | Cell::TwoDecimals(number) => {
                Some(format!("{:.3e}", number?).parse::<f64>().ok()?.to_string())
            }
        }
    }
}

impl SummaryTable {
    pub(crate) fn new(name: &str, about: &str) -> SummaryTable {
        SummaryTable { name: name.into(), about: about.into(), labels: 1, ..Default::default() }
    }

    /// Adds a column, with a cell for each of the `items` that the rows stand for.
    pub(crate) fn add<T>(&mut self, title: &str, items: &[T], cell: impl Fn(&T) -> Cell) {
        self.header.push(title.into());
        self.rows.resize(items.len(), Vec::new());
        self.rows.iter_mut().zip(items).for_each(|(row, item)| row.push(cell(item)));
    }

    /// Shows people this column next, under `title`, unless it is empty in every row.
    pub(crate) fn show(&mut self, column: &str, title: &str) {
        let place = self.header.iter().position(|name| name == column).expect("one of the header");
        let is_filled = |row: &Vec<Cell>| row[place].for_people().is_some_and(|it| !it.is_empty());
        self.shown.extend(self.rows.iter().any(is_filled).then(|| (place, title.into())));
    }

    pub(crate) fn for_people(&self) -> Table {
        match self.shown.is_empty() {
            true => self.written(self.header.iter().cloned().enumerate(), Cell::for_people),
            false => self.written(self.shown.iter().cloned(), Cell::for_people),
        }
    }

    pub(crate) fn to_csv(&self) -> String {
        let with_unit =
            |(column, title): (usize, &String)| match self.rows.first().map(|row| &row[column]) {
                Some(Cell::Seconds(_)) => (column, format!("{title} (s)")),
                Some(Cell::Bytes(_)) => (column, format!("{title} (bytes)")),
                _ => (column, title.clone()),
            };
        self.written(self.header.iter().enumerate().map(with_unit), Cell::for_programs).to_csv()
    }

    pub(crate) fn to_latex(&self) -> String {
        format!(
            "% {}\n{}",
            printable(&self.about),
            latex::tabulars(&self.for_people(), self.labels)
        )
    }

    fn written(
        &self,
        columns: impl Iterator<Item = (usize, String)>,
        write: fn(&Cell) -> Option<String>,
    ) -> Table {
        let (places, titles): (Vec<usize>, Vec<String>) = columns.unzip();
        let mut table = Table::new(&titles.iter().map(String::as_str).collect::<Vec<_>>());
        for row in &self.rows {
            table.push(places.iter().map(|&place| write(&row[place]).unwrap_or_default()));
        }
        table
    }
}
