//! The flight recorder's memory: the newest records, and what a reader needs to make sense of them.

use std::collections::{BTreeMap, VecDeque};

use oascope_metrics::{ReportFormat, TickRate};

use crate::SavedRing;
use crate::queue::Record;

pub(crate) struct Ring {
    records: VecDeque<Record>,
    bytes: usize,
    capacity_bytes: usize,
    report_bytes: usize,
    /// The last correlation and the last change of set to have fallen out. They still govern the oldest reports.
    correlation: Option<Record>,
    set: Option<Record>,
    /// Each is told once, so the latest for each counter is kept for good.
    lacks: BTreeMap<String, Record>,
    sensors_only: bool,
}

impl Ring {
    pub fn new(capacity_bytes: usize, report_bytes: usize) -> Self {
        Self {
            records: VecDeque::new(),
            bytes: 0,
            capacity_bytes,
            report_bytes,
            correlation: None,
            set: None,
            lacks: BTreeMap::new(),
            sensors_only: false,
        }
    }

    pub fn sensors_only(self, sensors_only: bool) -> Self {
        Self { sensors_only, ..self }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, record: Record) {
        if let Record::Lack(lack) = &record {
            self.lacks.insert(lack.counter.symbol.clone(), record);
            return;
        }
        self.bytes += record.bytes();
        self.records.push_back(record);
        self.shrink_to(self.capacity_bytes);
    }

    /// Two reports with no gap or change of set between them. With sensors alone, a sample of theirs.
    pub fn holds_an_interval(&self) -> bool {
        let mut run_bytes = 0;
        self.records.iter().any(|record| {
            match record {
                Record::Reports(reports) => run_bytes += reports.len(),
                Record::BufferLost | Record::Set(_) => run_bytes = 0,
                Record::Sample(sample) if self.sensors_only => return sample.source == 0,
                _ => {}
            }
            run_bytes > self.report_bytes
        })
    }

    pub fn keep_last_report(&mut self) {
        if self.sensors_only {
            return self.shrink_to(0);
        }
        let later =
            self.records.iter().rev().take_while(|record| !matches!(record, Record::Reports(_)));
        self.shrink_to(later.map(Record::bytes).sum::<usize>() + self.report_bytes);
    }

    fn shrink_to(&mut self, bytes: usize) {
        while self.bytes > bytes {
            let excess = (self.bytes - bytes).next_multiple_of(self.report_bytes);
            if let Some(Record::Reports(oldest)) = self.records.front_mut()
                && excess < oldest.len()
            {
                oldest.drain(..excess);
                self.bytes -= excess;
            } else if let Some(oldest) = self.records.pop_front() {
                self.bytes -= oldest.bytes();
                match oldest {
                    Record::Correlation(_) => self.correlation = Some(oldest),
                    Record::Set(_) => self.set = Some(oldest),
                    _ => {}
                }
            }
        }
    }

    /// A copy that holds no more than `bytes`.
    pub fn newest(&self, bytes: usize) -> Ring {
        let mut part = Ring::new(bytes, self.report_bytes).sensors_only(self.sensors_only);
        self.records().for_each(|record| part.push(record.clone()));
        part
    }

    /// What a file of this ring holds.
    pub fn measure(&self, format: ReportFormat, rate: TickRate) -> SavedRing {
        if self.sensors_only {
            let lengths_ns = self.records.iter().filter_map(|record| match record {
                Record::Sample(it) if it.source == 0 => Some(it.cpu_ns.end - it.cpu_ns.start),
                _ => None,
            });
            return SavedRing {
                duration_ns: lengths_ns.sum(),
                reports: 0,
                bytes: 0,
                is_shortened: false,
            };
        }
        let (mut reports, mut ticks, mut last) = (0, 0, None);
        let mask = format.timestamp_mask();
        for record in &self.records {
            let Record::Reports(bytes) = record else { continue };
            for report in bytes.chunks_exact(self.report_bytes) {
                let timestamp = format.header(report).timestamp;
                let step = last.replace(timestamp).map(|last| timestamp.wrapping_sub(last) & mask);
                // A longer step is time running backwards.
                ticks += step.filter(|step| *step <= mask / 2).unwrap_or(0);
                reports += 1;
            }
        }
        let bytes = reports * self.report_bytes as u64;
        SavedRing { duration_ns: rate.ns(ticks), reports, bytes, is_shortened: false }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.correlation.iter().chain(&self.set).chain(self.lacks.values()).chain(&self.records)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_reports_keep_their_set_when_the_switch_falls_out() {
        let mut ring = Ring::new(250, 100);
        ring.push(Record::Reports(vec![0; 100]));
        ring.push(Record::Set(1));
        ring.push(Record::Reports([[1; 100], [2; 100]].concat()));
        ring.push(Record::Reports(vec![3; 100]));
        let kept: Vec<_> = ring.records().collect();
        assert!(
            matches!(kept[..], [Record::Set(1), Record::Reports(a), Record::Reports(b)] if a[..] == [2; 100] && b[..] == [3; 100])
        );
        assert_eq!(ring.bytes(), 200);
    }

    #[test]
    fn the_last_report_stays_to_start_the_next_interval() {
        let mut ring = Ring::new(1000, 100);
        ring.push(Record::Reports([[1; 100], [2; 100]].concat()));
        ring.push(Record::ReportsLost);
        assert!(ring.holds_an_interval());
        ring.keep_last_report();
        let kept: Vec<_> = ring.records().collect();
        assert!(
            matches!(kept[..], [Record::Reports(last), Record::ReportsLost] if last[..] == [2; 100])
        );
        ring.push(Record::BufferLost);
        ring.push(Record::Reports(vec![3; 100]));
        assert!(!ring.holds_an_interval());
    }
}
