//! A capture's tracks of zones, with the leading bottleneck among them.

use oascope_capture::{
    Capture, Fact, TrackRole, Window, Zone, ZoneKind, ZoneList, ZoneName, ZoneTrack,
};

use crate::{Analyzer, Error, Settings};

/// Wide enough that the pieces of a slice can be seen.
const PIXELS_IN_A_SLICE: usize = 8;
const MAX_SLICES: usize = 4000;

/// In the order of display.
pub fn zone_tracks(capture: &Capture) -> Result<Vec<ZoneTrack>, Error> {
    let mut tracks = capture.zone_tracks()?;
    tracks.push(ZoneTrack::single(TrackRole::Bottlenecks));
    tracks.sort_by_key(|track| track.role);
    Ok(tracks)
}

/// [`Capture::zones`], for any of [`zone_tracks`].
pub fn zones(
    capture: &Capture,
    track_id: &str,
    window: &Window,
    pixels: Option<usize>,
    settings: &Settings,
) -> Result<ZoneList, Error> {
    if track_id != ZoneTrack::single(TrackRole::Bottlenecks).id {
        return Ok(capture.zones(track_id, window, pixels)?);
    }
    let analyzer = Analyzer::new(capture, settings)?;
    // A trace is zoomed into later, where the pieces of a slice would pass for events.
    let phases = match pixels {
        Some(pixels) => {
            analyzer.lane(window, pixels.div_ceil(PIXELS_IN_A_SLICE).min(MAX_SLICES))?
        }
        None => analyzer.phases(window, MAX_SLICES)?,
    };
    let phases = phases.into_iter().map(|phase| {
        let share = pixels.is_none().then(|| format!("{:.0} %", 100.0 * phase.share));
        let verdict = (phase.bottleneck, phase.name, phase.title, share);
        (Zone::during(phase.start_ns..phase.end_ns), verdict)
    });
    Ok(ZoneList::named(phases, |(bottleneck, name, title, share)| {
        let share = share.iter().map(|share| Fact::new("share", share));
        ZoneName {
            short_name: (*name).to_owned(),
            facts: [Fact::new("bottleneck", bottleneck)].into_iter().chain(share).collect(),
            ..ZoneName::new(ZoneKind::Bottleneck, title, bottleneck)
        }
    }))
}
