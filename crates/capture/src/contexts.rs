//! The names and spans of contexts. In a table, a row's context is its kernel.

use std::collections::HashMap;

use oascope_metrics::Context;

use crate::capture::{Capture, Intervals};
use crate::counters::fold::Key;
use crate::error::{CaptureError, Result};
use crate::window::Window;
use crate::zones::{ContextOwners, Process, TimeRange, ZoneKind, ZoneSummary};

/// The owners of contexts are proved on this many stretches of this length, however long the capture is.
const STRETCHES: u64 = 16;
const STRETCH_NS: u64 = 200_000_000;

impl Capture {
    /// Where zones prove it.
    pub fn context_owner(&self, context: Context) -> Option<&Process> {
        self.context_owners().ok()?.owner(context)
    }

    pub(crate) fn context_owners(&self) -> Result<&ContextOwners> {
        if let Some((_, owners)) = self.context_owners.get() {
            return Ok(owners);
        }
        let (info, zones, mut spans) = (self.info(), self.work()?, Vec::new());
        // The simulator's contexts have nothing to do with a real program's zones.
        let has_command = info.provenance.as_ref().is_some_and(|made| !made.command.is_empty());
        let can_prove = self.recording().is_some()
            && !info.context_ids_recycled
            && !(info.simulated && has_command);
        if let Some((first, last)) =
            zones.sorted().first().zip(zones.sorted().last()).filter(|_| can_prove)
        {
            let step_ns = ((last.end_ns - first.start_ns) / STRETCHES).max(STRETCH_NS);
            for from_ns in
                (first.start_ns..last.end_ns.min(info.duration_ns)).step_by(step_ns as usize)
            {
                let fold = self.fold(
                    &Window::between(from_ns, last.end_ns.min(from_ns.saturating_add(STRETCH_NS))),
                    Key::Span,
                )?;
                self.for_each_group(&fold, |span| {
                    if let Context::Id(id) = span.totals.extent.context {
                        spans.push((id, fold.time_ns(&span.totals.extent)));
                    }
                })?;
            }
        }
        Ok(&self
            .context_owners
            .get_or_init(|| (info.duration_ns, ContextOwners::prove(zones, &spans)))
            .1)
    }

    /// The kernel's name, in a table.
    pub fn context_name(&self, context: Context) -> Option<&str> {
        let (Intervals::Table(table), Context::Id(label)) = (&self.intervals, context) else {
            return None;
        };
        table.zones.labels().get(label as usize).map(|label| label.name.as_str())
    }

    /// What people read: a kernel's short name, `game (128)`, `Context 128` or `Idle`. `None` where it is unknown.
    pub fn context_title(&self, context: Context) -> Option<String> {
        Some(match (&self.intervals, context) {
            (Intervals::Table(table), Context::Id(label))
                if self.context_name(context).is_some() =>
            {
                table.zones.short_name(label).to_owned()
            }
            (_, Context::Id(id)) if self.info().context_ids_recycled => format!("Tag {id}"),
            (_, Context::Id(id)) => match self.context_owner(context) {
                Some(process) => format!("{} ({id})", process.name),
                None => format!("Context {id}"),
            },
            (_, Context::Idle) => "Idle".to_owned(),
            (_, Context::Unknown) => return None,
        })
    }

    /// A kernel's name, an id, `"idle"` or null.
    pub fn context_json(&self, context: Context) -> serde_json::Value {
        self.context_name(context).map_or_else(|| serde_json::json!(context), Into::into)
    }

    /// Reads a kernel's name, an id in decimal or hex, or `idle`.
    pub fn parse_context(&self, text: &str) -> Result<Context> {
        let label = |&context: &Context| match (self.context_name(context), context) {
            (Some(name), _) => name.to_owned(),
            (None, Context::Id(id)) => id.to_string(),
            (None, Context::Idle) => "idle".to_owned(),
            (None, Context::Unknown) => "unknown".to_owned(),
        };
        let labels: Vec<String> = self.info().contexts.iter().map(label).collect();
        let hex = text.trim().to_lowercase();
        let hex = hex.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let wanted = hex.map_or_else(|| text.trim().to_owned(), |id| id.to_string());
        match oascope_metrics::find_name(&wanted, labels.iter().map(String::as_str)) {
            Some(position) => Ok(self.info().contexts[position]),
            None if self.info().context_ids_recycled => Err(CaptureError::RecycledContexts),
            None => {
                // A kernel's name can fill a screen.
                let short = |label: &String| match label.char_indices().nth(60) {
                    Some((end, _)) => format!("{}…", &label[..end]),
                    None => label.clone(),
                };
                let labels: Vec<String> = labels.iter().map(short).collect();
                let known = oascope_metrics::listing(labels.iter().map(String::as_str), 10);
                let known = known.unwrap_or_else(|| "none".to_owned());
                Err(CaptureError::UnknownContext { name: text.to_owned(), known })
            }
        }
    }

    /// Each context's spans, summed up as the zones of a name are.
    pub fn context_summaries(&self, window: &Window) -> Result<HashMap<Context, ZoneSummary>> {
        let (fold, mut summaries) = (self.fold(window, Key::Span)?, HashMap::new());
        self.for_each_group(&fold, |span| {
            let (context, time_ns) =
                (fold.counted_as(span.totals.extent.context), fold.time_ns(&span.totals.extent));
            let this = TimeRange { start_ns: time_ns.start, end_ns: time_ns.end };
            let summary = summaries.entry(context).or_insert_with(|| {
                let others = if fold.merges_ids { "Busy" } else { "Unknown context" };
                let title = self.context_title(context).unwrap_or_else(|| others.to_owned());
                ZoneSummary {
                    kind: Some(ZoneKind::Context),
                    name: Some(self.context_name(context).unwrap_or(&title).to_owned()),
                    short_name: Some(title),
                    process: self.context_owner(context).cloned(),
                    count: 0,
                    time_ns: self.info().has_durations().then_some(0),
                    own_share: 1.0,
                    longest: this,
                    is_aggregate: false,
                }
            });
            summary.count += 1;
            summary.time_ns =
                summary.time_ns.map(|ns| ns.saturating_add(span.totals.measured_ns()));
            if this.end_ns - this.start_ns > summary.longest.end_ns - summary.longest.start_ns {
                summary.longest = this;
            }
        })?;
        Ok(summaries)
    }
}
