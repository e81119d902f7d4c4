//! Findings, phases, rooflines and parameters, in each format.

use std::io::{self, Write};

use oascope_analysis::{Analysis, Parameter, Phase, Roof, Roofline, Work, WorkVerdict};
use oascope_capture::Capture;
use oascope_metrics::{Unit, format_duration};
use serde::Serialize;
use serde_json::json;

use super::answer::{BOLD, DIM, figure, percent, write_answer};
use crate::args::Format;
use crate::open::title;
use crate::output::{self, print_csv, print_json};
use crate::table::{Align, Table};

/// Templates make kernel names thousands of characters long.
const MAX_NAME_CHARACTERS: usize = 60;

pub struct Printer<'a> {
    pub capture: &'a Capture,
    pub format: Format,
}

impl Printer<'_> {
    pub fn answer(&self, analysis: &Analysis, work: &Work) -> io::Result<()> {
        #[derive(Serialize)]
        struct Answer<'a> {
            #[serde(flatten)]
            analysis: &'a Analysis,
            work: &'a [WorkVerdict],
        }
        match self.format {
            Format::Json => self.json(Answer { analysis, work: &work.names }),
            Format::Csv => self.csv(
                &[
                    "bottleneck",
                    "confidence",
                    "severity",
                    "title",
                    "share_of_time",
                    "evidence",
                    "advice",
                ],
                analysis.findings.iter().map(|finding| {
                    let evidence: Vec<_> =
                        finding.evidence.iter().map(ToString::to_string).collect();
                    [
                        finding.bottleneck.clone(),
                        finding.confidence.to_string(),
                        finding.severity.name().to_owned(),
                        finding.title.clone(),
                        cell(finding.cost.as_ref().map(|cost| cost.share)),
                        evidence.join("; "),
                        finding.advice.join(" "),
                    ]
                }),
            ),
            Format::Table => {
                let mut out = self.heading()?;
                write_answer(&mut out, analysis, work)?;
                out.flush()
            }
        }
    }

    pub fn phases(&self, phases: &[Phase]) -> io::Result<()> {
        match self.format {
            Format::Json => self.json(json!({ "phases": phases })),
            Format::Csv => self.csv(
                &["start_ns", "end_ns", "bottleneck", "confidence", "title", "share"],
                phases.iter().map(
                    |Phase { start_ns, end_ns, bottleneck, confidence, title, share, .. }| {
                        [start_ns as &dyn ToString, end_ns, bottleneck, confidence, title, share]
                            .map(ToString::to_string)
                    },
                ),
            ),
            Format::Table => {
                let mut table = Table::new([
                    ("Start", Align::Figure),
                    ("Length", Align::Figure),
                    ("Share", Align::Right),
                    ("Finding", Align::Left),
                ]);
                for phase in phases {
                    let [start, length] =
                        [phase.start_ns, phase.end_ns - phase.start_ns].map(format_duration);
                    table.row([&start, &length, &percent(phase.share), phase.title]);
                }
                self.table(table)?.flush()
            }
        }
    }

    pub fn roofline(&self, roofline: &Roofline) -> io::Result<()> {
        let points = roofline.total.iter().chain(&roofline.points);
        let name = |context: &serde_json::Value| match context {
            serde_json::Value::Null => "total".to_owned(),
            context => context.as_str().map_or_else(|| context.to_string(), str::to_owned),
        };
        match self.format {
            Format::Json => self.json(roofline),
            Format::Csv => self.csv(
                &[
                    "context",
                    "duration_ns",
                    "flops_per_byte",
                    "gflops",
                    "memory_gbps",
                    "share_of_roof",
                    "roof",
                ],
                points.map(|point| {
                    let figures = [point.flops_per_byte, point.gflops, point.memory_gbps].map(Some);
                    let figures = figures.into_iter().chain([point.share_of_roof]).map(cell);
                    [name(&point.context), point.duration_ns.to_string()]
                        .into_iter()
                        .chain(figures)
                        .chain([point.roof.clone()])
                }),
            ),
            Format::Table => {
                let figures = ["Time", "FLOP/byte", "Arithmetic", "Memory", "Of the roof"];
                let mut table = Table::new(
                    figures
                        .map(|title| (title, Align::Figure))
                        .into_iter()
                        .chain([("Roof", Align::Left), ("Kernel or context", Align::Left)]),
                );
                for point in points {
                    table.row([
                        format_duration(point.duration_ns),
                        figure(Some(point.flops_per_byte), &Unit::default()),
                        flops(Some(point.gflops)),
                        figure(Some(point.memory_gbps), &Unit::new("gbps")),
                        figure(point.share_of_roof.map(|share| 100.0 * share), &Unit::new("%")),
                        point.roof.clone(),
                        name(&point.context).chars().take(MAX_NAME_CHARACTERS).collect(),
                    ]);
                }
                let mut out = self.table(table)?;
                let Roofline { peak_gflops: compute, peak_memory_gbps: memory, method, .. } =
                    roofline;
                writeln!(
                    out,
                    "\n{BOLD}Arithmetic ceiling:{BOLD:#} {}",
                    ceiling(compute, flops(compute.value))
                )?;
                for Roof { name, peak } in &roofline.matrix_roofs {
                    writeln!(out, "{BOLD}{name}:{BOLD:#} {}", ceiling(peak, flops(peak.value)))?;
                }
                writeln!(
                    out,
                    "{BOLD}Memory ceiling:{BOLD:#} {}",
                    ceiling(memory, figure(memory.value, &memory.unit))
                )?;
                writeln!(out, "{DIM}{method}{DIM:#}")?;
                out.flush()
            }
        }
    }

    pub fn parameters(&self, parameters: &[Parameter]) -> io::Result<()> {
        match self.format {
            Format::Json => self.json(json!({ "parameters": parameters })),
            Format::Csv => self.csv(
                &["name", "value", "unit", "confirmed", "source", "description"],
                parameters.iter().map(
                    |Parameter { name, value, unit, confirmed, source, description, .. }| {
                        [name as &dyn ToString, &cell(*value), unit, confirmed, source, description]
                            .map(ToString::to_string)
                    },
                ),
            ),
            Format::Table => {
                let mut table = Table::new([
                    ("Parameter", Align::Left),
                    ("Value", Align::Figure),
                    ("Confirmed", Align::Left),
                    ("Meaning and source", Align::Left),
                ]);
                for Parameter { name, value, unit, confirmed, source, description, .. } in
                    parameters
                {
                    // Unscaled, since this is the number that `--param` takes.
                    let value = value.map_or("unknown".to_owned(), |value| {
                        let unit = if unit.as_str() == "gbps" { "GB/s" } else { unit.base().1 };
                        format!("{} {unit}", (value * 1e3).round() / 1e3)
                    });
                    let confirmed = if *confirmed { "yes" } else { "no" };
                    table.row([name, &value, confirmed, &format!("{description} ({source})")]);
                }
                self.table(table)?.flush()
            }
        }
    }

    fn json(&self, body: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<T> {
            #[serde(flatten)]
            head: serde_json::Value,
            #[serde(flatten)]
            body: T,
        }
        let info = self.capture.info();
        let device = json!({ "platform": info.platform, "simulated": info.simulated });
        print_json(&Document {
            head: json!({ "device": device, "set": info.set_name(), "warnings": info.warnings }),
            body,
        })
    }

    fn csv<Row: IntoIterator<Item = String>>(
        &self,
        header: &[&str],
        rows: impl Iterator<Item = Row>,
    ) -> io::Result<()> {
        if self.capture.info().simulated {
            output::note("this is simulated data");
        }
        print_csv(header, rows)
    }

    fn table(&self, mut table: Table) -> io::Result<impl Write> {
        let mut out = self.heading()?;
        table.write(&mut out)?;
        Ok(out)
    }

    fn heading(&self) -> io::Result<impl Write> {
        let mut out = output::stdout();
        writeln!(out, "{DIM}{}{DIM:#}\n", title(self.capture))?;
        Ok(out)
    }
}

fn ceiling(parameter: &Parameter, value: String) -> String {
    match parameter.value {
        Some(_) => format!("{value} ({})", parameter.source),
        None => format!("unknown for this GPU. Give it with --param {}=NUMBER", parameter.name),
    }
}

fn flops(gflops: Option<f64>) -> String {
    figure(gflops, &Unit::new("gbps")).replace("B/s", "FLOP/s")
}

fn cell(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
