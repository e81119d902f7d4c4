//! Installing the upstream metric files.

use oascope_install::{Installed, Stage, Upstream};
use serde::Deserialize;
use ts_rs::TS;

use crate::call::Call;
use crate::error::Result;
use crate::files::FileId;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct InstallParams {
    /// A tarball or a metric file. Without one, Mesa's pinned release is downloaded.
    file: Option<FileId>,
}

pub fn install_metrics(call: &Call, params: InstallParams) -> Result<Installed> {
    let source = match params.file {
        Some(file) => Upstream::Local(call.files.source(file)?),
        None => Upstream::mesa(),
    };
    let mut going = Ok(());
    let installed = oascope_install::install(&source, |progress| {
        going = match progress {
            Stage::Unpacking { fraction } => call.progress("Unpacking", fraction),
            Stage::Downloading { .. } => call.progress("Downloading", None),
        };
        going.is_ok()
    });
    going?;
    Ok(installed?)
}
