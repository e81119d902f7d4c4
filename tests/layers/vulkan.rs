use std::fs;

use oascope_testkit::{Home, assert_says};

use crate::run::{
    RECORD, assert_nested, counts, expected, home_with, rows, run, run_quietly, times_ns,
};

/// It prints what it finds to standard output.
const VALIDATED: &str = "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation";
const DISPLAY: &str = "xvfb-run --auto-servernum";

#[test]
fn vkcube_gives_its_frames_and_passes_and_validation_is_silent() {
    let home = Home::new();
    let said = run_quietly(&home, &format!("{VALIDATED} {DISPLAY} {RECORD} -- vkcube --c 60"));
    assert!(!said.contains("Validation"), "{said}");
    let counts = counts(&home);
    assert_eq!([counts["vkcube frame Frame"], counts["vkcube pass Pass 500x500"]], [60, 60]);
    assert!(counts.keys().all(|key| key.starts_with("vkcube ")), "{counts:?}");
    assert_nested(&rows(&home, "zone"), "Pass 500x500", "Submit");
    assert!(times_ns(&rows(&home, "frame"), "Frame").is_sorted_by(|a, b| a[1] == b[0]));
}

#[test]
fn the_layers_can_be_limited_to_frames_or_turned_off() {
    let home = Home::new();
    run_quietly(&home, &format!("{DISPLAY} {RECORD} --layers frames -- vkcube --c 5"));
    assert_eq!(counts(&home), expected(&[("vkcube frame Frame", 5)]));
    let line = format!("{RECORD} --layers off -- sh -c 'echo \"[$XDG_DATA_DIRS$OPENCL_LAYERS]\"'");
    assert_eq!(
        run_quietly(&home, &format!("XDG_DATA_DIRS=/mine OPENCL_LAYERS= {line}")),
        "[/mine]\n"
    );
}

#[test]
fn glxgears_on_zink_gives_frames_and_passes() {
    let home = Home::new();
    let zink = "LIBGL_ALWAYS_SOFTWARE=1 MESA_LOADER_DRIVER_OVERRIDE=zink GALLIUM_DRIVER=zink";
    // It runs until it is ended, which is once the growing capture has ten frames.
    let frames = "oascope report run.oascope --by frame --format csv 2>/dev/null | wc -l";
    home.write("gears", format!("glxgears & until [ $({frames}) -gt 10 ]; do kill -0 $! || exit; sleep 0.2; done; kill $!"));
    run_quietly(&home, &format!("{zink} {DISPLAY} {RECORD} --duration 1m -- sh gears"));
    let counts = counts(&home);
    assert!(
        counts["glxgears frame Frame"] >= 10 && counts["glxgears pass Pass 300x300"] >= 9,
        "{counts:?}"
    );
}

#[test]
fn a_program_with_all_the_traps_computes_the_same_and_gives_every_zone() {
    let home = home_with(&["scene"]);
    let alone = run(&home, &format!("{VALIDATED} ./scene")).stdout;
    assert_eq!(alone.lines().count(), 2, "{alone}");
    let twice = run_quietly(&home, &format!("{VALIDATED} {RECORD} -- sh -c './scene; ./scene'"));
    assert_eq!(twice, alone.repeat(2));

    let in_a_round = [
        ("scene label round", 1),
        ("scene submit Submit", 4),
        ("scene kernel scramble", 4),
        ("scene label outer", 3),
        ("scene label inner", 3),
        ("scene pass stereo", 3),
        ("scene label both eyes", 60),
        ("scene copy Copy image to buffer", 3),
        ("scene pass Pass 16x16", 1),
        ("scene label in a secondary", 1),
        ("scene label across buffers", 1),
        ("scene pass Pass 8x8", 1),
    ];
    let rounds = 10 * 2 * 2 * 2;
    assert_eq!(counts(&home), expected(&in_a_round.map(|(key, count)| (key, count * rounds))));
    assert_eq!(rows(&home, "process").len(), 2);
    let zones = rows(&home, "zone");
    for nest in [
        &["both eyes", "stereo", "inner", "outer", "Submit", "round"][..],
        &["in a secondary", "Pass 16x16"],
        &["Pass 8x8", "across buffers"],
    ] {
        nest.windows(2).for_each(|pair| assert_nested(&zones, pair[0], pair[1]));
    }
}

#[test]
fn zones_that_cannot_be_timed_are_counted_and_the_rest_kept() {
    let home = home_with(&["scene"]);
    let alone = run(&home, &format!("{VALIDATED} ./scene 1 awkward")).stdout;
    assert_eq!(alone.lines().count(), 2, "{alone}");
    let recorded = run(&home, &format!("{VALIDATED} {RECORD} -- ./scene 1 awkward"));
    assert_eq!(recorded.stdout, alone);
    // On each of four threads: a batch of 26 zones, a label, and two dispatches.
    assert_says(&recorded.stderr, &["zones of scene that could not be timed are missing: 116"]);
    let counts = counts(&home);
    assert_eq!([counts["scene pass stereo"], counts["scene label across buffers"]], [8, 4]);
}

#[test]
fn zones_land_within_10_us_on_a_clock_that_is_offset_slow_and_wraps() {
    let home = home_with(&["scene", "skew"]);
    let manifest = serde_json::json!({"file_format_version": "1.1.0", "layer": {
        "name": "VK_LAYER_TEST_skew", "type": "GLOBAL", "library_path": home.path("skew"),
        "api_version": "1.3.0", "implementation_version": "1", "description": "",
    }});
    home.write("data/vulkan/explicit_layer.d/skew.json", manifest.to_string());
    for clock in ["mono", "boot"] {
        run_quietly(
            &home,
            &format!(
                "VK_INSTANCE_LAYERS=VK_LAYER_TEST_skew {RECORD} --cpu-clock {clock} -- ./scene 3"
            ),
        );
        let truth = fs::read_to_string(home.path("truth")).unwrap();
        let mut truth_ns: Vec<i64> = truth.lines().map(|line| line.parse().unwrap()).collect();
        let zones = rows(&home, "zone");
        let anchor_ns = times_ns(&zones, "anchor")[0][0];
        let timed = zones.iter().filter(|zone| zone["name"] != "anchor" && zone["name"] != "round");
        let edges = timed.flat_map(|zone| [&zone["start_ns"], &zone["end_ns"]]);
        let mut found_ns: Vec<i64> = edges.map(|ns| ns.as_i64().unwrap() - anchor_ns).collect();
        truth_ns.sort_unstable();
        found_ns.sort_unstable();
        assert_eq!([found_ns.len(), truth_ns.len()], [2 * 84 * 12; 2]);
        let worst_ns = found_ns.iter().zip(&truth_ns).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        println!("on {clock}, the worst edge is off by {worst_ns} ns");
        assert!(worst_ns < 10_000, "{worst_ns} ns");
    }
}

#[test]
fn a_program_goes_on_when_the_recorder_is_killed_or_there_is_no_room() {
    let home = home_with(&["scene"]);
    // Enough rounds to fill the ring that nobody reads.
    let alone = run(&home, "./scene 600").stdout;
    let orphan = "kill -KILL $PPID; ./scene 600; rm -r \"${OASCOPE_LAYER##*,}\"";
    assert_eq!(run(&home, &format!("{RECORD} -- sh -c '{orphan}' | cat")).stdout, alone);

    let alone = run(&home, "./scene").stdout;
    let cramped = run(&home, &format!("{RECORD} -- sh -c 'ulimit -f 2000; ./scene'"));
    assert_eq!(cramped.stdout, alone);
    assert_says(&cramped.stderr, &["no Vulkan or OpenCL program reported in", "Flatpak"]);
}

#[test]
fn work_on_another_gpu_is_not_given_this_ones_counters() {
    let home = home_with(&["scene", "kernels"]);
    let boot = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake-kernel/boot");
    let fake = "FAKE_KERNEL=$PWD LD_PRELOAD=$PWD/kernel.so";
    let record = "oascope record -o run.oascope -- env -u LD_PRELOAD sh -c './scene 1; ./kernels'";
    let said = run(&home, &format!("{boot} . ptl && {fake} {record}")).stderr;
    assert_says(&said, &["scene used llvmpipe", "kernels used ", "not the GPU that was recorded"]);
    assert!(!home.run("report run.oascope --by name").stdout.contains("scramble"));
}
