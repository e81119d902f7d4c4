//! The FIFO through which IGT's control program tells its recorder to dump or quit.
//!
//! A message is a u32 command, its own whole size as a u32, and for a dump a path that ends in NUL.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nix::fcntl::OFlag;
use nix::sys::stat::Mode;
use oascope_device::Driver;

const DUMP: u32 = 1;
const QUIT: u32 = 2;
const HEADER_BYTES: usize = 8;
const MAX_MESSAGE_BYTES: usize = HEADER_BYTES + 4096;

pub enum Command {
    Dump(PathBuf),
    Quit,
    Unknown,
}

pub fn usual_path(driver: Driver) -> PathBuf {
    format!("/tmp/.{driver}-perf-record").into()
}

/// The recorder's end. The FIFO goes away with it.
pub struct Listener {
    path: PathBuf,
    file: File,
    unread: Vec<u8>,
}

impl Listener {
    /// Replaces a FIFO that nobody listens to any more.
    pub fn create(path: &Path) -> Result<Listener> {
        let context =
            || format!("cannot make the command FIFO {}; name another with -f", path.display());
        if let Ok(existing) = path.symlink_metadata() {
            if !existing.file_type().is_fifo() {
                bail!("{} exists and is not a FIFO; name another with -f", path.display());
            }
            if connect(path).is_some() {
                bail!(
                    "another recorder is listening at {}; stop it, or name another FIFO with -f",
                    path.display()
                );
            }
            fs::remove_file(path).with_context(context)?;
        }
        // Whoever can write here can make us write a file anywhere, so only our own user may.
        nix::unistd::mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR).with_context(context)?;
        let flags = OFlag::O_NONBLOCK | OFlag::O_NOFOLLOW;
        let file = File::options()
            .read(true)
            .write(true)
            .custom_flags(flags.bits())
            .open(path)
            .with_context(context)?;
        Ok(Listener { path: path.to_owned(), file, unread: Vec::new() })
    }

    /// A command that has arrived whole.
    pub fn next(&mut self) -> Result<Option<Command>> {
        match (&self.file).take(MAX_MESSAGE_BYTES as u64).read_to_end(&mut self.unread) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.into()),
            _ => {}
        }
        let ([command, size, ..], _) = self.unread.as_chunks() else { return Ok(None) };
        let (command, size) = (u32::from_le_bytes(*command), u32::from_le_bytes(*size) as usize);
        if ![DUMP, QUIT].contains(&command) || !(HEADER_BYTES..=MAX_MESSAGE_BYTES).contains(&size) {
            // The next message may start at any byte.
            self.unread.remove(0);
            return Ok(Some(Command::Unknown));
        }
        let Some(payload) = self.unread.get(HEADER_BYTES..size) else { return Ok(None) };
        let path = OsStr::from_bytes(payload.strip_suffix(b"\0").unwrap_or(payload)).into();
        self.unread.drain(..size);
        Ok(Some(if command == DUMP { Command::Dump(path) } else { Command::Quit }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// `None` unless a recorder is listening.
pub fn connect(path: &Path) -> Option<File> {
    let file =
        File::options().write(true).custom_flags(OFlag::O_NONBLOCK.bits()).open(path).ok()?;
    file.metadata().ok()?.file_type().is_fifo().then_some(file)
}

pub fn send_dump(fifo: &File, path: &Path) -> Result<()> {
    send(fifo, DUMP, &[std::path::absolute(path)?.as_os_str().as_bytes(), b"\0"].concat())
}

pub fn send_quit(fifo: &File) -> Result<()> {
    send(fifo, QUIT, &[])
}

fn send(mut fifo: &File, command: u32, payload: &[u8]) -> Result<()> {
    let size = (HEADER_BYTES + payload.len()) as u32;
    fifo.write_all(&[&command.to_le_bytes(), &size.to_le_bytes(), payload].concat())
        .context("cannot reach the recorder")
}
