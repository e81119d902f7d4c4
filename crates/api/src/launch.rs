//! The programs that the app starts, and the permission to start them.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use oascope_record::Surroundings;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{ApiError, Result};

const MAX_OUTPUT_BYTES: usize = 256 << 10;

/// What a page may have the app start. No command changes it.
#[derive(Clone, Debug, Default)]
pub enum Launchable {
    #[default]
    Nothing,
    /// These words, in the app's own folder and environment.
    Only(Vec<OsString>),
    Anything,
}

/// As the user typed it. No shell reads it.
#[derive(Clone, Deserialize, Serialize, TS)]
pub struct Program {
    path: String,
    /// Split at spaces, but for those in quotes.
    arguments: String,
    /// The app's own if empty.
    folder: String,
    /// A line of `NAME=VALUE` for each variable to add.
    environment: String,
}

impl Launchable {
    /// The words to start, and where. With no `program`, those that the app was started with.
    pub(crate) fn admit(&self, program: Option<&Program>) -> Result<(Vec<OsString>, Surroundings)> {
        let refusal =
            |cause| ApiError::failed(cause).advise("Start it as `oascope serve --allow-launch`.");
        match (self, program) {
            (Self::Nothing, _) => Err(refusal("this server may not start programs")),
            (Self::Only(_), Some(_)) => {
                Err(refusal("this server may start only the command that it was given"))
            }
            (Self::Only(words), None) => Ok((words.clone(), Surroundings::default())),
            (Self::Anything, Some(program)) => program.parse(),
            (Self::Anything, None) => Err(no_program()),
        }
    }
}

fn no_program() -> ApiError {
    ApiError::failed("no program is named").advise("Give its path, or its name on PATH.")
}

impl Program {
    fn parse(&self) -> Result<(Vec<OsString>, Surroundings)> {
        let folder = Some(self.folder.trim()).filter(|it| !it.is_empty()).map(from_home);
        if let Some(folder) = folder.as_ref().filter(|it| !it.is_dir()) {
            return Err(ApiError::failed(format!("there is no folder {}", folder.display())));
        }
        let mut path = from_home(self.path.trim());
        match (path.components().count(), &folder) {
            (0, _) => return Err(no_program()),
            (2.., Some(folder)) => path = std::path::absolute(folder.join(path))?,
            _ => {}
        }
        let arguments = shlex::split(&self.arguments).ok_or_else(|| {
            ApiError::failed("the arguments have a quote that is not closed")
                .advise("Close it, or put a backslash before it.")
        })?;
        let arguments = arguments.iter().map(|word| from_home(word).into_os_string());
        let lines = self.environment.lines().map(str::trim);
        let variables = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let variables = variables.map(variable).collect::<Result<_>>()?;
        let words = [path.into_os_string()].into_iter().chain(arguments).collect();
        Ok((words, Surroundings { folder, variables, output: None }))
    }
}

fn from_home(text: &str) -> PathBuf {
    match (text.strip_prefix("~/").or((text == "~").then_some("")), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Takes a line as it is copied from a script, too: `export NAME="a value"`.
fn variable(line: &str) -> Result<(OsString, OsString)> {
    let pair = line.strip_prefix("export ").unwrap_or(line).split_once('=');
    let is_name = |name: &str| !name.is_empty() && !name.contains(char::is_whitespace);
    let (name, value) = pair.filter(|(name, _)| is_name(name.trim())).ok_or_else(|| {
        ApiError::failed(format!("the environment's line \"{line}\" sets no variable"))
            .advise("Write NAME=VALUE, one to a line.")
    })?;
    let value = value.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|it| value.strip_prefix(it)?.strip_suffix(it));
    Ok((name.trim().into(), unquoted.unwrap_or(value).into()))
}

/// The end of what a program has printed.
#[derive(Clone, Default)]
pub struct Printed(Arc<Mutex<Tail>>);

#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    is_cut: bool,
    is_complete: bool,
}

#[derive(Serialize, TS)]
pub struct ProgramOutput {
    text: String,
    /// Its start was dropped.
    is_cut: bool,
    /// Nothing is left that could print more.
    is_complete: bool,
}

impl Printed {
    /// Gathers what goes into the pipe until its last copy is closed.
    pub fn start() -> io::Result<(Printed, PipeWriter)> {
        let ((mut reader, writer), printed) = (io::pipe()?, Printed::default());
        let mut gathered = printed.clone();
        thread::spawn(move || {
            let _ = io::copy(&mut reader, &mut gathered);
            gathered.0.lock().is_complete = true;
        });
        Ok((printed, writer))
    }

    pub fn so_far(&self) -> ProgramOutput {
        let mut tail = self.0.lock();
        let text = String::from_utf8_lossy(tail.bytes.make_contiguous()).into_owned();
        ProgramOutput { text, is_cut: tail.is_cut, is_complete: tail.is_complete }
    }
}

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tail = self.0.lock();
        tail.bytes.extend(bytes);
        let excess = tail.bytes.len().saturating_sub(MAX_OUTPUT_BYTES);
        tail.bytes.drain(..excess);
        tail.is_cut |= excess > 0;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How a capture's program was started. It lasts while the capture is open, and is written to no file.
#[derive(Clone)]
pub struct Launched {
    /// The parameters of the command that started it.
    pub request: serde_json::Value,
    pub printed: Printed,
}
