//! Tracing a value to its raw deltas, and those to the reports.

use oascope_capture::{Explanation, RawReport};
use serde::Deserialize;
use ts_rs::TS;

use crate::call::Call;
use crate::error::{Result, at_most};
use crate::scope::Scope;

const MAX_RAW_REPORTS: usize = 1024;

#[derive(Deserialize, TS)]
pub struct ExplainParams {
    scope: Scope,
    counter: String,
}

pub fn explain(call: &Call, params: ExplainParams) -> Result<Explanation> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    Ok(capture.explain(&params.counter, &params.scope.window(&capture)?)?)
}

#[derive(Deserialize, TS)]
pub struct RawReportsParams {
    scope: Scope,
    skip: u64,
    limit: usize,
}

pub fn raw_reports(call: &Call, params: RawReportsParams) -> Result<Vec<RawReport>> {
    let limit = at_most(MAX_RAW_REPORTS, params.limit, "reports")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    Ok(capture.raw_reports(&params.scope.window(&capture)?, params.skip, limit)?)
}
