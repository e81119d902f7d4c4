//! What the rows of frames come to.

use std::io::Write;

use anyhow::Result;
use oascope_capture::{Capture, FrameStatistics, Frames, Window};
use oascope_metrics::format_duration;

use crate::output;
use crate::table::{Align, Table};

const MAX_LISTED_HITCHES: usize = 10;

/// It follows the rows, which may be thousands, so that it is what stays on the screen.
pub fn print(capture: &Capture, window: &Window) -> Result<()> {
    let all: Vec<_> = capture.frames(window)?.iter().map(Frames::statistics).collect();
    let figures =
        ["Frames", "Rate", "1 % low", "Mean", "Median", "99th percentile", "Longest", "Hitches"];
    let titles = figures.into_iter().map(|title| (title, Align::Right));
    let mut table = Table::new([("Process", Align::Left)].into_iter().chain(titles));
    for frames in &all {
        table.row([
            owner(frames),
            frames.count.to_string(),
            format!("{:.1} fps", frames.mean_fps),
            format!("{:.1} fps", frames.low_1_percent_fps),
            format_duration(frames.mean_ns.round() as u64),
            format_duration(frames.median_ns.round() as u64),
            format_duration(frames.percentile_99_ns),
            format_duration(frames.longest_ns),
            frames.hitches.len().to_string(),
        ]);
    }
    let mut out = output::stdout();
    writeln!(out)?;
    table.write(&mut out)?;
    write_hitches(&all, &mut out)?;
    Ok(out.flush()?)
}

fn write_hitches(all: &[FrameStatistics], out: &mut impl Write) -> Result<()> {
    let mut hitches: Vec<_> =
        all.iter().flat_map(|frames| frames.hitches.iter().map(move |it| (it, frames))).collect();
    if hitches.is_empty() {
        return Ok(());
    }
    hitches.sort_by_key(|(hitch, _)| std::cmp::Reverse(hitch.end_ns - hitch.start_ns));
    let mut table = Table::new([
        ("Hitch at", Align::Right),
        ("Length", Align::Figure),
        ("Usual", Align::Figure),
        ("Process", Align::Left),
    ]);
    for (hitch, frames) in hitches.iter().take(MAX_LISTED_HITCHES) {
        table.row([
            format!("{:.6} s", hitch.start_ns as f64 / 1e9),
            format_duration(hitch.end_ns - hitch.start_ns),
            format_duration(hitch.usual_ns.round() as u64),
            owner(frames),
        ]);
    }
    writeln!(out)?;
    table.write(&mut *out)?;
    if hitches.len() > MAX_LISTED_HITCHES {
        writeln!(out, "These are the longest of {}. --format json lists all.", hitches.len())?;
    }
    Ok(())
}

fn owner(frames: &FrameStatistics) -> String {
    frames.process.as_ref().map_or("-".to_owned(), |process| process.name.clone())
}
