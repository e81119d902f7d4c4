//! The Vulkan and OpenCL layers: one shared library, which `record` has the loaders put into its command.
//!
//! The program comes first. Each of its calls is passed on whatever happens here, nothing waits for the GPU or the
//! recorder, and all our own work runs inside [`process::guarded`].

#![cfg(all(target_os = "linux", target_pointer_width = "64"))]
// All of this is the edge to two C APIs.
#![allow(unsafe_code)]

mod collector;
mod opencl;
mod process;
mod vulkan;
