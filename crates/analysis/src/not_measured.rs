//! Why a rule could not be judged, and the cure.

use oascope_metrics::{AMD_CONSTANTS, Catalog, Derived, FormulaSet, Unavailable};
use serde::Serialize;
use ts_rs::TS;

use crate::coverage::Coverage;
use crate::finding::RuleName;
use crate::judge::ELAPSED;
use crate::rulebook::Rule;
use crate::{Analyzer, Error};

const MAX_NAMED: usize = 3;

/// A rule that could not be judged.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NotMeasured {
    pub bottleneck: String,
    pub name: String,
    pub metal_id: Option<String>,
    /// Why not, and the cure.
    pub message: String,
    /// The metric sets that would measure it.
    pub sets: Vec<String>,
    /// No one of them is enough.
    pub needs_all_sets: bool,
    /// The parameters that need a value.
    pub parameters: Vec<String>,
    /// The facts about the GPU that a table lacks, where it has the counters.
    pub constants: Vec<String>,
    /// The columns that a table lacks.
    pub counters: Vec<String>,
}

impl RuleName {
    pub(crate) fn of(Rule { bottleneck, name, metal_id, .. }: &Rule) -> RuleName {
        RuleName { bottleneck: bottleneck.clone(), name: name.clone(), metal_id: metal_id.clone() }
    }
}

impl NotMeasured {
    pub(crate) fn because(rule: &Rule, message: impl Into<String>) -> NotMeasured {
        let [sets, parameters, constants, counters] = Default::default();
        let RuleName { bottleneck, name, metal_id } = RuleName::of(rule);
        NotMeasured {
            bottleneck,
            name,
            metal_id,
            message: message.into(),
            sets,
            needs_all_sets: false,
            parameters,
            constants,
            counters,
        }
    }
}

impl Analyzer<'_> {
    pub(crate) fn not_measured<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
        catalog: &Catalog,
    ) -> Result<Vec<NotMeasured>, Error> {
        let (rules, info): (Vec<_>, _) = (rules.collect(), self.capture.info());
        let lacks_counters = rules.iter().any(|rule| !self.judge.can_measure(rule));
        let device = info.device.as_ref().filter(|_| lacks_counters);
        let coverage = device.map(|device| Coverage::of(catalog, device)).transpose()?;
        let vocabulary = self.capture.vocabulary();
        let underived = match info.table {
            Some(_) => {
                Derived::resolve(&FormulaSet::built_in_for(vocabulary), vocabulary).unavailable
            }
            None => Vec::new(),
        };
        let why_not = |rule: &Rule| match &coverage {
            _ if self.judge.can_measure(rule) => self.lacks_parameters(rule),
            _ if rule.bottleneck == "throttled" => self.lacks_sensor(rule),
            Some(coverage) => lacks_sets(rule, coverage),
            None => self.lacks_columns(rule, &underived),
        };
        Ok(rules.into_iter().map(why_not).collect())
    }

    fn lacks_parameters(&self, rule: &Rule) -> NotMeasured {
        let conditions = self.judge.measurable_cases(rule).flat_map(|case| &case.when);
        let limits = conditions.filter_map(|condition| condition.limit.as_ref());
        let parameters = distinct(limits.flat_map(|limit| self.judge.lacking_parameters(limit)));
        let message = match &parameters[..] {
            [] => "its counters have no value in this range".to_owned(),
            names => set_parameters(names),
        };
        NotMeasured { parameters, ..NotMeasured::because(rule, message) }
    }

    fn lacks_sensor(&self, rule: &Rule) -> NotMeasured {
        let sensor = self.capture.counters().iter().find(|it| it.symbol == "GpuThrottled");
        let reason = sensor.and_then(|sensor| sensor.unavailable.as_deref());
        let usual = "it needs the sensor GpuThrottled, which this file lacks";
        NotMeasured::because(rule, reason.unwrap_or(usual))
    }

    /// `underived` are the derived counters that the table cannot give.
    fn lacks_columns(&self, rule: &Rule, underived: &[Unavailable]) -> NotMeasured {
        let cases = self.judge.applying_cases(rule).filter(|case| !case.is_hint);
        let needs =
            cases.map(|case| Vec::from_iter(self.judge.lacking_roles(case).map(|it| &**it)));
        let lacking_constants = |input: &String| {
            let missing = &underived.iter().find(|it| it.symbol == *input)?.missing;
            let is_constant = |name: &String| AMD_CONSTANTS.iter().any(|known| known.0 == name);
            missing.iter().all(is_constant).then(|| missing.clone())
        };
        let with_constants = |roles: Vec<_>| {
            let inputs = self.lacking_inputs(roles.iter().copied());
            let constants = inputs.iter().map(lacking_constants).collect::<Option<Vec<_>>>();
            (roles, constants.map(|each| distinct(each.into_iter().flatten())))
        };
        // The case that is nearest to being judged. Of equals, the last is the most general.
        let nearest = needs.map(with_constants).collect::<Vec<_>>().into_iter().rev();
        match nearest.min_by_key(|(roles, constants)| (constants.is_none(), roles.len())) {
            Some((_, Some(constants))) => {
                let message =
                    format!("name the GPU, or give the constant {}", constants.join(" and "));
                NotMeasured { constants, ..NotMeasured::because(rule, message) }
            }
            Some((roles, None)) => NotMeasured {
                counters: self.lacking_inputs(roles.iter().copied()),
                ..NotMeasured::because(rule, self.table_lacks(roles.into_iter()))
            },
            None => NotMeasured::because(rule, "it is not among Metal's published rules"),
        }
    }

    fn lacking_inputs<'r>(&self, roles: impl Iterator<Item = &'r str>) -> Vec<String> {
        let inputs = roles.flat_map(|role| self.judge.lacking_inputs(role));
        distinct(
            inputs.map(|name| if name == ELAPSED { "timestamps".into() } else { name.clone() }),
        )
    }

    pub(crate) fn table_lacks<'r>(&self, roles: impl Iterator<Item = &'r str>) -> String {
        if self.capture.info().sensors_only {
            return "it needs the counters, and only the sensors were recorded".to_owned();
        }
        let inputs = self.lacking_inputs(roles);
        let more = if inputs.len() > MAX_NAMED { " and more" } else { "" };
        format!("the table lacks {}{more}", inputs[..inputs.len().min(MAX_NAMED)].join(", "))
    }
}

fn lacks_sets(rule: &Rule, coverage: &Coverage) -> NotMeasured {
    let alone = coverage.sets_for(|judge| judge.can_measure(rule));
    let together =
        if alone.is_empty() { coverage.sets_together_for(rule, &[]) } else { Vec::new() };
    if together.is_empty() {
        let message = record_one_of(&alone);
        return NotMeasured { sets: alone, ..NotMeasured::because(rule, message) };
    }
    let sets: Vec<_> = together.iter().map(|set| set.symbol.clone()).collect();
    let message = format!("record the sets {} by turns", sets.join(" and "));
    NotMeasured { sets, needs_all_sets: true, ..NotMeasured::because(rule, message) }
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

pub(crate) fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}
