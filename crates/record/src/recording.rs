use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use oascope_metrics::{Catalog, find_name};
use oascope_problem::Problem;
use tokio::sync::watch;

use crate::destination::Destination;
use crate::devices::SIMULATOR;
use crate::output::Output;
use crate::queue::Dump;
use crate::reader::Request;
use crate::sampler::Sampling;
use crate::sleep::SleepWatch;
use crate::source::{Source, Subject};
use crate::supervisor::Supervisor;
use crate::{Error, Plan, Recorded, SavedRing, Setup, Summary, source};

/// A recording that runs in the background. Dropping it stops it and completes its file.
pub struct Recording {
    setup: Setup,
    runs_command: bool,
    requests: Sender<Request>,
    progress: watch::Receiver<Recorded>,
    /// Never changes; it closes when the supervisor is done.
    running: watch::Receiver<()>,
    supervisor: Option<JoinHandle<Result<Summary, Error>>>,
}

/// Records a simulation as fast as it runs. Its settings can say what a [`Plan`] cannot, such as any period.
pub fn simulate(
    settings: oascope_sim::Settings,
    duration_ns: u64,
    path: &Path,
) -> Result<Summary, Error> {
    let plan = Plan {
        device: settings.sets.first().map(|set| format!("{SIMULATOR}{}", set.platform.name)),
        period: Duration::from_nanos(settings.period_ns),
        duration: Some(Duration::from_nanos(duration_ns)),
        rotate_every: Some(Duration::from_nanos(settings.turn_ns)),
        variation: settings.variation.clone(),
        unpaced: true,
        ..Plan::default()
    };
    let destination = Destination::new(path, true, false)?;
    Recording::launch(&plan, || source::open_settings(&plan, settings), Some(destination))?.wait()
}

impl Recording {
    /// On return the stream is open and the file's header is written, unless [`Plan::overwrite_late`] holds it back.
    pub fn start(plan: &Plan, catalog: &Catalog, path: &Path) -> Result<Recording, Error> {
        let mut destination = Destination::new(path, plan.overwrite, !plan.command.is_empty())?;
        destination.locks = !plan.caller_follows_file;
        Self::launch(plan, || source::open(plan, catalog), Some(destination))
    }

    /// A flight recorder that writes only what is dumped.
    pub fn start_in_memory(plan: &Plan, catalog: &Catalog) -> Result<Recording, Error> {
        plan.ring_bytes.ok_or(Error::NoRing)?;
        Self::launch(plan, || source::open(plan, catalog), None)
    }

    fn launch(
        plan: &Plan,
        open: impl FnOnce() -> Result<(Subject, Source, Vec<Sampling>), Error>,
        destination: Option<Destination>,
    ) -> Result<Recording, Error> {
        let (requests, inbox) = channel();
        let sleep_watch = (!plan.is_simulated()).then(|| SleepWatch::start(requests.clone()));
        let (subject, source, samplers) = open()?;
        let (publish, progress) = watch::channel(Recorded::at_start(&subject.setup));
        let output = Output::new(plan, &subject, destination, publish.clone())?;
        let setup = subject.setup.clone();
        let supervisor = Supervisor {
            plan: plan.clone(),
            subject,
            source,
            samplers,
            output,
            requests: (requests.clone(), inbox),
        };
        let (alive, running) = watch::channel(());
        let supervisor = thread::spawn(move || {
            let _alive = alive;
            let summary = supervisor.run();
            drop(sleep_watch);
            publish.send_modify(|progress| progress.finished = true);
            summary
        });
        Ok(Recording {
            setup,
            runs_command: !plan.command.is_empty(),
            requests,
            progress,
            running,
            supervisor: Some(supervisor),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn progress(&self) -> Recorded {
        let mut progress = self.progress.borrow().clone();
        progress.finished |= self.running.has_changed().is_err();
        progress
    }

    /// Resolves when [`Recording::wait`] would take no time.
    pub async fn finished(&self) {
        let _ = self.running.clone().changed().await;
    }

    /// Changes whenever more has reached the file, about 25 times a second, and last when it is finished.
    pub fn subscribe(&self) -> watch::Receiver<Recorded> {
        self.progress.clone()
    }

    /// Gives the turn to another of the plan's sets.
    pub fn switch_set(&self, symbol: &str) -> Result<(), Error> {
        let sets = &self.setup.sets;
        let index = find_name(symbol, sets.iter().map(String::as_str)).ok_or_else(|| {
            Problem::failed(format!("this recording has only {}", sets.join(", ")))
                .advise(format!("Start another for {symbol}."))
        })?;
        self.requests.send(Request::Switch(index)).map_err(|_| Error::Ended)
    }

    /// Writes what the ring holds now as a capture, and goes on recording.
    pub fn dump(&self, path: &Path, overwrite: bool) -> Result<SavedRing, Error> {
        self.save_ring(path, overwrite, false)
    }

    pub(crate) fn save_ring(
        &self,
        path: &Path,
        overwrite: bool,
        consume: bool,
    ) -> Result<SavedRing, Error> {
        let (reply, answer) = channel();
        let destination = Destination::new(path, overwrite, self.runs_command)?;
        let dump = Dump { destination, consume, reply };
        self.requests.send(Request::Dump(dump)).map_err(|_| Error::Ended)?;
        answer.recv().map_err(|_| Error::Ended)?
    }

    /// Returns at once. [`Recorded::finished`] tells when it has stopped.
    pub fn request_stop(&self) {
        let _ = self.requests.send(Request::Stop);
    }

    /// [`Recording::request_stop`], for a thread that does not own the recording.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let requests = self.requests.clone();
        move || drop(requests.send(Request::Stop))
    }

    pub fn stop(self) -> Result<Summary, Error> {
        self.request_stop();
        self.wait()
    }

    /// Waits for the duration to pass, the command to end, or a stop that was requested.
    /// A recording that got no interval is an error, and leaves no file of its own.
    pub fn wait(mut self) -> Result<Summary, Error> {
        self.join()
    }

    pub(crate) fn join(&mut self) -> Result<Summary, Error> {
        let supervisor = self.supervisor.take().ok_or(Error::Ended)?;
        supervisor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.request_stop();
        if let Some(supervisor) = self.supervisor.take() {
            let _ = supervisor.join();
        }
    }
}
