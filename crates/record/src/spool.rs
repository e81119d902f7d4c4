//! Gathers a capture's records into large writes, which can go past the page cache.
//!
//! A fast recording otherwise spends most of its time in the kernel, on pages that nobody reads, and pushes the
//! profiled program's files out of memory. Direct I/O takes only whole pages from aligned memory, so the buffer always
//! starts where a page of the file does.

use std::io::{self, Write};

use crate::sink::Sink;

const PAGE_BYTES: usize = 4096;
const CAPACITY_BYTES: usize = 1 << 20;

pub(crate) struct Spool {
    pub sink: Sink,
    /// Goes false by itself where the file cannot be written that way.
    pub is_direct: bool,
    memory: Vec<u8>,
    /// Where the buffer is in `memory`.
    start: usize,
    /// The file has the buffer up to here.
    written: usize,
    filled: usize,
}

impl Spool {
    pub fn new(sink: Sink) -> Spool {
        let memory = vec![0; CAPACITY_BYTES + PAGE_BYTES];
        let address = memory.as_ptr().addr();
        let start = address.next_multiple_of(PAGE_BYTES) - address;
        Spool { sink, is_direct: false, memory, start, written: 0, filled: 0 }
    }

    pub fn unwritten_bytes(&self) -> usize {
        self.filled - self.written
    }

    /// Like `flush`, for when more is about to come. While whole pages flow, it may keep the part of one after them.
    pub fn pass_on(&mut self) -> io::Result<()> {
        if self.write_pages_directly()? { Ok(()) } else { self.write_the_rest() }
    }

    /// False if none was written.
    fn write_pages_directly(&mut self) -> io::Result<bool> {
        let pages = &self.memory[self.start..][..self.filled - self.filled % PAGE_BYTES];
        if !self.is_direct || pages.is_empty() || self.sink.has_old_contents() {
            return Ok(false);
        }
        let taken = self.sink.write_directly(pages, self.written)?;
        self.is_direct = taken == pages.len();
        self.note_written(taken.max(self.written));
        Ok(self.is_direct)
    }

    fn write_the_rest(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.memory[self.start..][self.written..self.filled])?;
        self.note_written(self.filled);
        Ok(())
    }

    fn note_written(&mut self, written: usize) {
        let done = written - written % PAGE_BYTES;
        self.memory[self.start..].copy_within(done..self.filled, 0);
        (self.written, self.filled) = (written - done, self.filled - done);
    }
}

impl Write for Spool {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.filled == CAPACITY_BYTES {
            self.pass_on()?;
        }
        let count = bytes.len().min(CAPACITY_BYTES - self.filled);
        self.memory[self.start + self.filled..][..count].copy_from_slice(&bytes[..count]);
        self.filled += count;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_pages_directly()?;
        self.write_the_rest()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_file_is_always_the_start_of_what_was_written_and_never_a_page_behind() {
        let sizes = [10, 4086, 1, 20_000, 0, 5, 3 * CAPACITY_BYTES + 7, 4089, 8192, 100];
        let all: Vec<u8> = (0..sizes.iter().sum()).map(|at: usize| (at % 251) as u8).collect();
        for direct_writes in 0..=sizes.len() {
            let file = tempfile::NamedTempFile::new().unwrap();
            let mut spool = Spool::new(Sink::new(file.reopen().unwrap()).unwrap());
            let mut given = 0;
            for (number, size) in sizes.into_iter().enumerate() {
                spool.is_direct = number < direct_writes;
                spool.write_all(&all[given..][..size]).unwrap();
                spool.pass_on().unwrap();
                given += size;
                let stored = fs::read(file.path()).unwrap();
                assert!(all[..given].starts_with(&stored));
                let may_wait = if spool.is_direct && size > 0 { PAGE_BYTES - 1 } else { 0 };
                assert!(given - stored.len() <= may_wait);
            }
            spool.flush().unwrap();
            assert!(fs::read(file.path()).unwrap() == all);
        }
    }
}
