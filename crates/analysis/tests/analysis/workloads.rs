//! The rules against workloads whose limit is known.

use oascope_analysis::sets_to_diagnose;
use oascope_capture::Window;
use oascope_metrics::Platform;
use oascope_sim::{Settings, Simulator, Workload};

use crate::{CATALOG, Sample};

const TRUTHS: [(Workload, &str); 12] = [
    // Lighting, a long fragment shader, is by far the longest pass of the game's frame.
    (Workload::Game, "shader"),
    (Workload::Idle, "gpu-idle"),
    (Workload::MemoryBound, "memory"),
    (Workload::ShaderBound, "shader"),
    (Workload::VertexBound, "vertex"),
    (Workload::PixelBound, "pixel-backend"),
    (Workload::AsyncOverlap, "async-overlap"),
    (Workload::LowOccupancy, "low-occupancy"),
    (Workload::BankConflicts, "slm-conflicts"),
    (Workload::SamplerBound, "sampler"),
    (Workload::Throttled, "throttled"),
    (Workload::Training, "memory"),
];

/// The cases in which the first finding is not the true one. A truth that the sets cannot measure is passed over.
fn misses(
    settings: &Settings,
    seeds: std::ops::Range<u64>,
    duration_ms: u64,
) -> (Vec<String>, usize) {
    let (mut misses, mut judged) = (Vec::new(), 0);
    for (workload, truth) in TRUTHS {
        for seed in seeds.clone() {
            let analysis =
                Sample::simulated(settings.clone().workload(workload).seed(seed), duration_ms)
                    .analysis();
            if analysis.not_measured.iter().any(|rule| rule.bottleneck == truth) {
                continue;
            }
            judged += 1;
            let ranked: Vec<_> = analysis
                .findings
                .iter()
                .map(|found| (found.bottleneck.as_str(), found.confidence))
                .collect();
            let blames_heat = truth != "throttled" && ranked.iter().any(|it| it.0 == "throttled");
            if blames_heat || ranked.first().is_none_or(|first| first.0 != truth) {
                misses.push(format!(
                    "{} {workload} at seed {seed}: {ranked:?}",
                    settings.sets[0].platform.name
                ));
            }
        }
    }
    (misses, judged)
}

fn diagnosis(platform: &str) -> Settings {
    let device = oascope_sim::device(Platform::named(platform).unwrap());
    Settings::new(sets_to_diagnose(&CATALOG, &device).unwrap()).turn_ns(50_000_000)
}

#[test]
fn the_true_bottleneck_is_first_at_20_seeds_with_the_usual_set() {
    let (misses, judged) = misses(&Settings::built_in("ptl", "RenderBasic").unwrap(), 0..20, 100);
    assert!(misses.is_empty(), "{misses:#?}");
    // RenderBasic has no sampler counters.
    assert_eq!(judged, 11 * 20);
}

#[test]
fn the_true_bottleneck_is_first_at_20_seeds_when_diagnosing() {
    let settings = diagnosis("ptl");
    let (misses, judged) = misses(&settings, 0..20, 50 * settings.sets.len() as u64);
    assert!(misses.is_empty(), "{misses:#?}");
    assert_eq!(judged, 12 * 20);
}

#[test]
fn throttling_is_told_with_its_reason_and_share() {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap().workload(Workload::Throttled);
    let first = Sample::simulated(settings, 2000).analysis().findings.remove(0);
    assert_eq!(first.title, "Heat holds the frequency down");
    assert!((first.evidence[0].value - 80.0).abs() < 2.0, "{first:?}");
}

#[test]
fn a_count_from_one_of_several_sets_gives_the_rate_of_its_own_turns() {
    let rate = |sets: &[&str]| {
        let sets =
            sets.iter().map(|set| CATALOG.load(Platform::named("ptl").unwrap(), set).unwrap());
        let sample =
            Sample::simulated(Settings::new(sets.collect()).workload(Workload::MemoryBound), 300);
        sample.analysis().findings[0].evidence[0].value
    };
    let ratio =
        rate(&["RenderBasic", "DepthProfile", "VectorEngineStalls"]) / rate(&["RenderBasic"]);
    assert!((0.97..1.03).contains(&ratio), "{ratio}");
}

#[test]
fn the_lane_shows_the_passes_of_a_frame_and_the_hitch() {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap();
    let mut simulator = Simulator::new(settings.clone()).unwrap();
    simulator.advance_to(2_000_000_000, &mut Vec::new());
    let hitch = simulator.take_zones().into_iter().find(|zone| zone.label.name == "Texture upload");
    let hitch = hitch.unwrap().time_ns;

    let sample = Sample::simulated(settings, 2000);
    let window = Window::between(hitch.start - 100_000_000, hitch.end + 50_000_000);
    let phases = sample.analyzer().phases(&window, 1000).unwrap();
    assert!(phases.iter().all(|phase| phase.start_ns < phase.end_ns));
    assert!(phases.windows(2).all(|pair| pair[0].end_ns <= pair[1].start_ns));
    for bottleneck in ["shader", "vertex", "memory", "gpu-idle"] {
        assert!(
            phases.iter().filter(|phase| phase.bottleneck == bottleneck).count() >= 4,
            "{bottleneck}"
        );
    }
    let longest = phases.iter().max_by_key(|phase| phase.end_ns - phase.start_ns).unwrap();
    assert_eq!(longest.bottleneck, "transfers");
    assert!(
        longest.start_ns.abs_diff(hitch.start) < 2_000_000
            && longest.end_ns.abs_diff(hitch.end) < 2_000_000
    );
}

#[test]
fn a_finding_for_part_of_the_time_points_at_a_range_where_it_holds() {
    let sample = Sample::simulated(Settings::built_in("ptl", "RenderBasic").unwrap(), 200);
    let findings = sample.analysis().findings;
    assert!(findings.iter().filter(|finding| finding.part.is_some()).count() >= 2);
    for (finding, part) in findings.iter().filter_map(|finding| Some((finding, finding.part?))) {
        let there = sample
            .analyzer()
            .analyze(&Window::between(part.from_ns, part.to_ns), &CATALOG)
            .unwrap();
        assert_eq!(there.findings[0].title, finding.title);
        assert_eq!(there.findings[0].evidence[0].value, finding.evidence[0].value);
    }
}

#[test]
fn slices_of_whole_frames_show_the_longest_pass() {
    let sample = Sample::simulated(Settings::built_in("ptl", "RenderBasic").unwrap(), 1000);
    let phases = sample.analyzer().phases(&Window::default(), 10).unwrap();
    let shading = phases.iter().filter(|phase| phase.bottleneck == "shader");
    let shading_ns: u64 = shading.map(|phase| phase.end_ns - phase.start_ns).sum();
    assert!(shading_ns > 750_000_000, "{phases:?}");
    assert!(phases.iter().all(|phase| phase.share < 0.4), "{phases:?}");
}

#[test]
fn where_sets_take_turns_each_limit_costs_the_time_of_its_kernels() {
    let settings = diagnosis("ptl").workload(Workload::Training).period_ns(200_000);
    let analysis = Sample::simulated(settings.clone(), 100 * settings.sets.len() as u64).analysis();
    for (bottleneck, truth) in [("memory", 0.45), ("matrix", 0.28), ("slm-conflicts", 0.16)] {
        let found = analysis.time_shares.iter().find(|it| it.bottleneck == bottleneck);
        assert!(
            found.is_some_and(|it| (it.share - truth).abs() < 0.03),
            "{:?}",
            analysis.time_shares
        );
    }
}

#[test]
fn a_period_that_mixes_kernels_rules_nothing_out() {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap().workload(Workload::Training);
    let analysis = Sample::simulated(settings.period_ns(20_000_000), 500).analysis();
    assert!(analysis.ruled_out.iter().all(|it| it.bottleneck == "gpu-idle"));
    assert!(analysis.next_step.unwrap().purpose.contains("one pass from the next"));
}
