//! Keeps indexes between runs: a folder for each, with a file for each level and a summary. All of it is disposable.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::node::Shape;
use super::store::Store;
use super::tree::{Index, LEVELS, Tail};
use crate::counters::oa::stream::{BLOCK_BYTES, Stream};
use crate::counters::oa::walk::{Cursor, Event};
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::format::ContextWord;
use crate::options::Progress;

/// Raise it with any change to what an index holds or to how reports are read.
const LAYOUT_VERSION: u32 = 3;
const MAX_CACHE_BYTES: u64 = 2 << 30;
const MAX_CACHED_INDEXES: usize = 256;
const SUMMARY: &str = "summary";

/// The start of the summary. The tail's row, the events and a checksum follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SummaryHead {
    blocks: u64,
    intervals: u64,
    tail_intervals: u64,
    end: Cursor,
}

pub struct Cache {
    root: PathBuf,
    folder: PathBuf,
    /// Of everything that the index follows from.
    fingerprint: u64,
}

impl Cache {
    pub fn new(cache_folder: &Path, stream: &Stream, indexed: &Selection) -> io::Result<Cache> {
        let mut hasher = Xxh3::new();
        (fs::canonicalize(&stream.path)?, indexed.numbers.len()).hash(&mut hasher);
        let root = cache_folder.join("index");
        let folder = root.join(format!("{:016x}", hasher.finish()));

        (LAYOUT_VERSION, env!("CARGO_PKG_VERSION"), BLOCK_BYTES).hash(&mut hasher);
        (stream.length, stream.metadata.modified().ok()).hash(&mut hasher);
        // Copying a file over another can keep its length and its time of modification, but not these.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            let file = &stream.metadata;
            (file.ino(), file.ctime(), file.ctime_nsec()).hash(&mut hasher);
        }
        (stream.platform.name, stream.format, stream.rate.0, stream.longest_interval_ticks)
            .hash(&mut hasher);
        (&indexed.numbers, &indexed.programs.values, &indexed.derived).hash(&mut hasher);
        indexed.counters().iter().for_each(|counter| counter.as_rate.hash(&mut hasher));
        Ok(Cache { root, folder, fingerprint: hasher.finish() })
    }

    /// `None` if it is absent, stale or damaged. Rows are checked later, as they are read.
    pub fn load(&self, stream: &Stream, indexed: &Selection) -> Option<Index> {
        let bytes = fs::read(self.folder.join(SUMMARY)).ok()?;
        let (bytes, checksum) = bytes.split_last_chunk()?;
        if u64::from_ne_bytes(*checksum) != xxh3_64(bytes) ^ self.fingerprint {
            return None;
        }
        let words: Vec<u64> =
            bytes.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word)).collect();
        let shape = Shape::new(stream, indexed, self.fingerprint);
        let (head, rest) = words.split_at_checked(size_of::<SummaryHead>() / 8)?;
        let head: SummaryHead = bytemuck::cast_slice(head)[0];
        let (row, events) = rest.split_at_checked(shape.row_words())?;
        let level =
            |level: usize| File::open(self.folder.join(level.to_string())).map(Store::in_file);
        let mut index = Index::new(shape, (0..LEVELS).map(level).collect::<Result<_, _>>().ok()?);
        (index.sealed.blocks, index.sealed.intervals) = (head.blocks, head.intervals);
        index.tail = Tail { row: row.to_vec(), intervals: head.tail_intervals, cursor: head.end };
        index.events = events.as_chunks().0.iter().map(event_from_words).collect();
        // Eviction goes by this time. A cache that cannot be touched is still worth reading.
        File::open(&self.folder).and_then(|folder| folder.set_modified(SystemTime::now())).ok();
        Some(index)
    }

    /// Builds an index on disk. Unless it is to be kept, its files vanish with it.
    pub fn build(
        &self,
        stream: &Stream,
        indexed: &Selection,
        keep: bool,
        progress: Option<&Progress>,
    ) -> Result<Index> {
        let prepare = || {
            let draft = private_folder_in(&self.root)?;
            let mut options = File::options();
            options.read(true).append(true).create_new(true);
            let level = |level: usize| {
                options.open(draft.path().join(level.to_string())).map(Store::in_file)
            };
            io::Result::Ok(((0..LEVELS).map(level).collect::<io::Result<_>>()?, draft))
        };
        let (levels, draft) = prepare().map_err(CaptureError::Index)?;
        let mut index = Index::new(Shape::new(stream, indexed, self.fingerprint), levels);
        index.extend(stream, indexed, progress)?;
        if keep {
            // The open files serve this run even if they cannot be kept for the next.
            self.publish(&index, draft.path()).ok();
        }
        Ok(index)
    }

    fn publish(&self, index: &Index, draft: &Path) -> io::Result<()> {
        let head = SummaryHead {
            blocks: index.sealed.blocks,
            intervals: index.sealed.intervals,
            tail_intervals: index.tail.intervals,
            end: index.tail.cursor,
        };
        let mut words: Vec<u64> = bytemuck::cast_slice(&[head]).to_vec();
        words.extend(&index.tail.row);
        words.extend(index.events.iter().flat_map(event_to_words));
        words.push(xxh3_64(bytemuck::cast_slice(&words)) ^ self.fingerprint);
        fs::write(draft.join(SUMMARY), bytemuck::cast_slice(&words))?;
        fs::remove_dir_all(&self.folder).ok();
        fs::rename(draft, &self.folder)?;
        evict(&self.root, MAX_CACHE_BYTES)
    }
}

/// An index holds the sums of a capture that other users may have no right to read.
fn private_folder_in(root: &Path) -> io::Result<tempfile::TempDir> {
    let (mut parents, mut folder) = (fs::DirBuilder::new(), tempfile::Builder::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
        parents.mode(0o700);
        folder.permissions(fs::Permissions::from_mode(0o700));
    }
    parents.recursive(true).create(root)?;
    folder.tempdir_in(root)
}

/// Removes the indexes that were used longest ago until the rest fit. The newest always stays.
fn evict(root: &Path, max_bytes: u64) -> io::Result<()> {
    let mut indexes = Vec::new();
    for entry in fs::read_dir(root)?.flatten() {
        let Ok(files) = fs::read_dir(entry.path()) else { continue };
        let bytes: u64 =
            files.flatten().flat_map(|file| file.metadata()).map(|file| file.len()).sum();
        indexes.push((entry.metadata()?.modified()?, bytes, entry.path()));
    }
    indexes.sort();
    let mut total = 0;
    for (newer, (_, bytes, path)) in indexes.into_iter().rev().enumerate() {
        total += bytes;
        if newer > 0 && (total > max_bytes || newer >= MAX_CACHED_INDEXES) {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}

fn event_to_words(event: &Event) -> [u64; 4] {
    match *event {
        Event::FirstReport { timestamp } => [0, timestamp, 0, 0],
        Event::Gap { start, end } => [1, start, end, 0],
        Event::TimeRanBackwards { ticks } => [2, ticks, 0, 0],
        Event::Correlation { cpu_ns, cs_ticks, ticks: None } => [3, cpu_ns, cs_ticks, 0],
        Event::Correlation { cpu_ns, cs_ticks, ticks: Some(ticks) } => [4, cpu_ns, cs_ticks, ticks],
        Event::Record { kind, offset } => [5, kind.into(), offset, 0],
        Event::TooLong { start, end } => [6, start, end, 0],
        Event::Context(context) => [7, ContextWord::from(context).0, 0, 0],
    }
}

fn event_from_words(&[kind, a, b, c]: &[u64; 4]) -> Event {
    match kind {
        0 => Event::FirstReport { timestamp: a },
        1 => Event::Gap { start: a, end: b },
        2 => Event::TimeRanBackwards { ticks: a },
        3 | 4 => Event::Correlation { cpu_ns: a, cs_ticks: b, ticks: (kind == 4).then_some(c) },
        5 => Event::Record { kind: a as u32, offset: b },
        6 => Event::TooLong { start: a, end: b },
        _ => Event::Context(ContextWord(a).into()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_indexes_used_longest_ago_go_first() {
        let root = tempfile::tempdir().unwrap();
        for (name, used_s) in [("old", 1), ("newest", 3), ("newer", 2)] {
            let folder = root.path().join(name);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("0"), [0; 100]).unwrap();
            let used = SystemTime::UNIX_EPOCH + Duration::from_secs(used_s);
            File::open(folder).unwrap().set_modified(used).unwrap();
        }
        let left = || ["old", "newer", "newest"].map(|name| root.path().join(name).exists());
        evict(root.path(), 250).unwrap();
        assert_eq!(left(), [false, true, true]);
        evict(root.path(), 10).unwrap();
        assert_eq!(left(), [false, false, true]);
    }
}
