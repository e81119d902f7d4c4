//! Takes the reader's place where there is no OA stream, and runs the samplers in step.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crate::queue::{Message, Queue, Record};
use crate::reader::Request;
use crate::source::SensorSource;
use crate::{Plan, header};

/// The calendar drifts slowly, and an anchor for each would add a tenth to the file.
const ROUNDS_AN_ANCHOR: u64 = 32;

impl SensorSource {
    pub fn run(mut self, plan: &Plan, requests: &Receiver<Request>, queue: &Queue) {
        let started = Instant::now();
        let mut end = plan.duration.unwrap_or(Duration::MAX);
        let (mut now, mut dump) = (Duration::ZERO, None);
        for round in 0u64.. {
            self.sample(plan, now, queue);
            // An unpaced simulation runs ahead of every real clock.
            let is_due =
                !plan.unpaced && (dump.is_some() || round.is_multiple_of(ROUNDS_AN_ANCHOR));
            if let Some(anchor) = header::anchor(plan.cpu_clock).filter(|_| is_due) {
                queue.push(Record::Anchor(anchor));
            }
            dump.take().map(|dump| queue.send(Message::Dump(dump)));
            if !queue.send(Message::Elapsed(now)) || now >= end {
                return;
            }
            let due = now.saturating_add(self.period).min(end);
            let left = || {
                if plan.unpaced { Duration::ZERO } else { due.saturating_sub(started.elapsed()) }
            };
            // The others concern the stream.
            let request = std::iter::from_fn(|| requests.recv_timeout(left()).ok())
                .find(|it| matches!(it, Request::Stop | Request::Finish | Request::Dump(_)));
            now = if plan.unpaced { due } else { started.elapsed() };
            if self.simulation.is_some() {
                now = now.min(due);
            }
            match request {
                Some(Request::Dump(wanted)) => dump = Some(wanted),
                Some(_) => end = now,
                None => {}
            }
        }
    }

    fn sample(&mut self, plan: &Plan, now: Duration, queue: &Queue) {
        let cpu_ns = self.simulation.as_ref().map_or_else(
            || plan.cpu_clock.now_ns(),
            |simulation| {
                simulation.simulator().advance_to(now.as_nanos() as u64, &mut Vec::new());
                simulation.first_cpu_ns + now.as_nanos() as u64
            },
        );
        self.samplers.iter_mut().for_each(|sampling| sampling.sample(cpu_ns, queue));
    }
}
