//! Follows the records of a block and pairs its reports into intervals. This is the one step that must run in order.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use oascope_metrics::{Context, Generation};

use super::stream::{BLOCK_BYTES, Buffer, REPORT_ROOM, Stream};
use crate::counters::group::Extent;
use crate::error::Result;
use crate::format::{
    ContextWord, Numbering, RECORD_HEADER_BYTES, SampleHead, record, record_header, u64_at,
};

/// The parser's state between blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cursor {
    /// Of the next record.
    pub offset: u64,
    /// Where the last report's bytes are, or 0 before the first.
    pub report_offset: u64,
    /// The last report's time since the first.
    pub ticks: u64,
    pub context: ContextWord,
    pub set: u64,
    pub span: u64,
    /// What happened since the last report.
    pub pending: u64,
    pub reports: u64,
    pub repeats: u64,
    pub report_losses: u64,
    pub buffer_losses: u64,
    /// Of the latest correlation, and of the latest before the last report. 0 is none.
    pub cpu_ns: u64,
    pub report_cpu_ns: u64,
}

impl Cursor {
    /// Moves the time on, to a report that ends an interval.
    #[inline(always)]
    fn interval_of(&mut self, ticks: u64) -> Interval {
        let start = self.ticks;
        self.ticks = start.saturating_add(ticks);
        Interval {
            start,
            end: self.ticks,
            span: self.span,
            report: self.reports - 1,
            context: self.context.into(),
            set: self.set as u16,
            lost_reports: self.pending & REPORTS_LOST != 0,
        }
    }
}

const BUFFER_LOST: u64 = 1;
const SET_SWITCHED: u64 = 2;
const REPORTS_LOST: u64 = 4;

/// The few things that are worth knowing without reading the file again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    FirstReport {
        timestamp: u64,
    },
    Gap {
        start: u64,
        end: u64,
    },
    /// Two reports so far apart that a counter could have wrapped unseen. It is a gap too.
    TooLong {
        start: u64,
        end: u64,
    },
    TimeRanBackwards {
        ticks: u64,
    },
    /// `ticks` is the time of the last report before it, if there is one.
    Correlation {
        cpu_ns: u64,
        cs_ticks: u64,
        ticks: Option<u64>,
    },
    /// One of ours that is read only when it is wanted.
    Record {
        kind: u32,
        offset: u64,
    },
    /// Its first appearance.
    Context(Context),
}

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub start: u64,
    pub end: u64,
    pub span: u64,
    /// The number of the earlier report.
    pub report: u64,
    pub context: Context,
    pub set: u16,
    pub lost_reports: bool,
}

impl Interval {
    #[inline]
    pub fn extent(&self) -> Extent {
        Extent::of_interval(self.start, self.end, self.context, self.span)
    }
}

#[derive(Default)]
pub struct Intervals {
    pub list: Vec<Interval>,
    /// Where each one's two reports are in the buffer.
    pub pairs: Vec<[u32; 2]>,
}

impl Intervals {
    pub fn clear(&mut self) {
        self.list.clear();
        self.pairs.clear();
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Interval) -> bool) {
        let mut kept = 0;
        for at in 0..self.list.len() {
            (self.list[kept], self.pairs[kept]) = (self.list[at], self.pairs[at]);
            kept += usize::from(keep(&self.list[at]));
        }
        self.list.truncate(kept);
        self.pairs.truncate(kept);
    }
}

impl Stream {
    /// Walks the records that start in `block`, which `buffer` holds. False if the file ends first.
    pub fn walk(
        &self,
        block: u64,
        buffer: &mut Buffer,
        cursor: &mut Cursor,
        intervals: &mut Intervals,
        events: &mut Vec<Event>,
    ) -> Result<bool> {
        let (block_end, report_bytes) = ((block + 1) * BLOCK_BYTES, self.format.size());
        let base = buffer.offset;
        let place = |offset: u64| (offset - base) as usize + REPORT_ROOM;
        if cursor.offset < block * BLOCK_BYTES {
            return Ok(false);
        }
        let mut earlier = 0;
        if cursor.report_offset >= base {
            earlier = place(cursor.report_offset);
        } else if cursor.reports > 0 {
            self.read(&mut buffer.bytes[..report_bytes], cursor.report_offset)?;
        }
        let bytes = buffer.bytes.as_slice();
        while cursor.offset < block_end {
            let left = self.length - cursor.offset;
            if left < RECORD_HEADER_BYTES as u64 {
                return Ok(false);
            }
            let at = place(cursor.offset);
            let (kind, size) = record_header(&bytes[at..]);
            let payload = at + RECORD_HEADER_BYTES;
            let is_report = self.has_reports
                && kind == record::SAMPLE
                && size == RECORD_HEADER_BYTES + report_bytes;
            if !is_report && (kind == record::SAMPLE || size < RECORD_HEADER_BYTES) {
                return self.refuse_unless_cut(cursor.offset, kind, size);
            }
            if size as u64 > left {
                return Ok(false);
            }
            if is_report {
                let next = bytes.get(at + size..at + size + RECORD_HEADER_BYTES);
                if next.is_some_and(|next| u64_at(next, 0) == 0)
                    && self.ends_unwritten(cursor.offset, size)?
                {
                    return Ok(false);
                }
                if self.take_report(bytes, [earlier, payload], cursor, intervals, events) {
                    let places = at..place(block_end);
                    earlier = payload + size * self.take_plain(bytes, places, cursor, intervals);
                }
            } else {
                let payload = &bytes[payload..bytes.len().min(at + size)];
                self.take_other(kind, payload, cursor, events)?;
                if kind == record::SAMPLES && !self.has_reports {
                    take_sample(payload, cursor, intervals, events);
                }
            }
            cursor.offset += size as u64;
        }
        Ok(true)
    }

    /// Goes on from the report just taken, whose record starts `places`, through those with the same id and context,
    /// which make an interval and nothing else. That is nearly all of them.
    /// Gives their number, and leaves the cursor at the last one's record.
    #[inline(never)]
    fn take_plain(
        &self,
        bytes: &[u8],
        places: Range<usize>,
        cursor: &mut Cursor,
        intervals: &mut Intervals,
    ) -> usize {
        /// A record's header and that of its report.
        const HEAD_BYTES: usize = 32;
        let (mask, stride) =
            (self.format.timestamp_mask(), RECORD_HEADER_BYTES + self.format.size());
        let longest_ticks = self.longest_interval_ticks.min(mask / 2);
        let time_at = RECORD_HEADER_BYTES + self.format.timestamp_offset();
        let context_at = RECORD_HEADER_BYTES + self.format.context_offset().unwrap_or(0);
        let kind_of = |head: &[u8]| {
            (
                u64_at(head, 0),
                u64_at(head, RECORD_HEADER_BYTES) as u32,
                u64_at(head, context_at) as u32,
            )
        };
        let first = &bytes[places.start..][..HEAD_BYTES];
        let (kind, mut timestamp) = (kind_of(first), u64_at(first, time_at));
        let (mut at, mut interval) = (places.start, cursor.interval_of(0));
        while at + stride < places.end {
            let Some(record) = bytes.get(at + stride..at + 2 * stride + RECORD_HEADER_BYTES) else {
                break;
            };
            let head = &record[..HEAD_BYTES];
            let ticks = u64_at(head, time_at).wrapping_sub(timestamp) & mask;
            // A report that zeros follow may be unwritten, which the general path looks into.
            if kind_of(head) != kind
                || u64_at(record, stride) == 0
                || ticks == 0
                || ticks > longest_ticks
            {
                break;
            }
            let earlier = (at + RECORD_HEADER_BYTES) as u32;
            intervals.pairs.push([earlier, earlier + stride as u32]);
            (interval.start, interval.end) = (interval.end, interval.end.saturating_add(ticks));
            intervals.list.push(interval);
            interval.report += 1;
            (at, timestamp) = (at + stride, u64_at(head, time_at));
        }
        let count = interval.report + 1 - cursor.reports;
        (cursor.ticks, cursor.reports) = (interval.end, cursor.reports + count);
        cursor.offset += count * stride as u64;
        cursor.report_offset = cursor.offset + RECORD_HEADER_BYTES as u64;
        count as usize
    }

    /// False for a repeat.
    #[inline(always)]
    fn take_report(
        &self,
        bytes: &[u8],
        pair: [usize; 2],
        cursor: &mut Cursor,
        intervals: &mut Intervals,
        events: &mut Vec<Event>,
    ) -> bool {
        let [earlier, later] = pair.map(|at| &bytes[at..at + self.format.size()]);
        let header = self.format.header(later);
        let mask = self.format.timestamp_mask();
        let ticks = header.timestamp.wrapping_sub(self.format.header(earlier).timestamp) & mask;
        let start = cursor.ticks;
        // A 56-bit clock takes a century to wrap, so half of that is a step back.
        let backwards = mask > u32::MAX.into() && ticks > mask / 2;
        if cursor.reports == 0 {
            events.push(Event::FirstReport { timestamp: header.timestamp });
        } else if ticks == 0 && earlier == later {
            cursor.repeats += 1;
            return false;
        } else if backwards {
            cursor.span += 1;
            events.push(Event::TimeRanBackwards { ticks: start });
        } else if cursor.pending & (BUFFER_LOST | SET_SWITCHED) != 0 {
            cursor.span += 1;
            cursor.ticks = start.saturating_add(self.with_wraps(ticks, cursor));
            if cursor.pending & BUFFER_LOST != 0 {
                events.push(Event::Gap { start, end: cursor.ticks });
            }
        } else if ticks > self.longest_interval_ticks {
            cursor.span += 1;
            cursor.ticks = start.saturating_add(ticks);
            events.push(Event::TooLong { start, end: cursor.ticks });
        } else {
            intervals.pairs.push(pair.map(|at| at as u32));
            intervals.list.push(cursor.interval_of(ticks));
        }
        let context = header.context_after(self.platform, cursor.context.into()).into();
        cursor.span += u64::from(context != cursor.context);
        (cursor.context, cursor.pending) = (context, 0);
        cursor.reports += 1;
        cursor.report_offset = cursor.offset + RECORD_HEADER_BYTES as u64;
        cursor.report_cpu_ns = cursor.cpu_ns;
        true
    }

    /// A 32-bit timestamp wraps within minutes. The CPU's clock tells how often it did in a gap.
    fn with_wraps(&self, ticks: u64, cursor: &Cursor) -> u64 {
        let wrap = self.format.timestamp_mask() + 1;
        let elapsed = self.rate.ticks(cursor.cpu_ns.saturating_sub(cursor.report_cpu_ns));
        let wraps = elapsed.saturating_sub(ticks).saturating_add(wrap / 2) / wrap;
        if cursor.report_cpu_ns == 0 { ticks } else { ticks.saturating_add(wraps * wrap) }
    }

    /// `payload` may be only the start of a long one.
    #[cold]
    fn take_other(
        &self,
        kind: u32,
        payload: &[u8],
        cursor: &mut Cursor,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let offset = cursor.offset;
        let word = |at: usize| match payload.len() >= at + 8 {
            true => Ok(u64_at(payload, at)),
            false => Err(self.corrupt(offset, "a record is too short for its type".into())),
        };
        match kind {
            record::REPORTS_LOST => {
                cursor.report_losses += 1;
                cursor.pending |= REPORTS_LOST;
            }
            record::BUFFER_LOST => {
                cursor.buffer_losses += 1;
                cursor.pending |= BUFFER_LOST;
                // The report of a context switch may be among the lost.
                cursor.context = Context::Unknown.into();
            }
            record::SET_SWITCH => {
                cursor.set = word(0)?;
                cursor.pending |= SET_SWITCHED;
                // The driver drops what was pending, and with it any report of a context switch.
                if self.platform.generation >= Generation::XeHp {
                    cursor.context = Context::Unknown.into();
                }
                if cursor.set >= self.set_count as u64 {
                    return Err(self.corrupt(offset, "it switches to a set that it lacks".into()));
                }
            }
            record::CONTEXT => {
                cursor.context = Context::from(ContextWord(word(0)?)).into();
                cursor.span += 1;
            }
            record::CLIENTS..=record::LACK => events.push(Event::Record { kind, offset }),
            _ if kind == self.numbering.correlation() => {
                cursor.cpu_ns = word(0)?;
                let ticks = (cursor.reports > 0).then_some(cursor.ticks);
                events.push(Event::Correlation {
                    cpu_ns: cursor.cpu_ns,
                    cs_ticks: word(8)?,
                    ticks,
                });
            }
            _ if cursor.reports > 0 && Numbering::of_first_record(kind).is_some() => {
                return Err(self.corrupt(offset, "a second recording starts inside it".into()));
            }
            _ => {}
        }
        Ok(())
    }

    /// Zeros that a crash left start at a sector, which may lie inside a report.
    #[cold]
    fn ends_unwritten(&self, offset: u64, size: usize) -> Result<bool> {
        const SECTOR_BYTES: u64 = 512;
        let last_sector = (offset + size as u64 - 1) / SECTOR_BYTES * SECTOR_BYTES;
        Ok(last_sector > offset && self.is_zero_from(last_sector)?)
    }

    #[cold]
    fn refuse_unless_cut(&self, offset: u64, kind: u32, size: usize) -> Result<bool> {
        if self.is_zero_from(offset + size_of::<u32>() as u64)? {
            return Ok(false);
        }
        let problem = match size.checked_sub(RECORD_HEADER_BYTES) {
            Some(found) if kind == record::SAMPLE => {
                let (name, expected) = (self.format.name(), self.format.size());
                format!(
                    "a report has {found} bytes, but those of the format {name} have {expected}"
                )
            }
            _ => format!("a record claims a size of {size} bytes"),
        };
        Err(self.corrupt(offset, problem))
    }
}

/// In a capture of sensors alone, a sample of source 0 is an interval. The readings at its ends count as reports do.
fn take_sample(
    payload: &[u8],
    cursor: &mut Cursor,
    intervals: &mut Intervals,
    events: &mut Vec<Event>,
) {
    let head = payload.get(..size_of::<SampleHead>()).map(bytemuck::pod_read_unaligned);
    let Some(SampleHead { source: 0, start_cpu_ns, end_cpu_ns }) = head else { return };
    if cursor.reports == 0 {
        (cursor.reports, cursor.cpu_ns) = (1, start_cpu_ns);
        events.push(Event::Correlation { cpu_ns: start_cpu_ns, cs_ticks: 0, ticks: Some(0) });
    }
    let [start, end] = [start_cpu_ns, end_cpu_ns].map(|ns| ns.saturating_sub(cursor.cpu_ns));
    if start > cursor.ticks {
        events.push(Event::Gap { start: cursor.ticks, end: start });
        (cursor.ticks, cursor.span) = (start, cursor.span + 1);
    }
    if end > cursor.ticks {
        intervals.pairs.push([0; 2]);
        intervals.list.push(cursor.interval_of(end - cursor.ticks));
        cursor.reports += 1;
    }
}
