//! Reads parts of a recording. It uses `pread` and not a mapping, so that a file that shrinks is an error and not a signal.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use oascope_metrics::{Platform, ReportFormat, TickRate, longest_safe_interval_ticks};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{CaptureError, Result};
use crate::format::{Numbering, Preamble, RECORD_HEADER_BYTES, record_header};
use crate::parallel::{in_order, worker_count};

/// The unit of indexing. A record belongs to the block in which it starts, and an interval to that of its later report.
pub const BLOCK_BYTES: u64 = 128 << 10;
/// Holds the largest report with its record header.
pub(super) const REPORT_ROOM: usize = 640;
/// How much of each end of a file is compared, to tell an append from a longer file written over it.
const END_BYTES: u64 = 4096;
/// How a compressed file starts, its format, and the program that unpacks it.
const COMPRESSIONS: [(&[u8], &str, &str); 5] = [
    (b"\x1f\x8b\x08", "gzip", "gunzip"),
    (b"\xfd7zXZ\0", "xz", "unxz"),
    (b"\x28\xb5\x2f\xfd", "zstd", "unzstd"),
    (b"BZh91AY&", "bzip2", "bunzip2"),
    (b"\x04\x22\x4d\x18", "lz4", "unlz4"),
];

pub struct Stream {
    file: File,
    /// Of the two ends, as they were on opening.
    ends_hash: u64,
    pub path: PathBuf,
    /// How much of the file counts. It may have grown since.
    pub length: u64,
    pub metadata: Metadata,
    pub numbering: Numbering,
    pub format: ReportFormat,
    pub platform: &'static Platform,
    pub rate: TickRate,
    pub set_count: usize,
    /// If not, it is a capture of sensors alone, and the samples of its first source are its intervals.
    pub has_reports: bool,
    /// In a longer interval, a raw counter could wrap unseen.
    pub longest_interval_ticks: u64,
}

/// Some blocks, after room for the report that precedes them.
#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    /// The file offset of `bytes[REPORT_ROOM]`.
    pub(super) offset: u64,
}

/// Opens a file, and tells whether it starts as a recording does.
pub(super) fn open(path: &Path) -> Result<(File, Option<Numbering>)> {
    let unreadable = |cause| CaptureError::Unreadable { path: path.into(), cause };
    // Opening a FIFO would wait for a writer.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(CaptureError::NotAFile { path: path.into() });
    }
    let (mut file, mut head) = (File::open(path).map_err(unreadable)?, Vec::new());
    (&file).take(RECORD_HEADER_BYTES as u64).read_to_end(&mut head).map_err(unreadable)?;
    file.rewind().map_err(unreadable)?;
    if head.is_empty() {
        return Err(CaptureError::Empty { path: path.into() });
    }
    if let Some(&(_, format, program)) = COMPRESSIONS.iter().find(|one| head.starts_with(one.0)) {
        return Err(CaptureError::Compressed { path: path.into(), format, program });
    }
    let first = (head.len() == RECORD_HEADER_BYTES).then(|| record_header(&head));
    Ok((file, first.and_then(|(kind, _)| Numbering::of_first_record(kind))))
}

/// Whether a file starts as a native capture or an IGT recording does.
pub fn is_recording(path: &Path) -> bool {
    matches!(open(path), Ok((_, Some(_))))
}

impl Stream {
    pub(super) fn new(file: File, path: &Path, preamble: &Preamble) -> Result<Stream> {
        let metadata = file.metadata();
        let metadata =
            metadata.map_err(|cause| CaptureError::Unreadable { path: path.into(), cause })?;
        let (header, has_reports) = (&preamble.header, !preamble.header.sets.is_empty());
        let mut stream = Stream {
            file,
            ends_hash: 0,
            path: path.into(),
            length: metadata.len(),
            metadata,
            numbering: preamble.numbering,
            format: header.format,
            platform: header.device.platform,
            rate: TickRate(header.device.timestamp_hz),
            set_count: header.sets.len().max(1),
            has_reports,
            longest_interval_ticks: match has_reports {
                true => longest_safe_interval_ticks(&header.device, header.format),
                false => u64::MAX,
            },
        };
        stream.ends_hash = stream.hash_ends()?;
        Ok(stream)
    }

    fn hash_ends(&self) -> Result<u64> {
        let length = self.length.min(END_BYTES);
        let mut bytes = vec![0; 2 * length as usize];
        let (start, end) = bytes.split_at_mut(length as usize);
        self.read(start, 0)?;
        self.read(end, self.length - length)?;
        Ok(xxh3_64(&bytes))
    }

    /// The sums that a set has: one for each slot, then the number of intervals.
    pub fn sums_per_set(&self) -> usize {
        self.format.slot_count() + 1
    }

    pub fn load(&self, buffer: &mut Buffer, first_block: u64, block_count: u64) -> Result<()> {
        buffer.offset = first_block * BLOCK_BYTES;
        let wanted = block_count * BLOCK_BYTES + REPORT_ROOM as u64;
        let length = wanted.min(self.length.saturating_sub(buffer.offset)) as usize;
        buffer.bytes.resize(REPORT_ROOM + length, 0);
        self.read(&mut buffer.bytes[REPORT_ROOM..], buffer.offset)
    }

    pub fn read(&self, bytes: &mut [u8], offset: u64) -> Result<()> {
        read_at(&self.file, bytes, offset).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => self.changed(),
            _ => self.unreadable(cause),
        })
    }

    /// Of the record at `offset`.
    pub fn payload(&self, offset: u64) -> Result<Vec<u8>> {
        /// Most records fit, and so take one read.
        const USUAL_BYTES: u64 = 256;
        let mut record = vec![0; USUAL_BYTES.min(self.length - offset) as usize];
        self.read(&mut record, offset)?;
        let (known, size) = (record.len(), record_header(&record).1.max(RECORD_HEADER_BYTES));
        record.resize(size, 0);
        self.read(&mut record[known.min(size)..], offset + known as u64)?;
        record.drain(..RECORD_HEADER_BYTES);
        Ok(record)
    }

    /// Visits in order what `parse` makes of each offset and its payload. All cores read and parse.
    pub fn for_each_payload<T: Send>(
        &self,
        offsets: &[u64],
        parse: impl Fn(u64, Vec<u8>) -> Result<T> + Sync,
        mut visit: impl FnMut(T),
    ) -> Result<()> {
        const RECORDS_IN_A_JOB: usize = 64;
        let jobs = Vec::from_iter(offsets.chunks(RECORDS_IN_A_JOB));
        let read = |(): &mut (), job: usize| -> Result<Vec<T>> {
            jobs[job].iter().map(|&offset| parse(offset, self.payload(offset)?)).collect()
        };
        in_order(vec![(); worker_count(jobs.len())], jobs.len(), read, |parsed| {
            parsed.into_iter().for_each(&mut visit);
            Ok(())
        })
    }

    pub fn document<T: DeserializeOwned>(&self, offset: u64) -> Result<T> {
        serde_json::from_slice(&self.payload(offset)?)
            .map_err(|error| self.corrupt(offset, format!("a note cannot be read ({error})")))
    }

    /// A crash can leave zeros where the file system had not yet written the data.
    pub(super) fn is_zero_from(&self, offset: u64) -> Result<bool> {
        let mut bytes = vec![0; BLOCK_BYTES as usize];
        for start in (offset..self.length).step_by(bytes.len()) {
            let part = &mut bytes[..BLOCK_BYTES.min(self.length - start) as usize];
            self.read(part, start)?;
            if part.iter().any(|&byte| byte != 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes in the file's present length. True if that is more than before.
    pub(super) fn grow(&mut self) -> Result<bool> {
        let metadata = self.check_unchanged(true)?;
        let grew = metadata.len() > self.length;
        (self.length, self.metadata) = (metadata.len(), metadata);
        Ok(grew)
    }

    /// Appending is no change, as what was read still stands.
    pub fn check_unchanged(&self, growing: bool) -> Result<Metadata> {
        let now = self.file.metadata().map_err(|cause| self.unreadable(cause))?;
        // An append moves the time before it moves the length.
        let touched = !growing && now.modified().ok() != self.metadata.modified().ok();
        let grew = now.len() > self.length;
        let is_rewritten = touched && (!grew || self.hash_ends()? != self.ends_hash);
        if now.len() < self.length || is_rewritten {
            return Err(self.changed());
        }
        Ok(now)
    }

    pub(super) fn changed(&self) -> CaptureError {
        CaptureError::Changed { path: self.path.clone() }
    }

    pub fn corrupt(&self, offset: u64, problem: String) -> CaptureError {
        CaptureError::Corrupt { path: self.path.clone(), offset, problem }
    }

    fn unreadable(&self, cause: io::Error) -> CaptureError {
        CaptureError::Unreadable { path: self.path.clone(), cause }
    }
}

#[cfg(unix)]
pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// This moves the file's position, so files that are also written are opened for appending.
#[cfg(windows)]
pub fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let count = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if count == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
