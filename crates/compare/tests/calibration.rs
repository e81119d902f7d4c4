//! How often the intervals are wrong, on simulated runs whose truth is known.

use std::ops::Range;

use oascope_capture::{Capture, OpenOptions, Origin, Window};
use oascope_compare::{Basis, CounterChange, Options, Run, Side, Speed, Verdict, compare};
use oascope_sim::{Settings, Variation, Workload};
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
    let record = |seeds: Range<u64>, intensity| -> Vec<Capture> {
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

const RUNS_A_SIDE: u64 = 5;
const RUN_NOISE_PERCENT: f64 = 0.5;
/// Zones have their times whatever the period, and few reports are quickly made.
const COARSE_PERIOD_NS: u64 = 50_000_000;

/// The game with vsync off, as a benchmark runs it.
fn timedemos(seeds: Range<u64>, longer_pass: Option<&str>) -> (TempDir, Vec<Capture>) {
    let folder = TempDir::new().unwrap();
    let variation = Variation {
        uncapped: true,
        run_noise_percent: RUN_NOISE_PERCENT,
        longer_pass: longer_pass.map(|name| (name.to_owned(), 10.0)),
    };
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap();
    let settings = settings.period_ns(COARSE_PERIOD_NS).variation(variation);
    let record = |seed| {
        let path = folder.path().join(format!("{seed}.oascope"));
        oascope_record::simulate(settings.clone().seed(seed), 3 * SECOND_NS, &path).unwrap();
        Capture::open(&path, &OpenOptions::default()).unwrap()
    };
    let runs = seeds.map(record).collect();
    (folder, runs)
}

/// The outcome, and the zone that is named first.
fn headline(baseline: &[Capture], candidate: &[Capture]) -> (Speed, Option<String>) {
    let [before, after] = [baseline, candidate].map(|runs| {
        Side::new("", runs.iter().map(|run| Run::new(run, Window::default())).collect())
    });
    let options = Options { counters: vec!["GPU_BUSY".into()], ..Options::default() };
    let comparison = compare(&before, &after, &options).unwrap();
    let first = comparison.zones.into_iter().next().filter(|zone| zone.leads);
    (comparison.headline.outcome, first.map(|zone| zone.change.name))
}

/// Each trial has runs of its own. The first of `passes` must be found; the figures of the others are only printed.
fn calibrate_the_headline(trials: u64, passes: &[&str]) {
    let is_alarm = |(speed, _)| u64::from(matches!(speed, Speed::Faster | Speed::Slower));
    let (mut alarms, mut single_alarms) = (0, 0);
    let (mut found, mut named) = (vec![0; passes.len()], vec![0; passes.len()]);
    let mut firsts = (0..).step_by(RUNS_A_SIDE as usize);
    let mut side =
        |pass| firsts.next().map(|first| timedemos(first..first + RUNS_A_SIDE, pass)).unwrap();
    for _ in 0..trials {
        let ((_folder, baseline), (_other, alike)) = (side(None), side(None));
        alarms += is_alarm(headline(&baseline, &alike));
        let pairs = baseline.chunks(1).zip(alike.chunks(1));
        single_alarms += pairs.map(|(one, other)| is_alarm(headline(one, other))).sum::<u64>();
        for (at, &pass) in passes.iter().enumerate() {
            let (_folder, longer) = side(Some(pass));
            let (speed, first) = headline(&baseline, &longer);
            named[at] += u64::from(first.as_deref() == Some(pass));
            found[at] += u64::from(first.as_deref() == Some(pass) && speed == Speed::Slower);
        }
    }
    let singles = trials * RUNS_A_SIDE;
    println!(
        "no change: {alarms} of {trials} say faster or slower; of single runs, {single_alarms} of {singles}"
    );
    for (at, pass) in passes.iter().enumerate() {
        println!(
            "{pass} +10 %: of {trials}, {} name it first, and {} also say slower",
            named[at], found[at]
        );
    }
    assert!(alarms as f64 <= MAX_FALSE_ALARMS * trials as f64);
    assert!(single_alarms as f64 <= MAX_FALSE_ALARMS * singles as f64);
    assert!(found[0] as f64 >= 0.9 * trials as f64);
}

#[test]
fn the_headline_seldom_errs_and_names_a_longer_pass() {
    calibrate_the_headline(20, &["Lighting"]);
}

#[test]
#[ignore = "it takes minutes"]
fn the_headline_over_many_trials() {
    calibrate_the_headline(300, &["Lighting", "G-buffer", "Upscaling"]);
}
