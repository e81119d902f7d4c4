//! A file of raw OA reports, read in blocks and never held whole.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use oascope_metrics::{MetricSet, TickRate};

use super::clock::Clock;
use super::equations::Equations;
use super::index::{Cache, Index, Node, Place};
use super::stream::{self, Stream};
use super::walk::Event;
use crate::counters::list::Counters;
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::format::{Header, Preamble, read_preamble};
use crate::options::{IndexedExtremes, OpenOptions, Progress};

/// A smaller file is indexed in less time than a cached index takes to store.
const MIN_CACHED_BYTES: u64 = 4 << 20;

pub(crate) struct Recording {
    /// Those that follow from the reports alone.
    pub counters: Arc<Counters>,
    pub equations: Equations,
    pub(super) preamble: Preamble,
    pub stream: Stream,
    pub(super) growing: bool,
    /// The counters whose extremes the index holds.
    pub(super) indexed: Selection,
    /// Written only to replace a damaged index by its rebuilt twin.
    index: RwLock<Index>,
    cache_folder: Option<PathBuf>,
    clock: OnceLock<Clock>,
}

impl Recording {
    /// `None` if the file is no recording.
    pub fn open(path: &Path, options: &OpenOptions) -> Result<Option<Recording>> {
        let (file, numbering) = stream::open(path)?;
        let Some(numbering) = numbering else { return Ok(None) };
        let preamble = read_preamble(&file, path, numbering, options)?;
        let stream = Stream::new(file, path, &preamble)?;
        let (equations, counters) = Equations::new(&preamble.header, options)?;
        let counters = Arc::new(counters);
        let select = |depth| {
            let chosen = match depth {
                IndexedExtremes::None => Vec::new(),
                IndexedExtremes::Measured => counters.choose_measured(),
                IndexedExtremes::All => counters.choose_all(),
            };
            Selection::new(&counters, chosen, &equations.programs)
        };
        let default_folder = || dirs::cache_dir().map(|folder| folder.join("oascope"));
        let cache_folder = options.cache_folder.clone().or_else(default_folder);
        let cache_folder =
            cache_folder.filter(|_| options.growing || stream.length >= MIN_CACHED_BYTES);

        let wanted = options.indexed_extremes;
        let deeper = (wanted == IndexedExtremes::None).then_some(IndexedExtremes::Measured);
        let cached = [wanted].into_iter().chain(deeper).find_map(|depth| {
            let (folder, indexed) =
                (cache_folder.as_ref().filter(|_| !options.growing)?, select(depth));
            Some((Cache::new(folder, &stream, &indexed).ok()?.load(&stream, &indexed)?, indexed))
        });
        let needs_building = cached.is_none();
        let (index, indexed) = cached.unwrap_or_else(|| {
            let indexed = select(wanted);
            (Index::in_memory(&stream, &indexed), indexed)
        });
        let mut recording = Recording {
            counters,
            equations,
            preamble,
            stream,
            growing: options.growing,
            indexed,
            index: RwLock::new(index),
            cache_folder,
            clock: OnceLock::new(),
        };
        if needs_building {
            recording.index = RwLock::new(recording.build_index(options.progress.as_ref())?);
        }
        Ok(Some(recording))
    }

    pub fn refresh(&mut self) -> Result<bool> {
        if !self.growing || !self.stream.grow()? {
            return Ok(false);
        }
        self.clock.take();
        let index = self.index.get_mut().unwrap_or_else(PoisonError::into_inner);
        match index.extend(&self.stream, &self.indexed, None) {
            Err(CaptureError::Index(_)) => self.index = RwLock::new(self.build_index(None)?),
            other => other?,
        }
        Ok(true)
    }

    pub fn header(&self) -> &Header {
        &self.preamble.header
    }

    pub fn sets(&self) -> &[Arc<MetricSet>] {
        &self.header().sets
    }

    pub fn rate(&self) -> TickRate {
        self.stream.rate
    }

    pub fn clock(&self) -> &Clock {
        self.clock.get_or_init(|| Clock::new(self.header(), self.index().events()))
    }

    /// The offset after the last whole record. `None` before the first report.
    pub fn end_of_records(&self) -> Option<u64> {
        Some(self.index().end()).filter(|end| end.reports > 0).map(|end| end.offset)
    }

    /// Where our own records of a type are, among some offsets.
    pub fn records(&self, wanted: u32, offsets: &Range<u64>) -> Vec<u64> {
        let offset = |event: &Event| match *event {
            Event::Record { kind, offset } if kind == wanted && offsets.contains(&offset) => {
                Some(offset)
            }
            _ => None,
        };
        self.index().events().iter().filter_map(offset).collect()
    }

    /// Visits the nodes at `place`, and the children of those for which `visit` returns true.
    pub(super) fn descend(
        &self,
        place: Place,
        visit: &mut dyn FnMut(&Node) -> Result<bool>,
    ) -> Result<()> {
        let mut rows = self.index().read(&place);
        if rows.is_err() {
            // An index follows from the file alone, so a query can go on in the rebuilt one.
            let mut index = self.index.write().unwrap_or_else(PoisonError::into_inner);
            if index.read(&place).is_err() {
                *index = self.build_index(None)?;
            }
            rows = index.read(&place);
        }
        for node in rows.map_err(CaptureError::Index)?.nodes() {
            if visit(&node)? && node.level > 0 {
                self.descend(node.children(), visit)?;
            }
        }
        Ok(())
    }

    /// [`Recording::descend`] over the whole file, in order.
    pub(super) fn descend_all(&self, visit: &mut dyn FnMut(&Node) -> Result<bool>) -> Result<()> {
        self.stream.check_unchanged(self.growing)?;
        let roots = self.index().roots();
        roots.into_iter().try_for_each(|place| self.descend(place, visit))
    }

    pub(super) fn index(&self) -> RwLockReadGuard<'_, Index> {
        self.index.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// In the cache folder, or in memory where that cannot be written.
    fn build_index(&self, progress: Option<&Progress>) -> Result<Index> {
        let (stream, indexed) = (&self.stream, &self.indexed);
        let on_disk = self.cache_folder.as_ref().map(|folder| {
            let cache = Cache::new(folder, stream, indexed).map_err(CaptureError::Index)?;
            cache.build(stream, indexed, !self.growing, progress)
        });
        match on_disk {
            Some(Err(CaptureError::Index(_))) | None => {
                let mut index = Index::in_memory(stream, indexed);
                index.extend(stream, indexed, progress)?;
                Ok(index)
            }
            Some(result) => result,
        }
    }
}
