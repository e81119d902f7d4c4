//! How often the intervals are wrong, on simulated runs whose truth is known.

use oascope_capture::{Capture, OpenOptions, Origin, Window};
use oascope_compare::{Basis, CounterChange, Options, Run, Side, Verdict, compare};
use oascope_sim::{Settings, Workload};
use tempfile::TempDir;

const SECOND_NS: u64 = 1_000_000_000;
const PERIOD_NS: u64 = 4_000_000;
const WORKLOADS: [Workload; 4] =
    [Workload::Game, Workload::MemoryBound, Workload::ShaderBound, Workload::Idle];
const MAX_FALSE_ALARMS: f64 = 0.07;

struct Lab(TempDir);

impl Lab {
    fn new() -> Lab {
        Lab(TempDir::new().unwrap())
    }

    fn record(&self, workload: Workload, seed: u64, intensity: f64, seconds: u64) -> Capture {
        let path = self.0.path().join(format!("{workload}-{seed}.oascope"));
        let settings = Settings::built_in("ptl", "RenderBasic").unwrap();
        let settings =
            settings.workload(workload).seed(seed).intensity(intensity).period_ns(PERIOD_NS);
        oascope_record::simulate(settings, seconds * SECOND_NS, &path).unwrap();
        Capture::open(&path, &OpenOptions::default()).unwrap()
    }
}

/// Counters that read zero on both sides cannot raise an alarm, and would flatter the result.
fn changes(baseline: &[Capture], candidate: &[Capture]) -> Vec<CounterChange> {
    let [before, after] = [baseline, candidate].map(|runs| {
        Side::new("", runs.iter().map(|run| Run::new(run, Window::default())).collect())
    });
    let mut counters = compare(&before, &after, &Options::default()).unwrap().counters;
    counters.retain(|counter| counter.baseline != 0.0 || counter.candidate != 0.0);
    // Nor can sensors and clients, of which a short run has too few samples for an interval.
    let is_measured = |symbol: &str| {
        baseline[0].counters().iter().any(|it| it.symbol == symbol && it.origin == Origin::Measured)
    };
    counters.retain(|counter| counter.interval_percent.is_some() || is_measured(&counter.symbol));
    counters
}

fn share(counters: &[CounterChange], holds: impl Fn(&CounterChange) -> bool) -> f64 {
    counters.iter().filter(|counter| holds(counter)).count() as f64 / counters.len() as f64
}

/// One pair's counters tend to be wrong together, so it takes many pairs to measure a rate.
fn assert_calibrated(runs_a_side: usize, pairs: usize, seconds: u64) {
    let (mut counters, mut seeds) = (Vec::new(), 0..);
    for &workload in WORKLOADS.iter().cycle().take(pairs) {
        let lab = Lab::new();
        let runs = seeds
            .by_ref()
            .take(2 * runs_a_side)
            .map(|seed| lab.record(workload, seed, 1.0, seconds));
        let runs: Vec<Capture> = runs.collect();
        counters.extend(changes(&runs[..runs_a_side], &runs[runs_a_side..]));
    }
    let alarms = share(&counters, |counter| counter.verdict != Verdict::Unclear);
    println!("{runs_a_side} a side: {alarms:.4} of {} intervals exclude 0", counters.len());
    assert!(share(&counters, |counter| counter.interval_percent.is_some()) > 0.9);
    assert!(alarms <= MAX_FALSE_ALARMS);
    assert!(share(&counters, |counter| counter.stands_out) < alarms);
}

#[test]
fn single_runs_that_differ_only_by_seed_seldom_differ() {
    assert_calibrated(1, 100, 2);
}

#[test]
fn five_runs_a_side_that_differ_only_by_seed_seldom_differ() {
    assert_calibrated(5, 40, 1);
}

#[test]
fn a_shift_of_ten_percent_is_found_in_ten_seconds() {
    let lab = Lab::new();
    let record = |seeds: std::ops::Range<u64>, intensity| -> Vec<Capture> {
        seeds.map(|seed| lab.record(Workload::Game, seed, intensity, 10)).collect()
    };
    let (usual, heavier) = (record(0..10, 1.0), record(10..20, 1.1));
    // Intensity scales the work in a frame, but not the clock or the number of frames.
    let is_shifted = |counter: &CounterChange| {
        counter.basis == Basis::PerSecond && counter.symbol != "GpuCoreClocks"
    };
    for runs in [1, 5] {
        let pairs = usual.chunks(runs).zip(heavier.chunks(runs));
        let counters: Vec<_> =
            pairs.flat_map(|(before, after)| changes(before, after)).filter(is_shifted).collect();
        let found = share(&counters, |counter| counter.verdict == Verdict::Higher);
        println!("{runs} a side: {found:.4} of {} find the shift", counters.len());
        assert!(found >= 0.9);
    }
}
