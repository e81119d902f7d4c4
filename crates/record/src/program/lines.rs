//! Follows the file to which a script appends its zones and markers.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::SystemTime;

use oascope_capture::{RecordedZone, ZoneKind, ZoneLabel};
use oascope_channel::script::{Event, Now, Script, VARIABLE};
use oascope_device::CpuClock;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

const TRACK: &str = "CPU time";
const READ_BYTES: usize = 64 << 10;

pub struct Lines {
    tail: Arc<Mutex<Tail>>,
    watch: (Arc<OwnedFd>, i32),
}

struct Tail {
    file: File,
    clock: CpuClock,
    script: Script,
    offset: u64,
    /// What lies just before `offset`, unless the file was written over.
    last_read: Vec<u8>,
    was_replaced: bool,
}

impl Lines {
    /// A line without a time has that of its arrival, so a thread waits for each.
    pub fn follow(path: &Path, clock: CpuClock) -> io::Result<Lines> {
        let (script, offset, last_read, was_replaced) = Default::default();
        let tail = Tail { file: File::open(path)?, clock, script, offset, last_read, was_replaced };
        let changes = Arc::new(inotify::init(CreateFlags::CLOEXEC)?);
        let number = inotify::add_watch(&changes, path, WatchFlags::MODIFY)?;
        let lines = Lines { tail: Arc::new(Mutex::new(tail)), watch: (changes.clone(), number) };
        let tail = lines.tail.clone();
        thread::Builder::new().name("oascope-lines".into()).spawn(move || {
            let mut room = [MaybeUninit::uninit(); 1024];
            let mut changes = inotify::Reader::new(changes, &mut room);
            while rustix::io::retry_on_intr(|| changes.next().map(|change| change.events()))
                .is_ok_and(|events| !events.contains(ReadFlags::IGNORED))
            {
                lock(&tail).read();
            }
        })?;
        Ok(lines)
    }

    pub fn catch_up(&self) {
        lock(&self.tail).read();
    }

    pub fn take_zones(&self) -> Vec<RecordedZone> {
        let mut tail = lock(&self.tail);
        tail.read();
        let zones = tail.script.events.drain(..).map(|event| match event {
            Event::Zone { name, cpu_ns } => {
                let label =
                    ZoneLabel { queue: Some(TRACK.into()), ..ZoneLabel::new(ZoneKind::Cpu, name) };
                RecordedZone { label: label.into(), cpu_ns }
            }
            Event::Marker { text, cpu_ns } => RecordedZone {
                label: ZoneLabel::new(ZoneKind::Marker, text).into(),
                cpu_ns: cpu_ns..cpu_ns,
            },
        });
        zones.collect()
    }

    pub fn any_came(&self) -> bool {
        lock(&self.tail).script.line_count > 0
    }

    pub fn warnings(&self) -> Vec<String> {
        let tail = lock(&self.tail);
        let replaced = format!(
            "the command wrote over ${VARIABLE}, which can lose lines. Append to it, as with >>"
        );
        tail.was_replaced.then_some(replaced).into_iter().chain(tail.script.warnings()).collect()
    }
}

impl Drop for Lines {
    /// Ends the thread.
    fn drop(&mut self) {
        let _ = inotify::remove_watch(&self.watch.0, self.watch.1);
    }
}

impl Tail {
    fn read(&mut self) {
        let mut bytes = vec![0; self.last_read.len()];
        let before = self.file.read_exact_at(&mut bytes, self.offset - self.last_read.len() as u64);
        if before.is_err() || bytes != self.last_read {
            (self.offset, self.last_read, self.was_replaced) = (0, Vec::new(), true);
        }
        bytes.resize(READ_BYTES, 0);
        while let Ok(count @ 1..) = self.file.read_at(&mut bytes, self.offset) {
            self.script.take(&bytes[..count], now(self.clock));
            self.offset += count as u64;
            self.last_read = bytes[..count].into();
        }
    }
}

/// The better of two tries, in case one is interrupted.
fn now(clock: CpuClock) -> Now {
    let read = || {
        let unix_ns = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        Now { unix_ns, cpu_ns: clock.now_ns() }
    };
    std::cmp::min_by_key(read(), read(), |now| i128::from(now.cpu_ns) - i128::from(now.unix_ns))
}

fn lock(tail: &Mutex<Tail>) -> MutexGuard<'_, Tail> {
    tail.lock().unwrap_or_else(PoisonError::into_inner)
}
