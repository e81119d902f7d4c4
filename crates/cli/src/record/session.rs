//! Attends recordings from a terminal: signals, the progress line and the closing summary.

use std::collections::HashSet;
use std::io::{IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use oascope_metrics::{Catalog, Unit, format_duration, format_value};
use oascope_record::{POWER_NOTE, Plan, Recorded, Recording, SavedRing, Setup, Summary};

use super::gist::gist;
use crate::output::{printable, warn};
use crate::signals::{Signal, Signals};

const REDRAW_EVERY: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

/// Like `eprint!`, but a terminal that has gone away must not cost the capture.
macro_rules! tell {
    ($($text:tt)*) => { drop(write!(stderr(), $($text)*)) };
}

pub struct Session {
    pub catalog: Catalog,
    pub signals: Signals,
    /// The user asked to stop.
    pub interrupted: bool,
    /// The capture is not the user's to keep, so its path goes unmentioned.
    pub temporary: bool,
    introduced: bool,
    /// A series of runs would give each of them every time.
    warnings_given: HashSet<String>,
}

impl Session {
    pub fn new(catalog: Catalog) -> Result<Session> {
        Ok(Session {
            catalog,
            signals: Signals::listen()?,
            interrupted: false,
            temporary: false,
            introduced: false,
            warnings_given: HashSet::new(),
        })
    }

    /// False if the plan's command failed, or printed no score.
    pub fn record(&mut self, plan: &Plan, path: &Path) -> Result<bool> {
        let recording = Recording::start(plan, &self.catalog, path)?;
        self.introduce(plan, recording.setup());
        if plan.ring_bytes.is_some() {
            tell!("Send SIGUSR1 to save the ring so far: kill -USR1 {}\n", std::process::id());
        }
        // A command has the terminal to itself.
        let draws = stderr().is_terminal() && plan.command.is_empty();
        while !recording.progress().finished {
            let signal = self.signals.wait(REDRAW_EVERY, Some(&recording));
            if draws {
                tell!("{ERASE_LINE}");
            }
            match signal {
                Some(Signal::Stop) => {
                    self.interrupted = true;
                    recording.request_stop();
                }
                Some(Signal::Dump) => dump(&recording, &next_dump_path(path), false),
                None if draws && !recording.progress().finished => {
                    tell!("{}", describe(&recording.progress()))
                }
                None => {}
            }
        }
        let mut summary = recording.wait()?;
        summary.warnings.retain(|warning| self.warnings_given.insert(warning.clone()));
        conclude(&summary);
        let held = match summary.ring {
            Some(ring) => describe_ring(ring),
            None => describe(&summary.progress),
        };
        match self.temporary {
            true => tell!("Recorded {held}\n"),
            false => tell!("Wrote {}: {held}\n", shown(path)),
        }
        let lacks_score = plan.score.is_some() && summary.score.is_none();
        Ok(self.interrupted || !(lacks_score || summary.command.is_some_and(|end| end.failed())))
    }

    /// The capture is safe by now, so a gist that cannot be had is only left out. A pipe cannot be read again.
    pub fn tell_gist(&self, plan: &Plan, path: &Path) {
        let lines = plan.with_command_rights(|| path.is_file().then(|| gist(path, &self.catalog)));
        if let Ok(Some(Ok(lines))) = lines {
            tell!("\n{}\n", lines.join("\n"));
        }
    }

    /// Says once what is being recorded.
    pub fn introduce(&mut self, plan: &Plan, setup: &Setup) {
        if std::mem::replace(&mut self.introduced, true) {
            return;
        }
        let Setup { name, device, sets, .. } = setup;
        let (name, symbols) = (printable(name), sets.join(", "));
        let open_ended = plan.duration.is_none() && plan.command.is_empty();
        tell!(
            "Recording {} on {name} ({device}) every {}{}\n",
            printable(if symbols.is_empty() { "the sensors" } else { &symbols }),
            format_duration(setup.period_ns),
            if open_ended { ", until Ctrl-C" } else { "" },
        );
        if open_ended && !setup.simulated && !sets.is_empty() {
            tell!("{POWER_NOTE}\n");
        }
        if sets.len() > 1 {
            tell!(
                "The sets take turns, so each is sampled for part of the time, and never with another.\n"
            );
        }
        setup.warnings.iter().for_each(warn);
    }
}

/// A dump that fails is no reason to stop recording.
pub fn dump(recording: &Recording, path: &Path, overwrite: bool) {
    match recording.dump(path, overwrite) {
        Ok(ring) => tell!("Saved the ring as {}: {}\n", shown(path), describe_ring(ring)),
        Err(error) => warn(oascope_api::problem_of(&error)),
    }
}

pub fn conclude(summary: &Summary) {
    summary.warnings.iter().for_each(warn);
    if let Some(end) = summary.command.filter(|end| !end.succeeded()) {
        warn(end);
    }
}

/// The first of `NAME-1.EXT`, `NAME-2.EXT` and so on that is free.
fn next_dump_path(output: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        output.with_file_name(name).with_added_extension(output.extension().unwrap_or_default())
    };
    (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| output.to_owned())
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn describe_ring(SavedRing { duration_ns, reports, bytes, is_shortened }: SavedRing) -> String {
    if reports == 0 {
        return format!("the last {} of the sensors", format_duration(duration_ns));
    }
    format!(
        "the last {}, {reports} reports, {}{}",
        format_duration(duration_ns),
        format_value(bytes.into(), &Unit::new("bytes")),
        if is_shortened { ". The disk had no room for the older part of the ring" } else { "" },
    )
}

fn describe(progress: &Recorded) -> String {
    let losses = match progress.buffers_lost + progress.reports_lost {
        0 => "none lost".to_owned(),
        1 => "1 loss".to_owned(),
        losses => format!("{losses} losses"),
    };
    let size = format_value(progress.bytes.into(), &Unit::new("bytes"));
    if progress.set.is_empty() {
        return format!("{}, {} readings", format_duration(progress.elapsed_ns), progress.reports);
    }
    format!(
        "{}, {} reports, {size}, {losses}",
        format_duration(progress.elapsed_ns),
        progress.reports
    )
}
