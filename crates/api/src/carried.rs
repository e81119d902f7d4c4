//! Opens captures with what their pack has carried from the sender's installation.

use std::fs;

use oascope_capture::OpenOptions;
use oascope_metrics::{Catalog, FormulaSet, Platform};
use oascope_workspace::session::Carried;

use crate::error::{OnFile, Result};
use crate::state::State;

impl State {
    /// What is carried goes before the user's own counters, and this run's options go before both.
    pub fn open_options(&self, mut own: FormulaSet, carried: &Carried) -> OpenOptions {
        let is_carried =
            |symbol: &str| carried.counters.iter().any(|it| it.symbol.eq_ignore_ascii_case(symbol));
        own.formulas.retain(|formula| !is_carried(&formula.symbol));
        own.formulas.extend(carried.counters.iter().cloned());
        let mut options = self.overrides.lock().open_options(own);
        options.platform = options.platform.or_else(|| carried.platform.clone());
        options.constants =
            carried.constants.clone().into_iter().chain(options.constants).collect();
        options
    }

    /// The carried sets come first on the search path.
    pub fn catalog_with(&self, carried: &Carried) -> Result<Catalog> {
        if carried.metric_sets.is_empty() {
            return Ok(self.catalog());
        }
        let folder = self.files.scratch_folder()?;
        for (platform, sets) in &carried.metric_sets {
            let path = folder.join(format!("oa-{}.xml", Platform::named(platform)?.name));
            let xml = format!("<metrics>{}</metrics>", sets.concat());
            fs::write(&path, xml).on_file("write", &path)?;
        }
        self.catalog.behind(folder)
    }
}
