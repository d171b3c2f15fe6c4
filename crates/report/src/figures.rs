//! The plots of a report, each with its caption.

use std::collections::{BTreeMap, BTreeSet};

use tilelab_core::{Shape, units};

use crate::results::{Entrant, Measurement, Results, Set};
use crate::{
    axis::Unit,
    chart::{Chart, Series, shortened},
    group::{Group, geometric_mean, shape_of, shortfall},
    style::Style,
};

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) shape: Option<Shape>,
    pub(crate) caption: &'static str,
    pub(crate) chart: Chart,
}

pub(crate) fn figures(groups: &[Group], results: &Results) -> Vec<Figure> {
    let has_depths = |group: &&Group| {
        group.rows().filter_map(|row| row.distance).collect::<BTreeSet<_>>().len() > 1
    };
    let of_sets =
        |sets: &'static [Set]| groups.iter().filter(move |group| sets.contains(&group.set));
    let mut figures: Vec<Figure> = Vec::new();
    for group in of_sets(&[Set::Depth, Set::Input]) {
        match has_depths(&group) {
            true => figures.extend(depth_figures(group)),
            false => figures.push(time_by_solver(
                group,
                "time-by-depth",
                "Time for each solver",
                "The boards are all at one depth, so each solver is one point.",
            )),
        }
    }
    for group in of_sets(&[Set::Unsolvable]) {
        let caption = "A search must visit every board that it can reach before it can say no. Solvers that ask the parity rule first answer at once.";
        figures.push(time_by_solver(
            group,
            "unsolvable",
            "The cost of an unsolvable board",
            caption,
        ));
    }
    figures.extend(of_sets(&[Set::Size]).map(growth));
    figures.extend(
        of_sets(&[Set::Depth, Set::Input]).take(1).map(|group| preparation(group, results)),
    );
    figures.extend(
        of_sets(&[Set::Suite])
            .flat_map(|group| [solved_in_time(group), length_against_time(group)]),
    );
    figures.push(whole_space(results));
    figures
}

fn seconds(row: &Measurement) -> f64 {
    row.time.map_or(f64::NAN, |time| time.median)
}

fn series(entrant: &Entrant, rows: &[&Measurement], points: Vec<(f64, f64)>) -> Series {
    let label = shortfall(rows)
        .map_or_else(|| entrant.name.clone(), |why| format!("{} ({why})", entrant.name));
    Series { label, style: Style(entrant.style), points }
}

/// The geometric mean of `value` at each `place`, where every board there was answered.
fn means(
    rows: &[&Measurement],
    place: impl Fn(&Measurement) -> Option<usize>,
    value: fn(&Measurement) -> f64,
) -> Vec<(f64, f64)> {
    let mut at: BTreeMap<usize, Vec<&Measurement>> = BTreeMap::new();
    for (place, row) in rows.iter().filter_map(|row| Some((place(row)?, *row))) {
        at.entry(place).or_default().push(row);
    }
    at.retain(|_, rows| rows.iter().all(|row| row.time.is_some()));
    at.into_iter()
        .map(|(place, rows)| (place as f64, geometric_mean(rows.into_iter().map(value))))
        .collect()
}

fn depth_figures(group: &Group) -> Vec<Figure> {
    let figure = |name,
                  title: &str,
                  (axis, unit): (&str, Unit),
                  value,
                  is_shown: &dyn Fn(&Entrant) -> bool,
                  caption| {
        let shown = group.entrants.iter().filter(|(entrant, _)| is_shown(entrant));
        let series = shown
            .map(|(entrant, rows)| series(entrant, rows, means(rows, |row| row.distance, value)))
            .collect();
        let (title, x) = (
            format!("{title} ({})", group.description()),
            ("moves in the shortest path".into(), Unit::Few),
        );
        Figure {
            name,
            shape: group.shape,
            caption,
            chart: Chart { title, x, y: (axis.into(), unit), series },
        }
    };
    let (time, nodes) =
        (|| ("time for one board", Unit::Seconds), || ("boards generated", Unit::Many));
    let generated: fn(&Measurement) -> f64 = |row| row.generated as f64;
    let is_blind = |entrant: &Entrant| {
        entrant.solver.contains("bfs") && !entrant.relies_on_parity && !entrant.outside
    };
    let is_rung =
        |entrant: &Entrant| entrant.name.starts_with("idastar:") || entrant.name == "packed-bfs";
    let mut figures = vec![figure(
        "time-by-depth",
        "Time against depth",
        time(),
        seconds,
        &|_| true,
        "Each point is the geometric mean over the boards at that depth. A line marked (limit) ends where its solver gave up.",
    )];
    let blind = group.entrants.iter().filter(|(entrant, _)| is_blind(entrant)).count();
    if blind > 1 && blind < group.entrants.len() {
        figures.push(figure("blind-time-by-depth", "Breadth-first searches alone", time(), seconds, &is_blind, "The same times for the searches that know nothing about the goal but when they have reached it."));
    }
    figures.push(figure("nodes-by-depth", "Nodes against depth", nodes(), generated, &|_| true, "These counts are exact and the same on any machine. Solvers that make the same search lie on one line."));
    figures.push(figure(
        "memory-by-depth",
        "Memory against depth",
        ("peak memory", Unit::Bytes),
        |row| row.peak_bytes as f64,
        &|_| true,
        "The peak of one run, plus the tables or graph that the solver keeps from its preparation.",
    ));
    if group.entrants.iter().filter(|(entrant, _)| is_rung(entrant)).count() > 2 {
        let mut ladder = figure(
            "heuristic-ladder",
            "The heuristic ladder",
            nodes(),
            generated,
            &is_rung,
            "The same IDA* with ever better estimates, beside breadth-first search. b* is the effective branching factor at the greatest depth: a tree that deep, with b* children per node, has as many nodes.",
        );
        for series in &mut ladder.chart.series {
            if let Some(&(depth, nodes)) = series.points.last().filter(|point| point.0 > 0.0) {
                series.label += &format!(", b* = {:.2}", effective_branching(depth, nodes));
            }
        }
        figures.push(ladder);
    }
    figures
}

/// The `b` for which `1 + b + ... + b^depth` is `nodes`, by bisection.
fn effective_branching(depth: f64, nodes: f64) -> f64 {
    let (mut low, mut high) = (1.0, nodes.max(1.0));
    for _ in 0..80 {
        let middle: f64 = (low + high) / 2.0;
        if (middle.powf(depth + 1.0) - 1.0) / (middle - 1.0) > nodes {
            high = middle
        } else {
            low = middle
        }
    }
    low
}

/// A row for each labelled time, the quickest on top.
fn dot_chart(title: String, axis: &str, mut dots: Vec<(String, Style, f64, String)>) -> Chart {
    dots.sort_by(|a, b| b.2.total_cmp(&a.2));
    let names = dots.iter().map(|dot| shortened(&dot.0)).collect();
    let dot = |(row, (_, style, seconds, label))| Series {
        label,
        style,
        points: vec![(seconds, row as f64)],
    };
    Chart {
        title,
        x: (axis.into(), Unit::Seconds),
        y: (String::new(), Unit::Names(names)),
        series: (0..).zip(dots).map(dot).collect(),
    }
}

fn time_by_solver(group: &Group, name: &'static str, title: &str, caption: &'static str) -> Figure {
    let dot = |(entrant, rows): &(&Entrant, Vec<&Measurement>)| {
        let time = geometric_mean(rows.iter().copied().map(seconds));
        (
            series(entrant, rows, Vec::new()).label,
            Style(entrant.style),
            // A solver with no time has NaN, which sorts last only if its sign is plus.
            time.abs(),
            units::seconds(time),
        )
    };
    let chart = dot_chart(
        format!("{title} ({})", group.description()),
        "time for one board",
        group.entrants.iter().map(dot).collect(),
    );
    Figure { name, shape: group.shape, caption, chart }
}

fn growth(group: &Group) -> Figure {
    let shapes: BTreeSet<(usize, Shape)> =
        group.rows().filter_map(shape_of).map(|shape| (shape.cells(), shape)).collect();
    let place =
        |row: &Measurement| shapes.iter().position(|&(_, shape)| Some(shape) == shape_of(row));
    let chart = Chart {
        title: "Growth with board size".into(),
        x: (
            "board".into(),
            Unit::Names(shapes.iter().map(|(_, shape)| shape.to_string()).collect()),
        ),
        y: ("time for one board".into(), Unit::Seconds),
        series: group
            .entrants
            .iter()
            .map(|(entrant, rows)| series(entrant, rows, means(rows, place, seconds)))
            .collect(),
    };
    Figure {
        name: "growth-with-size",
        shape: None,
        caption: "One random board of typical depth for each size, without preparation. A line ends where its solver reached a limit or takes no larger board.",
        chart,
    }
}

fn preparation(group: &Group, results: &Results) -> Figure {
    let line = |(entrant, rows): &(&Entrant, Vec<&Measurement>)| {
        let once = results.preparation(&entrant.name, &rows.first()?.goal)?.time.median;
        let each = rows.iter().copied().map(seconds).sum::<f64>() / rows.len() as f64;
        let queries = (0..=10).map(|half_decades| 10_f64.powf(f64::from(half_decades) / 2.0));
        let points = queries.map(|queries| (queries, once / queries + each)).collect();
        rows.iter().all(|row| row.length.is_some()).then(|| series(entrant, rows, points))
    };
    let chart = Chart {
        title: format!("When preparation pays ({})", group.description()),
        x: ("boards answered after one preparation".into(), Unit::Many),
        y: ("time for one board, with its share".into(), Unit::Seconds),
        series: group.entrants.iter().filter_map(line).collect(),
    };
    Figure {
        name: "preparation",
        shape: group.shape,
        caption: "Worked out from the measured preparation and the mean time for a board. Where a falling line crosses a flat one, preparing starts to pay. Pattern databases are loaded from the cache here, not built.",
        chart,
    }
}

fn solved_in_time(group: &Group) -> Figure {
    let line = |(entrant, rows): &(&Entrant, Vec<&Measurement>)| {
        let mut times: Vec<f64> = rows
            .iter()
            .filter(|row| row.length.is_some())
            .filter_map(|row| row.time)
            .map(|time| time.median)
            .collect();
        times.sort_by(f64::total_cmp);
        let is_optimal = rows.iter().all(|row| row.time.is_none() || row.length == row.distance);
        is_optimal
            .then(|| series(entrant, rows, times.into_iter().zip((1..).map(f64::from)).collect()))
    };
    let chart = Chart {
        title: format!("Shortest paths found against time ({})", group.description()),
        x: ("time allowed for each board".into(), Unit::Seconds),
        y: ("boards solved".into(), Unit::Few),
        series: group.entrants.iter().filter_map(line).collect(),
    };
    Figure {
        name: "solved-in-time",
        shape: group.shape,
        caption: "How many boards of the suite each solver finishes if every board gets this long. Solvers that finished none are in the ranking above.",
        chart,
    }
}

fn length_against_time(group: &Group) -> Figure {
    let point = |(entrant, rows): &(&Entrant, Vec<&Measurement>)| {
        let lengths: Vec<f64> =
            rows.iter().map(|row| row.length.map(|length| length as f64)).collect::<Option<_>>()?;
        let mean = lengths.iter().sum::<f64>() / lengths.len() as f64;
        Some(series(entrant, rows, vec![(geometric_mean(rows.iter().copied().map(seconds)), mean)]))
    };
    let chart = Chart {
        title: format!("Path length against time ({})", group.description()),
        x: ("time for one board".into(), Unit::Seconds),
        y: ("mean moves in the path".into(), Unit::Few),
        series: group.entrants.iter().filter_map(point).collect(),
    };
    Figure {
        name: "length-against-time",
        shape: group.shape,
        caption: "The solvers that found a path for every board of the suite. Lower is shorter, and further left is quicker.",
        chart,
    }
}

fn whole_space(results: &Results) -> Figure {
    let dot = |sweep: &crate::results::Sweep| {
        let style = results.solvers.iter().find(|entrant| entrant.name == sweep.solver)?.style;
        let (time, boards) = (sweep.time.median, sweep.boards as f64);
        let label = format!(
            "{}: {}/s, {} bits each",
            units::seconds(time),
            Unit::Many.label(boards / time),
            units::rounded(8.0 * sweep.peak_bytes as f64 / boards)
        );
        Some((format!("{} on {}", sweep.solver, sweep.size), Style(style), time, label))
    };
    let chart = dot_chart(
        "Visiting every solvable board".into(),
        "time on one thread",
        results.sweeps.iter().filter_map(dot).collect(),
    );
    Figure {
        name: "whole-space",
        shape: None,
        caption: "packed-bfs takes one board at a time, and the census behind bitset-bfs takes a machine word of them. Each label gives the boards per second and the peak memory for a board.",
        chart,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn effective_branching_of_a_full_binary_tree_is_two() {
        assert!((super::effective_branching(10.0, 2047.0) - 2.0).abs() < 1e-9);
    }
}
