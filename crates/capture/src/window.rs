//! Which part of a capture a query takes, and what makes a row of it.

use std::ops::Range;
use std::sync::Arc;

use oascope_metrics::Context;

/// The intervals and zones that start at `from_ns` or later, and before `to_ns`. The default is the whole capture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub from_ns: u64,
    pub to_ns: Option<u64>,
    pub context: Option<Context>,
    pub within: Option<Within>,
}

/// Keeps the zones of a name, and the intervals in which nothing else ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Within {
    /// Any name that holds this text, in any letter case.
    Holding(Arc<str>),
    Exactly(Arc<str>),
}

impl Window {
    pub fn between(from_ns: u64, to_ns: u64) -> Window {
        Window::default().during(from_ns, to_ns)
    }

    /// Another range of time under the same filters.
    pub fn during(&self, from_ns: u64, to_ns: u64) -> Window {
        Window { from_ns, to_ns: Some(to_ns), ..self.clone() }
    }

    /// The same range of time, with all that ran in it.
    pub fn unfiltered(&self) -> Window {
        Window { from_ns: self.from_ns, to_ns: self.to_ns, ..Window::default() }
    }

    pub fn time_ns(&self) -> Range<u64> {
        self.from_ns..self.to_ns.unwrap_or(u64::MAX)
    }

    /// It leaves out some of what ran in its range of time.
    pub fn is_filtered(&self) -> bool {
        self.context.is_some() || self.within.is_some()
    }
}

impl Within {
    pub fn text(&self) -> &str {
        match self {
            Within::Holding(text) | Within::Exactly(text) => text,
        }
    }

    pub fn matcher(&self) -> impl Fn(&str) -> bool {
        let lower = self.text().to_lowercase();
        move |name| match self {
            Within::Holding(_) => name.to_lowercase().contains(&lower),
            Within::Exactly(text) => name == &**text,
        }
    }
}

/// What makes a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Total,
    /// A run of intervals in one context. A gap or a change of set ends it.
    Span,
    Context,
    Report,
    /// Buckets of this many nanoseconds, from the start of the window.
    Every(u64),
    Zones(ZoneGrouping),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneGrouping {
    /// Each zone, in order of start.
    Zone,
    Frame,
    /// All zones of one kind, name and process. The row with the most time comes first.
    Name,
    Process,
}

impl Grouping {
    /// Its rows are cut by time alone, whatever ran.
    pub fn is_by_time(self) -> bool {
        matches!(self, Grouping::Total | Grouping::Report | Grouping::Every(_))
    }
}
