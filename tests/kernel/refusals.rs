//! Each thing that can stand between a user and a first capture, and what they are told.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::machine::{BOTH_DRIVERS, CAPTURE, Machine, Ran, warning_kinds};

const EPERM: i32 = 1;
const ENOENT: i32 = 2;
const EINTR: i32 = 4;
const EIO: i32 = 5;
const EAGAIN: i32 = 11;
const EACCES: i32 = 13;
const ENODEV: i32 = 19;
const EINVAL: i32 = 22;
const ENOSPC: i32 = 28;
const EADDRINUSE: i32 = 98;
const ENOTSUPP: i32 = 524;

#[test]
fn the_fake_refuses_what_the_drivers_refuse() {
    let machine = Machine::boot("kbl dg2 ptl");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernel/strictness.c");
    Ran::of(machine.program("cc", "-o strictness").arg(source).env_remove("LD_PRELOAD")).succeeds();
    Ran::of(&mut machine.program(machine.path("strictness"), "")).succeeds();
}

#[test]
fn with_no_gpu_nothing_is_simulated() {
    Machine::boot("amd").refuses("", &["no Intel GPU", "sim:ptl"]);
}

#[test]
fn a_lack_of_privilege_names_the_drivers_setting_and_both_cures() {
    for (gpu, setting) in
        [("kbl", "dev.i915.perf_stream_paranoid"), ("ptl", "dev.xe.observation_paranoid")]
    {
        let words = [&format!("{setting} is 1"), &format!("sysctl {setting}=0"), "CAP_PERFMON"];
        Machine::boot(&format!("{gpu},paranoid=1")).refuses("", &words);
        for call in ["add", "open"] {
            Machine::boot(&format!("{gpu},paranoid=1,perfmon=1,fail_{call}={EACCES}"))
                .refuses("", &words);
        }
        Machine::boot(&format!("{gpu},paranoid=1,perfmon=1")).record("").succeeds();
    }
}

#[test]
fn a_rate_above_the_limit_of_i915_names_that_limit() {
    let ran = Machine::boot("kbl,max_rate=5000")
        .refuses("--period 85us", &["11718 reports a second", "oa_max_sample_rate is 5000"]);
    assert!(!ran.stderr.contains("paranoid"));
}

#[test]
fn a_closed_node_names_its_group_only_if_that_is_one_for_gpus() {
    let closed = |owner: &str| Machine::boot(&format!("ptl,fail_node={EACCES}{owner}"));
    closed("").refuses("", &["may not read and write /dev/dri/renderD128", "usermod -aG video "]);
    for owner in [",node_gid=0", ",node_gid=54321", ",node_mode=0600"] {
        let ran = closed(owner).refuses("", &["setfacl -m u:$USER:rw /dev/dri/renderD128"]);
        assert!(!ran.stderr.contains("usermod") && !ran.stderr.contains("--group-add 0"));
    }
    closed(",node_gid=54321").refuses("", &["--group-add 54321"]);
}

#[test]
fn a_node_that_a_container_lacks_names_the_device_to_pass_in() {
    let machine = Machine::boot("ptl");
    std::fs::remove_dir_all(machine.path("dev/dri")).unwrap();
    machine.refuses("", &["absent", "--device /dev/dri/renderD128"]);
    Machine::boot(&format!("ptl,fail_node={EPERM}"))
        .refuses("", &["not permitted", "--device /dev/dri/renderD128"]);
}

#[test]
fn a_busy_unit_is_no_permission_problem_and_its_holder_is_left_alone() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        let holder = machine.start_recording("--set Probe2,Probe5");
        let ran = machine
            .run("record --set Probe2 -o second --duration 1s")
            .exits(1)
            .says(&["another program is using"]);
        assert!(!ran.stderr.contains("paranoid") && !ran.stderr.contains("privilege"));
        assert_eq!(machine.configs_in_kernel(), 2);
        machine.wait_for_growth(CAPTURE, 60_000);
        holder.end_with("INT").succeeds();
    }
}

#[test]
fn a_device_without_counters_says_why() {
    let cases = [
        ("ptl,virtual=1", "virtual function"),
        ("ptl,no_oa=1", "GuC"),
        ("ptl,no_observation=1", "Linux 6.11"),
        (&format!("ptl,fail_add={ENODEV}"), "GuC"),
        (&format!("ptl,fail_open={ENODEV}"), "GuC"),
        ("kbl,no_oa=1", "no OA support"),
        (&format!("kbl,fail_add={ENOTSUPP}"), "no OA support"),
        (&format!("kbl,fail_open={ENOTSUPP}"), "no OA support"),
        (&format!("kbl,fail_open={ENODEV}"), "no OA support"),
    ];
    for (gpu, why) in cases {
        Machine::boot(gpu).refuses("", &["0000:00:00.0 has no counters here", why]);
    }
}

#[test]
fn a_missing_or_old_driver_is_named() {
    Machine::boot("ptl,driver=none").refuses("", &["no driver is bound", "xe.force_probe=b080"]);
    Machine::boot("ptl,driver=vfio-pci").refuses("", &["bound to vfio-pci"]);
    Machine::boot("kbl,no_topology=1").refuses("", &["describe the GPU", "Linux 4.17"]);
}

#[test]
fn force_probe_names_a_driver_that_knows_the_chip() {
    Machine::boot("dg2,driver=none").refuses("", &["i915.force_probe=56a0"]);
    let ran = Machine::boot("dg2,pci_id=0x0bd5,driver=none")
        .refuses("", &["Ponte Vecchio", "Mainline Linux has no driver"]);
    assert!(!ran.stderr.contains("force_probe"));
}

#[test]
fn every_gpu_that_cannot_be_recorded_is_named_with_its_cure() {
    let i915 = ["0000:00:00.0", "sysctl dev.i915.perf_stream_paranoid=0"];
    let xe = ["Battlemage", "0000:01:00.0", "sysctl dev.xe.observation_paranoid=0"];
    let neither = Machine::boot("tgl,paranoid=1 bmg,paranoid=1");
    neither.refuses("", &xe).says(&i915[1..]);
    neither.run("devices").succeeds().says(&i915).says(&xe);

    let only_integrated = Machine::boot("tgl bmg,paranoid=1");
    only_integrated.record("--set Probe2").succeeds().says(&["Tiger Lake"]).says(&xe);
    only_integrated.run("devices").succeeds().says(&xe);
    let chosen = only_integrated.record("--force --set Probe2 --device 00:00.0").succeeds();
    assert!(!chosen.stderr.contains("Battlemage"));

    // The first GPU fails later, at its stream or its sets.
    Machine::boot("tgl,fail_open=16 bmg").refuses("", &["another program", "0000:01:00.0"]);
    Machine::boot("tgl bmg").refuses("--set Media0", &["Battlemage", "0000:01:00.0"]);
}

#[test]
fn a_media_unit_that_the_kernel_lacks_is_named() {
    for (gpu, set) in
        [("mtl,perf_revision=6", "Media0"), ("ptl,capabilities=1", "Media1"), ("ptl", "Media2")]
    {
        Machine::boot(gpu).refuses(&format!("--set {set}"), &["no OA unit", set]);
    }
}

#[test]
fn registers_that_the_kernel_refuses_are_pointed_out() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        machine
            .refuses("--set Probe2,Forbidden", &["Forbidden writes the NOA register 0x00004444"]);
        machine.refuses("--set Empty", &["registers of Empty", "EINVAL"]);
    }
    Machine::boot("hsw").refuses("--set Flex", &["FLEX register 0x0000e458", "Haswell"]);
}

#[test]
fn any_other_refusal_names_the_step_and_the_errno() {
    let cases = [
        ("open", EINVAL, ["open the OA stream with this set", "EINVAL"]),
        ("open", ENOENT, ["open the OA stream", "ENOENT"]),
        ("add", EADDRINUSE, ["not listed in sysfs", "EADDRINUSE"]),
        ("timestamp", EIO, ["read the GPU's clock", "EIO"]),
        ("read", EIO, ["read the OA stream", "EIO"]),
        ("read", EINVAL, ["read the OA stream", "EINVAL"]),
        ("read", ENOSPC, ["read the OA stream", "ENOSPC"]),
    ];
    for gpu in BOTH_DRIVERS {
        for (call, errno, words) in cases {
            Machine::boot(&format!("{gpu},fail_{call}={errno}")).refuses("", &words);
        }
    }
}

#[test]
fn interrupted_calls_are_tried_again() {
    for (gpu, errno) in [("kbl", EINTR), ("kbl", EAGAIN), ("ptl", EINTR), ("ptl", EAGAIN)] {
        let faults = ["query", "add", "open", "read", "timestamp", "remove"]
            .map(|call| format!(",fail_{call}={errno}"));
        let machine = Machine::boot(&format!("{gpu},fail_times=2{}", faults.concat()));
        machine.record("--set Probe2").succeeds();
        assert_eq!(machine.trace(0, "injected").len(), 12);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    }
}

#[test]
fn a_configuration_that_someone_else_removed_is_no_failure() {
    for gpu in BOTH_DRIVERS {
        let ran = Machine::boot(&format!("{gpu},fail_remove={ENOENT}")).record("").succeeds();
        assert!(!ran.stderr.contains("ENOENT"));
    }
}

#[test]
fn a_silent_stream_is_a_failure() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(&format!("{gpu},silent=1"));
        machine.refuses("", &["no report arrived"]);
        machine.refuses("--duration 10m -- touch ran", &["no report arrived"]);
        machine.write(CAPTURE, "precious");
        machine.record("--force").exits(1).says(&["no report arrived"]);
        assert_eq!(machine.read(CAPTURE), "precious");
        assert!(!machine.path("ran").exists());
    }
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    let machine = Machine::boot("ptl");
    machine.refuses("--set RenderBasik", &["Did you mean RenderBasic"]);
    machine.refuses("--set AsyncCompute", &["exists for", "kblgt2"]);
    machine.refuses("--set FirstOf5", &["is a counter", "Probe5"]);
    machine
        .refuses("--set Probe2 --counters FirstOf5", &["no counter FirstOf5", "It is in Probe5"]);
    machine.refuses("--counters XVE_ACTIV", &["Did you mean XVE_ACTIVE"]);
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let machine = Machine::boot("ptl");
    machine.write(CAPTURE, "precious");
    machine.record("").exits(1).says(&["exists already", "--force"]);
    machine.record("--force --set Nonesuch").exits(1);
    machine.record("--force -- nonesuch").exits(1).says(&["cannot run nonesuch"]);
    machine.write("script", "#!/no/such/interpreter\n");
    fs::set_permissions(machine.path("script"), PermissionsExt::from_mode(0o755)).unwrap();
    machine.record("--force -- ./script").exits(1).says(&["cannot run ./script"]);
    assert_eq!(machine.read(CAPTURE), "precious");
    for options in ["--force", "--force --ring 1MiB", "--force -- true"] {
        machine.write(CAPTURE, &"longer than the recording".repeat(100_000));
        machine.record(options).succeeds();
        let report = machine.report("");
        assert_eq!(report["set"], "RenderBasic");
        assert_eq!(warning_kinds(&report), [""; 0], "{options}");
    }
    machine
        .run("record -o no/such/folder --duration 1s")
        .exits(1)
        .says(&["cannot write no/such/folder"]);
    machine.run("record -o /dev/null --duration 20ms").succeeds();
    assert_eq!(machine.configs_in_kernel(), 0);
}
