//! Operations against bytes, under the ceilings of memory and of each kind of arithmetic.

use oascope_capture::{Grouping, Row, Window};
use oascope_metrics::{Catalog, Context};
use serde::Serialize;
use ts_rs::TS;

use crate::coverage::Coverage;
use crate::not_measured::{distinct, record_one_of, set_parameters};
use crate::rulebook::RoofEntry;
use crate::{Analyzer, Error, Parameter};

const ROLES: [&str; 3] = ["operations", "memory_bytes", "elapsed"];
const MAX_POINTS: usize = 500;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Roofline {
    /// The window as a whole. `None` if it has no operations or moves no bytes.
    pub total: Option<RooflinePoint>,
    /// One for each kernel or context that has both, longest first, and at most 500.
    pub points: Vec<RooflinePoint>,
    /// Of the vector units.
    pub peak_gflops: Parameter,
    /// One for each precision of matrix work that a point stands for.
    pub matrix_roofs: Vec<Roof>,
    pub peak_memory_gbps: Parameter,
    /// How operations are counted.
    pub method: String,
    /// Why the capture gives no roofline, and the cure.
    pub not_measured: Option<String>,
    /// The metric sets that would give one.
    pub sets: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Roof {
    pub name: String,
    pub peak: Parameter,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RooflinePoint {
    /// The context's id or the kernel's name; null for the total.
    pub context: serde_json::Value,
    pub duration_ns: u64,
    /// The kind of arithmetic that takes most of its time. Only those operations are counted.
    pub roof: String,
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
            matrix_roofs: Vec::new(),
            peak_memory_gbps: self.parameter(&reading, "peak_memory_gbps"),
            method: self.judge.book.roles["operations"].label.clone(),
            not_measured: None,
            sets: Vec::new(),
        };
        if self.roofs().next().is_none() || !ROLES[1..].iter().all(|role| self.judge.has(role)) {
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
                        format!("{}, or name the GPU", set_parameters(&parameters))
                    } else {
                        self.table_lacks(ROLES.into_iter())
                    }
                }
            });
            return Ok(roofline);
        }

        roofline.total = self.point(&total, Context::Unknown);
        self.each_row(&self.inputs.selection, window, Grouping::Context, |row| {
            if matches!(row.context, Context::Id(_)) {
                roofline.points.extend(self.point(row, row.context));
            }
        })?;
        roofline.points.sort_by_key(|point| std::cmp::Reverse(point.duration_ns));
        roofline.points.truncate(MAX_POINTS);

        let book = self.judge.book;
        let points = || roofline.total.iter().chain(&roofline.points);
        let used = book.roofs.iter().filter(|roof| points().any(|point| point.roof == roof.name));
        let mut methods = distinct(used.clone().map(|roof| book.roles[&roof.role].label.clone()));
        if self.roofs().all(|roof| roof.name == book.roofs[0].name) {
            methods.push("Matrix work is not counted here.".to_owned());
        }
        let matrix = used.filter(|roof| roof.name != book.roofs[0].name);
        let roof = |it: &RoofEntry| Roof {
            name: it.name.clone(),
            peak: self.parameter(&reading, &it.peak),
        };
        (roofline.matrix_roofs, roofline.method) = (matrix.map(roof).collect(), methods.join(" "));
        Ok(roofline)
    }

    /// Those whose operations are measured.
    fn roofs(&self) -> impl Iterator<Item = &'static RoofEntry> {
        self.judge.book.roofs.iter().filter(|roof| self.judge.has_unless(&roof.role, &roof.unless))
    }

    fn point(&self, row: &Row, context: Context) -> Option<RooflinePoint> {
        let reading = self.read(row);
        let positive = |name: &str| reading.value(name).filter(|&value| value > 0.0);
        let kinds =
            self.roofs().filter_map(|it| Some((it, positive(&it.role)?, positive(&it.peak))));
        let kinds: Vec<_> = kinds.collect();
        let knows_peaks = kinds.iter().all(|kind| kind.2.is_some());
        let weight = |&(_, operations, peak): &(_, f64, Option<f64>)| {
            operations / peak.filter(|_| knows_peaks).unwrap_or(1.0)
        };
        let &(roof, operations, peak_gflops) =
            kinds.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        let elapsed_ns = positive("elapsed")?;
        let (gflops, memory_gbps) =
            (operations / elapsed_ns, positive("memory_bytes")? / elapsed_ns);
        Some(RooflinePoint {
            context: self.capture.context_json(context),
            duration_ns: row.measured_ns,
            roof: roof.name.clone(),
            flops_per_byte: gflops / memory_gbps,
            gflops,
            memory_gbps,
            share_of_roof: peak_gflops.zip(positive("peak_memory_gbps")).map(
                |(peak_gflops, peak_gbps)| (gflops / peak_gflops).max(memory_gbps / peak_gbps),
            ),
        })
    }
}
