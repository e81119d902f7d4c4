//! Metal's bottlenecks, and the rules on upstream's metric sets and on other profilers' real tables.

use std::collections::BTreeSet;

use oascope_analysis::{Analyzer, sets_to_diagnose};
use oascope_capture::Capture;
use oascope_metrics::{Catalog, Platform};
use oascope_sim::{Settings, Workload};
use oascope_testkit::{Home, items};

use crate::reference::shared;

#[test]
fn every_bottleneck_of_the_spec_files_is_a_rule() {
    let home = Home::new();
    for (file, table, count) in [
        ("metal-intel.txt", "GPU_BusyTics,GPU_CoreClocks\n90000,100000\n", 4),
        (
            "metal-amd.txt",
            "AMDStat_GPU_Engine_Busy_Ticks,AMDStat_GPU_Engine_Ticks\n90000,100000\n",
            5,
        ),
    ] {
        let spec = std::fs::read_to_string(shared(&format!("spec/{file}"))).unwrap();
        let wanted: BTreeSet<_> =
            spec.split_whitespace().filter(|word| word.starts_with("analysis_")).collect();
        assert_eq!(wanted.len(), count);

        home.write("table.csv", table);
        let analysis = home.json("analyze table.csv");
        let rules =
            items(&analysis["not_measured"]).iter().filter_map(|rule| rule["metal_id"].as_str());
        assert_eq!(rules.collect::<BTreeSet<_>>(), wanted, "{file}");
    }
}

#[test]
fn a_real_copy_kernel_lies_under_the_memory_ceiling_of_its_gpu() {
    let table = shared("real/tables").join("rocprof-compute-mi100.csv");
    let roofline = Home::new().json(&format!("analyze '{}' --roofline", table.display()));
    // The MI100's published figures: 120 compute units at 1502 MHz, and 1228.8 GB/s.
    assert_eq!(roofline["peak_gflops"]["value"], 23_070.72);
    assert_eq!(roofline["peak_memory_gbps"]["value"], 1228.8);
    assert!(roofline["total"]["flops_per_byte"].as_f64().unwrap() < 23_070.72 / 1228.8);
}

#[test]
fn the_same_rules_name_the_bottleneck_on_every_generation() {
    let catalog = Catalog::with_paths(&[shared("upstream/mesa-25.0.7")]).unwrap();
    let home = Home::new();
    let path = home.path("run.oascope");
    let mut misses = Vec::new();
    for platform in ["sklgt2", "icl", "tglgt2", "acmgt3", "mtlgt3", "lnl", "bmg"] {
        let device = oascope_sim::device(Platform::named(platform).unwrap());
        let settings =
            Settings::new(sets_to_diagnose(&catalog, &device).unwrap()).turn_ns(30_000_000);
        for (workload, truth) in [
            (Workload::Idle, "gpu-idle"),
            (Workload::MemoryBound, "memory"),
            (Workload::ShaderBound, "shader"),
            (Workload::VertexBound, "vertex"),
            (Workload::PixelBound, "pixel-backend"),
            (Workload::SamplerBound, "sampler"),
            (Workload::LowOccupancy, "low-occupancy"),
        ] {
            let duration_ns = settings.turn_ns * settings.sets.len() as u64;
            oascope_record::simulate(settings.clone().workload(workload), duration_ns, &path)
                .unwrap();
            let capture = Capture::open(&path, &Default::default()).unwrap();
            let analyzer = Analyzer::new(&capture, &Default::default()).unwrap();
            let findings = analyzer.analyze(&Default::default(), &catalog).unwrap().findings;
            let ranked: Vec<_> = findings.into_iter().map(|finding| finding.bottleneck).collect();
            if ranked.first().is_none_or(|first| first != truth) {
                misses.push(format!("{platform} {workload}: {ranked:?}"));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn arc_a_and_meteor_lake_are_diagnosed_by_their_banks_and_cores() {
    let catalog = Catalog::with_paths(&[shared("upstream/mesa-25.0.7")]).unwrap();
    let home = Home::new();
    for platform in ["acmgt3", "mtlgt3"] {
        let device = oascope_sim::device(Platform::named(platform).unwrap());
        let settings = Settings::new(sets_to_diagnose(&catalog, &device).unwrap());
        let settings = settings.turn_ns(30_000_000).workload(Workload::BankConflicts);
        let duration_ns = settings.turn_ns * settings.sets.len() as u64;
        oascope_record::simulate(settings, duration_ns, &home.path("run")).unwrap();
        let analysis = home.json("analyze run");
        assert_eq!(analysis["not_measured"], serde_json::json!([]), "{platform}");
        assert_eq!(analysis["findings"][0]["bottleneck"], "slm-conflicts", "{platform}");
    }
}
