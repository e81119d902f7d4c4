//! The OA stream and the sensors of the i915 and xe drivers.
//!
//! [`Adapter::all`] finds the GPUs, [`Gpu::open`] learns one's facts from its driver, and
//! [`Gpu::open_stream`] starts a [`Stream`] of raw reports. Whatever stands in the way comes back as a
//! [`Problem`] with its cure. On systems other than Linux there are no adapters.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod adapter;
mod allow_list;
mod clients;
mod doctor;
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod linux;
mod problem;
mod sensors;
mod stream;

pub use adapter::Adapter;
pub use allow_list::{Driver, accepts_register};
pub use clients::{Client, ClientSampler, EngineTime};
pub use doctor::{Check, Outcome, checklist, examine};
pub use linux::Gpu;
pub use oascope_problem::Problem;
pub use problem::{mixed_units, no_reports, no_sets};
pub use sensors::{Readings, Scope, Sensor, Sensors};
pub use stream::{Correlation, CpuClock, Event, Stream};
