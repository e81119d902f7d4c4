//! One candidate against a baseline.

use std::sync::Arc;

use oascope_capture::Capture;
use oascope_compare::{Comparison, Options, Outline, Per, Run, Side};
use oascope_workspace::file_name;
use oascope_workspace::session::MAX_CAPTURES;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Call;
use crate::captures::CaptureId;
use crate::error::{ApiError, Result, at_most};
use crate::scope::Scope;

/// Each side is one or more runs.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CompareParams {
    pub baseline: Vec<Scope>,
    pub candidate: Vec<Scope>,
    pub per: Option<Per>,
    /// Compares derived counters too.
    pub derived: Option<bool>,
    /// Leaves out this much from the start of every run.
    pub warm_up_ns: Option<u64>,
}

#[derive(Serialize, TS)]
pub struct CompareResult {
    comparison: Comparison,
    headline: String,
    outline: Outline,
    /// What was compared: of the baseline, and of the candidate.
    descriptions: [String; 2],
    method_note: &'static str,
    markdown: String,
}

pub fn compare(call: &Call, params: CompareParams) -> Result<CompareResult> {
    with_comparison(call, &params, |comparison, _| CompareResult {
        headline: comparison.headline.sentence.clone(),
        outline: comparison.outline(),
        descriptions: [comparison.baseline.describe(), comparison.candidate.describe()],
        method_note: comparison.method_note(),
        markdown: comparison.to_markdown(),
        comparison,
    })
}

/// `then` also gets the first run of each side.
pub(super) fn with_comparison<T>(
    call: &Call,
    params: &CompareParams,
    then: impl FnOnce(Comparison, [&Capture; 2]) -> T,
) -> Result<T> {
    let sides = [&params.baseline, &params.candidate];
    at_most(MAX_CAPTURES, sides[0].len() + sides[1].len(), "runs")?;
    // Each capture is locked once, however many runs are parts of it.
    let mut open: Vec<(CaptureId, _)> = Vec::new();
    for scope in sides.into_iter().flatten() {
        if !open.iter().any(|(id, _)| *id == scope.capture) {
            open.push((scope.capture, call.capture(scope.capture)?));
        }
    }
    let names: Vec<String> = open.iter().map(|(_, open)| open.name()).collect();
    let locked: Vec<_> = open.iter().map(|(_, open)| open.read()).collect();
    let find = |scope: &Scope| -> (&str, &Capture) {
        let at = open.iter().position(|(id, _)| *id == scope.capture).expect("locked above");
        (&names[at], &locked[at])
    };
    let [Some(before), Some(after)] = sides.map(|scopes| scopes.first().map(find)) else {
        return Err(ApiError::bad_request("a side has no run"));
    };

    let folder =
        |capture: &Capture| capture.info().path.parent().map(file_name).unwrap_or_default();
    // Every series of runs starts with `run-01.oascope`.
    let needs_folders = before.0 == after.0 && folder(before.1) != folder(after.1);
    let side = |scopes: &[Scope], (name, first): (&str, &Capture)| -> Result<Side> {
        let name =
            if needs_folders { format!("{}/{name}", folder(first)) } else { name.to_owned() };
        let name = match scopes.len() - 1 {
            0 => name,
            more => format!("{name} and {more} more"),
        };
        let run = |scope: &Scope| {
            let (name, capture) = find(scope);
            Ok(Run::new(capture, scope.window(capture)?).named(name))
        };
        Ok(Side::new(name, scopes.iter().map(run).collect::<Result<_>>()?))
    };
    let options = Options {
        per: params.per.unwrap_or_default(),
        with_derived: params.derived == Some(true),
        warm_up_ns: params.warm_up_ns.unwrap_or(0),
        catalog: Some(Arc::new(call.catalog())),
        ..Options::default()
    };
    let comparison =
        oascope_compare::compare(&side(sides[0], before)?, &side(sides[1], after)?, &options)?;
    Ok(then(comparison, [before.1, after.1]))
}
