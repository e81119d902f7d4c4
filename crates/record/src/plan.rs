use std::ffi::OsString;
use std::io;
use std::time::Duration;

use oascope_device::CpuClock;
use oascope_problem::{Cure, Problem};
use oascope_sim::Variation;

use crate::Error;
use crate::sampler::StartSampler;
use crate::samplers;
use crate::score::ScoreRule;
use crate::surroundings::Surroundings;

/// A turn shorter than this would lose too large a share of the time to switching.
const DEFAULT_TURN: Duration = Duration::from_millis(100);
const DEFAULT_PERIODS_IN_A_TURN: u32 = 16;
/// A value takes two reports. The first may come a period late, and the driver withholds the newest.
pub(crate) const MIN_PERIODS_IN_A_TURN: u32 = 3;
const MIN_RING_BYTES: u64 = 8 << 10;

/// What the Vulkan and OpenCL layers measure in a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layers {
    All,
    /// Nothing is added to the GPU's work.
    Frames,
    Off,
}

/// When to do without the OA stream, and record the sensors and clients alone. They need no privilege.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SensorsOnly {
    Never,
    /// If the stream is denied, busy or not on offer.
    IfNeedBe,
    Always,
}

/// What to record. The default is the usual set of the first usable GPU, every millisecond, until stopped.
#[derive(Clone, Debug)]
pub struct Plan {
    /// A PCI address, a render node or `sim:PLATFORM`. `None` never means the simulator.
    pub device: Option<String>,
    /// Overrides the platform that the PCI id implies.
    pub platform: Option<String>,
    pub sensors_only: SensorsOnly,
    /// Several take turns.
    pub sets: Vec<String>,
    /// With no `sets`, the fewest sets that hold these are chosen.
    pub counters: Vec<String>,
    /// Rounded to the nearest that the hardware offers, and shortened where a counter could wrap unseen.
    /// Sensors alone are read at most twice a second.
    pub period: Duration,
    pub duration: Option<Duration>,
    /// The length of each set's turn. With [`Duration::MAX`], sets change only on request.
    pub rotate_every: Option<Duration>,
    /// Keeps only the newest reports, in memory, until a dump or the end.
    pub ring_bytes: Option<u64>,
    pub cpu_clock: CpuClock,
    pub correlate_every: Duration,
    /// Started once reports arrive. The recording ends with it, and it with the recording.
    pub command: Vec<OsString>,
    pub layers: Layers,
    /// Keeps standard output free for results that a program will read.
    pub command_output_to_stderr: bool,
    pub surroundings: Surroundings,
    /// How to find a score in what the command prints. Its output then passes through the recorder.
    pub score: Option<ScoreRule>,
    /// What a comparison calls the side that this run belongs to.
    pub side_name: Option<String>,
    pub overwrite: bool,
    /// With `overwrite`, the old file stays as it is until an interval has come and the command has started,
    /// or with a ring until the end.
    pub overwrite_late: bool,
    /// The caller reads the file as it grows, and is the one who locks it against other recorders.
    pub caller_follows_file: bool,
    /// For the simulator only, as are `seed`, `variation` and `unpaced`.
    pub workload: Option<String>,
    pub seed: Option<u64>,
    pub variation: Variation,
    /// Produces `duration` as fast as it can.
    pub unpaced: bool,
    /// The sources that are read beside the reports.
    pub samplers: Vec<StartSampler>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            device: None,
            platform: None,
            sensors_only: SensorsOnly::Never,
            sets: Vec::new(),
            counters: Vec::new(),
            period: Duration::from_millis(1),
            duration: None,
            rotate_every: None,
            ring_bytes: None,
            cpu_clock: CpuClock::default(),
            correlate_every: Duration::from_secs(1),
            command: Vec::new(),
            layers: Layers::All,
            command_output_to_stderr: false,
            surroundings: Surroundings::default(),
            score: None,
            side_name: None,
            overwrite: false,
            overwrite_late: false,
            caller_follows_file: false,
            workload: None,
            seed: None,
            variation: Variation::default(),
            unpaced: false,
            samplers: samplers::ALL.to_vec(),
        }
    }
}

impl Plan {
    pub fn is_simulated(&self) -> bool {
        self.simulated_platform().is_some()
    }

    /// Does `work` with no more rights than the command has, if there is one. Under sudo the command can leave links
    /// among the user's files, which root must not follow.
    pub fn with_command_rights<T: Send>(&self, work: impl FnOnce() -> T + Send) -> io::Result<T> {
        crate::privilege::run(!self.command.is_empty(), work)
    }

    /// The platform in `sim:PLATFORM`.
    pub(crate) fn simulated_platform(&self) -> Option<&str> {
        let (prefix, platform) =
            self.device.as_deref()?.split_at_checked(crate::devices::SIMULATOR.len())?;
        prefix.eq_ignore_ascii_case(crate::devices::SIMULATOR).then_some(platform)
    }

    /// Refuses what is wrong whatever the device turns out to be.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let simulated = self.is_simulated();
        let is_varied = self.workload.is_some() || self.variation != Variation::default();
        if !simulated && (is_varied || self.seed.is_some() || self.unpaced) {
            let cause = "only the simulator has a workload or a seed, or runs unpaced";
            return Err(Error::Plan(Problem::failed(cause).cure(Cure::UseSimulator)));
        }
        let faults = [
            (
                self.sensors_only == SensorsOnly::Always
                    && !(self.sets.is_empty()
                        && self.counters.iter().all(|it| samplers::is_sensor(it))),
                "a recording of sensors alone has no metric set, and no counter but the sensors",
            ),
            (
                self.score.is_some() && self.command.is_empty(),
                "a score needs a command that prints it",
            ),
            (self.period.is_zero(), "the period must be longer than 0"),
            (
                self.correlate_every < Duration::from_millis(1),
                "the correlation period must be 1 ms or longer",
            ),
            (
                simulated && self.platform.is_some(),
                "a simulated device names its own platform, and takes no other",
            ),
            (
                self.unpaced && self.duration.is_none(),
                "an unpaced recording needs a duration, or it would fill the disk",
            ),
            (
                self.unpaced && !self.command.is_empty(),
                "an unpaced recording leaves no time for a command to run in",
            ),
            (
                self.ring_bytes.is_some_and(|bytes| bytes < MIN_RING_BYTES),
                "the ring must hold 8 KiB or more",
            ),
        ];
        match faults.into_iter().find(|(holds, _)| *holds) {
            Some((_, fault)) => Err(Error::Plan(Problem::failed(fault))),
            None => self.check_command(),
        }
    }

    /// The command starts only once reports arrive, and a typing error should be told before the GPU is disturbed.
    fn check_command(&self) -> Result<(), Error> {
        let Some(program) = self.command.first() else { return Ok(()) };
        // The system then searches a path of its own.
        if std::env::var_os("PATH").is_none() {
            return Ok(());
        }
        let missing = |_| io::Error::other("no executable file has that name or path");
        let found = self.with_command_rights(|| which::which(program).map_err(missing)).flatten();
        found
            .map(drop)
            .map_err(|cause| Error::Command { program: program.display().to_string(), cause })
    }

    /// How long each of `sets` is sampled at a stretch, given the true period.
    pub(crate) fn turn(&self, sets: usize, period: Duration) -> Result<Duration, Error> {
        let show = |time: Duration| oascope_metrics::format_duration(time.as_nanos() as u64);
        let too_short = |what: &str, needed| {
            Error::Plan(
                Problem::failed(format!(
                    "at a period of {}, {what} must last {} or more",
                    show(period),
                    show(needed)
                ))
                .advise("Lengthen it, or shorten the period."),
            )
        };
        let shortest = period * MIN_PERIODS_IN_A_TURN;
        let fair_share = self.duration.map_or(Duration::MAX, |duration| duration / sets as u32);
        if fair_share < shortest {
            return Err(too_short("the recording", shortest * sets as u32));
        }
        match self.rotate_every {
            _ if sets == 1 => Ok(Duration::MAX),
            Some(turn) if turn < shortest => Err(too_short("a set's turn", shortest)),
            Some(turn) => Ok(turn),
            None => Ok(DEFAULT_TURN.max(period * DEFAULT_PERIODS_IN_A_TURN).min(fair_share)),
        }
    }
}
