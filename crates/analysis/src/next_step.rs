//! The one thing that would tell most of what is still unknown.

use oascope_capture::Window;
use oascope_metrics::listing;
use serde::Serialize;
use ts_rs::TS;

use crate::Analyzer;
use crate::not_measured::{NotMeasured, distinct};

/// Few passes last longer than this, so an interval of a longer period mixes several.
const MAX_TELLING_PERIOD_NS: u64 = 1_500_000;
const ADVISED_PERIOD_NS: u64 = 1_000_000;
/// With less of the time unexplained, measuring again would add little.
const MIN_UNEXPLAINED_SHARE: f64 = 0.2;
const MIN_BLURRED_SHARE: f64 = 0.2;
const MAX_NAMED_RULES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct NextStep {
    /// The start of a sentence, such as "To judge Sampler, L3 misses". Each front end words the rest.
    pub purpose: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "NextAction")]
pub enum Action {
    ShortenPeriod {
        period_ns: u64,
    },
    /// Failing that, the constants and parameters can be given one by one.
    NameGpu {
        constants: Vec<String>,
        parameters: Vec<String>,
    },
    SetParameter {
        parameter: String,
    },
    RecordSet {
        set: String,
    },
    Diagnose,
    /// With the tool that made the table.
    Collect {
        counters: Vec<String>,
    },
}

impl Analyzer<'_> {
    pub(crate) fn next_step(
        &self,
        window: &Window,
        unknown: &[NotMeasured],
        unexplained: f64,
    ) -> Option<NextStep> {
        let info = self.capture.info();
        let is_unexplained = unexplained > MIN_UNEXPLAINED_SHARE;
        let blurs = |period_ns| {
            period_ns > MAX_TELLING_PERIOD_NS
                && (is_unexplained
                    || self.share_of_brief_work(window, period_ns) > MIN_BLURRED_SHARE)
        };
        if info.device.is_some() && info.period_ns.is_some_and(blurs) {
            let action = Action::ShortenPeriod { period_ns: ADVISED_PERIOD_NS };
            return Some(NextStep { purpose: "To tell one pass from the next".into(), action });
        }
        let those = |lacks: &dyn Fn(&NotMeasured) -> bool| -> Vec<_> {
            unknown.iter().filter(|rule| lacks(rule)).collect()
        };
        let all = |rules: &[&NotMeasured], of: fn(&NotMeasured) -> &Vec<String>| {
            distinct(rules.iter().flat_map(|rule| of(rule)).cloned())
        };

        let rules = those(&|rule| !rule.parameters.is_empty() || !rule.constants.is_empty());
        let parameters = all(&rules, |rule| &rule.parameters);
        if info.table.is_some() && !rules.is_empty() {
            let constants = all(&rules, |rule| &rule.constants);
            return to_judge(&rules, Action::NameGpu { constants, parameters });
        }
        if let Some(parameter) = parameters.into_iter().next() {
            let rules = those(&|rule| rule.parameters.contains(&parameter));
            return to_judge(&rules, Action::SetParameter { parameter });
        }

        let rules = those(&|rule| !rule.sets.is_empty());
        if let Some(first) = rules.first() {
            let serves_all = |set: &&String| rules.iter().all(|rule| rule.sets.contains(set));
            let set = first.sets.iter().find(serves_all).filter(|_| !first.needs_all_sets);
            return to_judge(
                &rules,
                set.map_or(Action::Diagnose, |it| Action::RecordSet { set: it.clone() }),
            );
        }

        let book = self.judge.book;
        let rules = those(&|it| {
            let is_essential = |at: usize| book.rules[at].is_essential;
            !it.counters.is_empty() && book.position(&it.bottleneck).is_some_and(is_essential)
        });
        let counters = all(&rules, |rule| &rule.counters);
        // Tools that log a GPU's load have no counters to choose.
        to_judge(&rules, Action::Collect { counters })
            .filter(|_| self.is_of_kernels() && is_unexplained)
    }
}

fn to_judge(rules: &[&NotMeasured], action: Action) -> Option<NextStep> {
    let names = listing(rules.iter().map(|it| it.name.as_str()), MAX_NAMED_RULES)?;
    Some(NextStep { purpose: format!("To judge {names}"), action })
}
