//! `top` for scripts: each interval is written as it ends.

use std::io::{self, Write};

use oascope_record::Setup;
use serde_json::{Map, json};

use super::stretch::Stretch;

pub const CSV_HEADER: &str = "unix_ns,duration_ns,symbol,value";

pub fn write_json(out: &mut impl Write, setup: &Setup, stretch: &Stretch) -> io::Result<()> {
    let values =
        stretch.counters().map(|(at, it)| (it.symbol.clone(), json!(stretch.row.values[at])));
    let line = json!({
        "unix_ns": stretch.unix_ns,
        "duration_ns": stretch.row.measured_ns,
        "device": { "id": setup.device, "platform": setup.platform, "simulated": setup.simulated },
        "set": setup.sets.first(),
        "bottleneck": stretch.findings.first().map(|finding| &finding.bottleneck),
        "values": values.collect::<Map<_, _>>(),
        "unknown": stretch.unknown,
        "processes": stretch.processes,
    });
    writeln!(out, "{line}")
}

/// A row for each value, since the sensors that have one come and go.
pub fn write_csv(out: &mut impl Write, stretch: &Stretch) -> io::Result<()> {
    let unix_ns = stretch.unix_ns.map(|ns| ns.to_string()).unwrap_or_default();
    let (duration_ns, mut csv) =
        (stretch.row.measured_ns.to_string(), csv::Writer::from_writer(out));
    for (at, counter) in stretch.counters() {
        let value = stretch.row.values[at].as_f64().map(|it| it.to_string()).unwrap_or_default();
        let symbol = oascope_export::spreadsheet_text(&counter.symbol);
        csv.write_record([&unix_ns, &duration_ns, &*symbol, &value])?;
    }
    csv.flush()
}
