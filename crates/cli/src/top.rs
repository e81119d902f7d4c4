//! `oascope top`

mod gauges;
mod lines;
mod overview;
mod state;
mod stretch;
mod view;

use std::io::{self, IsTerminal, Write, stdout};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use oascope_metrics::{Catalog, Platform};
use oascope_record::{COUNTERS_NOTE, Monitor, Plan, SensorsOnly};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};

use crate::args::{Format, FormatArgs};
use crate::output;
use crate::record::{SourceArgs, duration};
use crate::signals::{Signal, Signals};
use state::{Action, State};
use stretch::Stretch;

const CHECK_SIGNALS_EVERY: Duration = Duration::from_millis(100);
const MIN_INTERVAL: Duration = Duration::from_millis(50);

/// Show a GPU's load, power, bottleneck and processes live in the terminal
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// The metric set to start with [default: RenderBasic]
    #[arg(long)]
    set: Option<String>,
    /// The time between reports
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "2ms")]
    period: Duration,
    /// The time that each value covers
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "500ms")]
    interval: Duration,
    #[command(flatten)]
    output: FormatArgs,
    /// With JSON or CSV, stop after this many intervals
    #[arg(long, value_name = "N")]
    count: Option<u64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.output.format != Format::Table || stdout().is_terminal(),
        "top needs a terminal. For a file or a pipe, pass --format json or --format csv"
    );
    let catalog = args.source.metrics.catalog()?;
    let mut plan = args.source.plan();
    plan.sets.extend(args.set);
    plan.period = args.period;
    if plan.sensors_only == SensorsOnly::Never {
        plan.sensors_only = SensorsOnly::IfNeedBe;
    }
    let (signals, interval) = (Signals::listen()?, args.interval.max(MIN_INTERVAL));
    let monitor = Monitor::start(&plan, &catalog)?;
    if args.output.format != Format::Table {
        let count = args.count.unwrap_or(u64::MAX);
        stream(monitor, &catalog, signals, interval, count, args.output.format)?;
        return Ok(ExitCode::SUCCESS);
    }
    let setup = monitor.setup().clone();
    plan.device = Some(setup.device.clone());
    let mut sets = Vec::new();
    if !setup.sets.is_empty() {
        let offered = catalog.sets(Platform::named(&setup.platform)?)?;
        sets.extend(offered.into_iter().map(|set| set.symbol));
    }
    let mut top = Top {
        state: State::new(setup, sets),
        monitor: Some(monitor),
        plan,
        catalog,
        signals,
        interval,
    };

    let mut terminal = ratatui::try_init().context("cannot take over the terminal")?;
    let result = top.run(&mut terminal);
    if ratatui::try_restore().is_err() {
        // It has gone away, and its destructor would panic in saying so.
        std::mem::forget(terminal);
    }
    result.map(|()| ExitCode::SUCCESS)
}

fn stream(
    mut monitor: Monitor,
    catalog: &Catalog,
    mut signals: Signals,
    interval: Duration,
    mut count: u64,
    format: Format,
) -> Result<()> {
    let (setup, mut out) = (monitor.setup().clone(), output::stdout());
    setup.warnings.iter().for_each(output::warn);
    if let Some(problem) = &setup.no_counters {
        output::warn(format_args!(
            "only the sensors are shown, since {}",
            crate::cure::describe(problem)
        ));
        output::note(COUNTERS_NOTE);
    }
    if format == Format::Csv {
        writeln!(out, "{}", lines::CSV_HEADER)?;
    }
    while count > 0 && signals.wait(interval, None) != Some(Signal::Stop) {
        let Some(stretch) = take(&mut monitor, catalog)? else { continue };
        match format {
            Format::Csv => lines::write_csv(&mut out, &stretch)?,
            _ => lines::write_json(&mut out, &setup, &stretch)?,
        }
        out.flush()?;
        count -= 1;
    }
    Ok(())
}

fn take(monitor: &mut Monitor, catalog: &Catalog) -> Result<Option<Stretch>> {
    monitor.take()?.map_or(Ok(None), |capture| Stretch::of(&capture, catalog))
}

type Events = Receiver<io::Result<Event>>;

/// On a thread of its own, because crossterm reads for ever from a terminal that has hung up.
fn read_events() -> Events {
    let (sender, events) = sync_channel(0);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}

struct Top {
    state: State,
    /// `None` while a set is shown that could not be opened.
    monitor: Option<Monitor>,
    plan: Plan,
    catalog: Catalog,
    signals: Signals,
    interval: Duration,
}

impl Top {
    fn run(&mut self, terminal: &mut DefaultTerminal) -> Result<()> {
        let events = read_events();
        let mut sampled = Instant::now();
        loop {
            terminal.draw(|frame| view::draw(frame, &mut self.state))?;
            match self.next_action(&events, sampled)? {
                Some(Action::Quit) => return Ok(()),
                Some(Action::Redraw) => continue,
                Some(Action::ChangeSet) => self.change_set(),
                None => self.sample()?,
            }
            sampled = Instant::now();
        }
    }

    /// `None` once the next sample is due.
    fn next_action(&mut self, events: &Events, sampled: Instant) -> Result<Option<Action>> {
        while let Some(left) = self.interval.checked_sub(sampled.elapsed()) {
            if self.signals.wait(Duration::ZERO, None) == Some(Signal::Stop) {
                return Ok(Some(Action::Quit));
            }
            if let Ok(event) = events.recv_timeout(left.min(CHECK_SIGNALS_EVERY)) {
                return Ok(Some(match event? {
                    Event::Key(key) if key.is_press() => self.state.press(key),
                    _ => Action::Redraw,
                }));
            }
        }
        Ok(None)
    }

    fn sample(&mut self) -> Result<()> {
        let Some(monitor) = &mut self.monitor else { return Ok(()) };
        if let Some(stretch) = take(monitor, &self.catalog)?.filter(|_| !self.state.paused) {
            self.state.take_in(stretch);
        }
        Ok(())
    }

    /// With a new stream, since the set may belong to another OA unit.
    fn change_set(&mut self) {
        self.monitor = None;
        self.plan.sensors_only = SensorsOnly::Never;
        self.plan.sets = vec![self.state.set().to_owned()];
        match Monitor::start(&self.plan, &self.catalog) {
            Ok(monitor) => self.state.setup = self.monitor.insert(monitor).setup().clone(),
            Err(error) => self.state.refusal = Some(oascope_api::problem_of(&error).to_string()),
        }
    }
}
