//! Draws a chart as SVG, with a name for each series.

use std::ops::Range;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{
    axis::{Axis, Unit},
    style::Style,
};
use tilelab_check::printable;

const WIDTH: u32 = 960;
const FONT: &str = "sans-serif";
const LABEL_HEIGHT: i32 = 17;
const INK: RGBColor = RGBColor(34, 34, 34);

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: (String, Unit),
    pub(crate) y: (String, Unit),
    pub(crate) series: Vec<Series>,
}

pub(crate) struct Series {
    pub(crate) label: String,
    pub(crate) style: Style,
    pub(crate) points: Vec<(f64, f64)>,
}

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Pixel = (i32, i32);

/// There is no font to measure with, so this errs on the wide side.
fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * 15 / 2
}

pub(crate) fn shortened(name: &str) -> String {
    const MOST: usize = 44;
    let letters: Vec<char> = printable(name).chars().collect();
    match letters.len() {
        0..=MOST => letters.iter().collect(),
        // The end of a command tells it from its fellows.
        length => ['…'].iter().chain(&letters[length - MOST + 1..]).collect(),
    }
}

impl Chart {
    /// `None` if there is nothing to show.
    pub(crate) fn into_svg(mut self) -> Option<String> {
        for series in &mut self.series {
            series.points.retain(|&(x, y)| self.x.1.can_show(x) && self.y.1.can_show(y));
            series.label = shortened(&series.label);
        }
        self.series.retain(|series| !series.points.is_empty());
        let height = match &self.y.1 {
            _ if self.series.is_empty() => return None,
            Unit::Names(rows) => 130 + 28 * rows.len() as u32,
            _ => 560.max(140 + LABEL_HEIGHT as u32 * self.series.len() as u32),
        };
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area())
            .expect("a string can be written");
        Some(svg)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        canvas.fill(&WHITE)?;
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (x, y) = (
            Axis::new(&self.x.1, points().map(|point| point.0)),
            Axis::new(&self.y.1, points().map(|point| point.1)),
        );
        let widest = |names: &mut dyn Iterator<Item = &String>| {
            names.map(|name| text_width(name)).max().unwrap_or(0)
        };
        let left = if let Unit::Names(rows) = &self.y.1 {
            widest(&mut rows.iter()) * 11 / 10 + 15
        } else {
            105
        };
        canvas.draw_text(&self.title, &(FONT, 24).into_font().color(&INK), (16, 14))?;
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .margin_top(54)
            .margin_right(52 + widest(&mut self.series.iter().map(|series| &series.label)))
            .x_label_area_size(50)
            .y_label_area_size(left)
            .build_cartesian_2d(x, y)?;
        let font = (FONT, 17).into_font().color(&INK);
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(&self.x.0).y_desc(&self.y.0).label_style(font.clone()).axis_desc_style(font);
        mesh.bold_line_style(RGBColor(228, 228, 228)).axis_style(RGBColor(120, 120, 120)).draw()?;

        let mut ends: Vec<(&Series, Pixel)> = Vec::new();
        for series in &self.series {
            let (points, line) =
                (series.points.iter().copied(), series.style.colour().stroke_width(2));
            match series.style.is_dashed() {
                true => chart.draw_series(DashedLineSeries::new(points, 7, 4, line))?,
                false => chart.draw_series(LineSeries::new(points, line))?,
            };
            let pixels: Vec<Pixel> =
                series.points.iter().map(|point| chart.backend_coord(point)).collect();
            const MOST_MARKERS: usize = 20;
            for &pixel in pixels.iter().rev().step_by(pixels.len().div_ceil(MOST_MARKERS)) {
                draw_marker(canvas, series.style, pixel)?;
            }
            ends.extend(pixels.last().map(|&end| (series, end)));
        }
        draw_labels(canvas, ends, chart.plotting_area().get_pixel_range())
    }
}

fn draw_marker(canvas: &Canvas, style: Style, at: Pixel) -> Drawn {
    let mut corners = style.marker_at(at);
    canvas.draw(&Polygon::new(
        corners.clone(),
        if style.is_hollow() { WHITE } else { style.colour() },
    ))?;
    corners.extend([corners[0], corners[1]]);
    canvas.draw(&PathElement::new(
        corners,
        style.colour().stroke_width(1 + u32::from(style.is_hollow())),
    ))
}

/// Lines are named in the right margin, at the height where they end, beside a sample of their
/// style. Lone points are named where they are.
fn draw_labels(
    canvas: &Canvas,
    mut ends: Vec<(&Series, Pixel)>,
    (columns, heights): (Range<i32>, Range<i32>),
) -> Drawn {
    let in_margin = ends.iter().any(|(series, _)| series.points.len() > 1);
    ends.sort_by_key(|&(_, (x, y))| (y, x));
    let first_guess = |(series, (x, y)): &(&Series, Pixel)| {
        let left = if in_margin { columns.end + 14 } else { x + 10 };
        [left, left + text_width(&series.label), *y]
    };
    let mut boxes: Vec<[i32; 3]> = ends.iter().map(first_guess).collect();
    if !in_margin {
        // A label must not cover a point to its right, so it starts out above.
        for (place, [left, right, y]) in boxes.iter_mut().enumerate() {
            let covered = ends.iter().filter(|(_, end)| {
                (*left - 6..*right).contains(&end.0) && (end.1 - ends[place].1.1).abs() < 10
            });
            *y -= LABEL_HEIGHT * covered.count() as i32;
        }
    }
    spread(&mut boxes, &heights);
    for ((series, end), [left, _, y]) in ends.into_iter().zip(boxes) {
        let colour = series.style.colour();
        if in_margin {
            canvas.draw(&PathElement::new([(left, y), (left + 24, y)], colour.stroke_width(2)))?;
            draw_marker(canvas, series.style, (left + 12, y))?;
        } else if (y - end.1).abs() > 3 {
            canvas.draw(&PathElement::new([end, (left - 2, y)], colour))?;
        }
        let font = (FONT, 16).into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
        canvas.draw_text(&series.label, &font, (left + if in_margin { 30 } else { 0 }, y))?;
    }
    Ok(())
}

/// Overlapping labels, each a left, a right and a height, push each other apart.
fn spread(boxes: &mut [[i32; 3]], heights: &Range<i32>) {
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by_key(|&index| boxes[index][2]);
    for _ in 0..1000 {
        for (place, &lower) in order.iter().enumerate() {
            for &upper in &order[..place] {
                let ([left, right, y], [other_left, other_right, other_y]) =
                    (boxes[upper], boxes[lower]);
                if left < other_right && other_left < right && other_y - y < LABEL_HEIGHT {
                    boxes[upper][2] = (y - 1).max(heights.start);
                    boxes[lower][2] = (other_y + 1).min(heights.end);
                }
            }
        }
    }
}
