use std::collections::HashMap;
use std::io::{self, ErrorKind, Write};
use std::sync::Arc;

use bytemuck::Pod;
use oascope_metrics::Context;
use serde::Serialize;

use super::documents::{
    Chip, ClockAnchor, Contents, Description, Ending, FORMAT_VERSION, MarkerNote,
};
use super::header::{DEVICE_INFO_BYTES, GUID_FIELD, Header, IGT_VERSION, MAX_SETS, SYMBOL_FIELD};
use super::records::{ContextWord, Numbering, RECORD_HEADER_BYTES, record};
use super::tracks::{
    CounterDefinition, Lack, RecordedZone, Sample, SampleHead, SampleValue, SampledCounter,
    ZoneEntry,
};
use crate::zones::{ZoneKind, ZoneLabel};

/// The most that fits a record whose size is a multiple of 8.
const MAX_PAYLOAD_BYTES: usize = 0xfff8 - RECORD_HEADER_BYTES;
/// A zone's name fits a record even if JSON spells each byte with six.
const MAX_NAME_BYTES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Native,
    /// Only IGT's records, and the label of simulated data.
    Igt,
}

/// Appends records. Everything that reached the file can be read, wherever it is cut.
pub struct Writer<W> {
    out: W,
    flavour: Flavour,
    numbering: Numbering,
    report_bytes: usize,
    /// What is defined in the file so far, with the numbers that stand for it.
    counters: HashMap<(u32, Arc<SampledCounter>), u64>,
    labels: HashMap<Arc<ZoneLabel>, u64>,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W, header: &Header, flavour: Flavour) -> io::Result<Writer<W>> {
        let by_xe = header.provenance.driver.as_deref() == Some("xe");
        let numbering = match (header.format.i915_number(), header.format.xe_recording_number()) {
            (Some(_), None) => Numbering::I915,
            (Some(_), Some(_)) if !by_xe => Numbering::I915,
            _ => Numbering::Xe,
        };
        let (report_bytes, counters, labels) =
            (header.format.size(), HashMap::new(), HashMap::new());
        let mut writer = Writer { out, flavour, numbering, report_bytes, counters, labels };
        writer.write_header(header)?;
        Ok(writer)
    }

    /// Whole raw reports, back to back.
    pub fn reports(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !bytes.len().is_multiple_of(self.report_bytes) {
            return Err(invalid("a report is incomplete"));
        }
        bytes.chunks(self.report_bytes).try_for_each(|report| self.record(record::SAMPLE, report))
    }

    pub fn reports_lost(&mut self) -> io::Result<()> {
        self.record(record::REPORTS_LOST, &[])
    }

    /// Follow it with a correlation, which tells how long the gap was if the timestamp wrapped in it.
    pub fn buffer_lost(&mut self) -> io::Result<()> {
        self.record(record::BUFFER_LOST, &[])
    }

    pub fn correlation(&mut self, cpu_ns: u64, cs_ticks: u64) -> io::Result<()> {
        let payload = [cpu_ns, cs_ticks].map(u64::to_le_bytes);
        self.record(self.numbering.correlation(), payload.as_flattened())
    }

    /// The reports that follow are of the header's set number `index`.
    pub fn switch_set(&mut self, index: usize) -> io::Result<()> {
        match self.flavour {
            Flavour::Native => self.record(record::SET_SWITCH, &(index as u64).to_le_bytes()),
            Flavour::Igt => Err(invalid("an IGT recording holds one metric set")),
        }
    }

    pub fn sample(&mut self, Sample { source, cpu_ns, values }: &Sample) -> io::Result<()> {
        let mut entries = Vec::new();
        for (counter, value) in values {
            let next = self.counters.len() as u64;
            let number = *self.counters.entry((*source, counter.clone())).or_insert(next);
            if number == next {
                let counter = SampledCounter::clone(counter);
                self.document(record::COUNTER, &CounterDefinition { source: *source, counter })?;
            }
            // A client that a sample leaves out was idle.
            if *value != 0.0 || counter.client.is_none() {
                entries.push(SampleValue { counter: number, value: *value });
            }
        }
        let (start_cpu_ns, end_cpu_ns) = (cpu_ns.start, cpu_ns.end);
        let head = SampleHead { source: (*source).into(), start_cpu_ns, end_cpu_ns };
        self.entries(record::SAMPLES, bytemuck::bytes_of(&head), &entries)
    }

    pub fn lack(&mut self, lack: &Lack) -> io::Result<()> {
        self.document(record::LACK, lack)
    }

    /// In any order.
    pub fn zones(&mut self, zones: &[RecordedZone]) -> io::Result<()> {
        let mut entries = Vec::new();
        for RecordedZone { label, cpu_ns } in zones {
            if label.kind == ZoneKind::Marker {
                self.marker(cpu_ns.start, &label.name)?;
                continue;
            }
            let next = self.labels.len() as u64;
            let number = *self.labels.entry(label.clone()).or_insert(next);
            if number == next {
                let name = label.name[..label.name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
                self.document(record::ZONE_LABEL, &ZoneLabel { name, ..ZoneLabel::clone(label) })?;
            }
            entries.push(ZoneEntry {
                label: number,
                start_cpu_ns: cpu_ns.start,
                end_cpu_ns: cpu_ns.end,
            });
        }
        if entries.is_empty() { Ok(()) } else { self.entries(record::ZONES, &[], &entries) }
    }

    /// A clock that was not read is written as 0.
    pub fn anchor(&mut self, anchor: &ClockAnchor) -> io::Result<()> {
        let [monotonic_ns, raw_ns] =
            [anchor.monotonic_ns, anchor.monotonic_raw_ns].map(Option::unwrap_or_default);
        self.entries(
            record::ANCHOR,
            &[],
            &[anchor.cpu_ns, anchor.boot_ns, anchor.unix_ns, monotonic_ns, raw_ns],
        )
    }

    pub fn marker(&mut self, cpu_ns: u64, text: &str) -> io::Result<()> {
        self.document(record::MARKER, &MarkerNote { cpu_ns, text: text.to_owned() })
    }

    pub fn end(&mut self, ending: &Ending) -> io::Result<()> {
        self.document(record::ENDING, ending)
    }

    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    pub fn into_inner(self) -> W {
        self.out
    }

    /// The context that runs where the reports start, which newer GPUs name only when it changes.
    pub(crate) fn context(&mut self, context: Context) -> io::Result<()> {
        match self.flavour {
            Flavour::Native => {
                self.record(record::CONTEXT, &ContextWord::from(context).0.to_le_bytes())
            }
            Flavour::Igt => Ok(()),
        }
    }

    fn write_header(&mut self, header: &Header) -> io::Result<()> {
        if header.sets.len() > MAX_SETS {
            return Err(invalid(&format!("a capture holds at most {MAX_SETS} metric sets")));
        }
        self.record(self.numbering.version(), &u64::from(IGT_VERSION).to_le_bytes())?;
        if header.sets.is_empty() {
            let chip = Chip { platform: header.device.platform, pci_id: header.device.pci_id };
            return self.description(header, None, Some(chip));
        }
        self.record(self.numbering.device_info(), &self.device_info(header))?;
        self.padded(self.numbering.topology(), header.device.topology.to_i915_query(), 0)?;

        let contents = (self.flavour == Flavour::Native).then(|| Contents {
            device: header.device.clone(),
            format: header.format,
            sets: header.sets.iter().map(|set| set.xml.clone()).collect(),
        });
        if contents.is_none() && header.provenance.simulated.is_none() {
            return Ok(());
        }
        self.description(header, contents, None)
    }

    fn description(
        &mut self,
        header: &Header,
        contents: Option<Contents>,
        sensors_of: Option<Chip>,
    ) -> io::Result<()> {
        let (version, provenance) = (FORMAT_VERSION, header.provenance.clone());
        serde_json::to_vec(&Description { version, provenance, contents, sensors_of })?
            .chunks(MAX_PAYLOAD_BYTES)
            .try_for_each(|part| self.padded(record::DESCRIPTION, part.to_vec(), b' '))
    }

    fn device_info(&self, header: &Header) -> Vec<u8> {
        let device = &header.device;
        let narrow = |hz: Option<u64>| hz.and_then(|hz| u32::try_from(hz).ok()).unwrap_or(0);
        let format = match self.numbering {
            Numbering::I915 => header.format.i915_number(),
            Numbering::Xe => header.format.xe_recording_number(),
        };
        let fields = [
            device.pci_id,
            device.revision.unwrap_or(0),
            narrow(device.min_frequency_hz),
            narrow(device.max_frequency_hz),
            header.engine_class,
            header.engine_instance,
            format.unwrap_or(0),
        ];
        let mut info = device.timestamp_hz.to_le_bytes().to_vec();
        info.extend(fields.into_iter().flat_map(u32::to_le_bytes));
        info.resize(DEVICE_INFO_BYTES, 0);
        let set = &header.sets[0];
        for (field, text) in [(SYMBOL_FIELD, &set.symbol), (GUID_FIELD, &set.guid)] {
            let length = text.len().min(field.len() - 1);
            info[field][..length].copy_from_slice(&text.as_bytes()[..length]);
        }
        info
    }

    /// As few records as hold them, and at least one, each starting with `head`.
    fn entries<T: Pod>(&mut self, kind: u32, head: &[u8], entries: &[T]) -> io::Result<()> {
        if self.flavour == Flavour::Igt {
            return Ok(());
        }
        let parts = entries.chunks((MAX_PAYLOAD_BYTES - head.len()) / size_of::<T>());
        let mut parts = parts.chain(entries.is_empty().then_some(entries));
        parts.try_for_each(|part| self.record(kind, &[head, bytemuck::cast_slice(part)].concat()))
    }

    fn document(&mut self, kind: u32, document: &impl Serialize) -> io::Result<()> {
        match self.flavour {
            Flavour::Native => self.padded(kind, serde_json::to_vec(document)?, b' '),
            Flavour::Igt => Ok(()),
        }
    }

    /// IGT's readers cast records in place, so each must keep the next one aligned.
    fn padded(&mut self, kind: u32, mut payload: Vec<u8>, filler: u8) -> io::Result<()> {
        payload.resize(payload.len().next_multiple_of(8), filler);
        self.record(kind, &payload)
    }

    fn record(&mut self, kind: u32, payload: &[u8]) -> io::Result<()> {
        if payload.len() > MAX_PAYLOAD_BYTES {
            return Err(invalid("a note in a capture must be shorter than 64 KiB"));
        }
        let size = (RECORD_HEADER_BYTES + payload.len()) as u64;
        self.out.write_all(&(size << 48 | u64::from(kind)).to_le_bytes())?;
        self.out.write_all(payload)
    }
}

fn invalid(problem: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, problem)
}
