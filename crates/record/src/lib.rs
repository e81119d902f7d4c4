//! Records a real or simulated GPU into a capture.
//!
//! Fill in a [`Plan`] and hand it to [`Recording::start`]. One thread then reads the GPU and does nothing
//! else, while another writes the file, so a slow disk loses nothing. The file can be opened as it grows.
//!
//! ```
//! use std::time::Duration;
//! use oascope_metrics::Catalog;
//! use oascope_record::{Plan, Recording};
//!
//! let folder = tempfile::tempdir()?;
//! let mut plan = Plan::default();
//! plan.device = Some("sim:ptl".into());
//! plan.duration = Some(Duration::from_millis(100));
//! let recording = Recording::start(&plan, &Catalog::built_in(), &folder.path().join("game.oascope"))?;
//! assert!(recording.wait()?.progress.reports > 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capture_file;
mod command;
mod destination;
mod devices;
mod environment;
mod error;
mod family;
mod header;
mod monitor;
mod output;
mod plan;
mod privilege;
mod program;
mod queue;
mod reader;
mod recording;
mod ring;
mod sampler;
mod samplers;
mod score;
mod sensor_reader;
mod sets;
mod sink;
mod sleep;
mod source;
mod splice;
mod spool;
mod status;
mod supervisor;
mod surroundings;

pub use destination::{create_folder, private_folder, refuse_dash};
pub use devices::{DeviceEntry, DeviceList, list_devices};
pub use error::Error;
pub use monitor::Monitor;
pub use oascope_device::CpuClock;
pub use oascope_sim::Variation;
pub use plan::{Layers, Plan, SensorsOnly};
pub use recording::{Recording, simulate};
pub use sampler::{Sampled, Sampler, Simulation, StartSampler, Target};
pub use score::ScoreRule;
pub use status::{COUNTERS_NOTE, CommandEnd, POWER_NOTE, Recorded, SavedRing, Setup, Summary};
pub use surroundings::Surroundings;
