//! The Vulkan layer.
//!
//! While the program records a command buffer, timestamps go around its passes, dispatches, copies and labels. At each
//! submit, a buffer of ours goes before the program's to reset those queries, and one after to copy them to memory
//! that we have mapped. Later calls and the collector find the copies there, so nothing waits, and a buffer
//! can be submitted again at once.
//!
//! ```text
//! one batch    [ours: reset, time] [the program's: time, pass, time ...] [ours: time, copy, set "done"]
//! ```

mod api;
mod clock;
mod commands;
mod device;
mod frames;
mod hooks;
mod in_flight;
mod loader;
mod queries;
mod queue;
mod registry;
mod replay;
mod results;
mod submit;
mod timing;
