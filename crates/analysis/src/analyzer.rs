//! The rules, bound to one capture.

use std::collections::BTreeMap;

use oascope_capture::{Capture, Grouping, Row, Window};
use oascope_metrics::Catalog;

use crate::device_facts::{self, KnownPart};
use crate::inputs::{self, Inputs};
use crate::judge::Judge;
use crate::reading::{Reading, Verdict, ranked};
use crate::rulebook::{AMD, INTEL};
use crate::{Analysis, Error, Parameter, RuleName, Settings, Thresholds};

pub struct Analyzer<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) judge: Judge,
    pub(crate) inputs: Inputs,
    settings: Settings,
}

impl<'a> Analyzer<'a> {
    pub fn new(capture: &'a Capture, settings: &Settings) -> Result<Self, Error> {
        settings.check()?;
        let info = capture.info();
        let offered = inputs::offered(capture);
        let known = capture.vocabulary().variables.iter().filter(|(_, value)| !value.is_nan());
        let mut variables: BTreeMap<_, _> =
            info.device.iter().flat_map(device_facts::variables).collect();
        variables
            .extend(known.map(|(name, &value)| (name.trim_start_matches('$').to_owned(), value)));

        let is_metal = capture
            .vocabulary()
            .counters
            .iter()
            .any(|(symbol, _)| symbol.eq_ignore_ascii_case("GPU_BusyTics"));
        let usual = if is_metal { Thresholds::Published } else { Thresholds::Scaled };
        let thresholds = settings.thresholds.unwrap_or(usual);
        let judge_by = |book| Judge::new(book, &offered, variables.clone(), settings, thresholds);
        let is_metal_amd =
            offered.iter().any(|(symbol, _)| symbol.to_lowercase().starts_with("amdstat_"));
        let judge = match &info.table {
            None => judge_by(&INTEL),
            Some(table) if table.dialect.starts_with("rocprof") || is_metal_amd => judge_by(&AMD),
            Some(_) => {
                let (intel, amd) = (judge_by(&INTEL), judge_by(&AMD));
                if amd.inputs().len() > intel.inputs().len() { amd } else { intel }
            }
        };
        let inputs = Inputs::new(capture, &offered, &judge)?;
        Ok(Self { capture, judge, inputs, settings: settings.clone() })
    }

    /// The catalogue tells which sets would measure the rules that this capture cannot.
    pub fn analyze(&self, window: &Window, catalog: &Catalog) -> Result<Analysis, Error> {
        let reading = self.read(&self.total(window)?);
        let verdicts = reading.verdicts();
        let moments = self.moments(window)?;

        let whole = ranked(&verdicts).into_iter().map(|(rule, case)| reading.finding(rule, case));
        let mut findings: Vec<_> = whole.chain(moments.findings_beyond(&verdicts)).collect();
        findings.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));

        let rules = || self.judge.book.rules.iter().zip(&verdicts);
        let cleared = rules().enumerate().filter(|(position, (_, verdict))| {
            matches!(verdict, Verdict::Clear) && !moments.ever_leads(*position)
        });
        let ruled_out = cleared.map(|(_, (rule, _))| RuleName {
            bottleneck: rule.bottleneck.clone(),
            name: rule.name.clone(),
            metal_id: rule.metal_id.clone(),
        });
        let unknown = rules().filter(|(_, verdict)| matches!(verdict, Verdict::Unknown));
        Ok(Analysis {
            ruled_out: ruled_out.collect(),
            not_measured: self.not_measured(unknown.map(|(rule, _)| rule), catalog)?,
            findings,
            time_shares: moments.time_shares(),
            too_little_work: reading.too_little_work(),
            thresholds: self.judge.thresholds,
            parameters: self
                .judge
                .book
                .parameters
                .keys()
                .map(|name| self.parameter(&reading, name))
                .collect(),
        })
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
            && let Some(part) = self.capture.info().device.as_ref().and_then(KnownPart::of)
        {
            parameter.source = part.source();
        }
        parameter
    }
}
