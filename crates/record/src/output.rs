//! The thread that writes: to the file as records come, or to the ring until it is saved.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;

use oascope_capture::{Ending, Header};
use tokio::sync::watch;

use crate::capture_file::CaptureFile;
use crate::destination::Destination;
use crate::queue::{Backlog, Message, Record};
use crate::ring::Ring;
use crate::source::Subject;
use crate::{Error, Plan, Recorded, SavedRing, header};

/// Below this the page cache costs little, and keeps the capture at hand for whatever reads it next.
const MIN_DIRECT_BYTES_PER_SECOND: u64 = 8 << 20;
/// A disk that falls this far behind gets the help of the page cache, where reports also outlive a kill.
const MAX_DIRECT_BACKLOG_BYTES: usize = 64 << 20;

pub(crate) struct Output {
    header: Header,
    symbols: Vec<String>,
    report_bytes: usize,
    file: Option<CaptureFile>,
    ring: Option<Ring>,
    saved_ring: Option<SavedRing>,
    set: usize,
    tally: Tally,
    publish: watch::Sender<Recorded>,
}

#[derive(Clone)]
pub(crate) struct Tally {
    pub progress: Recorded,
    pub reports_by_set: Vec<u64>,
}

impl Output {
    pub fn new(
        plan: &Plan,
        subject: &Subject,
        destination: Option<Destination>,
        publish: watch::Sender<Recorded>,
    ) -> Result<Output, Error> {
        let header = header::describe(plan, subject);
        let report_bytes = header.format.size();
        let progress = publish.borrow().clone();
        let mut file = destination
            .map(|destination| CaptureFile::create(destination, &header, plan.overwrite_late))
            .transpose()?;
        if let Some(file) = &mut file {
            let rate = report_bytes as u64 * 1_000_000_000 / subject.setup.period_ns.max(1);
            let is_streamed = plan.ring_bytes.is_none() && !plan.unpaced;
            file.set_direct(
                is_streamed && !plan.caller_follows_file && rate >= MIN_DIRECT_BYTES_PER_SECOND,
            );
        }
        Ok(Output {
            file,
            ring: plan.ring_bytes.map(|bytes| {
                Ring::new(bytes as usize, report_bytes).sensors_only(header.sets.is_empty())
            }),
            saved_ring: None,
            symbols: subject.setup.sets.clone(),
            set: 0,
            tally: Tally { progress, reports_by_set: vec![0; subject.sets.len()] },
            header,
            report_bytes,
            publish,
        })
    }

    /// Returns when every sender is gone, or a write fails.
    pub fn run(
        &mut self,
        messages: Receiver<Message>,
        backlog: &Backlog,
        awaits_command: &AtomicBool,
        on_first_report: impl FnOnce(),
    ) -> Result<(), Error> {
        let mut on_first_report = Some(on_first_report);
        for message in messages {
            match message {
                Message::Record(record) => {
                    let waiting_bytes = backlog.remove(&record);
                    if let Some(file) =
                        self.file.as_mut().filter(|_| waiting_bytes > MAX_DIRECT_BACKLOG_BYTES)
                    {
                        file.set_direct(false);
                    }
                    self.take(record, backlog)?;
                }
                Message::Elapsed(elapsed) => {
                    self.tally.progress.elapsed_ns = elapsed.as_nanos() as u64;
                    // A ring has nothing to put in the old file's place before the end.
                    if self.ring.is_none() && !awaits_command.load(Ordering::Relaxed) {
                        self.replace_old_file()?;
                    }
                    self.publish(CaptureFile::pass_on)?;
                }
                Message::Dump(dump) => {
                    drop(dump.reply.send(self.dump(dump.destination, dump.consume)))
                }
            }
            if let Some(notify) = on_first_report.take_if(|_| self.tally.progress.reports > 0) {
                notify();
            }
        }
        self.publish(CaptureFile::flush)
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Completes the file.
    pub fn finish(&mut self, ending: &Ending) -> Result<(), Error> {
        self.replace_old_file()?;
        match (&mut self.file, &self.ring) {
            (Some(file), Some(ring)) => {
                self.saved_ring = Some(file.finish_with(ring, &self.header, ending)?);
            }
            (Some(file), None) => file.finish(ending)?,
            (None, _) => {}
        }
        Ok(())
    }

    pub fn saved_ring(&self) -> Option<SavedRing> {
        self.saved_ring
    }

    /// For a failure that leaves nothing worth keeping.
    pub fn discard(self, error: Error) -> Error {
        self.file.into_iter().for_each(CaptureFile::remove);
        error
    }

    /// For a failure after which the file is still of use.
    pub fn cut_short(self, error: Error) -> Error {
        match self.file {
            // Its file is written only at the end, so it holds nothing.
            Some(_) if self.ring.is_some() && self.saved_ring.is_none() => self.discard(error),
            Some(file) => Error::CutShort { path: file.into_path(), cause: Box::new(error) },
            None => error,
        }
    }

    /// Does nothing until there is an interval to put in its place.
    fn replace_old_file(&mut self) -> Result<(), Error> {
        let Some(file) = self.file.as_mut().filter(|_| self.tally.progress.reports >= 2) else {
            return Ok(());
        };
        file.replace_old_contents()
    }

    fn take(&mut self, record: Record, backlog: &Backlog) -> Result<(), Error> {
        // Counted only once it is written.
        if let Some(file) = self.file.as_mut().filter(|_| self.ring.is_none()) {
            file.append(&record)?;
        }
        let progress = &mut self.tally.progress;
        match &record {
            Record::Reports(reports) => {
                let count = (reports.len() / self.report_bytes) as u64;
                progress.reports += count;
                progress.bytes += reports.len() as u64;
                self.tally.reports_by_set[self.set] += count;
            }
            Record::ReportsLost => progress.reports_lost += 1,
            Record::BufferLost => progress.buffers_lost += 1,
            Record::Set(index) => {
                self.set = *index;
                progress.set = self.symbols[*index].clone();
            }
            Record::Sample(sample) if self.symbols.is_empty() => {
                progress.reports += u64::from(sample.source == 0)
            }
            Record::Correlation(_)
            | Record::Anchor(_)
            | Record::Sample(_)
            | Record::Lack(_)
            | Record::Zones(_) => {}
        }
        if let Some(ring) = &mut self.ring {
            ring.push(record);
            progress.bytes = ring.bytes() as u64;
        } else if let Record::Reports(buffer) = record {
            backlog.reuse(buffer);
        }
        Ok(())
    }

    /// What the kernel has been given survives our death, so nothing waits long in our buffer.
    fn publish(&mut self, write: fn(&mut CaptureFile) -> Result<(), Error>) -> Result<(), Error> {
        self.file.iter_mut().try_for_each(write)?;
        self.publish.send_replace(self.tally.progress.clone());
        Ok(())
    }

    fn dump(&mut self, destination: Destination, consume: bool) -> Result<SavedRing, Error> {
        let ring = self.ring.as_mut().ok_or(Error::NoRing)?;
        if !ring.holds_an_interval() {
            return Err(Error::NothingYet);
        }
        let ending = Ending::new("the ring was saved", None);
        let mut file = CaptureFile::create(destination, &self.header, false)?;
        let saved = file.finish_with(ring, &self.header, &ending).inspect_err(|_| file.remove())?;
        if consume {
            ring.keep_last_report();
        }
        Ok(saved)
    }
}
