use oascope_testkit::{Home, assert_says};

use crate::run::{
    RECORD, assert_nested, await_zones, counts, expected, home_with, rows, run, run_quietly,
    times_ns,
};

#[test]
fn clpeak_gives_every_kernel_by_name() {
    let home = Home::new();
    run_quietly(&home, &format!("{RECORD} -- clpeak --kernel-latency"));
    assert_eq!(
        counts(&home),
        expected(&[("clpeak kernel global_bandwidth_v1_local_offset", 20_002)])
    );
}

#[test]
fn a_program_sees_no_difference_and_its_kernels_lie_in_its_run() {
    let home = home_with(&["kernels"]);
    let alone = run(&home, "./kernels").stdout;
    let tell = |verb| format!("echo $EPOCHREALTIME {verb} run >>$OASCOPE_ZONES");
    let command = format!("bash -c '{}; ./kernels; {}'", tell("begin"), tell("end"));
    assert_eq!(run_quietly(&home, &format!("{RECORD} -- {command}")), alone);
    let wanted = [
        ("cpu run", 1),
        ("kernels copy Fill buffer", 4),
        ("kernels kernel add_index", 400),
        ("kernels copy Read buffer", 4),
    ];
    assert_eq!(counts(&home), expected(&wanted));
    let zones = rows(&home, "zone");
    assert_nested(&zones, "add_index", "run");
    assert!(times_ns(&zones, "add_index").is_sorted_by(|a, b| a[0] < a[1] && a[1] <= b[0]));
}

#[test]
fn kernels_that_nobody_waits_for_are_kept_and_those_that_never_ran_counted() {
    let home = home_with(&["unwaited"]);
    home.write("idle", format!("{} | ./unwaited $PPID", await_zones(10)));
    for (command, end) in [("./unwaited", "it"), ("bash idle", "the recording")] {
        let said = run(&home, &format!("{RECORD} -- {command}")).stderr;
        assert_eq!(counts(&home), expected(&[("unwaited kernel add_index", 10)]));
        assert_says(&said, &[&format!("still pending when {end} ended are missing: 5")]);
        // Or else the next round would await the zones of this one.
        std::fs::remove_file(home.path("run.oascope")).unwrap();
    }
}
