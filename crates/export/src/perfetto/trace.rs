//! Writes packets, and moves a capture's times to the clock of the trace.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::ops::Range;

use oascope_capture::{Capture, Fact};
use prost::Message;

use super::proto::{self, TracePacket, TrackDescriptor, TrackEvent};
use crate::text::file_name;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Track(u64);

#[derive(Clone, Copy)]
enum Clock {
    /// Perfetto's own, which needs no label.
    Boot,
    /// As the recording has it, under Perfetto's id for it. A system trace knows its offset from the boot clock.
    Cpu(Option<u32>),
    FromStart,
}

pub(super) struct Trace<'a, W> {
    capture: &'a Capture,
    clock: Clock,
    root: u64,
    tracks: u32,
    packet: Vec<u8>,
    out: W,
}

impl<'a, W: Write> Trace<'a, W> {
    /// Also gives a note if the times may not line up with another trace.
    pub fn begin(
        capture: &'a Capture,
        cpu_clock: Option<&str>,
        out: W,
    ) -> io::Result<(Self, Option<String>)> {
        let info = capture.info();
        let recorded =
            info.provenance.as_ref().and_then(|provenance| provenance.cpu_clock.as_deref());
        let (clock, note) = match (capture.boot_ns(0), capture.cpu_ns(0), recorded.or(cpu_clock)) {
            (Some(_), ..) => (Clock::Boot, None),
            (_, None, _) => {
                (Clock::FromStart, Some("the file names no CPU time, so the trace starts at 0"))
            }
            (_, _, Some("boot")) => (Clock::Cpu(None), None),
            (_, _, Some("mono_raw")) => (Clock::Cpu(Some(proto::CLOCK_MONOTONIC_RAW)), None),
            (_, _, Some(_)) => (Clock::Cpu(Some(proto::CLOCK_MONOTONIC)), None),
            (_, _, None) => (
                Clock::Cpu(Some(proto::CLOCK_MONOTONIC)),
                Some(
                    "the file does not name its CPU clock, so IGT's default, mono, is assumed; the export can be told another",
                ),
            ),
        };
        // Ids must differ from those of any trace that this one is joined to.
        let mut hasher = DefaultHasher::new();
        (file_name(capture), capture.cpu_ns(0), info.duration_ns).hash(&mut hasher);
        let root = hasher.finish() >> 24 | 1 << 40;
        let mut trace = Self { capture, clock, root, tracks: 0, packet: Vec::new(), out };

        if let Clock::Cpu(Some(clock_id)) = clock {
            let clocks = vec![proto::Clock { clock_id, timestamp: capture.cpu_ns(0).unwrap_or(0) }];
            let snapshot = proto::ClockSnapshot { clocks, primary_trace_clock: clock_id };
            trace.write(TracePacket { clock_snapshot: Some(snapshot), ..Default::default() })?;
        }
        let is_labelled = info.device_name.to_lowercase().contains("simulated");
        let label = if info.simulated && !is_labelled { " (simulated)" } else { "" };
        let group = TrackDescriptor {
            uuid: root,
            name: format!("{}{label}: {}", info.device_name, info.set_name()),
            child_ordering: proto::EXPLICIT_ORDER,
            ..Default::default()
        };
        trace.write(TracePacket { track_descriptor: Some(group), ..Default::default() })?;
        Ok((trace, note.map(str::to_owned)))
    }

    pub fn slice_track(&mut self, name: &str) -> io::Result<Track> {
        self.track(TrackDescriptor { name: name.into(), ..Default::default() })
    }

    pub fn counter_track(
        &mut self,
        name: String,
        unit_name: String,
        description: String,
    ) -> io::Result<Track> {
        let y_axis_share_key = if unit_name == "%" { "percent".into() } else { String::new() };
        let counter = Some(proto::CounterDescriptor { unit_name, y_axis_share_key });
        self.track(TrackDescriptor { name, description, counter, ..Default::default() })
    }

    fn track(&mut self, descriptor: TrackDescriptor) -> io::Result<Track> {
        self.tracks += 1;
        let uuid = self.root + u64::from(self.tracks);
        let descriptor = TrackDescriptor {
            uuid,
            parent_uuid: self.root,
            sibling_order_rank: self.tracks as i32,
            ..descriptor
        };
        self.write(TracePacket { track_descriptor: Some(descriptor), ..Default::default() })?;
        Ok(Track(uuid))
    }

    /// NaN is read as null.
    pub fn value(&mut self, track: Track, time_ns: u64, value: f64) -> io::Result<()> {
        self.event(
            track,
            time_ns,
            proto::COUNTER,
            TrackEvent { double_counter_value: Some(value), ..Default::default() },
        )
    }

    pub fn instant(&mut self, track: Track, time_ns: u64, name: &str) -> io::Result<()> {
        self.event(
            track,
            time_ns,
            proto::INSTANT,
            TrackEvent { name: name.into(), ..Default::default() },
        )
    }

    pub fn slice(
        &mut self,
        track: Track,
        range: Range<u64>,
        name: &str,
        facts: &[Fact],
    ) -> io::Result<()> {
        let annotation = |Fact { name, value }: &Fact| proto::DebugAnnotation {
            name: name.clone(),
            string_value: value.clone(),
        };
        let debug_annotations = facts.iter().map(annotation).collect();
        let begin = TrackEvent { name: name.into(), debug_annotations, ..Default::default() };
        self.event(track, range.start, proto::SLICE_BEGIN, begin)?;
        self.event(track, range.end, proto::SLICE_END, TrackEvent::default())
    }

    fn event(
        &mut self,
        Track(track_uuid): Track,
        time_ns: u64,
        r#type: u32,
        event: TrackEvent,
    ) -> io::Result<()> {
        let (timestamp, timestamp_clock_id) = match self.clock {
            Clock::Boot => (self.capture.boot_ns(time_ns), None),
            Clock::Cpu(id) => (self.capture.cpu_ns(time_ns), id),
            Clock::FromStart => (Some(time_ns), None),
        };
        let track_event = Some(TrackEvent { track_uuid, r#type, ..event });
        self.write(TracePacket { timestamp, timestamp_clock_id, track_event, ..Default::default() })
    }

    fn write(&mut self, packet: TracePacket) -> io::Result<()> {
        // Far above the ids that Perfetto's service hands out.
        let trusted_packet_sequence_id = 1 << 20 | self.root as u32 & 0xf_ffff;
        self.packet.clear();
        proto::Trace { packet: TracePacket { trusted_packet_sequence_id, ..packet } }
            .encode(&mut self.packet)?;
        self.out.write_all(&self.packet)
    }
}
