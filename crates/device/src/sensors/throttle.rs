//! Whether the main GT is held below the frequency that it asks for, and why.

use std::path::PathBuf;

use super::reading::{Readings, Sensor};
use super::rest::Gt;
use crate::Driver;
use crate::adapter::{entries, read_number};

const NOT_SHOWN: &str = "the driver does not tell of throttling here. That needs Gen11 or later, a recent kernel, and no virtual function";

pub struct Throttle {
    status: Option<PathBuf>,
    /// Chips differ in the reasons that they have.
    reasons: Vec<(String, PathBuf)>,
}

impl Throttle {
    pub(super) fn new(main: Option<&Gt>) -> Throttle {
        let Some(gt) = main else { return Throttle { status: None, reasons: Vec::new() } };
        let (folder, status, stem) = match gt.driver {
            Driver::Xe => (gt.folder.join("freq0/throttle"), "status", "reason_"),
            Driver::I915 => (gt.folder.clone(), "throttle_reason_status", "throttle_reason_"),
        };
        let files = entries(&folder).into_iter().filter(|file| file != status);
        let reasons = files
            .filter_map(|file| Some((file.strip_prefix(stem)?.to_owned(), folder.join(&file))));
        Throttle { reasons: reasons.collect(), status: Some(folder.join(status)) }
    }

    pub fn read(&self, readings: &mut Readings) {
        let percent = |flag: u64| if flag == 0 { 0.0 } else { 100.0 };
        let status = self.status.as_ref().and_then(read_number);
        readings.add(Sensor::Throttled, status.map(percent).ok_or(NOT_SHOWN));
        for (name, path) in &self.reasons {
            let flag =
                status.and_then(|status| if status == 0 { Some(0) } else { read_number(path) });
            readings.values.extend(flag.map(|it| (Sensor::ThrottledBy(name.clone()), percent(it))));
        }
    }
}
