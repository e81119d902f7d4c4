//! The rules of `metrics/rules/`, as they are written.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use oascope_metrics::{ROLES, Unit};
use serde::Deserialize;

use crate::{Comparison, Severity};

/// Everything that is known about one vendor's GPUs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rulebook {
    #[serde(default)]
    pub enough_work: Vec<Condition>,
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
    #[serde(rename = "role")]
    pub roles: BTreeMap<String, Role>,
    #[serde(rename = "parameter")]
    pub parameters: BTreeMap<String, ParameterEntry>,
    #[serde(rename = "unit")]
    pub units: Vec<UnitEntry>,
    /// That of the vector units comes first.
    #[serde(rename = "roof")]
    pub roofs: Vec<RoofEntry>,
}

/// A unit of the GPU. Its role is a percentage of what `source` says, or a rate whose most is the parameter `peak`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnitEntry {
    pub name: String,
    pub bottleneck: String,
    pub role: String,
    /// A better role, which leaves this one out where it is measured.
    pub unless: Option<String>,
    pub peak: Option<String>,
    #[serde(default)]
    pub source: String,
}

/// A kind of arithmetic: the role that counts it, and the parameter that bounds it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoofEntry {
    pub name: String,
    pub role: String,
    pub unless: Option<String>,
    pub peak: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Role {
    pub label: String,
    #[serde(default)]
    pub unit: Unit,
    pub formula: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParameterEntry {
    pub description: String,
    #[serde(default)]
    pub unit: Unit,
    pub default: String,
    pub published: Option<f64>,
    pub source: Option<String>,
    #[serde(default)]
    pub confirmed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub bottleneck: String,
    pub name: String,
    pub metal_id: Option<String>,
    #[serde(default)]
    pub even_when_idle: bool,
    /// Any work can meet it, so a table without its counters is worth collecting again.
    #[serde(default)]
    pub is_essential: bool,
    /// Earlier rules that, when they fire, already explain what this one would say.
    #[serde(default)]
    pub unless: Vec<String>,
    pub advice: Vec<String>,
    #[serde(rename = "case")]
    pub cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    pub title: String,
    pub when: Vec<Condition>,
    pub confidence: f64,
    pub severity: Severity,
    /// Fires even after an earlier case of its rule has.
    #[serde(default)]
    pub also: bool,
    /// Our addition to one of Metal's rules, which the published thresholds leave out.
    #[serde(default)]
    pub scaled_only: bool,
    /// Too weak a test to rule anything out.
    #[serde(default)]
    pub is_hint: bool,
    /// Replaces the rule's.
    pub advice: Option<Vec<String>>,
}

impl Case {
    /// The surer is the greater, and of two that are as sure, the more severe.
    pub fn weigh(&self, other: &Case) -> Ordering {
        self.confidence.total_cmp(&other.confidence).then(self.severity.cmp(&other.severity))
    }
}

/// `role > limit`, where the limit is a parameter, another role or 0.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Condition {
    pub role: String,
    pub comparison: Comparison,
    pub limit: Option<String>,
}

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let comparison = |sign| Comparison::ALL.into_iter().find(|known| known.sign() == sign);
        match words[..] {
            [role, sign, limit] if let Some(comparison) = comparison(sign) => Ok(Self {
                role: role.to_owned(),
                comparison,
                limit: (limit != "0").then(|| limit.to_owned()),
            }),
            _ => Err(format!("\"{text}\" is not of the form \"role > parameter\"")),
        }
    }
}

/// Puts the symbols of `metrics/roles.toml` in place of each `{role}`.
fn with_symbols(text: &str, vendor: &str) -> String {
    ROLES.symbols[vendor].iter().fold(text.to_owned(), |text, (role, symbols)| {
        text.replace(&format!("{{{role}}}"), &symbols.join(", "))
    })
}

macro_rules! rulebook {
    ($vendor:literal) => {
        LazyLock::new(|| {
            let text = concat!(
                include_str!(concat!("../../../metrics/rules/", $vendor, "/rules.toml")),
                include_str!(concat!("../../../metrics/rules/", $vendor, "/roles.toml")),
                include_str!(concat!("../../../metrics/rules/", $vendor, "/parameters.toml")),
                include_str!(concat!("../../../metrics/rules/", $vendor, "/units.toml")),
            );
            toml::from_str(&with_symbols(text, $vendor)).expect("the tests load every rulebook")
        })
    };
}

pub(crate) static INTEL: LazyLock<Rulebook> = rulebook!("intel");
pub(crate) static AMD: LazyLock<Rulebook> = rulebook!("amd");

impl Rulebook {
    pub fn all() -> [&'static Rulebook; 2] {
        [&INTEL, &AMD]
    }

    pub fn position(&self, bottleneck: &str) -> Option<usize> {
        self.rules.iter().position(|rule| rule.bottleneck == bottleneck)
    }
}

#[cfg(test)]
mod tests {
    use oascope_metrics::Formula;

    use super::*;

    #[test]
    fn rules_name_only_what_exists_and_nothing_is_left_unused() {
        for book in Rulebook::all() {
            let units = book.units.iter().map(|it| (&it.role, it.peak.as_ref(), &it.unless));
            let roofs = book.roofs.iter().map(|it| (&it.role, Some(&it.peak), &it.unless));
            let mut used = Vec::new();
            for (role, peak, unless) in units.chain(roofs) {
                assert!(
                    unless.iter().chain([role]).all(|it| book.roles.contains_key(it)),
                    "{role}"
                );
                assert!(peak.is_none_or(|peak| book.parameters.contains_key(peak)), "{role}");
                used.extend(unless.iter().chain([role]).chain(peak).cloned());
            }
            let roles = book.roles.values().map(|role| &role.formula);
            for formula in roles.chain(book.parameters.values().map(|entry| &entry.default)) {
                used.extend(Formula::new("", formula).names().expect(formula));
            }
            let cases = book.rules.iter().flat_map(|rule| &rule.cases);
            for condition in cases.flat_map(|case| &case.when).chain(&book.enough_work) {
                assert!(book.roles.contains_key(&condition.role), "{}", condition.role);
                used.push(condition.role.clone());
                if let Some(limit) = &condition.limit {
                    let known =
                        book.parameters.contains_key(limit) || book.roles.contains_key(limit);
                    assert!(known, "{limit}");
                    used.push(limit.clone());
                }
            }
            for name in book.roles.keys().chain(book.parameters.keys()) {
                assert!(used.contains(name), "{name} is unused");
            }
            for (position, rule) in book.rules.iter().enumerate() {
                for other in &rule.unless {
                    let earlier = &book.rules[..position];
                    assert!(earlier.iter().any(|rule| &rule.bottleneck == other), "{other}");
                }
            }
        }
    }
}
