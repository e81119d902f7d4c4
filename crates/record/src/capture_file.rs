//! A capture being written. It never fills its disk.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use oascope_capture::{Ending, Flavour, Header, Writer};
use oascope_metrics::TickRate;

use crate::destination::Destination;
use crate::queue::Record;
use crate::ring::Ring;
use crate::sink::Sink;
use crate::spool::Spool;
use crate::{Error, SavedRing};

/// The disk is asked for its room after this much, since others write to it too.
const ROOM_CHECK_BYTES: usize = 64 << 10;

type FileWriter = Writer<Spool>;

pub(crate) struct CaptureFile {
    destination: Destination,
    writer: FileWriter,
    unchecked_bytes: usize,
}

impl CaptureFile {
    pub fn create(
        destination: Destination,
        header: &Header,
        spares_old: bool,
    ) -> Result<CaptureFile, Error> {
        let mut sink = destination.create()?;
        if !spares_old {
            sink.replace_old_contents().map_err(|cause| destination.failed(cause))?;
        }
        let is_ours = !sink.has_old_contents();
        let begun = begin(sink, header);
        if begun.is_err() && is_ours {
            destination.remove();
        }
        let writer = begun.map_err(|cause| destination.failed(cause))?;
        Ok(CaptureFile { destination, writer, unchecked_bytes: 0 })
    }

    /// After [`Error::DiskNearlyFull`] the file is sound, and can still be finished.
    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.unchecked_bytes += record.bytes();
        if self.unchecked_bytes >= ROOM_CHECK_BYTES {
            self.unchecked_bytes = 0;
            let unwritten_bytes = (self.writer.get_mut().unwritten_bytes() + record.bytes()) as u64;
            if let Some(room) = self.sink().room().filter(|it| it.usable_bytes < unwritten_bytes) {
                return Err(Error::DiskNearlyFull { free_bytes: room.free_bytes });
            }
        }
        self.write(|writer| append(writer, record))
    }

    /// Whether to go past the page cache, where the file allows it.
    pub fn set_direct(&mut self, is_direct: bool) {
        self.writer.get_mut().is_direct = is_direct;
    }

    /// See [`Spool::pass_on`].
    pub fn pass_on(&mut self) -> Result<(), Error> {
        self.write(|writer| writer.get_mut().pass_on())
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.write(|writer| writer.get_mut().flush())
    }

    pub fn replace_old_contents(&mut self) -> Result<(), Error> {
        self.write(|writer| writer.get_mut().sink.replace_old_contents())
    }

    pub fn finish(&mut self, ending: &Ending) -> Result<(), Error> {
        self.write(|writer| writer.end(ending))?;
        self.flush()
    }

    /// Writes a ring and finishes. Where the whole has no room, the oldest part gives way.
    pub fn finish_with(
        &mut self,
        ring: &Ring,
        header: &Header,
        ending: &Ending,
    ) -> Result<SavedRing, Error> {
        let mut room_bytes = self.sink().room().map_or(u64::MAX, |room| room.usable_bytes);
        loop {
            // Each report gains a record's header, which is at most an eighth of its size.
            let fitting_bytes = usize::try_from(room_bytes / 9 * 8).unwrap_or(usize::MAX);
            let shortened = (fitting_bytes < ring.bytes()).then(|| ring.newest(fitting_bytes));
            let part = shortened.as_ref().unwrap_or(ring);
            if shortened.is_some() && !part.holds_an_interval() {
                return Err(self.destination.failed(ErrorKind::StorageFull.into()));
            }
            let written = part
                .records()
                .try_for_each(|record| self.write(|writer| append(writer, record)))
                .and_then(|()| self.finish(ending));
            let Err(error) = written else {
                let saved = part.measure(header.format, TickRate(header.device.timestamp_hz));
                return Ok(SavedRing { is_shortened: shortened.is_some(), ..saved });
            };
            // A quota or a limit on a file's size shows only when it is met.
            let Some(reached_bytes) = self.sink().length().filter(|_| lacks_room(&error)) else {
                return Err(error);
            };
            let header_bytes = self.start_again(header)?;
            room_bytes = reached_bytes.saturating_sub(header_bytes).min(part.bytes() as u64);
        }
    }

    /// Leaves an older file that was never replaced.
    pub fn remove(mut self) {
        if !self.sink().has_old_contents() {
            self.destination.remove();
        }
    }

    pub fn into_path(self) -> PathBuf {
        self.destination.path
    }

    /// Gives the length of the header.
    fn start_again(&mut self, header: &Header) -> Result<u64, Error> {
        self.write(|writer| {
            *writer = begin(writer.get_mut().sink.start_again()?, header)?;
            Ok(())
        })?;
        Ok(self.sink().length().unwrap_or(0))
    }

    fn sink(&mut self) -> &mut Sink {
        &mut self.writer.get_mut().sink
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut FileWriter) -> io::Result<()>,
    ) -> Result<(), Error> {
        write(&mut self.writer).map_err(|cause| self.destination.failed(cause))
    }
}

fn begin(sink: Sink, header: &Header) -> io::Result<FileWriter> {
    let mut writer = Writer::new(Spool::new(sink), header, Flavour::Native)?;
    writer.get_mut().flush().map(|()| writer)
}

fn lacks_room(error: &Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error, Error::Write { cause, .. } if matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge))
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
        Record::Lack(lack) => writer.lack(lack),
        Record::Zones(zones) => writer.zones(zones),
    }
}
