//! Captures in which sets take turns.

use oascope_capture::{Capture, Window};
use oascope_metrics::{Evaluator, Formula, FormulaSet, Value};

use crate::made::{Maker, ns};

#[test]
fn each_counter_covers_the_time_of_the_sets_that_have_it() {
    let mut maker = Maker::new("ptl", &["RenderBasic", "TestOa"], 1).run(5000, 200, 16);
    let saved = maker.save();
    let [render, test] = [0, 1].map(|set| maker.header.sets[set].clone());
    let is_own_count = |one: &oascope_metrics::Counter| {
        one.kind == oascope_metrics::Kind::Count
            && test.counter(&one.symbol).is_none()
            && one.is_available(&maker.header.device)
    };
    let position = render.counters.iter().position(is_own_count).unwrap();
    let symbol = render.counters[position].symbol.as_str();
    let (mut options, mut own) = (saved.options(), FormulaSet::default());
    own.formulas.push(Formula::new("PerSecond", &format!("{symbol} / GpuTime * 1e9")));
    own.formulas.push(Formula::new("Twice", &format!("2 * {symbol}")));
    options.user_counters = Some(own);
    let capture = Capture::open(&saved.path, &options).unwrap();

    let sum = |sets: &[usize], slot: usize| -> u64 {
        maker
            .intervals
            .iter()
            .filter(|one| sets.contains(&one.set))
            .map(|one| one.deltas[slot])
            .sum()
    };
    let render_sums: Vec<u64> = (0..66).map(|slot| sum(&[0], slot)).collect();
    let count =
        Evaluator::new(&render, &maker.header.device).unwrap().evaluate(&render_sums)[position];
    let selection = capture.select(&["GpuCoreClocks", symbol, "PerSecond", "Twice"]).unwrap();
    let row = capture.total(&selection, &Window::default(), false).unwrap().unwrap();
    assert_eq!(row.values[..2], [sum(&[0, 1], 1).into(), count]);
    assert_eq!(row.sampled_ns[..2], [ns(sum(&[0, 1], 0)), ns(sum(&[0], 0))]);
    assert!((0.1..0.9).contains(&row.sampled_share(1)));
    let close = |found: Value, expected: f64| (found.or_nan() / expected - 1.0).abs() < 1e-8;
    assert!(close(row.values[2], count.or_nan() * 1e9 / ns(sum(&[0], 0)) as f64));
    assert!(close(row.values[3], 2.0 * count.or_nan()));

    let other_turn = ns(maker.intervals.iter().find(|one| one.set == 1).unwrap().start);
    let row = capture
        .total(&selection, &Window::between(other_turn, other_turn + 1), true)
        .unwrap()
        .unwrap();
    assert_eq!(
        (&row.values[1..], row.max[1], row.sampled_share(1)),
        (&[Value::Unknown; 3][..], Value::Unknown, 0.0)
    );

    let explanation = capture.explain("GpuCoreClocks", &Window::default()).unwrap();
    let slot = |set: usize| {
        (format!("{}: GPU_CLOCK 0", capture.info().sets[set].symbol), sum(&[set], 1).into())
    };
    assert_eq!(explanation.raw, [slot(0), slot(1)]);
    assert_eq!(explanation.tree.value, sum(&[0, 1], 1).into());
}
