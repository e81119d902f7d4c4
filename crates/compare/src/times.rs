//! The scores and times of both sides, set against each other.

use std::collections::{HashMap, HashSet};

use oascope_capture::{Ending, Score, ZoneKind};
use oascope_metrics::Unit;
use serde::Serialize;
use ts_rs::TS;

use crate::change::Change;
use crate::estimate::Estimate;
use crate::run_times::{Launches, RunTimes, ZoneKey, total_ns};
use crate::{Basis, Caution, CompareError, CounterChange, Measure, Run, Side};

/// One run cannot show how the next would differ. A quiet machine's runs are taken to vary by this share.
const SINGLE_RUN_ERROR: f64 = 0.01;
/// Runs that vsync holds to the same pace agree to the microsecond, which makes no such difference real.
const LEAST_ERROR: f64 = 0.0005;
const USUAL_PERCENTILES: [f64; 2] = [50.0, 99.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct HitchCount {
    pub hitches: usize,
    pub frames: usize,
}

pub(crate) struct Times<'a> {
    sides: &'a [Side<'a>; 2],
    /// For each side, in the order of its runs.
    pub runs: [Vec<RunTimes>; 2],
    /// What the time of zones is divided by.
    pub basis: Basis,
    /// What `kernel-time` adds up: kernels, or under a filter whatever it keeps most of.
    counted_kind: ZoneKind,
    /// See [`work_done`].
    work: Option<[Vec<f64>; 2]>,
}

impl<'a> Times<'a> {
    pub fn of(sides: &'a [Side<'a>; 2]) -> Result<Times<'a>, CompareError> {
        let read = |side: &Side| side.runs.iter().map(RunTimes::of).collect::<Result<Vec<_>, _>>();
        let mut runs = [read(&sides[0])?, read(&sides[1])?];
        match_retuned_templates(&mut runs);
        let is_whole = |run: &Run| {
            let info = run.capture.info();
            let command_ns = ending(run).and_then(|ending| ending.command_ns);
            // A flight recorder keeps only the end of its command.
            let holds_command =
                succeeded(run) && command_ns.is_none_or(|ns| ns <= info.duration_ns);
            run.window.from_ns == 0
                && run.reaches_its_end()
                && (info.provenance.is_none() || holds_command)
        };
        let basis = if runs.iter().flatten().all(|run| !run.frames.is_empty()) {
            Basis::PerFrame
        } else if sides.iter().flat_map(|side| &side.runs).all(is_whole) {
            Basis::PerRun
        } else {
            Basis::SameWork
        };
        let time_ns = |&kind: &ZoneKind| {
            runs[0][0].of_kind(kind).iter().map(|it| it.time_ns()).sum::<f64>() as u64
        };
        let kinds =
            [ZoneKind::Cpu, ZoneKind::Copy, ZoneKind::Label, ZoneKind::Pass, ZoneKind::Kernel];
        let counted_kind =
            kinds.into_iter().max_by_key(time_ns).filter(|_| sides[0].runs[0].window.is_filtered());
        let counted_kind = counted_kind.unwrap_or(ZoneKind::Kernel);
        let work = work_done(&runs, counted_kind);
        Ok(Times { sides, runs, basis, counted_kind, work })
    }

    /// Whether the times of zones say anything of speed.
    pub fn has_zones(&self) -> bool {
        // A side that was recorded without zones has not lost them.
        self.runs.iter().flatten().all(|run| !run.zones.is_empty())
            && (self.basis != Basis::SameWork || self.work.is_some())
    }

    /// In all runs of each side.
    pub fn hitches(&self) -> Option<[HitchCount; 2]> {
        let count = |runs: &Vec<RunTimes>| HitchCount {
            hitches: runs.iter().map(|run| run.hitches).sum(),
            frames: runs.iter().map(|run| run.frames.len()).sum(),
        };
        let has_frames = self.basis == Basis::PerFrame && self.has(Measure::FrameTime);
        has_frames.then(|| self.runs.each_ref().map(count))
    }

    /// The first measure that both sides have, and whether more of it is better.
    pub fn leading(&self) -> Option<(Measure, bool)> {
        let measure = Measure::ALL.into_iter().find(|&measure| self.has(measure))?;
        let score = score(&self.sides[0].runs[0]).filter(|_| measure == Measure::Score);
        Some((measure, score.is_some_and(|score| !score.lower_is_better)))
    }

    /// Every measure that both sides have, the leading one first, and the usual percentiles.
    pub fn figures(&self) -> Vec<CounterChange> {
        let measures = Measure::ALL.into_iter().filter_map(|measure| self.change(measure));
        let percentiles = USUAL_PERCENTILES.into_iter().filter_map(|it| self.frame_percentile(it));
        measures.chain(percentiles).map(|(figure, _)| figure).collect()
    }

    pub fn change(&self, measure: Measure) -> Option<(CounterChange, Change)> {
        if !self.has(measure) {
            return None;
        }
        let exactly = |value| Estimate { value, noise: None };
        let command_ns = |run: &Run| ending(run)?.command_ns;
        let (change, unit, basis) = match measure {
            Measure::Score => {
                let value = |run: &Run| score(run).map_or(f64::NAN, |score| score.value);
                (
                    self.between(|side, at| exactly(value(&self.sides[side].runs[at]))),
                    "",
                    Basis::AsIs,
                )
            }
            Measure::FrameTime => {
                let mean = |side: usize, at: usize| {
                    self.runs[side][at].mean_frame_ns().expect("every run has one")
                };
                (self.between(mean), "ns", Basis::AsIs)
            }
            Measure::KernelTime => {
                (self.of_zones(|run| run.of_kind(self.counted_kind)), "ns", self.basis)
            }
            Measure::RunTime => {
                // A capture outlasts its command by a little, so the two lengths are never mixed.
                let is_timed = self.all_runs().all(|run| command_ns(run).is_some());
                let length = |side: usize, at: usize| {
                    let run = &self.sides[side].runs[at];
                    let whole_ns = command_ns(run).filter(|_| is_timed).unwrap_or(run.end_ns());
                    exactly(whole_ns.saturating_sub(run.window.from_ns) as f64)
                };
                (self.between(length), "ns", Basis::PerRun)
            }
        };
        let name = match measure {
            Measure::KernelTime if self.counted_kind != ZoneKind::Kernel => {
                "Time of the chosen zones"
            }
            _ => measure.title(),
        };
        Some((CounterChange::new(&change, measure.symbol(), name, Unit::new(unit), basis), change))
    }

    pub fn frame_percentile(&self, percent: f64) -> Option<(CounterChange, Change)> {
        let of = |side: usize, at: usize| self.runs[side][at].frame_percentile_ns(percent);
        let has_frames = self.basis == Basis::PerFrame && self.has(Measure::FrameTime);
        let change = has_frames.then(|| self.between(of))?;
        let (symbol, name) =
            (format!("frame-p{percent}"), format!("Frame time, percentile {percent}"));
        Some((CounterChange::new(&change, &symbol, &name, Unit::new("ns"), Basis::AsIs), change))
    }

    pub fn of_zone(&self, kind: ZoneKind, name: &str) -> Change {
        let key = (kind, name.to_owned());
        self.of_zones(|run| run.of_zone(&key))
    }

    /// In a run of each side, on average.
    pub fn calls(&self, key: &ZoneKey) -> [f64; 2] {
        self.runs.each_ref().map(|runs| {
            runs.iter().map(|run| calls(&run.of_zone(key))).sum::<u64>() as f64 / runs.len() as f64
        })
    }

    pub fn cautions(&self) -> Vec<Caution> {
        let scores = self.all_runs().filter(|run| score(run).is_some()).count();
        let has_frames = self.runs.iter().flatten().any(|run| !run.frames.is_empty());
        let cautions = [
            (
                scores > 0 && !self.has(Measure::Score),
                "score-left-out",
                "The score is left out. It counts only where every run has one, with the same direction, and no range or filter is set.",
            ),
            (
                has_frames && self.basis != Basis::PerFrame && !self.has(Measure::FrameTime),
                "frames-left-out",
                "Frame times are left out, as only some runs have frames.",
            ),
            (
                self.runs.iter().flatten().any(|run| run.has_bystanders),
                "other-processes",
                "Only the profiled program's frames, passes and kernels are compared. The counters include other processes.",
            ),
        ];
        cautions
            .into_iter()
            .filter(|it| it.0)
            .map(|(_, kind, text)| Caution::new(kind, text))
            .collect()
    }

    fn has(&self, measure: Measure) -> bool {
        let first = &self.sides[0].runs[0];
        let is_all_of_it = |run: &Run| {
            run.reaches_its_end()
                && !run.window.is_filtered()
                && run.window.from_ns == first.window.from_ns
        };
        let direction = |run: &Run| score(run).map(|score| score.lower_is_better);
        match measure {
            Measure::Score => {
                direction(first).is_some()
                    && self
                        .all_runs()
                        .all(|run| is_all_of_it(run) && direction(run) == direction(first))
            }
            Measure::FrameTime => {
                let keeps_frames =
                    |run: &Run| run.window.within.as_ref().is_none_or(|it| it.matcher()("Frame"));
                self.runs.iter().flatten().all(|run| run.mean_frame_ns().is_some())
                    && self.all_runs().all(keeps_frames)
            }
            Measure::KernelTime => {
                let is_timed = |(key, all): (&ZoneKey, &Vec<Launches>)| {
                    key.0 == self.counted_kind && all.iter().any(|it| it.time_ns() > 0.0)
                };
                self.has_zones()
                    && self.runs.iter().flatten().all(|run| run.zones.iter().any(is_timed))
            }
            Measure::RunTime => self.all_runs().all(|run| is_all_of_it(run) && succeeded(run)),
        }
    }

    fn all_runs(&self) -> impl Iterator<Item = &Run<'a>> {
        self.sides.iter().flat_map(|side| &side.runs)
    }

    fn of_zones<'t>(&'t self, choose: impl Fn(&'t RunTimes) -> Vec<&'t Launches>) -> Change {
        self.between(|side, at| {
            let run = &self.runs[side][at];
            match (self.basis, &self.work) {
                (Basis::PerFrame, _) => run.per_frame_ns(&choose(run)),
                (Basis::SameWork, Some(work)) => {
                    total_ns(&choose(run)).scaled(1.0 / work[side][at])
                }
                _ => total_ns(&choose(run)),
            }
        })
    }

    /// `estimate` gets a side and the position of a run in it.
    fn between(&self, estimate: impl Fn(usize, usize) -> Estimate) -> Change {
        let [before, after] = [0, 1].map(|side| match self.runs[side].len() {
            1 => (estimate(side, 0).no_surer_than(SINGLE_RUN_ERROR), 1),
            runs => {
                let values: Vec<f64> = (0..runs).map(|at| estimate(side, at).value).collect();
                (Estimate::across_runs(&values).no_surer_than(LEAST_ERROR), runs)
            }
        });
        Change::of_sides(before, after)
    }
}

/// Where one instance of a template is the baseline's alone, and one the candidate's, they get one name.
fn match_retuned_templates(runs: &mut [Vec<RunTimes>; 2]) {
    let keys = runs.each_ref().map(|side| {
        HashSet::<ZoneKey>::from_iter(side.iter().flat_map(|run| run.zones.keys()).cloned())
    });
    let mut instances = HashMap::<ZoneKey, [Vec<&ZoneKey>; 2]>::new();
    for side in 0..2 {
        for key in keys[side].difference(&keys[1 - side]) {
            if let Some((template, _)) = key.1.split_once('<') {
                instances.entry((key.0, format!("{template}<…>"))).or_default()[side].push(key);
            }
        }
    }
    instances.retain(|_, sides| sides.iter().all(|own| own.len() == 1));
    for (shared, sides) in instances {
        for (side, own) in runs.iter_mut().zip(sides) {
            for run in side {
                let launches = run.zones.remove(own[0]);
                run.zones.extend(launches.map(|launches| (shared.clone(), launches)));
            }
        }
    }
}

/// How far each run got, against the baseline's mean. Only the names that every run has can tell: kernels that were
/// fused or split change the number of launches for the same work.
fn work_done(runs: &[Vec<RunTimes>; 2], kind: ZoneKind) -> Option<[Vec<f64>; 2]> {
    let is_shared = |key: &&ZoneKey| runs.iter().flatten().all(|run| run.zones.contains_key(key));
    let mut shared = Vec::from_iter(runs[0][0].zones.keys().filter(is_shared));
    if shared.iter().any(|key| key.0 == kind) {
        shared.retain(|key| key.0 == kind);
    }
    let launches =
        |run: &RunTimes| shared.iter().map(|key| calls(&run.of_zone(key))).sum::<u64>() as f64;
    let usual = runs[0].iter().map(launches).sum::<f64>() / runs[0].len() as f64;
    let shares = |side: &Vec<RunTimes>| side.iter().map(|run| launches(run) / usual).collect();
    (usual > 0.0).then(|| runs.each_ref().map(shares))
}

fn calls(zones: &[&Launches]) -> u64 {
    zones.iter().map(|launches| launches.calls).sum()
}

fn ending<'a>(run: &Run<'a>) -> Option<&'a Ending> {
    run.capture.info().ending.as_ref()
}

fn score(run: &Run) -> Option<Score> {
    ending(run)?.score
}

/// Its command ran to the end.
fn succeeded(run: &Run) -> bool {
    ending(run).is_some_and(|ending| ending.exit_status == Some(0))
}
