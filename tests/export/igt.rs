use oascope_testkit::{Home, Outcome};

use crate::report;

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
fn a_cut_has_the_values_of_its_range_and_stays_labelled() {
    let home = Home::new();
    let whole = home.simulate("run.oascope", "--duration 200ms");
    home.output("export run.oascope --from 50ms --to 80ms -o part.oascope");
    let part = home.json("report part.oascope");
    assert_eq!(
        part["rows"][0]["values"],
        report(&home, "run.oascope --from 50ms --to 80ms")[0]["values"]
    );
    assert!(part["device"]["simulated"] == true && part["warnings"] == serde_json::json!([]));
    assert!(
        home.path("part.oascope").metadata().unwrap().len() < whole.metadata().unwrap().len() / 2
    );
}
