//! The report: a page, the same in Markdown, and their plots, all from the results alone.

mod axis;
mod chart;
mod document;
mod figures;
mod group;
mod ranking;
pub mod results;
mod style;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tilelab_core::{Shape, units};

use axis::Unit;
use chart::{Chart, Series};
use document::{Block, SIGNATURE};
use group::Group;

use results::{Results, Set, Status};
use tilelab_check::{Error, Table};
use tilelab_files::write_files;

/// Refuses a folder where a report would overwrite somebody's own files.
pub fn ensure_report_folder(folder: &Path) -> Result<(), Error> {
    ensure_free(folder, ["README.md", "index.html", "results.json", "results.csv"])
}

/// The pages are signed. The other files are a report's if a signed page is beside them.
fn ensure_free<'a>(folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
    const PAGES: [&str; 2] = ["README.md", "index.html"];
    if folder.exists() && !folder.is_dir() {
        return Err(Error::Input(format!("{} is not a folder", folder.display())));
    }
    let is_signed = |name: &str| {
        fs::read(folder.join(name))
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(SIGNATURE))
    };
    let holds_report = PAGES.into_iter().any(is_signed);
    let is_ours = |name: &str| if PAGES.contains(&name) { is_signed(name) } else { holds_report };
    match names.into_iter().find(|name| folder.join(name).exists() && !is_ours(name)) {
        None => Ok(()),
        Some(name) => Err(Error::Input(format!(
            "{} is not from a report and would be overwritten: choose another folder with --out",
            folder.join(name).display()
        ))),
    }
}

/// Writes `results.json`, `results.csv`, `README.md`, `index.html` and the plots, replacing an
/// earlier report only once all of them are on disk.
pub fn write_report(results: &Results, folder: &Path) -> Result<(), Error> {
    let earlier_page = fs::read_to_string(folder.join("index.html")).unwrap_or_default();
    let blocks = content(results);
    let texts = [
        ("results.json", results.to_json()),
        ("results.csv", results.to_csv()),
        ("README.md", document::markdown(&blocks)),
        ("index.html", document::html(&blocks)),
    ];
    let mut named: Vec<(&str, &str)> =
        texts.iter().map(|(name, text)| (*name, &text[..])).collect();
    for block in &blocks {
        if let Block::Figure { file, svg, .. } = block {
            named.push((file, svg));
        }
    }
    // A report may be drawn beside the very results that it is drawn from.
    let is_source =
        Results::load(&folder.join("results.json")).is_ok_and(|there| there == *results);
    ensure_free(
        folder,
        named.iter().map(|file| file.0).filter(|&name| !is_source || name != "results.json"),
    )?;
    let files: Vec<(PathBuf, &str)> =
        named.iter().map(|&(name, text)| (folder.join(name), text)).collect();
    write_files(&files)?;
    // A plot that only the earlier report had would pass for part of this one.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if earlier_page.contains(&format!("<img src=\"{name}\""))
            && !files.iter().any(|(path, _)| *path == entry.path())
        {
            _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

/// The opening of the report, for a terminal: what agreed, and the rankings.
pub fn summary(results: &Results) -> String {
    let text = |block: Block| match block {
        Block::Heading(text) | Block::Paragraph(text) => Some(text + "\n"),
        Block::Preformatted(text) => Some(text),
        Block::Table(table) => Some(table.to_string()),
        Block::Figure { .. } => None,
    };
    opening(results, &group::groups(results))
        .into_iter()
        .filter_map(text)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The number of boards at each distance, as SVG.
pub fn census_plot(shape: Shape, counts: &[u64]) -> String {
    let points = (0..).map(f64::from).zip(counts.iter().map(|&count| count as f64)).collect();
    let chart = Chart {
        title: format!(
            "The {} solvable {shape} boards, by distance",
            units::count(counts.iter().sum())
        ),
        x: ("moves from the goal".into(), Unit::Few),
        y: ("boards".into(), Unit::Many),
        series: vec![Series {
            label: format!("at most {}", counts.len().saturating_sub(1)),
            style: style::Style(2),
            points,
        }],
    };
    chart.into_svg().unwrap_or_default()
}

fn opening(results: &Results, groups: &[Group]) -> Vec<Block> {
    let agreement = &results.agreement;
    let mut blocks = vec![Block::Paragraph(agreement.headline())];
    let failures =
        agreement.solvers.iter().filter_map(|tally| agreement.first_failure(&tally.solver));
    blocks.extend(failures.map(|failure| Block::Preformatted(failure.to_string())));
    for solver in
        results.solvers.iter().filter(|solver| agreement.first_failure(&solver.name).is_none())
    {
        let failed = results
            .measurements
            .iter()
            .find(|row| row.solver == solver.name && row.status == Status::Failed);
        blocks.extend(failed.map(|row| {
            Block::Preformatted(format!(
                "But while it was measured, {} failed on {} with the goal {}: {}\n",
                row.solver, row.board, row.goal, row.note
            ))
        }));
    }
    let has_solvable = groups.iter().any(|group| group.set != Set::Unsolvable);
    for group in groups
        .iter()
        .filter(|group| group.set != Set::Size && (group.set != Set::Unsolvable || !has_solvable))
    {
        blocks.push(Block::Heading(format!("Ranking: {}", group.description())));
        blocks.push(Block::Table(ranking::ranking(group, results)));
    }
    blocks
}

fn content(results: &Results) -> Vec<Block> {
    let groups = group::groups(results);
    let mut blocks = opening(results, &groups);
    blocks.extend([Block::Paragraph(ranking::METHOD.into()), Block::Heading("Plots".into())]);
    let mut names_used: Vec<&str> = Vec::new();
    let trusted = without_failed_solvers(results);
    for figures::Figure { name, shape, caption, chart } in
        figures::figures(&group::groups(&trusted), &trusted)
    {
        let suffix = shape.filter(|_| names_used.contains(&name)).map(|shape| format!("-{shape}"));
        let (file, title) =
            (format!("{name}{}.svg", suffix.unwrap_or_default()), chart.title.clone());
        if let Some(svg) = chart.into_svg() {
            names_used.push(name);
            blocks.push(Block::Figure { file, title, caption, svg });
        }
    }
    blocks.extend([
        Block::Heading("The check".into()),
        Block::Paragraph("Verdicts and lengths are compared with the true distance, and every path is replayed. A solver that hits a limit skips the deeper boards of that shape.".into()),
        Block::Table(results.agreement.table()),
        Block::Heading("This run".into()),
        Block::Table(run_table(results)),
    ]);
    blocks
}

/// A solver that failed the check is not plotted, even where its measured answers were right.
fn without_failed_solvers(results: &Results) -> Results {
    let mut trusted = results.clone();
    for row in &mut trusted.measurements {
        if results.agreement.first_failure(&row.solver).is_some() {
            (row.status, row.time) = (Status::Failed, None);
        }
    }
    trusted
}

fn run_table(results: &Results) -> Table {
    let machine = &results.machine;
    let mut table = Table::new(&["setting", "value"]);
    for (name, value) in [
        ("command", results.command.clone()),
        ("seed", results.seed.to_string()),
        ("threads in a timed run", results.threads.to_string()),
        ("time limit for a board", units::seconds(results.time_limit)),
        ("tilelab", format!("{}, commit {}", machine.version, machine.commit)),
        ("compiler", machine.compiler.clone()),
        (
            "processor",
            format!(
                "{}, {}, {}",
                machine.processor,
                units::counted(machine.cores as u64, "core"),
                machine.instructions
            ),
        ),
        ("system", machine.system.clone()),
    ] {
        table.push([name.to_owned(), value]);
    }
    table
}
