//! The thread that reads the stream. It never waits for the disk: all it reads goes into a queue.

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use oascope_device::{Event, Problem};

use crate::Plan;
use crate::clients::SAMPLE_EVERY;
use crate::plan::MIN_PERIODS_IN_A_TURN;
use crate::queue::{Dump, Message, Queue, Record};
use crate::source::{Source, Subject};

/// Waking up is most of what recording costs, so this is as rare as a smooth live view allows.
const READ_EVERY: Duration = Duration::from_millis(40);
/// The smallest OA buffer holds 28 times as many reports.
const MAX_PERIODS_BETWEEN_READS: u32 = 1024;
/// The simulator can wait for the disk.
const MAX_SIMULATED_BACKLOG_BYTES: usize = 8 << 20;
/// How long after it is due the first report may come.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) enum Request {
    Stop,
    /// Stop, but only after a report has closed the present interval, and the next has released it.
    Finish,
    Switch(usize),
    Dump(Dump),
}

pub(crate) struct Reader<'a> {
    pub plan: &'a Plan,
    pub subject: &'a Subject,
    pub source: Source,
    pub requests: Receiver<Request>,
    pub queue: Queue<'a>,
    pub flow: Flow,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Awaited,
    Steady,
    Interrupted,
}

/// A thing that falls due at intervals.
struct Timer {
    every: Duration,
    due: Duration,
}

impl Timer {
    fn new(every: Duration) -> Self {
        Self { every, due: every }
    }

    fn restart(&mut self, now: Duration) {
        self.due = now.saturating_add(self.every);
    }

    fn fires(&mut self, now: Duration) -> bool {
        let fires = now >= self.due;
        if fires {
            self.restart(now);
        }
        fires
    }
}

impl Reader<'_> {
    pub fn run(mut self) -> Result<(), Problem> {
        let started = Instant::now();
        let period = Duration::from_nanos(self.subject.setup.period_ns);
        let longest_step = if self.plan.unpaced { SAMPLE_EVERY } else { READ_EVERY };
        let step = longest_step.min(period * MAX_PERIODS_BETWEEN_READS);
        let mut end = self.plan.duration.unwrap_or(Duration::MAX);
        let mut turn = Timer::new(self.subject.turn);
        let mut correlation = Timer::new(self.plan.correlate_every);
        let mut client_sample = Timer::new(SAMPLE_EVERY);
        let (mut now, mut set) = (Duration::ZERO, 0);

        self.correlate()?;
        self.sample_simulated_clients();
        while now < end {
            let planned = (now + step).min(turn.due).min(end);
            let wait = if self.plan.unpaced {
                Duration::ZERO
            } else {
                planned.saturating_sub(started.elapsed())
            };
            let request = self.requests.recv_timeout(wait).ok();
            now = self.move_time(planned, started.elapsed());
            self.read(false)?;

            let mut next_set = if turn.fires(now) && now < end {
                (set + 1) % self.subject.sets.len()
            } else {
                set
            };
            match request {
                Some(Request::Stop) => end = now,
                Some(Request::Finish) => end = end.min(now + 2 * period),
                Some(Request::Switch(index)) => next_set = index,
                Some(Request::Dump(dump)) => {
                    self.settle()?;
                    self.queue.send(Message::Dump(dump));
                }
                None => {}
            }
            if next_set != set {
                set = next_set;
                self.switch_set(set)?;
                // The turn begins once the hardware is ready.
                turn.restart(self.move_time(now, started.elapsed()));
            }
            if correlation.fires(now) {
                self.correlate()?;
            }
            if client_sample.fires(now) && now < end {
                self.sample_simulated_clients();
            }
            if self.flow == Flow::Awaited && now > MIN_PERIODS_IN_A_TURN * period + PATIENCE {
                return Err(oascope_device::no_reports());
            }
            if !self.queue.send(Message::Elapsed(now)) {
                return Ok(());
            }
        }
        self.sample_simulated_clients();
        self.settle()
    }

    /// A GPU is wherever the clock is. The simulator goes by the plan, so that a seed gives the same
    /// reports on any machine, and it holds back for the disk.
    fn move_time(&mut self, planned: Duration, elapsed: Duration) -> Duration {
        let Source::Simulated(stream) = &mut self.source else { return elapsed };
        let simulated = Duration::from_nanos(stream.now_ns);
        if self.queue.backlog_bytes() > MAX_SIMULATED_BACKLOG_BYTES {
            thread::sleep(Duration::from_millis(1));
            return simulated;
        }
        let now = if self.plan.unpaced { planned } else { planned.min(elapsed) };
        stream.now_ns = now.as_nanos() as u64;
        now
    }

    fn read(&mut self, drain: bool) -> Result<(), Problem> {
        let (stream, mut records) = (self.source.stream(), Vec::new());
        let mut sink = |event: Event| records.push(Record::from(event));
        let outcome = if drain { stream.drain(&mut sink) } else { stream.read(&mut sink) };
        for record in records {
            let Some(record) = self.queue.admit(record) else { continue };
            match (&record, self.flow) {
                (Record::BufferLost, _) => self.flow = Flow::Interrupted,
                (Record::Reports(_), before) => {
                    // A gap can outlast the timestamp's range. Only the CPU's clock then tells its length.
                    if before == Flow::Interrupted {
                        self.correlate()?;
                    }
                    self.flow = Flow::Steady;
                }
                _ => {}
            }
            self.queue.push(record);
        }
        outcome
    }

    fn correlate(&mut self) -> Result<(), Problem> {
        let correlation = self.source.stream().correlate()?;
        self.queue.push(Record::Correlation(correlation));
        Ok(())
    }

    /// Queues every report so far, and a correlation that is later than all of them.
    fn settle(&mut self) -> Result<(), Problem> {
        self.read(true)?;
        self.correlate()
    }

    fn switch_set(&mut self, index: usize) -> Result<(), Problem> {
        self.read(true)?;
        self.source.stream().switch_set(index)?;
        self.queue.push(Record::Set(index));
        self.correlate()
    }

    fn sample_simulated_clients(&mut self) {
        if let Source::Simulated(stream) = &mut self.source {
            self.queue.push(Record::Clients(stream.sample_clients()));
        }
    }
}
