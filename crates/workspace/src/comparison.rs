//! What a session compares. A capture's role follows from this, and is kept nowhere else.

use std::collections::BTreeMap;
use std::mem::take;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// The baseline and seven candidates, each with a colour of its own.
pub const MAX_SIDES: usize = 8;

/// What a capture stands for in a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Baseline,
    Candidate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "SessionComparison")]
pub struct Comparison {
    /// The baseline, which may have no runs, and then the candidates.
    pub sides: Vec<Side>,
    pub per: Basis,
    #[serde(alias = "warmUpNs")]
    pub warm_up_ns: u64,
    pub derived: bool,
    /// How the UI shows it. This changes no figure.
    pub display: Value,
}

/// What counts are divided by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    #[default]
    Second,
    Clock,
    Frame,
    Run,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "SessionSide")]
pub struct Side {
    /// Repeats of one measurement.
    pub runs: Vec<Run>,
    /// How far its timeline is moved against the baseline's. This changes no figure.
    #[serde(alias = "shiftNs")]
    pub shift_ns: i64,
}

/// A capture, or a part of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "SessionRun")]
pub struct Run {
    /// In a file, the capture's position from 0. In the app, its id.
    pub capture: u32,
    pub range: Option<RunRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "number | string")]
    pub context: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub within: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub within_exactly: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RunRange {
    pub start_ns: u64,
    pub end_ns: u64,
}

impl Comparison {
    /// Takes the comparison out of a session's layout, where the first release kept it.
    pub(crate) fn take_from_layout(layout: &mut Value) -> Option<Self> {
        let mut stored = layout.as_object_mut()?.shift_remove("comparison")?;
        let comparison = Self::deserialize(&stored).ok()?;
        let typed = ["sides", "per", "warmUpNs", "derived"];
        stored.as_object_mut()?.retain(|key, _| !typed.contains(&key.as_str()));
        Some(Self { display: stored, ..comparison })
    }

    pub fn role_of(&self, capture: u32) -> Option<Role> {
        let holds = |side: &Side| side.runs.iter().any(|run| run.capture == capture);
        let position = self.sides.iter().position(holds)?;
        Some(if position == 0 { Role::Baseline } else { Role::Candidate })
    }

    /// Moves runs to where their captures' new roles put them. They keep their ranges, and repeats stay together.
    pub fn set_roles(&mut self, mut roles: BTreeMap<u32, Option<Role>>) {
        roles.retain(|&capture, role| self.role_of(capture) != *role);
        let newcomers = roles.keys().copied().filter(|&capture| self.role_of(capture).is_none());
        let newcomers: Vec<_> = newcomers
            .map(|capture| Side { runs: vec![Run { capture, ..Run::default() }], shift_ns: 0 })
            .collect();
        if self.sides.is_empty() {
            self.sides.push(Side::default());
        }
        self.sides.extend(newcomers);

        let mut baseline = Vec::new();
        for (position, side) in self.sides.iter_mut().enumerate() {
            let present = if position == 0 { Role::Baseline } else { Role::Candidate };
            for run in take(&mut side.runs) {
                match roles.get(&run.capture).copied().unwrap_or(Some(present)) {
                    Some(Role::Baseline) => baseline.push(run),
                    Some(Role::Candidate) => side.runs.push(run),
                    None => {}
                }
            }
        }
        self.sides.retain(|side| !side.runs.is_empty());
        if !baseline.is_empty() || !self.sides.is_empty() {
            self.sides.insert(0, Side { runs: baseline, shift_ns: 0 });
        }
    }

    /// Gives each run's capture its new number, and drops the runs that get none.
    pub fn renumber(&mut self, new_number: impl Fn(u32) -> Option<u32>) {
        for side in &mut self.sides {
            let renumbered = |run: Run| Some(Run { capture: new_number(run.capture)?, ..run });
            side.runs = take(&mut side.runs).into_iter().filter_map(renumbered).collect();
        }
        self.set_roles(BTreeMap::new());
    }
}
