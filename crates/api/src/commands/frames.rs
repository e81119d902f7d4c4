//! Frame times, and the period that zones would need.

use oascope_capture::{FrameStatistics, PeriodAdvice, Series, ZoneGrouping};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::queries::MAX_BUCKETS;
use crate::call::{Binary, Call};
use crate::error::{Result, at_most};
use crate::scope::Scope;

#[derive(Deserialize, TS)]
pub struct FramesParams {
    scope: Scope,
    budget_ns: f64,
}

#[derive(Serialize, TS)]
pub struct FramesOfTrack {
    #[serde(flatten)]
    statistics: FrameStatistics,
    over_budget: usize,
}

/// The profiled program's come first.
pub fn frames(call: &Call, params: FramesParams) -> Result<Vec<FramesOfTrack>> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let all = capture.frames(&params.scope.window(&capture)?)?;
    let described = all.iter().map(|frames| FramesOfTrack {
        statistics: frames.statistics(),
        over_budget: frames.count_longer_than(params.budget_ns as u64),
    });
    Ok(described.collect())
}

#[derive(Deserialize, TS)]
pub struct FrameTimesParams {
    scope: Scope,
    track: String,
    buckets: usize,
}

/// As `series` gives one counter, in nanoseconds.
pub fn frame_times(call: &Call, mut params: FrameTimesParams) -> Result<Binary> {
    let buckets = at_most(MAX_BUCKETS, params.buckets, "buckets")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let empty = params.scope.skip_buckets_before_start(&capture, buckets);
    let Series { value, min, max } =
        capture.frame_times(&params.track, &params.scope.window(&capture)?, buckets - empty)?;
    let columns = [value, min, max].map(|column| [vec![f32::NAN; empty], column].concat());
    Ok(Binary(bytemuck::cast_slice(&columns.concat()).to_vec()))
}

#[derive(Deserialize, TS)]
pub struct PeriodAdviceParams {
    scope: Scope,
    frames_only: bool,
}

pub fn period_advice(call: &Call, params: PeriodAdviceParams) -> Result<Option<PeriodAdvice>> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let by = if params.frames_only { ZoneGrouping::Frame } else { ZoneGrouping::Name };
    Ok(capture.period_advice(&params.scope.window(&capture)?, by)?)
}
