//! The content of a report, and its two renderings.

use askama::Template;

use tilelab_check::{Table, printable};

pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    Preformatted(String),
    Table(Table),
    Figure { file: String, title: String, caption: &'static str, svg: String },
}

/// Both renderings hold this, which is how a folder is known to be a report's.
pub(crate) const SIGNATURE: &str = "<!-- Written by tilelab from results.json. -->";

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    blocks: &'a [Block],
}

pub(crate) fn html(blocks: &[Block]) -> String {
    Page { blocks }.render().expect("a string can be written")
}

pub(crate) fn markdown(blocks: &[Block]) -> String {
    let render = |block: &Block| match block {
        Block::Heading(text) => format!("## {}", escaped(text)),
        Block::Paragraph(text) => escaped(text),
        // A fence longer than any run of backticks inside cannot be closed from inside.
        Block::Preformatted(text) => {
            let fence = "`".repeat(3 + text.matches('`').count());
            format!("{fence}text\n{}\n{fence}", text.trim_end())
        }
        Block::Table(table) => {
            let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
            let row = |row: &[String]| line(row.iter().map(|cell| escaped(cell)).collect());
            let rule = (0..table.header().len())
                .map(|column| if table.is_numeric(&column) { "--:" } else { "---" }.into());
            [row(table.header()), line(rule.collect())]
                .into_iter()
                .chain(table.rows().iter().map(|cells| row(cells)))
                .collect::<Vec<_>>()
                .join("\n")
        }
        Block::Figure { file, title, caption, .. } => {
            format!("![{}]({file})\n\n{}", escaped(title), escaped(caption))
        }
    };
    format!(
        "{SIGNATURE}\n\n# Tilelab report\n\n{}\n",
        blocks.iter().map(render).collect::<Vec<_>>().join("\n\n")
    )
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '!' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
