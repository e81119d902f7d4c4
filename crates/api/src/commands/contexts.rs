//! What each context did in a window.

use std::collections::HashMap;

use oascope_capture::{Grouping, Query};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::captures::TimeRange;
use super::queries::{level, select};
use crate::call::Call;
use crate::error::Result;
use crate::scope::{Context, Scope};

#[derive(Deserialize, TS)]
pub struct ByContextParams {
    scope: Scope,
    counters: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct ContextSummary {
    context: Option<Context>,
    measured_ns: u64,
    spans: u64,
    longest: TimeRange,
    /// Of each counter asked for: a count as a rate per second, anything else as it is.
    levels: Vec<Option<f64>>,
}

pub fn by_context(call: &Call, params: ByContextParams) -> Result<Vec<ContextSummary>> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let window = params.scope.window(&capture)?;
    let (selection, positions) = select(&capture, &params.counters)?;

    let mut summaries = Vec::new();
    let mut places = HashMap::new();
    capture.rows(&Query::new(&selection, window, Grouping::Context), |row| {
        places.insert(row.context, summaries.len());
        summaries.push(ContextSummary {
            context: Context::of(&capture, row.context),
            measured_ns: row.measured_ns,
            spans: 0,
            longest: TimeRange { start_ns: row.start_ns, end_ns: row.start_ns },
            levels: positions.iter().map(|&at| level(&selection, row, at)).collect(),
        });
        Ok(())
    })?;
    capture.rows(&Query::new(&selection, window, Grouping::Span), |row| {
        let Some(&place) = places.get(&row.context) else { return Ok(()) };
        let ContextSummary { spans, longest, .. } = &mut summaries[place];
        *spans += 1;
        if row.end_ns - row.start_ns > longest.end_ns - longest.start_ns {
            *longest = TimeRange { start_ns: row.start_ns, end_ns: row.end_ns };
        }
        Ok(())
    })?;
    Ok(summaries)
}
