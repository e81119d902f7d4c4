//! The thread that reads the stream. It never waits for the disk: all it reads goes into a queue.

use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use oascope_device::{Correlation, Event, Problem};
use oascope_problem::ErrorCode;

use crate::Plan;
use crate::header;
use crate::plan::MIN_PERIODS_IN_A_TURN;
use crate::queue::{Dump, Message, Queue, Record};
use crate::sampler::SAMPLE_EVERY;
use crate::source::{StreamSource, Subject};
use crate::splice::Splice;

/// Waking up is most of what recording costs, so this is as rare as a smooth live view allows.
const READ_EVERY: Duration = Duration::from_millis(40);
/// The smallest OA buffer holds 28 times as many reports.
const MAX_PERIODS_BETWEEN_READS: u32 = 1024;
/// The simulator can wait for the disk.
const MAX_SIMULATED_BACKLOG_BYTES: usize = 8 << 20;
/// How long after it is due a report may come. An open stream keeps the GPU awake, so a longer silence is a fault.
const PATIENCE: Duration = Duration::from_secs(1);
/// A GPU that is still being reset can silence a new stream too.
const MAX_REOPENINGS_IN_A_SILENCE: u32 = 3;

pub(crate) enum Request {
    Stop,
    /// Stop, but only after a report has closed the present interval, and the next has released it.
    Finish,
    Switch(usize),
    Dump(Dump),
    /// Close the stream until `Wake`, and then drop the sender.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Sleep(Sender<()>),
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Wake,
}

pub(crate) struct Reader<'a> {
    plan: &'a Plan,
    subject: &'a Subject,
    /// Declared before the requests, so that a `Sleep` that comes too late is answered only once it is closed.
    source: StreamSource,
    requests: Receiver<Request>,
    queue: Queue<'a>,
    flow: Flow,
    /// The stream is closed.
    asleep: bool,
    silence: Silence,
    outages: Outages,
    splice: Splice,
    /// A correlation waits here for the next reports. If none come, the GPU's clock may have jumped before it.
    unconfirmed: Option<Correlation>,
    /// The last correlation that reports followed.
    confirmed: Option<Correlation>,
    last_queued: Option<Correlation>,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Awaited,
    Steady,
    Interrupted,
}

/// Since the stream last said anything.
#[derive(Default)]
struct Silence {
    /// Since the last reopening, less any time in which we were not listening.
    length: Duration,
    reopenings: u32,
}

/// The gaps that no overflow caused.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outages {
    pub sleeps: u32,
    pub silences: u32,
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

impl<'a> Reader<'a> {
    pub fn new(
        plan: &'a Plan,
        subject: &'a Subject,
        source: StreamSource,
        requests: Receiver<Request>,
        queue: Queue<'a>,
    ) -> Self {
        let format = subject.sets[0].format;
        Self {
            plan,
            subject,
            source,
            requests,
            queue,
            flow: Flow::Awaited,
            asleep: false,
            silence: Silence::default(),
            outages: Outages::default(),
            splice: Splice::new(format, subject.device.timestamp_hz, subject.correlation_hz),
            unconfirmed: None,
            confirmed: None,
            last_queued: None,
        }
    }

    pub fn run(mut self) -> Result<Outages, Problem> {
        let started = Instant::now();
        let period = Duration::from_nanos(self.subject.setup.period_ns);
        let longest_step = if self.plan.unpaced { SAMPLE_EVERY } else { READ_EVERY };
        let step = longest_step.min(period * MAX_PERIODS_BETWEEN_READS);
        let mut end = self.plan.duration.unwrap_or(Duration::MAX);
        let mut turn = Timer::new(self.subject.turn);
        let mut correlation = Timer::new(self.plan.correlate_every);
        let mut sampling = Timer::new(SAMPLE_EVERY);
        let (mut now, mut set) = (Duration::ZERO, 0);

        self.correlate()?;
        self.sample_simulation();
        while now < end {
            let planned = (now + step).min(turn.due).min(end);
            let wait = if self.plan.unpaced {
                Duration::ZERO
            } else {
                planned.saturating_sub(started.elapsed())
            };
            let request = self.requests.recv_timeout(wait).ok();
            let before = now;
            now = self.move_time(planned, started.elapsed());
            self.silence.length += now.saturating_sub(before).min(step);
            self.read(false)?;

            let mut next_set = if turn.fires(now) && now < end && !self.asleep {
                (set + 1) % self.subject.sets.len()
            } else {
                set
            };
            match request {
                Some(Request::Stop) => end = now,
                Some(Request::Finish) => end = end.min(self.real_time(now) + 2 * period),
                Some(Request::Switch(index)) => next_set = index,
                Some(Request::Dump(dump)) => {
                    self.sample_simulation();
                    self.settle()?;
                    self.queue.send(Message::Dump(dump));
                }
                Some(Request::Sleep(_closing)) => {
                    self.settle()?;
                    self.source.stream().close();
                    self.asleep = true;
                }
                Some(Request::Wake) if self.asleep => {
                    self.outages.sleeps += 1;
                    self.mark_gap();
                    self.reopen(set)?;
                    turn.restart(started.elapsed());
                }
                Some(Request::Wake) | None => {}
            }
            if next_set != set {
                set = next_set;
                self.switch_set(set)?;
                // The turn begins once the hardware is ready.
                turn.restart(self.move_time(now, started.elapsed()));
            }
            if correlation.fires(now) {
                self.unconfirmed = self.read_clocks()?;
            }
            if sampling.fires(now) && now < end {
                self.sample_simulation();
            }
            if !self.asleep && self.silence.length > MIN_PERIODS_IN_A_TURN * period + PATIENCE {
                self.break_silence(set)?;
            }
            if !self.queue.send(Message::Elapsed(now)) {
                return Ok(self.outages);
            }
        }
        self.sample_simulation();
        self.settle()?;
        Ok(self.outages)
    }

    /// A GPU is wherever the clock is. The simulator goes by the plan, so that a seed gives the same
    /// reports on any machine, and it holds back for the disk.
    fn move_time(&mut self, planned: Duration, elapsed: Duration) -> Duration {
        let StreamSource::Simulated(stream) = &mut self.source else { return elapsed };
        let simulated = Duration::from_nanos(stream.now_ns);
        if self.queue.backlog_bytes() > MAX_SIMULATED_BACKLOG_BYTES {
            thread::sleep(Duration::from_millis(1));
            return simulated;
        }
        let now = if self.plan.unpaced { planned } else { planned.min(elapsed) };
        stream.now_ns = now.as_nanos() as u64;
        now
    }

    /// A command's last zones are on the real clock, which the simulator has yet to reach.
    fn real_time(&self, now: Duration) -> Duration {
        match &self.source {
            StreamSource::Simulated(stream) => stream.time_at(self.plan.cpu_clock.now_ns()),
            _ => now,
        }
    }

    fn read(&mut self, drain: bool) -> Result<(), Problem> {
        if self.asleep {
            return Ok(());
        }
        let (stream, mut records) = (self.source.stream(), Vec::new());
        let mut sink = |event: Event| records.push(self.queue.record_of(event));
        let outcome = if drain { stream.drain(&mut sink) } else { stream.read(&mut sink) };
        for mut record in records {
            self.silence = Silence::default();
            if let Record::Reports(reports) = &mut record {
                self.splice.shift_reports(reports);
                self.queue_unconfirmed();
                self.confirmed = self.last_queued;
            }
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

    /// `None` during sleep.
    fn read_clocks(&mut self) -> Result<Option<Correlation>, Problem> {
        let raw = (!self.asleep).then(|| self.source.stream().correlate()).transpose()?;
        Ok(raw.map(|raw| self.splice.correlation(raw)))
    }

    fn correlate(&mut self) -> Result<(), Problem> {
        self.unconfirmed = self.read_clocks()?;
        // A change of set, or a dump, can fall into a silence.
        if self.silence.length.is_zero() || !self.has_jumped() {
            self.queue_unconfirmed();
        }
        Ok(())
    }

    fn has_jumped(&self) -> bool {
        let both = self.confirmed.zip(self.unconfirmed);
        both.is_some_and(|(before, after)| self.splice.jump(before, after).is_some())
    }

    fn queue_unconfirmed(&mut self) {
        if let Some(correlation) = self.unconfirmed.take() {
            self.last_queued = Some(correlation);
            self.queue.push(Record::Correlation(correlation));
            // An unpaced simulation runs ahead of every real clock.
            if let Some(anchor) = header::anchor(self.plan.cpu_clock).filter(|_| !self.plan.unpaced)
            {
                self.queue.push(Record::Anchor(anchor));
            }
        }
    }

    fn break_silence(&mut self, set: usize) -> Result<(), Problem> {
        if self.flow == Flow::Awaited {
            return Err(oascope_device::no_reports());
        }
        if self.silence.reopenings == MAX_REOPENINGS_IN_A_SILENCE {
            let cause = "the OA stream fell silent, and stays silent when it is reopened";
            return Err(Problem::new(ErrorCode::NoReports, cause)
                .advise("Look in `dmesg` for a GPU reset that failed."));
        }
        if self.silence.reopenings == 0 {
            self.outages.silences += 1;
            self.mark_gap();
        }
        self.silence.reopenings += 1;
        self.reopen(set)
    }

    fn mark_gap(&mut self) {
        self.queue.push(Record::BufferLost);
        if self.flow == Flow::Steady {
            self.flow = Flow::Interrupted;
        }
    }

    fn reopen(&mut self, set: usize) -> Result<(), Problem> {
        self.source.stream().reopen(set)?;
        (self.asleep, self.silence.length) = (false, Duration::ZERO);
        if let Some((before, after)) = self.confirmed.or(self.last_queued).zip(self.read_clocks()?)
        {
            self.splice.join(before, after);
        }
        self.unconfirmed = self.read_clocks()?;
        Ok(())
    }

    /// Queues every report so far, and a correlation that is later than all of them.
    fn settle(&mut self) -> Result<(), Problem> {
        self.read(true)?;
        self.correlate()
    }

    fn switch_set(&mut self, index: usize) -> Result<(), Problem> {
        self.read(true)?;
        if !self.asleep {
            self.source.stream().switch_set(index)?;
        }
        self.queue.push(Record::Set(index));
        self.correlate()
    }

    fn sample_simulation(&mut self) {
        if let StreamSource::Simulated(stream) = &mut self.source {
            stream.sample(&self.queue);
        }
    }
}
