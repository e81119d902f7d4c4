//! The rules, bound to one capture.

use oascope_capture::{Capture, Grouping, Row, Window};
use oascope_metrics::GpuModel;

use crate::inputs::{self, Inputs};
use crate::judge::Judge;
use crate::reading::Reading;
use crate::rulebook::{AMD, INTEL};
use crate::{Error, Parameter, Settings, Thresholds};

pub struct Analyzer<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) judge: Judge,
    pub(crate) inputs: Inputs,
    settings: Settings,
    model: Option<GpuModel>,
}

impl<'a> Analyzer<'a> {
    pub fn new(capture: &'a Capture, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        let info = capture.info();
        let offered = inputs::offered(capture);
        let known = capture.vocabulary().variables.iter().filter(|(_, value)| !value.is_nan());
        let table = info.table.as_ref();
        let named = table.and_then(|table| table.named_gpu.clone());
        let model = info.device.as_ref().map(GpuModel::of).or(named);
        let mut variables = model.clone().map(|model| model.constants).unwrap_or_default();
        variables
            .extend(known.map(|(name, &value)| (name.trim_start_matches('$').to_owned(), value)));
        if table.is_some_and(|table| table.is_of_kernels) {
            variables.insert("KernelBusy".to_owned(), 100.0);
        }

        let has_column = |start: &str| {
            let mut symbols = capture.vocabulary().counters.iter().map(|it| it.0.to_lowercase());
            symbols.any(|symbol| symbol.starts_with(start))
        };
        let is_metal_amd = has_column("amdstat_");
        let is_metal = is_metal_amd || has_column("gpu_busytics");
        let usual = if is_metal { Thresholds::Published } else { Thresholds::Scaled };
        let thresholds = settings.thresholds.unwrap_or(usual);
        let judge_by = |book| Judge::new(book, &offered, variables.clone(), settings, thresholds);
        let judge = match (table, &model) {
            (None, _) => judge_by(&INTEL),
            (_, Some(model)) => judge_by(if model.is_amd { &AMD } else { &INTEL }),
            (Some(table), _) if table.is_amd == Some(true) || is_metal_amd => judge_by(&AMD),
            _ => {
                let (intel, amd) = (judge_by(&INTEL), judge_by(&AMD));
                if amd.inputs().len() > intel.inputs().len() { amd } else { intel }
            }
        };
        let inputs = Inputs::new(capture, &offered, &judge)?;
        Ok(Self { capture, judge, inputs, settings: settings.clone(), model })
    }

    pub(crate) fn total(&self, window: &Window) -> Result<Row, Error> {
        let selection = &self.inputs.selection;
        let total = self.capture.total(selection, window, false)?;
        let mut total = total
            .ok_or_else(|| Error::NoRows(self.capture.lack_of_rows(window, Grouping::Total)))?;
        // Throttling holds back whatever runs, so sensors are read over all of the window's time.
        if window.is_filtered()
            && let Some(all) = self.capture.total(selection, &window.unfiltered(), false)?
        {
            let is_level =
                |at: &usize| selection.rests_on_samples(*at) && !selection.counters()[*at].as_rate;
            (0..all.values.len()).filter(is_level).for_each(|at| total.values[at] = all.values[at]);
        }
        Ok(total)
    }

    pub(crate) fn read(&self, row: &Row) -> Reading<'_> {
        Reading { judge: &self.judge, values: self.judge.evaluate(&self.inputs.values(row)) }
    }

    pub(crate) fn parameter(&self, reading: &Reading, name: &str) -> Parameter {
        let mut parameter = reading.parameter(name, &self.settings);
        if name == "peak_memory_gbps"
            && !parameter.set_by_user
            && let Some(source) = self.model.as_ref().and_then(|it| it.memory_source.clone())
        {
            parameter.source = source;
        }
        parameter
    }
}
