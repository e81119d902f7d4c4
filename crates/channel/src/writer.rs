//! The program's end of a ring. Once it is made, writing takes no system call and no descriptor, so nothing that
//! happens to the recorder or the disk can reach the program, and what was written outlives a crash.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::layout::{
    CHUNK_WORDS, CHUNKS, FILE_BYTES, Kind, Loss, MAGIC, MAX_NAMES, MAX_TEXT_BYTES, NAME, NOTE,
    Name, RING_WORDS, ZONE, header,
};

const MAX_NOTES: usize = 16;

pub struct Writer {
    words: &'static [AtomicU64],
    /// Whoever holds this may append.
    sent: Mutex<Sent>,
}

#[derive(Default)]
struct Sent {
    names: HashMap<Box<[u8]>, Name>,
    notes: Vec<String>,
    /// The names and notes, each with its tag, for which there was no room yet.
    backlog: VecDeque<(u8, Box<[u8]>)>,
}

impl Writer {
    /// The ring stays mapped until the process ends. The recorder must hold a lock on the folder.
    pub fn create(folder: &Path, process_name: &[u8]) -> io::Result<Writer> {
        // It was killed, so nobody would take the ring away.
        if File::open(folder)?.try_lock_shared().is_ok() {
            return Err(io::ErrorKind::NotConnected.into());
        }
        // A process keeps its id through `exec`.
        let unique = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = folder.join(format!("{}-{unique}", std::process::id()));
        let file =
            File::options().read(true).write(true).create_new(true).mode(0o600).open(&path)?;
        // The mapping keeps the lock, which tells the reader that the process lives.
        let words = file.try_lock().map_err(io::Error::from).and_then(|()| map(&file));
        let words = words.inspect_err(|_| drop(fs::remove_file(&path)))?;
        let writer = Writer { words, sent: Mutex::default() };
        writer.name(process_name);
        words[header::READY].store(MAGIC, Release);
        Ok(writer)
    }

    /// False once the recorder has ended, or has stopped reading.
    pub fn is_heard(&self) -> bool {
        let written = (self.words[header::WRITTEN].load(Relaxed) / CHUNK_WORDS) as u8;
        let read = self.words[header::READ_CHUNKS].load(Acquire).to_ne_bytes()[0];
        written.wrapping_sub(read) < CHUNKS - 1 && self.words[header::CLOSED].load(Relaxed) == 0
    }

    pub fn name(&self, text: &[u8]) -> Name {
        let (mut sent, mut text) = (self.lock(), &text[..text.len().min(MAX_TEXT_BYTES)]);
        if sent.names.len() >= MAX_NAMES - 1 && !sent.names.contains_key(text) {
            text = b"(too many names)";
        }
        if let Some(&name) = sent.names.get(text) {
            return name;
        }
        let name = Name(sent.names.len() as u32);
        sent.names.insert(text.into(), name);
        sent.backlog.push_back((NAME, text.into()));
        self.send_backlog(&mut sent);
        name
    }

    pub fn zone(&self, kind: Kind, name: Name, queue: Name, time_ns: Range<u64>) {
        let head = u64::from(ZONE)
            | (kind as u64) << 8
            | u64::from(name.0) << 16
            | u64::from(queue.0) << 40;
        let mut sent = self.lock();
        if !self.send_backlog(&mut sent) || !self.append([head, time_ns.start, time_ns.end]) {
            self.lose(Loss::NoRoom);
        }
    }

    pub fn lose(&self, loss: Loss) {
        self.words[header::LOSSES + loss as usize].fetch_add(1, Relaxed);
    }

    /// Counts zones that are to come, or with a negative number, that have.
    pub fn add_pending(&self, count: i64) {
        self.words[header::PENDING].fetch_add(count as u64, SeqCst);
    }

    pub fn has_pending(&self) -> bool {
        self.words[header::PENDING].load(SeqCst) != 0
    }

    /// Tells the user, once, in words that follow the process's name.
    pub fn note(&self, text: &str) {
        let mut sent = self.lock();
        if sent.notes.len() < MAX_NOTES && !sent.notes.iter().any(|note| note == text) {
            sent.notes.push(text.to_owned());
            sent.backlog
                .push_back((NOTE, text.as_bytes()[..text.len().min(MAX_TEXT_BYTES)].into()));
            self.send_backlog(&mut sent);
        }
    }

    /// True if none is left.
    fn send_backlog(&self, sent: &mut Sent) -> bool {
        while sent.backlog.pop_front_if(|(tag, text)| self.append_text(*tag, text)).is_some() {}
        sent.backlog.is_empty()
    }

    fn lock(&self) -> MutexGuard<'_, Sent> {
        self.sent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append_text(&self, tag: u8, text: &[u8]) -> bool {
        let padded = text.chunks(8).map(|bytes| {
            u64::from_ne_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
        });
        self.append([u64::from(tag) | (text.len() as u64) << 16].into_iter().chain(padded))
    }

    fn append(&self, record: impl IntoIterator<Item = u64>) -> bool {
        if !self.is_heard() {
            return false;
        }
        let mut written = self.words[header::WRITTEN].load(Relaxed);
        for word in record {
            self.words[header::WORDS + (written % RING_WORDS) as usize].store(word, Relaxed);
            written += 1;
        }
        self.words[header::WRITTEN].store(written, Release);
        true
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<&'static [AtomicU64]> {
    use std::ffi::{c_long, c_ulong};
    unsafe extern "C" {
        fn getrlimit(resource: i32, limits: &mut [c_ulong; 2]) -> i32;
        fn posix_fallocate(fd: i32, offset: c_long, bytes: c_long) -> i32;
        fn mmap(
            at: usize,
            bytes: usize,
            access: i32,
            flags: i32,
            fd: i32,
            offset: c_long,
        ) -> *const AtomicU64;
    }
    const RLIMIT_FSIZE: i32 = 1;
    const PROT_READ_WRITE: i32 = 3;
    const MAP_SHARED: i32 = 1;

    let mut limits = [0; 2];
    // SAFETY: the calls get an open file and room for their answers. The mapping is never undone, and is touched
    // only through atomics.
    unsafe {
        // Growing a file past this limit would raise a signal.
        if getrlimit(RLIMIT_FSIZE, &mut limits) != 0 || limits[0] < FILE_BYTES as c_ulong {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // So would touching a page for which there is no room.
        let error = posix_fallocate(file.as_raw_fd(), 0, FILE_BYTES as c_long);
        if error != 0 {
            return Err(io::Error::from_raw_os_error(error));
        }
        let words = mmap(0, FILE_BYTES as usize, PROT_READ_WRITE, MAP_SHARED, file.as_raw_fd(), 0);
        if words.addr() == usize::MAX {
            return Err(io::Error::last_os_error());
        }
        Ok(std::slice::from_raw_parts(words, FILE_BYTES as usize / 8))
    }
}
