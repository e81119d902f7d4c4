//! Carries zones from a profiled program to the recorder: through a ring in shared memory from a layer, and as lines
//! of text from a script. The program never waits for the recorder, and need not know whether there still is one.

#![cfg(target_os = "linux")]

mod layout;
mod reader;
pub mod script;
mod settings;
mod writer;

pub use layout::{Kind, Loss, Name};
pub use reader::{Reader, Zone};
pub use settings::Settings;
pub use writer::Writer;
