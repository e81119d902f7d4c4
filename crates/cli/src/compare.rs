//! `oascope compare`: did a change help, and can the answer be trusted?

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use oascope_capture::{Capture, Window};
use oascope_compare::{
    Comparison, CounterChange, Gate, Options, Outcome, Run, Side, compare, open_runs,
};
use oascope_metrics::parse_duration;

use crate::args::WrongUsage;
use crate::open::{CounterArgs, OpenArgs};
use crate::output::{self, printable};
use crate::table::{Align, Table};

const GATE_FAILED: u8 = 3;
const GATE_INCONCLUSIVE: u8 = 4;

const EXAMPLES: &str = "\
Examples:
  oascope compare before.oascope after.oascope
  oascope compare main/ branch/ --warm-up 1s --fail-if 'GpuTime>+5%' --format markdown
  oascope compare run.oascope run.oascope --baseline-range 0s..2s --candidate-range 5s..7s

Exit status: 3 if a rule fails; 4 if none fails but one is inconclusive.";

/// Tell what changed between two captures, or two folders of runs, and how sure that is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A capture, or a folder of repeated runs
    baseline: PathBuf,
    /// The same, after the change
    candidate: PathBuf,
    #[command(flatten)]
    counters: CounterArgs,
    /// A change that must not happen, such as 'GpuTime>+5%' or 'XVE_ACTIVE<-5%'. May be repeated
    #[arg(long, value_name = "RULE")]
    fail_if: Vec<Gate>,
    /// What counts are divided by. Percentages and other ratios are compared as they are
    #[arg(long, default_value = "second", ignore_case = true)]
    per: Per,
    /// Leave out the start of every run
    #[arg(long, visible_alias = "from", value_name = "DURATION", value_parser = parse_duration)]
    warm_up: Option<u64>,
    /// Leave out every run from this time on
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    to: Option<u64>,
    /// The part of the baseline to use, such as 1s..2.5s or 1s..
    #[arg(long, value_name = "FROM..TO", value_parser = parse_range)]
    baseline_range: Option<Range>,
    /// The part of the candidate to use
    #[arg(long, value_name = "FROM..TO", value_parser = parse_range)]
    candidate_range: Option<Range>,
    /// Use only this context on both sides: an id, or a table's kernel name
    #[arg(long)]
    context: Option<String>,
    /// Use only this context of the baseline
    #[arg(long, value_name = "CONTEXT")]
    baseline_context: Option<String>,
    /// Use only this context of the candidate
    #[arg(long, value_name = "CONTEXT")]
    candidate_context: Option<String>,
    #[command(flatten)]
    within: crate::open::WithinArgs,
    /// A table is for people, and Markdown for a pull request; CSV and JSON keep every digit
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// In Markdown, name the sides by their whole paths
    #[arg(long)]
    include_private: bool,
    #[command(flatten)]
    open: OpenArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Per {
    Second,
    Clock,
    Frame,
    Run,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
}

#[derive(Clone, Copy, Default)]
struct Range {
    from_ns: u64,
    to_ns: Option<u64>,
}

fn parse_range(text: &str) -> Result<Range> {
    let (from, to) = text.split_once("..").context("write a range like 1s..2.5s")?;
    let end = |text: &str| (!text.trim().is_empty()).then(|| parse_duration(text)).transpose();
    let range = Range { from_ns: end(from)?.unwrap_or(0), to_ns: end(to)? };
    anyhow::ensure!(
        range.to_ns.is_none_or(|to_ns| to_ns > range.from_ns),
        "it must end after it starts"
    );
    Ok(range)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let options = Options {
        counters: args.counters.names(),
        gates: args.fail_if.clone(),
        warm_up_ns: args.warm_up.unwrap_or(0),
        per: match args.per {
            Per::Second => oascope_compare::Per::Second,
            Per::Clock => oascope_compare::Per::Clock,
            Per::Frame => oascope_compare::Per::Frame,
            Per::Run => oascope_compare::Per::Run,
        },
        ..Options::default()
    };
    if args.to.is_some_and(|to_ns| to_ns <= options.warm_up_ns) {
        return Err(WrongUsage("--to must be later than the end of the warm-up".to_owned()).into());
    }

    let open_options = args.open.options()?;
    let (before, after) =
        (open_runs(&args.baseline, &open_options)?, open_runs(&args.candidate, &open_options)?);
    let baseline =
        args.side(&args.baseline, &before.captures, args.baseline_range, &args.baseline_context)?;
    let candidate =
        args.side(&args.candidate, &after.captures, args.candidate_range, &args.candidate_context)?;
    let mut comparison = compare(&baseline, &candidate, &options)?;
    comparison.warnings.extend(before.warnings.into_iter().chain(after.warnings));

    if matches!(args.format, Format::Markdown) && !args.include_private {
        hide_folders(&mut comparison, [&args.baseline, &args.candidate]);
    }

    let printed = match args.format {
        Format::Table => print_table(&comparison),
        Format::Csv => print_csv(&comparison),
        Format::Json => output::print_json(&comparison),
        Format::Markdown => output::data_out().write_all(comparison.to_markdown().as_bytes()),
    };
    // `| head` must not turn a failed gate into a success.
    printed
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    comparison.warnings.iter().for_each(|warning| output::warn(&warning.message));
    Ok(match comparison.outcome {
        None | Some(Outcome::Passed) => ExitCode::SUCCESS,
        Some(Outcome::Failed) => {
            output::error(format_args!("failed: {}", rules(&comparison, Outcome::Failed)));
            ExitCode::from(GATE_FAILED)
        }
        Some(Outcome::Inconclusive) => {
            let rules = rules(&comparison, Outcome::Inconclusive);
            output::warn(format_args!(
                "inconclusive: {rules}. More runs, or longer ones, narrow the interval"
            ));
            ExitCode::from(GATE_INCONCLUSIVE)
        }
    })
}

impl Args {
    fn side<'a>(
        &self,
        path: &Path,
        captures: &'a [Capture],
        range: Option<Range>,
        context: &Option<String>,
    ) -> Result<Side<'a>> {
        let Range { from_ns, to_ns } = range.unwrap_or_default();
        let to_ns = to_ns.into_iter().chain(self.to).min();
        let context = context.as_ref().or(self.context.as_ref());
        let run = |capture: &'a Capture| {
            let parsed = context.map(|text| capture.parse_context(text)).transpose();
            let context = parsed.with_context(|| capture.info().path.display().to_string())?;
            Ok(Run::new(capture, Window { from_ns, to_ns, context, within: self.within.within() }))
        };
        Ok(Side::new(path.display().to_string(), captures.iter().map(run).collect::<Result<_>>()?))
    }
}

/// Cuts the paths of the sides down to their last parts, for a result that is to be sent.
pub fn hide_folders(comparison: &mut Comparison, mut sides: [&Path; 2]) {
    // One path can hold the other.
    sides.sort_by_key(|path| std::cmp::Reverse(path.as_os_str().len()));
    let Comparison { baseline, candidate, warnings, .. } = comparison;
    let messages = warnings.iter_mut().map(|warning| &mut warning.message);
    for text in messages.chain([&mut baseline.name, &mut candidate.name]) {
        for path in sides {
            let Some(last) = path.components().next_back() else { continue };
            let whole = path.to_string_lossy();
            let whole = whole.trim_end_matches(std::path::is_separator);
            if !whole.is_empty() {
                *text = text.replace(whole, &last.as_os_str().to_string_lossy());
            }
        }
    }
}

fn rules(comparison: &Comparison, outcome: Outcome) -> String {
    let gates = comparison.gates.iter().filter(|gate| gate.outcome == outcome);
    gates.map(|gate| gate.rule.as_str()).collect::<Vec<_>>().join(", ")
}

fn print_table(comparison: &Comparison) -> io::Result<()> {
    let mut out = output::stdout();
    for (role, side) in [("Baseline ", &comparison.baseline), ("Candidate", &comparison.candidate)]
    {
        writeln!(out, "{role}  {}", printable(&format!("{}: {}", side.name, side.describe())))?;
    }
    writeln!(out)?;

    let mut table = Table::new([
        ("Counter", Align::Left),
        ("Baseline", Align::Figure),
        ("Candidate", Align::Figure),
        ("Change", Align::Right),
        ("95 % interval", Align::Right),
        ("Verdict", Align::Left),
    ]);
    comparison.counters.iter().for_each(|counter| table.row(counter.cells()));
    table.write(&mut out)?;

    writeln!(out, "\n{}\n{}", comparison.headline(), comparison.method_note())?;
    for gate in &comparison.gates {
        writeln!(out, "Fail if {}: {}", printable(&gate.rule), gate.outcome.name())?;
    }
    out.flush()
}

fn print_csv(comparison: &Comparison) -> io::Result<()> {
    const HEADER: [&str; 11] = [
        "symbol",
        "baseline",
        "candidate",
        "change_percent",
        "interval_low_percent",
        "interval_high_percent",
        "verdict",
        "q_value",
        "unit",
        "basis",
        "reason",
    ];
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let row = |counter: &CounterChange| {
        [
            counter.symbol.clone(),
            counter.baseline.to_string(),
            counter.candidate.to_string(),
            number(counter.change_percent),
            number(counter.interval_percent.map(|[low, _]| low)),
            number(counter.interval_percent.map(|[_, high]| high)),
            counter.verdict.name().to_owned(),
            number(counter.q_value),
            counter.unit.to_string(),
            counter.basis.name().to_owned(),
            counter.reason.clone().unwrap_or_default(),
        ]
    };
    output::print_csv(&HEADER, comparison.counters.iter().map(row))
}
