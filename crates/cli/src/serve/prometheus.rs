//! `oascope serve --prometheus`: samples a device for as long as the server runs.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use oascope_export::Exposition;
use oascope_record::{Monitor, POWER_NOTE, Plan, SensorsOnly};
use oascope_server::ScrapeServer;
use tokio::sync::watch;

use crate::args::MetricsArgs;
use crate::output;
use crate::record::duration;

/// What the monitor's ring holds at the usual period, with room to spare.
const MAX_WINDOW: Duration = Duration::from_secs(60);
const MIN_WINDOW: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[group(id = "prometheus-options")]
#[command(next_help_heading = "Prometheus")]
pub struct Args {
    /// Sample a device, and offer it at /metrics on this port of 127.0.0.1, or on this address
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = address)]
    prometheus: Option<SocketAddr>,
    /// Holds the scraper's bearer token; made if absent [default: prometheus-token among the settings]
    #[arg(long, value_name = "FILE", requires = "prometheus")]
    token_file: Option<PathBuf>,
    /// A PCI address, a render node, or sim:PLATFORM [default: the first usable GPU]
    #[arg(long, requires = "prometheus")]
    device: Option<String>,
    /// The metric set [default: RenderBasic]
    #[arg(long, requires = "prometheus")]
    set: Option<String>,
    /// Only power, heat, frequency, memory and clients, which need no privilege
    #[arg(long, requires = "prometheus")]
    sensors_only: bool,
    /// Offer only these counters
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "prometheus")]
    counters: Vec<String>,
    /// The time between reports
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "10ms", requires = "prometheus")]
    period: Duration,
    /// How often the values change, and so the time that a gauge covers
    #[arg(long, value_name = "DURATION", value_parser = window, default_value = "5s", requires = "prometheus")]
    window: Duration,
    /// What a simulated device runs [default: game]
    #[arg(long, value_name = "NAME", requires = "prometheus")]
    workload: Option<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback =
        text.parse().map(|port| SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), port));
    on_loopback
        .or(text.parse())
        .map_err(|_| "write a port such as 9835, or an address such as 10.0.0.5:9835")
}

fn window(text: &str) -> Result<Duration> {
    let window = duration(text)?;
    anyhow::ensure!((MIN_WINDOW..=MAX_WINDOW).contains(&window), "it must be from 100ms to 60s");
    Ok(window)
}

pub struct Endpoint {
    server: ScrapeServer,
    monitor: Monitor,
    exposition: Exposition,
    window: Duration,
}

impl Endpoint {
    /// `None` unless it was asked for.
    pub async fn start(args: &Args, metrics: &MetricsArgs) -> Result<Option<Endpoint>> {
        let Some(address) = args.prometheus else { return Ok(None) };
        let usual_file = || Some(dirs::config_dir()?.join("oascope/prometheus-token"));
        let token_file = args.token_file.clone().or_else(usual_file);
        let token_file =
            token_file.context("there is no folder for settings; pass --token-file")?;
        let server = ScrapeServer::bind(address, &token_file).await?;

        let plan = Plan {
            device: args.device.clone(),
            sensors_only: if args.sensors_only { SensorsOnly::Always } else { SensorsOnly::Never },
            sets: args.set.iter().cloned().collect(),
            counters: args.counters.clone(),
            period: args.period,
            workload: args.workload.clone(),
            ..Plan::default()
        };
        let monitor = Monitor::start(&plan, &metrics.catalog()?)?;
        let setup = monitor.setup();
        setup.warnings.iter().for_each(output::warn);
        if !setup.simulated && !args.sensors_only {
            output::note(POWER_NOTE);
        }
        let labels = [
            ("device", setup.device.as_str()),
            ("platform", &setup.platform),
            ("set", &setup.sets.join(",")),
            ("simulated", if setup.simulated { "true" } else { "false" }),
        ];
        let exposition = Exposition::new(&labels, args.counters.clone());
        output::note(format_args!("Prometheus needs the bearer token in {}", token_file.display()));
        if !address.ip().is_loopback() {
            output::warn(
                "the endpoint is open to the network, and plain HTTP does not hide its token",
            );
        }
        Ok(Some(Endpoint { server, monitor, exposition, window: args.window }))
    }

    pub fn url(&self) -> std::io::Result<String> {
        self.server.url()
    }

    /// Ends only when the device or the listener fails, since stale values would pass for fresh ones.
    pub async fn run(self) -> Result<()> {
        let Endpoint { server, mut monitor, mut exposition, window } = self;
        let (publish, page) = watch::channel(Arc::from(exposition.text()));
        let sample = async move {
            let mut ticks = tokio::time::interval_at(tokio::time::Instant::now() + window, window);
            ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
            loop {
                ticks.tick().await;
                tokio::task::block_in_place(|| {
                    anyhow::Ok(exposition.update(monitor.take()?.as_ref())?)
                })?;
                publish.send_replace(exposition.text().into());
            }
        };
        tokio::select! {
            outcome = server.run(page) => Ok(outcome?),
            outcome = sample => outcome,
        }
    }
}
