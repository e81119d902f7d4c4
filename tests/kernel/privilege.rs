//! Recording with privilege that only root can set up. `scripts/test` includes these tests when root runs it.

use std::os::unix::fs::PermissionsExt;

use crate::machine::{CAPTURE, Machine, Ran};

#[test]
#[ignore = "needs root"]
fn under_sudo_a_link_that_the_command_made_leads_to_no_file_of_root() {
    let machine = Machine::boot("ptl");
    std::fs::set_permissions(machine.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    std::fs::write(machine.path("roots"), "kept").unwrap();
    let link = "env -u LD_PRELOAD ln -sf ../roots runs/run-02.oascope";
    let mut command = machine.oascope(&format!("record --repeat 2 --force -o runs -- {link}"));
    Ran::of(command.env("SUDO_UID", "65534").env("SUDO_GID", "65534"))
        .exits(1)
        .says(&["run-02.oascope", "Permission denied"]);
    assert_eq!(machine.read("roots"), "kept");
}

/// `setpriv` starts us with a capability, which `has_it` finds in a process's status. Our command must lack it.
fn assert_command_loses(setpriv_options: &str, has_it: fn(&str) -> bool) {
    let machine = Machine::boot("");
    let holds = |wrapper: &[&str]| {
        let mut command = machine.program("setpriv", setpriv_options);
        has_it(&Ran::of(command.args(wrapper).args(["cat", "/proc/self/status"])).succeeds().stdout)
    };
    assert!(holds(&[]), "`setpriv {setpriv_options}` grants no capability on this machine");
    let oascope = env!("CARGO_BIN_EXE_oascope");
    assert!(!holds(&[oascope, "record", "--device=sim:ptl", "-o", CAPTURE, "--"]));
}

#[test]
#[ignore = "needs root"]
fn the_command_of_a_containers_root_cannot_sample() {
    const CAP_PERFMON: u64 = 1 << 38;
    assert_command_loses("--bounding-set=-sys_admin", |status| {
        let effective = status.lines().find_map(|line| line.strip_prefix("CapEff:\t")).unwrap();
        u64::from_str_radix(effective, 16).unwrap() & CAP_PERFMON != 0
    });
}

#[test]
#[ignore = "needs root"]
fn the_command_does_not_inherit_an_ambient_capability() {
    assert_command_loses("--inh-caps=+perfmon --ambient-caps=+perfmon", |status| {
        !status.contains("CapAmb:\t0000000000000000")
    });
}

#[test]
#[ignore = "needs root"]
fn under_setcap_the_command_gets_the_users_environment_and_no_capability() {
    let machine = Machine::boot("");
    std::fs::set_permissions(machine.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    Ran::of(machine.program("cp", "").args([env!("CARGO_BIN_EXE_oascope"), "oascope"])).succeeds();
    Ran::of(&mut machine.program("setcap", "cap_perfmon=ep oascope")).succeeds();
    let given = [
        "GLIBC_TUNABLES=glibc.malloc.arena_max=2:glibc.malloc.perturb=0",
        "LD_LIBRARY_PATH=/my/mesa",
        "LD_PRELOAD=libm.so.6",
        "PATH=/usr/bin:/bin",
        "PLAIN=a=b",
        "TMPDIR=/my/tmp",
    ];
    let output_of = |words: &[&str]| {
        let mut command =
            machine.program("setpriv", "--reuid=65534 --regid=65534 --clear-groups env -i");
        command.env_remove("LD_PRELOAD").args(given);
        command.args(["./oascope", "record", "--device=sim:ptl", "--force", "-o", CAPTURE, "--"]);
        Ran::of(command.args(words)).succeeds().stdout
    };
    let environment = output_of(&["env"]);
    let (for_zones, mut received): (Vec<_>, Vec<_>) =
        environment.lines().partition(|line| line.contains("/oascope-"));
    received.sort();
    assert_eq!((received, for_zones.len()), (given.to_vec(), 4));

    // Files in /proc belong to root while their process is closed to its user.
    let script =
        "grep -h CapPrm /proc/$PPID/status /proc/$$/status; stat -c %u /proc/$PPID/environ";
    assert_eq!(
        output_of(&["sh", "-c", script]),
        "CapPrm:\t0000004000000000\nCapPrm:\t0000000000000000\n0\n"
    );
}

#[test]
#[ignore = "needs root"]
fn under_sudo_the_sets_that_the_user_installed_are_found() {
    let machine = Machine::boot("hsw");
    let home = machine.path("home");
    let mut install = machine.oascope("metrics install --from probes");
    Ran::of(install.env_remove("XDG_DATA_HOME").env("HOME", &home)).succeeds();
    machine.write("passwd", &format!("user:x:4321:4321::{}:/bin/sh\n", home.display()));
    let record = |sudo: &[(&str, &str)]| {
        // The account exists only in a mount namespace of this one process.
        let mut command = machine.program("unshare", "--mount sh -c");
        command.args([
            "mount --bind passwd /etc/passwd && exec \"$0\" \"$@\"",
            env!("CARGO_BIN_EXE_oascope"),
        ]);
        command.args(["record", "--set=Probe2", "--duration=200ms", "-o", CAPTURE]);
        command.env_remove("XDG_DATA_HOME").env("HOME", machine.path("root"));
        Ran::of(command.env_remove("OASCOPE_METRICS").envs(sudo.iter().copied()))
    };
    record(&[]).exits(1).says(&["no metric set"]);
    record(&[("SUDO_UID", "4321"), ("SUDO_GID", "4321")]).succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}
