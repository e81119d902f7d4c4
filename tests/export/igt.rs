use oascope_metrics::{Catalog, Platform};
use oascope_testkit::{Gpu, Home, Outcome, Recording, assert_says};

use crate::{advance, report};

fn debians_reader(home: &Home, arguments: &str) -> String {
    Outcome::of(home.program("i915-perf-reader").args(arguments.split(' '))).success()
}

#[test]
fn debians_reader_finds_the_values_of_report_in_our_recording() {
    let home = Home::new();
    home.output(
        "record --device sim:kblgt2 --set AsyncCompute --unpaced --duration 100ms -o run.oascope",
    );
    home.output("export run.oascope --from 20ms --to 70ms -o part.record");
    let text = debians_reader(&home, "-c GpuTime,EuActive,CsThreads part.record");

    let spans = report(&home, "run.oascope --from 20ms --to 70ms --by span");
    let lines = |span: &serde_json::Value| {
        let values = &span["values"];
        let active = values["EuActive"].as_f64().unwrap();
        format!(
            "   GpuTime: {}\n   EuActive: {active:.6}\n   CsThreads: {}\n",
            values["GpuTime"], values["CsThreads"]
        )
    };
    let theirs: String =
        text.split_inclusive('\n').filter(|line| line.starts_with("   ")).collect();
    assert!(spans.len() > 3);
    assert_eq!(theirs, spans.iter().map(lines).collect::<String>());
}

#[test]
fn our_readers_text_is_that_of_debians() {
    let home = Home::new();
    // Each reader prints the GUID of its own copy of the set, so ours gets a copy with IGT 1.27.1's.
    let guid = "4032137b-8dcc-4f3f-912d-c0bb14a123bc";
    let set = Catalog::built_in().load(Platform::named("kblgt2").unwrap(), "AsyncCompute").unwrap();
    let xml = format!("<metrics>{}</metrics>", set.xml.replace(&set.guid, guid));
    let metrics = home.write("metrics/oa-kblgt2.xml", xml);
    let mut recording = Recording::new(Gpu::KabyLake, "AsyncCompute", guid);
    for (context, count) in [(Some(0x80), 91_337), (None, 5), (Some(0x100), 700_001)] {
        advance(advance(recording.switch_to(context), count), count + 11);
    }
    home.write("three.record", recording.bytes());
    let alias = home.path("bin/i915-perf-reader");
    std::os::unix::fs::symlink(Home::binary(), &alias).unwrap();

    for options in ["", "-c list ", "-c all ", "-r ", "--counters GpuTime,GpuBusy --reports "] {
        let arguments = format!("{options}three.record");
        let theirs = debians_reader(&home, &arguments);
        for mut ours in [home.command("igt reader"), home.program(&alias)] {
            ours.env("OASCOPE_METRICS", &metrics).args(arguments.split(' '));
            assert_eq!(Outcome::of(&mut ours).success(), theirs, "{options}");
        }
    }
    assert_says(&home.failure("igt reader -c GpuBussy three.record", 1), &["GpuBusy"]);
}

#[test]
fn a_cut_has_the_values_of_its_range_and_stays_labelled() {
    let home = Home::new();
    let whole = home.simulate("run.oascope", "--duration 200ms");
    home.output("export run.oascope --from 50ms --to 80ms -o part.oascope");
    let part = home.json("report part.oascope");
    let mut both = [&part["rows"][0], &report(&home, "run.oascope --from 50ms --to 80ms")[0]]
        .map(|row| row["values"].clone());
    // It is a share of a sample, whose ends are rounded on the way through the CPU's clock.
    let [cut_joules, joules] = both.each_mut().map(|it| crate::number(&it["GpuEnergy"].take()));
    crate::assert_close(cut_joules, joules, 1e-6);
    assert_eq!(both[0], both[1]);
    assert!(part["device"]["simulated"] == true && part["warnings"] == serde_json::json!([]));
    assert!(
        home.path("part.oascope").metadata().unwrap().len() < whole.metadata().unwrap().len() / 2
    );
}
