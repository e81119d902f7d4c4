//! The columns that say what a row of the table is.

use oascope_capture::{Capture, Grouping, Row, ZoneGrouping, ZoneSummary};
use oascope_metrics::{Context, format_duration};

use crate::table::Align;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Start,
    Length,
    Rows,
    Context,
    Name,
    Process,
    Calls,
    Total,
    Mean,
    Longest,
    Own,
}

impl Place {
    pub fn all(capture: &Capture, grouping: Grouping) -> Vec<Place> {
        use Place::*;
        let (timed, recorded) = (capture.info().has_durations(), capture.info().table.is_none());
        let mut places = match grouping {
            Grouping::Zones(ZoneGrouping::Name) => {
                vec![Name, Process, Calls, Total, Mean, Longest, Own]
            }
            Grouping::Zones(ZoneGrouping::Process) => vec![Process, Calls, Total, Own],
            Grouping::Zones(_) => vec![Start, Length, Name, Process, Own],
            _ if timed => vec![Start, Length, Context],
            _ => vec![Rows, Context],
        };
        places.retain(|place| timed || ![Start, Length, Total, Mean, Longest].contains(place));
        // A table's dispatches were each measured by themselves, and have one process at most.
        let hidden: &[Place] =
            if places.first() == Some(&Process) { &[Own] } else { &[Process, Own] };
        places.retain(|place| recorded || !hidden.contains(place));
        places
    }

    /// It heads a row's column where rows stand side by side.
    pub fn names_the_row(self) -> bool {
        matches!(self, Place::Context | Place::Name | Place::Process)
    }

    pub fn title(self) -> (&'static str, Align) {
        match self {
            Place::Start => ("Start", Align::Right),
            Place::Length => ("Length", Align::Figure),
            Place::Rows => ("Rows", Align::Figure),
            Place::Context => ("Context", Align::Left),
            Place::Name => ("Name", Align::Left),
            Place::Process => ("Process", Align::Left),
            Place::Calls => ("Calls", Align::Right),
            Place::Total => ("Total", Align::Figure),
            Place::Mean => ("Mean", Align::Figure),
            Place::Longest => ("Longest", Align::Figure),
            Place::Own => ("Own", Align::Figure),
        }
    }

    /// About how many characters it takes, with the space before the next.
    pub fn usual_width(self) -> usize {
        if matches!(self, Place::Name | Place::Process) { 17 } else { 10 }
    }

    pub fn cell(self, capture: &Capture, row: &Row) -> String {
        let of_zones = |cell: &dyn Fn(&ZoneSummary) -> Option<String>| {
            row.zones.as_deref().and_then(cell).unwrap_or_else(|| "-".to_owned())
        };
        let time = |at: usize| of_zones(&|zones| zones.times_ns()[at].map(format_duration));
        match self {
            Place::Start => format!("{:.6} s", row.start_ns as f64 / 1e9),
            Place::Length if row.zones.is_none() => format_duration(row.measured_ns),
            Place::Length | Place::Total => time(0),
            Place::Mean => time(1),
            Place::Longest => time(2),
            Place::Rows => row.intervals.to_string(),
            Place::Context => match (capture.context_name(row.context), row.context) {
                (Some(_), _) => capture.context_title(row.context).unwrap_or_default(),
                (None, Context::Id(id)) => match capture.context_owner(row.context) {
                    Some(process) => format!("{id} {}", process.name),
                    None => id.to_string(),
                },
                (None, Context::Idle) => "idle".to_owned(),
                (None, Context::Unknown) => "-".to_owned(),
            },
            Place::Name => of_zones(&|zones| zones.short_name.clone()),
            Place::Process => of_zones(&|zones| zones.process.as_ref().map(|it| it.name.clone())),
            Place::Calls => of_zones(&|zones| Some(zones.count.to_string())),
            Place::Own => of_zones(&|zones| Some(format!("{:.0} %", 100.0 * zones.own_share))),
        }
    }
}
