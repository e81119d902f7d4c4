//! A capture's zones: as they are drawn, and summed up.

use std::cmp::Reverse;

use oascope_analysis::Settings;
use oascope_capture::{Grouping, Query, Row, ZoneGrouping, ZoneList, ZoneSummary};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::queries::{MAX_BUCKETS, level, select};
use crate::call::Call;
use crate::error::{Result, at_most};
use crate::scope::{Context, Scope};

const MAX_ROWS: usize = 65_536;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ZonesParams {
    scope: Scope,
    track: String,
    /// The width of the scope's range. Zones narrower than one are merged.
    pixels: usize,
    /// For the track of bottlenecks.
    settings: Option<Settings>,
}

pub fn zones(call: &Call, params: ZonesParams) -> Result<ZoneList> {
    let pixels = at_most(MAX_BUCKETS, params.pixels, "pixels")?.max(1);
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let (window, settings) = (params.scope.window(&capture)?, params.settings.unwrap_or_default());
    Ok(oascope_analysis::zones(&capture, &params.track, &window, Some(pixels), &settings)?)
}

#[derive(Deserialize, TS)]
pub struct ZoneSummaryParams {
    scope: Scope,
    by: SummaryRows,
    counters: Vec<String>,
    limit: usize,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum SummaryRows {
    Name,
    Process,
    Zone,
    Frame,
    Context,
}

#[derive(Serialize, TS)]
pub struct ZoneRow {
    start_ns: u64,
    end_ns: u64,
    context: Option<Context>,
    /// Of each counter asked for: a count as a rate per second, anything else as it is.
    levels: Vec<Option<f64>>,
    zones: ZoneSummary,
}

/// The rows with the most time, most first.
pub fn zone_summary(call: &Call, params: ZoneSummaryParams) -> Result<Vec<ZoneRow>> {
    let limit = at_most(MAX_ROWS, params.limit, "rows")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let window = params.scope.window(&capture)?;
    let (selection, positions) = match params.counters.as_slice() {
        [] => (capture.select_none(), Vec::new()),
        names => select(&capture, names)?,
    };
    let grouping = match params.by {
        SummaryRows::Name => Grouping::Zones(ZoneGrouping::Name),
        SummaryRows::Process => Grouping::Zones(ZoneGrouping::Process),
        SummaryRows::Zone => Grouping::Zones(ZoneGrouping::Zone),
        SummaryRows::Frame => Grouping::Zones(ZoneGrouping::Frame),
        SummaryRows::Context => Grouping::Context,
    };
    let mut contexts =
        (grouping == Grouping::Context).then(|| capture.context_summaries(&window)).transpose()?;
    let mut rows = Vec::new();
    capture.rows(
        &Query { longest: Some(limit), ..Query::new(&selection, &window, grouping) },
        |row: &Row| {
            let zones =
                row.zones.as_deref().cloned().or_else(|| contexts.as_mut()?.remove(&row.context));
            rows.extend(zones.map(|zones| ZoneRow {
                start_ns: row.start_ns,
                end_ns: row.end_ns,
                context: Context::of(&capture, row.context),
                levels: positions.iter().map(|&at| level(&selection, row, at)).collect(),
                zones,
            }));
            Ok(())
        },
    )?;
    rows.sort_by_key(|row| Reverse(row.zones.time_ns));
    rows.truncate(limit);
    Ok(rows)
}
