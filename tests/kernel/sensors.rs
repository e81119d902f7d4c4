//! The sensors of four machines, and the traps that other monitors have fallen into.

use std::fs;

use serde_json::{Value, json};

use crate::machine::{CAPTURE, Machine, assert_has, open_capture};

const GPU: &str = "sys/devices/pci0000:00/0000:00:00.0";
const B580_HWMON: &str = "sys/devices/pci0000:00/0000:00:00.0/hwmon/hwmon5";
const GIB: f64 = (1u64 << 30) as f64;

/// The total of a recording of sensors alone.
struct Sensed {
    machine: Machine,
    row: Value,
}

impl Sensed {
    fn of(gpu: &str) -> Sensed {
        Sensed::on(Machine::boot(gpu), "200ms")
    }

    /// A Battlemage with some files of its hwmon changed, or with `""` removed.
    fn b580_with(files: &[(&str, &str)]) -> Sensed {
        let machine = Machine::boot("bmg");
        for (name, text) in files {
            match *text {
                "" => fs::remove_file(machine.path(&format!("{B580_HWMON}/{name}"))).unwrap(),
                _ => machine.write(&format!("{B580_HWMON}/{name}"), text),
            }
        }
        Sensed::on(machine, "200ms")
    }

    fn on(machine: Machine, duration: &str) -> Sensed {
        machine.record(&format!("--sensors-only --duration {duration}")).succeeds();
        let report = machine.report("");
        assert_eq!(report["warnings"], json!([]));
        Sensed { row: report["rows"][0].clone(), machine }
    }

    #[track_caller]
    fn value(&self, symbol: &str) -> f64 {
        self.row["values"][symbol].as_f64().unwrap_or_else(|| panic!("no {symbol}: {}", self.row))
    }

    #[track_caller]
    fn has(&self, expected: &[(&str, f64)]) {
        for &(symbol, value) in expected {
            let found = self.value(symbol);
            assert!((found - value).abs() <= value * 1e-9, "{symbol} is {found}, not {value}");
        }
    }

    /// The fake counters move by a step at each read, so a recording of one sample holds just one.
    #[track_caller]
    fn has_used(&self, joules: f64) {
        self.has(&[("GpuEnergy", joules), ("GpuPower", joules / self.seconds())]);
    }

    fn seconds(&self) -> f64 {
        self.row["end_ns"].as_f64().unwrap() / 1e9
    }

    #[track_caller]
    fn lacks(&self, symbol: &str, reason: &str) {
        assert!(self.row["values"].get(symbol).is_none(), "{symbol} is in {}", self.row);
        self.machine.run(&format!("report {CAPTURE} --counters {symbol}")).exits(1).says(&[reason]);
    }
}

#[test]
fn alder_lake_is_at_its_power_limit_and_never_shows_0_watts_or_degrees() {
    let sensed = Sensed::of("adl,paranoid=1");
    sensed.has(&[
        ("GpuActualFrequency", 1150e6),
        ("GpuRequestedFrequency", 1400e6),
        ("GpuAwake", 100.0),
        ("GpuThrottled", 100.0),
        ("GpuThrottled_pl1", 100.0),
        ("GpuThrottled_thermal", 0.0),
        ("CpuPackageTemperature", 81.0),
    ]);
    sensed.lacks("GpuPower", "only root may read. Run oascope with sudo");
    sensed.lacks("GpuEnergy", "RAPL");
    sensed.lacks("GpuTemperature", "no thermometer of its own");
    sensed.lacks("GpuMemoryUsed", "keeps no count");
    let finding = &sensed.machine.json(&format!("analyze {CAPTURE}"))["findings"][0];
    assert_eq!(finding["title"], "The power limit holds the frequency down");
    assert_eq!(finding["evidence"][0]["value"], 100.0);
}

#[test]
fn rapl_gives_root_the_gpus_own_energy_across_its_wrap() {
    for gpu in ["adl,root=1", "lnl,root=1"] {
        let machine = Machine::boot(gpu);
        // One read tries the permission, so the wrap falls between the next two.
        let near_the_end = "+262135328850 5000000 262143328850";
        machine.write("sys/class/powercap/intel-rapl:0:1/energy_uj", near_the_end);
        let sensed = Sensed::on(machine, "200ms");
        sensed.has_used(5.0);
        sensed.has(&[("CpuPackagePower", 14.0 / sensed.seconds())]);
    }
}

#[test]
fn an_a770_has_energy_and_heat_but_hides_its_memory() {
    let sensed = Sensed::of("a770,paranoid=1");
    sensed.has_used(9.0);
    sensed.has(&[
        ("GpuPowerLimit", 190.0),
        ("GpuTemperature", 55.0),
        ("GpuActualFrequency", 600e6),
        ("GpuAwake", 0.0),
        ("GpuThrottled", 0.0),
    ]);
    sensed.lacks("GpuMemoryUsed", "CAP_PERFMON");
    Sensed::of("a770,perfmon=1").has(&[("GpuMemoryUsed", 2.0 * GIB)]);
}

#[test]
fn i915s_count_of_sleep_survives_its_wrap() {
    let machine = Machine::boot("a770");
    let near_the_end = "+4294967290 1000000 4294967296";
    machine.write(&format!("{GPU}/drm/card0/gt/gt0/rc6_residency_ms"), near_the_end);
    Sensed::on(machine, "200ms").has(&[("GpuAwake", 0.0)]);
}

#[test]
fn lunar_lake_is_found_without_privilege_and_its_sleeping_gt_has_no_frequency() {
    let sensed = Sensed::of("lnl,paranoid=1");
    sensed.has(&[
        ("GpuActualFrequency", 1650e6),
        ("GpuRequestedFrequency", 1950e6),
        ("GpuAwake", 100.0),
        ("GpuAwakeGt1", 0.0),
        ("GpuThrottled_pl1", 100.0),
        ("CpuPackageTemperature", 81.0),
        ("GpuMemoryUsed", GIB),
    ]);
    sensed.lacks("GpuActualFrequencyGt1", "asleep");
    sensed.lacks("GpuPower", "sudo");
    sensed.lacks("GpuTemperature", "CpuPackageTemperature");
}

#[test]
fn a_b580_gives_the_cards_power_with_no_privilege_and_no_stream() {
    let machine = Machine::boot("bmg,paranoid=1");
    machine.refuses("", &["observation_paranoid"]);
    let sensed = Sensed::on(machine, "200ms");
    assert_eq!(sensed.machine.trace(0, "open"), [""; 0]);
    sensed.has_used(16.0);
    sensed.has(&[
        ("GpuPowerLimit", 190.0),
        ("GpuTemperature", 54.0),
        ("GpuMemoryTemperature", 56.0),
        ("GpuMemoryUsed", 3.0 * GIB),
        ("GpuThrottled", 0.0),
    ]);
    sensed.lacks("GpuActualFrequency", "asleep");
    let capture = open_capture(&sensed.machine.path(CAPTURE));
    let main = ["GpuPower", "GpuEnergy", "GpuTemperature", "GpuThrottled", "GpuMemoryUsed"];
    let main = capture.select(&main).unwrap();
    let units: Vec<_> = main.counters().iter().map(|counter| counter.unit.as_str()).collect();
    assert_eq!(units, ["W", "J", "°C", "percent", "bytes"]);
    assert_has(&main.counters()[0].description, &["the whole card"]);
}

#[test]
fn the_sensors_are_in_a_recording_of_counters_too() {
    for gpu in ["a770", "bmg"] {
        let machine = Machine::boot(gpu);
        machine.record("--counters GpuTemperature").succeeds();
        let values = &machine.report("")["rows"][0]["values"];
        assert!(values["GpuTime"].is_u64() && values["GpuEnergy"].as_f64() > Some(0.0), "{values}");
        assert!((values["GpuTemperature"].as_f64().unwrap() - 54.5).abs() < 0.51);
    }
}

#[test]
fn energy_with_no_scale_is_refused() {
    let sensed = Sensed::b580_with(&[("energy1_input", "+16384000000 262144000000")]);
    sensed.lacks("GpuPower", "faster than any GPU");
}

#[test]
fn a_card_counter_at_0_gives_way_to_the_packages_and_the_critical_limit_is_not_taken() {
    let sensed = Sensed::b580_with(&[("energy1_input", "0"), ("power1_cap", "")]);
    sensed.has_used(6.0);
    sensed.lacks("GpuPowerLimit", "neither");
    Sensed::b580_with(&[("power1_cap", "")]).lacks("GpuPowerLimit", "neither");
    Sensed::b580_with(&[("power1_max", "0")]).has(&[("GpuPowerLimit", 190.0)]);
    Sensed::b580_with(&[("energy1_input", "0"), ("energy2_input", "0")]).lacks("GpuPower", "at 0");
    Sensed::b580_with(&[("energy1_input", ""), ("energy2_input", "")])
        .lacks("GpuPower", "no energy counter");
}

#[test]
fn energy_that_steps_back_gives_no_power() {
    let sensed = Sensed::b580_with(&[("energy1_input", "+11031745544 -5")]);
    assert!(sensed.row["values"].get("GpuPower").is_none(), "{}", sensed.row);
}

#[test]
fn memory_that_is_withheld_is_not_0() {
    Sensed::of("bmg,hides_memory=1").lacks("GpuMemoryUsed", "6.18");
    Sensed::of("bmg,fail_node=13").lacks("GpuMemoryUsed", "render node");
}

#[test]
fn gen9_and_a_virtual_function_record_with_what_they_have() {
    let machine = Machine::boot("kbl");
    machine.write(&format!("{GPU}/drm/card0/gt_act_freq_mhz"), "950\n");
    let sensed = Sensed::on(machine, "200ms");
    sensed.has(&[("GpuActualFrequency", 950e6)]);
    sensed.lacks("GpuThrottled", "Gen11");
    Sensed::of("ptl,virtual=1").lacks("GpuActualFrequency", "virtual function");
}

#[test]
fn an_unwired_fan_is_left_out_and_a_day_takes_under_100_mb() {
    let machine = Machine::boot("bmg");
    for gt in ["gt0", "gt1"] {
        machine.write(&format!("{GPU}/tile0/{gt}/freq0/act_freq"), "1200\n");
    }
    machine.write(&format!("{GPU}/tile0/gt0/gtidle/idle_status"), "gt-c0\n");
    let sensed = Sensed::on(machine, "1.2s");
    sensed.has(&[("GpuFan1", 1116.0), ("GpuFan2", 1235.0), ("GpuActualFrequencyGt1", 1200e6)]);
    sensed.lacks("GpuFan3", "not wired");

    // Twice a second: a record with every sensor, and one with six busy engines of clients.
    let value_count = sensed.row["values"].as_object().unwrap().len() + 6;
    assert!(2 * 86_400 * (2 * 32 + 16 * value_count) < 100_000_000, "{value_count}");
}

#[test]
fn a_gpu_that_sleeps_is_not_woken() {
    let reads = |status: &str| {
        let machine = Machine::boot("bmg");
        machine.write(&format!("{GPU}/power/runtime_status"), status);
        machine.write("proc/70/comm", "game\n");
        machine.write("proc/70/fdinfo/5", &machine.read("gpu0/fdinfo"));
        fs::create_dir(machine.path("proc/70/fd")).unwrap();
        std::os::unix::fs::symlink("/dev/dri/renderD128", machine.path("proc/70/fd/5")).unwrap();
        machine.write("reads", "");
        let sensed = Sensed::on(machine, "200ms");
        (sensed.machine.read("reads"), sensed)
    };
    let (in_c6, _) = reads("active\n");
    assert_has(&in_c6, &["energy1_input", "act_freq"]);
    assert!(!in_c6.contains("cur_freq") && !in_c6.contains("fdinfo"), "{in_c6}");

    let (suspended, sensed) = reads("suspended\n");
    for part in ["_input", "power1", "tile0", "renderD", "fdinfo"] {
        assert!(!suspended.contains(part), "{suspended}");
    }
    sensed.has(&[("GpuAwake", 0.0)]);
    sensed.lacks("GpuPower", "suspended");
}

#[test]
fn a_capture_of_sensors_alone_answers_every_query_and_can_be_cut() {
    let machine = Machine::boot("");
    machine.record("--device sim:ptl --sensors-only --duration 10s --unpaced").succeeds();
    let energy = |row: &Value| row["values"]["GpuEnergy"].as_f64().unwrap();
    let total = energy(&machine.report("--stats")["rows"][0]);
    for (rows, count) in [("--by report", 20), ("--every 2s", 5)] {
        let rows = machine.report(&format!("{rows} --define Twice=2*GpuPower"))["rows"].take();
        let rows = rows.as_array().unwrap();
        assert_eq!(rows.len(), count);
        assert!((rows.iter().map(energy).sum::<f64>() / total - 1.0).abs() < 1e-9);
        let values = &rows[1]["values"];
        assert_eq!(values["Twice"].as_f64(), values["GpuPower"].as_f64().map(|watts| 2.0 * watts));
    }
    for name in ["a.csv", "a.json", "a.svg", "a.html", "a.parquet", "a.pftrace"] {
        machine.run(&format!("export {CAPTURE} -o {name}")).succeeds();
    }
    for command in ["info FILE", "analyze FILE", "explain FILE GpuPower", "report FILE --by name"] {
        machine.run(&command.replace("FILE", CAPTURE)).succeeds();
    }
    machine.run(&format!("export {CAPTURE} -o a.record")).exits(1).says(&["no raw reports"]);
    machine.run(&format!("export {CAPTURE} --from 2s --to 4s -o part.oascope")).succeeds();
    let part = &machine.json("report part.oascope")["rows"][0];
    assert_eq!(part["end_ns"], 2_000_000_000u64);
    assert_eq!(part["values"], machine.report("--from 2s --to 4s")["rows"][0]["values"]);
}

#[test]
fn sensors_alone_are_recorded_around_a_command() {
    let machine = Machine::boot("bmg,paranoid=1");
    machine.run(&format!("record --sensors-only -o {CAPTURE} -- sleep 0.1")).succeeds();
    assert!(machine.report("")["rows"][0]["values"]["GpuPower"].is_f64());
}

#[test]
fn compare_gives_energy_by_run_and_frame_and_tells_of_throttling() {
    let machine = Machine::boot("");
    for workload in ["shader-bound", "throttled"] {
        let source = format!("--device sim:ptl --workload {workload} --period 7ms --unpaced");
        machine.run(&format!("record {source} --duration 4s -o {workload}")).succeeds();
    }
    let comparison = machine.json("compare shader-bound throttled");
    let baseline = |symbol: &str| {
        let mut counters = comparison["counters"].as_array().unwrap().iter();
        counters.find(|it| it["symbol"] == symbol).unwrap()["baseline"].as_f64().unwrap()
    };
    // A frame of this workload takes 10 ms.
    for (symbol, seconds) in [("GpuEnergyPerRun", 4.0), ("GpuEnergyPerFrame", 0.01)] {
        let ratio = baseline(symbol) / (baseline("GpuPower") * seconds);
        assert!((ratio - 1.0).abs() < 0.01, "{symbol}: {ratio}");
    }
    assert_has(
        &comparison["warnings"].to_string(),
        &["throttling-differs", "candidate was throttled"],
    );
    let within = machine.json("compare shader-bound throttled --within frame");
    assert_has(&within["warnings"].to_string(), &["throttling-differs"]);
    let alike = machine.json("compare throttled throttled --counters gpuenergyperframe");
    assert!(!alike["warnings"].to_string().contains("throttling"));
}

#[test]
fn top_streams_the_sensors_when_the_counters_are_denied_or_busy() {
    for (gpu, cure) in
        [("bmg,paranoid=1", "observation_paranoid=0"), ("bmg,fail_open=16", "other profiler")]
    {
        let machine = Machine::boot(gpu);
        let ran = machine.run("top --format json --interval 100ms --count 2").succeeds();
        let ran = ran.says(&["The counters would add", cure]);
        let lines: Vec<Value> =
            ran.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(lines.len(), 2);
        assert_eq!(lines[1]["values"]["GpuTemperature"], 54.0);
        assert_has(&lines[1]["unknown"].to_string(), &["GpuActualFrequency", "asleep"]);
    }
}
