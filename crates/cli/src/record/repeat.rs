//! `--repeat`: a folder of runs for `compare`, or two folders filled in alternation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use oascope_record::{Plan, create_folder};
use oascope_workspace::unused_path;

use super::session::Session;
use crate::args::WrongUsage;
use crate::output::{note, warn};

const VERSUS: &str = "--versus";
const SIDES: [&str; 2] = ["baseline", "candidate"];
/// Where a run goes that would spoil a comparison.
const FAILED: &str = "failed";
/// Where the first run waits while an earlier series still has its place.
const INCOMING: &str = "incoming";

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
    for folder in std::iter::once(folder).chain(folders.iter().map(PathBuf::as_path)) {
        plan.with_command_rights(|| create_folder(folder))??;
    }

    for run in 1..=runs {
        let name = format!("run-{run:02}.oascope");
        let waits = run == 1 && !stale.is_empty();
        for (folder, command) in &sides {
            plan.command = command.clone();
            let place = if waits { folder.join(INCOMING) } else { folder.clone() };
            plan.with_command_rights(|| create_folder(&place))??;
            let recorded = session.record(&plan, &place.join(&name));
            // Removing fails, as it should, while the folder holds a run.
            let tidy = || waits.then(|| plan.with_command_rights(|| fs::remove_dir(&place)));
            if !recorded.inspect_err(|_| drop(tidy()))? || session.interrupted {
                let aside = folder.join(FAILED);
                plan.with_command_rights(|| create_folder(&aside))??;
                let target = unused_path(&aside, &name);
                plan.with_command_rights(|| fs::rename(place.join(&name), &target))??;
                drop(tidy());
                warn(format_args!(
                    "the series stopped in run {run} of {runs}, which was moved to {}{}",
                    target.display(),
                    if waits { ". The earlier series stands" } else { "" },
                ));
                return Ok(false);
            }
            if plan.is_simulated() {
                plan.seed = Some(plan.seed.unwrap_or(0).wrapping_add(1));
            }
        }
        if waits {
            plan.with_command_rights(|| replace_series(&stale, &folders, &name))??;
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

/// Puts each folder's first run, called `name`, in the place of the `stale` ones.
fn replace_series(stale: &[PathBuf], folders: &[PathBuf], name: &str) -> Result<()> {
    for run in stale {
        fs::remove_file(run).with_context(|| format!("cannot remove {}", run.display()))?;
    }
    for folder in folders {
        let (incoming, target) = (folder.join(INCOMING), folder.join(name));
        fs::rename(incoming.join(name), &target)
            .with_context(|| format!("cannot write {}", target.display()))?;
        // It stays if the user keeps something in it.
        let _ = fs::remove_dir(incoming);
        note(format_args!("{} has replaced the earlier series", target.display()));
    }
    Ok(())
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
