//! Where the profiled command runs.

use std::ffi::OsString;
use std::io::{self, PipeWriter};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

/// The default is our own folder, environment and terminal.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub folder: Option<PathBuf>,
    /// Added to ours.
    pub variables: Vec<(OsString, OsString)>,
    /// Takes all that the command prints. It then has nothing to read.
    pub output: Option<Arc<PipeWriter>>,
}

impl Surroundings {
    /// As the command would get it.
    #[cfg(target_os = "linux")]
    pub(crate) fn variable(&self, name: &str) -> Option<OsString> {
        let added = self.variables.iter().rfind(|(added, _)| added == name);
        added.map(|(_, value)| value.clone()).or_else(|| std::env::var_os(name))
    }

    pub(crate) fn apply(&self, command: &mut Command) -> io::Result<()> {
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("PWD", std::path::absolute(folder)?);
        }
        command.envs(self.variables.iter().cloned());
        if let Some(output) = &self.output {
            command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        }
        Ok(())
    }
}
