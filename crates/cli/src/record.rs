//! `oascope record`

mod gist;
mod repeat;
pub mod session;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use oascope_metrics::parse_duration;
use oascope_record::{CpuClock, Layers, Plan, SensorsOnly, Variation};

use crate::args::{MetricsArgs, typed_names};
use session::Session;

/// Record a GPU's counters: for a duration, until Ctrl-C, or around a command
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// The metric set; several take turns [default: RenderBasic]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    set: Vec<String>,
    /// Sample the fewest sets that hold these counters, in turn
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    counters: Vec<String>,
    /// The length of each set's turn [default: 100ms]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    rotate_every: Option<Duration>,
    /// The time between reports, rounded to one that the hardware offers
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "1ms")]
    period: Duration,
    /// Stop after this long
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    duration: Option<Duration>,
    /// Keep only the newest SIZE of reports, in memory. SIGUSR1 saves them, and so does the end
    #[arg(long, value_name = "SIZE", value_parser = size)]
    ring: Option<u64>,
    /// The CPU clock to tie the capture to
    #[arg(long, value_name = "CLOCK", default_value = "mono")]
    cpu_clock: Clock,
    /// What to time in a command that uses Vulkan or OpenCL
    #[arg(long, value_name = "WHAT", default_value = "all", ignore_case = true)]
    layers: LayerChoice,
    /// Record N runs into the folder FILE. `-- OLD... --versus NEW...` alternates two commands
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=9999))]
    repeat: Option<u32>,
    /// The capture to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace FILE if it exists
    #[arg(short, long)]
    force: bool,
    /// Produce the duration as fast as possible
    #[arg(long, help_heading = "Simulator")]
    unpaced: bool,
    /// Start each frame when the last one ends, as with vsync off
    #[arg(long, help_heading = "Simulator")]
    uncapped: bool,
    /// Let the seed make a whole run faster or slower, with this standard deviation, such as 1%
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "Simulator")]
    run_noise: Option<f64>,
    /// Make one pass or kernel longer, such as Lighting=10%
    #[arg(long, value_name = "NAME=PERCENT", value_parser = longer_pass, help_heading = "Simulator")]
    longer_pass: Option<(String, f64)>,
    #[command(flatten)]
    sides: repeat::SideArgs,
    /// A command to run. The recording ends with it, and it with the recording
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// What `record` and `top` sample.
#[derive(clap::Args)]
pub struct SourceArgs {
    /// A PCI address, a render node, or sim:PLATFORM [default: the first usable GPU]
    #[arg(long)]
    device: Option<String>,
    /// Treat the GPU as this platform, if its PCI id is newer than oascope
    #[arg(long)]
    platform: Option<String>,
    /// Only power, heat, frequency, memory and clients, which need no privilege; every 500ms or slower
    #[arg(long)]
    sensors_only: bool,
    #[command(flatten)]
    pub metrics: MetricsArgs,
    /// Such as game (the default), training, idle, memory-bound or throttled. A wrong name lists them all
    #[arg(long, value_name = "NAME", help_heading = "Simulator")]
    workload: Option<String>,
    /// The same seed gives the same reports
    #[arg(long, value_name = "N", help_heading = "Simulator")]
    seed: Option<u64>,
}

impl SourceArgs {
    pub fn plan(&self) -> Plan {
        Plan {
            device: self.device.clone(),
            platform: self.platform.clone(),
            sensors_only: if self.sensors_only { SensorsOnly::Always } else { SensorsOnly::Never },
            workload: self.workload.clone(),
            seed: self.seed,
            ..Plan::default()
        }
    }
}

/// Named as IGT names them.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Clock {
    Mono,
    #[value(name = "mono_raw", alias = "mono-raw")]
    MonoRaw,
    Boot,
}

impl From<Clock> for CpuClock {
    fn from(clock: Clock) -> CpuClock {
        match clock {
            Clock::Mono => CpuClock::Monotonic,
            Clock::MonoRaw => CpuClock::MonotonicRaw,
            Clock::Boot => CpuClock::Boottime,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayerChoice {
    All,
    Frames,
    Off,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut plan = args.source.plan();
    plan.sets = typed_names(&args.set);
    plan.counters = typed_names(&args.counters);
    plan.rotate_every = args.rotate_every;
    plan.period = args.period;
    plan.duration = args.duration;
    plan.ring_bytes = args.ring;
    plan.cpu_clock = args.cpu_clock.into();
    plan.overwrite = args.force;
    plan.overwrite_late = true;
    plan.unpaced = args.unpaced;
    plan.variation = Variation {
        uncapped: args.uncapped,
        run_noise_percent: args.run_noise.unwrap_or(0.0),
        longer_pass: args.longer_pass,
    };
    plan.score = args.sides.score()?;
    plan.command = args.command;
    plan.layers = match args.layers {
        LayerChoice::All => Layers::All,
        LayerChoice::Frames => Layers::Frames,
        LayerChoice::Off => Layers::Off,
    };

    let mut session = Session::new(args.source.metrics.catalog()?)?;
    let succeeded = match args.repeat {
        Some(runs) => repeat::run(&mut session, plan, &args.sides, runs, &args.output)?,
        None => {
            plan.side_name = args.sides.names(1)?.pop().flatten();
            let succeeded = session.record(&plan, &args.output)?;
            session.tell_gist(&plan, &args.output);
            succeeded
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn duration(text: &str) -> Result<Duration, oascope_problem::Problem> {
    parse_duration(text).map(Duration::from_nanos)
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let figure = text.trim().strip_suffix('%').and_then(|figure| figure.trim().parse().ok());
    figure.ok_or("write a percentage like 1.5%")
}

fn longer_pass(text: &str) -> Result<(String, f64), &'static str> {
    let (name, figure) = text.rsplit_once('=').ok_or("write it like Lighting=10%")?;
    Ok((name.trim().to_owned(), percent(figure)?))
}

fn size(text: &str) -> Result<u64, &'static str> {
    let (figure, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit_bytes = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => Some(1),
        "k" | "kib" => Some(1 << 10),
        "m" | "mib" => Some(1 << 20),
        "g" | "gib" => Some(1 << 30),
        "kb" => Some(1_000),
        "mb" => Some(1_000_000),
        "gb" => Some(1_000_000_000),
        _ => None,
    };
    let bytes = figure
        .trim()
        .parse::<f64>()
        .ok()
        .zip(unit_bytes)
        .map(|(count, unit)| (count * f64::from(unit)) as u64);
    bytes.ok_or("write a size like 512KiB, 64MiB or 1GB")
}
