//! A simulated GPU that writes true OA reports.
//!
//! A [`Workload`] plays frames and passes, which set physical quantities such as time spent shading and bytes moved.
//! Each counter symbol has a meaning in those quantities, and a set's own equations say what the raw slots must count
//! for its counters to read so. There are no threads or clocks here: the caller moves time.
//!
//! ```
//! use oascope_sim::{Settings, Simulator, Workload};
//!
//! let settings = Settings::built_in("ptl", "RenderBasic")?.workload(Workload::MemoryBound).seed(7);
//! let mut reports = Vec::new();
//! Simulator::new(settings)?.advance_to(100_000_000, &mut reports);
//! assert!(reports.len() / 576 > 100);
//! # Ok::<(), oascope_sim::Error>(())
//! ```

mod error;
mod meanings;
mod part;
mod passes;
mod quantity;
mod scene;
mod simulator;
mod variation;
mod vitals;
mod wiring;
mod workload;

pub use error::Error;
pub use part::device;
pub use simulator::{Client, Settings, Simulator, Zone};
pub use variation::Variation;
pub use vitals::Vitals;
pub use workload::Workload;
