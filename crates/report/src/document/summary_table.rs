//! A table of figures: rounded and with units for people and LaTeX, and as bare numbers in CSV.

use tilelab_check::Table;
use tilelab_core::units;

pub(crate) struct SummaryTable {
    /// The name of its files, without their ending.
    pub(crate) name: String,
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

/// A number that is `None` is unknown, and its cell is empty.
#[derive(Clone)]
pub(crate) enum Cell {
    Text(String),
    Seconds(Option<f64>),
    Bytes(Option<u64>),
    /// A count, or the mean of some.
    Count(Option<f64>),
    Factor(Option<f64>),
    TwoDecimals(Option<f64>),
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Cell {
        Cell::Text(text.into())
    }
}

impl Cell {
    fn for_people(&self) -> Option<String> {
        match *self {
            Cell::Text(ref text) => Some(text.clone()),
            Cell::Seconds(seconds) => seconds.map(units::seconds),
            Cell::Bytes(bytes) => bytes.map(|bytes| units::bytes(bytes as f64)),
            Cell::Count(count) => count.map(|count| units::count(count.round() as u64)),
            Cell::Factor(ratio) => ratio.map(units::factor),
            Cell::TwoDecimals(number) => number.map(|number| format!("{number:.2}")),
        }
    }

    fn for_programs(&self) -> Option<String> {
        match *self {
            Cell::Text(ref text) => Some(text.clone()),
            Cell::Bytes(bytes) => bytes.map(|bytes| bytes.to_string()),
            Cell::Count(count) => count.map(|count| ((count * 100.0).round() / 100.0).to_string()),
            Cell::Seconds(number) | Cell::Factor(number) | Cell::TwoDecimals(number) => {
                Some(format!("{:.3e}", number?).parse::<f64>().ok()?.to_string())
            }
        }
    }
}

impl SummaryTable {
    pub(crate) fn new(name: &str, header: &[&str]) -> SummaryTable {
        let header = header.iter().map(|&title| title.into()).collect();
        SummaryTable { name: name.into(), header, rows: Vec::new() }
    }

    pub(crate) fn for_people(&self) -> Table {
        self.written(&self.header, Cell::for_people)
    }

    pub(crate) fn to_csv(&self) -> String {
        let with_unit =
            |(column, title): (usize, &String)| match self.rows.first().map(|row| &row[column]) {
                Some(Cell::Seconds(_)) => format!("{title} (s)"),
                Some(Cell::Bytes(_)) => format!("{title} (bytes)"),
                _ => title.clone(),
            };
        let header: Vec<String> = self.header.iter().enumerate().map(with_unit).collect();
        self.written(&header, Cell::for_programs).to_csv()
    }

    /// A `tabular` that needs no package.
    pub(crate) fn to_latex(&self) -> String {
        let table = self.for_people();
        let alignment = |is_numeric: bool| if is_numeric { 'r' } else { 'l' };
        // After the line break, LaTeX would take a leading bracket or star for an argument of it.
        let line = |cells: &[String]| {
            format!(
                "{{}}{} \\\\\n",
                cells.iter().map(|cell| latex(cell)).collect::<Vec<_>>().join(" & ")
            )
        };
        format!(
            "\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n",
            table.numeric_columns().into_iter().map(alignment).collect::<String>(),
            line(table.header()),
            table.rows().iter().map(|row| line(row)).collect::<String>(),
        )
    }

    fn written(&self, header: &[String], write: fn(&Cell) -> Option<String>) -> Table {
        let mut table = Table::new(&header.iter().map(String::as_str).collect::<Vec<_>>());
        for row in &self.rows {
            table.push(row.iter().map(|cell| write(cell).unwrap_or_default()));
        }
        table
    }
}

fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            'µ' => escaped += r"$\mu$",
            // Two hyphens would become a dash.
            '-' if escaped.ends_with('-') => escaped += "{}-",
            _ => escaped.push(character),
        }
    }
    escaped
}
