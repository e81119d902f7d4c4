//! What a row of zones has beside its values, the same in CSV and Parquet.

use oascope_capture::{Row, ZoneSummary};
use oascope_metrics::Value;

pub(crate) enum ZoneColumn {
    Text(fn(&ZoneSummary) -> Option<&str>),
    Whole(fn(&ZoneSummary) -> Option<u64>),
    Share(fn(&ZoneSummary) -> f64),
}

pub(crate) static ZONE_COLUMNS: [(&str, ZoneColumn); 7] = [
    ("kind", ZoneColumn::Text(|zones| zones.kind.map(|kind| kind.name()))),
    ("name", ZoneColumn::Text(|zones| zones.name.as_deref())),
    ("process", ZoneColumn::Text(|zones| zones.process.as_ref().map(|it| it.name.as_str()))),
    ("pid", ZoneColumn::Whole(|zones| zones.process.as_ref().map(|it| it.pid.into()))),
    ("count", ZoneColumn::Whole(|zones| Some(zones.count))),
    ("time_ns", ZoneColumn::Whole(|zones| zones.time_ns)),
    ("own_share", ZoneColumn::Share(|zones| zones.own_share)),
];

impl ZoneColumn {
    pub fn text<'a>(&self, row: &'a Row) -> Option<&'a str> {
        match self {
            ZoneColumn::Text(of) => of(row.zones.as_ref()?),
            _ => None,
        }
    }

    pub fn number(&self, row: &Row) -> Value {
        match (self, &row.zones) {
            (ZoneColumn::Whole(of), Some(zones)) => of(zones).into(),
            (ZoneColumn::Share(of), Some(zones)) => Value::float(of(zones)),
            _ => Value::Unknown,
        }
    }
}
