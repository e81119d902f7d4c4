//! The index, the columns and the threads must give what one loop over the intervals gives.

use oascope_capture::{Capture, Context, Grouping, IndexedExtremes, Query, Row, Totals, Window};
use oascope_metrics::{Evaluator, Formula, FormulaSet, ReportFormat, Value};
use rand::RngExt;

use crate::made::{Interval, Maker, ns};

struct Plain<'a> {
    maker: &'a Maker,
    evaluator: Evaluator,
    /// For each interval, every counter of the set.
    values: Vec<Vec<Value>>,
}

impl Plain<'_> {
    fn new(maker: &Maker) -> Plain<'_> {
        let evaluator = Evaluator::new(&maker.header.sets[0], &maker.header.device).unwrap();
        let values = maker.intervals.iter().map(|one| evaluator.evaluate(&one.deltas)).collect();
        Plain { maker, evaluator, values }
    }

    fn position(&self, symbol: &str) -> usize {
        self.maker.header.sets[0].counters.iter().position(|one| one.symbol == symbol).unwrap()
    }

    fn groups(&self, window: &Window, grouping: Grouping) -> Vec<Vec<usize>> {
        let intervals = &self.maker.intervals;
        let inside = |&at: &usize| {
            (window.from_ns..window.to_ns.unwrap_or(u64::MAX)).contains(&ns(intervals[at].start))
                && window.context.is_none_or(|context| context == intervals[at].context)
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in (0..intervals.len()).filter(inside) {
            let this = &intervals[at];
            let joins = |group: &&mut Vec<usize>| {
                let last = *group.last().unwrap();
                let bucket = |one: &Interval, width| (ns(one.start) - window.from_ns) / width;
                match grouping {
                    Grouping::Total => true,
                    Grouping::Context => intervals[last].context == this.context,
                    Grouping::Span => {
                        last + 1 == at
                            && !this.after_break
                            && intervals[last].context == this.context
                    }
                    Grouping::Every(width) => {
                        bucket(&intervals[last], width) == bucket(this, width)
                    }
                    _ => false,
                }
            };
            match groups.iter_mut().rev().take(4).find(joins) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups
    }

    fn check(&self, capture: &Capture, window: &Window, grouping: Grouping) -> usize {
        let selection = capture.select_measured();
        let positions: Vec<usize> =
            selection.counters().iter().map(|one| self.position(&one.symbol)).collect();
        let mut rows: Vec<Row> = Vec::new();
        let keep = |row: &Row| {
            rows.push(row.clone());
            Ok(())
        };
        capture.rows(&Query::new(&selection, window, grouping).with_extremes(true), keep).unwrap();
        let groups = self.groups(window, grouping);
        assert_eq!(rows.len(), groups.len(), "{window:?} {grouping:?}");
        for (row, group) in rows.iter().zip(groups) {
            let members: Vec<&Interval> =
                group.iter().map(|&at| &self.maker.intervals[at]).collect();
            let sum = |slot: usize| members.iter().map(|one| u128::from(one.deltas[slot])).sum();
            let sums: Vec<u128> = (0..members[0].deltas.len()).map(sum).collect();
            let (values, maxima) = (
                self.evaluator.evaluate(&sums),
                self.evaluator.maxima().evaluate(|at| Value::Int(sums[at])),
            );
            let one_context = members.iter().all(|one| one.context == members[0].context);
            assert_eq!(
                (row.start_ns, row.end_ns, row.measured_ns, row.intervals, row.context),
                (
                    ns(members[0].start),
                    ns(members[members.len() - 1].end),
                    ns(sums[0] as u64),
                    members.len() as u64,
                    if one_context { members[0].context } else { Context::Unknown }
                ),
                "{window:?} {grouping:?}"
            );
            for (column, &at) in positions.iter().enumerate() {
                let singles = || group.iter().map(|&interval| self.values[interval][at]);
                let above = values[at].compare(maxima[at]).is_some_and(|order| order.is_gt());
                assert_eq!(
                    (
                        row.values[column],
                        row.min[column],
                        row.max[column],
                        row.above_maximum[column]
                    ),
                    (
                        values[at],
                        singles().reduce(Value::min).unwrap(),
                        singles().reduce(Value::max).unwrap(),
                        above
                    ),
                    "{} in {window:?} {grouping:?}",
                    selection.counters()[column].symbol
                );
            }
        }
        rows.len()
    }
}

#[test]
fn a_leap_of_over_half_a_wrap_is_a_gap_on_a_32_bit_clock_and_a_step_back_on_a_wider_one() {
    for (platform, set, leap, warning) in [
        ("sklgt2", "AsyncCompute", 3 << 30, "interval-too-long"),
        ("ptl", "RenderBasic", (1 << 56) - 5000, "time-backwards"),
    ] {
        let mut maker = Maker::new(platform, &[set], 1);
        for ticks in [1024, 1024, 1024, leap, 1024, 1024, 1024] {
            maker.report(ticks, 16, None);
        }
        maker.ticks = 6 * 1024 + if platform == "sklgt2" { leap } else { 0 };
        let info = maker.save().open().info().clone();
        assert_eq!((info.intervals, info.duration_ns), (6, ns(maker.ticks)), "{platform}");
        assert_eq!(Vec::from_iter(info.warnings.iter().map(|one| &one.kind)), [warning]);
    }
}

#[test]
fn single_intervals_flag_a_formula_above_its_maximum() {
    let saved = Maker::new("ptl", &["RenderBasic"], 2).run(300, 50, 16).save();
    let mut share = Formula::new("Share", "GpuCoreClocks / 300");
    share.unit = oascope_metrics::Unit::new("percent");
    let (mut options, mut own) = (saved.options(), FormulaSet::default());
    own.formulas.push(share);
    options.user_counters = Some(own);
    let capture = Capture::open(&saved.path, &options).unwrap();
    let selection = capture.select(&["Share"]).unwrap();
    let mut seen = [false; 2];
    let check = |row: &Row| {
        assert_eq!(row.above_maximum[0], row.values[0].or_nan() > 100.0);
        seen[usize::from(row.above_maximum[0])] = true;
        Ok(())
    };
    capture.rows(&Query::new(&selection, &Window::default(), Grouping::Report), check).unwrap();
    assert_eq!(seen, [true; 2]);
}

#[test]
fn every_grouping_of_any_window_is_exact() {
    for (platform, set, reports, switch_every, widest_bits) in [
        ("ptl", "RenderBasic", 16_000, 3000, 24),
        ("ptl", "ComputeBasic", 4_000, 20, 64),
        ("sklgt2", "AsyncCompute", 9_000, 700, 40),
    ] {
        let mut maker =
            Maker::new(platform, &[set], reports as u64).run(reports, switch_every, widest_bits);
        let capture = maker.save().open();
        let mut random = maker.random.clone();
        let (plain, end_ns) = (Plain::new(&maker), ns(maker.ticks));
        assert_eq!(capture.info().intervals, maker.intervals.len() as u64);
        let mut checked = 0;
        for round in 0..4 {
            let start_of = |at: usize| ns(maker.intervals[at].start);
            let window = match round {
                0 => Window::default(),
                1 => Window::between(start_of(500), start_of(2500)),
                2 => Window::between(start_of(700) + 1, start_of(900) + 1),
                _ => Window {
                    from_ns: random.random_range(0..end_ns / 2),
                    context: Some(Context::Id(128)),
                    ..Window::default()
                },
            };
            let every = Grouping::Every(random.random_range(end_ns / 50..end_ns / 3));
            for grouping in [Grouping::Total, Grouping::Span, Grouping::Context, every] {
                checked += plain.check(&capture, &window, grouping);
            }
            if matches!(round, 1 | 2) {
                checked += plain.check(&capture, &window, Grouping::Report);
                checked += plain.check(&capture, &window, Grouping::Every(300_000));
            }
        }
        assert!(checked > 2000);
    }
}

#[test]
fn every_raw_counter_of_every_format_is_exact() {
    let generic = "256B_GENERIC_NOA16";
    let cases = [
        ("hsw", generic),
        ("tglgt2", generic),
        ("acmgt3", generic),
        ("mtlgt3", "128B_MPEC8_NOA16"),
        ("bmg", "192B_MPEC8LL_NOA16"),
        ("bmg", generic),
    ];
    for ((platform, format), expected) in cases.into_iter().zip(ReportFormat::ALL) {
        let mut maker = Maker::of_raw_counters(platform, format, 6).run(5000, 300, 64);
        assert_eq!(maker.header.format, expected);
        let saved = maker.save();
        let plain = Plain::new(&maker);
        // With no extremes to find, the index is summed by a path of its own.
        for extremes in [IndexedExtremes::None, IndexedExtremes::Measured] {
            let mut options = saved.options();
            options.indexed_extremes = extremes;
            let capture = Capture::open(&saved.path, &options).unwrap();
            for grouping in [Grouping::Total, Grouping::Span] {
                assert!(plain.check(&capture, &Window::default(), grouping) > 0);
            }
            let selection = capture.select_measured();
            let total = capture.total(&selection, &Window::default(), false).unwrap().unwrap();
            let sum = |slot: usize| {
                Value::Int(maker.intervals.iter().map(|one| u128::from(one.deltas[slot])).sum())
            };
            assert_eq!(total.values, Vec::from_iter((0..expected.slot_count()).map(sum)));
        }
    }
}

#[test]
fn what_the_index_holds_changes_no_result() {
    let saved = Maker::new("ptl", &["RenderBasic"], 1).run(3000, 400, 64).save();
    let results =
        [IndexedExtremes::None, IndexedExtremes::Measured, IndexedExtremes::All].map(|depth| {
            let mut options = saved.options();
            let mut own = FormulaSet::default();
            own.formulas.push(Formula::new("Twice", "2 * GpuCoreClocks"));
            (options.indexed_extremes, options.user_counters) = (depth, Some(own));
            let capture = Capture::open(&saved.path, &options).unwrap();
            let pair = capture.select(&["gpucoreclocks", "twice"]).unwrap();
            let row = capture.total(&pair, &Window::default(), true).unwrap().unwrap();
            assert_eq!(row.max[1].or_nan(), 2.0 * row.max[0].or_nan());
            let row =
                capture.total(&capture.select_all(), &Window::default(), true).unwrap().unwrap();
            (row.values, row.min, row.max)
        });
    assert!(results[0] == results[1] && results[1] == results[2]);
}

#[test]
fn blocks_add_up_to_the_total() {
    let capture = Maker::new("ptl", &["RenderBasic"], 2).run(3000, 50, 30).save().open();
    let (selection, mut sum) = (capture.select_all(), Totals::default());
    capture
        .blocks(&capture.select_measured(), &Window::default(), 13)
        .unwrap()
        .iter()
        .for_each(|block| sum.add(block));
    let total = capture.total(&selection, &Window::default(), false).unwrap().unwrap();
    assert_eq!(capture.evaluate(&selection, &sum).values, total.values);
    let nothing = capture.evaluate(&capture.select_measured(), &Totals::default());
    assert!(nothing.values.iter().all(|value| *value == Value::Unknown));
}

#[test]
fn a_brief_interval_does_not_stand_for_a_bucket_that_a_long_one_fills() {
    let mut maker = Maker::new("ptl", &["RenderBasic"], 3);
    // All count about as much, so the brief ones have 500 times the rate.
    for ticks in [3000].into_iter().chain([10, 4990].repeat(40)) {
        maker.report(ticks, 8, None);
    }
    let capture = maker.save().open();
    let clocks = capture.select(&["GpuCoreClocks"]).unwrap();
    let rates = |ticks| {
        let alike = maker.intervals.iter().filter(move |it| it.end - it.start == ticks);
        alike.map(move |it| (it.deltas[1] as f64 * 19.2e6 / ticks as f64) as f32)
    };
    let series = &capture.series(&clocks, &Window::default(), 50).unwrap()[0];
    let highest_long = rates(4990).fold(0.0, f32::max);
    assert!(series.value[1..].iter().all(|&value| value <= 4.0 * highest_long), "{series:?}");
    assert_eq!(series.max.iter().copied().reduce(f32::max), rates(10).reduce(f32::max));
}

#[test]
fn a_series_keeps_a_spike_and_a_gap_at_any_zoom() {
    let mut maker = Maker::new("ptl", &["RenderBasic"], 3);
    for report in 0..20_000 {
        if report == 15_000 {
            maker.lose_buffer();
            maker.report(4_000_000, 8, None);
        }
        maker.report(1024, if report == 7_777 { 40 } else { 8 }, None);
    }
    let capture = maker.save().open();
    let spike = &maker.intervals[7_777];
    let rate = (spike.deltas[1] as f64 * 19.2e6 / 1024.0) as f32;
    let clocks = capture.select(&["GpuCoreClocks"]).unwrap();
    for count in [9, 70, 2000] {
        let series = &capture.series(&clocks, &Window::default(), count).unwrap()[0];
        let bucket = |ticks: u64| (ticks * count as u64 / maker.ticks) as usize;
        let peak = series.max.iter().position(|&max| max == rate).unwrap();
        assert!(bucket(spike.start) - peak <= 1);
        let gap = bucket(15_000 * 1024) + 1..bucket(15_000 * 1024 + 4_000_000);
        for (at, value) in series.value.iter().enumerate().filter(|&(at, _)| at != gap.end) {
            assert_eq!(value.is_nan(), gap.contains(&at), "bucket {at} of {count}");
        }
    }
    let inside_spike = Window::between(ns(spike.start) + 10, ns(spike.end) - 10);
    let zoomed = &capture.series(&clocks, &inside_spike, 50).unwrap()[0];
    assert!(zoomed.value.iter().all(|value| (value / rate - 1.0).abs() < 1e-4));

    let histogram = capture.histogram("GpuCoreClocks", &Window::default(), 4).unwrap();
    assert_eq!((histogram.counts, histogram.max as f32), (vec![19_999, 0, 0, 1], rate));
}

#[test]
fn spans_are_exact_until_there_are_too_many() {
    let mut maker = Maker::new("sklgt2", &["AsyncCompute"], 4).run(6000, 30, 16);
    let capture = maker.save().open();
    let plain = Plain::new(&maker);
    let expected = plain.groups(&Window::default(), Grouping::Span).into_iter().map(|group| {
        let [first, last] = [group[0], group[group.len() - 1]].map(|at| &maker.intervals[at]);
        (ns(first.start), ns(last.end), capture.context_title(first.context))
    });
    let spans = capture.zones("contexts", &Window::default(), Some(1000)).unwrap();
    let spans =
        spans.iter().map(|(span, name)| (span.start_ns, span.end_ns, Some(name.name.clone())));
    assert!(spans.eq(expected.filter(|span| span.2.is_some())));
    let merged = capture.zones("contexts", &Window::default(), Some(10)).unwrap().zones;
    assert!(merged.len() <= 10 && merged[merged.len() - 1].end_ns == ns(maker.ticks));
}

#[test]
fn raw_reports_and_explanations_hold_the_deltas() {
    let mut maker = Maker::new("ptl", &["RenderBasic"], 5).run(3000, 100, 16);
    let capture = maker.save().open();
    let mut reports = capture.raw_reports(&Window::default(), 2100, 300).unwrap();
    reports.retain(|report| !report.closes);
    assert_eq!(reports.len(), 300);
    for (report, interval) in reports.iter().zip(&maker.intervals[2100..]) {
        let deltas: Vec<u64> = report.fields.iter().filter_map(|field| field.delta).collect();
        assert_eq!((report.time_ns, &deltas), (ns(interval.start), &interval.deltas));
    }
    let explanation = capture.explain("avggpucorefrequency", &Window::default()).unwrap();
    let sum = |slot: usize| {
        Value::Int(maker.intervals.iter().map(|one| u128::from(one.deltas[slot])).sum())
    };
    assert_eq!(
        explanation.raw,
        [("GPU_TIME 0".to_owned(), sum(0)), ("GPU_CLOCK 0".to_owned(), sum(1))]
    );
    assert_eq!(explanation.tree.value, explanation.value);
}

#[test]
fn raw_reports_include_the_last_and_the_one_before_a_gap_on_any_page() {
    let mut maker = Maker::of_raw_counters("sklgt2", "256B_GENERIC_NOA16", 5);
    (0..3).for_each(|_| maker.report(100, 16, None));
    maker.lose_buffer();
    (0..3).for_each(|_| maker.report(100, 16, None));
    let capture = maker.save().open();
    for page in 1..=6 {
        let list = |skip| capture.raw_reports(&Window::default(), skip, page).unwrap();
        let reports: Vec<_> = (0..7).step_by(page).flat_map(list).collect();
        assert_eq!(reports.len() as u64, capture.info().reports);
        for (index, report) in (0..).zip(&reports) {
            let closes = index == 3 || index == 6;
            assert_eq!(
                (report.index, report.time_ns, report.closes),
                (index, ns(100 * index), closes)
            );
            assert_eq!(report.fields.iter().all(|field| field.delta.is_none()), closes);
        }
    }
    let first = capture.raw_reports(&Window::default(), 0, 1).unwrap().remove(0);
    for field in &first.fields {
        let places = (field.offset..field.offset + field.size).chain(field.top_byte_offset);
        let value = places.rev().fold(0, |value, at| value << 8 | u64::from(first.bytes[at]));
        assert_eq!(value, field.value, "{}", field.name);
    }
}
