//! Single reports, field by field.

use oascope_metrics::{Context, ReportHeader};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::recording::Recording;
use super::scan::Scan;
use super::walk::Interval;
use crate::counters::fold::{Fold, Overlap};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, TS)]
pub struct RawReport {
    /// Its number in the capture, repeats not counted.
    pub index: u64,
    pub time_ns: u64,
    /// The metric set that its counters were programmed for.
    pub set: String,
    /// Why the GPU wrote it.
    pub reason: String,
    /// What ran after it.
    #[ts(type = "number | string | null")]
    pub context: Context,
    #[serde(rename = "hex", serialize_with = "as_hex")]
    #[ts(as = "String")]
    pub bytes: Vec<u8>,
    pub fields: Vec<RawField>,
    /// It ends the interval before it and starts none of the window, so it has no deltas.
    pub closes: bool,
}

/// In JSON its counts are decimal text, since they can outgrow JavaScript's numbers.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RawField {
    pub name: String,
    /// In bytes.
    pub offset: usize,
    pub size: usize,
    /// Where a 40-bit counter has its fifth byte, which stands apart from the other four.
    pub top_byte_offset: Option<usize>,
    #[serde(serialize_with = "as_text")]
    #[ts(as = "String")]
    pub value: u64,
    /// How far a counter had advanced at the next report.
    #[serde(serialize_with = "as_text")]
    #[ts(as = "Option<String>")]
    pub delta: Option<u64>,
}

fn as_hex<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().serialize(out)
}

fn as_text<S: Serializer>(
    count: &(impl Copy + Into<Option<u64>>),
    out: S,
) -> Result<S::Ok, S::Error> {
    (*count).into().map(|count| count.to_string()).serialize(out)
}

impl Recording {
    pub fn raw_reports(&self, fold: &Fold, skip: u64, limit: usize) -> Result<Vec<RawReport>> {
        let (mut reports, mut taken) = (Vec::new(), 0);
        let mut previous: Option<(Interval, Vec<u8>)> = None;
        // The interval after the last tells whether that one is closed.
        self.visit_intervals(fold, skip, limit.saturating_add(1), |interval, [earlier, later]| {
            let closed = previous.take().filter(|(before, _)| before.report + 1 != interval.report);
            reports.extend(closed.map(|(before, last)| self.closing_report(&before, &last)));
            if taken < limit {
                reports.push(self.raw_report(interval, earlier, Some(later)));
                (previous, taken) = (Some((*interval, later.to_vec())), taken + 1);
            }
        })?;
        reports.extend(previous.map(|(before, last)| self.closing_report(&before, &last)));
        Ok(reports)
    }

    fn raw_report(&self, interval: &Interval, bytes: &[u8], next: Option<&[u8]>) -> RawReport {
        let reasons =
            self.stream.format.header(bytes).reason_names(self.stream.platform.generation);
        RawReport {
            index: interval.report,
            time_ns: self.rate().ns(interval.start),
            set: self.sets()[usize::from(interval.set)].symbol.clone(),
            reason: reasons.collect::<Vec<_>>().join(", "),
            context: interval.context,
            bytes: bytes.to_vec(),
            fields: self.fields(bytes, next),
            closes: next.is_none(),
        }
    }

    fn closing_report(&self, closed: &Interval, bytes: &[u8]) -> RawReport {
        let header = self.stream.format.header(bytes);
        let context = header.context_after(self.stream.platform, closed.context);
        let place = Interval { start: closed.end, report: closed.report + 1, context, ..*closed };
        self.raw_report(&place, bytes, None)
    }

    /// Gives each interval with its two reports.
    fn visit_intervals(
        &self,
        fold: &Fold,
        mut skip: u64,
        mut limit: usize,
        mut visit: impl FnMut(&Interval, [&[u8]; 2]),
    ) -> Result<()> {
        let (mut scan, size) = (Scan::default(), self.stream.format.size());
        self.descend_all(&mut |node| {
            match fold.overlap(&node.extent) {
                _ if limit == 0 => return Ok(false),
                Overlap::None => return Ok(false),
                Overlap::All if node.extent.intervals <= skip => {
                    skip -= node.extent.intervals;
                    return Ok(false);
                }
                _ if node.level > 0 => return Ok(true),
                _ => self.scan(node, fold, &mut scan)?,
            }
            let intervals = scan.intervals.list.iter().zip(&scan.intervals.pairs);
            for (interval, pair) in intervals.skip(skip as usize).take(limit) {
                visit(interval, pair.map(|at| &scan.buffer.bytes[at as usize..][..size]));
                limit -= 1;
            }
            skip = skip.saturating_sub(scan.intervals.list.len() as u64);
            Ok(false)
        })
    }

    pub fn report_headers(&self, fold: &Fold, mut visit: impl FnMut(ReportHeader)) -> Result<()> {
        let mut scan = Scan::default();
        let format = self.stream.format;
        self.descend_all(&mut |node| {
            let wanted = fold.overlap(&node.extent) != Overlap::None;
            if wanted && node.level == 0 {
                self.scan(node, fold, &mut scan)?;
                for &[earlier, _] in &scan.intervals.pairs {
                    visit(format.header(&scan.buffer.bytes[earlier as usize..][..format.size()]));
                }
            }
            Ok(wanted)
        })
    }

    fn fields(&self, report: &[u8], next: Option<&[u8]>) -> Vec<RawField> {
        let format = self.stream.format;
        let (header, values) = (format.header(report), format.decode(report));
        let deltas = next.map(|next| format.deltas(report, next));
        let word = |name: &str, offset, value: u32| RawField {
            name: name.to_owned(),
            offset,
            size: 4,
            top_byte_offset: None,
            value: value.into(),
            delta: None,
        };
        let mut fields = vec![word("Report id", 0, header.id)];
        fields.extend(format.context_offset().map(|at| word("Context id", at, header.context)));
        for (slot, (raw, (bytes, top))) in format.slots().zip(format.slot_bytes()).enumerate() {
            let (name, delta) = (raw.to_string(), deltas.as_ref().map(|deltas| deltas[slot]));
            fields.push(RawField {
                name,
                offset: bytes.start,
                size: bytes.len(),
                top_byte_offset: top,
                value: values[slot],
                delta,
            });
        }
        fields.sort_by_key(|field| field.offset);
        fields
    }
}
