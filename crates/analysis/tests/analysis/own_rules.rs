//! The rules that Metal lacks, and what is said when a rule cannot be judged.

use oascope_analysis::{Analysis, Analyzer, Error, Settings, Thresholds};
use oascope_capture::Window;
use oascope_problem::Curable;
use oascope_sim::Workload;

use crate::{CATALOG, Sample, verdict};

/// Half busy or more in every case, with shares that double when they are taken of busy time.
const CALM: &str = "
    GpuTime[ns]=1000000 GpuCoreClocks[cycles]=2000000 GPU_BUSY[%]=50 XVE_ACTIVE[%]=25 XVE_STALL[%]=10
    XVE_THREADS_OCCUPANCY_ALL[%]=45";

fn analysis(changes: &str) -> Analysis {
    Sample::row(&format!("{CALM} {changes}")).analysis()
}

fn setting(name: &str, value: f64) -> Settings {
    let mut settings = Settings::default();
    settings.parameters.insert(name.to_owned(), value);
    settings
}

#[test]
fn each_fires_past_its_threshold_and_not_before() {
    let stalls = "XVE_STALL_SBID[%]=9 XVE_STALL_SENDWR[%]=1 XVE_STALL_ALUWR[%]=2 XVE_STALL_PIPESTALL[%]=1 \
        XVE_STALL_BARRIER[%]=10 XVE_STALL_CONTROL[%]=1 XVE_STALL_INSTFETCH[%]=1 XVE_STALL_PS_DEPENDENCY[%]=0";
    let engines =
        "COMMAND_PARSER_RENDER_ENGINE_BUSY[%]=40 COMMAND_PARSER_COMPUTE_ENGINE_BUSY[%]=20";
    for (bottleneck, common, varied, [before, past], title) in [
        ("gpu-idle", "", "GPU_BUSY[%]", [80, 79], "The GPU often waits for the CPU"),
        ("gpu-idle", "", "GPU_BUSY[%]", [50, 49], "The GPU is mostly idle"),
        ("low-occupancy", "", "XVE_THREADS_OCCUPANCY_ALL[%]", [18, 17], "Too few threads"),
        ("stall-reason", stalls, "XVE_STALL[%]", [20, 21], "Threads mostly wait at barriers"),
        (
            "stall-reason",
            &format!("{stalls} XVE_STALL[%]=21"),
            "XVE_STALL_SBID[%]",
            [9, 11],
            "Threads mostly wait for loads",
        ),
        ("sampler", "", "SAMPLER_ACTIVE[%]", [45, 46], "The sampler never rests"),
        (
            "sampler",
            "SAMPLER_OUTPUT_READY[%]=20",
            "SAMPLER_INPUT_AVAILABLE[%]",
            [25, 26],
            "Requests back up",
        ),
        ("l3-cache", "XVE_STALL[%]=21 L3_HIT=100", "L3_MISS", [100, 101], "Most L3 lookups miss"),
        (
            "slm-conflicts",
            "SLM_ACCESS_COUNT=2000000",
            "SLM_BANK_CONFLICT_COUNT",
            [300_000, 300_001],
            "Shared local memory",
        ),
        // Engines that are busy for 60 % between them, on a GPU busy for 50 %, overlap for half of the shorter's 20 %.
        (
            "async-overlap",
            engines,
            "GPU_BUSY[%]",
            [51, 50],
            "Async compute overlaps rendering well",
        ),
        (
            "async-overlap",
            engines,
            "GPU_BUSY[%]",
            [50, 51],
            "Compute and rendering mostly take turns",
        ),
    ] {
        let [before, past] = [before, past]
            .map(|value| verdict(&analysis(&format!("{common} {varied}={value}")), bottleneck));
        assert!(
            !before.starts_with(title) && past.starts_with(title),
            "{title}: {before:?}, then {past:?}"
        );
    }
}

#[test]
fn memory_is_not_judged_against_a_guessed_peak() {
    let sample = Sample::row(&format!(
        "{CALM} GPU_MEMORY_REQUEST_QUEUE_FULL[%]=1 GPU_MEMORY_BYTE_READ[bytes]=60000000 GPU_MEMORY_BYTE_WRITE[bytes]=15000000"
    ));
    let unknown = sample
        .analysis()
        .not_measured
        .into_iter()
        .find(|rule| rule.bottleneck == "memory")
        .unwrap();
    assert_eq!(unknown.parameters, ["peak_memory_gbps"]);

    let at_peak =
        |gbps| verdict(&sample.analysis_with(&setting("Peak_Memory_GBps", gbps)), "memory");
    assert_eq!(at_peak(100.0), "Memory bandwidth is the limit (0.8, medium)");
    assert_eq!(at_peak(456.0), "");
}

#[test]
fn a_time_in_microseconds_gives_the_same_rate() {
    let sample = Sample::row(
        "GpuTime[us]=1000 GPU_MEMORY_BYTE_READ[bytes]=60000000 GPU_MEMORY_BYTE_WRITE[bytes]=15000000",
    );
    let found =
        sample.analysis_with(&setting("peak_memory_gbps", 100.0)).findings[0].evidence[0].value;
    assert!((found - 75.0).abs() < 1e-9, "{found}");
}

#[test]
fn traffic_that_passes_metals_threshold_does_not_saturate_a_faster_gpu() {
    let settings = oascope_sim::Settings::built_in("ptl", "RenderBasic").unwrap();
    let sample = Sample::simulated(settings.workload(Workload::ShaderBound), 30);
    assert_eq!(verdict(&sample.analysis(), "memory"), "");
    let published = Settings { thresholds: Some(Thresholds::Published), ..Settings::default() };
    assert_eq!(
        verdict(&sample.analysis_with(&published), "memory"),
        "Memory bandwidth is the limit (0.8, medium)"
    );
}

#[test]
fn a_rule_without_its_counters_names_a_set_that_then_measures_it() {
    let record = |set: &str| {
        Sample::simulated(oascope_sim::Settings::built_in("ptl", set).unwrap(), 20).analysis()
    };
    let lacking = record("RenderBasic").not_measured;
    let stalls = lacking.iter().find(|rule| rule.bottleneck == "stall-reason").unwrap();
    assert_eq!(stalls.message, "record the set VectorEngineStalls");
    for rule in &lacking {
        let again = record(&rule.sets[0]).not_measured;
        assert!(again.iter().all(|other| other.bottleneck != rule.bottleneck), "{rule:?}");
    }
}

#[test]
fn a_table_that_no_rule_can_read_says_what_it_lacks() {
    let analysis = Sample::row("Apples=3 Pears=4").analysis();
    assert!(analysis.findings.is_empty() && analysis.ruled_out.is_empty());
    assert!(
        analysis.not_measured[0].message.starts_with("the table lacks G"),
        "{:?}",
        analysis.not_measured
    );
}

#[test]
fn wrong_settings_and_empty_windows_are_refused() {
    let sample = Sample::row(CALM);
    let refusal = |name, value| {
        Analyzer::new(&sample.capture, &setting(name, value)).err().unwrap().problem().to_string()
    };
    assert!(refusal("peak_memory_gbs", 1.0).contains("Did you mean peak_memory_gbps"));
    assert!(refusal("peak_memory_gbps", f64::NAN).contains("cannot be NaN"));
    assert!(matches!(
        sample.analyzer().analyze(&Window::between(1 << 40, 1 << 41), &CATALOG),
        Err(Error::NoRows(_))
    ));
}
