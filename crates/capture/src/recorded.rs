//! The sampled counters and zones of a native capture.
//!
//! Only the counters' definitions are read on opening. Samples and zones wait until a query wants them, and a live
//! capture then adds its new records to what was read.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use bytemuck::Pod;
use serde::Deserialize;

use crate::counters::info::{CounterInfo, Origin};
use crate::counters::oa::Recording;
use crate::counters::samples::{Samples, describe_column};
use crate::error::Result;
use crate::format::{
    CounterDefinition, Lack, RecordedZone, Sample, SampleHead, SampleValue, SampledCounter,
    ZoneEntry, record,
};
use crate::zones::{Process, StoredZone, Zones};

/// How long the first sample of clients lasted, which the JSON record does not say.
const CLIENTS_PERIOD_NS: u64 = 250_000_000;

#[derive(Default)]
pub struct Recorded {
    pub definitions: Vec<CounterDefinition>,
    /// The latest for each symbol.
    pub lacks: Vec<Lack>,
    /// The numbers of the counters that the JSON records of clients imply.
    client_numbers: HashMap<(u32, String, String), usize>,
    /// The file offset up to which records are taken in.
    taken: u64,
    samples: OnceLock<(Samples, Option<u64>)>,
    zones: OnceLock<Zones>,
    /// Held while zones are first read, since several queries come for them at once.
    reading_zones: Mutex<()>,
}

/// How the first release stored clients: who used the GPU since the record before.
#[derive(Deserialize)]
struct ClientsRecord {
    cpu_ns: u64,
    clients: Vec<ClientUse>,
}

#[derive(Deserialize)]
struct ClientUse {
    pid: u32,
    name: String,
    engine: String,
    busy_percent: f64,
}

impl Recorded {
    /// Takes in the records since the last call. True if they name a counter.
    pub fn catch_up(&mut self, recording: &Recording) -> Result<bool> {
        // CPU times have no place before there is a report.
        let new = self.taken..recording.end_of_records().unwrap_or(0);
        let known = self.definitions.len();
        for offset in recording.records(record::COUNTER, &new) {
            self.definitions.push(recording.stream.document(offset)?);
        }
        let lacks = recording.records(record::LACK, &new);
        for &offset in &lacks {
            let lack: Lack = recording.stream.document(offset)?;
            self.lacks.retain(|earlier| earlier.counter.symbol != lack.counter.symbol);
            self.lacks.push(lack);
        }
        for offset in recording.records(record::CLIENTS, &new) {
            let ClientsRecord { clients, .. } = recording.stream.document(offset)?;
            for ClientUse { pid, name, engine, .. } in clients {
                self.client_numbers.entry((pid, name, engine)).or_insert_with_key(|key| {
                    let counter =
                        SampledCounter::of_client(Process { pid, name: key.1.clone() }, &key.2);
                    self.definitions.push(CounterDefinition { source: 0, counter });
                    self.definitions.len() - 1
                });
            }
        }
        if let Some(mut samples) = self.samples.take() {
            self.read_samples(recording, &new, &mut samples)?;
            self.samples = samples.into();
        }
        if let Some(mut zones) = self.zones.take() {
            read_zones(recording, &new, &mut zones)?;
            self.zones = zones.into();
        }
        self.taken = new.end;
        Ok(self.definitions.len() > known || !lacks.is_empty())
    }

    /// Times past the last correlation are estimates, so a live capture that has ended reads them again.
    pub fn forget_times(&mut self) {
        (self.samples, self.zones) = Default::default();
    }

    /// With symbols that differ from each other and from those of `others`, in any letter case.
    pub fn counters(&self, others: &[CounterInfo]) -> Vec<CounterInfo> {
        let mut taken: HashSet<_> = others.iter().map(|one| one.symbol.to_lowercase()).collect();
        let mut repeats: HashMap<&str, u32> = HashMap::new();
        let counters = self.definitions.iter().map(|CounterDefinition { counter, .. }| {
            let mut symbol = counter.symbol.clone();
            while !taken.insert(symbol.to_lowercase()) {
                let number = repeats.entry(&counter.symbol).and_modify(|n| *n += 1).or_insert(2);
                symbol = format!("{}_{number}", counter.symbol);
            }
            describe(&symbol, counter)
        });
        counters.collect()
    }

    /// Each with its reason. One that had a value at any time is among [`Recorded::counters`] too, which prevails.
    pub fn lacking(&self) -> Vec<CounterInfo> {
        let unavailable = |Lack { counter, reason }: &Lack| CounterInfo {
            unavailable: Some(reason.clone()),
            ..describe(&counter.symbol, counter)
        };
        self.lacks.iter().map(unavailable).collect()
    }

    pub fn samples(&self, recording: &Recording) -> Result<&Samples> {
        let read = |samples: &mut _| self.read_samples(recording, &(0..self.taken), samples);
        Ok(&loaded(&self.samples, read)?.0)
    }

    pub fn zones(&self, recording: &Recording) -> Result<&Zones> {
        let _reading = self.zones.get().is_none().then(|| self.reading_zones.lock());
        loaded(&self.zones, |zones| read_zones(recording, &(0..self.taken), zones))
    }

    pub fn zones_mut(&mut self, recording: &Recording) -> Result<&mut Zones> {
        self.zones(recording)?;
        Ok(self.zones.get_mut().expect("just read"))
    }

    /// What overlaps a range, back on the CPU's clock, for a capture of its own.
    pub fn part(
        &self,
        recording: &Recording,
        time_ns: Range<u64>,
    ) -> Result<(Vec<Sample>, Vec<RecordedZone>)> {
        let cpu_ns = |time_ns: Range<i64>| {
            Some(recording.clock().cpu_ns(time_ns.start)?..recording.clock().cpu_ns(time_ns.end)?)
        };
        let signed_ns = time_ns.start as i64..time_ns.end as i64;
        let mut samples: std::collections::BTreeMap<_, Vec<_>> = Default::default();
        if !recording.stream.has_reports {
            // These are the intervals, even where they hold no value.
            let all = self.samples(recording)?.times_ns(0).iter();
            let inside = all.filter(|ns| signed_ns.contains(&ns.start));
            samples.extend(inside.map(|ns| ((0, ns.start, ns.end), Vec::new())));
        }
        for (number, definition) in self.definitions.iter().enumerate() {
            let counter = Arc::new(definition.counter.clone());
            self.samples(recording)?.for_each(
                number,
                definition,
                signed_ns.clone(),
                |ns, value| {
                    let values = samples.entry((definition.source, ns.start, ns.end)).or_default();
                    if value != 0.0 || counter.client.is_none() {
                        values.push((counter.clone(), value));
                    }
                },
            );
        }
        let samples = samples.into_iter().filter_map(|((source, start_ns, end_ns), values)| {
            Some(Sample { source, cpu_ns: cpu_ns(start_ns..end_ns)?, values })
        });

        let (stored, mut zones) = (self.zones(recording)?, Vec::new());
        let labels: Vec<_> = stored.labels().iter().cloned().map(Arc::new).collect();
        stored.any_overlapping(time_ns, |at| {
            let zone = stored.sorted()[at as usize];
            let start_ns = if zone.is_cut_off { -1000 } else { zone.start_ns as i64 };
            let label = labels[zone.label as usize].clone();
            zones.extend(
                cpu_ns(start_ns..zone.end_ns as i64).map(|cpu_ns| RecordedZone { label, cpu_ns }),
            );
            false
        });
        Ok((samples.collect(), zones))
    }

    fn read_samples(
        &self,
        recording: &Recording,
        offsets: &Range<u64>,
        (samples, clients_cpu_ns): &mut (Samples, Option<u64>),
    ) -> Result<()> {
        let mut take = |source, cpu_ns, is_json, values: &mut dyn Iterator<Item = (usize, f64)>| {
            if time_of(recording, cpu_ns).is_some_and(|time_ns| samples.begin(source, time_ns)) {
                for (number, value) in values {
                    let definition =
                        self.definitions.get(number).filter(|one| one.source == source);
                    let Some(definition) = definition else { continue };
                    // The JSON records leave a client out of the sample in which it was found.
                    if is_json {
                        samples.add_unknown_start(number, definition);
                    }
                    samples.add(number, definition, value);
                }
            }
        };
        let records = recording.records(record::SAMPLES, offsets);
        recording.stream.for_each_payload(
            &records,
            |_, payload| Ok(payload),
            |payload| {
                let Some(head) = entries::<SampleHead>(&payload).next() else { return };
                let values = entries::<SampleValue>(&payload[size_of::<SampleHead>()..]);
                let mut values = values.map(|one| (one.counter as usize, one.value));
                take(head.source as u32, head.start_cpu_ns..head.end_cpu_ns, false, &mut values);
            },
        )?;
        for offset in recording.records(record::CLIENTS, offsets) {
            let ClientsRecord { cpu_ns, clients } = recording.stream.document(offset)?;
            let since_ns =
                clients_cpu_ns.replace(cpu_ns).unwrap_or(cpu_ns.saturating_sub(CLIENTS_PERIOD_NS));
            let mut values = clients.into_iter().filter_map(|one| {
                Some((
                    *self.client_numbers.get(&(one.pid, one.name, one.engine))?,
                    one.busy_percent,
                ))
            });
            take(0, since_ns..cpu_ns, true, &mut values);
        }
        Ok(())
    }
}

fn describe(symbol: &str, counter: &SampledCounter) -> CounterInfo {
    CounterInfo {
        name: counter.name.clone(),
        description: counter.description.clone(),
        group: counter.group.clone(),
        origin: Origin::Sampled,
        process: counter.client.as_ref().map(|client| client.process.clone()),
        engine: counter.client.as_ref().map(|client| client.engine.clone()),
        ..describe_column(symbol, counter.unit.clone(), counter.rule, "samples")
    }
}

fn read_zones(recording: &Recording, offsets: &Range<u64>, zones: &mut Zones) -> Result<()> {
    for offset in recording.records(record::ZONE_LABEL, offsets) {
        zones.add_label(recording.stream.document(offset)?);
    }
    let label_count = zones.labels().len() as u64;
    let parse = |offset, payload: Vec<u8>| {
        let mut time_ns = recording.clock().times_in_order();
        let mut placed = Vec::with_capacity(payload.len() / size_of::<ZoneEntry>());
        for entry in entries::<ZoneEntry>(&payload) {
            if entry.label >= label_count {
                let fault = "a zone has a name that it lacks".into();
                return Err(recording.stream.corrupt(offset, fault));
            }
            if let Some((start, end)) = time_ns(entry.start_cpu_ns).zip(time_ns(entry.end_cpu_ns)) {
                placed.extend(StoredZone::from_signed(start..end, entry.label as u32));
            }
        }
        Ok(placed)
    };
    let (records, mut new) = (recording.records(record::ZONES, offsets), Vec::new());
    recording.stream.for_each_payload(&records, parse, |placed| new.extend(placed))?;
    zones.extend(new);
    Ok(())
}

fn time_of(recording: &Recording, cpu_ns: Range<u64>) -> Option<Range<i64>> {
    Some(recording.clock().time_ns(cpu_ns.start)?..recording.clock().time_ns(cpu_ns.end)?)
}

fn entries<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

fn loaded<T: Default>(cell: &OnceLock<T>, read: impl FnOnce(&mut T) -> Result<()>) -> Result<&T> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let mut value = T::default();
    read(&mut value)?;
    Ok(cell.get_or_init(|| value))
}
