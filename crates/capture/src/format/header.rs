//! What stands before the first report: the device and its metric sets.

use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use oascope_metrics::{Catalog, Device, MetricSet, Platform, ReportFormat, TickRate, Topology};

use super::documents::{Description, FORMAT_VERSION, Provenance};
use super::records::{Numbering, RECORD_HEADER_BYTES, record, record_header, u32_at, u64_at};
use crate::error::{CaptureError, Result};
use crate::options::OpenOptions;

pub(super) const IGT_VERSION: u32 = 1;
pub(super) const DEVICE_INFO_BYTES: usize = 336;
pub(super) const SYMBOL_FIELD: std::ops::Range<usize> = 36..292;
pub(super) const GUID_FIELD: std::ops::Range<usize> = 292..332;
const MAX_DESCRIPTION_BYTES: usize = 64 << 20;
pub(super) const MAX_SETS: usize = 256;

#[derive(Clone, Debug)]
pub struct Header {
    pub device: Device,
    /// The stream starts with the first. All share one report format. A capture of sensors alone has none.
    pub sets: Vec<Arc<MetricSet>>,
    pub format: ReportFormat,
    pub provenance: Provenance,
    pub engine_class: u32,
    pub engine_instance: u32,
}

impl Header {
    pub fn new(device: Device, sets: Vec<Arc<MetricSet>>, provenance: Provenance) -> Header {
        let format = sets.first().map_or(device.platform.render_format(), |set| set.format);
        Header { device, sets, format, provenance, engine_class: 0, engine_instance: 0 }
    }

    /// Stands for the GPU in a capture of sensors alone, whose clock is the CPU's and which knows no topology.
    pub fn unopened_device(platform: &'static Platform, pci_id: u32) -> Device {
        Device::new(platform, pci_id, TickRate::NANOSECONDS.0, Topology::from_masks(0, 0))
    }
}

/// A header, and what reading it showed.
pub(crate) struct Preamble {
    pub header: Header,
    pub numbering: Numbering,
    pub native: bool,
    pub has_provenance: bool,
    /// The file's GUID, if the set that was found has another.
    pub unmatched_guid: Option<String>,
}

/// The payloads of the header's records, with their offsets.
#[derive(Default)]
struct Records {
    device_info: Option<(u64, Vec<u8>)>,
    topology: Option<(u64, Vec<u8>)>,
    description: Option<(u64, Vec<u8>)>,
    /// Where the first report starts, if there is one.
    first_sample: Option<u64>,
}

pub(crate) fn read_preamble(
    file: impl Read,
    path: &Path,
    numbering: Numbering,
    options: &OpenOptions,
) -> Result<Preamble> {
    let damaged = |offset, problem| CaptureError::BadHeader { path: path.into(), offset, problem };
    let records = read_records(BufReader::new(file), path, numbering)?;
    if let (None, Some((at, json))) = (&records.device_info, &records.description)
        && let Description { provenance, sensors_of: Some(chip), .. } = parse(json, path, *at)?
    {
        let device = Header::unopened_device(chip.platform, chip.pci_id);
        let header = Header::new(device, Vec::new(), provenance);
        let (native, has_provenance) = (true, true);
        return Ok(Preamble { header, numbering, native, has_provenance, unmatched_guid: None });
    }
    let no_reports = || CaptureError::NoReports { path: path.into() };
    if records.first_sample.is_none() && !options.growing {
        return Err(no_reports());
    }
    let missing = |what: &str| match records.first_sample {
        Some(offset) => damaged(offset, format!("the reports start before any {what} record")),
        None => no_reports(),
    };
    let (info_offset, info) = records.device_info.as_ref().ok_or_else(|| missing("device"))?;
    if info.len() < DEVICE_INFO_BYTES {
        return Err(damaged(*info_offset, "the device record is too short".into()));
    }
    let description = records.description.as_ref();
    let description = description.map(|(at, json)| parse(json, path, *at)).transpose()?;
    let has_provenance = description.is_some();
    let (provenance, contents) =
        description.map(|found| (found.provenance, found.contents)).unwrap_or_default();
    let native = contents.is_some();

    let (device, sets, format, unmatched_guid) = if let Some(contents) = contents {
        if !(1..=MAX_SETS).contains(&contents.sets.len()) {
            return Err(damaged(*info_offset, format!("it must hold 1 to {MAX_SETS} metric sets")));
        }
        let origin = format!("the metric set in {}", path.display());
        let load = |xml: &String| MetricSet::from_xml(contents.device.platform, xml, &origin);
        let sets = contents.sets.iter().map(|xml| load(xml).map(Arc::new));
        (contents.device.clone(), sets.collect::<Result<_, _>>()?, contents.format, None)
    } else {
        let (offset, topology) = records.topology.as_ref().ok_or_else(|| missing("topology"))?;
        let topology = Topology::from_i915_query(topology)
            .map_err(|error| damaged(*offset, error.to_string()))?;
        let device = igt_device(info, topology, numbering, options)?;
        let (symbol, guid) = (text(&info[SYMBOL_FIELD]), text(&info[GUID_FIELD]));
        let found = match &options.catalog {
            Some(catalog) => catalog.find(device.platform, &guid, &symbol)?,
            None => Catalog::new(&[])?.find(device.platform, &guid, &symbol)?,
        };
        let format = igt_format(u32_at(info, 32), numbering, &found.set);
        (device, vec![found.set], format, found.guid_differs.then_some(guid))
    };
    if device.timestamp_hz == 0 {
        return Err(damaged(*info_offset, "the timestamp frequency is 0".into()));
    }
    let (engine_class, engine_instance) = (u32_at(info, 24), u32_at(info, 28));
    let header = Header { device, sets, format, provenance, engine_class, engine_instance };
    Ok(Preamble { header, numbering, native, has_provenance, unmatched_guid })
}

fn read_records(mut file: impl Read, path: &Path, numbering: Numbering) -> Result<Records> {
    let mut fill = |bytes: &mut [u8]| match file.read_exact(bytes) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => Ok(false),
        Err(cause) => Err(CaptureError::Unreadable { path: path.into(), cause }),
    };
    let (mut records, mut offset, mut head) = (Records::default(), 0, [0; RECORD_HEADER_BYTES]);
    while fill(&mut head)? {
        let damaged = |problem| CaptureError::BadHeader { path: path.into(), offset, problem };
        let (kind, size) = record_header(&head);
        if kind == record::SAMPLE {
            records.first_sample = Some(offset);
            break;
        }
        if kind == record::SAMPLES && records.device_info.is_none() {
            break;
        }
        let payload_bytes = size.checked_sub(RECORD_HEADER_BYTES);
        let too_small = || damaged(format!("a record claims a size of {size} bytes"));
        let mut payload = vec![0; payload_bytes.ok_or_else(too_small)?];
        if !fill(&mut payload)? {
            break;
        }
        if kind == numbering.version() {
            match payload.first_chunk().map(|bytes| u32::from_le_bytes(*bytes)) {
                Some(IGT_VERSION) => {}
                Some(0) | None => return Err(damaged("the version record is empty".into())),
                Some(version) => {
                    return Err(CaptureError::TooNew {
                        path: path.into(),
                        version: version.into(),
                    });
                }
            }
        } else if kind == numbering.device_info() {
            records.device_info = Some((offset, payload));
        } else if kind == numbering.topology() {
            records.topology = Some((offset, payload));
        } else if kind == record::DESCRIPTION {
            let json = &mut records.description.get_or_insert((offset, Vec::new())).1;
            json.extend(payload);
            if json.len() > MAX_DESCRIPTION_BYTES {
                return Err(damaged("its description passes the limit of 64 MiB".into()));
            }
        }
        offset += size as u64;
    }
    Ok(records)
}

fn parse(json: &[u8], path: &Path, offset: u64) -> Result<Description> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    let damaged = |error: serde_json::Error| CaptureError::BadHeader {
        path: path.into(),
        offset,
        problem: format!("its description cannot be read ({error})"),
    };
    match serde_json::from_slice(json).map_err(damaged)? {
        Versioned { version } if version > FORMAT_VERSION => {
            Err(CaptureError::TooNew { path: path.into(), version })
        }
        _ => serde_json::from_slice(json).map_err(damaged),
    }
}

fn igt_device(
    info: &[u8],
    topology: Topology,
    numbering: Numbering,
    options: &OpenOptions,
) -> Result<Device> {
    let pci_id = u32_at(info, 8);
    let platform = match &options.platform {
        Some(name) => Platform::named(name)?,
        None => Platform::by_pci_id(pci_id)?,
    };
    let mut device = Device::new(platform, pci_id, u64_at(info, 0), topology);
    // IGT's xe recorder writes 0 for the revision, and for frequencies that it could not read.
    device.revision = (numbering == Numbering::I915).then(|| u32_at(info, 12));
    if u32_at(info, 20) != 0 {
        device.min_frequency_hz = Some(u32_at(info, 16).into());
        device.max_frequency_hz = Some(u32_at(info, 20).into());
    }
    Ok(device)
}

/// Only media units have a choice of format. For the rest the file is not trusted, since IGT names the wrong one on PVC.
fn igt_format(number: u32, numbering: Numbering, set: &MetricSet) -> ReportFormat {
    let named = ReportFormat::ALL.into_iter().find(|format| {
        Some(number)
            == match numbering {
                Numbering::I915 => format.i915_number(),
                Numbering::Xe => format.xe_recording_number(),
            }
    });
    named.filter(|format| format.is_media() && set.format.is_media()).unwrap_or(set.format)
}

fn text(field: &[u8]) -> String {
    String::from_utf8_lossy(field.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}
