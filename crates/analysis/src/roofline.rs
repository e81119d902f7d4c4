//! Operations against bytes, under the two ceilings.

use oascope_capture::{Grouping, Query, Row, Window};
use oascope_metrics::{Catalog, Context};
use serde::Serialize;
use ts_rs::TS;

use crate::coverage::Coverage;
use crate::not_measured::{record_one_of, set_parameters};
use crate::{Analyzer, Error, Parameter};

const ROLES: [&str; 3] = ["operations", "memory_bytes", "elapsed"];
const MAX_POINTS: usize = 500;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Roofline {
    /// The window as a whole. `None` if it has no operations or moves no bytes.
    pub total: Option<RooflinePoint>,
    /// One for each kernel or context that has both, longest first, and at most 500.
    pub points: Vec<RooflinePoint>,
    pub peak_gflops: Parameter,
    pub peak_memory_gbps: Parameter,
    /// How operations are counted.
    pub method: String,
    /// Why the capture gives no roofline, and the cure.
    pub not_measured: Option<String>,
    /// The metric sets that would give one.
    pub sets: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RooflinePoint {
    /// The context's id or the kernel's name; null for the total.
    pub context: serde_json::Value,
    pub duration_ns: u64,
    pub flops_per_byte: f64,
    pub gflops: f64,
    pub memory_gbps: f64,
    /// Of the lower ceiling at this intensity, from 0 to 1. `None` unless both ceilings are known.
    pub share_of_roof: Option<f64>,
}

impl Analyzer<'_> {
    pub fn roofline(&self, window: &Window, catalog: &Catalog) -> Result<Roofline, Error> {
        let total = self.total(window)?;
        let reading = self.read(&total);
        let mut roofline = Roofline {
            total: None,
            points: Vec::new(),
            peak_gflops: self.parameter(&reading, "peak_gflops"),
            peak_memory_gbps: self.parameter(&reading, "peak_memory_gbps"),
            method: self.judge.book.roles["operations"].label.clone(),
            not_measured: None,
            sets: Vec::new(),
        };
        if !ROLES.iter().all(|role| self.judge.has(role)) {
            roofline.not_measured = Some(match &self.capture.info().device {
                Some(device) => {
                    let coverage = Coverage::of(catalog, device)?;
                    roofline.sets =
                        coverage.sets_for(|judge| ROLES.iter().all(|role| judge.has(role)));
                    record_one_of(&roofline.sets)
                }
                None => {
                    // Where a parameter is all that is lacking, the one input that is missing is its default.
                    let parameters = self.judge.lacking_parameters("operations");
                    let lacking = ROLES.iter().flat_map(|role| self.judge.lacking_inputs(role));
                    if lacking.count() == parameters.len() {
                        set_parameters(&parameters)
                    } else {
                        self.table_lacks(ROLES.into_iter())
                    }
                }
            });
            return Ok(roofline);
        }

        let peaks = roofline.peak_gflops.value.zip(roofline.peak_memory_gbps.value);
        roofline.total = self.point(&total, Context::Unknown, peaks);
        let query = Query::new(&self.inputs.selection, window, Grouping::Context);
        self.capture.rows(&query, |row| {
            if matches!(row.context, Context::Id(_)) {
                roofline.points.extend(self.point(row, row.context, peaks));
            }
            Ok(())
        })?;
        roofline.points.sort_by_key(|point| std::cmp::Reverse(point.duration_ns));
        roofline.points.truncate(MAX_POINTS);
        Ok(roofline)
    }

    fn point(
        &self,
        row: &Row,
        context: Context,
        peaks: Option<(f64, f64)>,
    ) -> Option<RooflinePoint> {
        let reading = self.read(row);
        let [operations, bytes, elapsed_ns] =
            ROLES.map(|role| reading.value(role).filter(|&value| value > 0.0));
        let (gflops, memory_gbps) = (operations? / elapsed_ns?, bytes? / elapsed_ns?);
        Some(RooflinePoint {
            context: self.capture.context_json(context),
            duration_ns: row.measured_ns,
            flops_per_byte: gflops / memory_gbps,
            gflops,
            memory_gbps,
            share_of_roof: peaks
                .map(|(peak_gflops, peak_gbps)| (gflops / peak_gflops).max(memory_gbps / peak_gbps))
                .filter(|share| share.is_finite()),
        })
    }
}
