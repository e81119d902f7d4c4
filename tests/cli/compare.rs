//! `oascope compare`, mostly on tables, whose right answers can be worked out by hand.

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

/// A folder with one run of one dispatch for each duration, each doing 600 reads.
fn write_runs(home: &Home, folder: &str, durations_ns: &[u64]) {
    for (run, ns) in durations_ns.iter().enumerate() {
        let table = format!(
            "Kernel,GpuTime[ns],Reads[events],GpuCoreClocks[cycles]\ngemm,{ns},600,{}\n",
            2 * ns
        );
        home.write(&format!("{folder}/{run}.csv"), table);
    }
}

/// The candidate is 10 % slower, give or take 3.6 %.
fn ten_percent_slower() -> Home {
    let home = Home::new();
    write_runs(&home, "old", &[990, 1000, 1010]);
    write_runs(&home, "new", &[1090, 1100, 1110]);
    home
}

/// One run of 64 samples, `step_ms` apart, with `cells` in the columns `header`.
fn write_samples(
    home: &Home,
    name: &str,
    header: &str,
    step_ms: u64,
    cells: impl Fn(u64) -> String,
) {
    let rows: String = (0..64).map(|row| format!("{},{}\n", row * step_ms, cells(row))).collect();
    home.write(name, format!("time[ms],{header}\n{rows}"));
}

#[track_caller]
fn counter<'a>(comparison: &'a Value, symbol: &str) -> &'a Value {
    let found = items(&comparison["counters"]).iter().find(|counter| counter["symbol"] == symbol);
    found.unwrap_or_else(|| panic!("no {symbol} in {comparison}"))
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= tolerance, "{value} is not {expected}");
}

#[track_caller]
fn warning(comparison: &Value, kind: &str) -> String {
    let found = items(&comparison["warnings"]).iter().find(|warning| warning["kind"] == kind);
    found.unwrap_or_else(|| panic!("no {kind} in {}", comparison["warnings"]))["message"]
        .to_string()
}

#[test]
fn repeated_runs_give_fiellers_interval() {
    let comparison = ten_percent_slower().json("compare old new");
    let time = counter(&comparison, "GpuTime");
    assert_eq!(
        json!([time["baseline"], time["candidate"], time["verdict"]]),
        json!([1000.0, 1100.0, "higher"])
    );
    assert_near(&time["change_percent"], 10.0, 1e-9);
    // The roots of (1100 - 1000 r)² = 4.3027² · 100/3 · (1 + r²).
    assert_near(&time["interval_percent"][0], 6.373, 0.005);
    assert_near(&time["interval_percent"][1], 13.763, 0.005);
    assert_eq!(comparison["method"], "runs");
}

#[test]
fn a_gate_that_passes_ends_with_0() {
    let output = ten_percent_slower()
        .output("compare old new --fail-if 'gputime>+15%' --fail-if 'GpuTime<-5%'");
    assert_says(
        &output,
        &["GpuTime>+15%: passed", "GpuTime<-5%: passed", "+10.0 %", "+6.4 to +13.8 %"],
    );
}

#[test]
fn a_gate_that_fails_ends_with_3_whatever_the_others_say() {
    let outcome =
        ten_percent_slower().run("compare old new --fail-if 'GpuTime>+10%' --fail-if 'Reads<-5%'");
    assert_eq!(outcome.status, Some(3));
    assert_says(&outcome.stderr, &["failed: Reads<-5%"]);
}

#[test]
fn an_inconclusive_gate_ends_with_4() {
    let home = ten_percent_slower();
    assert_eq!(
        home.run("compare old new --fail-if 'GpuTime>+10%' --fail-if 'GpuTime>+15%'").status,
        Some(4)
    );
    assert_eq!(home.run("compare old/0.csv new/0.csv --fail-if 'GpuTime>+50%'").status, Some(4));
}

#[test]
fn a_gate_on_an_absent_or_unknown_counter_is_an_error() {
    let home = Home::new();
    home.write("a.csv", "GpuTime[ns],Reads[events],Writes[events],Misses[events]\n5,1,1,1\n");
    home.write("b.csv", "GpuTime[ns],Reads[events],Writes[events]\n5,1,n/a\n5,1,3\n");
    for (rule, parts) in [
        ("Misses", ["Misses", "not in b.csv"]),
        ("Writes", ["Writes", "unknown in b.csv"]),
        ("Raeds", ["Raeds", "Did you mean Reads"]),
    ] {
        assert_says(
            &home.failure(&format!("compare a.csv b.csv --fail-if '{rule}>+5%'"), 1),
            &parts,
        );
    }
    assert_says(&home.failure("compare a.csv b.csv --fail-if Reads", 2), &["quotes"]);

    let comparison = home.json("compare a.csv b.csv");
    assert_eq!(each(&comparison["not_compared"], "symbol"), json!(["Writes", "Misses"]));
    let reads = counter(&comparison, "Reads");
    assert_eq!(
        json!([reads["verdict"], reads["interval_percent"], reads["reason"]]),
        json!(["unclear", null, "too little data"])
    );
}

#[test]
fn a_run_that_is_cut_short_has_rates_but_no_length() {
    let home = Home::new();
    let whole = std::fs::read(home.simulate("a.oascope", "--duration 1s")).unwrap();
    home.write("b.oascope", &whole[..whole.len() / 2]);
    let gated = "compare a.oascope b.oascope --fail-if 'GpuTime>+5%'";
    assert_says(&home.failure(gated, 1), &["GpuTime", "cut short"]);
    let comparison = home.json("compare a.oascope b.oascope");
    assert_eq!(
        each(&comparison["not_compared"], "symbol"),
        json!(["GpuTime", "GpuEnergyPerRun", "GpuEnergyPerFrame"])
    );
    let start = home.json("compare a.oascope b.oascope --to 100ms");
    assert_eq!(counter(&start, "GpuTime")["change_percent"], 0.0);
}

#[test]
fn counts_are_compared_per_second_per_clock_or_per_run() {
    let home = Home::new();
    write_runs(&home, "old", &[1000]);
    write_runs(&home, "new", &[1500]);
    for (per, before, after) in [("second", 6e8, 4e8), ("clock", 0.3, 0.2), ("run", 600.0, 600.0)] {
        let comparison = home.json(&format!("compare old new --per {per}"));
        assert_near(&counter(&comparison, "Reads")["baseline"], before, 1e-6);
        assert_near(&counter(&comparison, "Reads")["candidate"], after, 1e-6);
        assert_near(&counter(&comparison, "GpuTime")["change_percent"], 50.0, 1e-9);
    }
    home.write("untimed.csv", "Kernel,Reads[events]\na,500\nb,700\n");
    let untimed = home.json("compare old untimed.csv");
    assert_eq!(counter(&untimed, "Reads")["candidate"], 600.0);
    assert_eq!(counter(&untimed, "Reads")["basis"], "per-row");
    assert_says(
        &home.failure("compare old untimed.csv --per clock", 1),
        &["untimed.csv", "clocks"],
    );
}

#[test]
fn a_column_of_durations_is_a_length_under_any_name() {
    let home = Home::new();
    home.write("a.csv", "Kernel,duration_us,Reads[events]\ngemm,100,1\n");
    home.write("b.csv", "Kernel,duration_us,Reads[events]\ngemm,150,1\n");
    let comparison = home.json("compare a.csv b.csv");
    assert_near(&counter(&comparison, "duration_us")["change_percent"], 50.0, 1e-9);
}

#[test]
fn timestamps_are_no_counters_even_in_a_run_of_one_row() {
    let home = Home::new();
    let header = "Dispatch_ID,Kernel_Name,Reads[events],Start_Timestamp,End_Timestamp";
    home.write("one.csv", format!("{header}\n0,gemm,8,1000,1100\n"));
    home.write("two.csv", format!("{header}\n0,gemm,8,5000,5100\n1,copy,8,6000,6100\n"));
    for sides in ["one.csv one.csv", "one.csv two.csv", "two.csv two.csv --context gemm"] {
        let comparison = home.json(&format!("compare {sides}"));
        assert_near(&counter(&comparison, "Reads")["change_percent"], 0.0, 1e-9);
        assert!(!comparison.to_string().contains("Timestamp"), "{sides}: {comparison}");
    }
}

#[test]
fn periods_lengths_and_units_may_differ() {
    let home = Home::new();
    write_samples(&home, "a.csv", "Read[bytes]", 1, |row| (2048 + 1024 * (row % 2)).to_string());
    write_samples(&home, "b.csv", "READ[KiB]", 4, |_| "10".to_owned());
    let comparison = home.json("compare a.csv b.csv");
    let read = counter(&comparison, "Read");
    assert_near(&read["candidate"], 2_560_000.0, 1e-3);
    assert_eq!(read["verdict"], "unclear");
    assert_says(&warning(&comparison, "single-run"), &["run-to-run noise is not covered"]);
}

#[test]
fn each_side_has_its_own_range_and_context() {
    let home = Home::new();
    let cells = |row: u64| {
        format!(
            "{},{}",
            ["even", "odd"][row as usize % 2],
            [10, 40, 20, 60][(row / 32 * 2 + row % 2) as usize]
        )
    };
    write_samples(&home, "a.csv", "Kernel,Load[%]", 1, cells);
    for (options, before, after) in [
        ("--baseline-range ..32ms --candidate-range 32ms..", 25.0, 40.0),
        ("--baseline-context even --candidate-context odd", 15.0, 50.0),
        ("--warm-up 32ms --context odd --baseline-context even", 20.0, 60.0),
        ("--to 32ms", 25.0, 25.0),
    ] {
        let comparison = home.json(&format!("compare a.csv a.csv {options}"));
        assert_near(&counter(&comparison, "Load")["baseline"], before, 1e-9);
        assert_near(&counter(&comparison, "Load")["candidate"], after, 1e-9);
    }
    assert_says(
        &home.failure("compare a.csv a.csv --warm-up 1s", 1),
        &["nothing was measured", "64.00 ms"],
    );
    assert_says(
        &home.failure("compare a.csv a.csv --baseline-range 2s..1s", 2),
        &["end after it starts"],
    );
}

#[test]
fn a_rise_from_zero_has_no_percentage_and_fails_any_limit() {
    let home = Home::new();
    write_samples(&home, "a.csv", "Spills[events],Faults[events]", 1, |_| "0,0".to_owned());
    write_samples(&home, "b.csv", "Spills[events],Faults[events]", 1, |row| {
        format!("{},0", 5 + row % 3)
    });
    let comparison = home.json("compare a.csv b.csv --fail-if 'Faults>+1%'");
    assert_eq!(each(&comparison["counters"], "change_percent"), json!([null, 0.0]));
    assert_eq!(each(&comparison["counters"], "verdict"), json!(["higher", "unclear"]));
    assert_eq!(home.run("compare a.csv b.csv --fail-if 'Spills>+1000%'").status, Some(3));
}

#[test]
fn work_that_came_or_went_follows_the_other_clear_changes() {
    let home = Home::new();
    let header = "Same[events],Gone[events],New[events],Small[events],Large[events]";
    write_samples(&home, "a.csv", header, 1, |row| format!("{},9,0,100,100", 50 + row % 5));
    write_samples(&home, "b.csv", header, 1, |row| format!("{},0,9,110,300", 50 + row % 5));
    let order = each(&home.json("compare a.csv b.csv")["counters"], "symbol");
    assert_eq!(order, json!(["Large", "Small", "Gone", "New", "Same"]));
}

#[test]
fn a_shift_of_frequency_is_pointed_out() {
    let home = Home::new();
    write_samples(&home, "a.csv", "AvgGpuCoreFrequency[MHz]", 1, |_| "1000.5".to_owned());
    write_samples(&home, "b.csv", "AvgGpuCoreFrequency[MHz]", 1, |_| "1100.5".to_owned());
    assert_says(
        &warning(&home.json("compare a.csv b.csv"), "frequency-differs"),
        &["1.101 GHz", "per clock"],
    );
    assert_eq!(each(&home.json("compare a.csv a.csv")["warnings"], "kind"), json!(["single-run"]));
}

#[test]
fn one_run_against_several_borrows_their_spread() {
    let comparison = ten_percent_slower().json("compare old new/1.csv");
    let interval = &counter(&comparison, "GpuTime")["interval_percent"];
    assert_eq!(comparison["method"], "mixed");
    assert_near(&interval[0], 4.6, 0.1);
    assert_near(&interval[1], 15.5, 0.1);
}

#[test]
fn a_folder_may_hold_notes_but_no_broken_run() {
    let home = ten_percent_slower();
    home.write("new/notes.txt", "After the fix.\n");
    home.write("new/failed/3.csv", "");
    let comparison = home.json("compare old new");
    assert_eq!(comparison["candidate"]["runs"], 3);
    assert_says(&warning(&comparison, "file-ignored"), &["notes.txt"]);
    home.write("new/3.oascope", "");
    assert_says(&home.failure("compare old new", 1), &["3.oascope"]);
    home.write("empty/.keep", "");
    assert_says(&home.failure("compare old empty", 1), &["holds no captures"]);
}

#[test]
fn different_sets_compare_what_they_share_in_every_format() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 300ms --set RenderBasic");
    home.simulate(
        "b.oascope",
        "--duration 600ms --period 2ms --set ComputeBasic --workload memory-bound",
    );
    let comparison = home.json("compare a.oascope b.oascope");
    assert_eq!(comparison, home.json("compare a.oascope b.oascope"));
    assert_says(&warning(&comparison, "sets-differ"), &["RenderBasic against ComputeBasic"]);
    assert!(!items(&comparison["not_compared"]).is_empty());
    let stall = counter(&comparison, "XVE_STALL");
    assert_eq!(stall["baseline"], home.json("report a.oascope")["rows"][0]["values"]["XVE_STALL"]);
    assert_eq!(stall["verdict"], "higher");

    let csv = home.output("compare a.oascope b.oascope --counters xve_stall --format csv");
    assert_says(&csv, &[&format!("\nXVE_STALL,{},{},", stall["baseline"], stall["candidate"])]);
    let markdown = home.output("compare a.oascope b.oascope --format markdown");
    assert_says(
        &markdown.to_lowercase(),
        &["| xve_stall |", "simulated", "<details>", "run-to-run noise"],
    );
}

#[cfg(unix)]
#[test]
fn the_recipe_in_the_manual_passes_the_same_workload_and_fails_a_heavier_one() {
    let manual = include_str!("../../docs/compare.md");
    let (_, section) = manual.split_once("## A gate in CI").unwrap();
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    let path = format!(
        "{}:{}",
        Home::binary().parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let heavier = recipe.replace("-o branch", "--workload memory-bound -o branch");
    for (script, status, title) in [(recipe, 0, "all gates passed"), (&heavier, 3, "a gate failed")]
    {
        let home = Home::new();
        let outcome = oascope_testkit::Outcome::of(
            home.program("sh").args(["-ec", script]).env("PATH", &path),
        );
        assert_eq!(outcome.status, Some(status), "{}", outcome.stderr);
        assert_says(&std::fs::read_to_string(home.path("comment.md")).unwrap(), &[title]);
    }
}
