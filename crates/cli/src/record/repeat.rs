//! `--repeat`: a folder of runs for `compare`, or two folders filled in alternation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use oascope_record::{Plan, ScoreRule, create_folder};
use oascope_workspace::unused_path;

use super::session::Session;
use crate::args::{WrongUsage, typed_names};
use crate::compare::SIDE_FOLDERS;
use crate::output::{note, warn};

const COMPARING: &str = "For comparing";
const VERSUS: &str = "--versus";
/// Where a run goes that would spoil a comparison.
const FAILED: &str = "failed";
/// Where the first run waits while an earlier series still has its place.
const INCOMING: &str = "incoming";

#[derive(clap::Args)]
pub struct SideArgs {
    /// Keep the last number that the command prints like this, such as 'FPS: ([0-9.]+)'. `compare` then goes by it
    #[arg(long, value_name = "REGEX", requires = "better", help_heading = COMPARING)]
    score: Option<String>,
    /// Which way the score is better
    #[arg(long, value_name = "WAY", requires = "score", ignore_case = true, help_heading = COMPARING)]
    better: Option<Better>,
    /// What `compare` calls these runs; with two sides, OLD,NEW
    #[arg(long, alias = "names", value_name = "NAME", value_delimiter = ',', help_heading = COMPARING)]
    name: Vec<String>,
    /// Set a variable for the baseline's runs alone. One command then serves both sides. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable, requires = "repeat", help_heading = COMPARING)]
    baseline_env: Vec<Variable>,
    /// The same for the candidate's runs
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable, requires = "repeat", help_heading = COMPARING)]
    candidate_env: Vec<Variable>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Better {
    Higher,
    Lower,
}

type Variable = (OsString, OsString);

/// What the runs of one folder share.
struct Side {
    folder: PathBuf,
    name: Option<String>,
    command: Vec<OsString>,
    variables: Vec<Variable>,
}

impl SideArgs {
    pub fn score(&self) -> Result<Option<ScoreRule>, WrongUsage> {
        let rule = |pattern| ScoreRule::new(pattern, self.better == Some(Better::Lower));
        self.score
            .as_deref()
            .map(rule)
            .transpose()
            .map_err(|problem| WrongUsage(problem.to_string()))
    }

    /// One for each side.
    pub fn names(&self, sides: usize) -> Result<Vec<Option<String>>, WrongUsage> {
        let names: Vec<_> = typed_names(&self.name).into_iter().map(Some).collect();
        match names.len() {
            0 => Ok(vec![None; sides]),
            count if count == sides => Ok(names),
            _ if sides == 1 => {
                Err(WrongUsage("there is one side, so --name takes one name, with no comma".into()))
            }
            _ => Err(WrongUsage("there are two sides, so --name takes two names: OLD,NEW".into())),
        }
    }
}

impl Side {
    fn enter(&self, plan: &mut Plan) {
        plan.command = self.command.clone();
        plan.side_name = self.name.clone();
        plan.surroundings.variables = self.variables.clone();
    }
}

fn variable(text: &str) -> Result<Variable, &'static str> {
    let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
    pair.map(|(name, value)| (name.into(), value.into())).ok_or("write it like NAME=VALUE")
}

/// False if a run failed or was interrupted, which ends the series.
pub fn run(
    session: &mut Session,
    mut plan: Plan,
    args: &SideArgs,
    runs: u32,
    folder: &Path,
) -> Result<bool> {
    let mut sides = sides(&plan, args, folder)?;
    let folders: Vec<PathBuf> = sides.iter().map(|side| side.folder.clone()).collect();
    let stale = earlier_runs(&folders, plan.overwrite)?;
    // Nothing is cleared away for a series that cannot even start.
    for side in &sides {
        side.enter(&mut plan);
        plan.rehearse(&session.catalog)?;
    }
    for folder in std::iter::once(folder).chain(folders.iter().map(PathBuf::as_path)) {
        plan.with_command_rights(|| create_folder(folder))??;
    }

    for run in 1..=runs {
        let name = format!("run-{run:02}.oascope");
        let waits = run == 1 && !stale.is_empty();
        for side @ Side { folder, .. } in &sides {
            side.enter(&mut plan);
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

fn sides(plan: &Plan, args: &SideArgs, folder: &Path) -> Result<Vec<Side>, WrongUsage> {
    let variables = [&args.baseline_env, &args.candidate_env];
    let environments_differ = variables.iter().any(|added| !added.is_empty());
    let mut commands: Vec<&[OsString]> = plan.command.split(|word| word == VERSUS).collect();
    match commands[..] {
        [[]] if environments_differ => {
            return Err(WrongUsage("--baseline-env and --candidate-env need a command".into()));
        }
        [[]] if plan.duration.is_none() => {
            return Err(WrongUsage(
                "--repeat needs a command or a --duration to end each run".into(),
            ));
        }
        [only] if environments_differ => commands.push(only),
        [_] | [[_, ..], [_, ..]] => {}
        _ => {
            return Err(WrongUsage(format!(
                "{VERSUS} stands once, between two commands: -- OLD... {VERSUS} NEW..."
            )));
        }
    }
    let side = |(at, name): (usize, Option<String>)| Side {
        folder: if commands.len() == 1 { folder.to_owned() } else { folder.join(SIDE_FOLDERS[at]) },
        name,
        command: commands[at].to_vec(),
        variables: variables[at].clone(),
    };
    Ok(args.names(commands.len())?.into_iter().enumerate().map(side).collect())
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
