use std::fs;

use oascope_testkit::{Home, assert_says};

use crate::run::{
    RECORD, assert_nested, await_zones, counts, expected, home_with, rows, run, run_quietly,
    times_ns,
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
    let zones = rows(&home, "zone");
    let (frames, passes) = (times_ns(&zones, "Frame"), times_ns(&zones, "Pass 500x500"));
    assert!(frames.is_sorted_by(|a, b| a[1] == b[0]));
    // lavapipe draws after the present was called, as a busy GPU does.
    for (frame, pass) in frames.iter().zip(passes) {
        assert!(frame[0] <= pass[0] && pass[1] <= frame[1], "{pass:?} is not in {frame:?}");
    }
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
    let said = run(&home, &format!("{zink} {DISPLAY} {RECORD} --duration 1m -- sh gears")).stderr;
    let mut warnings = said.lines().filter(|line| line.contains("warning: "));
    assert!(warnings.all(|line| line.contains("still pending")), "{said}");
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
fn labels_that_open_a_buffer_are_timed_unless_a_pass_is_suspended_and_nobody_has_to_wait() {
    let home = home_with(&["edges"]);
    let wanted = [
        ("edges submit Submit", 1),
        ("edges label in buffers of its own", 1),
        ("edges label first", 1),
        ("edges pass Pass 16x16", 1),
        ("edges pass Pass 8x8", 2),
        ("edges label clear", 1),
        ("edges label around a secondary", 1),
        ("edges label in a secondary", 1),
    ];
    home.write("idle", format!("{} | {VALIDATED} ./edges", await_zones(9)));
    let recorded = run(&home, &format!("{RECORD} -- bash idle"));
    assert_eq!(recorded.stdout, "");
    assert_says(&recorded.stderr, &["could not be timed are missing: 2"]);
    assert_eq!(counts(&home), expected(&wanted));
    let zones = rows(&home, "zone");
    assert_nested(&zones, "Pass 16x16", "first");
    assert_nested(&zones, "in a secondary", "around a secondary");
    assert_nested(&zones, "Pass 8x8", "in buffers of its own");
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
    home.write(
        "orphan",
        r#"rings=${OASCOPE_LAYER##*,}; echo "$rings" >rings
        kill -STOP $PPID; ./scene 600; kill -KILL $PPID
        exec 9<"$rings" && flock --shared 9
        ./scene 1 >/dev/null & wait; ls "$rings" | grep "^$!-""#,
    );
    assert_eq!(run(&home, &format!("{RECORD} -- bash orphan | cat")).stdout, alone);

    let alone = run(&home, "./scene").stdout;
    let cramped = run(&home, &format!("{RECORD} -- sh -c 'ulimit -f 2000; ./scene'"));
    assert_eq!(cramped.stdout, alone);
    assert_says(&cramped.stderr, &["no Vulkan or OpenCL program reported in", "Flatpak"]);
    // That recording has swept up after the killed one.
    assert!(!fs::exists(fs::read_to_string(home.path("rings")).unwrap().trim()).unwrap());
    assert_eq!(home.path("cache/oascope").read_dir().unwrap().count(), 0);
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
