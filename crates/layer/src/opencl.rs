//! The OpenCL layer.
//!
//! Queues are made with profiling on, which is hidden from the program, and each kernel and copy gets an event. Their
//! times are read once the program has waited for them, as further launches go by, or by the collector.

mod api;
mod hooks;
mod queue;
mod queues;
mod timeline;
