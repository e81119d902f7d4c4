//! The answer for one window: what limits it, what that costs, and what could not be told.

use std::panic::resume_unwind;
use std::thread;

use oascope_capture::{FrameStatistics, Window};
use oascope_metrics::Catalog;
use serde::Serialize;
use ts_rs::TS;

use crate::costs::{Costs, Remainder, Tallies, TimeShare};
use crate::finding::{Finding, Parameter, RuleName};
use crate::hitches::{HitchCause, JudgedHitch, Late};
use crate::next_step::{Action, NextStep};
use crate::not_measured::NotMeasured;
use crate::reading::Verdict;
use crate::speed_of_light::UnitLoad;
use crate::{Analyzer, Error, Thresholds, Work};

/// A finding that costs less of the time is not what limits the whole.
const MIN_LEADING_SHARE: f64 = 0.1;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Analysis {
    /// The answer in a sentence.
    pub verdict: String,
    pub speed_of_light: Vec<UnitLoad>,
    /// The costliest first.
    pub findings: Vec<Finding>,
    /// The time that no finding accounts for.
    pub remainder: Vec<Remainder>,
    /// The findings that cost time, and idleness, longest first.
    pub time_shares: Vec<TimeShare>,
    /// In order of time. A window that is narrowed to a context or to some zones has none.
    pub hitches: Vec<JudgedHitch>,
    /// What delayed frames most comes first.
    pub hitch_causes: Vec<HitchCause>,
    /// The rules that were measured, and lead nowhere.
    pub ruled_out: Vec<RuleName>,
    pub not_measured: Vec<NotMeasured>,
    pub next_step: Option<NextStep>,
    /// The window holds too few busy clocks for any rule but the one on idleness.
    pub too_little_work: bool,
    pub thresholds: Thresholds,
    pub parameters: Vec<Parameter>,
}

impl Analyzer<'_> {
    /// The catalogue tells which sets would measure the rules that this capture cannot.
    pub fn analyze(&self, window: &Window, catalog: &Catalog) -> Result<Analysis, Error> {
        let total = self.total(window)?;
        let reading = self.read(&total);
        let verdicts = reading.verdicts();
        let rules = || self.judge.book.rules.iter().zip(&verdicts).enumerate();
        let unknown = rules().filter(|(_, (_, verdict))| matches!(verdict, Verdict::Unknown));
        let mut not_measured = self.not_measured(unknown.map(|(_, (rule, _))| rule), catalog)?;

        let frames = self.frames(window)?;
        let late = self.late_frames(window, frames.as_ref())?;
        let tallied =
            self.tally_hitches(window, &Vec::from_iter(late.iter().map(Late::to_tally)))?;
        let usual = self.tally_the_rest(window, total.measured_ns, &tallied)?;
        let (hitches, hitch_causes) = self.judge_hitches(late, &reading, &tallied, &usual)?;
        let tally = tallied.iter().fold(usual, |sum, hitch| sum.plus(&hitch.tally));
        let by_name = self.tally_by_name(window)?;
        let tallies = Tallies { of_moments: &tally, by_name: by_name.as_ref() };
        let costs = Costs::of(self, &total, frames.as_ref(), &reading, &verdicts, tallies);

        let too_little_work = reading.too_little_work();
        let cleared = rules().filter(|&(position, (rule, verdict))| {
            let is_a_cause =
                |cause: &HitchCause| cause.bottleneck.as_ref() == Some(&rule.bottleneck);
            let leads = match rule.even_when_idle {
                true => costs.shares.iter().any(|it| it.bottleneck == rule.bottleneck),
                false => by_name.iter().chain([&tally]).any(|it| it.leading_ns(position) > 0.0),
            };
            matches!(verdict, Verdict::Clear)
                && !(leads || too_little_work || hitch_causes.iter().any(is_a_cause))
        });
        let mut cleared: Vec<_> = cleared.map(|(_, (rule, _))| rule).collect();
        let next_step = self.next_step(window, &not_measured, costs.unexplained_share);
        if next_step.as_ref().is_some_and(|it| matches!(it.action, Action::ShortenPeriod { .. })) {
            let blurred = cleared.extract_if(.., |rule| !rule.even_when_idle);
            not_measured.extend(blurred.map(|rule| {
                NotMeasured::because(rule, "the period is too long to tell one pass from the next")
            }));
        }

        let was_judged =
            rules().any(|(_, (rule, it))| rule.is_essential && !matches!(it, Verdict::Unknown));
        let names = self.judge.book.parameters.keys();
        Ok(Analysis {
            verdict: verdict(&costs.findings, too_little_work, was_judged),
            speed_of_light: self.speed_of_light(&reading),
            findings: costs.findings,
            remainder: costs.remainder,
            time_shares: costs.shares,
            hitches,
            hitch_causes,
            ruled_out: cleared.into_iter().map(RuleName::of).collect(),
            not_measured,
            next_step,
            too_little_work,
            thresholds: self.judge.thresholds,
            parameters: names.map(|name| self.parameter(&reading, name)).collect(),
        })
    }

    /// [`Analyzer::analyze`] and [`Analyzer::work`], side by side.
    pub fn answer(
        &self,
        window: &Window,
        catalog: &Catalog,
        name_count: usize,
    ) -> Result<(Analysis, Work), Error> {
        thread::scope(|scope| {
            let work = scope.spawn(|| self.work(window, name_count));
            Ok((
                self.analyze(window, catalog)?,
                work.join().unwrap_or_else(|fault| resume_unwind(fault))?,
            ))
        })
    }

    /// The profiled program's.
    fn frames(&self, window: &Window) -> Result<Option<FrameStatistics>, Error> {
        if window.is_filtered() {
            return Ok(None);
        }
        Ok(self.capture.frames(window)?.first().map(|frames| frames.statistics()))
    }
}

fn verdict(findings: &[Finding], too_little_work: bool, was_judged: bool) -> String {
    let leader = findings.first().and_then(|first| Some((first, first.cost.as_ref()?)));
    match leader {
        Some((first, cost)) if cost.share >= MIN_LEADING_SHARE => {
            format!("{}: {}.", first.title, cost.text)
        }
        _ if too_little_work => "The GPU did too little work here to judge what limits it.".into(),
        _ if was_judged => "No single limit stands out in what was measured.".into(),
        _ => "These counters cannot tell what limits the GPU.".into(),
    }
}
