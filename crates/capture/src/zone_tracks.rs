//! The capture's tracks of zones, as they are drawn and exported.

use std::ops::Range;

use oascope_metrics::Context;

use crate::capture::Capture;
use crate::counters::fold::{Buckets, Key};
use crate::counters::group::Extent;
use crate::error::{CaptureError, Result};
use crate::window::Window;
use crate::zones::{TrackRole, Zone, ZoneKind, ZoneList, ZoneName, ZoneTrack};

impl Capture {
    /// Those that hold a zone, in the order of display.
    pub fn zone_tracks(&self) -> Result<Vec<ZoneTrack>> {
        let (info, work) = (self.info(), self.work()?);
        let is_known = |context: &Context| *context != Context::Unknown;
        let has_contexts = info.context_ids_recycled || info.contexts.iter().any(is_known);
        // A table's contexts are its kernels, where it has any.
        let are_kernels = work.are_flat() && !work.sorted().is_empty();
        let contexts =
            (has_contexts && !are_kernels).then(|| ZoneTrack::single(TrackRole::Contexts));
        let mut tracks: Vec<_> = self.notes.tracks().chain(contexts).chain(work.tracks()).collect();
        tracks.sort_by_key(|track| track.role);
        Ok(tracks)
    }

    /// The zones of a track that touch the window's range. With `pixels`, those narrower than one are merged.
    pub fn zones(
        &self,
        track_id: &str,
        window: &Window,
        pixels: Option<usize>,
    ) -> Result<ZoneList> {
        let shown_ns =
            window.to_ns.unwrap_or(self.info().duration_ns).saturating_sub(window.from_ns);
        let pixel_ns = pixels.map_or(0, |pixels| (shown_ns / pixels.max(1) as u64).max(1));
        let is = |role| track_id == ZoneTrack::single(role).id;
        if is(TrackRole::Contexts) {
            return self.context_zones(window, pixels, pixel_ns);
        }
        let is_note = is(TrackRole::Gaps) || is(TrackRole::Markers);
        match (if is_note { &self.notes } else { self.work()? }).list(
            track_id,
            window.time_ns(),
            pixel_ns,
        ) {
            None if !is_note => Err(CaptureError::UnknownTrack { id: track_id.to_owned() }),
            list => Ok(list.unwrap_or_default()),
        }
    }

    /// The parts of the window's range for which data is missing.
    pub fn gaps(&self, window: &Window) -> Vec<Range<u64>> {
        let Range { start: from_ns, end: to_ns } = window.time_ns();
        let gaps = self.notes.list(&ZoneTrack::single(TrackRole::Gaps).id, from_ns..to_ns, 0);
        let gaps = gaps.into_iter().flat_map(|list| list.zones);
        gaps.map(|gap| gap.start_ns.max(from_ns)..gap.end_ns.min(to_ns)).collect()
    }

    /// Contexts stay in the index of the reports, where filtering needs them. Where there are more spans than pixels,
    /// each pixel shows the context that ran longest in it.
    fn context_zones(
        &self,
        window: &Window,
        pixels: Option<usize>,
        pixel_ns: u64,
    ) -> Result<ZoneList> {
        let mut window = Window { within: None, ..window.clone() };
        let end_ns = window.to_ns.unwrap_or(self.info().duration_ns);
        let merged = self.fold(
            &window,
            Key::Pixel(Buckets::between(window.from_ns, end_ns, pixels.unwrap_or(1))),
        )?;
        let (mut extents, mut all) = (Vec::<Extent>::new(), Extent::default());
        self.for_each_group(&merged, |group| extents.push(group.totals.extent))?;
        extents.iter().for_each(|extent| all.add(extent));

        let is_exact = pixels.is_none_or(|pixels| all.last_span - all.first_span < pixels as u64);
        if is_exact && all.intervals > 0 {
            (extents, window.from_ns) = (Vec::new(), merged.rate.ns(all.start));
            self.for_each_group(&self.fold(&window, Key::Span)?, |group| {
                extents.push(group.totals.extent)
            })?;
        }
        let mut zones: Vec<(Zone, Context)> = Vec::new();
        for extent in extents.iter().filter(|extent| extent.context != Context::Unknown) {
            let time_ns = merged.time_ns(extent);
            match zones.last_mut().filter(|last| !is_exact && last.1 == extent.context) {
                Some((last, _)) if time_ns.start.saturating_sub(last.end_ns) < pixel_ns => {
                    last.end_ns = last.end_ns.max(time_ns.end);
                }
                _ => zones.push((Zone::during(time_ns), extent.context)),
            }
        }
        Ok(ZoneList::named(zones, |&context| {
            let key = match context {
                Context::Id(_) if self.info().context_ids_recycled => String::new(),
                Context::Id(id) => id.to_string(),
                _ => "idle".to_owned(),
            };
            let title = self.context_title(context).unwrap_or_default();
            let process = self.context_owner(context).cloned();
            ZoneName { process, ..ZoneName::new(ZoneKind::Context, &title, &key) }
        }))
    }
}
