//! Limits on a change, for continuous integration.

use std::fmt;
use std::str::FromStr;

use oascope_problem::Problem;
use serde::Serialize;

use crate::change::Change;
use crate::{CounterChange, Measure};

pub(crate) const ZONE_PREFIX: &str = "zone:";

/// A rule such as `GpuTime>+5%`: the change that must not happen.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub(crate) counter: String,
    pub(crate) fails_above: bool,
    pub(crate) limit_percent: f64,
}

/// What a rule limits.
#[derive(Debug, PartialEq)]
pub(crate) enum Subject {
    Counter(String),
    Headline,
    Measure(Measure),
    FramePercentile(f64),
    Zone(String),
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "GateOutcome")]
pub enum Outcome {
    Passed,
    /// The interval holds the limit, or there is too little data for one.
    Inconclusive,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct GateResult {
    pub rule: String,
    pub symbol: String,
    pub outcome: Outcome,
    /// Of what it judges.
    pub change: CounterChange,
}

impl Subject {
    /// Anything but a counter: `headline`, a measure, `frame-p99` or `zone:NAME`, in any letter case.
    pub fn named(name: &str) -> Option<Subject> {
        let lower = name.to_ascii_lowercase();
        if let Some(zone) = lower.strip_prefix(ZONE_PREFIX) {
            return Some(Subject::Zone(name[name.len() - zone.len()..].trim().to_owned()));
        }
        if let Some(percent) = lower.strip_prefix("frame-p") {
            let percent = percent.parse().ok().filter(|&it| it > 0.0 && it < 100.0);
            return percent.map(Subject::FramePercentile);
        }
        let measure = Measure::ALL.into_iter().find(|measure| measure.symbol() == lower);
        measure.map(Subject::Measure).or((lower == "headline").then_some(Subject::Headline))
    }

    pub fn counter(&self) -> Option<String> {
        if let Subject::Counter(symbol) = self { Some(symbol.clone()) } else { None }
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Passed => "passed",
            Outcome::Inconclusive => "inconclusive",
            Outcome::Failed => "failed",
        }
    }
}

impl Gate {
    /// The same limit for a figure that falls where the rule's subject rises.
    pub(crate) fn mirrored(&self) -> Gate {
        Gate { fails_above: !self.fails_above, limit_percent: -self.limit_percent, ..self.clone() }
    }

    pub(crate) fn judge(&self, change: &Change) -> Outcome {
        let is_above = match change.interval_percent() {
            Some([low, high]) => (low > self.limit_percent || high < self.limit_percent)
                .then_some(low > self.limit_percent),
            None => change.is_above(self.limit_percent),
        };
        match is_above {
            Some(is_above) if is_above == self.fails_above => Outcome::Failed,
            Some(_) => Outcome::Passed,
            None => Outcome::Inconclusive,
        }
    }
}

impl FromStr for Gate {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Gate, Problem> {
        let bad = |fault: &str| {
            Problem::failed(format!("cannot read the rule \"{text}\": {fault}"))
                .advise("Write it like 'headline>+5%', 'GpuTime>+5%' or 'XVE_ACTIVE<-5%'.")
        };
        let (counter, limit) = text
            .rsplit_once(['>', '<'])
            .ok_or_else(|| bad("it has no > or < (in a shell, put it in quotes)"))?;
        let fails_above = text[counter.len()..].starts_with('>');
        let figure = limit
            .trim()
            .strip_suffix('%')
            .ok_or_else(|| bad("the limit must be a percentage"))?
            .trim_end();
        let limit_percent = figure.parse::<f64>().ok().filter(|limit| limit.is_finite());
        let limit_percent =
            limit_percent.ok_or_else(|| bad("the limit is not a number such as +2.5"))?;
        if counter.trim().is_empty() {
            return Err(bad("it names no counter"));
        }
        // `X<5%` is nearly always meant as a fall of 5 %, and as written would fail on no change at all.
        if !fails_above && limit_percent > 0.0 && !figure.starts_with('+') {
            return Err(bad("the limit needs its sign, - for a fall"));
        }
        Ok(Gate { counter: counter.trim().to_owned(), fails_above, limit_percent })
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}{:+}%",
            self.counter,
            if self.fails_above { '>' } else { '<' },
            self.limit_percent
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estimate::Estimate;

    #[test]
    fn rules_are_read_as_people_type_them() {
        for (text, tidy) in [
            ("GpuTime>+5%", "GpuTime>+5%"),
            (" TCC_HIT[0] < -2.5 % ", "TCC_HIT[0]<-2.5%"),
            ("A>5%", "A>+5%"),
        ] {
            assert_eq!(text.parse::<Gate>().unwrap().to_string(), tidy);
        }
        for (text, fault) in [
            ("A", "quotes"),
            ("A>5", "percentage"),
            ("A>=5%", "number"),
            ("A>nan%", "number"),
            (">5%", "no counter"),
            ("A<5%", "sign"),
        ] {
            assert!(text.parse::<Gate>().unwrap_err().to_string().contains(fault), "{text}");
        }
    }

    #[test]
    fn a_gate_needs_the_whole_interval_on_one_side() {
        // From +7.5 % to +12.5 %.
        let change = Change::between(
            Estimate::across_runs(&[100.0; 3]),
            Estimate::across_runs(&[109.0, 110.0, 111.0]),
        );
        let judge = |rule: &str| rule.parse::<Gate>().unwrap().judge(&change);
        assert_eq!(
            ["A>+5%", "A>+10%", "A>+15%"].map(judge),
            [Outcome::Failed, Outcome::Inconclusive, Outcome::Passed]
        );
        assert_eq!(
            ["A<-5%", "A<+10%", "A<+15%"].map(judge),
            [Outcome::Passed, Outcome::Inconclusive, Outcome::Failed]
        );
    }
}
