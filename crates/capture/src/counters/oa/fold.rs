//! Answers a query from the index where a node lies wholly in one group, and from the reports elsewhere.
//!
//! The nodes that a window touches are cut into jobs, which run on all cores. A group is emitted exactly once and in
//! order, although it can reach over several jobs. So a job emits only the groups that begin and end in it, and hands
//! its first and last to the calling thread, which joins neighbours that have one key:
//!
//! ```text
//! job 1            job 2    job 3
//! [ A | B  C | D ] [ D ]    [ D | E | F ]
//!   ^ first    ^ last
//! B, C and E are emitted by their jobs. A, the three parts of D, and F are emitted by the caller.
//! ```

use oascope_metrics::{Columns, Simd};

use super::batch::Batch;
use super::index::{Node, Place};
use super::recording::Recording;
use super::scan::Scan;
use super::walk::Interval;
use crate::counters::fold::{Fold, Key, Overlap};
use crate::counters::group::Group;
use crate::counters::row::Row;
use crate::counters::selection::Selection;
use crate::error::Result;
use crate::parallel::{in_order, worker_count};

const MIN_LARGE_JOBS: usize = 32;
const MAX_NARROW_COUNTERS: usize = 8;

/// What one job found. Its first and last group may go on in other jobs, so they are not yet emitted.
#[derive(Default)]
struct Piece<P> {
    first: Option<Group>,
    middle: Option<P>,
    last: Option<Group>,
}

impl<P: Default> Piece<P> {
    fn group(
        &mut self,
        key: u64,
        new: impl Fn() -> Group,
        emit: &dyn Fn(&mut P, Group),
    ) -> &mut Group {
        if let Some(done) = self.last.take_if(|group| group.key != key) {
            match self.first {
                None => self.first = Some(done),
                Some(_) => emit(self.middle.get_or_insert_default(), done),
            }
        }
        self.last.get_or_insert_with(|| Group { key, ..new() })
    }
}

impl Recording {
    pub fn fold_groups<P: Default + Send>(
        &self,
        fold: &Fold,
        emit: &(dyn Fn(&mut P, Group) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        let columns = self.indexed_columns(fold);
        let whole_key = |node: &Node| {
            let usable =
                columns.is_some() && !node.inexact && fold.overlap(&node.extent) == Overlap::All;
            fold.key_of(&node.extent).filter(|_| usable)
        };
        let jobs_at = |level| self.jobs(fold, level, |node| whole_key(node).is_some());
        let (jobs, partial_jobs) = match fold.key {
            // A picture has few groups however many reports it covers, so its jobs can be as large as keeps all busy.
            Key::Pixel(_) => match jobs_at(3)? {
                (jobs, _) if jobs.len() < MIN_LARGE_JOBS => jobs_at(2)?,
                large => large,
            },
            _ => jobs_at(1)?,
        };
        let counter_count = fold.extremes().map_or(0, |selection| selection.numbers.len());
        let new_group = || self.new_group(counter_count);

        let work = |(scan, batch): &mut (Scan, Batch), job: usize| {
            let mut piece = Piece::<P>::default();
            self.descend(jobs[job].clone(), &mut |node| {
                if fold.overlap(&node.extent) == Overlap::None {
                    return Ok(false);
                }
                if let Some((key, columns)) = whole_key(node).zip(columns.as_deref()) {
                    node.add_to(piece.group(key, new_group, emit), columns);
                    return Ok(false);
                }
                if node.level == 0 {
                    self.scan(node, fold, scan)?;
                    batch.for_each(&scan.buffer.bytes, &scan.intervals, |batch, chunk| {
                        let mut start = 0;
                        while start < chunk.intervals.len() {
                            let (key, count) = leading_run(fold, &chunk.intervals[start..]);
                            let group = piece.group(key, new_group, emit);
                            batch.add_to(group, chunk, start..start + count);
                            start += count;
                        }
                    });
                }
                Ok(true)
            })?;
            Ok(piece)
        };

        let mut open: Option<Group> = None;
        let mut close = |group: Option<Group>, then: Option<P>| {
            let mut part = None;
            group.into_iter().for_each(|group| emit(part.get_or_insert_default(), group));
            part.into_iter().chain(then).try_for_each(&mut *consume)
        };
        // Starting threads costs more than the two scans at the edges of a window.
        let threads = worker_count(partial_jobs.saturating_sub(1));
        let workers =
            (0..threads).map(|_| (Scan::default(), Batch::new(&self.stream, fold.extremes())));
        in_order(workers.collect(), jobs.len(), work, |mut piece| {
            for (is_last, group) in [(false, piece.first), (true, piece.last)] {
                let Some(group) = group else { continue };
                match &mut open {
                    Some(open) if open.key == group.key && !(is_last && piece.middle.is_some()) => {
                        open.add(&group);
                    }
                    _ => close(open.replace(group), piece.middle.take_if(|_| is_last))?,
                }
            }
            Ok(())
        })?;
        close(open, None)
    }

    /// A row for each interval, straight from the columns.
    pub fn fold_intervals<P: Default + Send>(
        &self,
        fold: &Fold,
        selection: &Selection,
        emit: &(dyn Fn(&mut P, &mut Row) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        // The text of one block's wide rows stays in the cache.
        let job_level = if selection.counters().len() > MAX_NARROW_COUNTERS { 0 } else { 1 };
        let (jobs, _) = self.jobs(fold, job_level, |_| false)?;
        let work = |(scan, batch, maxima): &mut (Scan, Batch, Vec<Option<Columns>>), job: usize| {
            let mut part = P::default();
            self.descend(jobs[job].clone(), &mut |node| {
                let wanted = fold.overlap(&node.extent) != Overlap::None;
                if wanted && node.level == 0 {
                    self.scan(node, fold, scan)?;
                    batch.for_each(&scan.buffer.bytes, &scan.intervals, |batch, chunk| {
                        let set = usize::from(chunk.intervals[0].set);
                        let maxima = maxima[set].get_or_insert_with(|| {
                            Columns::new(&selection.programs.maxima[set], Simd::best())
                        });
                        self.rows_of(batch, chunk, selection, maxima, &mut |row| {
                            emit(&mut part, row)
                        });
                    });
                }
                Ok(wanted)
            })?;
            Ok(part)
        };
        let workers = (0..worker_count(jobs.len())).map(|_| {
            let maxima = vec![None; self.stream.set_count];
            (Scan::default(), Batch::new(&self.stream, Some(selection)), maxima)
        });
        in_order(workers.collect(), jobs.len(), work, consume)
    }

    /// For each counter whose extremes are wanted, its place in the index. `None` if the index lacks one.
    /// Those that rest on samples have no place, and need none.
    fn indexed_columns(&self, fold: &Fold) -> Option<Vec<Option<usize>>> {
        let Some(selection) = fold.extremes() else { return Some(Vec::new()) };
        let columns = selection.counters().iter().enumerate().map(|(position, counter)| {
            let mut indexed = self.indexed.counters().iter();
            match selection.rests_on_samples(position) {
                true => Some(None),
                false => indexed.position(|one| one.symbol == counter.symbol).map(Some),
            }
        });
        columns.collect()
    }

    /// The nodes to work on, in order, and how many of them cannot be taken whole.
    pub(super) fn jobs(
        &self,
        fold: &Fold,
        job_level: usize,
        is_whole: impl Fn(&Node) -> bool,
    ) -> Result<(Vec<Place>, usize)> {
        let (mut jobs, mut partial) = (Vec::new(), 0);
        self.descend_all(&mut |node| {
            let (wanted, whole) = (fold.overlap(&node.extent) != Overlap::None, is_whole(node));
            let is_job = wanted && (whole || node.level <= job_level);
            if is_job {
                jobs.push(node.place());
                partial += usize::from(!whole);
            }
            Ok(wanted && !is_job)
        })?;
        Ok((jobs, partial))
    }
}

/// The key of the first interval, and how many in a row have it.
fn leading_run(fold: &Fold, intervals: &[Interval]) -> (u64, usize) {
    let key_of = |one: &Interval| fold.key_of(&one.extent()).unwrap_or(0);
    let (first, key) = (&intervals[0], key_of(&intervals[0]));
    let end = match fold.key {
        Key::Total => None,
        Key::Span => intervals.iter().position(|one| one.span != first.span),
        _ => intervals.iter().position(|one| key_of(one) != key),
    };
    (key, end.unwrap_or(intervals.len()))
}
