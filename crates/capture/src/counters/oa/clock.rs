//! Relates the time of reports to the CPU's clock.

use oascope_metrics::Generation;

use super::walk::Event;
use crate::format::Header;

/// Correlations and reports agree in the low 32 bits of the timestamp, whatever their widths.
const WRAP_TICKS: i128 = 1 << 32;
const NS_PER_SECOND: i128 = 1_000_000_000;

pub struct Clock {
    /// Rising in both clocks.
    points: Vec<Point>,
    hz: i128,
    /// Report ticks in a command streamer tick, as a fraction.
    ratio: [i128; 2],
}

/// A correlation. `ticks` count from the first report, and may precede it.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub ticks: i128,
    time_ns: i128,
    pub cpu_ns: i128,
    pub cs_ticks: i128,
}

/// One moment on the CPU's clock and the GPU's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correlation {
    pub cpu_ns: u64,
    /// The command streamer's timestamp, as recorded.
    pub cs_ticks: u64,
    /// On the clock of the reports, from the first of them.
    pub report_ticks: i64,
}

impl From<&Point> for Correlation {
    fn from(point: &Point) -> Self {
        let (cpu_ns, cs_ticks) = (point.cpu_ns as u64, point.cs_ticks as u64);
        Correlation { cpu_ns, cs_ticks, report_ticks: point.ticks as i64 }
    }
}

impl Clock {
    pub fn new(header: &Header, events: &[Event]) -> Clock {
        let (mut first_timestamp, mut readings) = (0, Vec::new());
        for event in events {
            match *event {
                Event::FirstReport { timestamp } => first_timestamp = i128::from(timestamp),
                Event::Correlation { cpu_ns, cs_ticks, ticks } => {
                    readings.push((i128::from(cpu_ns), i128::from(cs_ticks), ticks));
                }
                _ => {}
            }
        }
        // No GPU's timestamp runs at a terahertz; the bound keeps every product below within 128 bits.
        let hz = i128::from(header.device.timestamp_hz).min(1 << 40);
        let pairs = readings.windows(2).map(|two| [two[1].0 - two[0].0, two[1].1 - two[0].1]);
        let mut clock = Clock { points: Vec::new(), hz, ratio: tick_ratio(header, hz, pairs) };

        // A correlation is written soon after the report before it, which settles the wrap for one. CPU time does the rest.
        let anchor = readings.iter().find_map(|&(cpu_ns, _, ticks)| Some((cpu_ns, ticks?.into())));
        let Some(mut known) = anchor.or(readings.first().map(|reading| (reading.0, 0))) else {
            return clock;
        };
        for (cpu_ns, cs_ticks, _) in readings {
            let guess = known.1 + (cpu_ns - known.0) * hz / NS_PER_SECOND;
            let wrapped = cs_ticks * clock.ratio[0] / clock.ratio[1] - first_timestamp;
            let ticks =
                guess + (wrapped - guess + WRAP_TICKS / 2).rem_euclid(WRAP_TICKS) - WRAP_TICKS / 2;
            let rises =
                clock.points.last().is_none_or(|last| ticks > last.ticks && cpu_ns > last.cpu_ns);
            if rises && ticks.abs() < 1 << 62 {
                clock.points.push(Point { ticks, time_ns: clock.ns(ticks), cpu_ns, cs_ticks });
                known = (cpu_ns, ticks);
            }
        }
        clock
    }

    pub fn cpu_ns(&self, time_ns: impl Into<i128>) -> Option<u64> {
        self.convert(time_ns.into(), |point| [point.time_ns, point.cpu_ns])?.try_into().ok()
    }

    /// Negative before the first report.
    pub fn time_ns(&self, cpu_ns: u64) -> Option<i64> {
        self.convert(cpu_ns.into(), |point| [point.cpu_ns, point.time_ns])?.try_into().ok()
    }

    /// [`Clock::time_ns`] for many times, each of which is likely to lie near the last.
    pub fn times_in_order(&self) -> impl FnMut(u64) -> Option<i64> {
        let mut after = 0;
        move |cpu_ns| {
            let (points, x) = (&self.points, i128::from(cpu_ns));
            let is_past = |at: usize| points.get(at).is_some_and(|point| point.cpu_ns <= x);
            if is_past(after) || after > 0 && !is_past(after - 1) {
                after = points.partition_point(|point| point.cpu_ns <= x);
            }
            self.between(after, x, |point| [point.cpu_ns, point.time_ns])?.try_into().ok()
        }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The correlation that would have been taken at `ticks`.
    pub fn point_at(&self, ticks: i128) -> Option<Point> {
        let cpu_ns = self.convert(self.ns(ticks), |point| [point.time_ns, point.cpu_ns])?;
        let near = self.points.iter().min_by_key(|point| (point.ticks - ticks).abs())?;
        let cs_ticks = near.cs_ticks + (ticks - near.ticks) * self.ratio[1] / self.ratio[0];
        Some(Point { ticks, time_ns: self.ns(ticks), cpu_ns, cs_ticks })
    }

    pub fn cs_hz(&self) -> u64 {
        (self.hz * self.ratio[1] / self.ratio[0]) as u64
    }

    fn ns(&self, ticks: i128) -> i128 {
        ticks * NS_PER_SECOND / self.hz
    }

    /// Interpolates between points, and runs at the nominal rate beyond them.
    fn convert(&self, x: i128, axes: impl Fn(&Point) -> [i128; 2]) -> Option<i128> {
        self.between(self.points.partition_point(|point| axes(point)[0] <= x), x, axes)
    }

    /// `after` is the first point past `x`.
    fn between(&self, after: usize, x: i128, axes: impl Fn(&Point) -> [i128; 2]) -> Option<i128> {
        let [x0, y0] = axes(self.points.get(after.saturating_sub(1))?);
        match self.points.get(after).filter(|_| after > 0).map(axes) {
            Some([x1, y1]) => Some(y0 + (x - x0).checked_mul(y1 - y0)? / (x1 - x0)),
            None => Some(y0 + x - x0),
        }
    }
}

/// Only on XeHP do the two timestamps differ, by a power of two. IGT's files leave it to the slope of their correlations.
fn tick_ratio(header: &Header, hz: i128, steps: impl Iterator<Item = [i128; 2]>) -> [i128; 2] {
    if let Some(cs_hz) = header.provenance.cs_timestamp_hz.filter(|hz| (1..1 << 40).contains(hz)) {
        return [hz, cs_hz.into()];
    }
    if header.device.platform.generation != Generation::XeHp {
        return [1, 1];
    }
    let longest = steps.filter(|&[cpu_ns, cs_ticks]| cpu_ns > 0 && cs_ticks > 0).max();
    let slope = longest.map(|[cpu_ns, cs_ticks]| cpu_ns as f64 * hz as f64 / 1e9 / cs_ticks as f64);
    [1 << slope.unwrap_or(2.0).log2().round().clamp(0.0, 3.0) as u32, 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_in_any_order_are_those_of_single_conversions() {
        let point =
            |cpu_ns: i128| Point { ticks: 0, time_ns: cpu_ns * cpu_ns, cpu_ns, cs_ticks: 0 };
        for points in [&[][..], &[20], &[10, 20, 50, 51]] {
            let clock =
                Clock { points: points.iter().copied().map(point).collect(), hz: 1, ratio: [1, 1] };
            let mut time_ns = clock.times_in_order();
            for cpu_ns in (0..60).chain((0..60).map(|at| at * 37 % 61)) {
                assert_eq!(time_ns(cpu_ns), clock.time_ns(cpu_ns), "{cpu_ns} among {points:?}");
            }
        }
    }
}
