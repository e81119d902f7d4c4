//! All that a new sampled source takes, but for its line of registration.

use std::sync::Arc;

use oascope_capture::{Rule, SampledCounter};
use oascope_metrics::Unit;
use oascope_record::{Sampled, Sampler, Target};

/// Reads 40 and 60 degrees by turns, 5 sparks in each sample, and drips in only every other.
struct Thermometer {
    samples: u32,
}

pub fn start(_: &Target) -> Option<Box<dyn Sampler>> {
    Some(Box::new(Thermometer { samples: 0 }))
}

impl Sampler for Thermometer {
    fn sample(&mut self, _: u64) -> Sampled {
        let counter = |symbol: &str, unit, rule| {
            let (name, description, group) = (symbol.into(), "For a test.".into(), "Heat".into());
            Arc::new(SampledCounter {
                symbol: symbol.into(),
                name,
                description,
                group,
                unit: Unit::new(unit),
                rule,
                client: None,
            })
        };
        self.samples += 1;
        let degrees = if self.samples.is_multiple_of(2) { 40.0 } else { 60.0 };
        let values = vec![
            (counter("Warmth", "degrees", Rule::TimeWeightedMean), degrees),
            (counter("Drips", "events", Rule::Sum), if degrees > 50.0 { 1.0 } else { f64::NAN }),
            (counter("Sparks", "events", Rule::Sum), 5.0),
        ];
        Sampled { values: Some(values), zones: Vec::new() }
    }
}
