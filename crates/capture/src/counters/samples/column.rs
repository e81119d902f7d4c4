//! How the values of a sampled counter combine.

use oascope_metrics::{Kind, Unit, Value};
use oascope_tables::Rule;

use crate::counters::group::ColumnSum;
use crate::counters::info::CounterInfo;

/// `parts` is what its values are given for: "rows" or "samples".
pub fn describe_column(symbol: &str, unit: Unit, rule: Rule, parts: &str) -> CounterInfo {
    let (kind, equation) = match rule {
        Rule::Sum => (Kind::Count, format!("the sum of the {parts}")),
        Rule::TimeWeightedMean => {
            (Kind::Ratio, format!("the mean of the {parts}, weighted by time"))
        }
        Rule::PerRow => (Kind::Ratio, format!("the value of one of the {parts}")),
    };
    CounterInfo {
        equation,
        whole: false,
        describes_row: rule == Rule::PerRow,
        ..CounterInfo::new(symbol, unit, kind)
    }
}

/// `whole` says that the column holds only whole numbers, none below 0.
pub fn combine(sum: &ColumnSum, rule: Rule, whole: bool) -> Value {
    match rule {
        _ if sum.rows == 0 => Value::Unknown,
        Rule::Sum if whole => Value::Int(sum.whole_sum),
        Rule::Sum => Value::float(sum.sum),
        _ if sum.rows == 1 => Value::from_column(sum.sum, whole),
        Rule::TimeWeightedMean if sum.ns == 0 => Value::float(sum.sum / sum.rows as f64),
        Rule::TimeWeightedMean => Value::float(sum.sum_times_ns / sum.ns as f64),
        Rule::PerRow => Value::Unknown,
    }
}
