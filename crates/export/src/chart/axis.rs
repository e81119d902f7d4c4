//! Round ticks, and their labels.

use oascope_capture::CounterInfo;
use oascope_metrics::{Unit, Value, format_rate, format_value};
use oascope_tables::UNTIMED_ROW_NS;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Canvas, SMALL};

/// What a counter's plotted numbers measure. A count is drawn as a rate, since intervals are uneven.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measure {
    pub unit: Unit,
    pub per_second: bool,
}

impl Measure {
    pub fn of(counter: &CounterInfo) -> Self {
        Self { unit: counter.unit.clone(), per_second: counter.as_rate }
    }

    pub fn plain(unit: &str) -> Self {
        Self { unit: Unit::new(unit), per_second: false }
    }

    pub fn format(&self, number: f64) -> String {
        let format = if self.per_second { format_rate } else { format_value };
        format(Value::float(number), &self.unit)
    }

    /// The factor and the symbol that keep figures up to `largest` below 1,000.
    pub fn scaled_for(&self, largest: f64) -> (f64, String) {
        const PREFIXES: [&str; 10] = ["n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];
        let (factor, symbol) = self.unit.base();
        let (symbol, lowest, highest) = match symbol {
            "%" => (symbol, 0, 0),
            "s" => (symbol, -3, 0),
            "B" | "B/s" | "Hz" => (symbol, 0, 6),
            // A word is too long for every tick, and stands in the legend.
            _ => ("", 0, 6),
        };
        let thousands =
            (((largest * factor).log10() / 3.0 + 1e-9).floor() as i32).clamp(lowest, highest);
        let rate = if self.per_second { "/s" } else { "" };
        (
            factor / 1000f64.powi(thousands),
            format!("{}{symbol}{rate}", PREFIXES[(thousands + 3) as usize]),
        )
    }
}

pub(super) struct Axis {
    low: f64,
    high: f64,
    logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `low` to `high` exactly, with at most `most_steps` steps between ticks.
    pub fn exact(low: f64, high: f64, most_steps: f64, measure: &Measure) -> Self {
        Self::linear(low, high, most_steps, measure, false)
    }

    /// For a table whose times only number its rows.
    pub fn rows(from_ns: f64, to_ns: f64, most_steps: f64) -> Self {
        let row_ns = UNTIMED_ROW_NS as f64;
        let (first, last) = (from_ns / row_ns, to_ns / row_ns);
        let rows =
            Self::exact(first, last, most_steps.min(last - first), &Measure::plain("number"));
        let ticks = rows.ticks.into_iter().map(|(row, label)| (row * row_ns, label)).collect();
        Self { low: from_ns, high: to_ns, logarithmic: false, ticks }
    }

    /// Widened to the ticks next to `low` and `high`.
    pub fn rounded(low: f64, high: f64, most_steps: f64, measure: &Measure) -> Self {
        Self::linear(low, high, most_steps, measure, true)
    }

    fn linear(low: f64, high: f64, most_steps: f64, measure: &Measure, widen: bool) -> Self {
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        let (factor, symbol) = measure.scaled_for(low.abs().max(high.abs()));
        let (step, decimals) = round_step((high - low) * factor / most_steps.max(1.0));
        let (from, to) = (low * factor / step, high * factor / step);
        // Series are in single precision, which can put 100 % a hair above itself.
        let (first, last) = match widen {
            true => ((from + 1e-4).floor(), (to - 1e-4).ceil()),
            false => ((from - 1e-9).ceil(), (to + 1e-9).floor()),
        };
        let tick = |count: u32| {
            let figure = (first + f64::from(count)) * step;
            let label =
                if figure == 0.0 { "0".into() } else { format!("{figure:.decimals$} {symbol}") };
            (figure / factor, label.trim_end().replace('-', "−"))
        };
        let ticks = (0..(last - first + 1.0) as u32).map(tick).collect();
        let (low, high) =
            if widen { (first * step / factor, last * step / factor) } else { (low, high) };
        Self { low, high, logarithmic: false, ticks }
    }

    /// Whole powers of ten around `low` and `high`, which are positive.
    pub fn logarithmic(low: f64, high: f64, label: impl Fn(f64) -> String) -> Self {
        let first = low.log10().floor() as i32;
        let last = (high.log10().ceil() as i32).max(first + 1);
        let digits: &[f64] = if last - first <= 3 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = (first..=last).step_by((last - first) as usize / 10 + 1);
        // Dividing gives the nearest float to 0.2, where multiplying by 0.1 would not.
        let times =
            |digit: f64, power: i32| digit * 10f64.powi(power.max(0)) / 10f64.powi(-power.min(0));
        let values = powers.flat_map(|power| digits.iter().map(move |digit| times(*digit, power)));
        let values = values.filter(|value| *value <= times(1.0, last));
        let ticks = values.map(|value| (value, label(value))).collect();
        Self { low: 10f64.powi(first), high: 10f64.powi(last), logarithmic: true, ticks }
    }

    pub fn ends(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    fn fraction(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.logarithmic { value.ln() } else { value };
        (warp(value.max(self.low).min(self.high)) - warp(self.low))
            / (warp(self.high) - warp(self.low))
    }

    pub fn x(&self, value: f64, area: Area) -> f64 {
        area.left + self.fraction(value) * area.width()
    }

    pub fn y(&self, value: f64, area: Area) -> f64 {
        area.bottom - self.fraction(value) * area.height()
    }

    /// The room that the labels need to the left of a plot.
    pub fn gutter(&self) -> f64 {
        self.ticks.iter().map(|(_, label)| SMALL.width(label)).fold(0.0, f64::max) + 8.0
    }

    pub fn draw_left(&self, canvas: &Canvas, area: Area) {
        let palette = canvas.palette;
        for (value, label) in &self.ticks {
            let y = self.y(*value, area);
            let color = if *value == 0.0 { palette.border } else { palette.grid };
            canvas.line([(area.left, y), (area.right, y)], color, 1.0);
            canvas.text(label, (area.left - 8.0, y), HPos::Right, SMALL, palette.muted);
        }
    }

    pub fn draw_upright_grid(&self, canvas: &Canvas, area: Area) {
        for x in self.ticks.iter().map(|(value, _)| self.x(*value, area)) {
            canvas.line([(x, area.top), (x, area.bottom)], canvas.palette.grid, 1.0);
        }
    }

    pub fn draw_below(&self, canvas: &Canvas, area: Area) {
        let palette = canvas.palette;
        canvas.line([(area.left, area.bottom), (area.right, area.bottom)], palette.faint, 1.0);
        let mut taken_until = f64::MIN;
        for (value, label) in &self.ticks {
            let (x, half) = (self.x(*value, area), SMALL.width(label) / 2.0);
            canvas.line([(x, area.bottom), (x, area.bottom + 4.0)], palette.faint, 1.0);
            let centre = x.min(area.right + 20.0 - half);
            if centre - half > taken_until + 6.0 {
                canvas.text(
                    label,
                    (centre, area.bottom + 14.0),
                    HPos::Center,
                    SMALL,
                    palette.muted,
                );
                taken_until = centre + half;
            }
        }
    }
}

/// The least of 1, 2 and 5 times a power of ten that reaches `rough`, and the decimals that it needs.
fn round_step(rough: f64) -> (f64, usize) {
    let power = rough.log10().floor();
    let reaches = |digit: &f64| digit * 10f64.powf(power) >= rough * (1.0 - 1e-4);
    let (digit, power) =
        [1.0, 2.0, 5.0].into_iter().find(reaches).map_or((1.0, power + 1.0), |d| (d, power));
    (digit * 10f64.powf(power), -power as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn ticks_are_round_and_carry_their_unit() {
        let bytes = Measure { per_second: true, ..Measure::plain("bytes") };
        assert_eq!(labels(Axis::rounded(0.0, 47e9, 3.0, &bytes)), "0|20 GB/s|40 GB/s|60 GB/s");
        let percent = Measure::plain("percent");
        assert_eq!(labels(Axis::rounded(0.0, 100.00001, 2.0, &percent)), "0|50 %|100 %");
        assert_eq!(labels(Axis::rounded(-0.3, 0.1, 2.0, &percent)), "−0.4 %|−0.2 %|0|0.2 %");
        let time = Measure::plain("ns");
        assert_eq!(labels(Axis::exact(1.0004e9, 1.0031e9, 3.0, &time)), "1.001 s|1.002 s|1.003 s");
    }

    #[test]
    fn a_flat_or_extreme_range_still_gives_an_axis() {
        for (low, high) in [(0.0, 0.0), (5.0, 5.0), (0.0, 1e-30), (0.0, 3e38), (-7.0, -7.0)] {
            let axis = Axis::rounded(low, high, 4.0, &Measure::plain("events"));
            assert!(
                (2..8).contains(&axis.ticks.len()) && axis.fraction(high).is_finite(),
                "{low} {high}"
            );
        }
    }
}
