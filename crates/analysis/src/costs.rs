//! Shares a window's time out among its findings.
//!
//! Idle time is measured, and so is the same at any period. The rest of each moment goes to its surest finding.

use oascope_capture::{FrameStatistics, Row};
use serde::Serialize;
use ts_rs::TS;

use crate::Analyzer;
use crate::finding::{Cost, Finding, Part};
use crate::judge::BoundCase;
use crate::reading::{Limit, Reading, Verdict};
use crate::tally::Tally;

pub(crate) const IDLE: &str = "gpu-idle";
/// Less than this rounds to 0 %.
const NEGLIGIBLE_SHARE: f64 = 0.005;
/// Frames that fill less of a window say nothing of the time outside them.
const MIN_FRAMED_SHARE: f64 = 0.8;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TimeShare {
    pub bottleneck: String,
    pub name: String,
    /// From 0 to 1.
    pub share: f64,
}

/// Time that is no finding's: a little idleness, or work that meets no limit.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Remainder {
    pub bottleneck: Option<String>,
    pub title: String,
    pub cost: Cost,
}

pub(crate) struct Costs {
    pub findings: Vec<Finding>,
    pub remainder: Vec<Remainder>,
    pub shares: Vec<TimeShare>,
    pub unexplained_share: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Tallies<'t, 'a> {
    pub of_moments: &'t Tally<'a>,
    /// The better one, for the rules that it could judge.
    pub by_name: Option<&'t Tally<'a>>,
}

impl Costs {
    pub fn of(
        analyzer: &Analyzer,
        total: &Row,
        frames: Option<&FrameStatistics>,
        reading: &Reading,
        verdicts: &[Verdict],
        tallies: Tallies,
    ) -> Costs {
        let (info, rules) = (analyzer.capture.info(), &analyzer.judge.book.rules);
        let time_ns = info.has_durations().then_some(total.measured_ns);
        let frames = frames.filter(|it| {
            let framed_ns = (it.extent.end_ns - it.extent.start_ns) as f64;
            it.count > 1 && framed_ns >= MIN_FRAMED_SHARE * (total.end_ns - total.start_ns) as f64
        });
        let cost = |share: f64| {
            (share >= NEGLIGIBLE_SHARE)
                .then(|| cost_of(share, time_ns, frames.map(|it| it.mean_ns)))
        };
        let idle_share = if total.measured_ns == 0 { 0.0 } else { reading.idle_share() };

        let claims = (0..rules.len()).filter(|&rule| !rules[rule].even_when_idle);
        let mut claims: Vec<_> = claims
            .filter_map(|rule| claim(analyzer, reading, rule, &verdicts[rule], tallies))
            .collect();
        // Rules that were judged at different times can claim the same time. The surer has it.
        claims.sort_by(|a, b| b.1[0].confidence.total_cmp(&a.1[0].confidence));
        let (mut findings, mut unexplained_share) = (Vec::new(), 1.0 - idle_share);
        for (of_busy_time, mut own) in claims {
            own[0].cost = cost((of_busy_time * (1.0 - idle_share)).min(unexplained_share));
            let share = own[0].cost.as_ref().map_or(0.0, |cost| cost.share);
            unexplained_share -= share;
            own[0].part = own[0].part.map(|part| Part { share, ..part });
            findings.extend(own.into_iter().filter(|it| it.cost.is_some() || it.part.is_none()));
        }

        let (mut remainder, mut shares) = (Vec::new(), Vec::new());
        for (rule, verdict) in verdicts.iter().enumerate().filter(|it| rules[it.0].even_when_idle) {
            let cost = cost(idle_share);
            match (verdict.fired().first(), cost) {
                (Some(&bound), cost) => {
                    findings.push(Finding { cost, ..reading.finding(Limit { rule, bound }) })
                }
                (None, Some(cost)) => {
                    let (bottleneck, title) = (Some(IDLE.to_owned()), rules[rule].name.clone());
                    remainder.push(Remainder { bottleneck, title, cost });
                }
                (None, None) => {}
            }
        }
        let share_of = |finding: &Finding| finding.cost.as_ref().map_or(0.0, |cost| cost.share);
        findings.sort_by(|a, b| {
            share_of(b).total_cmp(&share_of(a)).then(b.confidence.total_cmp(&a.confidence))
        });
        let costly = findings.iter().filter_map(|it| Some((&it.bottleneck, it.cost.as_ref()?)));
        let idle = remainder.iter().filter_map(|it| Some((it.bottleneck.as_ref()?, &it.cost)));
        for (bottleneck, &Cost { share, .. }) in costly.chain(idle) {
            let rule = rules.iter().find(|rule| rule.bottleneck == *bottleneck);
            shares.extend(rule.map(|it| TimeShare {
                bottleneck: bottleneck.clone(),
                name: it.name.clone(),
                share,
            }));
        }
        shares.sort_by(|a, b| b.share.total_cmp(&a.share));
        if let Some(cost) = cost(unexplained_share).filter(|_| !shares.is_empty()) {
            remainder.push(Remainder { bottleneck: None, title: "No limit found".into(), cost });
        }
        Costs { findings, remainder, shares, unexplained_share }
    }
}

/// The share of the busy time in which a rule leads, and its findings. Where sets take turns, its own stand for all.
fn claim(
    analyzer: &Analyzer,
    reading: &Reading,
    rule: usize,
    verdict: &Verdict,
    tallies: Tallies,
) -> Option<(f64, Vec<Finding>)> {
    let by_name = tallies.by_name.filter(|it| it.judged_ns(rule) > 0.0);
    let sets_take_turns = analyzer.capture.info().sets.len() > 1 && by_name.is_none();
    let tally = by_name.unwrap_or(tallies.of_moments);
    // The mean over unlike kernels can meet another of the rule's cases than the kernels do.
    let stands_for_kernels = |cases: &[&BoundCase]| {
        let lead = tally.longest_lead(rule).filter(|_| analyzer.is_of_kernels());
        lead.is_none_or(|lead| cases.iter().any(|&it| std::ptr::eq(it, lead.limit.bound)))
    };
    let judged_ns = tally.judged_ns(rule);
    let among_ns = if sets_take_turns { judged_ns } else { tally.busy_ns() };
    // No moment has the counters of two sets, or under a filter the sensors, so the totals must speak for them.
    let share = if judged_ns > 0.0 { tally.leading_ns(rule) / among_ns } else { 1.0 };
    match verdict {
        Verdict::Fires(cases) if stands_for_kernels(cases) => Some((
            share,
            cases.iter().map(|&bound| reading.finding(Limit { rule, bound })).collect(),
        )),
        // It led only where the set lacked the counters of the rule that explains it.
        Verdict::Silent if sets_take_turns => None,
        _ => {
            let lead = tally.longest_lead(rule)?;
            let time_ns = &lead.example.time_ns;
            let part = Some(Part { share, from_ns: time_ns.start, to_ns: time_ns.end });
            Some((share, vec![Finding { part, ..lead.example.reading.finding(lead.limit) }]))
        }
    }
}

fn cost_of(share: f64, window_ns: Option<u64>, mean_frame_ns: Option<f64>) -> Cost {
    let text = match (mean_frame_ns, window_ns) {
        (Some(ns), _) => format!("{} of each {} frame", milliseconds(share * ns), milliseconds(ns)),
        (None, Some(_)) => format!("{:.0} % of the time", 100.0 * share),
        (None, None) => format!("{:.0} % of the rows", 100.0 * share),
    };
    let part_of = |ns: f64| (share * ns).round() as u64;
    let time_ns = window_ns.map(|ns| part_of(ns as f64));
    Cost { share, time_ns, frame_ns: mean_frame_ns.map(part_of), text }
}

pub(crate) fn milliseconds(ns: f64) -> String {
    let ms = ns / 1e6;
    let decimals = [100.0, 1.0, 0.1].iter().take_while(|&&bound| ms < bound).count();
    format!("{ms:.decimals$} ms")
}
