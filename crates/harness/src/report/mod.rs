//! The report: a page, the same in Markdown, and their plots, all from the results alone.

mod axis;
mod chart;
mod document;
mod figures;
mod group;
mod ranking;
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

use crate::{
    Error, Table,
    files::write_files,
    results::{Results, Set, Status},
};

/// Refuses a folder where a report would overwrite somebody's own files.
pub fn ensure_report_folder(folder: &Path) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::Input(format!("{} is not a folder", folder.display())));
    }
    for name in ["README.md", "index.html"] {
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|bytes| !String::from_utf8_lossy(&bytes).contains(SIGNATURE)) {
            return Err(Error::Input(format!(
                "{} is not from a report and would be overwritten: choose another folder with --out",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Writes `results.json`, `results.csv`, `README.md`, `index.html` and the plots, replacing an
/// earlier report only once all of them are on disk.
pub fn write_report(results: &Results, folder: &Path) -> Result<(), Error> {
    ensure_report_folder(folder)?;
    let earlier_page = fs::read_to_string(folder.join("index.html")).unwrap_or_default();
    let blocks = content(results);
    let texts = [
        ("results.json", results.to_json()),
        ("results.csv", results.to_csv()),
        ("README.md", document::markdown(&blocks)),
        ("index.html", document::html(&blocks)),
    ];
    let mut files: Vec<(PathBuf, &str)> =
        texts.iter().map(|(name, text)| (folder.join(name), &text[..])).collect();
    for block in &blocks {
        if let Block::Figure { file, svg, .. } = block {
            files.push((folder.join(file), svg));
        }
    }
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
    for figures::Figure { name, shape, caption, chart } in figures::figures(&groups, results) {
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
