//! What the recorder tells the layers, through the environment.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Where each process makes its ring.
    pub folder: PathBuf,
    /// The capture's CPU clock, as `clock_gettime` numbers it.
    pub clock_id: i32,
    pub frames_only: bool,
    /// The Intel GPU that is recorded. Work on any other is not timed. `None` with the simulator, which takes all.
    pub pci_id: Option<u32>,
}

impl Settings {
    pub const VARIABLE: &str = "OASCOPE_LAYER";

    pub fn to_value(&self) -> OsString {
        let (frames_only, pci_id) = (u8::from(self.frames_only), self.pci_id.unwrap_or(0));
        let mut value = OsString::from(format!("{},{frames_only},{pci_id},", self.clock_id));
        value.push(&self.folder);
        value
    }

    pub fn from_value(value: &str) -> Option<Settings> {
        let mut parts = value.splitn(4, ',');
        Some(Settings {
            clock_id: parts.next()?.parse().ok()?,
            frames_only: parts.next()? == "1",
            pci_id: Some(parts.next()?.parse().ok()?).filter(|&id| id != 0),
            folder: parts.next()?.into(),
        })
    }
}
