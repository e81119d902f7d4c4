//! Why frames were late: what each did that the usual ones do not.

use std::collections::HashMap;

use oascope_capture::{FrameStatistics, Hitch, TimeRange, Window, ZoneKind, ZoneSummary};
use serde::Serialize;
use ts_rs::TS;

use crate::costs::{IDLE, milliseconds};
use crate::reading::Reading;
use crate::tally::{TalliedHitch, Tally};
use crate::{Analyzer, Error};

const TRANSFERS: &str = "transfers";
/// Copies that account for this much of a delay are its cause, whatever the counters can tell.
const MIN_COPYING_SHARE: f64 = 0.5;
/// Work that accounts for less of a delay is not named.
const MIN_NAMED_SHARE: f64 = 0.1;
/// Frames that idle for more of their time wait for the display or a limiter.
const MIN_PACED_IDLE_SHARE: f64 = 0.03;
const MIN_EXTRA_LOAD: f64 = 0.15;
const MAX_NAMED: usize = 3;

#[derive(Clone, Debug, Serialize, TS)]
pub struct JudgedHitch {
    pub start_ns: u64,
    pub end_ns: u64,
    /// The median of the frames around it.
    pub usual_ns: f64,
    /// `gpu-idle` where the GPU waited for the CPU. `None` where what was measured names no cause.
    pub bottleneck: Option<String>,
}

/// The hitches that have one cause.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HitchCause {
    pub bottleneck: Option<String>,
    pub name: String,
    /// Such as "6 hitches from Transfers, 38.2 ms late on average".
    pub text: String,
    pub count: usize,
    /// By how much they were late in all.
    pub delay_ns: u64,
    pub worst: TimeRange,
    /// What ran for longer than in other frames, most first.
    pub work: Vec<ExtraWork>,
    /// The units that were busier in the worst of them than in the window as a whole.
    pub units: Vec<ExtraLoad>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExtraWork {
    pub kind: ZoneKind,
    pub name: String,
    /// On average in a hitch, beyond what it takes in other frames.
    pub extra_ns: u64,
}

/// Shares of a unit's peak, from 0 to 1.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ExtraLoad {
    pub name: String,
    pub share: f64,
    pub usual_share: f64,
}

impl HitchCause {
    /// What the late frames did that the others did not, a line for each name and unit.
    pub fn details(&self) -> Vec<String> {
        let work = self.work.iter().map(|ExtraWork { name, extra_ns, .. }| {
            format!("{name}: {} more than in other frames", milliseconds(*extra_ns as f64))
        });
        let units = self.units.iter().map(|load| {
            let [share, usual] = [load.share, load.usual_share].map(|share| 100.0 * share);
            format!("{}: {share:.0} % of its peak, against {usual:.0} % overall", load.name)
        });
        work.chain(units).collect()
    }
}

type TimeByName = HashMap<(ZoneKind, String), f64>;

/// A hitch, and what it did beyond the usual.
pub(crate) struct Late {
    hitch: Hitch,
    rule: Option<usize>,
    extra_ns: TimeByName,
}

impl Late {
    /// The hitch, and whether its cause is known without counters.
    pub fn to_tally(&self) -> (Hitch, bool) {
        (self.hitch, self.rule.is_some())
    }

    fn delay_ns(&self) -> f64 {
        (self.hitch.end_ns - self.hitch.start_ns) as f64 - self.hitch.usual_ns
    }
}

impl Analyzer<'_> {
    /// Those that copies account for have their cause already.
    pub(crate) fn late_frames(
        &self,
        window: &Window,
        frames: Option<&FrameStatistics>,
    ) -> Result<Vec<Late>, Error> {
        let Some(frames) = frames.filter(|it| !it.hitches.is_empty()) else {
            return Ok(Vec::new());
        };
        let late = |(&hitch, extra_ns): (&Hitch, TimeByName)| {
            let copies = extra_ns.iter().filter(|((kind, _), _)| *kind == ZoneKind::Copy);
            let copying_ns: f64 = copies.map(|(_, ns)| ns).sum();
            let one = Late { hitch, rule: None, extra_ns };
            let is_copying = copying_ns >= MIN_COPYING_SHARE * one.delay_ns();
            Late { rule: self.judge.book.position(TRANSFERS).filter(|_| is_copying), ..one }
        };
        Ok(frames.hitches.iter().zip(self.extra_work(window, frames)?).map(late).collect())
    }

    /// `whole` is the window's reading, and `usual` the tally of its other frames.
    pub(crate) fn judge_hitches(
        &self,
        mut late: Vec<Late>,
        whole: &Reading,
        tallied: &[TalliedHitch],
        usual: &Tally,
    ) -> Result<(Vec<JudgedHitch>, Vec<HitchCause>), Error> {
        for (one, tallied) in late.iter_mut().zip(tallied) {
            one.rule = one.rule.or_else(|| self.cause_by_counters(tallied, usual));
        }
        let hitches = late.iter().map(|&Late { hitch, rule, .. }| JudgedHitch {
            start_ns: hitch.start_ns,
            end_ns: hitch.end_ns,
            usual_ns: hitch.usual_ns,
            bottleneck: rule.map(|rule| self.judge.book.rules[rule].bottleneck.clone()),
        });
        let hitches = hitches.collect();
        late.sort_by_key(|one| one.rule);
        let causes = late.chunk_by(|a, b| a.rule == b.rule).map(|alike| self.cause(alike, whole));
        let mut causes: Vec<_> = causes.collect::<Result<_, _>>()?;
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.delay_ns));
        Ok((hitches, causes))
    }

    /// For each hitch, how much longer each name ran in it than in the average other frame.
    fn extra_work(
        &self,
        window: &Window,
        frames: &FrameStatistics,
    ) -> Result<Vec<TimeByName>, Error> {
        let times_in = |start_ns, end_ns| -> Result<TimeByName, Error> {
            let mut times = TimeByName::new();
            for zones in self.capture.time_by_name(&window.during(start_ns, end_ns))? {
                if let ZoneSummary {
                    kind: Some(kind),
                    short_name: Some(name),
                    time_ns: Some(ns),
                    ..
                } = zones
                    && !matches!(kind, ZoneKind::Frame | ZoneKind::Submit)
                {
                    *times.entry((kind, name)).or_default() += ns as f64;
                }
            }
            Ok(times)
        };
        let each = frames.hitches.iter().map(|hitch| times_in(hitch.start_ns, hitch.end_ns));
        let mut each: Vec<_> = each.collect::<Result<_, _>>()?;
        let mut others = times_in(frames.extent.start_ns, frames.extent.end_ns)?;
        for (key, ns) in each.iter().flatten() {
            others.entry(key.clone()).and_modify(|all_ns| *all_ns -= ns);
        }
        let other_count = (frames.count as usize - each.len()).max(1) as f64;
        for (key, ns) in each.iter_mut().flatten() {
            *ns -= others.get(key).map_or(0.0, |all_ns| all_ns / other_count);
        }
        Ok(each)
    }

    /// The rule that led for most time beyond its usual.
    fn cause_by_counters(&self, late: &TalliedHitch, usual: &Tally) -> Option<usize> {
        let (book, TalliedHitch { hitch, tally }) = (self.judge.book, late);
        let of_a_frame = hitch.usual_ns / usual.total_ns.max(1.0);
        let extra_busy_ns = tally.busy_ns() - usual.busy_ns() * of_a_frame;
        let usual_idle_share = usual.idle_ns / usual.total_ns.max(1.0);
        if waited_for_the_cpu(tally.busy_ns(), tally.idle_ns, hitch.usual_ns, usual_idle_share) {
            return book.position(IDLE);
        }
        let extra_ns = |rule: usize| tally.leading_ns(rule) - usual.leading_ns(rule) * of_a_frame;
        let rule = (0..book.rules.len()).max_by(|&a, &b| extra_ns(a).total_cmp(&extra_ns(b)))?;
        let unexplained_ns = extra_busy_ns - (0..book.rules.len()).map(extra_ns).sum::<f64>();
        (extra_ns(rule) > unexplained_ns.max(0.0)).then_some(rule)
    }

    fn cause(&self, alike: &[Late], whole: &Reading) -> Result<HitchCause, Error> {
        let (count, delay_ns) = (alike.len(), alike.iter().map(Late::delay_ns).sum::<f64>());
        let latest = alike.iter().max_by(|a, b| a.delay_ns().total_cmp(&b.delay_ns()));
        let Hitch { start_ns, end_ns, .. } = latest.unwrap_or(&alike[0]).hitch;

        let mut extra_ns = TimeByName::new();
        for (key, ns) in alike.iter().flat_map(|one| &one.extra_ns) {
            *extra_ns.entry(key.clone()).or_default() += ns;
        }
        let named = extra_ns.into_iter().filter(|(_, ns)| *ns >= MIN_NAMED_SHARE * delay_ns);
        let mut work = Vec::from_iter(named.map(|((kind, name), ns)| ExtraWork {
            kind,
            name,
            extra_ns: (ns / count as f64) as u64,
        }));
        work.sort_by(|a, b| b.extra_ns.cmp(&a.extra_ns).then_with(|| a.name.cmp(&b.name)));
        work.truncate(MAX_NAMED);

        let worst = self.capture.total(
            &self.inputs.selection,
            &Window::between(start_ns, end_ns),
            false,
        )?;
        let (loads, usual) =
            (worst.map(|row| self.speed_of_light(&self.read(&row))), self.speed_of_light(whole));
        let mut units = Vec::from_iter(loads.into_iter().flatten().filter_map(|load| {
            let usual_share = usual.iter().find(|it| it.name == load.name)?.share?;
            let share = load.share.filter(|share| share - usual_share >= MIN_EXTRA_LOAD)?;
            Some(ExtraLoad { name: load.name, share, usual_share })
        }));
        units.sort_by(|a, b| b.share.total_cmp(&a.share));

        let rule = alike[0].rule.map(|rule| &self.judge.book.rules[rule]);
        let (name, cause) = match rule {
            Some(rule) if rule.bottleneck == IDLE => {
                ("Waiting for the CPU".into(), "in which the GPU waited for the CPU".into())
            }
            Some(rule) => (rule.name.clone(), format!("from {}", rule.name)),
            None => ("No limit found".into(), "for which no limit was found".into()),
        };
        let late = milliseconds(delay_ns / count as f64);
        Ok(HitchCause {
            bottleneck: rule.map(|rule| rule.bottleneck.clone()),
            name,
            text: match count {
                1 => format!("1 hitch {cause}, {late} late"),
                _ => format!("{count} hitches {cause}, {late} late on average"),
            },
            count,
            delay_ns: delay_ns as u64,
            worst: TimeRange { start_ns, end_ns },
            work,
            units,
        })
    }
}

/// A paced frame that misses its turn by a little then idles until the next, through no fault of the CPU's.
fn waited_for_the_cpu(busy_ns: f64, idle_ns: f64, usual_ns: f64, usual_idle_share: f64) -> bool {
    let waited_ns = idle_ns - if usual_idle_share > MIN_PACED_IDLE_SHARE { usual_ns } else { 0.0 };
    let extra_busy_ns = busy_ns - usual_ns * (1.0 - usual_idle_share);
    idle_ns > 0.0 && (busy_ns <= usual_ns || waited_ns > extra_busy_ns)
}

#[cfg(test)]
mod tests {
    use super::waited_for_the_cpu;

    #[test]
    fn the_cpu_is_blamed_only_for_idleness_that_no_missed_refresh_explains() {
        for (what, busy, idle, usual_idle_share, is_the_cpus) in [
            ("the usual work, then a long wait", 14.0, 36.0, 0.15, true),
            ("work that just misses a refresh", 18.0, 15.3, 0.15, false),
            ("a little more work, and a far longer wait", 18.0, 82.0, 0.15, true),
            ("a wait in a game that never idles", 18.0, 15.3, 0.0, true),
            ("twice the work in such a game", 33.0, 0.3, 0.0, false),
        ] {
            assert_eq!(
                waited_for_the_cpu(busy, idle, 16.7, usual_idle_share),
                is_the_cpus,
                "{what}"
            );
        }
    }
}
