//! Picks the GPU's work out of the events of unitrace, PyTorch's profiler and opencl-intercept-layer.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::events::{self, Event, Listener, parse_us};
use crate::error::{CaptureError, Result};
use crate::info::{Info, TableInfo, Warning};
use crate::zones::{Process, StoredZone, ZoneKind, ZoneLabel, Zones};

const MAX_ZONES: usize = 50_000_000;
const MAX_NAME_BYTES: usize = 1 << 30;
/// What a name takes beside its text.
const LABEL_BYTES: usize = 256;
const SNIFFED_BYTES: u64 = 1 << 16;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Unitrace,
    PyTorch,
    Intercept,
}

pub struct Trace {
    pub path: PathBuf,
    pub tool: Tool,
    /// Each with the GPU that ran it, as the file names it.
    pub labels: Vec<(ZoneLabel, String)>,
    /// On the tool's clock.
    pub zones: Vec<(Range<i64>, u32)>,
    /// False for an old PyTorch trace that does not say where its times count from.
    pub has_clock: bool,
    pub warnings: Vec<Warning>,
}

/// A name on a thread of the file.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    kind: ZoneKind,
    name: String,
    pid: String,
    tid: String,
}

#[derive(Default)]
struct Reader {
    tool: Option<Tool>,
    base_ns: Option<i64>,
    /// The program's own, since unitrace and PyTorch give a GPU's events a made-up one.
    host_pid: Option<String>,
    /// By pid, and for a thread its tid too.
    titles: HashMap<(String, Option<String>), String>,
    keys: HashMap<Key, u32>,
    name_bytes: usize,
    zones: Vec<(Range<i64>, u32)>,
}

impl Trace {
    /// `None` if the file does not start as a trace does.
    pub fn open(path: &Path) -> Result<Option<Trace>> {
        let head = first_bytes(unpacked(path)?, SNIFFED_BYTES);
        let head = String::from_utf8_lossy(&head);
        let is_json = head.trim_start().starts_with(['{', '[']);
        if !is_json || !["\"traceEvents\"", "\"ph\""].iter().any(|key| head.contains(key)) {
            return Ok(None);
        }
        let refusal = |problem| CaptureError::BadTrace { path: path.into(), problem };
        let mut reader = Reader::default();
        let is_whole = events::read(unpacked(path)?, &mut reader).map_err(refusal)?;
        let Some(tool) = reader.tool.filter(|_| !reader.zones.is_empty()) else {
            return Err(refusal("it holds no kernels of a GPU".to_owned()));
        };
        let mut keys: Vec<_> = reader.keys.iter().collect();
        keys.sort_by_key(|(_, number)| **number);
        let labels = keys.into_iter().map(|(key, _)| reader.label(tool, key, path)).collect();
        let base_ns = reader.base_ns.unwrap_or(0);
        for (time_ns, _) in &mut reader.zones {
            *time_ns = time_ns.start.saturating_add(base_ns)..time_ns.end.saturating_add(base_ns);
        }
        let name = path.file_name().unwrap_or_default().display();
        let cut = format!("{name} is cut short. The kernels before the cut are shown");
        Ok(Some(Trace {
            path: path.into(),
            tool,
            labels,
            zones: reader.zones,
            has_clock: tool == Tool::Unitrace || reader.base_ns.is_some(),
            warnings: Vec::from_iter((!is_whole).then(|| Warning::new("truncated", cut))),
        }))
    }

    /// As a capture of its own, whose time starts with the first zone.
    pub fn alone(self) -> (Info, Zones) {
        let first_ns = self.zones.iter().map(|zone| zone.0.start).min().unwrap_or(0);
        let since = |ns: i64| ns.abs_diff(first_ns);
        let devices = self.devices();
        let mut zones = Zones::default();
        for (label, device) in &self.labels {
            let on_device = |queue| format!("{queue} on {device}");
            let queue = label
                .queue
                .clone()
                .map(|queue| if devices.len() > 1 { on_device(queue) } else { queue });
            zones.add_label(ZoneLabel { queue, ..label.clone() });
        }
        zones.extend(
            self.zones
                .iter()
                .map(|(ns, label)| StoredZone::new(since(ns.start)..since(ns.end), *label))
                .collect(),
        );
        let device_name =
            devices.iter().find_map(|device| Some(device.split_once('[')?.1.rsplit_once(']')?.0));
        let info = Info {
            platform: "trace".to_owned(),
            device_name: device_name.unwrap_or("Unknown GPU").to_owned(),
            duration_ns: self.zones.iter().map(|zone| since(zone.0.end)).max().unwrap_or(0),
            reports: self.zones.len() as u64,
            table: Some(TableInfo {
                dialect: self.tool.name().to_owned(),
                timed: true,
                durations_known: true,
                ..TableInfo::default()
            }),
            path: self.path.clone(),
            warnings: self.warnings.clone(),
            ..Info::default()
        };
        (info, zones)
    }

    pub fn devices(&self) -> Vec<&str> {
        let devices: std::collections::BTreeSet<_> =
            self.labels.iter().map(|label| &*label.1).collect();
        devices.into_iter().collect()
    }
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Tool::Unitrace => "unitrace trace",
            Tool::PyTorch => "PyTorch trace",
            Tool::Intercept => "opencl-intercept-layer trace",
        }
    }
}

impl Listener for Reader {
    fn event(&mut self, event: Event) -> Result<(), String> {
        let [pid, tid] = [&event.pid, &event.tid].map(|id| id.as_ref().map_or("", |id| id.get()));
        let title = event.args.name.as_str().unwrap_or_default();
        match (event.ph.as_str(), event.name.as_str()) {
            ("M", "clintercept_start_time") => {
                self.tool = Some(Tool::Intercept);
                self.base_ns = event.args.start_time.as_i64().and_then(|us| us.checked_mul(1000));
            }
            ("M", name @ ("process_name" | "thread_name")) => {
                if title.starts_with("HOST<") {
                    self.host_pid = Some(pid.to_owned());
                }
                self.charge(title.len() + pid.len() + tid.len())?;
                self.titles.insert(
                    (pid.to_owned(), (name == "thread_name").then(|| tid.to_owned())),
                    title.to_owned(),
                );
            }
            ("X", _) => return self.complete_event(&event, pid, tid),
            _ => {}
        }
        Ok(())
    }

    fn base_time_ns(&mut self, ns: i64) {
        self.base_ns = Some(ns);
    }
}

impl Reader {
    fn complete_event(&mut self, event: &Event, pid: &str, tid: &str) -> Result<(), String> {
        let name = event.name.trim_end_matches(" (Execution)");
        let by_name = match name.starts_with("zeCommandListAppend") || name.starts_with("clEnqueue")
        {
            true => ZoneKind::Copy,
            false => ZoneKind::Kernel,
        };
        // A host thread has a whole number, and a queue a negative one, a fraction or a string.
        let is_on_a_queue = self.tool == Some(Tool::Intercept) && tid.parse::<u64>().is_err();
        let is_waiting = name.ends_with(" (Queued)") || name.ends_with(" (Submitted)");
        let (tool, kind) = match event.cat.to_lowercase().as_str() {
            "gpu_op" => (Tool::Unitrace, by_name),
            "kernel" => (Tool::PyTorch, ZoneKind::Kernel),
            "gpu_memcpy" | "gpu_memset" => (Tool::PyTorch, ZoneKind::Copy),
            "gpu_user_annotation" => (Tool::PyTorch, ZoneKind::Label),
            "" if is_on_a_queue && !is_waiting => (Tool::Intercept, by_name),
            category => {
                if self.host_pid.is_none()
                    && (category == "cpu_op" || category.ends_with("_runtime"))
                {
                    self.host_pid = Some(pid.to_owned());
                }
                return Ok(());
            }
        };
        let [start_ns, length_ns] = [&event.ts, &event.dur].map(|us| parse_us(us.as_ref()?.get()));
        let end_ns = start_ns
            .zip(length_ns.filter(|ns| *ns >= 0))
            .and_then(|(start, length)| start.checked_add(length));
        let Some((start_ns, end_ns)) = start_ns.zip(end_ns) else {
            return Err("a kernel lacks a usable ts or dur".to_owned());
        };
        if self.zones.len() == MAX_ZONES {
            return Err("it passes the limit of 50 million kernels".to_owned());
        }
        // In some modes the layer makes up a thread for each kernel, or even for each call.
        let is_made_up =
            tool == Tool::Intercept && !self.titles.contains_key(&(pid.into(), Some(tid.into())));
        let tid = if is_made_up { "" } else { tid };
        let (key, next) = (
            Key { kind, name: name.into(), pid: pid.into(), tid: tid.into() },
            self.keys.len() as u32,
        );
        let number = *self.keys.entry(key).or_insert(next);
        if number == next {
            self.charge(name.len() + pid.len() + tid.len())?;
        }
        self.tool.get_or_insert(tool);
        self.zones.push((start_ns..end_ns, number));
        Ok(())
    }

    fn charge(&mut self, text_bytes: usize) -> Result<(), String> {
        self.name_bytes += text_bytes + LABEL_BYTES;
        if self.name_bytes > MAX_NAME_BYTES {
            Err("its names pass the limit of 1 GiB".to_owned())
        } else {
            Ok(())
        }
    }

    fn label(&self, tool: Tool, key: &Key, path: &Path) -> (ZoneLabel, String) {
        let title = |pid: &str, tid: Option<&String>| {
            self.titles.get(&(pid.to_owned(), tid.cloned())).cloned()
        };
        let pid = if tool == Tool::Intercept { Some(&key.pid) } else { self.host_pid.as_ref() };
        let process = pid.and_then(|pid| {
            // unitrace titles the process by its host, and calls the file PROGRAM.PID.json.
            let from_file =
                || Some(path.file_name()?.to_str()?.split_once(&format!(".{pid}."))?.0.to_owned());
            let name = if tool == Tool::Unitrace { from_file() } else { title(pid, None) };
            Some(Process {
                pid: pid.parse().ok()?,
                name: name.unwrap_or_else(|| format!("pid {pid}")),
            })
        });
        let queue = title(&key.pid, Some(&key.tid))
            .unwrap_or_else(|| format!("Queue {}", key.tid.trim_matches('"')));
        let device = match tool {
            Tool::Unitrace => title(&key.pid, None).unwrap_or_default(),
            Tool::PyTorch => format!("GPU {}", key.pid),
            Tool::Intercept => String::new(),
        };
        (
            ZoneLabel {
                process,
                queue: Some(queue.trim().to_owned()),
                ..ZoneLabel::new(key.kind, &key.name)
            },
            device,
        )
    }
}

fn unpacked(path: &Path) -> Result<Box<dyn Read>> {
    let open =
        || File::open(path).map_err(|cause| CaptureError::Unreadable { path: path.into(), cause });
    let mut bytes: Box<dyn Read> = match first_bytes(open()?, 2) == GZIP_MAGIC {
        true => Box::new(MultiGzDecoder::new(open()?)),
        false => Box::new(open()?),
    };
    let head = first_bytes(&mut bytes, BYTE_ORDER_MARK.len() as u64);
    Ok(if head == BYTE_ORDER_MARK { bytes } else { Box::new(Cursor::new(head).chain(bytes)) })
}

/// As many as can be read. A fault after them shows when the file is read in full.
fn first_bytes(bytes: impl Read, count: u64) -> Vec<u8> {
    let mut head = Vec::new();
    bytes.take(count).read_to_end(&mut head).ok();
    head
}
