//! `devices`, `doctor` and `top`.

use serde_json::json;

use crate::machine::{Machine, Ran, wait_until};

#[test]
fn devices_lists_real_gpus_with_their_problems_and_then_the_simulators() {
    let machine = Machine::boot("amd kbl,paranoid=1 ptl");
    let devices = machine.json("devices");
    let fields = |index: usize| {
        json!(["id", "driver", "platform", "simulated"].map(|key| &devices[index][key]))
    };
    assert_eq!(fields(0), json!(["0000:01:00.0", "i915", "kblgt2", false]));
    assert_eq!(fields(1), json!(["0000:02:00.0", "xe", "ptl", false]));
    assert_eq!(fields(2), json!(["sim:ptl", null, "ptl", true]));
    assert_eq!(
        (&devices[0]["problem"]["code"], &devices[1]["problem"]),
        (&json!("permission"), &json!(null))
    );
    machine.run("devices").succeeds().prints(&[
        "/dev/dri/renderD130",
        "ready",
        "perf_stream_paranoid",
    ]);
    assert_eq!(machine.trace(2, "open"), [""; 0]);
    Machine::boot("").run("devices").succeeds().prints(&["sim:ptl"]).says(&["no Intel GPU"]);
}

#[test]
fn doctor_takes_a_trial_sample_and_leaves_nothing() {
    let machine = Machine::boot("ptl");
    machine.run("doctor").succeeds().prints(&["0000:00:00.0", "Panther Lake", "arrive"]);
    assert_eq!((machine.trace(0, "close").len(), machine.configs_in_kernel()), (1, 0));
}

#[test]
fn doctor_finds_what_is_wrong_and_prints_the_cure() {
    let cases = [
        ("", "gpu", "sim:ptl"),
        ("ptl,driver=none", "driver", "force_probe"),
        ("ptl,fail_node=13", "device", "usermod"),
        ("ptl,paranoid=1", "permission", "sysctl dev.xe.observation_paranoid=0"),
        ("icl,pci_id=0x4571", "metric sets", "oascope metrics install"),
        ("kbl,fail_open=16", "stream", "Stop the other profiler"),
        ("kbl,silent=1", "stream", "dmesg"),
    ];
    for (gpu, check, cure) in cases {
        let machine = Machine::boot(gpu);
        machine.run("doctor").exits(1).prints(&[cure]);
        let checks: Vec<serde_json::Value> =
            serde_json::from_str(&machine.run("doctor --format json").exits(1).stdout).unwrap();
        let failed = checks.iter().filter(|check| check["outcome"] == "failed");
        assert_eq!(Vec::from_iter(failed.map(|check| &check["name"])), [check], "{gpu}");
    }
}

#[test]
fn doctor_lists_all_that_is_missing_at_once() {
    let machine = Machine::boot("kbl,pci_id=0x1616,fail_node=13,paranoid=1");
    machine.run("doctor").exits(1).prints(&["usermod", "perf_stream_paranoid=0", "oa-bdw.xml"]);
    Machine::boot("ptl,pci_id=0xd7ff,paranoid=1")
        .run("doctor")
        .exits(1)
        .prints(&["--platform", "observation_paranoid=0"]);
}

/// `top` in a terminal of tmux's.
struct Terminal<'a>(&'a Machine);

impl Terminal<'_> {
    fn tmux(&self, arguments: &str) -> Ran {
        Ran::of(
            self.0
                .program("tmux", &format!("-u -f /dev/null -S tmux {arguments}"))
                .env("TMPDIR", self.0.path("small-disk")),
        )
    }

    fn open(&self, arguments: &str) {
        self.tmux(&format!(
            "new-session -d -x 120 -y 30 {} top {arguments}",
            env!("CARGO_BIN_EXE_oascope")
        ))
        .succeeds();
    }

    #[track_caller]
    fn wait_for_line(&self, words: &[&str]) {
        let shown = || {
            self.tmux("capture-pane -p")
                .stdout
                .lines()
                .any(|line| words.iter().all(|word| line.contains(word)))
        };
        wait_until(&format!("the screen shows {words:?}"), shown);
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux("kill-server");
    }
}

#[test]
fn top_shows_live_values_changes_set_and_cleans_up() {
    let machine = Machine::boot("ptl");
    let terminal = Terminal(&machine);
    terminal.open("--set Probe2");
    terminal.wait_for_line(&["all counters"]);
    terminal.tmux("send-keys c");
    terminal.wait_for_line(&["FirstOf2", " 3"]);
    terminal.tmux("send-keys Tab");
    terminal.wait_for_line(&["FirstOf5", " 6"]);
    terminal.tmux("send-keys q");
    wait_until("it has quit", || terminal.tmux("has-session").status != Some(0));
    assert_eq!(machine.configs_in_kernel(), 0);
    assert_eq!(std::fs::read_dir(machine.path("small-disk")).unwrap().count(), 0);
}

#[test]
fn top_lets_go_of_the_gpu_when_its_terminal_hangs_up() {
    let machine = Machine::boot("ptl");
    let terminal = Terminal(&machine);
    terminal.open("--set Probe2 --interval 50ms");
    terminal.wait_for_line(&["Vector engines"]);
    drop(terminal);
    wait_until("it has cleaned up", || machine.configs_in_kernel() == 0);
}

#[test]
fn top_labels_the_simulator_and_lists_its_clients() {
    let machine = Machine::boot("");
    machine.run("top --device sim:ptl").exits(1).says(&["terminal"]);
    let terminal = Terminal(&machine);
    terminal.open("--device sim:ptl");
    terminal.wait_for_line(&["SIMULATED"]);
    terminal.wait_for_line(&["sim-game", "%"]);
}

#[test]
fn top_goes_on_with_the_sensors_when_the_counters_are_denied() {
    let machine = Machine::boot("bmg,paranoid=1");
    let terminal = Terminal(&machine);
    terminal.open("");
    terminal.wait_for_line(&["Temperature", "54 °C"]);
    terminal.wait_for_line(&["sysctl dev.xe.observation_paranoid=0"]);
}
