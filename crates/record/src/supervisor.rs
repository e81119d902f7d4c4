//! Runs a recording's threads and its command, and sums up.
//!
//! The kernel's buffer is small and never waits, so the thread that reads it waits for nothing else: not for the disk,
//! not for `/proc`, not for the command. It alone touches the stream, and the writer alone touches the file. What lies
//! between them is one queue, in the order in which things happened. Whatever goes missing there is marked as a gap,
//! so that no value is ever taken across a loss.
//!
//! ```text
//! caller, sleep watch --requests--> reader ---+
//!             supervisor --stop-----^  |      +--queue--> writer --> file or ring
//!               |   ^              samplers --+             |
//!         command   +------- first report, capture ended ---+
//! ```
//!
//! The end runs the same way. The reader stops, which stops the samplers. The writer empties the queue and
//! returns. Only then does the supervisor stop the command and complete the file. If the writer fails first, the reader
//! finds the queue closed and stops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use oascope_capture::Ending;
use oascope_device::no_reports;
use oascope_metrics::format_duration;
use oascope_problem::Curable;

use crate::command::{Exit, Running};
use crate::output::{Output, Tally};
use crate::program::Listener;
use crate::queue::{Backlog, Queue};
use crate::reader::{Outages, Reader, Request};
use crate::sampler::Sampling;
use crate::source::{Source, Subject};
use crate::{CommandEnd, Error, Plan, Summary};

/// Ctrl-C reaches the command too, which may want a moment to end in its own way.
const GRACE_BEFORE_SIGTERM: Duration = Duration::from_millis(500);
const GRACE_AFTER_SIGTERM: Duration = Duration::from_secs(5);

enum Notice {
    FirstReport,
    CommandEnded(Exit),
    CaptureEnded,
}

pub(crate) struct Supervisor {
    pub plan: Plan,
    pub subject: Subject,
    pub source: Source,
    pub samplers: Vec<Sampling>,
    pub output: Output,
    pub requests: (Sender<Request>, Receiver<Request>),
}

impl Supervisor {
    pub fn run(self) -> Result<Summary, Error> {
        let Self { plan, subject, source, samplers, mut output, requests: (request, requests) } =
            self;
        let pci_id = (!subject.setup.simulated).then_some(subject.device.pci_id);
        let (listener, zones) = Listener::start(&plan, pci_id);
        let backlog = Backlog::default();
        let awaits_command = AtomicBool::new(!plan.command.is_empty());
        let (sender, messages) = channel();
        let (notify, notices) = channel();

        let (read, written, command) = thread::scope(|scope| {
            let queue = Queue::new(sender, &backlog);
            let mut reading = Vec::new();
            for sampling in samplers.into_iter().chain(zones.map(Sampling::of_zones)) {
                let (queue, clock, (going_on, ends)) = (queue.clone(), plan.cpu_clock, channel());
                reading.push(going_on);
                spawn(scope, "oascope-sample", move || sampling.watch(clock, &queue, &ends));
            }
            let (plan, subject) = (&plan, &subject);
            let reader = spawn(scope, "oascope-read", move || {
                let _reading = reading;
                match source {
                    Source::Stream(it) => Reader::new(plan, subject, it, requests, queue).run(),
                    Source::Sensors(reader) => {
                        reader.run(plan, &requests, &queue);
                        Ok(Outages::default())
                    }
                }
            });
            let writer = spawn(scope, "oascope-write", || {
                let written = output.run(messages, &backlog, &awaits_command, || {
                    drop(notify.send(Notice::FirstReport))
                });
                let _ = notify.send(Notice::CaptureEnded);
                written
            });
            let command =
                attend_command(plan, &listener, &request, &notify, &notices, &awaits_command);
            (join(reader), join(writer), command)
        });

        let outages = read.as_ref().copied().unwrap_or_default();
        let can_write = matches!(written, Ok(()) | Err(Error::DiskNearlyFull { .. }));
        let mut failure = written.err().or(read.err().map(Error::from));
        let (command, exit) = match command {
            Ok(Command::None) => (None, None),
            Ok(Command::Ended(exit)) => (Some(CommandEnd::Exited(exit.status)), Some(exit)),
            // Our failure is no reason to end the user's work.
            Ok(Command::Running(_)) if failure.is_some() => (None, None),
            Ok(Command::Running(running)) => stop_command(&running, &notices),
            Err(error) => return Err(output.discard(error)),
        };
        let command_ns = exit.as_ref().map(|exit| exit.length_ns);
        let has_failed = command.is_some_and(CommandEnd::failed);
        let (score, no_score) = match exit.and_then(|exit| exit.score).filter(|_| !has_failed) {
            Some(Err(warning)) => (None, vec![warning]),
            found => (found.and_then(Result::ok), Vec::new()),
        };
        let tally = output.tally().clone();
        if can_write {
            let ending = ending(&plan, &tally, failure.as_ref(), command);
            let finished = output.finish(&Ending { command_ns, score, ..ending });
            failure = failure.or(finished.err());
        }
        match failure {
            Some(error) if tally.progress.reports < 2 => Err(output.discard(error)),
            Some(error) => Err(output.cut_short(error)),
            None if tally.progress.reports < 2 => Err(output.discard(no_reports().into())),
            None => Ok(Summary {
                warnings: [warnings(&subject, &tally, outages), listener.warnings(), no_score]
                    .concat(),
                progress: tally.progress,
                command,
                score: score.map(|score| score.value),
                ring: output.saved_ring(),
            }),
        }
    }
}

enum Command {
    None,
    Running(Running),
    Ended(Exit),
}

/// Returns when the capture ends.
fn attend_command(
    plan: &Plan,
    listener: &Listener,
    request: &Sender<Request>,
    notify: &Sender<Notice>,
    notices: &Receiver<Notice>,
    awaits_command: &AtomicBool,
) -> Result<Command, Error> {
    let mut command = Command::None;
    for notice in notices {
        match notice {
            Notice::FirstReport if !plan.command.is_empty() => {
                let notify = notify.clone();
                let started = Running::start(plan, listener.variables(), move |exit| {
                    drop(notify.send(Notice::CommandEnded(exit)))
                });
                command =
                    Command::Running(started.inspect_err(|_| drop(request.send(Request::Stop)))?);
                awaits_command.store(false, Ordering::Relaxed);
            }
            Notice::FirstReport => {}
            Notice::CommandEnded(exit) => {
                command = Command::Ended(exit);
                listener.catch_up();
                let _ = request.send(Request::Finish);
            }
            Notice::CaptureEnded => break,
        }
    }
    Ok(command)
}

fn stop_command(
    running: &Running,
    notices: &Receiver<Notice>,
) -> (Option<CommandEnd>, Option<Exit>) {
    let end_within = |grace| match notices.recv_timeout(grace) {
        Ok(Notice::CommandEnded(exit)) => Some(exit),
        _ => None,
    };
    if let Some(exit) = end_within(GRACE_BEFORE_SIGTERM) {
        return (Some(CommandEnd::Exited(exit.status)), Some(exit));
    }
    running.terminate();
    let exit = end_within(GRACE_AFTER_SIGTERM);
    let end =
        exit.as_ref().map_or(CommandEnd::StillRunning, |exit| CommandEnd::Stopped(exit.status));
    (Some(end), exit)
}

fn ending(
    plan: &Plan,
    tally: &Tally,
    failure: Option<&Error>,
    command: Option<CommandEnd>,
) -> Ending {
    let elapsed = Duration::from_nanos(tally.progress.elapsed_ns);
    let reason = match (failure, command) {
        (Some(error), _) => error.problem().cause,
        (None, Some(end)) => end.to_string(),
        (None, None) if plan.duration.is_some_and(|all| elapsed >= all) => {
            "the duration passed".into()
        }
        (None, None) => "it was stopped".into(),
    };
    let exit_status = match command {
        Some(CommandEnd::Exited(status)) => status.code(),
        _ => None,
    };
    Ending::new(&reason, exit_status)
}

fn warnings(subject: &Subject, tally: &Tally, outages: Outages) -> Vec<String> {
    let mut warnings = Vec::new();
    let longer = format_duration(subject.setup.period_ns * 4);
    let times = |count: u32| if count == 1 { "once".to_owned() } else { format!("{count} times") };
    if outages.sleeps > 0 {
        let times = times(outages.sleeps);
        warnings.push(format!("the machine slept {times}, which leaves a gap each time"));
    }
    if outages.silences > 0 {
        let times = times(outages.silences);
        warnings.push(format!("the stream fell silent {times}, as after a GPU reset or sleep. It was reopened, which leaves a gap each time"));
    }
    let overflows = tally.progress.buffers_lost.saturating_sub(outages.sleeps + outages.silences);
    if overflows > 0 {
        let times = times(overflows);
        warnings.push(format!("the buffer overflowed {times}, which leaves a gap each time. Try a longer period, such as {longer}"));
    }
    if tally.progress.reports_lost > 0 {
        let times = times(tally.progress.reports_lost);
        warnings.push(format!(
            "the hardware skipped reports {times}. Totals are right, but some intervals are longer"
        ));
    }
    if subject.turn != Duration::MAX {
        let missed =
            subject.sets.iter().zip(&tally.reports_by_set).filter(|(_, reports)| **reports < 2);
        warnings.extend(missed.map(|(set, _)| {
            format!("the recording ended before {} had its turn. Record for longer, or shorten the turns", set.symbol)
        }));
    }
    warnings
}

/// Named, so that a profiler or `top -H` tells the threads apart.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    name: &str,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    thread::Builder::new()
        .name(name.into())
        .spawn_scoped(scope, work)
        .expect("the system has threads left")
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
