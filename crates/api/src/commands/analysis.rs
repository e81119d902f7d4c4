//! Bottlenecks and the roofline.

use oascope_analysis::{Analysis, Analyzer, Error, Roofline, Settings, Work};
use oascope_capture::Window;
use oascope_record::Plan;
use serde::Deserialize;
use ts_rs::TS;

use crate::call::Call;
use crate::error::Result;
use crate::scope::Scope;

const MAX_JUDGED_NAMES: usize = 50;

#[derive(Deserialize, TS)]
pub struct AnalysisParams {
    scope: Scope,
    settings: Settings,
}

#[derive(Deserialize, TS)]
pub struct DiagnosisParams {
    device: String,
}

/// Null where no interval starts in the scope.
pub fn analyze(call: &Call, params: AnalysisParams) -> Result<Option<Analysis>> {
    ask(call, &params.scope, &params.settings, |analyzer, window| {
        analyzer.analyze(window, &call.catalog())
    })
}

/// Null where no interval starts in the scope.
pub fn roofline(call: &Call, params: AnalysisParams) -> Result<Option<Roofline>> {
    ask(call, &params.scope, &params.settings, |analyzer, window| {
        analyzer.roofline(window, &call.catalog())
    })
}

/// The costliest passes and kernels, each with its verdict.
pub fn work(call: &Call, params: AnalysisParams) -> Result<Work> {
    let work = ask(call, &params.scope, &params.settings, |analyzer, window| {
        analyzer.work(window, MAX_JUDGED_NAMES)
    });
    Ok(work?.unwrap_or_default())
}

/// The sets to rotate through, so that every rule that can be measured on a device is.
pub fn sets_to_diagnose(call: &Call, params: DiagnosisParams) -> Result<Vec<String>> {
    let (mut plan, catalog) = (Plan::default(), call.catalog());
    plan.device = Some(params.device);
    let sets = oascope_analysis::sets_to_diagnose(&catalog, &plan.target(&catalog)?)?;
    Ok(sets.iter().map(|set| set.symbol.clone()).collect())
}

fn ask<T>(
    call: &Call,
    scope: &Scope,
    settings: &Settings,
    question: impl FnOnce(&Analyzer, &Window) -> Result<T, Error>,
) -> Result<Option<T>> {
    let open = call.capture(scope.capture)?;
    let capture = open.read();
    match question(&Analyzer::new(&capture, settings)?, &scope.window(&capture)?) {
        Err(Error::NoRows(_)) => Ok(None),
        answer => Ok(Some(answer?)),
    }
}
