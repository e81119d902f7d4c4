//! `oascope compare`: did a change help, and can the answer be trusted?

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::Style;
use anyhow::{Context, Result};
use oascope_capture::{Capture, Window};
use oascope_compare::{
    ColumnRole, Comparison, CounterChange, Gate, Options, Outcome, Run, Section, Side, Topic,
    compare, open_runs,
};
use oascope_metrics::parse_duration;

use crate::args::{WrongUsage, typed_names};
use crate::open::{CounterArgs, OpenArgs};
use crate::output::{self, printable};
use crate::table::{Align, Table};

/// What `record` calls the folders of two sides.
pub const SIDE_FOLDERS: [&str; 2] = ["baseline", "candidate"];
const GATE_FAILED: u8 = 3;
const GATE_INCONCLUSIVE: u8 = 4;

const EXAMPLES: &str = "\
Examples:
  oascope compare before.oascope after.oascope
  oascope compare main/ branch/ --warm-up 1s --fail-if 'headline>+5%' --format markdown
  oascope compare run.oascope run.oascope --baseline-range 0s..2s --candidate-range 5s..7s

A rule limits a counter, `headline` (how much slower), `score`, `frame-time`, `kernel-time`, `run-time`, a percentile
of frame times such as `frame-p99`, or the time of a pass or kernel as `zone:NAME`.

Exit status: 3 if a rule fails; 4 if none fails but one is inconclusive.";

/// Tell whether it got faster or slower, how sure that is, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A capture, or a folder of repeated runs
    baseline: PathBuf,
    /// The same, after the change. Leave it out for a folder that `record --repeat` filled with two sides
    candidate: Option<PathBuf>,
    /// What to call the sides
    #[arg(long, alias = "name", value_name = "OLD,NEW", value_delimiter = ',')]
    names: Vec<String>,
    /// In a table, show every pass, kernel and counter
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    counters: CounterArgs,
    /// A change that must not happen, such as 'headline>+5%' or 'XVE_ACTIVE<-5%'. May be repeated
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
    let open_options = args.open.options()?;
    let options = Options {
        catalog: open_options.catalog.clone(),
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

    let [old, new] = args.paths()?;
    let (before, after) = (open_runs(&old, &open_options)?, open_runs(&new, &open_options)?);
    let baseline =
        args.side(&old, &before.captures, args.baseline_range, &args.baseline_context)?;
    let candidate =
        args.side(&new, &after.captures, args.candidate_range, &args.candidate_context)?;
    let (baseline, candidate) = match &typed_names(&args.names)[..] {
        [] => (baseline, candidate),
        [old, new] => (baseline.named(old), candidate.named(new)),
        _ => return Err(WrongUsage("--names takes two names: OLD,NEW".to_owned()).into()),
    };
    let mut comparison = compare(&baseline, &candidate, &options)?;
    comparison.warnings.extend(before.warnings.into_iter().chain(after.warnings));

    if matches!(args.format, Format::Markdown) && !args.include_private {
        hide_folders(&mut comparison, [&old, &new]);
    }

    let printed = match args.format {
        Format::Table => print_table(&comparison, args.all),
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
    fn paths(&self) -> Result<[PathBuf; 2], WrongUsage> {
        let within = SIDE_FOLDERS.map(|side| self.baseline.join(side));
        match &self.candidate {
            Some(candidate) => Ok([self.baseline.clone(), candidate.clone()]),
            None if within.iter().all(|side| side.is_dir()) => Ok(within),
            None => Err(WrongUsage(format!(
                "give a candidate too: {} holds no folders baseline and candidate",
                self.baseline.display()
            ))),
        }
    }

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

/// Cuts the paths of the sides down to their last parts, for a result that is to be sent. Where those are alike, as
/// with the first run of each side, the folders that hold them stay too.
pub fn hide_folders(comparison: &mut Comparison, mut sides: [&Path; 2]) {
    let tail = |path: &Path, parts: usize| -> PathBuf {
        path.components().skip(path.components().count().saturating_sub(parts)).collect()
    };
    let differ_in = |parts| tail(sides[0], parts) != tail(sides[1], parts);
    let kept = if !differ_in(1) && differ_in(2) { 2 } else { 1 };
    // One path can hold the other.
    sides.sort_by_key(|path| std::cmp::Reverse(path.as_os_str().len()));
    let Comparison { baseline, candidate, warnings, .. } = comparison;
    let messages = warnings.iter_mut().map(|warning| &mut warning.message);
    for text in messages.chain([&mut baseline.name, &mut candidate.name]) {
        for path in sides {
            let whole = path.to_string_lossy();
            let whole = whole.trim_end_matches(std::path::is_separator);
            if !whole.is_empty() {
                *text = text.replace(whole, &tail(path, kept).to_string_lossy());
            }
        }
    }
}

fn rules(comparison: &Comparison, outcome: Outcome) -> String {
    let gates = comparison.gates.iter().filter(|gate| gate.outcome == outcome);
    gates.map(|gate| gate.rule.as_str()).collect::<Vec<_>>().join(", ")
}

fn print_table(comparison: &Comparison, unfolds: bool) -> io::Result<()> {
    let (mut out, outline, bold) = (output::stdout(), comparison.outline(), Style::new().bold());
    writeln!(out, "{bold}{}{bold:#}\n{}\n", comparison.headline.sentence, outline.detail)?;
    for (role, side) in [("Baseline ", &comparison.baseline), ("Candidate", &comparison.candidate)]
    {
        writeln!(out, "{role}  {}", printable(&format!("{}: {}", side.name, side.describe())))?;
    }
    for section in outline.sections.iter().chain(outline.folded.iter().filter(|_| unfolds)) {
        writeln!(out, "\n{bold}{}{bold:#}", section.title)?;
        write_section(section, &mut out)?;
    }
    writeln!(out)?;
    outline.tally.iter().try_for_each(|tally| writeln!(out, "{tally}"))?;
    writeln!(out, "{}", comparison.method_note())?;
    if !unfolds && !outline.folded.is_empty() {
        let titles: Vec<_> = outline.folded.iter().map(|it| it.title.to_lowercase()).collect();
        writeln!(out, "--all shows {}.", titles.join(", "))?;
    }
    out.flush()
}

fn write_section(
    Section { topic, columns, lines, .. }: &Section,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = Table::new(columns.iter().map(|column| {
        let align = match column.role {
            ColumnRole::Text => Align::Left,
            ColumnRole::Baseline | ColumnRole::Candidate | ColumnRole::Difference => Align::Figure,
            ColumnRole::Change | ColumnRole::Interval => Align::Right,
        };
        (column.title, align)
    }));
    for line in lines {
        match (topic, &line.cells[..]) {
            // A log is searched for the rule and its outcome together.
            (Topic::Gates, [rule, change, interval, outcome]) => {
                writeln!(out, "Fail if {}: {outcome}, at {change} ({interval})", printable(rule))?
            }
            (_, cells) => table.row(cells),
        }
    }
    if *topic == Topic::Gates { Ok(()) } else { table.write(out) }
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
