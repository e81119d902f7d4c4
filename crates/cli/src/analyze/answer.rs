//! An analysis as a page for the terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use oascope_analysis::{Action, Analysis, Finding, HitchCause, NextStep, Severity, UnitLoad, Work};
use oascope_metrics::{Unit, Value, format_duration, format_value};

use crate::output::printable;
use crate::table::{Align, Table};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
const BAR_CELLS: usize = 20;
/// The rest get a line each.
const DETAILED_FINDINGS: usize = 3;
const MAX_SHOWN_NAMES: usize = 10;

pub fn write_answer(out: &mut impl Write, analysis: &Analysis, work: &Work) -> io::Result<()> {
    write_speed_of_light(out, &analysis.speed_of_light)?;
    if !analysis.findings.first().is_some_and(|first| analysis.verdict.starts_with(&first.title)) {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", analysis.verdict)?;
    }
    for (rank, finding) in (1..).zip(&analysis.findings) {
        write_finding(out, rank, finding)?;
    }
    for rest in &analysis.remainder {
        writeln!(out, "   {}: {}", rest.title, rest.cost.text)?;
    }
    if analysis.findings.len() > DETAILED_FINDINGS || !analysis.remainder.is_empty() {
        writeln!(out)?;
    }
    analysis.hitch_causes.iter().try_for_each(|cause| write_hitches(out, cause))?;
    write_work(out, work)?;
    let ruled_out: Vec<_> = analysis.ruled_out.iter().map(|rule| rule.name.as_str()).collect();
    if !ruled_out.is_empty() {
        writeln!(out, "{BOLD}Ruled out:{BOLD:#} {}", ruled_out.join(", "))?;
    }
    match &analysis.next_step {
        Some(step) => writeln!(out, "{BOLD}Next:{BOLD:#} {}", printable(&next_step(step))),
        None => Ok(()),
    }
}

fn write_speed_of_light(out: &mut impl Write, units: &[UnitLoad]) -> io::Result<()> {
    let Some(width) = units.iter().map(|unit| unit.name.len()).max() else { return Ok(()) };
    writeln!(
        out,
        "{BOLD}Speed of light{BOLD:#}  {DIM}each unit against its peak, while the GPU was busy{DIM:#}"
    )?;
    for UnitLoad { name, share, value, peak, unit, source, parameter, .. } in units {
        let filled =
            share.map(|share| ((share * BAR_CELLS as f64).round() as usize).min(BAR_CELLS));
        let bar = filled.map(|it| "█".repeat(it) + &"·".repeat(BAR_CELLS - it)).unwrap_or_default();
        let each = if unit.base().1.is_empty() { " a clock" } else { "" };
        let [value, most] = [Some(*value), *peak].map(|number| figure(number, unit));
        let note = match (parameter, peak) {
            (None, _) => format!("peak: {source}"),
            (Some(_), Some(_)) => format!("{value} of {most}{each} ({source})"),
            (Some(_), None) => format!("{value}{each}; the peak is {source}"),
        };
        let share = share.map(percent).unwrap_or_default();
        writeln!(out, "   {name:width$}  {bar:BAR_CELLS$} {share:>5}  {DIM}{note}{DIM:#}")?;
    }
    writeln!(out)
}

fn write_finding(out: &mut impl Write, rank: usize, finding: &Finding) -> io::Result<()> {
    let Finding { title, bottleneck, severity, .. } = finding;
    let style = match severity {
        _ if rank > DETAILED_FINDINGS => Style::new(),
        Severity::High => AnsiColor::Red.on_default().bold(),
        Severity::Medium => AnsiColor::Yellow.on_default().bold(),
        Severity::Low | Severity::Note => BOLD,
    };
    let cost = finding.cost_text();
    writeln!(out, "{style}{rank}. {title}{style:#}: {cost}  {DIM}[{bottleneck}]{DIM:#}")?;
    if rank > DETAILED_FINDINGS {
        return Ok(());
    }
    let is_timed = finding.cost.as_ref().is_some_and(|cost| cost.time_ns.is_some());
    if let Some(part) = finding.part.filter(|_| is_timed) {
        writeln!(out, "   Such as at {}:", format_duration(part.from_ns))?;
    }
    for evidence in &finding.evidence {
        let limit = evidence.parameter.as_ref().or(evidence.compared_with.as_ref());
        let limit = limit.map_or(String::new(), |limit| format!("  {DIM}({limit}){DIM:#}"));
        writeln!(out, "   {evidence}{limit}")?;
    }
    for advice in &finding.advice {
        writeln!(out, "   - {advice}")?;
    }
    writeln!(out)
}

fn write_hitches(out: &mut impl Write, cause: &HitchCause) -> io::Result<()> {
    // Rounded down, since a zone belongs to the range in which it starts.
    let [from, to] = [cause.worst.start_ns, cause.worst.end_ns].map(|ns| (ns / 1000) as f64 / 1e3);
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}  {DIM}the worst: --from {from:.3}ms --to {to:.3}ms{DIM:#}",
        cause.text
    )?;
    cause.details().iter().try_for_each(|line| writeln!(out, "   {}", printable(line)))?;
    writeln!(out)
}

fn write_work(out: &mut impl Write, work: &Work) -> io::Result<()> {
    if work.names.is_empty() {
        return Ok(());
    }
    let mut table = Table::new([
        ("Pass or kernel", Align::Left),
        ("Calls", Align::Right),
        ("Time", Align::Figure),
        ("Share", Align::Right),
        ("Busiest unit", Align::Left),
        ("Verdict", Align::Left),
    ]);
    for one in work.names.iter().take(MAX_SHOWN_NAMES) {
        let verdict = match &one.finding {
            Some(finding) => &finding.title,
            None if one.zones.own_share == 0.0 => "Too brief for this period",
            None => "",
        };
        table.row([
            one.label.clone(),
            one.zones.count.to_string(),
            one.zones.time_ns.map(format_duration).unwrap_or_default(),
            one.share.map(percent).unwrap_or_default(),
            one.busiest_unit()
                .map(|(name, it)| format!("{name} {}", percent(it)))
                .unwrap_or_default(),
            verdict.to_owned(),
        ]);
    }
    table.write(out)?;
    let more = work.others + work.names.len().saturating_sub(MAX_SHOWN_NAMES);
    if more > 0 {
        writeln!(out, "{DIM}and {more} more; --within NAME judges any of them{DIM:#}")?;
    }
    writeln!(out)
}

fn next_step(NextStep { purpose, action }: &NextStep) -> String {
    let cure = match action {
        Action::ShortenPeriod { period_ns } => {
            format!("record with --period {}ms", *period_ns as f64 / 1e6)
        }
        Action::NameGpu { constants, parameters } => {
            let constants = constants.iter().map(|name| format!("--constant {name}=NUMBER"));
            let parameters = parameters.iter().map(|name| format!("--param {name}=NUMBER"));
            let options: Vec<_> = constants.chain(parameters).collect();
            format!("name the card with --gpu NAME, or give {}", options.join(" "))
        }
        Action::SetParameter { parameter } => format!("give --param {parameter}=NUMBER"),
        Action::RecordSet { set } => format!("record with --set {set}"),
        Action::Diagnose => "run `oascope diagnose -- COMMAND`".to_owned(),
        Action::Collect { counters } => {
            format!("have the profiler collect {}", counters.join(", "))
        }
    };
    format!("{purpose}, {cure}.")
}

pub fn percent(share: f64) -> String {
    format!("{:.0} %", 100.0 * share)
}

pub fn figure(number: Option<f64>, unit: &Unit) -> String {
    format_value(number.map_or(Value::Unknown, Value::float), unit)
}
