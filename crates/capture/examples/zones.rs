//! Opens a capture, fetches every track of zones for views of all widths, and prints the number of zones, the seconds to
//! open, and those of the slowest view.
//!
//! `cargo run --release --example zones FILE`. `scripts/bench` runs it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use oascope_capture::{Capture, OpenOptions, TrackRole, Window};

const PIXELS: usize = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: zones FILE")?);
    let started = Instant::now();
    let capture = Capture::open(&path, &OpenOptions::default())?;
    let mut tracks = capture.zone_tracks()?;
    let opening = started.elapsed();
    tracks.retain(|track| matches!(track.role, TrackRole::Frames | TrackRole::Work));

    let (duration_ns, mut slowest, mut most_zones) =
        (capture.info().duration_ns, Duration::ZERO, 0);
    for width_ns in (0..24).map(|halvings| duration_ns >> halvings) {
        for from_ns in (0..4).map(|third| (duration_ns - width_ns) / 3 * third) {
            let (view, started, mut zones) =
                (Window::between(from_ns, from_ns + width_ns), Instant::now(), 0);
            for track in &tracks {
                let list = capture.zones(&track.id, &view, Some(PIXELS))?;
                serde_json::to_writer(std::io::sink(), &list)?;
                zones += list.zones.iter().map(|zone| zone.count).sum::<u64>();
            }
            (slowest, most_zones) = (slowest.max(started.elapsed()), most_zones.max(zones));
        }
    }
    println!("{most_zones} {} {}", opening.as_secs_f64(), slowest.as_secs_f64());
    Ok(())
}
