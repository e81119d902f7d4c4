//! `oascope metrics check`

mod finding;
mod review;
mod spelling;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::Result;
use oascope_metrics::{Draft, MetricsError};
use serde::Serialize;

use crate::args::{Format, FormatArgs};
use crate::output::{self, print_csv, print_json, printable};
use finding::{Finding, Severity};
use review::Review;

/// Find the bad equations, refused registers and typing errors in a file of metric sets
#[derive(clap::Args)]
pub struct Args {
    /// Metric XML. Its name (oa-PLATFORM.xml), or else its first set's chipset, gives the platform
    file: PathBuf,
    #[command(flatten)]
    output: FormatArgs,
}

#[derive(Default, Serialize)]
struct Checked {
    platform: Option<&'static str>,
    sets: usize,
    counters: usize,
    writes: usize,
    findings: Vec<Finding>,
}

pub fn run(Args { file, output }: Args) -> Result<ExitCode> {
    let checked = check(&file)?;
    match output.format {
        Format::Json => print_json(&checked)?,
        Format::Csv => print_csv(&Finding::COLUMNS, checked.findings.iter().map(Finding::cells))?,
        Format::Table => checked.print(&file)?,
    }
    Ok(if checked.count(Severity::Error) > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn check(file: &Path) -> Result<Checked> {
    let (mut checked, mut review) = (Checked::default(), Review::new());
    let read = Draft::read_each(file, |draft| {
        checked.platform = Some(draft.set.platform.name);
        checked.sets += 1;
        let count = |name| draft.elements.iter().filter(|element| element.name == name).count();
        checked.counters += count("counter");
        checked.writes += count("register");
        checked.findings.extend(review.of(&draft));
    });
    let (line, message) = match read {
        Ok(()) if checked.sets > 0 => return Ok(checked),
        Ok(()) => (1, "there is no <set> element within <metrics>".to_owned()),
        Err(MetricsError::BrokenFile { line, problem, .. }) => (line, problem),
        Err(MetricsError::Unreadable { .. }) if file.is_dir() => {
            anyhow::bail!("{} is a folder. Name one of its files", file.display())
        }
        Err(MetricsError::Unreadable { cause, .. }) => {
            anyhow::bail!("cannot read {}: {cause}", file.display())
        }
        Err(other) => return Err(other.into()),
    };
    checked.findings.push(Finding { severity: Severity::Error, line, set: None, message });
    Ok(checked)
}

impl Checked {
    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// As a compiler does, so that an editor can go to each line.
    fn print(&self, file: &Path) -> io::Result<()> {
        let (mut out, file) = (output::stdout(), file.display().to_string());
        let file = printable(&file);
        for Finding { severity, line, set, message } in &self.findings {
            let color =
                if *severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
            let (style, label) = (color.on_default().bold(), severity.name());
            let text =
                set.as_ref().map_or_else(|| message.clone(), |set| format!("{set}: {message}"));
            writeln!(out, "{file}:{line}: {style}{label}:{style:#} {}", printable(&text))?;
        }
        let counted = |count: usize, noun: &str| match count {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let errors = counted(self.count(Severity::Error), "error");
        write!(out, "{file}: {errors} and {}", counted(self.count(Severity::Warning), "warning"))?;
        if let Some(platform) = self.platform {
            let (sets, counters) = (counted(self.sets, "set"), counted(self.counters, "counter"));
            write!(
                out,
                " in {sets} for {platform}, with {counters} and {}",
                counted(self.writes, "write")
            )?;
        }
        writeln!(out)?;
        out.flush()
    }
}
