//! The processes that used the GPU during a recording.

use std::collections::BTreeMap;

use super::{Event, Recording};
use crate::{ClientSample, Result, Window};

/// Past this, neighbouring samples are merged into their mean over time.
const MAX_POINTS: usize = 4096;
/// A sample stands near the reports of its time in the file, but the kernel hands those over late.
const SLACK_NS: u64 = 2_000_000_000;

/// One process on one engine. Each value covers the time since the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClientTrack {
    pub pid: u32,
    pub name: String,
    pub engine: String,
    pub times_ns: Vec<u64>,
    pub busy_percent: Vec<f64>,
}

struct Sample {
    time_ns: u64,
    offset: u64,
}

impl Recording {
    pub fn clients(&self, window: &Window) -> Result<Vec<ClientTrack>> {
        let samples = self.client_samples(window)?;
        // The clients of one moment take several records where they are many.
        let moments: Vec<&[Sample]> = samples.chunk_by(|a, b| a.time_ns == b.time_ns).collect();
        // The first only says where the second begins, so it is merged with none.
        let (first, rest) = moments.split_at(moments.len().min(1));
        let points = first.chunks(1).chain(rest.chunks(rest.len().div_ceil(MAX_POINTS).max(1)));

        let mut times_ns: Vec<u64> = Vec::new();
        let mut uses = BTreeMap::<_, BTreeMap<usize, f64>>::new();
        for (at, point) in points.enumerate() {
            let (start_ns, end_ns) = (times_ns.last().copied(), point[point.len() - 1][0].time_ns);
            let mut since_ns = start_ns;
            for &moment in point {
                let time_ns = moment[0].time_ns;
                let share =
                    start_ns.zip(since_ns.replace(time_ns)).map_or(1.0, |(start_ns, since_ns)| {
                        (time_ns - since_ns) as f64 / (end_ns - start_ns) as f64
                    });
                for sample in moment {
                    for client in self.stream.document::<ClientSample>(sample.offset)?.clients {
                        let busy =
                            uses.entry((client.pid, client.name, client.engine)).or_default();
                        *busy.entry(at).or_default() += share * client.busy_percent;
                    }
                }
            }
            times_ns.push(end_ns);
        }
        let track = |((pid, name, engine), busy): ((u32, String, String), BTreeMap<usize, f64>)| {
            // An idle stretch needs only its ends, which keeps many short-lived clients small.
            let near = busy.keys().flat_map(|&at| at.saturating_sub(1)..times_ns.len().min(at + 2));
            let mut points: Vec<usize> = near.collect();
            points.sort_unstable();
            points.dedup();
            ClientTrack {
                pid,
                name,
                engine,
                times_ns: points.iter().map(|&at| times_ns[at]).collect(),
                busy_percent: points
                    .iter()
                    .map(|at| busy.get(at).copied().unwrap_or(0.0))
                    .collect(),
            }
        };
        Ok(uses.into_iter().map(track).collect())
    }

    /// In order of time, with one moment on each side of the window, which lets a line reach the edges.
    fn client_samples(&self, window: &Window) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for offset in self.client_offsets(window) {
            let sample: ClientSample = self.stream.document(offset)?;
            let time_ns = self.clock().time_ns(sample.cpu_ns).and_then(|ns| ns.try_into().ok());
            samples.extend(time_ns.map(|time_ns| Sample { time_ns, offset }));
        }
        samples.sort_by_key(|sample| sample.time_ns);
        let times_ns = || samples.iter().map(|sample| sample.time_ns);
        let first_ns = times_ns().rfind(|&ns| ns < window.from_ns).unwrap_or(0);
        let last_ns =
            window.to_ns.and_then(|to_ns| times_ns().find(|&ns| ns >= to_ns)).unwrap_or(u64::MAX);
        samples.retain(|sample| (first_ns..=last_ns).contains(&sample.time_ns));
        Ok(samples)
    }

    /// Of the samples in and around the window.
    pub(super) fn client_offsets(&self, window: &Window) -> Vec<u64> {
        let to_ns = window.to_ns.unwrap_or(u64::MAX).saturating_add(SLACK_NS);
        let near =
            self.rate().ticks(window.from_ns.saturating_sub(SLACK_NS))..=self.rate().ticks(to_ns);
        let offset = |event: &Event| match *event {
            Event::Clients { offset, ticks } if near.contains(&ticks) => Some(offset),
            _ => None,
        };
        self.index().events().iter().filter_map(offset).collect()
    }
}
