//! Tracing a value to its raw deltas, and those to the reports.

use oascope_capture::{Node, NodeKind};
use oascope_metrics::{Correction, Value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::captures::Fact;
use crate::call::Call;
use crate::error::{Result, at_most};
use crate::scope::{Context, Scope};

const MAX_RAW_REPORTS: usize = 1024;

#[derive(Deserialize, TS)]
pub struct ExplainParams {
    scope: Scope,
    counter: String,
}

#[derive(Serialize, TS)]
pub struct Explanation {
    symbol: String,
    /// The set whose equation it is. Null for a formula or a table's column.
    set: Option<String>,
    value: Value,
    /// As its source writes it.
    equation: String,
    correction: Option<Correction>,
    tree: ExplainNode,
    /// The deltas under it, with every digit.
    raw: Vec<Fact>,
}

#[derive(Serialize, TS)]
pub struct ExplainNode {
    kind: NodeKind,
    label: String,
    value: Value,
    children: Vec<ExplainNode>,
}

impl From<Node> for ExplainNode {
    fn from(node: Node) -> Self {
        let children = node.children.into_iter().map(Self::from).collect();
        Self { kind: node.kind, label: node.label, value: node.value, children }
    }
}

pub fn explain(call: &Call, params: ExplainParams) -> Result<Explanation> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let found = capture.explain(&params.counter, &params.scope.window(&capture)?)?;
    let raw = found.raw.into_iter().map(|(name, value)| Fact { name, value: value.to_string() });
    Ok(Explanation {
        symbol: found.symbol,
        set: found.set,
        value: found.value,
        equation: found.equation,
        correction: found.correction,
        tree: found.tree.into(),
        raw: raw.collect(),
    })
}

#[derive(Deserialize, TS)]
pub struct RawReportsParams {
    scope: Scope,
    skip: u64,
    limit: usize,
}

#[derive(Serialize, TS)]
pub struct RawReport {
    index: u64,
    time_ns: u64,
    reason: String,
    context: Option<Context>,
    hex: String,
    fields: Vec<RawField>,
}

/// Its numbers are decimal text, since they can outgrow JavaScript's.
#[derive(Serialize, TS)]
pub struct RawField {
    name: String,
    offset: usize,
    size: usize,
    value: String,
    /// Since the report before.
    delta: Option<String>,
}

pub fn raw_reports(call: &Call, params: RawReportsParams) -> Result<Vec<RawReport>> {
    let limit = at_most(MAX_RAW_REPORTS, params.limit, "reports")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let field = |field: oascope_capture::RawField| RawField {
        name: field.name,
        offset: field.offset,
        size: field.size,
        value: field.value.to_string(),
        delta: field.delta.map(|delta| delta.to_string()),
    };
    let reports = capture.raw_reports(&params.scope.window(&capture)?, params.skip, limit)?;
    let reports = reports.into_iter().map(|report| RawReport {
        index: report.index,
        time_ns: report.time_ns,
        reason: report.reasons.join(", "),
        context: Context::of(&capture, report.context),
        hex: report.bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        fields: report.fields.into_iter().map(field).collect(),
    });
    Ok(reports.collect())
}
