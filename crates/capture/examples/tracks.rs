//! Fetches what a timeline draws, 40 tracks of 2,000 buckets, and prints each track's peak.
//!
//! `cargo run --release --example tracks FILE`. `scripts/bench` times it.

use std::path::PathBuf;

use oascope_capture::{Capture, OpenOptions, Window};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: tracks FILE")?);
    let capture = Capture::open(&path, &OpenOptions::default())?;
    let symbols: Vec<_> =
        capture.vocabulary().counters.iter().take(40).map(|counter| &counter.0).collect();
    let tracks = capture.series(&capture.select(&symbols)?, &Window::default(), 2000)?;
    for (symbol, track) in symbols.iter().zip(tracks) {
        println!("{symbol} {}", track.max.into_iter().fold(f32::NAN, f32::max));
    }
    Ok(())
}
