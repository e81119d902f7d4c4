//! A capture's tracks of zones, with the leading bottleneck among them.

use oascope_capture::{
    Capture, Fact, TrackRole, Window, Zone, ZoneKind, ZoneList, ZoneName, ZoneTrack,
};

use crate::{Analyzer, Error, Settings};

/// A verdict that is narrower than this cannot be seen or pointed at.
const PIXELS_IN_A_SLICE: usize = 4;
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
    let slices =
        pixels.map_or(MAX_SLICES, |pixels| pixels.div_ceil(PIXELS_IN_A_SLICE).min(MAX_SLICES));
    let phases = Analyzer::new(capture, settings)?.lane(window, slices)?.into_iter().map(|phase| {
        let verdict =
            (phase.bottleneck, phase.name, phase.title, format!("{:.2}", phase.confidence));
        (Zone::during(phase.start_ns..phase.end_ns), verdict)
    });
    Ok(ZoneList::named(phases, |(bottleneck, name, title, confidence)| ZoneName {
        short_name: (*name).to_owned(),
        facts: vec![Fact::new("bottleneck", bottleneck), Fact::new("confidence", confidence)],
        ..ZoneName::new(ZoneKind::Bottleneck, title, bottleneck)
    }))
}
