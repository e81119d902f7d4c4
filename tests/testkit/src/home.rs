//! Runs `oascope` in a temporary folder, apart from the user's settings and installed metrics.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The working folder. It holds the XDG folders too, as `config`, `data` and `cache`.
pub struct Home(TempDir);

pub struct Outcome {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Default for Home {
    fn default() -> Home {
        Home::new()
    }
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn binary() -> PathBuf {
        std::env::var_os("CARGO_BIN_EXE_oascope")
            .expect("cargo sets it for integration tests")
            .into()
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// A path in this home, whose folder exists.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.folder().canonicalize().unwrap().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// Any program, in this home.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).stdin(Stdio::null()).env("NO_COLOR", "1");
        command.env_remove("OASCOPE_METRICS").env_remove("OASCOPE_UI");
        let folders =
            [("XDG_CONFIG_HOME", "config"), ("XDG_DATA_HOME", "data"), ("XDG_CACHE_HOME", "cache")];
        command.envs(folders.map(|(variable, name)| (variable, self.path(name))));
        command
    }

    /// `oascope` with arguments split as a shell splits them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(Home::binary());
        command.args(shlex::split(arguments).expect("balanced quotes"));
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        self.run(arguments).success()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --format json"))).unwrap()
    }

    /// Standard error of a run that must end with `status` and print no result.
    #[track_caller]
    pub fn failure(&self, arguments: &str, status: i32) -> String {
        let outcome = self.run(arguments);
        assert_eq!(
            (outcome.status, outcome.stdout.as_str()),
            (Some(status), ""),
            "{arguments}: {}",
            outcome.stderr
        );
        outcome.stderr
    }

    /// Records the simulated Panther Lake. `options` need at least `--duration`.
    #[track_caller]
    pub fn simulate(&self, name: &str, options: &str) -> PathBuf {
        self.output(&format!("record --device sim:ptl --unpaced -o {name} {options}"));
        self.path(name)
    }

    /// A capture whose clients are not the profiled program: a simulated one, with its label taken off.
    pub fn record_bystanders(&self, name: &str) -> PathBuf {
        const LABEL: &[u8] = br#""game, seed 1""#;
        let mut bytes = fs::read(self.simulate(name, "--duration 600ms --seed 1")).unwrap();
        let at = bytes.windows(LABEL.len()).position(|some| some == LABEL).unwrap();
        bytes[at..][..LABEL.len()].copy_from_slice(b"null          ");
        self.write(name, bytes)
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output =
            command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Outcome {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}
