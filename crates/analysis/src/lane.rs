//! What leads along the time axis.

use std::collections::BTreeMap;
use std::ops::Range;

use oascope_capture::Window;
use serde::Serialize;

use crate::costs::IDLE;
use crate::rulebook::{Case, Rule};
use crate::tally::Tally;
use crate::{Analyzer, Error};

/// A slice of more moments than these allow is sampled.
const MAX_MOMENTS: u64 = 4096;
const MIN_MOMENTS_IN_A_SLICE: u64 = 20;
const MIN_PIECE_SHARE: f64 = 0.005;

/// A stretch of time in which one finding leads.
#[derive(Clone, Debug, Serialize)]
pub struct Phase {
    pub start_ns: u64,
    pub end_ns: u64,
    pub bottleneck: &'static str,
    pub name: &'static str,
    pub title: &'static str,
    pub confidence: f64,
    /// The part of the stretch, from 0 to 1, in which it does.
    pub share: f64,
}

/// One of the equal parts of a window, with a phase over all of it for each finding that has a share.
struct Slice {
    time_ns: Range<u64>,
    phases: Vec<Phase>,
}

impl Analyzer<'_> {
    /// Judges the window in about `slices` equal parts, each of which goes to what leads for most of it, and joins
    /// neighbours that agree. The phases are in order and do not overlap. There is none where data is missing.
    pub fn phases(&self, window: &Window, slices: usize) -> Result<Vec<Phase>, Error> {
        let leaders = self.slices(window, slices)?.into_iter().filter_map(|slice| {
            let is_one_moment = slice.time_ns.end - slice.time_ns.start < 2 * self.moment_ns();
            let unexplained = 1.0 - slice.phases.iter().map(|phase| phase.share).sum::<f64>();
            let leader = slice.phases.into_iter().max_by(|a, b| a.share.total_cmp(&b.share))?;
            let is_spare_time = leader.bottleneck == IDLE || is_one_moment;
            (!is_spare_time || leader.share > unexplained).then_some(leader)
        });
        Ok(joined(leaders.collect()))
    }

    /// Like [`Analyzer::phases`], but each slice is cut into pieces as long as its findings' shares. So the lane has true
    /// shares at any zoom, though a piece's place within its slice means nothing.
    pub fn lane(&self, window: &Window, slices: usize) -> Result<Vec<Phase>, Error> {
        let mut pieces: Vec<Phase> = Vec::new();
        for Slice { time_ns, mut phases } in self.slices(window, slices)? {
            // What ended the slice before goes on first, which is right where one pass gives way to the next.
            let before = pieces.last().filter(|it| it.end_ns >= time_ns.start).map(|it| it.title);
            phases.sort_by_key(|phase| Some(phase.title) != before);
            // A hair of idleness in each slice would cut a long phase to pieces.
            phases.retain(|phase| phase.share >= MIN_PIECE_SHARE);
            if let [only] = &mut phases[..]
                && only.share > 1.0 - MIN_PIECE_SHARE
            {
                only.share = 1.0;
            }
            let at = |share: f64| {
                time_ns.start + (share * (time_ns.end - time_ns.start) as f64).round() as u64
            };
            let (mut filled, all) = (0.0, phases.iter().map(|phase| phase.share).sum::<f64>());
            for phase in phases {
                // Idleness follows the work of its slice, also work that meets no limit.
                filled += if phase.bottleneck == IDLE && Some(phase.title) != before {
                    1.0 - all
                } else {
                    0.0
                };
                let start_ns = at(filled);
                filled += phase.share;
                pieces.push(Phase { start_ns, end_ns: at(filled), share: 1.0, ..phase });
            }
        }
        Ok(joined(pieces))
    }

    fn slices(&self, window: &Window, count: usize) -> Result<Vec<Slice>, Error> {
        let count = (count as u64).clamp(1, self.length_ns(window).max(1));
        let slice_ns = (self.length_ns(window) / count).max(1);
        let moments = (MAX_MOMENTS / count).max(MIN_MOMENTS_IN_A_SLICE);
        let sample = self.sample(window, count, moments);
        let is_sampled = sample.is_some();

        let mut tallies: BTreeMap<u64, (Range<u64>, Tally)> = BTreeMap::new();
        for stretch in sample.unwrap_or_else(|| vec![window.clone()]) {
            self.each_moment(&stretch, 0, |row, judged| {
                let index = row.start_ns.saturating_sub(window.from_ns) / slice_ns;
                let (extent_ns, tally) =
                    tallies.entry(index).or_insert((row.start_ns..row.end_ns, Tally::default()));
                *extent_ns = extent_ns.start.min(row.start_ns)..extent_ns.end.max(row.end_ns);
                tally.add(row, judged);
            })?;
        }
        let mut slices = Vec::new();
        for (index, (extent_ns, tally)) in tallies {
            let start_ns = window.from_ns + index * slice_ns;
            // Kernels leave time between them, which is nobody's.
            let among_ns = tally.total_ns.max((extent_ns.end - extent_ns.start) as f64);
            let time_ns = if is_sampled { start_ns..start_ns + slice_ns } else { extent_ns };
            for time_ns in self.without_gaps(time_ns) {
                slices.push(Slice { phases: self.shares(&tally, among_ns, &time_ns), time_ns });
            }
        }
        Ok(slices)
    }

    fn without_gaps(&self, time_ns: Range<u64>) -> Vec<Range<u64>> {
        let (mut parts, mut start_ns) = (Vec::new(), time_ns.start);
        for gap in self.capture.gaps(&Window::between(time_ns.start, time_ns.end)) {
            parts.push(std::mem::replace(&mut start_ns, gap.end)..gap.start);
        }
        parts.push(start_ns..time_ns.end);
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// In the order of the rules, with idleness last.
    fn shares(&self, tally: &Tally, among_ns: f64, time_ns: &Range<u64>) -> Vec<Phase> {
        let rules = &self.judge.book.rules;
        let phase = |rule: &'static Rule, case: Option<&'static Case>, ns: f64| Phase {
            start_ns: time_ns.start,
            end_ns: time_ns.end,
            bottleneck: &rule.bottleneck,
            name: &rule.name,
            title: case.map_or("The GPU is idle", |case| &case.title),
            confidence: case.map_or(1.0, |case| case.confidence),
            share: ns / among_ns,
        };
        let on_work = rules.iter().enumerate().filter_map(|(at, rule)| {
            let case = tally.longest_lead(at)?.limit.bound.case;
            Some(phase(rule, Some(case), tally.leading_ns(at)))
        });
        let idle = self.judge.book.position(IDLE).map(|at| phase(&rules[at], None, tally.idle_ns));
        on_work.chain(idle).filter(|phase| phase.share > 0.0).collect()
    }
}

/// A table's rows can overlap, so a phase that would is cut short.
fn joined(mut phases: Vec<Phase>) -> Vec<Phase> {
    phases.retain(|phase| phase.start_ns < phase.end_ns);
    phases.sort_by_key(|phase| phase.start_ns);
    phases.dedup_by(|next, phase| {
        if next.start_ns <= phase.end_ns && next.title == phase.title {
            let [before, added] = [&*phase, next].map(|it| (it.end_ns - it.start_ns) as f64);
            phase.share = (phase.share * before + next.share * added) / (before + added);
            phase.end_ns = phase.end_ns.max(next.end_ns);
            return true;
        }
        next.start_ns = next.start_ns.max(phase.end_ns);
        next.start_ns >= next.end_ns
    });
    phases
}
