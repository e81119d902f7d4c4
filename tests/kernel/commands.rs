//! Recording around a command.

use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::machine::{
    BOTH_DRIVERS, CAPTURE, Machine, Ran, assert_has, end_ms, open_capture, until_it_holds,
    wait_until,
};

fn around(machine: &Machine, options: &str, script: &str) -> Ran {
    Ran::of(machine.oascope(&format!("record -o {CAPTURE} {options} -- sh -c")).arg(script))
}

#[test]
fn the_capture_covers_the_command_and_leaves_its_output_alone() {
    let machine = Machine::boot("ptl");
    // Over 400 reports of 584 bytes, 853 µs apart.
    let script = format!("{}; echo done", until_it_holds(CAPTURE, 250_000));
    assert_eq!(around(&machine, "--set Probe2", &script).succeeds().stdout, "done\n");
    assert!(end_ms(&machine.report("")) > 300.0);
}

#[test]
fn a_command_shorter_than_a_period_still_gives_an_interval() {
    let machine = Machine::boot("kbl");
    around(&machine, "--set Probe2 --period 170ms", "true").succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}

#[test]
fn a_command_that_fails_keeps_its_capture_and_is_reported() {
    for (script, words) in [("exit 7", "exit status: 7"), ("kill -KILL $$", "SIGKILL")] {
        let machine = Machine::boot("ptl");
        around(&machine, "--set Probe2", script).exits(1).says(&["command failed", words]);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    }
}

#[test]
fn a_command_that_cannot_start_leaves_nothing() {
    Machine::boot("ptl").refuses("--duration 1m -- ./nonesuch", &["cannot run ./nonesuch"]);
}

#[test]
fn the_command_ends_with_the_recording() {
    let machine = Machine::boot("ptl");
    let recorder = machine.start_recording("--set Probe2 -- sleep infinity");
    machine.wait_for_growth(CAPTURE, 50_000);
    recorder.end_with("INT").succeeds().says(&["stopped with the recording", "SIGTERM"]);
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}

#[test]
fn the_command_inherits_neither_the_stream_nor_the_node() {
    for gpu in BOTH_DRIVERS {
        let listing = around(&Machine::boot(gpu), "", "ls -l /proc/self/fd/").succeeds().stdout;
        assert!(
            listing.contains("2 -> ")
                && !listing.contains("timerfd")
                && !listing.contains("renderD"),
            "{listing}"
        );
    }
}

#[test]
fn the_command_has_the_users_privilege_and_not_ours() {
    let machine = Machine::boot("ptl");
    let own_uid = machine.path("").metadata().unwrap().uid();
    std::fs::set_permissions(machine.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    let mut command =
        machine.oascope(&format!("record -o {CAPTURE} -- env -u LD_PRELOAD cat /proc/self/status"));
    let status =
        Ran::of(command.env("SUDO_UID", "65534").env("SUDO_GID", "65534")).succeeds().stdout;
    // The variables mean something only to root.
    let uid = if own_uid == 0 { 65534 } else { own_uid };
    assert_has(
        &status,
        &[
            &format!("Uid:\t{uid}\t{uid}\t{uid}"),
            "CapEff:\t0000000000000000",
            "CapAmb:\t0000000000000000",
        ],
    );
    assert_eq!(machine.path(CAPTURE).metadata().unwrap().uid(), uid);
}

#[test]
fn the_thread_that_starts_the_command_outlives_it() {
    let machine = Machine::boot("");
    // The kernel lists a child under the thread that started it, or under the first once that has ended.
    let script = format!(
        "{}; ! grep -qw $$ /proc/$PPID/task/$PPID/children",
        until_it_holds(CAPTURE, 250_000)
    );
    Ran::of(machine.oascope(&format!("record --device sim:ptl -o {CAPTURE} -- sh -c")).arg(script))
        .succeeds();
}

#[test]
fn under_sudo_with_no_command_root_writes_where_it_may() {
    let machine = Machine::boot("");
    for arguments in ["record --repeat 2 -o runs", "diagnose -o kept.oascope"] {
        let mut command =
            machine.oascope(&format!("{arguments} --device sim:ptl --duration 1s --unpaced"));
        Ran::of(command.env("SUDO_UID", "65534").env("SUDO_GID", "65534")).succeeds();
    }
}

#[test]
fn a_temporary_capture_is_closed_to_other_users() {
    let machine = Machine::boot("");
    std::fs::create_dir(machine.path("tmp")).unwrap();
    let mut command = machine.oascope("diagnose --device sim:ptl --rotate-every 20ms -- sh -c");
    let script = format!("stat -c mode=%a tmp/*; {}", until_it_holds("tmp/*/*.oascope", 600_000));
    let ran = Ran::of(command.arg(script).env("TMPDIR", machine.path("tmp")));
    assert_has(&ran.succeeds().stdout, &["mode=700"]);
}

#[test]
fn repeated_runs_fill_a_folder() {
    let machine = Machine::boot("ptl");
    machine.run("record --set Probe2 --repeat 3 -o runs -- true").succeeds();
    assert_eq!(machine.steady("runs/run-03.oascope", "First"), 3.0);
    machine.run("record --repeat 2 -o runs -- true").exits(1).says(&["--force"]);
    machine.run("record --repeat 2 -o runs --force -- nonesuch").exits(1);
    assert!(machine.path("runs/run-03.oascope").exists());
    machine.run("record --repeat 2 -o runs --force -- true").succeeds();
    assert_eq!(
        std::fs::read_dir(machine.path("runs")).unwrap().count(),
        2,
        "a run of the old series stayed"
    );
}

#[test]
fn a_failed_run_ends_the_series_and_stays_out_of_it() {
    let machine = Machine::boot("ptl");
    machine.run("record --repeat 3 -o runs -- mkdir once").exits(1).says(&["command failed"]);
    let exists = ["run-01.oascope", "run-02.oascope", "failed/run-02.oascope", "run-03.oascope"];
    assert_eq!(
        exists.map(|name| machine.path("runs").join(name).exists()),
        [true, false, true, false]
    );
}

#[test]
fn two_commands_alternate_so_that_neither_always_goes_first() {
    let machine = Machine::boot("ptl");
    let ran = machine.run("record --repeat 3 -o runs -- echo old --versus echo new").succeeds();
    assert_eq!(ran.stdout, "old\nnew\nnew\nold\nold\nnew\n");
    ran.says(&["oascope compare runs/baseline runs/candidate"]);
    assert!(
        machine.path("runs/baseline/run-03.oascope").exists()
            && machine.path("runs/candidate/run-03.oascope").exists()
    );
    machine.run("record --repeat 3 -o other -- echo old --versus").exits(2);
}

#[test]
fn the_gpus_clients_are_sampled_beside_the_counters() {
    let cases = [("kbl", "drm-engine-render", 5_000_000), ("ptl", "drm-cycles-rcs", 96_000)];
    for (gpu, field, five_ms) in cases {
        let machine = Machine::boot(gpu);
        let client = |pid: u32, name: &str, address: &str, busy: u64| {
            machine.write(&format!("proc/{pid}/comm"), &format!("{name}\n"));
            machine.write(
                &format!("proc/{pid}/fdinfo/5"),
                &format!("drm-client-id:\t{pid}\ndrm-pdev:\t{address}\n{field}:\t{busy}\n"),
            );
            machine.write(&format!("proc/{pid}/fd/0"), "");
            let _ = symlink("/dev/dri/renderD128", machine.path(&format!("proc/{pid}/fd/5")));
        };
        client(9_000_001, "game", "0000:00:00.0", five_ms);
        client(9_000_002, "elsewhere", "0000:07:00.0", five_ms);
        let recorder = machine.start_recording("");
        machine.wait_for_growth(CAPTURE, 10_000);
        client(9_000_003, "latecomer", "0000:00:00.0", five_ms);
        let holds = |name: &str| {
            std::fs::read(machine.path(CAPTURE))
                .unwrap()
                .windows(name.len())
                .any(|bytes| bytes == name.as_bytes())
        };
        wait_until("the new client is found", || holds("latecomer"));
        recorder.end_with("INT").succeeds();
        let capture = open_capture(&machine.path(CAPTURE));
        let clients = capture
            .counters()
            .iter()
            .filter_map(|one| one.process.as_ref().zip(one.engine.as_deref()));
        let names: Vec<_> =
            clients.map(|(process, engine)| (process.pid, &*process.name, engine)).collect();
        assert_eq!(names, [(9_000_001, "game", "render"), (9_000_003, "latecomer", "render")]);
    }
}
