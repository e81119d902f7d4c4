//! Judges a window a moment at a time.
//!
//! A frame whose passes each meet a different limit meets none on average, so a window's totals are not enough. The
//! findings, their legend and the lane are all sums over these moments, which is why they agree.

use std::collections::HashMap;

use oascope_capture::{Context, Grouping, Query, Row, Selection, Window};

use crate::reading::{Limit, Reading, Verdict};
use crate::{Analyzer, Error};

/// A verdict on less time than this says more about one draw call than about the workload.
const MIN_MOMENT_NS: u64 = 250_000;
/// In a window of more, each row of a table takes the verdict on its kernel as a whole.
const MAX_JUDGED_ROWS: u64 = 16_384;

/// What the rules say of one row.
pub(crate) struct Judged<'a> {
    pub reading: Reading<'a>,
    pub verdicts: Vec<Verdict<'a>>,
    /// What the time that is not idle goes to.
    pub limit: Option<Limit<'a>>,
    pub idle_share: f64,
    pub has_work: bool,
}

impl Analyzer<'_> {
    pub(crate) fn judged(&self, row: &Row) -> Judged<'_> {
        let reading = self.read(row);
        let verdicts = reading.verdicts();
        let (limit, idle_share) = (reading.limit(&verdicts), reading.idle_share());
        Judged { has_work: !reading.too_little_work(), reading, verdicts, limit, idle_share }
    }

    /// Moments last `least_ns`, or the shortest time that can be judged if that is more. A kernel's row is one moment.
    pub(crate) fn each_moment<'a>(
        &'a self,
        window: &Window,
        least_ns: u64,
        mut visit: impl FnMut(&Row, &Judged<'a>),
    ) -> Result<(), Error> {
        if self.is_of_kernels() {
            return self.each_dispatch(window, visit);
        }
        let grouping = match self.moment_ns() {
            moment_ns if least_ns <= moment_ns && self.capture.info().table.is_some() => {
                Grouping::Report
            }
            moment_ns => Grouping::Every(least_ns.max(moment_ns)),
        };
        self.each_row(&self.inputs.selection, window, grouping, |row| visit(row, &self.judged(row)))
    }

    /// A dispatch that is too brief to judge takes the verdict on all of its kernel's in the window.
    fn each_dispatch<'a>(
        &'a self,
        window: &Window,
        mut visit: impl FnMut(&Row, &Judged<'a>),
    ) -> Result<(), Error> {
        let (mut kernels, mut row_count) = (HashMap::<Context, _>::new(), 0);
        self.each_row(&self.inputs.selection, window, Grouping::Context, |row| {
            kernels.insert(row.context, self.judged(row));
            row_count += row.intervals;
        })?;
        let (judges_rows, none) = (row_count <= MAX_JUDGED_ROWS, self.capture.select_none());
        let selection = if judges_rows { &self.inputs.selection } else { &none };
        self.each_row(selection, window, Grouping::Report, |row| {
            let own = judges_rows.then(|| self.judged(row)).filter(|own| own.has_work);
            own.as_ref().or(kernels.get(&row.context)).inspect(|judged| visit(row, judged));
        })
    }

    pub(crate) fn each_row(
        &self,
        selection: &Selection,
        window: &Window,
        grouping: Grouping,
        mut visit: impl FnMut(&Row),
    ) -> Result<(), Error> {
        self.capture.rows(&Query::new(selection, window, grouping), |row| {
            visit(row);
            Ok(())
        })?;
        Ok(())
    }

    /// Cuts a window into `count` equal parts, and gives a stretch of `moments` from each. `None` where that would leave
    /// nothing out, and for kernels, whose lengths differ too much to sample.
    pub(crate) fn sample(&self, window: &Window, count: u64, moments: u64) -> Option<Vec<Window>> {
        /// Places stretches unevenly, so that they do not keep step with frames.
        const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

        let stretch_ns = self.moment_ns().saturating_mul(moments);
        let part_ns = self.length_ns(window) / count;
        let stretch = |index: u64| {
            let delay_ns = (index as f64 * GOLDEN_RATIO).fract() * (part_ns - stretch_ns) as f64;
            let from_ns = window.from_ns + index * part_ns + delay_ns as u64;
            window.during(from_ns, from_ns + stretch_ns)
        };
        (part_ns > stretch_ns && !self.is_of_kernels()).then(|| (0..count).map(stretch).collect())
    }

    /// The shortest stretch that is judged by itself.
    pub(crate) fn moment_ns(&self) -> u64 {
        let info = self.capture.info();
        let usual_ns = info.period_ns.unwrap_or(info.duration_ns / info.reports.max(1));
        usual_ns.max(if info.table.is_some() { 1 } else { MIN_MOMENT_NS })
    }

    pub(crate) fn length_ns(&self, window: &Window) -> u64 {
        let end_ns = self.capture.info().duration_ns;
        window.to_ns.map_or(end_ns, |to_ns| to_ns.min(end_ns)).saturating_sub(window.from_ns)
    }

    pub(crate) fn is_of_kernels(&self) -> bool {
        self.capture.info().table.as_ref().is_some_and(|table| table.is_of_kernels)
    }
}
