//! The recorder's end of a ring. It trusts nothing in the file, and does not map it, so a program that runs wild
//! costs only its own zones.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::layout::{
    CHUNK_WORDS, Kind, Loss, MAGIC, MAX_NAMES, NAME, NOTE, Name, RING_WORDS, ZONE, header,
    plain_text,
};

pub struct Reader {
    file: File,
    pub pid: u32,
    read_words: u64,
    names: Vec<String>,
    /// What the layer has to tell the user.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub kind: Kind,
    pub name: Name,
    pub queue: Name,
    pub time_ns: Range<u64>,
}

impl Reader {
    /// Takes the rings that are ready out of the folder, so that their memory is freed whichever end goes last.
    pub fn adopt_all(folder: &Path) -> Vec<Reader> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        files.filter_map(|entry| Reader::adopt(&entry.path())).collect()
    }

    fn adopt(path: &Path) -> Option<Reader> {
        let pid = path.file_name()?.to_str()?.split_once('-')?.0.parse().ok()?;
        let file = File::options().read(true).write(true).open(path).ok()?;
        // No reader is made for a ring that is not ready, since dropping one closes its ring.
        (read_word(&file, header::READY).ok()? == MAGIC && fs::remove_file(path).is_ok())
            .then(|| Reader { file, pid, read_words: 0, names: Vec::new(), notes: Vec::new() })
    }

    /// Whether the process can write no more.
    pub fn has_ended(&self) -> bool {
        self.file.try_lock().is_ok()
    }

    pub fn process_name(&self) -> &str {
        self.text(Name(0))
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.get(name.0 as usize).map_or("", String::as_str)
    }

    pub fn lost(&self, loss: Loss) -> u64 {
        read_word(&self.file, header::LOSSES + loss as usize).unwrap_or(0)
    }

    /// How many zones the layer still waits for.
    pub fn pending(&self) -> u64 {
        read_word(&self.file, header::PENDING).unwrap_or(0)
    }

    /// The zones since the last call.
    pub fn read(&mut self) -> io::Result<Vec<Zone>> {
        // A read may tear a word that is being written. Then the rest waits for the next call.
        let written =
            read_word(&self.file, header::WRITTEN)?.min(read_word(&self.file, header::WRITTEN)?);
        let count = written.saturating_sub(self.read_words);
        if count > RING_WORDS {
            return Err(ErrorKind::InvalidData.into());
        }
        let mut bytes = vec![0; count as usize * 8];
        let first = self.read_words % RING_WORDS;
        let (to_end, from_start) = bytes.split_at_mut(count.min(RING_WORDS - first) as usize * 8);
        self.file.read_exact_at(to_end, (header::WORDS as u64 + first) * 8)?;
        self.file.read_exact_at(from_start, header::WORDS as u64 * 8)?;

        let (mut zones, mut rest) = (Vec::new(), bytes.as_chunks().0);
        while let Some(record) = rest.first().and_then(|&head| rest.split_off(..length(head))) {
            zones.extend(self.decode(record).ok_or(ErrorKind::InvalidData)?);
            self.read_words += record.len() as u64;
        }
        let chunks = (self.read_words / CHUNK_WORDS) as u8;
        self.file.write_all_at(&[chunks], header::READ_CHUNKS as u64 * 8)?;
        Ok(zones)
    }

    /// `None` for what no writer sends.
    fn decode(&mut self, record: &[[u8; 8]]) -> Option<Option<Zone>> {
        let word = |at: usize| u64::from_ne_bytes(record[at]);
        let text = || plain_text(&record[1..].as_flattened()[..text_bytes(word(0))]);
        let known = self.names.len();
        let name = |shift: u32| {
            Some(Name((word(0) >> shift) as u32 & 0xff_ffff))
                .filter(|name| (name.0 as usize) < known)
        };
        match word(0) as u8 {
            ZONE => {
                let kind = *Kind::ALL.get(usize::from((word(0) >> 8) as u8))?;
                let time_ns = word(1)..word(2);
                return Some(Some(Zone { kind, name: name(16)?, queue: name(40)?, time_ns }));
            }
            NAME if known < MAX_NAMES => self.names.push(text()),
            NOTE if self.notes.len() < MAX_NAMES => self.notes.push(text()),
            _ => return None,
        }
        Some(None)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.file.write_all_at(&[1], header::CLOSED as u64 * 8);
    }
}

fn read_word(file: &File, at: usize) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.read_exact_at(&mut bytes, at as u64 * 8)?;
    Ok(u64::from_ne_bytes(bytes))
}

fn text_bytes(head: u64) -> usize {
    usize::from((head >> 16) as u16)
}

/// Of the record that starts with `head`, in words.
fn length(head: [u8; 8]) -> usize {
    let head = u64::from_ne_bytes(head);
    if head as u8 == ZONE { 3 } else { 1 + text_bytes(head).div_ceil(8) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Writer;

    fn ring() -> (Writer, Reader) {
        let folder = tempfile::tempdir().unwrap();
        let recorder = File::open(&folder).unwrap();
        recorder.lock().unwrap();
        let writer = Writer::create(folder.path(), b"game\x1b").unwrap();
        (writer, Reader::adopt_all(folder.path()).pop().unwrap())
    }

    #[test]
    fn a_full_ring_counts_what_it_drops_and_goes_on_once_it_is_read() {
        let (writer, mut reader) = ring();
        let (name, mut received) = (writer.name(b"gemm"), 0);
        for round in 0..3 {
            let starts = round * 200_000..(round + 1) * 200_000;
            starts.clone().for_each(|ns| writer.zone(Kind::Kernel, name, name, ns..ns + 1));
            assert!(!writer.is_heard());
            let zones = reader.read().unwrap();
            assert!(zones.len() > 170_000);
            assert!(zones.iter().zip(starts).all(|(zone, ns)| zone.time_ns == (ns..ns + 1)));
            received += zones.len() as u64;
        }
        assert_eq!(received + reader.lost(Loss::NoRoom), 600_000);
        assert_eq!([reader.process_name(), reader.text(name)], ["game ", "gemm"]);
        assert!(writer.is_heard() && !reader.has_ended());
        drop(reader);
        assert!(!writer.is_heard());
    }

    #[test]
    fn a_name_that_met_a_full_ring_is_sent_once_there_is_room() {
        let (writer, mut reader) = ring();
        let early = writer.name(b"early");
        while writer.is_heard() {
            writer.zone(Kind::Pass, early, early, 0..1);
        }
        let late = writer.name(b"late");
        writer.note("was busy");
        reader.read().unwrap();
        writer.zone(Kind::Pass, late, early, 1..2);
        let zones = reader.read().unwrap();
        assert_eq!(Vec::from_iter(zones.iter().map(|zone| reader.text(zone.name))), ["late"]);
        assert_eq!(reader.notes, ["was busy"]);
    }

    #[test]
    fn no_ring_is_made_in_a_folder_that_no_recorder_holds() {
        let folder = tempfile::tempdir().unwrap();
        assert!(Writer::create(folder.path(), b"orphan").is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_ring_that_is_still_being_made_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("7-1");
        for bytes in [&[][..], &[0; header::WORDS * 8]] {
            fs::write(&path, bytes).unwrap();
            assert!(Reader::adopt_all(folder.path()).is_empty());
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn endless_names_end_in_one() {
        let (writer, mut reader) = ring();
        let last = (0..70_000)
            .map(|at| writer.name(format!("Frame {at}").as_bytes()))
            .max_by_key(|name| name.0);
        let early = writer.name(b"Frame 7");
        reader.read().unwrap();
        assert_eq!(
            [reader.text(last.unwrap()), reader.text(early)],
            ["(too many names)", "Frame 7"]
        );
    }

    #[test]
    fn a_ring_that_was_written_over_is_an_error() {
        for at in [header::WRITTEN, header::WORDS] {
            let (_writer, mut reader) = ring();
            reader.file.write_all_at(&[0x7f, 0, 0, 0, 0, 0, 0, 0x7f], at as u64 * 8).unwrap();
            assert!(reader.read().is_err());
        }
    }
}
