//! The OpenCL layer.
//!
//! Queues are made with profiling on, which is hidden from the program, and each kernel and copy gets an event. Their
//! times are read once the program has waited for them, or as further launches go by.

mod api;
mod hooks;
mod queue;
mod queues;
mod timeline;
