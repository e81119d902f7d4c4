//! Real programs under the layers, on lavapipe and PoCL, with the simulator giving the counters.

#![cfg(target_os = "linux")]

mod launchers;
mod opencl;
mod run;
mod script;
mod vulkan;
