//! The processes that used the GPU during a recording.

use std::collections::BTreeMap;

use super::{Event, Recording};
use crate::{ClientSample, Result, Window};

const MAX_SAMPLES: usize = 4096;
/// A sample stands near the reports of its time in the file, but the kernel hands those over late.
const SLACK_NS: u64 = 2_000_000_000;

/// One process on one engine. Each value covers the time since the one before.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientTrack {
    pub pid: u32,
    pub name: String,
    pub engine: String,
    pub times_ns: Vec<u64>,
    pub busy_percent: Vec<f64>,
}

impl Recording {
    pub fn clients(&self, window: &Window) -> Result<Vec<ClientTrack>> {
        let offsets = self.client_offsets(window);
        let mut samples: Vec<(u64, ClientSample)> = Vec::new();
        for &offset in offsets.iter().step_by(offsets.len().div_ceil(MAX_SAMPLES).max(1)) {
            let sample: ClientSample = self.stream.document(offset)?;
            let time_ns = self.clock().time_ns(sample.cpu_ns).and_then(|ns| ns.try_into().ok());
            samples.extend(time_ns.map(|time_ns| (time_ns, sample)));
        }
        samples.sort_by_key(|sample| sample.0);
        // One sample on each side lets a line reach the edges.
        let first = samples.partition_point(|sample| sample.0 < window.from_ns).saturating_sub(1);
        let after = samples.partition_point(|sample| window.to_ns.is_none_or(|to| sample.0 < to));
        let samples = samples.get(first..samples.len().min(after + 1)).unwrap_or_default();

        let mut times_ns: Vec<u64> = samples.iter().map(|sample| sample.0).collect();
        times_ns.dedup();
        let mut uses = BTreeMap::<_, BTreeMap<usize, f64>>::new();
        for (time_ns, sample) in samples {
            let at = times_ns.partition_point(|earlier| earlier < time_ns);
            for client in &sample.clients {
                let key = (client.pid, &client.name, &client.engine);
                *uses.entry(key).or_default().entry(at).or_default() += client.busy_percent;
            }
        }
        let track =
            |((pid, name, engine), busy): ((u32, &String, &String), BTreeMap<usize, f64>)| {
                // An idle stretch needs only its ends, which keeps many short-lived clients small.
                let near =
                    busy.keys().flat_map(|&at| at.saturating_sub(1)..times_ns.len().min(at + 2));
                let mut points: Vec<usize> = near.collect();
                points.sort_unstable();
                points.dedup();
                ClientTrack {
                    pid,
                    name: name.clone(),
                    engine: engine.clone(),
                    times_ns: points.iter().map(|&at| times_ns[at]).collect(),
                    busy_percent: points
                        .iter()
                        .map(|at| busy.get(at).copied().unwrap_or(0.0))
                        .collect(),
                }
            };
        Ok(uses.into_iter().map(track).collect())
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
