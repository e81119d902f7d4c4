//! The time that findings cost, as the list, the legend and the lane give it.

use oascope_analysis::{Action, Analysis};
use oascope_capture::Window;
use oascope_sim::Settings;

use crate::Sample;

fn game(period_ns: u64, duration_ms: u64) -> Sample {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap().period_ns(period_ns);
    Sample::simulated(settings, duration_ms)
}

fn share_of(analysis: &Analysis, bottleneck: &str) -> f64 {
    analysis.time_shares.iter().find(|it| it.bottleneck == bottleneck).map_or(0.0, |it| it.share)
}

#[test]
fn findings_and_the_remainder_add_up_to_a_frame_and_the_legend_agrees() {
    let analysis = game(853_333, 2000).analysis();
    let costs: Vec<_> = analysis.findings.iter().filter_map(|it| it.cost.as_ref()).collect();
    assert!(costs.len() >= 4 && costs.is_sorted_by(|a, b| a.share >= b.share), "{costs:?}");
    let all = costs.iter().copied().chain(analysis.remainder.iter().map(|rest| &rest.cost));
    assert!((all.map(|cost| cost.share).sum::<f64>() - 1.0).abs() < 1e-9);
    for finding in &analysis.findings {
        let share = finding.cost.as_ref().map_or(0.0, |cost| cost.share);
        assert_eq!(share_of(&analysis, &finding.bottleneck), share);
        assert!(analysis.ruled_out.iter().all(|rule| rule.bottleneck != finding.bottleneck));
    }
    // The script gives lighting 4.6 ms.
    assert!(costs[0].frame_ns.unwrap().abs_diff(4_600_000) < 700_000, "{costs:?}");
    assert!(analysis.verdict.ends_with("ms frame."), "{}", analysis.verdict);
}

#[test]
fn the_period_changes_neither_idleness_nor_the_leader_and_rules_nothing_out() {
    for period_ns in [106_666, 853_333, 6_826_666] {
        let sample = game(period_ns, 2000);
        let analysis = sample.analysis();
        let busy = sample.capture.select(&["GPU_BUSY"]).unwrap();
        let busy = sample.capture.total(&busy, &Window::default(), false).unwrap().unwrap();
        let idle_share = 1.0 - busy.values[0].or_nan() / 100.0;
        assert!((share_of(&analysis, "gpu-idle") - idle_share).abs() < 1e-9, "{period_ns}");
        assert_eq!(analysis.hitches[0].bottleneck.as_deref(), Some("transfers"), "{period_ns}");
        for leads_somewhere in ["gpu-idle", "transfers", "shader", "memory", "vertex"] {
            let is_cleared = analysis.ruled_out.iter().any(|it| it.bottleneck == leads_somewhere);
            assert!(!is_cleared, "{leads_somewhere} at {period_ns}");
        }
        let is_too_long =
            matches!(analysis.next_step.unwrap().action, Action::ShortenPeriod { .. });
        assert_eq!(is_too_long, period_ns > 1_000_000);
        assert!(is_too_long || analysis.findings[0].bottleneck == "shader");
    }
}

#[test]
fn the_lane_has_the_shares_of_the_legend_at_any_zoom() {
    let sample = game(853_333, 8000);
    let analysis = sample.analysis();
    for slices in [100, 500, usize::MAX] {
        let lane = sample.analyzer().lane(&Window::default(), slices).unwrap();
        assert!(lane.windows(2).all(|pair| pair[0].end_ns <= pair[1].start_ns));
        for leader in &analysis.time_shares {
            let own = lane.iter().filter(|phase| phase.bottleneck == leader.bottleneck);
            let share = own.map(|phase| phase.end_ns - phase.start_ns).sum::<u64>() as f64 / 8e9;
            assert!((leader.share - share).abs() < 0.02, "{leader:?} against {share} in {slices}");
        }
    }
}

#[test]
fn zoomed_in_a_long_pass_is_one_piece_of_the_lane() {
    let lane = game(213_333, 100).analyzer().lane(&Window::default(), usize::MAX).unwrap();
    let of_shaders = lane.iter().filter(|phase| phase.bottleneck == "shader");
    assert!(of_shaders.map(|phase| phase.end_ns - phase.start_ns).max() > Some(4_000_000));
}

#[test]
fn a_few_of_many_like_hitches_stand_for_the_time_of_all() {
    let sample = game(853_333, 60_000);
    let (analysis, work) =
        sample.analyzer().answer(&Window::default(), &crate::CATALOG, 20).unwrap();
    let uploads = work.names.iter().find(|it| it.label == "Texture upload").unwrap();
    assert!(analysis.hitches.len() > 12 && analysis.hitches.len() as u64 == uploads.zones.count);
    let error = share_of(&analysis, "transfers") / uploads.share.unwrap() - 1.0;
    assert!(error.abs() < 0.15, "{error}");
}

#[test]
fn each_pass_has_the_verdict_that_it_was_made_for() {
    // The longer is judged on its middle, which misses the upload.
    for (period_ns, duration_ms) in [(213_333, 2000), (26_666, 6500)] {
        let work = game(period_ns, duration_ms).analyzer().work(&Window::default(), 20).unwrap();
        assert_eq!(work.names[0].zones.name.as_deref(), Some("Lighting"));
        assert_eq!(work.names[0].busiest_unit().unwrap().0, "Vector pipes");
        for (name, bottleneck) in [
            ("Lighting", "shader"),
            ("Shadow maps", "vertex"),
            ("Particles", "pixel-backend"),
            ("Post-processing", "memory"),
            ("Texture upload", "transfers"),
        ] {
            let pass = work.names.iter().find(|it| it.zones.name.as_deref() == Some(name)).unwrap();
            assert_eq!(pass.finding.as_ref().unwrap().bottleneck, bottleneck, "{name}");
        }
    }
}
