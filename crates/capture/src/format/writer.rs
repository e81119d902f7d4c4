use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use super::documents::{Contents, Description, FORMAT_VERSION};
use super::header::{DEVICE_INFO_BYTES, GUID_FIELD, IGT_VERSION, MAX_SETS, SYMBOL_FIELD};
use super::{
    ClientSample, Ending, Header, MarkerNote, Numbering, RECORD_HEADER_BYTES, context_to_word,
    record,
};
use crate::Context;

/// The most that fits a record whose size is a multiple of 8.
const MAX_PAYLOAD_BYTES: usize = 0xfff8 - RECORD_HEADER_BYTES;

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
}

impl<W: Write> Writer<W> {
    pub fn new(out: W, header: &Header, flavour: Flavour) -> io::Result<Writer<W>> {
        let mut writer = Writer::resume(out, header, flavour);
        writer.write_header(header)?;
        Ok(writer)
    }

    /// Writes records that are to follow `header` in another place, such as a ring in memory.
    pub fn resume(out: W, header: &Header, flavour: Flavour) -> Writer<W> {
        let by_xe = header.provenance.driver.as_deref() == Some("xe");
        let numbering = match (header.format.i915_number(), header.format.xe_recording_number()) {
            (Some(_), None) => Numbering::I915,
            (Some(_), Some(_)) if !by_xe => Numbering::I915,
            _ => Numbering::Xe,
        };
        Writer { out, flavour, numbering, report_bytes: header.format.size() }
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

    pub fn clients(&mut self, sample: &ClientSample) -> io::Result<()> {
        let fits = serde_json::to_vec(sample)?.len() <= MAX_PAYLOAD_BYTES;
        if fits || sample.clients.len() < 2 {
            return self.document(record::CLIENTS, sample);
        }
        sample.clients.chunks(sample.clients.len().div_ceil(2)).try_for_each(|half| {
            self.clients(&ClientSample { cpu_ns: sample.cpu_ns, clients: half.to_vec() })
        })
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
                self.record(record::CONTEXT, &context_to_word(context).to_le_bytes())
            }
            Flavour::Igt => Ok(()),
        }
    }

    fn write_header(&mut self, header: &Header) -> io::Result<()> {
        if !(1..=MAX_SETS).contains(&header.sets.len()) {
            return Err(invalid(&format!("a capture holds 1 to {MAX_SETS} metric sets")));
        }
        self.record(self.numbering.version(), &u64::from(IGT_VERSION).to_le_bytes())?;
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
        let provenance = header.provenance.clone();
        serde_json::to_vec(&Description { version: FORMAT_VERSION, provenance, contents })?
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
