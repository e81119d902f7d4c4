//! Why a rule could not be judged, and the cure.

use oascope_metrics::Catalog;

use crate::coverage::Coverage;
use crate::judge::ELAPSED;
use crate::rulebook::Rule;
use crate::{Analyzer, Error, NotMeasured};

const MAX_NAMED: usize = 3;

impl Analyzer<'_> {
    pub(crate) fn not_measured<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
        catalog: &Catalog,
    ) -> Result<Vec<NotMeasured>, Error> {
        let rules: Vec<_> = rules.collect();
        let device = self.capture.info().device.as_ref();
        let device = device.filter(|_| rules.iter().any(|rule| !self.judge.can_measure(rule)));
        let coverage = device.map(|device| Coverage::of(catalog, device)).transpose()?;
        Ok(rules.into_iter().map(|rule| self.why_not(rule, coverage.as_deref())).collect())
    }

    fn why_not(&self, rule: &Rule, coverage: Option<&Coverage>) -> NotMeasured {
        let judge = &self.judge;
        let (mut sets, mut parameters) = (Vec::new(), Vec::new());
        let message = if judge.can_measure(rule) {
            let cases = judge.measurable_cases(rule);
            let limits =
                cases.flat_map(|case| &case.when).filter_map(|condition| condition.limit.as_ref());
            parameters = distinct(limits.flat_map(|limit| judge.lacking_parameters(limit)));
            match &parameters[..] {
                [] => "its counters have no value in this range".to_owned(),
                names => set_parameters(names),
            }
        } else if rule.bottleneck == "throttled" {
            let sensor = self.capture.counters().iter().find(|it| it.symbol == "GpuThrottled");
            let reason = sensor.and_then(|sensor| sensor.unavailable.as_deref());
            reason.unwrap_or("it needs the sensor GpuThrottled, which this file lacks").to_owned()
        } else if let Some(coverage) = coverage {
            sets = coverage.sets_for(|judge| judge.can_measure(rule));
            record_one_of(&sets)
        } else {
            let nearest = rule.cases.iter().min_by_key(|case| judge.lacking_roles(case).count());
            self.table_lacks(
                nearest.into_iter().flat_map(|case| judge.lacking_roles(case)).map(String::as_str),
            )
        };
        NotMeasured {
            bottleneck: rule.bottleneck.clone(),
            name: rule.name.clone(),
            metal_id: rule.metal_id.clone(),
            message,
            sets,
            parameters,
        }
    }

    pub(crate) fn table_lacks<'r>(&self, roles: impl Iterator<Item = &'r str>) -> String {
        if self.capture.info().sensors_only {
            return "it needs the counters, and only the sensors were recorded".to_owned();
        }
        let inputs = roles.flat_map(|role| self.judge.lacking_inputs(role));
        let inputs = distinct(
            inputs.map(|name| if name == ELAPSED { "timestamps".to_owned() } else { name.clone() }),
        );
        let more = if inputs.len() > MAX_NAMED { " and more" } else { "" };
        format!("the table lacks {}{more}", inputs[..inputs.len().min(MAX_NAMED)].join(", "))
    }
}

pub(crate) fn set_parameters(names: &[String]) -> String {
    format!("set the parameter {}, which is unknown for this GPU", names.join(" and "))
}

pub(crate) fn record_one_of(sets: &[String]) -> String {
    match sets {
        [] => "no known set of this GPU has its counters".to_owned(),
        _ => format!("record the set {}", sets[..sets.len().min(MAX_NAMED)].join(" or ")),
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}
