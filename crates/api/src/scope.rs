//! The part of a capture that a query is about.

use oascope_capture::{Capture, Window, Within};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::captures::CaptureId;
use crate::error::Result;

/// A hardware context's id, `"idle"`, or a table's kernel name.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(type = "number | string")]
pub struct Context(Value);

impl Context {
    /// None where it is unknown or mixed.
    pub fn of(capture: &Capture, context: oascope_metrics::Context) -> Option<Self> {
        Some(capture.context_json(context)).filter(|json| !json.is_null()).map(Self)
    }

    fn resolve(&self, capture: &Capture) -> Result<oascope_metrics::Context> {
        Ok(match &self.0 {
            Value::String(name) => capture.parse_context(name)?,
            number => capture.parse_context(&number.to_string())?,
        })
    }
}

/// Times are floats because the UI works them out from pixels. `to_ns` is exclusive.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Scope {
    pub capture: CaptureId,
    pub from_ns: Option<f64>,
    pub to_ns: Option<f64>,
    pub context: Option<Context>,
    /// Only the zones whose name holds this, in any letter case, and the intervals in which nothing else ran.
    pub within: Option<String>,
    /// `within` is the whole name.
    pub within_exactly: Option<bool>,
}

impl Scope {
    /// A view may begin before the capture does. Those buckets stay empty, and the rest keep their places.
    pub fn skip_buckets_before_start(&mut self, capture: &Capture, buckets: usize) -> usize {
        let from_ns = self.from_ns.unwrap_or(0.0);
        let bucket_ns =
            (self.to_ns.unwrap_or(capture.info().duration_ns as f64) - from_ns) / buckets as f64;
        let empty = if bucket_ns > 0.0 {
            ((-from_ns / bucket_ns).ceil() as usize).min(buckets)
        } else {
            buckets
        };
        self.from_ns = Some(from_ns + empty as f64 * bucket_ns);
        empty
    }

    pub fn window(&self, capture: &Capture) -> Result<Window> {
        // Intervals start on whole nanoseconds, so rounding up keeps the same ones inside. The cast stops at 0.
        let whole = |ns: f64| ns.ceil() as u64;
        let from_ns = self.from_ns.map_or(0, whole);
        Ok(Window {
            from_ns,
            to_ns: self.to_ns.map(|ns| whole(ns).max(from_ns)),
            context: self.context.as_ref().map(|it| it.resolve(capture)).transpose()?,
            within: self.within.as_deref().map(|name| match self.within_exactly {
                Some(true) => Within::Exactly(name.into()),
                _ => Within::Holding(name.into()),
            }),
        })
    }
}
