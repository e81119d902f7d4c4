//! The command line of `i915-perf-recorder` and `xe-perf-recorder`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use oascope_device::Driver;
use oascope_metrics::{Catalog, Platform};
use oascope_record::{DeviceEntry, Plan, Recording, list_devices};

use super::fifo::{self, Command, Listener};
use crate::args::MetricsArgs;
use crate::output::warn;
use crate::record::Clock;
use crate::record::session::{Session, conclude, dump};
use crate::signals::Signal;

const LIST: &str = "list";
const FIRST_RENDER_NODE: u32 = 128;
const USUAL_RING_KIB: u32 = 8192;
const MIN_RING_KIB: u32 = 8;
const CHECK_FIFO_EVERY: Duration = Duration::from_millis(20);

/// Record with the options of IGT's recorders. As they do, it replaces its output
#[derive(clap::Args)]
pub struct Args {
    /// N for renderD(128+N), anything that `record --device` takes, or `list`
    #[arg(short, long)]
    device: Option<String>,
    /// The metric set, or `list`
    #[arg(short, long, value_name = "SET")]
    metric: Option<String>,
    /// List the counters of the set, or of all sets
    #[arg(short = 'C', long)]
    counters: bool,
    /// Seconds between reports
    #[arg(short, long, value_name = "SECONDS", default_value = "0.001", value_parser = seconds)]
    perf_period: Duration,
    /// Seconds between readings of the CPU's and the GPU's clocks
    #[arg(short, long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    correlation_period: Duration,
    /// [default: i915_perf.record or xe_perf.record]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Keep a ring of this size in memory, and write only what the control program asks for
    #[arg(short, long, value_name = "KIB")]
    size: Option<u32>,
    /// Where to listen for the control program. Implies a ring, of 8 MiB unless -s is given
    #[arg(short = 'f', long, value_name = "PATH")]
    command_fifo: Option<PathBuf>,
    /// The CPU clock to tie the recording to
    #[arg(short = 'k', long, value_name = "CLOCK", default_value = "mono")]
    cpu_clock: Clock,
    /// Has no effect: reports are fetched often enough at any period
    #[arg(short = 'P', long, value_name = "MICROSECONDS")]
    poll_period: Option<u64>,
    /// Has no effect, like -i and -u: the set's registers tell its OA unit
    #[arg(short, long, value_name = "N")]
    engine_class: Option<u16>,
    #[arg(short = 'i', long, hide = true)]
    engine_instance: Option<u16>,
    #[arg(short = 'u', long, hide = true)]
    oa_unit_id: Option<u32>,
    #[command(flatten)]
    metrics: MetricsArgs,
}

/// `driver` is the one in the program's name, if it has one.
pub fn run(args: Args, driver: Option<Driver>) -> Result<ExitCode> {
    let catalog = args.metrics.catalog()?;
    let list = list_devices(&catalog);
    if args.device.as_deref() == Some(LIST) {
        return list_nodes(&list.devices);
    }
    let name = args.device.as_ref().map(|name| match name.parse::<u16>() {
        Ok(number) => format!("/dev/dri/renderD{}", FIRST_RENDER_NODE + u32::from(number)),
        Err(_) => name.clone(),
    });
    let device = match &name {
        Some(name) => list
            .devices
            .iter()
            .find(|device| device.id == *name || device.render_node.as_ref() == Some(name)),
        None => {
            let real = list.devices.iter().filter(|device| !device.simulated);
            real.min_by_key(|device| {
                (driver.is_some() && device.driver != driver, device.problem.is_some())
            })
        }
    };
    let device = match (device, list.problem) {
        (Some(device), _) => device,
        (None, Some(problem)) if name.is_none() => return Err(problem.into()),
        (None, _) => anyhow::bail!(
            "there is no Intel GPU {}; `-d list` shows those there are",
            name.unwrap_or_default()
        ),
    };
    if args.counters || args.metric.as_deref() == Some(LIST) {
        return list_sets(&args, device, &catalog);
    }

    let mut plan = Plan {
        device: Some(device.id.clone()),
        sets: vec![args.metric.ok_or(crate::args::WrongUsage(
            "name a metric set with -m; `-m list` shows them".into(),
        ))?],
        period: args.perf_period,
        correlate_every: args.correlation_period,
        cpu_clock: args.cpu_clock.into(),
        overwrite: true,
        ..Plan::default()
    };
    let ring_kib = args.size.or(args.command_fifo.as_ref().map(|_| USUAL_RING_KIB));
    plan.ring_bytes = ring_kib.map(|kib| u64::from(kib.max(MIN_RING_KIB)) << 10);

    let driver = driver.or(device.driver).unwrap_or(Driver::I915);
    let mut session = Session::new(catalog)?;
    let listener =
        Listener::create(&args.command_fifo.unwrap_or_else(|| fifo::usual_path(driver)))?;
    let recording = match plan.ring_bytes {
        Some(_) => Recording::start_in_memory(&plan, &session.catalog)?,
        None => Recording::start(
            &plan,
            &session.catalog,
            &args.output.unwrap_or_else(|| format!("{driver}_perf.record").into()),
        )?,
    };
    session.introduce(&plan, recording.setup());
    obey(&mut session, listener, &recording)?;
    conclude(&recording.stop()?);
    Ok(ExitCode::SUCCESS)
}

/// Returns when it is time to stop.
fn obey(session: &mut Session, mut listener: Listener, recording: &Recording) -> Result<()> {
    while !recording.progress().finished
        && session.signals.wait(CHECK_FIFO_EVERY, Some(recording)) != Some(Signal::Stop)
    {
        let mut complained = false;
        while let Some(command) = listener.next()? {
            match command {
                Command::Dump(path) => dump(recording, &path, true),
                Command::Quit => return Ok(()),
                Command::Unknown if complained => {}
                Command::Unknown => {
                    complained = true;
                    warn("ignored an unknown command in the FIFO");
                }
            }
        }
    }
    Ok(())
}

fn list_nodes(devices: &[DeviceEntry]) -> Result<ExitCode> {
    writeln!(stdout(), "Available devices:")?;
    for device in devices {
        let minor = device
            .render_node
            .as_ref()
            .and_then(|node| node.rsplit('D').next()?.parse::<u32>().ok());
        if let Some((number, pci_id)) =
            minor.and_then(|minor| minor.checked_sub(FIRST_RENDER_NODE)).zip(device.pci_id)
        {
            writeln!(stdout(), "   {number}: {} ({pci_id:#06x})", device.name)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn list_sets(args: &Args, device: &DeviceEntry, catalog: &Catalog) -> Result<ExitCode> {
    let platform = Platform::named(
        device
            .platform
            .as_deref()
            .with_context(|| format!("{} has no metric sets", device.name))?,
    )?;
    let sets = match args.metric.as_deref() {
        Some(LIST) => {
            write_pairs("", catalog.sets(platform)?.iter().map(|set| (&set.symbol, &set.name)))?;
            Vec::new()
        }
        Some(symbol) => vec![catalog.load(platform, symbol)?],
        None => catalog.load_all(platform)?,
    };
    for set in sets {
        writeln!(stdout(), "{} ({}):", set.symbol, set.name)?;
        write_pairs(
            "  ",
            set.counters.iter().map(|counter| (&counter.name, &counter.description)),
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_pairs<'a>(
    indent: &str,
    mut pairs: impl Iterator<Item = (&'a String, &'a String)> + Clone,
) -> std::io::Result<()> {
    let width = pairs.clone().map(|(name, _)| name.len() + 1).max().unwrap_or(0);
    pairs.try_for_each(|(name, text)| {
        writeln!(stdout(), "{indent}{:width$} {text}", format!("{name}:"))
    })
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
