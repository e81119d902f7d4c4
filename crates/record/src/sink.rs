//! A capture's open file, which may still hold an older one.

use std::fs::File;
use std::io::{self, Write};

pub(crate) struct Sink {
    file: File,
    /// What is written while the old contents are spared.
    held: Option<Vec<u8>>,
}

impl Sink {
    pub fn new(file: File) -> io::Result<Sink> {
        let metadata = file.metadata()?;
        Ok(Sink { file, held: (metadata.is_file() && metadata.len() > 0).then(Vec::new) })
    }

    pub fn has_old_contents(&self) -> bool {
        self.held.is_some()
    }

    pub fn replace_old_contents(&mut self) -> io::Result<()> {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.file.set_len(0)?;
        self.file.write_all(&held)
    }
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
