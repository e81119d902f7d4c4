//! Adds up where the time of many moments went.
//!
//! A long window is sampled, which would miss what is rare. So its hitches are tallied one by one, and the sample stands
//! only for the rest.

use std::ops::Range;

use oascope_capture::{Hitch, Row, Window};

use crate::moments::Judged;
use crate::reading::{Limit, Reading, Verdict};
use crate::{Analyzer, Error};

/// These two multiply to the most moments that are judged, so that the time taken does not grow with the window.
const STRETCHES: u64 = 128;
const MOMENTS_IN_A_STRETCH: u64 = 32;
const MIN_MOMENTS_IN_A_HITCH: u64 = 4;
const MAX_EXPLAINED_HITCHES: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct Tally<'a> {
    pub total_ns: f64,
    pub idle_ns: f64,
    /// For each rule, the busy time in which it had its counters.
    judged_ns: Vec<f64>,
    pub leads: Vec<Lead<'a>>,
}

/// The busy time in which one case was the surest.
#[derive(Clone)]
pub(crate) struct Lead<'a> {
    pub limit: Limit<'a>,
    pub time_ns: f64,
    /// The moment with the most of that time.
    pub example: Example<'a>,
}

#[derive(Clone)]
pub(crate) struct Example<'a> {
    pub time_ns: Range<u64>,
    pub reading: Reading<'a>,
    busy_ns: f64,
}

pub(crate) struct TalliedHitch<'a> {
    pub hitch: Hitch,
    pub tally: Tally<'a>,
}

impl<'a> Tally<'a> {
    pub fn add(&mut self, row: &Row, judged: &Judged<'a>) {
        let length_ns = row.measured_ns as f64;
        let busy_ns = length_ns * (1.0 - judged.idle_share);
        self.total_ns += length_ns;
        self.idle_ns += length_ns - busy_ns;
        self.judged_ns.resize(judged.verdicts.len(), 0.0);
        for (judged_ns, verdict) in self.judged_ns.iter_mut().zip(&judged.verdicts) {
            *judged_ns +=
                if judged.has_work && !matches!(verdict, Verdict::Unknown) { busy_ns } else { 0.0 };
        }
        if let Some(limit) = judged.limit {
            let time_ns = row.start_ns..row.end_ns;
            let example = || Example { time_ns, reading: judged.reading.clone(), busy_ns };
            self.add_lead(limit, busy_ns, busy_ns, example);
        }
    }

    pub fn plus(mut self, other: &Tally<'a>) -> Tally<'a> {
        self.total_ns += other.total_ns;
        self.idle_ns += other.idle_ns;
        self.judged_ns.resize(self.judged_ns.len().max(other.judged_ns.len()), 0.0);
        self.judged_ns.iter_mut().zip(&other.judged_ns).for_each(|(sum, ns)| *sum += ns);
        for Lead { limit, time_ns, example } in &other.leads {
            self.add_lead(*limit, *time_ns, example.busy_ns, || example.clone());
        }
        self
    }

    pub fn busy_ns(&self) -> f64 {
        self.total_ns - self.idle_ns
    }

    pub fn judged_ns(&self, rule: usize) -> f64 {
        self.judged_ns.get(rule).copied().unwrap_or(0.0)
    }

    pub fn leading_ns(&self, rule: usize) -> f64 {
        self.leads_of(rule).map(|lead| lead.time_ns).sum()
    }

    /// The case of a rule that led for longest.
    pub fn longest_lead(&self, rule: usize) -> Option<&Lead<'a>> {
        self.leads_of(rule).max_by(|a, b| a.time_ns.total_cmp(&b.time_ns))
    }

    fn leads_of(&self, rule: usize) -> impl Iterator<Item = &Lead<'a>> {
        self.leads.iter().filter(move |lead| lead.limit.rule == rule)
    }

    fn add_lead(
        &mut self,
        limit: Limit<'a>,
        time_ns: f64,
        example_busy_ns: f64,
        example: impl FnOnce() -> Example<'a>,
    ) {
        match self.leads.iter_mut().find(|lead| std::ptr::eq(lead.limit.bound, limit.bound)) {
            None => self.leads.push(Lead { limit, time_ns, example: example() }),
            Some(lead) => {
                lead.time_ns += time_ns;
                if example_busy_ns > lead.example.busy_ns {
                    lead.example = example();
                }
            }
        }
    }

    /// Lets a sample stand for the time that it was taken from.
    fn scale_to(&mut self, total_ns: f64) {
        let factor = total_ns / self.total_ns.max(1.0);
        let times = self.leads.iter_mut().map(|lead| &mut lead.time_ns).chain(&mut self.judged_ns);
        times.chain([&mut self.total_ns, &mut self.idle_ns]).for_each(|ns| *ns *= factor);
    }
}

impl Analyzer<'_> {
    /// Each hitch comes with whether its cause is known. A few of those stand for all, whose tallies stay empty.
    pub(crate) fn tally_hitches(
        &self,
        window: &Window,
        hitches: &[(Hitch, bool)],
    ) -> Result<Vec<TalliedHitch<'_>>, Error> {
        let end_ns = |hitch: &Hitch| hitch.end_ns.min(window.time_ns().end);
        let length_ns = |&at: &usize| (end_ns(&hitches[at].0) - hitches[at].0.start_ns) as f64;
        let explained = Vec::from_iter((0..hitches.len()).filter(|&at| hitches[at].1));
        let step = explained.len().div_ceil(MAX_EXPLAINED_HITCHES).max(1);
        let chosen = Vec::from_iter(explained.iter().copied().step_by(step));
        let [all_ns, chosen_ns] =
            [&explained, &chosen].map(|it| it.iter().map(length_ns).sum::<f64>());

        let count = hitches.len() - explained.len() + chosen.len();
        let moments =
            (STRETCHES * MOMENTS_IN_A_STRETCH / count.max(1) as u64).max(MIN_MOMENTS_IN_A_HITCH);
        let tally_one = |(at, &(hitch, is_explained)): (usize, &(Hitch, bool))| {
            let mut tally = Tally::default();
            if !is_explained || chosen.contains(&at) {
                let during = window.during(hitch.start_ns, end_ns(&hitch));
                let least_ns = length_ns(&at) as u64 / moments;
                self.each_moment(&during, least_ns, |row, judged| tally.add(row, judged))?;
            }
            if is_explained {
                tally.scale_to(tally.total_ns * all_ns / chosen_ns);
            }
            Ok(TalliedHitch { hitch, tally })
        };
        hitches.iter().enumerate().map(tally_one).collect()
    }

    /// All of a window's `measured_ns` but its hitches.
    pub(crate) fn tally_the_rest(
        &self,
        window: &Window,
        measured_ns: u64,
        late: &[TalliedHitch],
    ) -> Result<Tally<'_>, Error> {
        let is_late = |ns: u64| {
            let begun = late.partition_point(|it| it.hitch.start_ns <= ns);
            late[..begun].last().is_some_and(|it| ns < it.hitch.end_ns)
        };
        let mut tally = Tally::default();
        let sample = self.sample(window, STRETCHES, MOMENTS_IN_A_STRETCH);
        for stretch in sample.unwrap_or_else(|| vec![window.clone()]) {
            self.each_moment(&stretch, 0, |row, judged| {
                if !is_late(row.start_ns) {
                    tally.add(row, judged);
                }
            })?;
        }
        let late_ns: f64 = late.iter().map(|it| it.tally.total_ns).sum();
        tally.scale_to((measured_ns as f64 - late_ns).max(0.0));
        Ok(tally)
    }
}
