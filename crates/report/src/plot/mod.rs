//! Plots as SVG, each in a wide layout and in one that is legible on a phone.

mod axis;
mod canvas;
mod chart;
mod dots;
mod style;

pub(crate) use axis::Unit;
pub(crate) use canvas::{Layout, Plot};
pub(crate) use chart::{Chart, Panel, Series};
pub(crate) use dots::{DotChart, DotRow};
pub(crate) use style::Style;
