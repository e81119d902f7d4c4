//! What leads from moment to moment.
//!
//! A frame whose passes each meet a different limit meets none on average, so a window's totals are not enough.

use oascope_capture::{Row, Window};

use crate::reading::{Verdict, ranked};
use crate::rulebook::Rule;
use crate::{Analyzer, Error, Finding, Part, TimeShare};

/// A window of more moments than these two multiply to is sampled, so that the time taken does not grow with it.
const STRETCHES: u64 = 64;
const MOMENTS_IN_A_STRETCH: u64 = 32;
/// A limit that leads for less of the time is not worth a finding.
const MIN_SHARE: f64 = 0.08;
/// Less than this rounds to 0 %.
const NEGLIGIBLE_SHARE: f64 = 0.005;
/// Places stretches unevenly, so that they do not keep step with frames.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

pub(crate) struct Moments {
    rules: &'static [Rule],
    tallies: Vec<Tally>,
    total_ns: u64,
    /// With enough work to judge.
    working_ns: u64,
    sets_take_turns: bool,
}

#[derive(Clone, Default)]
struct Tally {
    judged_ns: u64,
    leading_ns: u64,
    /// From the longest of the moments in which the rule was surest, with that moment's length.
    example: Option<(Finding, u64)>,
}

impl Analyzer<'_> {
    pub(crate) fn moments(&self, window: &Window) -> Result<Moments, Error> {
        let rules = &self.judge.book.rules;
        let mut moments = Moments {
            rules,
            tallies: vec![Tally::default(); rules.len()],
            total_ns: 0,
            working_ns: 0,
            sets_take_turns: self.capture.info().sets.len() > 1,
        };
        for stretch in self.stretches(window) {
            self.each_slice(&stretch, 0, |row| self.tally(row, &mut moments))?;
        }
        Ok(moments)
    }

    fn stretches(&self, window: &Window) -> Vec<Window> {
        let stretch_ns = self.moment_ns().saturating_mul(MOMENTS_IN_A_STRETCH);
        let step_ns = self.length_ns(window) / STRETCHES;
        if step_ns <= stretch_ns {
            return vec![window.clone()];
        }
        let stretch = |index: u64| {
            let delay_ns = (index as f64 * GOLDEN_RATIO).fract() * (step_ns - stretch_ns) as f64;
            let from_ns = window.from_ns + index * step_ns + delay_ns as u64;
            window.during(from_ns, from_ns + stretch_ns)
        };
        (0..STRETCHES).map(stretch).collect()
    }

    fn tally(&self, row: &Row, moments: &mut Moments) {
        let reading = self.read(row);
        let verdicts = reading.verdicts();
        moments.total_ns += row.measured_ns;
        let works = !reading.too_little_work();
        moments.working_ns += if works { row.measured_ns } else { 0 };
        for ((tally, verdict), rule) in moments.tallies.iter_mut().zip(&verdicts).zip(moments.rules)
        {
            if (works || rule.even_when_idle) && !matches!(verdict, Verdict::Unknown) {
                tally.judged_ns += row.measured_ns;
            }
        }
        let Some(&(rule, bound)) = ranked(&verdicts).first() else { return };
        let tally = &mut moments.tallies[rule];
        tally.leading_ns += row.measured_ns;
        let is_weaker = |(example, ns): &(Finding, u64)| {
            (example.confidence, *ns) < (bound.case.confidence, row.measured_ns)
        };
        if tally.example.as_ref().is_none_or(is_weaker) {
            let part = Some(Part { share: 0.0, from_ns: row.start_ns, to_ns: row.end_ns });
            tally.example =
                Some((Finding { part, ..reading.finding(rule, bound) }, row.measured_ns));
        }
    }
}

impl Moments {
    /// Findings for the rules that lead for a good part of the window, but do not fire on its totals.
    pub fn findings_beyond(&self, verdicts: &[Verdict]) -> Vec<Finding> {
        // Idleness is a share of time already, and a frame that ends early has no bottleneck for that.
        let quiet = (0..self.rules.len()).filter(|&rule| {
            matches!(verdicts[rule], Verdict::Clear) && !self.rules[rule].even_when_idle
        });
        let findings = quiet.filter_map(|rule| {
            let share = self.share(rule);
            let (example, _) =
                self.tallies[rule].example.as_ref().filter(|_| share >= MIN_SHARE)?;
            let part = example.part.map(|part| Part { share, ..part });
            Some(Finding { part, confidence: example.confidence * share, ..example.clone() })
        });
        findings.collect()
    }

    pub fn ever_leads(&self, rule: usize) -> bool {
        self.share(rule) >= NEGLIGIBLE_SHARE
    }

    pub fn time_shares(&self) -> Vec<TimeShare> {
        let leaders = self.rules.iter().enumerate();
        let mut shares: Vec<_> = leaders
            .filter(|&(position, _)| self.ever_leads(position) && !self.sets_take_turns)
            .map(|(position, rule)| TimeShare {
                bottleneck: rule.bottleneck.clone(),
                name: rule.name.clone(),
                share: self.share(position),
            })
            .collect();
        shares.sort_by(|a, b| b.share.total_cmp(&a.share));
        shares
    }

    /// The part of the time in which a rule leads. Where sets take turns, its own turns stand for the others.
    fn share(&self, rule: usize) -> f64 {
        let Tally { leading_ns, judged_ns, .. } = self.tallies[rule];
        let open_ns = if self.rules[rule].even_when_idle { self.total_ns } else { self.working_ns };
        let scale =
            if self.sets_take_turns { open_ns as f64 / judged_ns.max(1) as f64 } else { 1.0 };
        scale * leading_ns as f64 / self.total_ns.max(1) as f64
    }
}
