//! Frames, passes and kernels, on the simulator, which knows the truth, and on tables.

use std::collections::HashMap;

use oascope_capture::ZoneKind;
use oascope_metrics::{Evaluator, Kind, MAX_SLOTS, Value};
use oascope_sim::{Settings, Simulator};
use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

const SECONDS: u64 = 6;

struct Truth {
    count: u64,
    time_ns: u64,
    /// Counts as rates.
    levels: HashMap<String, f64>,
}

/// For each of the game's passes, from reports that are taken exactly at its edges.
fn truth() -> HashMap<String, Truth> {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap().period_ns(1 << 40);
    let (set, end_ns) = (settings.sets[0].clone(), SECONDS * 1_000_000_000);
    let [mut scout, mut simulator] = [0; 2].map(|_| Simulator::new(settings.clone()).unwrap());
    scout.advance_to(end_ns, &mut Vec::new());
    let mut passes: HashMap<String, (u64, u64, [u128; MAX_SLOTS])> = HashMap::new();
    for zone in scout.take_zones() {
        let is_the_games = zone.label.process.is_some_and(|process| process.name == "sim-game");
        if zone.label.kind == ZoneKind::Frame
            || !is_the_games
            || zone.time_ns.end > end_ns - 1_000_000
        {
            continue;
        }
        let [earlier, later] = [zone.time_ns.start, zone.time_ns.end].map(|time_ns| {
            let mut reports = Vec::new();
            simulator.report_at(time_ns, &mut reports);
            reports.split_off(reports.len() - set.format.size())
        });
        let pass = passes.entry(zone.label.name).or_insert((0, 0, [0; MAX_SLOTS]));
        (pass.0, pass.1) = (pass.0 + 1, pass.1 + zone.time_ns.end - zone.time_ns.start);
        pass.2
            .iter_mut()
            .zip(set.format.deltas(&earlier, &later))
            .for_each(|(sum, delta)| *sum += u128::from(delta));
    }
    let evaluator = Evaluator::for_format(&set, simulator.device(), set.format).unwrap();
    let truths = passes.into_iter().map(|(name, (count, time_ns, sums))| {
        let values = evaluator.values().evaluate(|slot| Value::Int(sums[slot]));
        let levels = set.counters.iter().zip(values).filter_map(|(counter, value)| {
            let scale = if counter.kind == Kind::Ratio { 1.0 } else { 1e9 / time_ns as f64 };
            Some((counter.symbol.clone(), value.as_f64()? * scale))
        });
        (name, Truth { count, time_ns, levels: levels.collect() })
    });
    truths.collect()
}

#[test]
fn a_passes_values_are_near_the_truth_or_not_given() {
    let (home, truth) = (Home::new(), truth());
    let set = Settings::built_in("ptl", "RenderBasic").unwrap().sets[0].clone();
    for (period, tolerance, least_given) in [("50us", 0.02, truth.len()), ("1ms", 0.05, 6)] {
        home.simulate("game.oascope", &format!("--duration {SECONDS}s --period {period} --force"));
        let rows = home.json("report game.oascope --by name")["rows"].take();
        let mut given = 0;
        for (name, truth) in &truth {
            let row = items(&rows).iter().find(|row| row["name"] == **name).unwrap();
            assert_eq!([&row["count"], &row["time_ns"]], [truth.count, truth.time_ns], "{name}");
            let Some(measured_ns) = row["values"]["GpuTime"].as_f64() else {
                assert_eq!(row["own_share"], 0.0);
                assert!(row["values"].as_object().unwrap().values().all(|value| value.is_null()));
                continue;
            };
            given += 1;
            for counter in &set.counters {
                let (Some(value), Some(&right)) =
                    (row["values"][&counter.symbol].as_f64(), truth.levels.get(&counter.symbol))
                else {
                    continue;
                };
                let level =
                    if counter.kind == Kind::Ratio { value } else { value * 1e9 / measured_ns };
                assert!(
                    (level - right).abs() <= tolerance * right,
                    "{period}: {} of {name} is {level}, not {right}",
                    counter.symbol
                );
            }
        }
        assert!(given >= least_given, "{period}: {given}");
    }
}

#[test]
fn frames_and_processes_are_counted_exactly() {
    let home = Home::new();
    home.simulate("game.oascope", "--duration 1010ms");
    let frames = home.json("report game.oascope --by frame")["rows"].take();
    assert_eq!(items(&frames).len(), 60);
    assert!(items(&frames).windows(2).all(|pair| pair[0]["end_ns"] == pair[1]["start_ns"]));
    let first = &frames[0];
    assert_eq!(
        [&first["kind"], &first["start_ns"], &first["count"]],
        [&json!("frame"), &json!(0), &json!(1)]
    );
    assert_eq!(first["process"], json!({ "pid": 4242, "name": "sim-game" }));
    // The compositor and the browser run in it too.
    assert!((0.9..0.97).contains(&first["own_share"].as_f64().unwrap()), "{first}");

    let processes = home.json("report game.oascope --by process")["rows"].take();
    assert_eq!(
        each(&each(&processes, "process"), "name"),
        json!(["sim-game", "sim-compositor", "sim-browser"])
    );
    assert_eq!([&processes[0]["kind"], &processes[0]["name"]], [&json!(null); 2]);
    assert!(processes[0]["time_ns"].as_u64().unwrap() <= 1_010_000_000);
    let compositor =
        home.json("report game.oascope --context 256 --to 1s")["rows"][0]["values"].take();
    assert_eq!((&processes[1]["count"], &processes[1]["own_share"]), (&json!(60), &json!(1.0)));
    assert_eq!(processes[1]["values"], compositor);
}

#[test]
fn within_narrows_every_command_to_the_same_intervals() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 1s --period 200us --seed 1");
    home.simulate("b.oascope", "--duration 1s --period 200us --seed 2");
    let within = "--within PARTICL --to 990ms";
    let total = home.json(&format!("report a.oascope {within}"))["rows"][0]["values"].take();
    assert!(total["PIXEL_WRITE"].as_u64().unwrap() > 0);
    let by_name =
        home.json("report a.oascope --within PARTICL --to 985ms --by name")["rows"].take();
    assert_eq!((each(&by_name, "name"), &by_name[0]["values"]), (json!(["Particles"]), &total));
    assert_eq!(
        home.json(&format!("explain a.oascope PIXEL_WRITE {within}"))["value"],
        total["PIXEL_WRITE"]
    );
    assert_eq!(
        home.json(&format!("analyze a.oascope {within}"))["findings"][0]["bottleneck"],
        "pixel-backend"
    );
    let compared =
        home.json(&format!("compare a.oascope b.oascope --counters XVE_STALL,GpuTime {within}"));
    assert_eq!(compared["counters"][0]["baseline"], total["XVE_STALL"]);
    // The length of the pass, and not just of the intervals that it had to itself.
    assert!(
        (compared["counters"][1]["baseline"].as_f64().unwrap()
            - by_name[0]["time_ns"].as_f64().unwrap())
        .abs()
            < 100.0
    );

    home.output(&format!("export a.oascope {within} -o part.oascope"));
    let part = home.json("report part.oascope");
    assert_eq!(
        (&part["rows"][0]["values"]["PIXEL_WRITE"], &part["warnings"]),
        (&total["PIXEL_WRITE"], &json!([]))
    );
    home.output(&format!("export a.oascope {within} --by name --counters GpuTime -o names.csv"));
    let csv = std::fs::read_to_string(home.path("names.csv")).unwrap();
    assert_says(
        &csv,
        &[
            "context,GpuTime,kind,name,process,pid,count,time_ns,own_share,simulated\n",
            ",pass,Particles,sim-game,4242,59,",
        ],
    );
}

#[test]
fn a_query_with_no_zones_says_why() {
    let home = Home::new();
    home.simulate("game.oascope", "--duration 200ms --period 7ms");
    assert_says(&home.failure("report game.oascope --within nothing", 1), &["nothing", "Lighting"]);
    assert_says(
        &home.failure("analyze game.oascope --within reflections", 1),
        &["other work", "shorter period"],
    );
    home.output("export game.oascope -o game.record");
    assert_says(&home.failure("report game.record --by frame", 1), &["no frames"]);
}

#[test]
fn a_tables_dispatches_are_kernels_with_their_own_values_even_where_they_overlap() {
    let home = Home::new();
    home.write("kernels.csv", "Index,KernelName,BeginNs,EndNs,SQ_WAVES\n0,copy,8000,9000,30\n1,gemm,1000,7000,10\n2,copy,2000,5000,20\n");
    let names = home.json("report kernels.csv --by name --counters SQ_WAVES")["rows"].take();
    assert_eq!(
        ["kind", "name", "count", "time_ns", "own_share", "values"].map(|key| each(&names, key)),
        [
            json!(["kernel", "kernel"]),
            json!(["gemm", "copy"]),
            json!([1, 2]),
            json!([6000, 4000]),
            json!([1.0, 1.0]),
            json!([{ "SQ_WAVES": 10 }, { "SQ_WAVES": 50 }])
        ]
    );
    assert_eq!(
        each(&home.json("report kernels.csv --by zone")["rows"], "start_ns"),
        json!([0, 1000, 7000])
    );
    assert_eq!(home.json("report kernels.csv --within COP")["rows"][0]["values"]["SQ_WAVES"], 50);

    let long = |width: u32| {
        format!(
            "\"void a::very::long::name::space::elementwise_kernel<{width}, float>(int, float*)\",{width}\n"
        )
    };
    home.write("long.csv", format!("Kernel,SQ_WAVES\n{}{}", long(4), long(8)));
    assert_says(&home.output("report long.csv --by name"), &["elementwise_kernel<8>"]);
    assert_eq!(
        home.json("report long.csv --within 'elementwise_kernel<8>'")["rows"][0]["values"]["SQ_WAVES"],
        8
    );

    home.write("untimed.csv", "Kernel,SQ_WAVES\ncopy,1\ncopy,2\n");
    let row = home.json("report untimed.csv --by name")["rows"][0].take();
    assert_eq!([&row["count"], &row["time_ns"]], [&json!(2), &json!(null)]);
}

#[test]
fn with_sets_that_take_turns_explain_names_each_sets_own_slot() {
    let home = Home::new();
    home.simulate("turns.oascope", "--duration 400ms --set RenderBasic,ComputeBasic");
    let explained = home.json("explain turns.oascope XVE_STALL");
    let capture =
        oascope_capture::Capture::open(&home.path("turns.oascope"), &Default::default()).unwrap();
    let mut sums: HashMap<String, u64> = HashMap::new();
    for report in capture.raw_reports(&Default::default(), 0, usize::MAX).unwrap() {
        for field in report.fields {
            *sums.entry(format!("{}: {}", report.set, field.name)).or_default() +=
                field.delta.unwrap_or(0);
        }
    }
    let raw = explained["raw"].as_object().unwrap();
    assert!(raw.iter().all(|(slot, sum)| *sum == sums[slot]), "{explained}");
    for (set, window) in [("RenderBasic", "--to 90ms"), ("ComputeBasic", "--from 110ms --to 190ms")]
    {
        let alone = home.json(&format!("explain turns.oascope XVE_STALL {window}"));
        assert_eq!(alone["set"], set);
        assert!(
            alone["raw"]
                .as_object()
                .unwrap()
                .keys()
                .all(|slot| raw.contains_key(&format!("{set}: {slot}")))
        );
    }
    assert_eq!(explained["steps"]["value"], explained["value"]);
}
