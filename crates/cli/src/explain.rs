//! `oascope explain`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use oascope_capture::{Capture, CounterInfo, Explanation, Node};
use oascope_metrics::{Value, format_value};

use crate::args::{Format, FormatArgs};
use crate::catalogue::Corrected;
use crate::open::{OpenArgs, WindowArgs, title, total};
use crate::output::{self, print_csv, print_json, printable};
use crate::table::{Align, Table};

/// Show how a counter's value follows from the raw deltas
#[derive(clap::Args)]
pub struct Args {
    /// A capture, an IGT recording, or a table from another profiler
    file: PathBuf,
    /// The counter's symbol, in any letter case
    counter: String,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    open: OpenArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let capture = args.open.open(&args.file)?;
    let window = args.window.window(&capture)?;
    let selection = capture.select(&[&args.counter])?;
    let above_maximum = total(&capture, &selection, &window, false)?.above_maximum[0];
    let counter = &selection.counters()[0];
    let explained = capture.explain(&counter.symbol, &window)?;
    match args.output.format {
        Format::Json => print_json(&Json::of(&capture, counter, &explained, above_maximum))?,
        Format::Csv => {
            let cell = |value: Value| {
                if value == Value::Unknown { String::new() } else { value.to_string() }
            };
            let result =
                [explained.symbol.clone(), cell(explained.value), explained.equation.clone()];
            let raw = explained
                .raw
                .iter()
                .map(|(name, value)| [name.clone(), cell(*value), String::new()]);
            print_csv(&["name", "value", "equation"], [result].into_iter().chain(raw))?;
        }
        Format::Table => print_steps(&capture, counter, &explained, above_maximum)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Not a `serde_json::Value`, which cannot hold an integer of over 64 bits.
#[derive(serde::Serialize)]
struct Json<'a> {
    symbol: &'a str,
    set: Option<&'a str>,
    simulated: bool,
    value: Value,
    units: &'a str,
    above_maximum: bool,
    equation: &'a str,
    #[serde(flatten)]
    corrected: Option<Corrected>,
    infix: &'a str,
    inferred: bool,
    raw: BTreeMap<&'a str, Value>,
    steps: Step<'a>,
}

#[derive(serde::Serialize)]
struct Step<'a> {
    label: &'a str,
    value: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    operands: Vec<Step<'a>>,
}

impl<'a> Step<'a> {
    fn of(node: &'a Node) -> Step<'a> {
        Step {
            label: &node.label,
            value: node.value,
            operands: node.children.iter().map(Step::of).collect(),
        }
    }
}

impl<'a> Json<'a> {
    fn of(
        capture: &Capture,
        counter: &'a CounterInfo,
        explained: &'a Explanation,
        above_maximum: bool,
    ) -> Json<'a> {
        Json {
            symbol: &explained.symbol,
            set: explained.set.as_deref(),
            simulated: capture.info().simulated,
            value: explained.value,
            units: counter.unit.as_str(),
            above_maximum,
            equation: &explained.equation,
            corrected: explained.correction.as_ref().map(Corrected::from),
            infix: &explained.infix,
            inferred: explained.inferred,
            raw: explained.raw.iter().map(|(name, value)| (name.as_str(), *value)).collect(),
            steps: Step::of(&explained.tree),
        }
    }
}

fn print_steps(
    capture: &Capture,
    counter: &CounterInfo,
    explained: &Explanation,
    above_maximum: bool,
) -> std::io::Result<()> {
    let mut out = output::stdout();
    let flag = if above_maximum { "  ! above its maximum" } else { "" };
    let value = format_value(explained.value, &counter.unit);
    writeln!(
        out,
        "{}\n\n{}",
        title(capture),
        printable(&format!("{} = {value}{flag}", counter.symbol))
    )?;
    for line in [Some(&counter.description), counter.unavailable.as_ref()].into_iter().flatten() {
        if !line.is_empty() {
            writeln!(out, "{}", printable(line))?;
        }
    }
    let inferred = if explained.inferred { "  (inferred)" } else { "" };
    writeln!(out, "\nFormula   {}{inferred}", printable(&explained.infix))?;
    if explained.equation != explained.infix {
        writeln!(out, "Equation  {}", printable(&explained.equation))?;
    }
    if let Some(correction) = &explained.correction {
        writeln!(out, "Published {}", printable(&correction.published_equation))?;
        writeln!(out, "Corrected: {}", correction.reason)?;
    }
    writeln!(out)?;

    let mut table = Table::new([("", Align::Left), ("", Align::Right)]);
    table.group("Steps");
    add_steps(&mut table, &explained.tree, "  ", "  ");
    table.group(if capture.info().table.is_some() { "Columns" } else { "Raw deltas" });
    explained.raw.iter().for_each(|(name, value)| table.row([format!("  {name}"), figure(*value)]));
    table.write(&mut out)?;
    out.flush()
}

/// `lead` goes before this node's label, and `indent` before those of its children.
fn add_steps(table: &mut Table, node: &Node, lead: &str, indent: &str) {
    table.row([format!("{lead}{}", node.label), figure(node.value)]);
    for (index, child) in node.children.iter().enumerate() {
        let (branch, below) =
            if index + 1 == node.children.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        add_steps(table, child, &format!("{indent}{branch}"), &format!("{indent}{below}"));
    }
}

/// Integers in full, so that the steps can be checked by hand.
fn figure(value: Value) -> String {
    match value {
        Value::Float(number) if number.abs() >= 0.01 && number.fract() != 0.0 => {
            format!("{number:.6}")
        }
        exact => exact.to_string(),
    }
}
