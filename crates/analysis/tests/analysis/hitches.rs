//! The causes of the simulated game's late frames.

use oascope_sim::{Settings, Simulator};

use crate::Sample;

const DURATION_MS: u64 = 6000;

/// The starts of the uploads that lie wholly in the recording, with the frame that they delay.
fn uploads_ns(settings: &Settings) -> Vec<u64> {
    let mut simulator = Simulator::new(settings.clone()).unwrap();
    simulator.advance_to(DURATION_MS * 1_000_000, &mut Vec::new());
    let zones = simulator.take_zones().into_iter();
    zones
        .filter(|zone| zone.label.name == "Texture upload")
        .map(|zone| zone.time_ns.start)
        .collect()
}

#[test]
fn at_20_seeds_every_hitch_comes_from_transfers_and_no_other_frame_is_listed() {
    for seed in 0..20 {
        let settings = Settings::built_in("ptl", "RenderBasic").unwrap().seed(seed);
        let analysis = Sample::simulated(settings.clone(), DURATION_MS).analysis();
        let uploads_ns = uploads_ns(&settings);
        assert_eq!((analysis.hitches.len(), uploads_ns.len()), (2, 2), "seed {seed}");
        for (hitch, upload_ns) in analysis.hitches.iter().zip(uploads_ns) {
            assert!(hitch.start_ns.abs_diff(upload_ns) < 1_000_000, "seed {seed}");
            assert_eq!(hitch.bottleneck.as_deref(), Some("transfers"), "seed {seed}");
        }
        let [cause] = &analysis.hitch_causes[..] else { panic!("{:?}", analysis.hitch_causes) };
        assert_eq!((cause.count, &*cause.work[0].name), (2, "Texture upload"));
        assert_eq!(cause.units[0].name, "Memory");
        assert!(analysis.ruled_out.iter().all(|rule| rule.bottleneck != "transfers"));
    }
}

#[test]
fn a_set_with_no_counter_of_the_copy_engine_tells_the_cause_by_its_zones() {
    let settings = Settings::built_in("tglgt2", "RenderBasic").unwrap();
    let analysis = Sample::simulated(settings, 2500).analysis();
    assert!(analysis.not_measured.iter().any(|rule| rule.bottleneck == "transfers"));
    assert!(analysis.hitch_causes[0].text.starts_with("1 hitch from Transfers"));
}
