//! What `compare` opens with, and the reasons that follow it.

use oascope_testkit::{Home, Outcome, assert_says, each, items};
use serde_json::{Value, json};

use crate::frames;

/// A table of dispatches, each a name and a length in microseconds.
fn write_kernels(
    home: &Home,
    path: &str,
    dispatches: impl IntoIterator<Item = (&'static str, u64)>,
) {
    let row = |(name, us): (&str, u64)| format!("\"{name}\",{},600\n", us * 1000);
    let rows: String = dispatches.into_iter().map(row).collect();
    home.write(path, format!("Kernel,GpuTime[ns],Reads[events]\n{rows}"));
}

/// Three runs a side. `gemm` takes 600 µs of 1,000, and then 800 on another grid. `copy` wavers.
fn slower_gemm() -> Home {
    let home = Home::new();
    for (run, copy_us) in [390, 400, 410].into_iter().enumerate() {
        let (narrow, wide) =
            ("gemm[SIMD16 {56; 1; 1} {64; 8; 1}]", "gemm[SIMD32 {28; 1; 1} {64; 8; 1}]");
        write_kernels(&home, &format!("old/{run}.csv"), [("copy", copy_us), (narrow, 600)]);
        write_kernels(
            &home,
            &format!("new/{run}.csv"),
            [("copy", copy_us), (narrow, 300), (wide, 500)],
        );
    }
    home
}

fn outcome_and_measure(comparison: &Value) -> Value {
    json!([comparison["headline"]["outcome"], comparison["headline"]["measure"]])
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= tolerance, "{value} is not {expected}");
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let places = parts
        .iter()
        .map(|part| text.find(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")));
    assert!(places.is_sorted(), "{parts:?} are out of order in:\n{text}");
}

#[test]
fn kernels_are_matched_across_launch_shapes_and_the_one_that_changed_leads() {
    let home = slower_gemm();
    let comparison = home.json("compare old new");
    assert_eq!(outcome_and_measure(&comparison), json!(["slower", "kernel-time"]));
    assert_near(&comparison["headline"]["change_percent"], 20.0, 1e-9);
    // The roots of (1200 - 1000 r)² = 4.3027² · 100/3 · (1 + r²).
    assert_near(&comparison["headline"]["interval_percent"][0], 16.19, 0.01);
    assert_near(&comparison["headline"]["interval_percent"][1], 23.96, 0.01);
    let zones = &comparison["zones"];
    assert_eq!(each(zones, "name"), json!(["gemm", "copy"]));
    assert_eq!(each(zones, "difference_ns"), json!([200e3, 0.0]));
    assert_eq!(each(zones, "leads"), json!([true, false]));
    assert_eq!(zones[0]["calls"], json!([1.0, 2.0]));
    assert!(
        home.output("compare new old").starts_with("Faster by 17 % (14 to 19) in kernel time\n")
    );
}

#[test]
fn every_form_has_one_order_and_says_what_was_compared() {
    let home = Home::new();
    home.simulate(
        "a",
        "--repeat 2 --duration 400ms --uncapped --workload shader-bound --name main",
    );
    home.simulate("b", "--repeat 2 --duration 400ms --uncapped --workload memory-bound --longer-pass stream_triad=50%");
    home.output("export b --baseline a --from 100ms -o page.html");
    let page = std::fs::read_to_string(home.path("page.html")).unwrap();
    let compared = |options: &str| home.output(&format!("compare a b --warm-up 100ms {options}"));
    for (text, part) in [
        (compared("--all"), "2 runs (after 100.0 ms of warm-up)"),
        (compared("--format markdown"), "2 runs (after 100.0 ms of warm-up)"),
        (page, "2 runs (from 100.0 ms)"),
    ] {
        let parts = [
            "Slower by ",
            "main: ",
            part,
            "What accounts for it",
            "stream_triad",
            "The limit moved",
        ];
        let more = ["Counters that differ most", "Other measures", "Other counters"];
        assert_in_order(&text, &[&parts[..], &more].concat());
    }
    assert!(compared("").lines().count() < 30 && compared("--all").lines().count() > 60);

    let comparison = home.json("compare a b --names old,new --baseline-range 50ms..300ms");
    let limit = &comparison["limits"][0];
    assert_eq!(
        [&limit["baseline"]["bottleneck"], &limit["candidate"]["bottleneck"]],
        ["shader", "memory"]
    );
    let sides = [&comparison["baseline"], &comparison["candidate"]];
    assert_eq!(sides.map(|side| &side["name"]), ["old", "new"]);
    assert_eq!(sides.map(|side| &side["part"]), ["from 50.00 ms, up to 300.0 ms", "whole"]);
    let first_runs =
        home.output("compare ./a/run-01.oascope ./b/run-01.oascope --names ,, --format markdown");
    assert_says(&first_runs, &["** main: ", "** b/run-01.oascope: ", "run-to-run noise"]);
}

#[test]
fn equal_values_are_unchanged_and_a_wide_interval_is_unclear() {
    let home = slower_gemm();
    for sides in ["old old", "old/0.csv old/0.csv"] {
        let text = home.output(&format!("compare {sides}"));
        assert!(
            text.starts_with("Unchanged in kernel time\n") && !text.contains("unclear"),
            "{text}"
        );
    }
    for (folder, lengths_us) in
        [("wide", [700, 1100, 1500]), ("near", [999, 1001, 1003]), ("base", [998, 1000, 1002])]
    {
        for (run, us) in lengths_us.into_iter().enumerate() {
            write_kernels(&home, &format!("{folder}/{run}.csv"), [("gemm", us)]);
        }
    }
    for (sides, sentence) in [
        ("base near", "Unchanged in kernel time, to within 0.81 %"),
        ("base wide", "Unclear in kernel time: +10 % (-89 to +109) may be noise"),
        (
            "base/1.csv wide/2.csv",
            "Unclear in kernel time: +50.0 %, with too little data to tell that from noise",
        ),
    ] {
        assert_eq!(home.json(&format!("compare {sides}"))["headline"]["sentence"], sentence);
    }
    home.write("levels.csv", "time[ms],Load[%]\n0,5\n1,6\n");
    let untimed = home.json("compare levels.csv levels.csv");
    assert_eq!(outcome_and_measure(&untimed), json!(["unclear", null]));
    assert_says(
        &home.failure("compare levels.csv levels.csv --fail-if 'headline>+5%'", 1),
        &["no frames"],
    );
}

#[test]
fn in_one_run_a_side_unlike_kernels_are_no_noise_and_a_small_change_is_not_believed() {
    let home = Home::new();
    for (name, gemm_us) in [("a", 1000), ("b", 1200), ("c", 1010)] {
        let steps = (0..20).flat_map(|step| [("gemm", gemm_us + step % 3), ("scale", 10)]);
        write_kernels(&home, &format!("{name}.csv"), steps.chain([("fill", 3000)]));
    }
    let slower = home.json("compare a.csv b.csv");
    assert_eq!(outcome_and_measure(&slower), json!(["slower", "kernel-time"]));
    assert_near(&slower["headline"]["change_percent"], 100.0 * 4000.0 / 23219.0, 1e-9);
    assert_eq!(home.json("compare a.csv c.csv")["headline"]["outcome"], "unclear");
    // Ten milliseconds hold about as much kernel time on both sides, but fewer of the slower launches.
    let cut = home.json("compare a.csv b.csv --to 10ms --within gemm");
    assert_eq!(cut["times"][0]["basis"], "same-work");
    assert_near(&cut["headline"]["change_percent"], 20.0, 0.1);
}

#[test]
fn fused_kernels_are_faster_in_a_part_of_a_run_although_each_launch_is_longer() {
    let home = Home::new();
    let steps = |kernels: &[(&'static str, u64)]| kernels.repeat(40);
    write_kernels(&home, "apart.csv", steps(&[("gemm", 500), ("bias", 250), ("relu", 250)]));
    write_kernels(&home, "fused.csv", steps(&[("gemm", 500), ("bias_relu", 300)]));
    write_kernels(&home, "other.csv", steps(&[("all_in_one", 700)]));
    let fused = home.json("compare apart.csv fused.csv --to 20ms");
    assert_eq!(outcome_and_measure(&fused), json!(["faster", "kernel-time"]));
    assert_near(&fused["headline"]["change_percent"], -20.0, 1e-9);
    let unlike = home.json("compare apart.csv other.csv --to 20ms");
    assert_eq!(outcome_and_measure(&unlike), json!(["unclear", null]));
}

#[test]
fn hitches_that_a_fix_removes_are_told_beside_the_frame_time() {
    let home = Home::new();
    home.simulate("game", "--duration 2s");
    home.simulate("fixed", "--duration 2s --longer-pass 'Texture upload=-90%'");
    assert_eq!(each(&home.json("compare game fixed")["hitches"], "hitches"), json!([1, 0]));
    assert_says(&home.output("compare game fixed"), &["Hitches: 1 in 11", "then 0 in 11"]);
}

#[test]
fn a_rate_that_only_follows_the_frame_rate_explains_nothing() {
    let home = Home::new();
    home.simulate("old", "--duration 1s --uncapped");
    home.simulate("new", "--duration 1s --uncapped --longer-pass Lighting=100%");
    let leading = home.json("compare old new")["leading_counters"].to_string();
    assert!(leading.contains("XVE_ACTIVE"), "{leading}");
    assert!(!leading.contains("CLIPPER") && !leading.contains("STRIPSFAN"), "{leading}");
}

#[test]
fn a_template_that_was_retuned_is_one_kernel() {
    let home = Home::new();
    write_kernels(&home, "a.csv", [("void attend<64>(float*)", 900), ("fill<int>", 100)].repeat(3));
    write_kernels(&home, "b.csv", [("void attend<32>(float*)", 500), ("fill<int>", 100)].repeat(3));
    let zones = &home.json("compare a.csv b.csv")["zones"];
    assert_eq!(each(zones, "difference_ns"), json!([-1.2e6, 0.0]));
    assert_says(zones[0]["short_name"].as_str().unwrap(), &["attend"]);
}

#[test]
fn traces_are_compared_without_counters() {
    let home = Home::new();
    for (name, gemm_us) in [("a", 100), ("b", 50)] {
        let kernel = |step: u64| json!({"ph": "X", "cat": "kernel", "name": "gemm", "pid": 0, "tid": 0, "ts": 200 * step, "dur": gemm_us + step % 2});
        let events: Vec<Value> = (0..10).map(kernel).collect();
        home.write(
            &format!("{name}.json"),
            json!({"baseTimeNanoseconds": 0, "traceEvents": events}).to_string(),
        );
    }
    let comparison = home.json("compare a.json b.json --fail-if 'zone:gemm>+5%'");
    assert_eq!(outcome_and_measure(&comparison), json!(["faster", "kernel-time"]));
    assert_eq!(
        [&comparison["times"][0]["baseline"], &comparison["times"][0]["candidate"]],
        [1005e3, 505e3]
    );
    assert_eq!(comparison["counters"], json!([]));
    for name in ["out.html", "out.svg"] {
        home.output(&format!("export b.json --baseline a.json -o {name}"));
        assert_says(
            &std::fs::read_to_string(home.path(name)).unwrap(),
            &["Faster by 50 %", "gemm"],
        );
    }
}

#[test]
fn a_log_of_frame_rates_gives_frame_time() {
    let home = Home::new();
    for (name, fps) in [("a.csv", 100), ("b.csv", 80)] {
        let row =
            |at: u64| format!("{},10,90,{}\n", fps - 1 + 2 * (at % 2), (at + 1) * 100_000_000);
        home.write(
            name,
            format!("fps,frametime,gpu_load,elapsed\n{}", String::from_iter((0..40).map(row))),
        );
    }
    let comparison = home.json("compare a.csv b.csv");
    assert_eq!(outcome_and_measure(&comparison), json!(["slower", "frame-time"]));
    assert_near(&comparison["times"][0]["candidate"], 12.5e6, 1e4);
}

#[test]
fn gates_take_the_headline_a_measure_or_a_zone() {
    let home = slower_gemm();
    for (rule, status) in [
        ("headline>+10%", 3),
        ("Headline>+20%", 4),
        ("kernel-time>+30%", 0),
        ("zone:GEMM>+30%", 3),
        ("zone:cop>+30%", 0),
        ("zone:m>+40%", 0),
        ("frame-p99>+5%", 1),
        ("run-time>+5%", 1),
    ] {
        assert_eq!(
            home.run(&format!("compare old new --fail-if '{rule}'")).status,
            Some(status),
            "{rule}"
        );
    }
    assert_says(&home.failure("compare old new --fail-if 'zone:blur>+5%'", 1), &["gemm", "copy"]);
    // A gain that was demanded and did not come.
    let failed = home.run("compare old old --fail-if 'GpuTime<+50%' --format markdown");
    assert_eq!(failed.status, Some(3));
    assert_in_order(&failed.stdout, &["Unchanged", "a gate failed", "| 0 % |"]);
}

#[test]
fn only_the_profiled_programs_frames_count_and_their_percentiles_can_be_gated() {
    let home = Home::new();
    // Every tenth frame of the candidate misses a refresh. A compositor has more frames, which never change.
    frames::write(&home, "a.oascope", &[10; 400]);
    frames::write(
        &home,
        "b.oascope",
        &Vec::from_iter((0..400).map(|at| if at % 10 == 0 { 20 } else { 10 })),
    );
    let gates = ["frame-p50>+5%", "frame-p95>+50%", "frame-p99.9>+50%"]
        .map(|rule| format!("--fail-if '{rule}'"));
    let ran = home.run(&format!("compare a.oascope b.oascope --format json {}", gates.join(" ")));
    let comparison: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(outcome_and_measure(&comparison), json!(["slower", "frame-time"]));
    assert_near(&comparison["headline"]["change_percent"], 10.0, 1e-3);
    assert_eq!(each(&comparison["gates"], "outcome"), json!(["passed", "failed", "inconclusive"]));
    assert!(items(&comparison["warnings"]).iter().any(|it| it["kind"] == "other-processes"));
}

#[test]
fn under_vsync_a_longer_pass_is_named_though_the_frames_keep_their_pace() {
    let home = Home::new();
    home.simulate("a", "--repeat 3 --duration 1s --period 4ms --seed 1");
    home.simulate(
        "b",
        "--repeat 3 --duration 1s --period 4ms --seed 4 --longer-pass particles=40%",
    );
    let comparison = home.json("compare a b");
    assert_eq!(outcome_and_measure(&comparison), json!(["unchanged", "frame-time"]));
    assert_eq!(comparison["zones"][0]["name"], "Particles");
    assert_eq!(comparison["warnings"][0]["kind"], "frames-paced");
    // No interval of 4 ms lies within the pass, so it has a time and no counters.
    let within = home.json("compare a b --within particles");
    assert_eq!(outcome_and_measure(&within), json!(["slower", "kernel-time"]));
    assert_near(&within["headline"]["change_percent"], 40.0, 4.0);
    let unknown =
        home.failure("record --device sim:ptl --duration 1s -o c --longer-pass fog=1%", 1);
    assert_says(&unknown, &["fog", "Lighting"]);
}

#[cfg(unix)]
#[test]
fn only_a_command_that_ran_to_its_end_has_a_run_time() {
    let home = Home::new();
    home.output("record --device sim:ptl --repeat 2 -o ab -- sleep 0.1 --versus sleep 0.2");
    let comparison = home.json("compare ab");
    assert_eq!(comparison["headline"]["measure"], "run-time");
    let [before, after] =
        ["baseline", "candidate"].map(|side| comparison["times"][0][side].as_f64().unwrap());
    assert!(before >= 1e8 && after >= 2e8, "{before} {after}");

    home.run("record --device sim:ptl -o failed.oascope -- sh -c 'sleep 0.05; exit 3'");
    home.output("record --device sim:ptl --duration 50ms -o stopped.oascope -- sleep 600");
    for candidate in ["failed.oascope", "stopped.oascope", "ab/candidate --to 50ms"] {
        let comparison = home.json(&format!("compare ab/baseline {candidate}"));
        assert_eq!(outcome_and_measure(&comparison), json!(["unclear", null]), "{candidate}");
    }
    assert_says(&home.failure("compare ab/baseline", 2), &["give a candidate"]);
}

#[cfg(unix)]
#[test]
fn a_printed_score_leads_and_sides_can_differ_by_environment_alone() {
    let home = Home::new();
    home.write("bench", "echo fps: 1; echo fps: 2 >&2; printf 'last fps: %s' \"${FPS:-100}\"");
    let record = |folder: &str, better: &str| {
        home.output(&format!(
            "record --device sim:ptl --repeat 2 -o {folder} --score 'fps: (\\S+)' --better {better} \
             --candidate-env FPS=80 --name stock,tuned -- sh bench"
        ))
    };
    assert_eq!(record("rate", "higher").matches("fps: 1\nlast fps: ").count(), 4);
    let comparison = home.json("compare rate");
    assert_eq!(outcome_and_measure(&comparison), json!(["slower", "score"]));
    assert_eq!(comparison["headline"]["change_percent"], -20.0);
    assert_eq!(
        [&comparison["baseline"]["name"], &comparison["candidate"]["name"]],
        ["stock", "tuned"]
    );
    record("time", "lower");
    assert_eq!(home.json("compare time")["headline"]["outcome"], "faster");
    for (arguments, status) in [
        ("rate --fail-if 'headline>+5%'", 3),
        ("time --fail-if 'headline>+5%'", 0),
        ("rate --fail-if 'score>+5%'", 0),
    ] {
        assert_eq!(home.run(&format!("compare {arguments}")).status, Some(status), "{arguments}");
    }
    let opposed = home.run("compare rate/baseline time/baseline");
    assert_says(&opposed.stderr, &["The score is left out"]);

    for (options, status, fault) in [
        ("--score 'ms: (.*)' --better lower", 1, "no line"),
        ("--score 'last (.*)' --better lower", 1, "\"fps: 100\", which is not a number"),
        ("--score '(' --better lower", 2, "pattern"),
        ("--score x", 2, "--better"),
        ("--name a,b", 2, "one side"),
    ] {
        let ran = home
            .run(&format!("record --device sim:ptl --force -o bad.oascope {options} -- sh bench"));
        assert_eq!(ran.status, Some(status), "{options}");
        assert_says(&ran.stderr, &[fault]);
    }
}

#[cfg(unix)]
#[test]
fn the_manuals_recipe_for_git_bisect_finds_the_commit_and_skips_one_that_does_not_build() {
    const HISTORY: &str = r#"
        git init -q project && cd project
        git config user.name Test && git config user.email test@example.invalid
        step=0
        for fps in 100 101 100 broken 100 80 81 80; do
            step=$((step + 1))
            echo "[ $fps != broken ]" > build
            echo "echo FPS: $fps" > bench
            chmod +x build bench && sed -i '1i#!/bin/sh' build bench
            git add . && git commit -qm "step $step"
        done
        git tag v1.0 HEAD~7
    "#;
    let (_, section) =
        include_str!("../../docs/compare.md").split_once("## Finding the commit").unwrap();
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("bash\n").unwrap();
    let recipe = recipe
        .replace("oascope record", "oascope record --device sim:ptl")
        .replace("--repeat 5", "--repeat 2");
    let home = Home::new();
    let path = format!(
        "{}:{}",
        Home::binary().parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = home.program("bash");
    shell
        .args(["-ec", &format!("{HISTORY}{recipe}")])
        .env("PATH", path)
        .env("GIT_CONFIG_GLOBAL", "/dev/null");
    let said = Outcome::of(shell.env("LC_ALL", "C")).success();
    let (_, culprit) = said.split_once("is the first bad commit").expect(&said);
    assert_says(culprit, &["step 6"]);
    assert_says(&said, &["step 4"]);
}
