//! Small recordings whose values can be worked out by hand.

use oascope_metrics::{Catalog, Platform};
use oascope_testkit::{Gpu, Home, Recording, Step};

/// Ticks in a millisecond on Kaby Lake.
pub const MS: u64 = 12_000;

/// A recording of a built-in set.
pub fn built_in(gpu: Gpu, set: &str) -> Recording {
    let platform = Platform::named(if gpu == Gpu::KabyLake { "kblgt2" } else { "ptl" }).unwrap();
    Recording::new(gpu, set, &Catalog::built_in().load(platform, set).unwrap().guid)
}

/// Adds an interval at 1 GHz to a Kaby Lake recording. A0 counts the busy clocks.
pub fn busy_for(recording: &mut Recording, length_ms: u64, busy_percent: u64) {
    let clocks = length_ms * 1_000_000;
    recording.step(Step {
        ticks: length_ms * MS,
        clocks,
        counters: &[(0, clocks * busy_percent / 100)],
    });
}

/// | From | To | Context | Busy |
/// |---|---|---|---|
/// | 0 ms | 1 ms | 7 | 100 % |
/// | 1 ms | 4 ms | 7 | 20 % |
/// | 4 ms | 8 ms | idle | 0 % |
/// | 8 ms | 9 ms | 9 | 50 % |
/// | 9 ms | 10 ms | 7 | 90 % |
pub fn five_intervals() -> Recording {
    let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
    for (context, length_ms, busy) in
        [(Some(7), 1, 100), (Some(7), 3, 20), (None, 4, 0), (Some(9), 1, 50), (Some(7), 1, 90)]
    {
        busy_for(recording.switch_to(context), length_ms, busy);
    }
    recording
}

/// A home with [`five_intervals`] as `a.record`.
pub fn home() -> Home {
    let home = Home::new();
    home.write("a.record", five_intervals().bytes());
    home
}
