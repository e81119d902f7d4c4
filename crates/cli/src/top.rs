//! `oascope top`

mod state;
mod view;

use std::io::{self, IsTerminal, stdout};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use oascope_metrics::{Catalog, Platform};
use oascope_record::{Monitor, Plan};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};

use crate::record::{SourceArgs, duration};
use crate::signals::{Signal, Signals};
use state::{Action, State};

const CHECK_SIGNALS_EVERY: Duration = Duration::from_millis(100);
const MIN_INTERVAL: Duration = Duration::from_millis(50);

/// Show a GPU's counters and clients live in the terminal
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// The metric set to start with [default: RenderBasic]
    #[arg(long)]
    set: Option<String>,
    /// The time between reports
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "10ms")]
    period: Duration,
    /// The time that each value covers
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "500ms")]
    interval: Duration,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        stdout().is_terminal(),
        "top needs a terminal. For a file or a pipe, use `oascope record` and `oascope report`"
    );
    let catalog = args.source.metrics.catalog()?;
    let mut plan = args.source.plan();
    plan.sets.extend(args.set);
    plan.period = args.period;
    let signals = Signals::listen()?;
    let monitor = Monitor::start(&plan, &catalog)?;
    let setup = monitor.setup().clone();
    plan.device = Some(setup.device.clone());
    let sets = catalog
        .sets(Platform::named(&setup.platform)?)?
        .into_iter()
        .map(|set| set.symbol)
        .collect();
    let interval = args.interval.max(MIN_INTERVAL);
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
        match self.monitor.as_mut().map(Monitor::take).transpose()?.flatten() {
            Some(capture) if !self.state.paused => self.state.take_in(&capture),
            _ => Ok(()),
        }
    }

    /// With a new stream, since the set may belong to another OA unit.
    fn change_set(&mut self) {
        self.monitor = None;
        self.plan.sets = vec![self.state.set().to_owned()];
        match Monitor::start(&self.plan, &self.catalog) {
            Ok(monitor) => self.state.setup = self.monitor.insert(monitor).setup().clone(),
            Err(error) => self.state.refusal = Some(oascope_api::problem_of(&error).to_string()),
        }
    }
}
