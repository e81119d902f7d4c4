//! The thread that writes: to the file as records come, or to the ring until it is saved.

use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;

use oascope_capture::{Ending, Flavour, Header, Writer};
use tokio::sync::watch;

use crate::destination::Destination;
use crate::queue::{Message, Record};
use crate::ring::Ring;
use crate::sink::Sink;
use crate::source::Subject;
use crate::{Error, Plan, Recorded, header};

const WRITE_BYTES: usize = 256 << 10;

pub(crate) struct Output {
    header: Header,
    symbols: Vec<String>,
    report_bytes: usize,
    file: Option<CaptureFile>,
    ring: Option<Ring>,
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
        let report_bytes = subject.sets[0].format.size();
        let progress = publish.borrow().clone();
        Ok(Output {
            file: destination
                .map(|destination| CaptureFile::create(destination, &header, plan.overwrite_late))
                .transpose()?,
            ring: plan.ring_bytes.map(|bytes| Ring::new(bytes as usize, report_bytes)),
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
        backlog_bytes: &AtomicUsize,
        awaits_command: &AtomicBool,
        on_first_report: impl FnOnce(),
    ) -> Result<(), Error> {
        let mut on_first_report = Some(on_first_report);
        for message in messages {
            match message {
                Message::Record(record) => {
                    backlog_bytes.fetch_sub(record.bytes(), Ordering::Relaxed);
                    self.take(record)?;
                    if let Some(notify) =
                        on_first_report.take_if(|_| self.tally.progress.reports > 0)
                    {
                        notify();
                    }
                }
                Message::Elapsed(elapsed) => {
                    self.tally.progress.elapsed_ns = elapsed.as_nanos() as u64;
                    // A ring has nothing to put in the old file's place before the end.
                    if self.ring.is_none() && !awaits_command.load(Ordering::Relaxed) {
                        self.replace_old_file()?;
                    }
                    self.flush()?;
                }
                Message::Dump(dump) => {
                    drop(dump.reply.send(self.dump(dump.destination, dump.consume)))
                }
            }
        }
        self.flush()
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Completes the file.
    pub fn finish(&mut self, ending: &Ending) -> Result<(), Error> {
        self.replace_old_file()?;
        self.file.as_mut().map_or(Ok(()), |file| file.finish(self.ring.as_ref(), ending))
    }

    /// For a failure that leaves nothing worth keeping.
    pub fn discard(self, error: Error) -> Error {
        if let Some(mut file) = self.file
            && !file.writer.get_mut().get_ref().has_old_contents()
        {
            file.destination.remove();
        }
        error
    }

    /// For a failure after which the file is still of use.
    pub fn cut_short(self, error: Error) -> Error {
        match self.file {
            Some(file) => Error::CutShort { path: file.destination.path, cause: Box::new(error) },
            None => error,
        }
    }

    /// Does nothing until there is an interval to put in its place.
    fn replace_old_file(&mut self) -> Result<(), Error> {
        let Some(file) = self.file.as_mut().filter(|_| self.tally.progress.reports >= 2) else {
            return Ok(());
        };
        file.write(|writer| writer.get_mut().get_mut().replace_old_contents())
    }

    fn take(&mut self, record: Record) -> Result<(), Error> {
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
            Record::Correlation(_) | Record::Anchor(_) | Record::Sample(_) | Record::Zones(_) => {}
        }
        if let Some(ring) = &mut self.ring {
            ring.push(record);
            progress.bytes = ring.bytes() as u64;
        } else if let Some(file) = &mut self.file {
            file.write(|writer| append(writer, &record))?;
        }
        Ok(())
    }

    /// What the kernel has been given survives our death, so nothing waits long in our buffer.
    fn flush(&mut self) -> Result<(), Error> {
        if let Some(file) = &mut self.file {
            file.write(|writer| writer.get_mut().flush())?;
        }
        self.publish.send_replace(self.tally.progress.clone());
        Ok(())
    }

    fn dump(&mut self, destination: Destination, consume: bool) -> Result<(), Error> {
        let ring = self.ring.as_mut().ok_or(Error::NoRing)?;
        if !ring.holds_an_interval() {
            return Err(Error::NothingYet);
        }
        let ending = Ending::new("the ring was saved", None);
        CaptureFile::create(destination, &self.header, false)?.finish(Some(ring), &ending)?;
        if consume {
            ring.keep_last_report();
        }
        Ok(())
    }
}

type FileWriter = Writer<BufWriter<Sink>>;

struct CaptureFile {
    destination: Destination,
    writer: FileWriter,
}

impl CaptureFile {
    fn create(
        destination: Destination,
        header: &Header,
        spares_old: bool,
    ) -> Result<CaptureFile, Error> {
        let mut sink = destination.create()?;
        if !spares_old {
            sink.replace_old_contents().map_err(|cause| destination.failed(cause))?;
        }
        let is_ours = !sink.has_old_contents();
        let file = BufWriter::with_capacity(WRITE_BYTES, sink);
        let begun = Writer::new(file, header, Flavour::Native)
            .and_then(|mut writer| writer.get_mut().flush().map(|()| writer));
        if begun.is_err() && is_ours {
            destination.remove();
        }
        let writer = begun.map_err(|cause| destination.failed(cause))?;
        Ok(CaptureFile { destination, writer })
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut FileWriter) -> io::Result<()>,
    ) -> Result<(), Error> {
        write(&mut self.writer).map_err(|cause| self.destination.failed(cause))
    }

    fn finish(&mut self, ring: Option<&Ring>, ending: &Ending) -> Result<(), Error> {
        self.write(|writer| {
            ring.into_iter()
                .flat_map(Ring::records)
                .try_for_each(|record| append(writer, record))?;
            writer.end(ending)?;
            writer.get_mut().flush()
        })
    }
}

fn append(writer: &mut FileWriter, record: &Record) -> io::Result<()> {
    match record {
        Record::Reports(reports) => writer.reports(reports),
        Record::ReportsLost => writer.reports_lost(),
        Record::BufferLost => writer.buffer_lost(),
        Record::Correlation(moment) => writer.correlation(moment.cpu_ns, moment.gpu_ticks),
        Record::Anchor(anchor) => writer.anchor(anchor),
        Record::Set(index) => writer.switch_set(*index),
        Record::Sample(sample) => writer.sample(sample),
        Record::Zones(zones) => writer.zones(zones),
    }
}
