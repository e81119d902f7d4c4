//! Decides whether a column adds up over rows or averages.

use oascope_metrics::Unit;

use crate::key::key;
use crate::layout::Name;
use crate::timing::Edge;
use crate::units::of_unit;
use crate::{Column, Dialect, KnownCounter, Rule, known};

/// Metal's raw inputs that are percentages already, and device constants, which a table may repeat on each row.
const LEVELS: &[&str] = &[
    "amdstatsamplerbusy",
    "amdstattessellatorbusy",
    "amdstatparametercachestall",
    "amdstattexunitbusy",
    "amdstattexunitstall",
    "amdstatl2busy",
    "amdstatcbbusy",
    "amdstatzunitbusy",
    "mtlstatshadercost",
    "mtlstatcomputecost",
    "mtlstatvertexcost",
    "mtlstatfragmentcost",
    "eucorecount",
    "tessdomain",
    "numse",
    "numsh",
    "numcupersh",
    "numrop",
    "sysclkfreq",
    "memclkfreq",
    "membuswidth",
    "senum",
    "cunum",
    "simdnum",
    "maxwavesize",
    "flatvmeminsts",
    "flatldsinsts",
];
/// AMD's hardware blocks and Metal's prefixes. Their counters count events or cycles, even those called `BUSY`.
const COUNT_PREFIXES: &[&str] = &[
    "sq", "sqc", "ta", "td", "tcp", "tcc", "tca", "spi", "cpc", "cpf", "grbm", "gds", "gl2c",
    "amdstat", "s0",
];

const COUNT_ENDINGS: &[&str] = &["count", "cycles", "clocks", "ticks", "tics", "bytes", "sum"];
const LEVEL_WORDS: &[&str] = &[
    "percent",
    "frequency",
    "utilization",
    "occupancy",
    "average",
    "avg",
    "bandwidth",
    "latency",
    "perclock",
];
const LEVEL_ENDINGS: &[&str] =
    &["busy", "active", "stall", "stalled", "bottleneck", "rate", "ratio", "pct"];

/// The file's unit decides; failing that a name we know; failing that the look of the name and the values.
pub(crate) fn of_column(name: &Name, known: Option<&KnownCounter>, values: &[f64]) -> Rule {
    let key = key(&name.symbol);
    if key == "reportid" || name.clock(0).is_some_and(|clock| clock.edge != Edge::Duration) {
        return Rule::PerRow;
    }
    // Unitrace gives its flags no unit, and one of them has "frequency" in its name.
    if key == "corefrequencychanged" {
        return Rule::Sum;
    }
    if let Some(rule) = name.unit.as_deref().and_then(of_unit) {
        return rule;
    }
    if let Some(known) = known {
        return known.rule;
    }
    if LEVELS.contains(&&*key) {
        return Rule::TimeWeightedMean;
    }
    let prefix = name.symbol.split(['_', ' ']).next().unwrap_or_default().to_lowercase();
    if COUNT_PREFIXES.contains(&&*prefix) || name.clock(0).is_some() {
        return Rule::Sum;
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| key.ends_with(ending));
    let has_fractions = values.iter().any(|value| value.fract().abs() > 0.0);
    let could_be_percent = values.iter().all(|value| value.is_nan() || *value <= 100.0);
    let is_level = LEVEL_WORDS.iter().any(|word| key.contains(word))
        || (!ends_in(COUNT_ENDINGS)
            && (has_fractions || (ends_in(LEVEL_ENDINGS) && could_be_percent)));
    if is_level { Rule::TimeWeightedMean } else { Rule::Sum }
}

impl Column {
    /// Whether it would be combined by another rule, or on another scale, were its name all that is known of it.
    pub fn depends_on_its_unit(&self) -> bool {
        let name = Name { symbol: self.symbol.clone(), unit: None };
        let known = known::counter(&self.symbol, Dialect::Oascope);
        let scale = |unit: &Unit| unit.base().0;
        let is_rescaled = (self.unit.as_deref().zip(known))
            .is_some_and(|(unit, known)| scale(&Unit::new(unit)) != scale(&known.unit));
        is_rescaled || of_column(&name, known, &self.values) != self.rule
    }

    /// It says how long each row took, as `GpuTime` and `duration_us` do.
    pub fn is_duration(&self) -> bool {
        let name = Name { symbol: self.symbol.clone(), unit: self.unit.clone() };
        name.clock(0).is_some_and(|clock| clock.edge == Edge::Duration)
    }
}
