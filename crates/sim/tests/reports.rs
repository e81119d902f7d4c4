//! The simulator's reports, read back through the ordinary decoder and equations.

use std::collections::{BTreeSet, HashMap};

use oascope_metrics::{Catalog, Context, Evaluator, MAX_SLOTS, Platform, ReportHeader};
use oascope_sim::{Settings, Simulator, Variation, Workload, device};

const MS: u64 = 1_000_000;

type Values = HashMap<String, f64>;

fn reports(settings: &Settings, duration_ns: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    Simulator::new(settings.clone()).unwrap().advance_to(duration_ns, &mut bytes);
    bytes
}

/// The counters over each run of `group` intervals.
fn rows(settings: &Settings, duration_ns: u64, group: usize) -> Vec<Values> {
    let set = &settings.sets[0];
    let evaluator = Evaluator::new(set, &device(set.platform)).unwrap();
    let bytes = reports(settings, duration_ns);
    let reports: Vec<_> = bytes.chunks(set.format.size()).collect();
    let deltas: Vec<_> = reports.windows(2).map(|r| set.format.deltas(r[0], r[1])).collect();
    let row = |deltas: &[[u64; MAX_SLOTS]]| {
        let sums: [u64; MAX_SLOTS] = std::array::from_fn(|s| deltas.iter().map(|d| d[s]).sum());
        let values = evaluator.evaluate(&sums).into_iter().map(|value| value.or_nan());
        set.counters.iter().map(|counter| counter.symbol.clone()).zip(values).collect()
    };
    deltas.chunks(group).map(row).collect()
}

fn total(settings: &Settings, duration_ns: u64) -> Values {
    rows(settings, duration_ns, usize::MAX).remove(0)
}

fn built_in_sets() -> Vec<Settings> {
    let catalog = Catalog::built_in();
    let sets = catalog.platforms().into_iter().flat_map(|p| catalog.load_all(p).unwrap());
    sets.map(|set| Settings::new(vec![set])).collect()
}

fn ptl(set: &str) -> Settings {
    Settings::built_in("ptl", set).unwrap()
}

#[test]
fn every_counter_of_every_built_in_set_is_modelled() {
    let sets = built_in_sets();
    assert_eq!(sets.len(), 133);
    let mut unmodelled = BTreeSet::new();
    for settings in sets {
        unmodelled.extend(Simulator::new(settings).unwrap().unmodelled_counters(0).to_vec());
    }
    assert_eq!(unmodelled, BTreeSet::new());
}

#[test]
fn every_platform_has_a_device_of_its_own() {
    for platform in Platform::all() {
        assert_eq!(Platform::by_pci_id(device(platform).pci_id).unwrap(), platform);
    }
}

#[test]
fn every_interval_is_physically_possible() {
    let parts_and_wholes: &[(&[&str], &str)] = &[
        (&["XVE_ACTIVE", "XVE_STALL"], "GPU_BUSY"),
        (&["EuActive", "EuStall"], "GpuBusy"),
        (&["XVE_THREADS_OCCUPANCY_ALL"], "GPU_BUSY"),
        (&["COMMAND_PARSER_RENDER_ENGINE_BUSY"], "GPU_BUSY"),
        (&["XVE_INST_EXECUTED_ALU0_ALL_UTILIZATION"], "XVE_ACTIVE"),
        (&["XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION"], "XVE_ACTIVE"),
        (&["XVE_MULTIPLE_PIPE_ACTIVE"], "XVE_ACTIVE"),
        (&["XVE_STALL_SBID"], "XVE_STALL"),
        (&["Fpu0Active"], "EuActive"),
        (&["PsFpu0Active"], "Fpu0Active"),
        (&["LOAD_STORE_CACHE_HIT"], "LOAD_STORE_CACHE_ACCESS"),
        (&["SAMPLER_TEXTURE_CACHE_MISS"], "SAMPLER_TEXTURE_CACHE_ACCESS"),
        (&["SAMPLER_L3_HIT"], "SAMPLER_L3_READ"),
        (&["ICACHE_L3_HIT"], "ICACHE_L3_READ"),
        (&["SLM_BANK_CONFLICT_COUNT"], "SLM_ACCESS_COUNT"),
        (&["PIXEL_BLEND"], "PIXEL_WRITE"),
        (&["PIXEL_WRITE"], "RASTERIZER_SAMPLE_OUTPUT"),
        (&["CLIPPER_PRIMITIVE_OUTPUT"], "IA_PRIMITIVE"),
        (&["COMPRESSOR_OUTPUT"], "COMPRESSOR_INPUT"),
    ];
    let mut checked = BTreeSet::new();
    for settings in built_in_sets() {
        let set = settings.sets[0].clone();
        let peak_gbps = if set.platform.discrete { 456.0 } else { 153.6 };
        for &workload in Workload::ALL {
            for row in rows(&settings.clone().workload(workload).period_ns(200_000), 20 * MS, 1) {
                let place = format!("{} {} {workload}", set.platform.name, set.symbol);
                for counter in set.counters.iter().filter(|counter| counter.unit.is_percent()) {
                    let value = row[&counter.symbol];
                    assert!((0.0..=100.0).contains(&value), "{place}: {} {value}", counter.symbol);
                }
                for (parts, whole) in parts_and_wholes {
                    let sum: Option<f64> = parts.iter().map(|&part| row.get(part)).sum();
                    if let (Some(sum), Some(&limit)) = (sum, row.get(*whole)) {
                        assert!(sum <= limit, "{place}: {parts:?} {sum} > {whole} {limit}");
                        checked.insert(parts);
                    }
                }
                if let Some(read) = row.get("GPU_MEMORY_BYTE_READ_RATE") {
                    assert!(read + row["GPU_MEMORY_BYTE_WRITE_RATE"] < peak_gbps, "{place}");
                }
            }
        }
    }
    assert_eq!(checked.len(), parts_and_wholes.len());
}

#[test]
fn sets_and_periods_see_the_same_workload() {
    let render = total(&ptl("RenderBasic"), 200 * MS);
    let compute = total(&ptl("ComputeBasic").period_ns(50_000), 200 * MS);
    for symbol in ["GPU_BUSY", "XVE_ACTIVE", "IA_VERTEX", "GPU_MEMORY_BYTE_READ", "L3_READ"] {
        assert!((render[symbol] / compute[symbol] - 1.0).abs() < 0.005, "{symbol}");
    }
}

#[test]
fn the_test_set_reads_what_hardware_must() {
    let values = total(&ptl("TestOa"), 50 * MS);
    assert_eq!(values["TEST_EVENT1"], 100.0);
    assert_eq!(values["TEST_EVENT1_CYCLES_XECORE11"], values["GpuCoreClocks"]);
    assert!((values["TEST_EVENT2"] - 50.0).abs() < 1e-4);
    assert_eq!(values["GpuTime"], 50e6);
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let settings = ptl("RenderBasic").seed(3);
    let (mut simulator, mut in_steps) = (Simulator::new(settings.clone()).unwrap(), Vec::new());
    for step in 0..=100 {
        simulator.advance_to(step * 370_000, &mut in_steps);
    }
    assert!(in_steps == reports(&settings, 37 * MS));
    assert!(in_steps != reports(&settings.seed(4), 37 * MS));
}

#[test]
fn contexts_follow_each_generations_rule() {
    for (settings, timers_name_contexts) in
        [(ptl("RenderBasic"), false), (Settings::built_in("icl", "AsyncCompute").unwrap(), true)]
    {
        let set = &settings.sets[0];
        let (mut context, mut seen) = (Context::Unknown, BTreeSet::new());
        for report in reports(&settings, 100 * MS).chunks(set.format.size()) {
            let header = set.format.header(report);
            let after = header.context_after(set.platform, context);
            let reasons = header.reasons(set.platform.generation);
            assert_eq!(after != context, reasons & ReportHeader::REASON_CONTEXT_SWITCH != 0);
            if reasons == ReportHeader::REASON_TIMER {
                assert_eq!(header.context != 0, timers_name_contexts);
            }
            context = after;
            seen.insert(after);
        }
        let expected = [Context::Id(0x80), Context::Id(0x100), Context::Id(0x180), Context::Idle];
        assert_eq!(seen, expected.into());
    }
}

#[test]
fn the_game_hitches_in_its_first_two_seconds() {
    for seed in 0..3 {
        let settings = ptl("RenderBasic").seed(seed);
        let mut simulator = Simulator::new(settings.clone()).unwrap();
        simulator.advance_to(2000 * MS, &mut Vec::new());
        let mut hitches = simulator.take_zones();
        hitches.retain(|zone| zone.label.name == "Texture upload");
        let [oascope_sim::Zone { time_ns: hitch, .. }] = &hitches[..] else {
            panic!("expected one hitch")
        };
        let rows = rows(&settings, 2000 * MS, 1);
        let copying = rows.iter().filter(|row| row["COMMAND_PARSER_COPY_ENGINE_BUSY"] > 99.0);
        let copying_ns: f64 = copying.map(|row| row["GpuTime"]).sum();
        assert!(copying_ns > 30e6);
        assert!((copying_ns - (hitch.end - hitch.start) as f64).abs() < 3e6);
    }
}

#[test]
fn intensity_shifts_rates_by_as_much() {
    let usual = total(&ptl("RenderBasic").seed(1), 10_000 * MS);
    let harder = total(&ptl("RenderBasic").seed(2).intensity(1.1), 10_000 * MS);
    for symbol in ["GPU_BUSY", "XVE_STALL", "PIXEL_WRITE", "GPU_MEMORY_BYTE_READ"] {
        assert!((harder[symbol] / usual[symbol] - 1.1).abs() < 0.02, "{symbol}");
    }
}

#[test]
fn run_noise_scales_a_whole_run_and_one_pass_can_be_longer() {
    let lengths_ns = |seed, variation: &Variation, name: &str| {
        let settings =
            ptl("RenderBasic").seed(seed).period_ns(50 * MS).variation(variation.clone());
        let mut simulator = Simulator::new(settings).unwrap();
        simulator.advance_to(200 * MS, &mut Vec::new());
        let zones = simulator.take_zones().into_iter().filter(|zone| zone.label.name == name);
        Vec::from_iter(zones.map(|zone| (zone.time_ns.end - zone.time_ns.start) as f64))
    };
    // Draws share the seed's numbers with frames, so only the first frames are alike in all else.
    let first_ratio = |seed, variation: &Variation, name| {
        lengths_ns(seed, variation, name)[0] / lengths_ns(seed, &Variation::default(), name)[0]
    };
    let longer = Variation { longer_pass: Some(("lighting".into(), 10.0)), ..Variation::default() };
    assert!((first_ratio(1, &longer, "Lighting") - 1.1).abs() < 1e-4);
    assert!((first_ratio(1, &longer, "Particles") - 1.0).abs() < 1e-4);

    let noisy = Variation { run_noise_percent: 2.0, ..Variation::default() };
    let squares: f64 =
        (0..60).map(|seed| (first_ratio(seed, &noisy, "Lighting") - 1.0).powi(2)).sum();
    assert!((0.017..0.028).contains(&(squares / 60.0).sqrt()), "{squares}");
    assert_eq!(lengths_ns(3, &noisy, "Lighting"), lengths_ns(3, &noisy, "Lighting"));
}

#[test]
fn clients_account_for_the_render_engines_time() {
    let mut simulator = Simulator::new(ptl("RenderBasic")).unwrap();
    simulator.advance_to(500 * MS, &mut Vec::new());
    let clients = simulator.clients();
    let render_ns: u64 = clients.iter().map(|client| client.render_ns).sum();
    let busy = total(&ptl("RenderBasic"), 500 * MS)["COMMAND_PARSER_RENDER_ENGINE_BUSY"];
    assert_eq!(clients.len(), 3);
    assert!((render_ns as f64 / 5e6 - busy).abs() < 0.2);
}

#[test]
fn a_set_with_unknown_symbols_says_so_and_still_counts() {
    let known = &ptl("RenderBasic").sets[0];
    let xml = known.xml.replace("TLB_MISS", "SOMETHING_NEW");
    let set = oascope_metrics::MetricSet::from_xml(known.platform, &xml, "test").unwrap();
    let settings = Settings::new(vec![set.into()]);
    assert_eq!(Simulator::new(settings.clone()).unwrap().unmodelled_counters(0), ["SOMETHING_NEW"]);
    assert!(total(&settings, 10 * MS)["SOMETHING_NEW"] > 0.0);
}
