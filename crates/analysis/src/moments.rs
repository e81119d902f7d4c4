//! What leads from moment to moment.
//!
//! A frame whose passes each meet a different limit meets none on average, so a window's totals are not enough.

use oascope_capture::{Row, Window};

use crate::judge::{Verdict, ranked};
use crate::rulebook::Rule;
use crate::{Analyzer, Error, Finding, Part, TimeShare};

/// A window of more moments than these two multiply to is sampled, so that the time taken does not grow with it.
const STRETCHES: u64 = 64;
const MOMENTS_IN_A_STRETCH: u64 = 32;
/// A limit that leads for less of the time is not worth a finding.
const LEAST_SHARE: f64 = 0.08;
/// Places stretches unevenly, so that they do not keep step with frames.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

pub(crate) struct Moments {
    rules: &'static [Rule],
    tallies: Vec<Tally>,
    total_ns: u64,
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
            return vec![*window];
        }
        let stretch = |index: u64| {
            let delay_ns = (index as f64 * GOLDEN_RATIO).fract() * (step_ns - stretch_ns) as f64;
            let mut stretch = *window;
            stretch.from_ns += index * step_ns + delay_ns as u64;
            stretch.to_ns = Some(stretch.from_ns + stretch_ns);
            stretch
        };
        (0..STRETCHES).map(stretch).collect()
    }

    fn tally(&self, row: &Row, moments: &mut Moments) {
        let reading = self.read(row);
        let verdicts = reading.verdicts();
        moments.total_ns += row.measured_ns;
        for (tally, verdict) in moments.tallies.iter_mut().zip(&verdicts) {
            if !matches!(verdict, Verdict::Unknown) {
                tally.judged_ns += row.measured_ns;
            }
        }
        let Some(&(rule, case)) = ranked(&verdicts).first() else { return };
        let tally = &mut moments.tallies[rule];
        tally.leading_ns += row.measured_ns;
        let is_weaker = |(example, ns): &(Finding, u64)| {
            (example.confidence, *ns) < (case.confidence, row.measured_ns)
        };
        if tally.example.as_ref().is_none_or(is_weaker) {
            let part = Some(Part { share: 0.0, from_ns: row.start_ns, to_ns: row.end_ns });
            tally.example =
                Some((Finding { part, ..reading.finding(rule, case) }, row.measured_ns));
        }
    }
}

impl Moments {
    /// Findings for the rules that lead for a good part of the window, but do not fire on its totals.
    pub fn findings_beyond<'a>(&'a self, verdicts: &'a [Verdict]) -> impl Iterator<Item = Finding> {
        let quiet = self
            .tallies
            .iter()
            .zip(verdicts)
            .filter(|(_, verdict)| matches!(verdict, Verdict::Clear));
        quiet.filter_map(|(tally, _)| {
            let share = tally.leading_ns as f64 / tally.judged_ns as f64;
            let mut finding = tally.example.as_ref().filter(|_| share >= LEAST_SHARE)?.0.clone();
            finding.part.as_mut()?.share = share;
            finding.confidence *= share;
            Some(finding)
        })
    }

    pub fn time_shares(&self) -> Vec<TimeShare> {
        let leaders = self.rules.iter().zip(&self.tallies);
        let mut shares: Vec<_> = leaders
            .filter(|(_, tally)| tally.leading_ns > 0 && !self.sets_take_turns)
            .map(|(rule, tally)| TimeShare {
                bottleneck: rule.bottleneck.clone(),
                name: rule.name.clone(),
                share: tally.leading_ns as f64 / self.total_ns as f64,
            })
            .collect();
        shares.sort_by(|a, b| b.share.total_cmp(&a.share));
        shares
    }
}
