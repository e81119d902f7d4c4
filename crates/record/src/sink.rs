//! A capture's open file, which may still hold an older one.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::Arc;

/// A recording leaves a quarter of the space that it found, within these bounds.
const MIN_SPARED_BYTES: u64 = 256 << 10;
const MAX_SPARED_BYTES: u64 = 1 << 30;

pub(crate) struct Sink {
    file: Arc<File>,
    /// False for a pipe or a device.
    is_plain_file: bool,
    /// What is written while the old contents are spared.
    held: Option<Vec<u8>>,
    spared_bytes: Option<u64>,
    has_written_directly: bool,
}

/// The space on a file's disk.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub free_bytes: u64,
    /// How much of that is ours to fill.
    pub usable_bytes: u64,
}

impl Sink {
    pub fn new(file: File) -> io::Result<Sink> {
        let metadata = file.metadata()?;
        Ok(Sink {
            file: Arc::new(file),
            is_plain_file: metadata.is_file(),
            held: (metadata.is_file() && metadata.len() > 0).then(Vec::new),
            spared_bytes: None,
            has_written_directly: false,
        })
    }

    pub fn has_old_contents(&self) -> bool {
        self.held.is_some()
    }

    pub fn replace_old_contents(&mut self) -> io::Result<()> {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.file.set_len(0)?;
        self.file.write_all(&held)
    }

    /// Writes whole pages past the page cache. The file already ends with the first `overlap` bytes of them.
    /// Gives how many bytes went that way, which is none where the file does not allow it.
    pub fn write_directly(&mut self, pages: &[u8], overlap: usize) -> io::Result<usize> {
        if !self.is_plain_file || set_direct(&self.file, true).is_err() {
            return Ok(0);
        }
        // Or else a machine that hangs could leave the later part on the disk, and a hole for the header.
        if !std::mem::replace(&mut self.has_written_directly, true) {
            self.file.sync_data()?;
        }
        self.file.seek_relative(-(overlap as i64))?;
        // If a failure is not of this way of writing alone, the plain write that follows meets it too.
        let taken = self.file.write(pages).unwrap_or(0);
        self.file.seek_relative(overlap.saturating_sub(taken) as i64)?;
        set_direct(&self.file, false)?;
        Ok(taken)
    }

    /// `None` where it is unknown, or will change when the old contents go.
    pub fn room(&mut self) -> Option<Room> {
        let free_bytes =
            free_bytes(&self.file).filter(|_| self.is_plain_file && self.held.is_none())?;
        let spared_bytes = self
            .spared_bytes
            .get_or_insert((free_bytes / 4).clamp(MIN_SPARED_BYTES, MAX_SPARED_BYTES));
        Some(Room { free_bytes, usable_bytes: free_bytes.saturating_sub(*spared_bytes) })
    }

    /// `None` for a pipe or a device, which cannot take back what it was given.
    pub fn length(&self) -> Option<u64> {
        Some(self.file.metadata().ok().filter(|_| self.is_plain_file)?.len())
    }

    /// Empties the file, and gives a sink that writes it from its start.
    pub fn start_again(&self) -> io::Result<Sink> {
        self.file.set_len(0)?;
        (&*self.file).rewind()?;
        Ok(Sink { file: self.file.clone(), held: None, ..*self })
    }
}

#[cfg(target_os = "linux")]
fn free_bytes(file: &File) -> Option<u64> {
    // Some file systems over a network give 0 for everything.
    let disk = nix::sys::statvfs::fstatvfs(file).ok().filter(|disk| disk.blocks() > 0)?;
    u64::try_from(u128::from(disk.blocks_available()) * u128::from(disk.fragment_size())).ok()
}

#[cfg(not(target_os = "linux"))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
fn set_direct(file: &File, is_direct: bool) -> io::Result<()> {
    use rustix::fs::{OFlags, fcntl_setfl};
    Ok(fcntl_setfl(file, if is_direct { OFlags::DIRECT } else { OFlags::empty() })?)
}

#[cfg(not(target_os = "linux"))]
fn set_direct(_: &File, _: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.held {
            Some(held) => held.write(bytes),
            None => self.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
