//! An open capture as it goes to someone else.

use std::path::PathBuf;

use oascope_capture::Disclosure;
use oascope_export::{ExportOptions, Format, Meter, export};
use oascope_workspace::{fingerprint, write_file};
use serde_json::Value;
use tempfile::TempDir;

use crate::call::Call;
use crate::captures::OpenCapture;
use crate::error::{ApiError, OnFile, Result};

/// A capture's file without what is private. If that is a copy, it lasts as long as this.
pub struct Sendable {
    pub path: PathBuf,
    pub fingerprint: String,
    /// The symbols of other processes' counters, which hold their names.
    bystanders: Vec<String>,
    _folder: Option<TempDir>,
}

impl Sendable {
    pub fn of(call: &Call, open: &OpenCapture) -> Result<Sendable> {
        let (mut path, name, capture) = (open.path(), open.name(), open.read());
        let bystanders = capture.bystanders();
        let made = capture.info().provenance.as_ref();
        let tells_more = made.is_some_and(|made| made.disclosed(Disclosure::ProgramOnly) != *made);
        let mut _folder = None;
        if tells_more || !bystanders.is_empty() {
            path = _folder.insert(call.files.temporary_folder()?).path().join(name);
            let listener = |fraction| call.progress("Packing", fraction).is_ok();
            let options = ExportOptions { progress: Meter::new(&listener), ..Default::default() };
            write_file(&path, &[], |out| {
                export(&capture, &call.catalog(), &options, Format::Native, out)
                    .map_err(ApiError::from)
            })?;
        }
        let fingerprint = fingerprint(&path).on_file("read", &path)?;
        Ok(Sendable { path, fingerprint, bystanders, _folder })
    }

    /// Takes the counters that the file has lost out of a view of it.
    pub fn clear(&self, view: &mut Value) {
        let is_lost = |value: &Value| self.bystanders.iter().any(|symbol| value == symbol);
        match view {
            Value::Array(items) => {
                items.retain(|item| !is_lost(item));
                items.iter_mut().for_each(|item| self.clear(item));
            }
            Value::Object(fields) => fields.values_mut().for_each(|field| self.clear(field)),
            value if is_lost(value) => *value = Value::Null,
            _ => {}
        }
    }
}
