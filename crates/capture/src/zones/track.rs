//! Zones as they are drawn and exported, whatever their source.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use super::label::{Process, ZoneKind};
use crate::fact::Fact;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ZoneTrack {
    pub id: String,
    pub name: String,
    pub role: TrackRole,
    pub process: Option<Process>,
    /// How many rows its zones are packed into.
    pub rows: usize,
}

/// In the order of display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum TrackRole {
    Gaps,
    Markers,
    Bottlenecks,
    Contexts,
    Frames,
    Work,
}

/// Row by row, and in order of time within a row. Zones of one row do not overlap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ZoneList {
    pub names: Vec<ZoneName>,
    pub zones: Vec<Zone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Zone {
    pub start_ns: u64,
    pub end_ns: u64,
    pub row: usize,
    /// Above 1 where zones narrower than a pixel are merged. The name is then that of one of them.
    pub count: u64,
    /// Its position in the list's names.
    pub name: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ZoneName {
    pub kind: ZoneKind,
    pub name: String,
    pub short_name: String,
    pub process: Option<Process>,
    /// What to take a stable colour from. For a context it is what a filter takes, or empty if none can.
    pub key: String,
    pub facts: Vec<Fact>,
}

impl ZoneTrack {
    /// A track of one row, of which a capture has just one.
    pub fn single(role: TrackRole) -> ZoneTrack {
        let (id, name) = match role {
            TrackRole::Gaps => ("gaps", "Gaps"),
            TrackRole::Markers => ("markers", "Markers"),
            TrackRole::Bottlenecks => ("bottlenecks", "Bottleneck"),
            TrackRole::Contexts => ("contexts", "Contexts"),
            TrackRole::Frames => ("frames", "Frames"),
            TrackRole::Work => ("work", "Kernels"),
        };
        ZoneTrack { id: id.to_owned(), name: name.to_owned(), role, process: None, rows: 1 }
    }
}

impl ZoneName {
    pub fn new(kind: ZoneKind, name: &str, key: &str) -> ZoneName {
        let (name, short_name, key) = (name.to_owned(), name.to_owned(), key.to_owned());
        ZoneName { kind, name, short_name, process: None, key, facts: Vec::new() }
    }
}

impl Zone {
    /// Alone in the first row, and not yet named.
    pub fn during(time_ns: Range<u64>) -> Zone {
        Zone { start_ns: time_ns.start, end_ns: time_ns.end, row: 0, count: 1, name: 0 }
    }
}

impl ZoneList {
    /// Zones with equal keys share one name, so that a long one is sent once.
    pub fn named<K: Eq + Hash>(
        zones: impl IntoIterator<Item = (Zone, K)>,
        name_of: impl Fn(&K) -> ZoneName,
    ) -> ZoneList {
        let (mut names, mut positions) = (Vec::new(), HashMap::new());
        let zones = zones.into_iter().map(|(zone, key)| {
            let name = *positions.entry(key).or_insert_with_key(|key| {
                names.push(name_of(key));
                names.len() - 1
            });
            Zone { name, ..zone }
        });
        ZoneList { zones: zones.collect(), names }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Zone, &ZoneName)> {
        self.zones.iter().map(|zone| (zone, &self.names[zone.name]))
    }
}
