//! The compiled program, and its columns at each SIMD level, against a walk of each equation's tree.

use std::collections::HashMap;

use oascope_metrics::{
    Bank, Catalog, Columns, Deltas, Device, Evaluator, Expr, MAX_SLOTS, MetricSet, Platform,
    RawCounter, Simd, Topology, UnaryOp, Value,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// One more than the widest vector holds, so that each loop runs its remainder too.
const ROWS: usize = 9;

/// A chip about which everything is known.
pub fn device(platform: &'static Platform) -> Device {
    let mut device = Device::new(platform, 0, 19_200_000, Topology::from_masks(0xfff, 8));
    device.revision = Some(3);
    device.min_frequency_hz = Some(300_000_000);
    device.max_frequency_hz = Some(2_000_000_000);
    device.l3_bank_mask = Some(0xff);
    device.compute_engines = Some(4);
    device
}

pub fn check(set: &MetricSet) {
    let (device, mut random) = (device(set.platform), Pcg64::seed_from_u64(set.xml.len() as u64));
    let evaluator = Evaluator::new(set, &device).unwrap();
    let slots: Vec<(RawCounter, u32)> = set.format.slots().zip(set.format.slot_bits()).collect();
    let mut levels: Vec<_> =
        Simd::available().map(|simd| (simd, Columns::new(evaluator.values(), simd))).collect();
    for widest_bits in [2, 16, 32, 44, 64] {
        let mut rows = [[0; MAX_SLOTS]; ROWS];
        for (row, deltas) in rows.iter_mut().enumerate() {
            for (delta, (_, bits)) in deltas.iter_mut().zip(&slots) {
                let largest = u64::MAX >> (64 - widest_bits.min(*bits));
                *delta = if row == 0 { largest } else { random.random_range(0..=largest) };
            }
        }
        let place = format!("{} of {} with {widest_bits} bits", set.symbol, set.platform.name);
        let expected = rows.each_ref().map(|deltas| walk(set, &device, &slots, deltas));
        assert_eq!(rows.each_ref().map(|deltas| evaluator.evaluate(deltas)), expected, "{place}");
        for (simd, columns) in &mut levels {
            if !columns.run_on_deltas(&rows) {
                // Giving up is right for huge numbers, but ordinary ones must take the fast path.
                assert!(widest_bits > 16, "{place} at {simd:?}");
                continue;
            }
            for (at, counter) in set.counters.iter().enumerate() {
                for (&number, expected) in columns.output(at).iter().zip(&expected) {
                    let found = Value::from_column(number, counter.whole);
                    assert_eq!(found, expected[at], "{} in {place} at {simd:?}", counter.symbol);
                }
            }
        }
    }
}

fn walk(
    set: &MetricSet,
    device: &Device,
    slots: &[(RawCounter, u32)],
    deltas: &Deltas,
) -> Vec<Value> {
    let (mut known, mut values) = (HashMap::<&str, Value>::new(), Vec::new());
    for counter in &set.counters {
        let value = counter.expression.evaluate(&|leaf| match leaf {
            Expr::Raw(raw) if raw.bank == Bank::PerfCnt => Value::Int(0),
            Expr::Raw(raw) => deltas[slots.iter().position(|slot| slot.0 == *raw).unwrap()].into(),
            Expr::Variable(name) => device.variable(name).into(),
            Expr::Counter(symbol) => known[symbol.as_str()],
            other => panic!("{other:?} is no leaf"),
        });
        values.push(if counter.whole { UnaryOp::Truncate } else { UnaryOp::ToFloat }.apply(value));
        known.insert(&counter.symbol, values[values.len() - 1]);
    }
    values
}

#[test]
fn every_built_in_set_is_exact() {
    let catalog = Catalog::built_in();
    let sets: Vec<_> =
        catalog.platforms().into_iter().flat_map(|one| catalog.load_all(one).unwrap()).collect();
    assert_eq!(sets.len(), 133);
    sets.iter().for_each(|set| check(set));
}
