//! A metric set: the registers to program, and the counters that follow from the reports.

use serde::Serialize;

use crate::{
    Correction, Device, Expr, Kind, MetricsError, Platform, ReportFormat, Unit, Value, find_name,
};

/// What can be told about a set without parsing its counters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct SetHeader {
    pub platform: String,
    pub symbol: String,
    pub name: String,
    /// What it is for. Published files do not say.
    pub description: String,
    pub guid: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MetricSet {
    pub platform: &'static Platform,
    pub symbol: String,
    pub name: String,
    pub description: String,
    pub guid: String,
    /// The name of the platform that it was written for, which may not be the one that it was used on.
    pub chipset: String,
    pub format: ReportFormat,
    pub counters: Vec<Counter>,
    /// In file order. Several NOA blocks are alternatives: see [`MetricSet::blocks_for`].
    pub register_blocks: Vec<RegisterBlock>,
    /// The `<set>` element as written, so that a capture can carry it whole.
    pub xml: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub symbol: String,
    pub name: String,
    pub description: String,
    /// A path such as `EU Array/Pipes`.
    pub group: String,
    pub unit: Unit,
    pub kind: Kind,
    /// The value is an integer, not a float.
    pub whole: bool,
    /// The RPN as written, unless there is a `correction`.
    pub equation: String,
    pub expression: Expr,
    pub correction: Option<Correction>,
    pub maximum: Option<Expr>,
    pub availability: Option<Condition>,
    /// Intel's low and high thresholds for a bottleneck counter.
    pub watermarks: Option<(f64, f64)>,
}

/// A rule over device variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The RPN as written.
    pub equation: String,
    pub expression: Expr,
}

impl Condition {
    /// `None` where the device lacks a fact that the rule needs.
    pub fn holds(&self, device: &Device) -> Option<bool> {
        let value = self.expression.evaluate(&|leaf| match leaf {
            Expr::Variable(name) => device.variable(name).into(),
            _ => Value::Unknown,
        });
        value.as_f64().map(|number| number != 0.0)
    }
}

impl Counter {
    /// False where the counter's unit is fused off, or the counter needs query mode.
    pub fn is_available(&self, device: &Device) -> bool {
        self.availability.as_ref().is_none_or(|rule| rule.holds(device) != Some(false))
    }
}

/// In the order of programming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ts_rs::TS)]
#[serde(rename_all = "UPPERCASE")]
pub enum RegisterType {
    /// Routes signals to the OA unit. The kernel calls these mux registers.
    Noa,
    /// Combines signals into events. The kernel calls these boolean registers.
    Oa,
    /// Chooses what the EUs count.
    Flex,
}

impl RegisterType {
    pub fn name(self) -> &'static str {
        match self {
            RegisterType::Noa => "NOA",
            RegisterType::Oa => "OA",
            RegisterType::Flex => "FLEX",
        }
    }
}

/// One write. Order matters and addresses repeat, so never sort or deduplicate these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register {
    pub kind: RegisterType,
    pub address: u32,
    pub value: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RegisterBlock {
    pub kind: RegisterType,
    pub availability: Option<Condition>,
    /// Among available alternatives the lowest wins.
    pub priority: Option<u32>,
    pub registers: Vec<Register>,
}

impl MetricSet {
    pub fn header(&self) -> SetHeader {
        SetHeader {
            platform: self.platform.name.to_owned(),
            symbol: self.symbol.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            guid: self.guid.clone(),
        }
    }

    /// Finds a counter by its symbol, in any letter case.
    pub fn counter(&self, symbol: &str) -> Option<&Counter> {
        let symbols = self.counters.iter().map(|counter| counter.symbol.as_str());
        find_name(symbol, symbols).map(|index| &self.counters[index])
    }

    /// The positions in `register_blocks` of the blocks that a device gets, in programming order.
    /// With no device, or one that lacks a fact, every alternative counts as available.
    pub fn blocks_for(&self, device: Option<&Device>) -> Result<Vec<usize>, MetricsError> {
        let available = |block: &RegisterBlock| match (&block.availability, device) {
            (Some(rule), Some(device)) => rule.holds(device) != Some(false),
            _ => true,
        };
        let blocks = || self.register_blocks.iter().enumerate();
        let alternatives = || blocks().filter(|(_, block)| block.kind == RegisterType::Noa);
        let noa = alternatives()
            .filter(|(_, block)| available(block))
            .min_by_key(|(_, block)| block.priority);
        if noa.is_none() && alternatives().next().is_some() {
            return Err(MetricsError::NoRegisterBlock { set: self.symbol.clone() });
        }
        let others =
            blocks().filter(|(_, block)| block.kind != RegisterType::Noa && available(block));
        let mut chosen: Vec<_> = noa.into_iter().chain(others).collect();
        chosen.sort_by_key(|(_, block)| block.kind);
        Ok(chosen.into_iter().map(|(index, _)| index).collect())
    }

    /// The writes of [`MetricSet::blocks_for`].
    pub fn registers(&self, device: Option<&Device>) -> Result<Vec<Register>, MetricsError> {
        let blocks = self.blocks_for(device)?.into_iter();
        Ok(blocks.flat_map(|block| &self.register_blocks[block].registers).copied().collect())
    }
}
