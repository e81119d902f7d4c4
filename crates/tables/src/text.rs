//! From a file to its text, within the limits of size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::TableError;
use crate::lines::lines;
use crate::records::MAX_ROW_BYTES;

const MAX_FILE_BYTES: u64 = 2 << 30;

const SNIFFED_BYTES: usize = 512;

pub(crate) fn decode_lines(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, TableError> {
    let text = decode(bytes);
    if lines(&text).any(|line| line.len() > MAX_ROW_BYTES) {
        return Err(TableError::TooLarge { limit: "16 MiB in one line" });
    }
    Ok(text)
}

fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads a file, unless its first bytes or its size already rule it out.
pub(crate) fn read_bounded(path: &Path) -> Result<Vec<u8>, TableError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(SNIFFED_BYTES as u64).read_to_end(&mut bytes)?;
    if decode(&bytes).contains("\0\0") {
        return Err(TableError::NotATable);
    }
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(TableError::TooLarge { limit: "2 GiB" });
    }
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
