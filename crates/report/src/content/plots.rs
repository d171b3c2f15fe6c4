//! Each kind of plot, with its caption. The sections choose the solvers.

use std::collections::BTreeSet;

use tilelab_core::{Family, Promise, Shape, units};

use super::{
    by_depth::effective_branching,
    group::{Group, Rows, mean, shape_of},
};
use crate::{
    document::Block,
    plot::{Chart, DotChart, DotRow, Panel, Series, Style, Unit},
    results::{Cost, Measurement, Results, Sweep},
};

const MOST_LINES: usize = 6;
const TIME: &str = "time per board";

/// A solver's name, cut down to the end that tells it from its fellows.
fn short_name(solver: &Rows) -> String {
    const MOST: usize = 44;
    let letters: Vec<char> = solver.entrant.name.chars().collect();
    match letters.len() {
        0..=MOST => letters.iter().collect(),
        length => ['…'].iter().chain(&letters[length - MOST + 1..]).collect(),
    }
}

fn series(solver: &Rows, points: Vec<(f64, f64)>) -> Series {
    let notes = solver.shortfall().map(String::from).into_iter().collect();
    Series { name: short_name(solver), notes, style: Style(solver.entrant.style), points }
}

/// Shares solvers out among as many plots as it takes to keep each readable, like with like.
fn plots(
    name: &str,
    caption: &str,
    solvers: Vec<&Rows>,
    chart: impl Fn(&[&Rows]) -> Chart,
) -> Vec<Block> {
    let kind = |solver: &Rows| match solver.entrant.family {
        _ if solvers.len() <= MOST_LINES => None,
        Family::BreadthFirst
        | Family::Bidirectional
        | Family::Proof
        | Family::DepthFirst
        | Family::Deepening => Some("uninformed"),
        Family::AStar | Family::IdaStar | Family::Greedy => Some("informed"),
        _ => Some("other"),
    };
    let mut blocks = Vec::new();
    for wanted in [None, Some("uninformed"), Some("informed"), Some("other")] {
        let alike: Vec<&Rows> =
            solvers.iter().copied().filter(|solver| kind(solver) == wanted).collect();
        let per_plot = alike.len().div_ceil(alike.len().div_ceil(MOST_LINES).max(1)).max(1);
        for some in alike.chunks(per_plot) {
            let mut chart = chart(some);
            chart.title.extend(wanted.map(|kind| format!(": {kind} solvers")));
            blocks.extend(Block::figure(
                name,
                &chart,
                if blocks.is_empty() { caption } else { "" },
            ));
        }
    }
    blocks
}

fn by_depth(title: &str, y: (&str, Unit), panels: Vec<Panel>) -> Chart {
    let x = ("moves in the shortest path".into(), Unit::Few);
    Chart { title: title.into(), x, y: (y.0.into(), y.1), panels }
}

fn depth_line(group: &Group, solver: &Rows, value: impl Fn(&Rows) -> Option<f64>) -> Series {
    let point = |depth: usize| {
        Some((depth as f64, value(&solver.only(|row| row.distance == Some(depth)))?))
    };
    series(solver, group.distances().into_iter().filter_map(point).collect())
}

/// A panel for each group.
pub(super) fn time_by_depth(
    name: &str,
    title: &str,
    groups: &[&Group],
    is_shown: impl Fn(&Rows) -> bool,
) -> Vec<Block> {
    let chart = |solvers: &[&Rows]| {
        let panel = |group: &&Group| {
            let shown = group.those(|it| solvers.iter().any(|solver| solver.entrant == it.entrant));
            let series =
                shown.into_iter().map(|solver| depth_line(group, solver, |it| it.seconds()));
            Panel { name: group.size(), series: series.collect() }
        };
        by_depth(title, (TIME, Unit::Seconds), groups.iter().map(panel).collect())
    };
    let caption = "Each point is the geometric mean over the boards at that depth, on a logarithmic scale. A line marked (limit) ends where its solver gave up.";
    groups.last().map_or_else(Vec::new, |group| plots(name, caption, group.those(is_shown), chart))
}

pub(super) fn nodes_by_depth(
    name: &str,
    title: &str,
    caption: &str,
    group: &Group,
    solvers: Vec<&Rows>,
) -> Vec<Block> {
    let line = |solver: &&Rows| {
        let mut line = depth_line(group, solver, |it| it.mean(Cost::Generated));
        let last = line.points.last().filter(|_| solver.promise() == Promise::Shortest);
        let branching = last.and_then(|&(depth, nodes)| effective_branching(depth, nodes));
        line.notes.extend(branching.map(|factor| format!("b* = {factor:.2}")));
        line
    };
    let title = format!("{title} ({})", group.size());
    plots(name, caption, solvers, |solvers| {
        by_depth(
            &title,
            ("boards generated", Unit::Many),
            Panel::only(solvers.iter().map(line).collect()),
        )
    })
}

pub(super) fn memory_by_depth(group: &Group, solvers: Vec<&Rows>) -> Vec<Block> {
    let line = |solver: &&Rows| depth_line(group, solver, |it| it.mean(Cost::PeakBytes));
    let title = format!("Memory against depth ({})", group.size());
    let caption = "The peak of one run, plus the tables or graph that the solver keeps from its preparation. For an outside program it is the whole process.";
    plots("memory-by-depth", caption, solvers, |solvers| {
        by_depth(
            &title,
            ("peak memory", Unit::Bytes),
            Panel::only(solvers.iter().map(line).collect()),
        )
    })
}

/// A row for each solver, the quickest on top.
pub(super) fn time_by_solver(
    name: &str,
    title: &str,
    caption: &str,
    group: &Group,
) -> Option<Block> {
    let mut solvers: Vec<&Rows> = group.solvers.iter().collect();
    solvers.sort_by(|a, b| {
        a.seconds().unwrap_or(f64::MAX).total_cmp(&b.seconds().unwrap_or(f64::MAX))
    });
    let row = |solver: &Rows| {
        let outcome = solver.seconds().map(units::seconds).or(solver.shortfall().map(String::from));
        let dots = solver.seconds().map(|seconds| (Style(solver.entrant.style), seconds));
        DotRow {
            label: format!("{}: {}", short_name(solver), outcome.unwrap_or_default()),
            dots: dots.into_iter().collect(),
        }
    };
    let (title, rows) =
        (format!("{title} ({})", group.size()), solvers.into_iter().map(row).collect());
    Block::figure(
        name,
        &DotChart { title, x: (TIME.into(), Unit::Seconds), rows, legend: Vec::new() },
        caption,
    )
}

pub(super) fn growth(group: &Group) -> Vec<Block> {
    let shapes: BTreeSet<(usize, Shape)> =
        group.rows().filter_map(shape_of).map(|shape| (shape.cells(), shape)).collect();
    let line = |solver: &&Rows| {
        let point = |(&(_, shape), place): (_, u32)| {
            Some((place.into(), solver.only(|row| shape_of(row) == Some(shape)).seconds()?))
        };
        series(solver, shapes.iter().zip(0..).filter_map(point).collect())
    };
    let chart = |solvers: &[&Rows]| Chart {
        title: "Growth with board size".into(),
        x: (
            "board".into(),
            Unit::Names(shapes.iter().map(|(_, shape)| shape.to_string()).collect()),
        ),
        y: (TIME.into(), Unit::Seconds),
        panels: Panel::only(solvers.iter().map(line).collect()),
    };
    let caption = "One random board of typical depth for each size, without preparation. A line ends where its solver reached a limit or takes no larger board.";
    plots("growth-with-size", caption, group.those(|_| shapes.len() > 1), chart)
}

pub(super) fn preparation(group: &Group, solvers: Vec<&Rows>, results: &Results) -> Vec<Block> {
    let line = |solver: &&Rows| {
        let once =
            results.preparation(&solver.entrant.name, &solver.rows.first()?.goal)?.time.median;
        let each = mean(solver.each(|row| row.length.and(Some(row.time?.median)))?);
        let boards = (0..=10).map(|half_decades| 10_f64.powf(f64::from(half_decades) / 2.0));
        Some(series(solver, boards.map(|boards| (boards, once / boards + each)).collect()))
    };
    let chart = |solvers: &[&Rows]| Chart {
        title: format!("When preparation pays ({})", group.size()),
        x: ("boards per preparation".into(), Unit::Many),
        y: ("time per board, with preparation".into(), Unit::Seconds),
        panels: Panel::only(solvers.iter().filter_map(line).collect()),
    };
    let caption = "Worked out from the measured preparation and the mean time per board. Where a falling line crosses a flat one, preparing starts to pay.";
    plots("preparation", caption, solvers, chart)
}

pub(super) fn solved_in_time(group: &Group) -> Vec<Block> {
    let line = |solver: &&Rows| {
        let solved = solver.rows.iter().filter_map(|row| row.length.and(row.time));
        let mut times: Vec<f64> = solved.map(|time| time.median).collect();
        times.sort_by(f64::total_cmp);
        series(solver, times.into_iter().zip((1..).map(f64::from)).collect())
    };
    let chart = |solvers: &[&Rows]| Chart {
        title: format!("Shortest paths found against time ({})", group.description()),
        x: ("time allowed per board".into(), Unit::Seconds),
        y: ("boards solved".into(), Unit::Few),
        panels: Panel::only(solvers.iter().map(line).collect()),
    };
    let solvers = group.those(|it| {
        !it.has_failed
            && it.promise() == Promise::Shortest
            && it.rows.iter().any(|row| row.time.is_some())
    });
    let caption = "How many boards of the suite each solver finishes if every board gets this long. Solvers that finished none are only in the ranking.";
    plots("solved-in-time", caption, solvers, chart)
}

/// Nothing if every path is a shortest one, since then there is no trade to show.
pub(super) fn length_against_time(group: &Group) -> Option<Block> {
    let point = |solver: &Rows| {
        let moves = mean(solver.each(|row: &Measurement| Some(row.length? as f64))?);
        Some(series(solver, vec![(solver.seconds()?, moves)]))
    };
    let points: Vec<Series> = group.solvers.iter().filter_map(point).collect();
    let has_trade =
        group.solvers.iter().any(|it| it.promise() != Promise::Shortest && point(it).is_some());
    let chart = Chart {
        title: format!("Path length against time ({})", group.description()),
        x: (TIME.into(), Unit::Seconds),
        y: ("mean moves in the path".into(), Unit::Few),
        panels: Panel::only(points),
    };
    let caption = "The solvers that found a path for every one of these boards. Lower is shorter, and further left is quicker.";
    Block::figure("length-against-time", &chart, caption).filter(|_| has_trade)
}

pub(super) fn whole_space(results: &Results) -> Option<Block> {
    let row = |sweep: &Sweep| {
        let (seconds, boards) = (sweep.time.median, sweep.boards as f64);
        let mut label = format!(
            "{} on {}: {}, {} boards per second",
            sweep.solver,
            sweep.size,
            units::seconds(seconds),
            Unit::Many.label(boards / seconds)
        );
        label.extend((sweep.peak_bytes > 0).then(|| {
            format!(", {} bits per board", units::rounded(8.0 * sweep.peak_bytes as f64 / boards))
        }));
        Some(DotRow {
            label,
            dots: vec![(Style(results.entrant(&sweep.solver).ok()?.style), seconds)],
        })
    };
    let chart = DotChart {
        title: "Visiting every solvable board".into(),
        x: ("time on one thread".into(), Unit::Seconds),
        rows: results.sweeps.iter().filter_map(row).collect(),
        legend: Vec::new(),
    };
    let caption = "A breadth-first search takes one board at a time, and the word-parallel search takes a machine word of them.";
    Block::figure("whole-space", &chart, caption)
}
