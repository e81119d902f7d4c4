use oascope_analysis::Settings;
use oascope_capture::{Capture, Disclosure, Grouping, Selection, TrackRole, Window, ZoneTrack};

use crate::chart::{Chart, ChartStyle};
use crate::error::Result;
use crate::progress::{Meter, covered};
use crate::rows::RowOptions;

/// What to export. A format reads only the fields that mean something to it.
#[derive(Clone, Default)]
pub struct ExportOptions<'a> {
    pub window: Window,
    /// Those of one inner list share a track of a timeline. With none, a chart shows a usual few, and data has all.
    pub counters: Vec<Vec<String>>,
    /// Unless given, each interval is a row, and a trace that would be too large to open is summed into buckets.
    pub grouping: Option<Grouping>,
    pub stats: bool,
    pub absolute_time: bool,
    pub chart: Chart,
    pub style: ChartStyle,
    /// For findings and the roofline.
    pub analysis: Settings,
    /// `mono`, `mono_raw` or `boot`, for a trace of a recording that does not name its CPU clock.
    pub cpu_clock: Option<String>,
    /// The time and text of markers to show beside those that were recorded.
    pub markers: Vec<(u64, String)>,
    pub disclosure: Disclosure,
    pub progress: Meter<'a>,
}

impl ExportOptions<'_> {
    pub(crate) fn selection(&self, capture: &Capture) -> Result<Selection> {
        let selection = capture.select(&self.counters.concat())?;
        if !self.counters.is_empty() {
            return Ok(selection);
        }
        let grouping = self.grouping.unwrap_or_default();
        let selection = match self.disclosure {
            Disclosure::ProgramOnly => capture.without_bystanders(&selection),
            Disclosure::Everything => selection,
        };
        Ok(capture.fit(selection, &self.window, grouping))
    }

    /// The recorded and the added markers in the window, in order of time.
    pub(crate) fn all_markers(&self, capture: &Capture) -> Result<Vec<(u64, String)>> {
        let recorded =
            capture.zones(&ZoneTrack::single(TrackRole::Markers).id, &self.window, None)?;
        let recorded = recorded.iter().map(|(zone, name)| (zone.start_ns, name.name.clone()));
        let range = covered(capture, &self.window);
        let all = recorded.chain(self.markers.iter().cloned());
        let mut markers: Vec<_> = all.filter(|(time_ns, _)| range.contains(time_ns)).collect();
        markers.sort_by_key(|marker| marker.0);
        Ok(markers)
    }

    pub(crate) fn rows(&self) -> RowOptions<'_> {
        RowOptions {
            window: self.window.clone(),
            grouping: self.grouping.unwrap_or(Grouping::Report),
            stats: self.stats,
            absolute_time: self.absolute_time,
            progress: self.progress,
        }
    }
}
