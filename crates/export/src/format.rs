use std::path::Path;

use serde::Deserialize;

use crate::error::{ExportError, Result};

/// A kind of file. In JSON it is its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ExportFormat")]
pub enum Format {
    Svg,
    Png,
    Html,
    Csv,
    Json,
    Parquet,
    #[serde(rename = "pftrace")]
    Perfetto,
    #[serde(rename = "record")]
    Igt,
    #[serde(rename = "oascope")]
    Native,
}

const EXTENSIONS: [(&str, Format); 9] = [
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("html", Format::Html),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("parquet", Format::Parquet),
    ("pftrace", Format::Perfetto),
    ("record", Format::Igt),
    ("oascope", Format::Native),
];
const OTHER_SPELLINGS: [(&str, Format); 2] =
    [("htm", Format::Html), ("perfetto-trace", Format::Perfetto)];

impl Format {
    /// By the extension, in any letter case.
    pub fn of(path: &Path) -> Result<Format> {
        let extension = path.extension().unwrap_or_default();
        let mut known = EXTENSIONS.into_iter().chain(OTHER_SPELLINGS);
        let found = known.find(|(known, _)| extension.eq_ignore_ascii_case(known));
        found.map(|(_, format)| format).ok_or_else(|| {
            let fault = match extension.is_empty() {
                true => "it has no extension to name a format".to_owned(),
                false => format!("no format has the extension .{}", extension.display()),
            };
            let choices = EXTENSIONS.map(|(known, _)| format!(".{known}")).join(", ");
            ExportError::Destination {
                path: path.into(),
                problem: format!("{fault}; end it in one of {choices}"),
            }
        })
    }
}
