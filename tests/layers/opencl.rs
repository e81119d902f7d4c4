use oascope_testkit::Home;

use crate::run::{
    RECORD, assert_nested, counts, expected, home_with, rows, run, run_quietly, times_ns,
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
