//! `--repeat`: a folder of runs for `compare`, or two folders filled in alternation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use oascope_record::{Plan, create_folder};

use super::session::Session;
use crate::args::WrongUsage;
use crate::output::{note, warn};

const VERSUS: &str = "--versus";
const SIDES: [&str; 2] = ["baseline", "candidate"];
/// Where a run goes that would spoil a comparison.
const FAILED: &str = "failed";

/// False if a run failed or was interrupted, which ends the series.
pub fn run(session: &mut Session, mut plan: Plan, runs: u32, folder: &Path) -> Result<bool> {
    let mut sides = sides(&plan, folder)?;
    let folders: Vec<PathBuf> = sides.iter().map(|(folder, _)| folder.clone()).collect();
    let stale = earlier_runs(&folders, plan.overwrite)?;
    // Nothing is cleared away for a series that cannot even start.
    for (_, command) in &sides {
        plan.command = command.clone();
        plan.rehearse(&session.catalog)?;
    }
    for run in stale {
        plan.with_command_rights(|| fs::remove_file(&run))?
            .with_context(|| format!("cannot remove {}", run.display()))?;
    }
    for folder in std::iter::once(folder).chain(folders.iter().map(PathBuf::as_path)) {
        plan.with_command_rights(|| create_folder(folder))??;
    }

    for run in 1..=runs {
        for (folder, command) in &sides {
            let name = format!("run-{run:02}.oascope");
            plan.command = command.clone();
            if !session.record(&plan, &folder.join(&name))? || session.interrupted {
                let aside = folder.join(FAILED);
                plan.with_command_rights(|| create_folder(&aside))??;
                plan.with_command_rights(|| fs::rename(folder.join(&name), aside.join(&name)))??;
                warn(format_args!(
                    "the series stopped in run {run} of {runs}, which was moved to {}",
                    aside.display()
                ));
                return Ok(false);
            }
            if plan.is_simulated() {
                plan.seed = Some(plan.seed.unwrap_or(0).wrapping_add(1));
            }
        }
        // Taking turns to go first keeps warm-up and drift from favouring one side.
        sides.reverse();
    }
    if let [baseline, candidate] = &folders[..] {
        note(format_args!(
            "now run: oascope compare {} {}",
            baseline.display(),
            candidate.display()
        ));
    }
    Ok(true)
}

fn sides(plan: &Plan, folder: &Path) -> Result<Vec<(PathBuf, Vec<OsString>)>, WrongUsage> {
    let commands: Vec<&[OsString]> = plan.command.split(|word| word == VERSUS).collect();
    match commands[..] {
        [[]] if plan.duration.is_none() => {
            Err(WrongUsage("--repeat needs a command or a --duration to end each run".into()))
        }
        [only] => Ok(vec![(folder.to_owned(), only.to_vec())]),
        [[_, ..], [_, ..]] => Ok(SIDES
            .iter()
            .zip(commands)
            .map(|(side, words)| (folder.join(side), words.to_vec()))
            .collect()),
        _ => Err(WrongUsage(format!(
            "{VERSUS} stands once, between two commands: -- OLD... {VERSUS} NEW..."
        ))),
    }
}

/// The runs of an earlier series, which `compare` would mix with ours.
fn earlier_runs(folders: &[PathBuf], may_replace: bool) -> Result<Vec<PathBuf>> {
    let is_run = |name: &str| {
        name.strip_prefix("run-")
            .and_then(|rest| rest.strip_suffix(".oascope"))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let runs: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_run))
        .map(|entry| entry.path())
        .collect();
    if let Some(run) = runs.first().filter(|_| !may_replace) {
        bail!(
            "{} is from an earlier series. Choose another folder, or pass --force to replace that series",
            run.display()
        );
    }
    Ok(runs)
}
