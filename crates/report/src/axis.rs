//! Axes with real units.
//!
//! plotters' own logarithmic axis hangs on an empty or infinite range and has no labels inside one
//! decade, so this one rounds out to whole decades and chooses its own ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use tilelab_core::units;

/// What an axis measures, which decides its scale and its labels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unit {
    Seconds,
    Bytes,
    /// A count on a logarithmic scale.
    Many,
    /// A count on a linear scale from zero.
    Few,
    /// Named positions 0, 1, 2 and so on.
    Names(Vec<String>),
}

#[derive(Clone)]
pub(crate) struct Axis {
    unit: Unit,
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl Unit {
    fn is_logarithmic(&self) -> bool {
        matches!(self, Unit::Seconds | Unit::Bytes | Unit::Many)
    }

    /// Zero has no place on a logarithmic scale.
    pub(crate) fn can_show(&self, value: f64) -> bool {
        (if self.is_logarithmic() { 1e-15 } else { 0.0 }..1e21).contains(&value)
    }

    pub(crate) fn label(&self, value: f64) -> String {
        match self {
            Unit::Seconds => units::seconds(value),
            Unit::Bytes => units::bytes(value),
            Unit::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
            _ if value >= 1e9 => format!("{} billion", units::rounded(value / 1e9)),
            _ if value >= 1e6 => format!("{} million", units::rounded(value / 1e6)),
            _ => units::rounded(value),
        }
    }
}

impl Axis {
    /// An axis that holds all `values`, each of which the unit can show.
    pub(crate) fn new(unit: &Unit, values: impl Iterator<Item = f64>) -> Axis {
        let (least, most) = values.fold((1e21_f64, 1e-15_f64), |(least, most), value| {
            (least.min(value), most.max(value))
        });
        let ticks: Vec<f64> = match unit {
            Unit::Names(names) => (0..names.len()).map(|place| place as f64).collect(),
            Unit::Few => {
                let decade = 10_f64.powf((most / 10.0).max(1.0).log10().floor());
                let step = [1.0, 2.0, 5.0, 10.0]
                    .map(|factor| factor * decade)
                    .into_iter()
                    .find(|step| most / step <= 10.0)
                    .unwrap_or(decade);
                (0..=(most / step).ceil().max(1.0) as usize)
                    .map(|tick| tick as f64 * step)
                    .collect()
            }
            _ => {
                let base: f64 = if *unit == Unit::Bytes { 4.0 } else { 10.0 };
                let first = (least.min(most).log(base) + 1e-9).floor() as i32;
                (first..=((most.log(base) - 1e-9).ceil() as i32).max(first + 1))
                    .map(|power| base.powi(power))
                    .collect()
            }
        };
        let (first, last) =
            (ticks.first().copied().unwrap_or(0.0), ticks.last().copied().unwrap_or(1.0));
        let range = match unit {
            Unit::Names(_) => first - 0.5..last + 0.5,
            Unit::Few => first..last.min(most * 1.04).max(1.0),
            _ => first..last,
        };
        let stride = if matches!(unit, Unit::Names(_)) { 1 } else { ticks.len().div_ceil(13) };
        let ticks =
            ticks.into_iter().step_by(stride.max(1)).filter(|tick| *tick <= range.end).collect();
        Axis { unit: unit.clone(), range, ticks }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let scaled = |value: f64| if self.unit.is_logarithmic() { value.ln() } else { value };
        let share = (scaled(*value) - scaled(self.range.start))
            / (scaled(self.range.end) - scaled(self.range.start));
        from + (f64::from(to - from) * share).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.unit.label(*value)
    }
}
