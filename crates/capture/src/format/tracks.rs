//! Sampled counters and zones, as a recorder gives them and a capture stores them.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use oascope_metrics::Unit;
use oascope_tables::Rule;
use serde::{Deserialize, Serialize};

use crate::zones::{Process, ZoneLabel};

/// A counter that is read now and then, beside the reports. It is stored as JSON, so fields may be added but none may
/// change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SampledCounter {
    /// Where a capture has two of one symbol, the later gains a number.
    pub symbol: String,
    pub name: String,
    pub description: String,
    pub group: String,
    pub unit: Unit,
    pub rule: Rule,
    /// Whose work it tells of. Such a counter is 0 in the samples that leave it out, where any other is unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<Client>,
}

/// One process on one class of engines.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Client {
    pub process: Process,
    pub engine: String,
}

/// What one source read for one stretch of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Any number that is the source's own. A source's samples follow each other in time.
    pub source: u32,
    pub cpu_ns: Range<u64>,
    /// NaN is unknown.
    pub values: Vec<(Arc<SampledCounter>, f64)>,
}

/// Why a counter that the user may look for has no value. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lack {
    #[serde(flatten)]
    pub counter: SampledCounter,
    /// The cause, and then the cure.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RecordedZone {
    pub label: Arc<ZoneLabel>,
    pub cpu_ns: Range<u64>,
}

/// The record that gives a counter the next number.
#[derive(Serialize, Deserialize)]
pub struct CounterDefinition {
    pub source: u32,
    #[serde(flatten)]
    pub counter: SampledCounter,
}

/// The start of a record of samples. Its values follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SampleHead {
    pub source: u64,
    pub start_cpu_ns: u64,
    pub end_cpu_ns: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SampleValue {
    pub counter: u64,
    pub value: f64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ZoneEntry {
    pub label: u64,
    pub start_cpu_ns: u64,
    pub end_cpu_ns: u64,
}

const _: () =
    assert!(cfg!(target_endian = "little"), "these entries are stored as they lie in memory");

impl SampledCounter {
    /// How busy a process keeps a class of engines. The symbol has no pid, so that runs can be compared.
    pub fn of_client(process: Process, engine: &str) -> SampledCounter {
        let symbol = format!("Client_{}_{engine}", process.name);
        SampledCounter {
            symbol: symbol.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"),
            name: format!("{}: {engine}", process.name),
            description: format!(
                "The share of the time in which this process used the {engine} engines."
            ),
            group: "Clients".to_owned(),
            unit: Unit::new("percent"),
            rule: Rule::TimeWeightedMean,
            client: Some(Client { process, engine: engine.to_owned() }),
        }
    }
}
