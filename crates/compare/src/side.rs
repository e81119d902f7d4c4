//! What is compared.

use std::sync::Arc;

use oascope_capture::{Capture, Frames, Window};
use oascope_metrics::format_duration;

use crate::Caution;
use crate::error::CompareError;

/// One observation of a workload: a capture, or a part of one.
#[derive(Clone)]
pub struct Run<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) window: Window,
    name: Option<String>,
    /// What its counts are divided by, where they are compared per frame.
    pub(crate) frames: Option<Arc<Frames>>,
}

/// The baseline or the candidate.
#[derive(Clone)]
pub struct Side<'a> {
    pub(crate) name: String,
    pub(crate) runs: Vec<Run<'a>>,
}

impl<'a> Run<'a> {
    pub fn new(capture: &'a Capture, window: Window) -> Run<'a> {
        Run { capture, window, name: None, frames: None }
    }

    /// What messages call the run, in place of its path.
    pub fn named(self, name: &str) -> Run<'a> {
        Run { name: Some(name.to_owned()), ..self }
    }

    pub(crate) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.capture.info().path.display().to_string())
    }

    pub(crate) fn measured_symbols(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.capture.vocabulary().counters.iter().map(|(symbol, _)| symbol.as_str())
    }

    /// Narrows the window to its whole frames.
    pub(crate) fn keep_to_frames(&mut self) -> Result<(), CompareError> {
        let frames = self.capture.frames(&self.window)?.into_iter().next();
        let frames = frames.ok_or_else(|| CompareError::NoFrames { run: self.name() })?;
        let extent = frames.extent();
        self.window = self.window.during(extent.start_ns, extent.end_ns);
        self.frames = Some(Arc::new(frames));
        Ok(())
    }

    /// The time in the window for which reports were lost.
    pub(crate) fn lost_ns(&self) -> u64 {
        self.capture.gaps(&self.window).iter().map(|gap| gap.end - gap.start).sum()
    }

    /// Neither the window nor damage to the file cuts off its end.
    pub(crate) fn reaches_its_end(&self) -> bool {
        let info = self.capture.info();
        self.end_ns() == info.duration_ns && info.warnings.iter().all(|it| it.kind != "truncated")
    }

    /// Which part of its capture it is, for people.
    pub(crate) fn part(&self, warm_up_ns: u64) -> String {
        let Window { from_ns, to_ns, context, within } = &self.window;
        let start = format_duration(*from_ns);
        let start = match *from_ns {
            0 => None,
            ns if ns == warm_up_ns => Some(format!("after {start} of warm-up")),
            _ => Some(format!("from {start}")),
        };
        let end = to_ns.filter(|&ns| ns < self.capture.info().duration_ns);
        let context = context.and_then(|context| self.capture.context_title(context));
        let parts = [
            start,
            end.map(|ns| format!("up to {}", format_duration(ns))),
            context.map(|title| format!("only {title}")),
            within.as_ref().map(|within| format!("within \"{}\"", within.text())),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "whole".to_owned() } else { parts.join(", ") }
    }

    pub(crate) fn end_ns(&self) -> u64 {
        self.window.to_ns.unwrap_or(u64::MAX).min(self.capture.info().duration_ns)
    }
}

impl<'a> Side<'a> {
    /// A name that all runs were recorded with goes before `name`.
    pub fn new(name: impl Into<String>, runs: Vec<Run<'a>>) -> Side<'a> {
        let recorded = |run: &Run| run.capture.info().provenance.as_ref()?.side_name.clone();
        let shared = runs.first().and_then(recorded);
        let shared =
            shared.filter(|name| runs.iter().all(|run| recorded(run).as_ref() == Some(name)));
        Side { name: shared.unwrap_or_else(|| name.into()), runs }
    }

    pub fn named(self, name: &str) -> Side<'a> {
        Side { name: name.to_owned(), ..self }
    }

    /// Leaves out the runs that have a caution, which `copies` gives for each.
    pub(crate) fn without(&self, copies: &[Option<Caution>]) -> Side<'a> {
        let kept = self.runs.iter().zip(copies).filter(|(_, caution)| caution.is_none());
        Side { name: self.name.clone(), runs: kept.map(|(run, _)| run.clone()).collect() }
    }

    pub(crate) fn after_warm_up(&self, warm_up_ns: u64) -> Side<'a> {
        let mut side = self.clone();
        for run in &mut side.runs {
            run.window.from_ns = run.window.from_ns.max(warm_up_ns);
        }
        side
    }

    /// The different answers that the runs give, in order of appearance.
    pub(crate) fn distinct(&self, ask: impl Fn(&Run) -> String) -> Vec<String> {
        let mut answers = Vec::new();
        for answer in self.runs.iter().map(ask) {
            if !answers.contains(&answer) {
                answers.push(answer);
            }
        }
        answers
    }
}
