//! Single reports, field by field.

use oascope_metrics::ReportHeader;

use super::Recording;
use super::fold::Scan;
use crate::query::{Fold, Key, Overlap};
use crate::{Context, Result, Window};

#[derive(Clone, Debug)]
pub struct RawReport {
    /// Its number in the capture, repeats not counted.
    pub index: u64,
    pub time_ns: u64,
    /// Why the GPU wrote it.
    pub reasons: Vec<&'static str>,
    /// What ran after it.
    pub context: Context,
    pub bytes: Vec<u8>,
    pub fields: Vec<RawField>,
}

#[derive(Clone, Debug)]
pub struct RawField {
    pub name: String,
    /// In bytes. The top byte of a 40-bit counter stands apart, and is not included.
    pub offset: usize,
    pub size: usize,
    pub value: u64,
    /// How far a counter had advanced at the next report.
    pub delta: Option<u64>,
}

impl Recording {
    pub fn raw_reports(
        &self,
        window: &Window,
        mut skip: u64,
        limit: usize,
    ) -> Result<Vec<RawReport>> {
        let fold = Fold::new(window, Key::Total, self.rate());
        let (mut reports, mut scan) = (Vec::new(), Scan::default());
        self.descend_all(&mut |node| {
            match fold.overlap(&node.extent) {
                _ if reports.len() >= limit => return Ok(false),
                Overlap::None => return Ok(false),
                Overlap::All if node.extent.intervals <= skip => {
                    skip -= node.extent.intervals;
                    return Ok(false);
                }
                _ if node.level > 0 => return Ok(true),
                _ => self.scan(node, &fold, &mut scan)?,
            }
            let intervals = scan.intervals.list.iter().zip(&scan.intervals.pairs);
            for (interval, pair) in intervals.skip(skip as usize).take(limit - reports.len()) {
                let format = self.stream.format;
                let [earlier, later] =
                    pair.map(|at| &scan.buffer.bytes[at as usize..][..format.size()]);
                let reasons = format.header(earlier).reason_names(self.stream.platform.generation);
                reports.push(RawReport {
                    index: interval.report,
                    time_ns: self.rate().ns(interval.start),
                    reasons: reasons.collect(),
                    context: interval.context,
                    bytes: earlier.to_vec(),
                    fields: self.fields(earlier, later),
                });
            }
            skip = skip.saturating_sub(scan.intervals.list.len() as u64);
            Ok(false)
        })?;
        Ok(reports)
    }

    pub fn report_headers(
        &self,
        window: &Window,
        mut visit: impl FnMut(ReportHeader),
    ) -> Result<()> {
        let (fold, mut scan) = (Fold::new(window, Key::Total, self.rate()), Scan::default());
        let format = self.stream.format;
        self.descend_all(&mut |node| {
            let wanted = fold.overlap(&node.extent) != Overlap::None;
            if wanted && node.level == 0 {
                self.scan(node, &fold, &mut scan)?;
                for &[earlier, _] in &scan.intervals.pairs {
                    visit(format.header(&scan.buffer.bytes[earlier as usize..][..format.size()]));
                }
            }
            Ok(wanted)
        })
    }

    fn fields(&self, report: &[u8], next: &[u8]) -> Vec<RawField> {
        let format = self.stream.format;
        let (header, values, deltas) =
            (format.header(report), format.decode(report), format.deltas(report, next));
        let word = |name: &str, offset, value: u32| RawField {
            name: name.to_owned(),
            offset,
            size: 4,
            value: value.into(),
            delta: None,
        };
        let mut fields = vec![word("Report id", 0, header.id)];
        fields.extend(format.context_offset().map(|at| word("Context id", at, header.context)));
        for (slot, (raw, (bytes, _))) in format.slots().zip(format.slot_bytes()).enumerate() {
            let (name, delta) = (raw.to_string(), Some(deltas[slot]));
            fields.push(RawField {
                name,
                offset: bytes.start,
                size: bytes.len(),
                value: values[slot],
                delta,
            });
        }
        fields.sort_by_key(|field| field.offset);
        fields
    }
}
