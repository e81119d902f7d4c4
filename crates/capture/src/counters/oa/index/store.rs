//! An append-only list of words, on disk or in memory.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;

use crate::counters::oa::stream::read_at;

const FLUSH_WORDS: usize = 16 << 10;

pub struct Store {
    file: Option<File>,
    /// What is not yet in the file. With no file, everything.
    words: Vec<u64>,
}

impl Store {
    pub fn in_memory() -> Store {
        Store { file: None, words: Vec::new() }
    }

    pub fn in_file(file: File) -> Store {
        Store { file: Some(file), words: Vec::new() }
    }

    /// Call [`Store::flush`] before reading it.
    pub fn append(&mut self, words: &[u64]) -> io::Result<()> {
        self.words.extend(words);
        if self.words.len() >= FLUSH_WORDS { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Some(file) = &mut self.file {
            file.write_all(bytemuck::cast_slice(&self.words))?;
            self.words.clear();
        }
        Ok(())
    }

    pub fn read(&self, range: Range<u64>) -> io::Result<Vec<u64>> {
        let Some(file) = &self.file else {
            return Ok(self.words[range.start as usize..range.end as usize].to_vec());
        };
        let mut words = vec![0; (range.end - range.start) as usize];
        read_at(file, bytemuck::cast_slice_mut(&mut words), range.start * 8)?;
        Ok(words)
    }
}
