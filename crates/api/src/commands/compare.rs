//! One candidate against a baseline.

use std::sync::Arc;

use oascope_capture::Capture;
use oascope_compare::{Comparison, Options, Per, Run, Side};
use oascope_workspace::session::MAX_CAPTURES;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Call;
use crate::captures::OpenCapture;
use crate::error::{Result, at_most};
use crate::scope::Scope;

/// Each side is one or more runs.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CompareParams {
    baseline: Vec<Scope>,
    candidate: Vec<Scope>,
    per: Option<Per>,
    /// Compares derived counters too.
    derived: Option<bool>,
}

#[derive(Serialize, TS)]
pub struct CompareResult {
    comparison: Comparison,
    headline: String,
    method_note: &'static str,
    markdown: String,
}

pub fn compare(call: &Call, params: CompareParams) -> Result<CompareResult> {
    let split = params.baseline.len();
    let scopes = [params.baseline, params.candidate].concat();
    at_most(MAX_CAPTURES, scopes.len(), "runs")?;
    let opened: Vec<Arc<OpenCapture>> =
        scopes.iter().map(|scope| call.capture(scope.capture)).collect::<Result<_>>()?;
    let names: Vec<String> = opened.iter().map(|open| open.name()).collect();
    let captures: Vec<_> = opened.iter().map(|open| open.read()).collect();

    let run = |index: usize| {
        let capture: &Capture = &captures[index];
        Ok(Run::new(capture, scopes[index].window(capture)?).named(&names[index]))
    };
    let side = |runs: std::ops::Range<usize>| -> Result<Side> {
        Ok(Side::new(names[runs.clone()].join(", "), runs.map(run).collect::<Result<_>>()?))
    };
    let options = Options {
        per: params.per.unwrap_or_default(),
        with_derived: params.derived == Some(true),
        ..Options::default()
    };
    let comparison =
        oascope_compare::compare(&side(0..split)?, &side(split..scopes.len())?, &options)?;
    Ok(CompareResult {
        headline: comparison.headline(),
        method_note: comparison.method_note(),
        markdown: comparison.to_markdown(),
        comparison,
    })
}
