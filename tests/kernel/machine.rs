//! A fake machine in a temporary folder, and programs that run on it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Where [`Machine::record`] writes, in the machine's folder.
pub const CAPTURE: &str = "capture.oascope";
/// One GPU for each driver.
pub const BOTH_DRIVERS: [&str; 2] = ["kbl", "ptl"];

pub struct Machine(TempDir);

impl Machine {
    /// `gpus` are the arguments of `tests/fake-kernel/boot`. Each gets the sets of [`crate::probes`].
    pub fn boot(gpus: &str) -> Machine {
        let machine = Machine(TempDir::new().unwrap());
        let boot = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake-kernel/boot");
        assert!(
            Command::new(boot)
                .arg(machine.0.path())
                .args(gpus.split_whitespace())
                .status()
                .unwrap()
                .success()
        );
        crate::probes::install(&machine.path("probes"));
        machine
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn program(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("FAKE_KERNEL", self.0.path()).env("LD_PRELOAD", self.path("kernel.so"));
        command.env("OASCOPE_METRICS", self.path("probes")).env_remove("SUDO_UID");
        command.envs(
            ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
                .map(|name| (name, self.path(name))),
        );
        command
    }

    pub fn oascope(&self, arguments: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_oascope"), arguments)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.oascope(arguments))
    }

    /// Records for 200 ms unless told otherwise.
    pub fn record(&self, arguments: &str) -> Ran {
        let duration = if arguments.contains("--duration") { "" } else { "--duration 200ms" };
        self.run(&format!("record -o {CAPTURE} {duration} {arguments}"))
    }

    /// Starts a recording, and waits until the stream is open.
    pub fn start_recording(&self, arguments: &str) -> Background {
        let recorder =
            Background::of(&mut self.oascope(&format!("record -o {CAPTURE} {arguments}")));
        wait_until("the stream opens", || !self.trace(0, "open").is_empty());
        recorder
    }

    /// Waits until the capture has grown by so many bytes.
    pub fn wait_for_growth(&self, name: &str, bytes: u64) {
        let size = || fs::metadata(self.path(name)).map_or(0, |metadata| metadata.len());
        wait_until("the capture has a header", || size() > 0);
        let wanted = size() + bytes;
        wait_until("the capture grows", || size() >= wanted);
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json")).succeeds().stdout)
            .unwrap()
    }

    pub fn report(&self, arguments: &str) -> Value {
        self.json(&format!("report {CAPTURE} {arguments}"))
    }

    /// The value that a counter has in every single interval.
    #[track_caller]
    pub fn steady(&self, file: &str, counter: &str) -> f64 {
        let report = self.json(&format!("report {file} --stats"));
        let [value, min, max] =
            ["values", "min", "max"].map(|key| report["rows"][0][key][counter].as_f64());
        assert!(
            value.is_some() && value == min && min == max,
            "{counter} is {value:?}, from {min:?} to {max:?}"
        );
        value.unwrap()
    }

    /// The rest of each line of a GPU's trace that starts with `word`.
    pub fn trace(&self, gpu: usize, word: &str) -> Vec<String> {
        let trace = self.read(&format!("gpu{gpu}/trace"));
        trace
            .lines()
            .filter_map(|line| line.strip_prefix(word))
            .map(|rest| rest.trim().to_owned())
            .collect()
    }

    /// `event` is `resets` or `resumes`.
    pub fn befall(&self, event: &str) {
        let name = format!("gpu0/{event}");
        let mut file =
            fs::File::options().create(true).append(true).open(self.path(&name)).unwrap();
        std::io::Write::write_all(&mut file, b".").unwrap();
    }

    pub fn configs_in_kernel(&self) -> usize {
        fs::read_dir(self.path("gpu0/configs")).unwrap().count()
    }

    /// Asserts a failure with these words that leaves nothing behind.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) -> Ran {
        let ran = self.record(arguments).exits(1).says(words);
        assert!(!self.path(CAPTURE).exists(), "a file was left");
        assert!(
            !self.path("gpu0").exists() || self.configs_in_kernel() == 0,
            "a configuration was left"
        );
        ran
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Ran {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, words: &[&str]) -> Ran {
        assert_has(&self.stderr, words);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Ran {
        assert_has(&self.stdout, words);
        self
    }
}

/// A process that is killed if its test ends first.
pub struct Background(Option<Child>);

impl Background {
    pub fn of(command: &mut Command) -> Background {
        Background(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    pub fn signal(&self, name: &str) {
        let pid = self.0.as_ref().unwrap().id();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {pid}")])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn finish(mut self) -> Ran {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }

    pub fn end_with(self, signal: &str) -> Ran {
        self.signal(signal);
        self.finish()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = (child.kill(), child.wait());
        }
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A shell command that ends once the file holds so many bytes.
pub fn until_it_holds(file: &str, bytes: u64) -> String {
    format!("until [ $(cat {file} | wc -c) -ge {bytes} ]; do sleep 0.01; done")
}

/// But for `recycled-contexts`, which tells of the GPU and not of the recording.
pub fn warning_kinds(report: &Value) -> Vec<&str> {
    report["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["kind"].as_str().unwrap())
        .filter(|kind| *kind != "recycled-contexts")
        .collect()
}

pub fn end_ms(report: &Value) -> f64 {
    report["rows"].as_array().unwrap().last().unwrap()["end_ns"].as_f64().unwrap() / 1e6
}

pub fn open_capture(path: &Path) -> oascope_capture::Capture {
    oascope_capture::Capture::open(path, &Default::default()).unwrap()
}
