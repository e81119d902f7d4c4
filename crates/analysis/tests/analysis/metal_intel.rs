//! Metal's four Intel bottlenecks from its raw inputs, on each side of each published threshold.

use oascope_analysis::Analysis;

use crate::{Sample, metal_ids_ruled_out, verdict};

/// 100,000 busy clocks on 10 EUs, so 10,000 EU clocks are 1 %. In 80,000 ns, 1,250 lines of 64 bytes are 1 GB/s.
const CALM: &str = "
    GPU_CoreClocks=110000 GPU_BusyTics=100000 EUCoreCount=10 GPU_delta_timestamp=1000 DRAMReads=5000 DRAMWrites=1250
    EuActive_Flex0=400000 EuStall_Flex1=200000 VSEuActive_Flex6=100000 VSEuStall_Flex7=0
    PSEuActive_Flex12=300000 PSEuStall_Flex13=0 HsInvocations=0 IAVertices=50000
    Samples_2x2_Written=25000 Samples_2x2_Blended_Written=0
    s0_ss0_sampler_is_bottleneck=1000 s0_ss1_sampler_is_bottleneck=1000";

fn analysis(changes: &str) -> Analysis {
    Sample::row(&format!("{CALM} {changes}")).analysis()
}

#[track_caller]
fn check(bottleneck: &str, cases: &[(&str, &str)]) {
    for (changes, expected) in cases {
        assert_eq!(verdict(&analysis(changes), bottleneck), *expected, "{changes}");
    }
}

#[test]
fn all_four_are_present_and_clear_on_a_calm_gpu() {
    assert_eq!(
        metal_ids_ruled_out(&analysis("")),
        [
            "analysis_memory_bound",
            "analysis_pbe_bound",
            "analysis_shader_bound",
            "analysis_vertex_bound"
        ]
    );
}

#[test]
fn memory_bound_is_above_15_and_18_gb_a_second() {
    let possible = "Memory bandwidth may be the limit (0.5, medium)";
    check(
        "memory",
        &[
            ("DRAMReads=17500", ""),
            ("DRAMReads=17501", possible),
            ("DRAMReads=21250", possible),
            ("DRAMReads=21250 DRAMWrites=1251", "Memory bandwidth is the limit (0.8, medium)"),
        ],
    );
}

#[test]
fn pixel_backend_bound_is_above_4_and_8_pixels_a_busy_clock() {
    let possible = "The pixel backend may be the limit (0.5, low)";
    check(
        "pixel-backend",
        &[
            ("Samples_2x2_Written=100000", ""),
            ("Samples_2x2_Written=100001", possible),
            ("Samples_2x2_Written=200000", possible),
            ("Samples_2x2_Blended_Written=200001", "The pixel backend is the limit (1, medium)"),
        ],
    );
}

#[test]
fn vertex_bound_is_above_1_and_2_vertices_a_busy_clock() {
    let possible = "The vertex rate may be the limit (0.5, low)";
    check(
        "vertex",
        &[
            ("IAVertices=100000", ""),
            ("IAVertices=100001", possible),
            ("IAVertices=200000", possible),
            ("IAVertices=200001", "The vertex rate is the limit (0.8, medium)"),
        ],
    );
}

#[test]
fn shader_bound_names_the_stage_or_the_texture_unit_once_the_cores_are_over_90_percent_loaded() {
    check(
        "shader",
        &[
            ("EuActive_Flex0=700000", ""),
            ("EuActive_Flex0=710000", "Fragment shader arithmetic is the limit (0.8, high)"),
            (
                "EuActive_Flex0=710000 VSEuStall_Flex7=200000",
                "Vertex shader arithmetic is the limit (0.8, high)",
            ),
            ("EuStall_Flex1=510000 s0_ss1_sampler_is_bottleneck=75000", ""),
            (
                "EuStall_Flex1=510000 s0_ss1_sampler_is_bottleneck=76000",
                "Shaders wait on the texture unit (0.8, high)",
            ),
            ("EuActive_Flex0=450000 EuStall_Flex1=500000 s0_ss1_sampler_is_bottleneck=76000", ""),
            // Metal says nothing here, so with its thresholds neither do we.
            ("EuActive_Flex0=800000 EuStall_Flex1=50000", ""),
        ],
    );
}

#[test]
fn nothing_fires_below_15000_busy_clocks() {
    let short = analysis("GPU_CoreClocks=15000 GPU_BusyTics=14999 DRAMReads=90000");
    assert!(short.too_little_work && short.findings.is_empty(), "{:?}", short.findings);
    check(
        "memory",
        &[(
            "GPU_CoreClocks=15000 GPU_BusyTics=15000 DRAMReads=90000",
            "Memory bandwidth is the limit (0.8, medium)",
        )],
    );
}

#[test]
fn evidence_gives_the_value_its_threshold_and_that_a_source_confirms_it() {
    let analysis = analysis("DRAMReads=23750");
    let evidence = &analysis.findings[0].evidence[0];
    assert_eq!(evidence.to_string(), "Memory traffic: 20.00 GB/s > 18.00 GB/s");
    assert_eq!(evidence.counters, ["DRAMBW"]);
    let parameter = analysis
        .parameters
        .iter()
        .find(|entry| Some(&entry.name) == evidence.parameter.as_ref())
        .unwrap();
    assert_eq!(
        (parameter.value, parameter.source.as_str(), parameter.confirmed),
        (Some(18.0), "Metal", true)
    );
}
