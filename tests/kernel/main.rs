//! The unmodified program against the fake kernel of `tests/fake-kernel`.
#![cfg(target_os = "linux")]

mod backends;
mod commands;
mod first_chart;
mod igt;
mod interruptions;
mod logind;
mod losses;
mod machine;
mod outages;
mod privilege;
mod probes;
mod refusals;
mod replacing;
mod room;
mod rotation;
mod sensors;
mod simulator;
mod tools;
mod verify;
