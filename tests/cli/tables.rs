//! What a table's rows and columns become in a report.

use oascope_testkit::{Home, assert_says, each};
use serde_json::json;

#[test]
fn a_column_with_no_unit_has_its_rows_and_extremes_but_no_total_until_it_is_settled() {
    let home = Home::new();
    home.write("a.csv", "duration_ms,Heat\n3,60\n1,80\n");
    let row = home.json("report a.csv --stats")["rows"][0].take();
    assert_eq!(
        json!([row["values"]["Heat"], row["min"]["Heat"], row["max"]["Heat"]]),
        json!([null, 60, 80])
    );
    assert_eq!(home.json("report a.csv --by report")["rows"][1]["values"]["Heat"], 80);
    assert_says(&home.run("report a.csv").stderr, &["Heat: no total", "--column 'Heat=mean'"]);
    for (rule, total) in [("mean", 65.0), ("sum", 140.0)] {
        let report = home.json(&format!("report a.csv --column heat={rule}"));
        assert_eq!(report["rows"][0]["values"]["Heat"].as_f64(), Some(total));
        assert_eq!(each(&report["warnings"], "kind"), json!(["untimed"]));
    }
}

#[test]
fn calls_are_counted_whether_they_have_many_rows_or_share_one() {
    let home = Home::new();
    let stream = "Kernel, GlobalInstanceId, GpuTime[ns], QueryBeginTime[ns], L3_MISS[events]\n\
        f, 1, 10, 100, 1\nf, 1, 10, 110, 2\nf, 2, 10, 120, 4\nNoKernel, 90, 10, 130, 8\n";
    home.write("stream.csv", stream);
    home.write("stats.csv", "Name,Calls,TotalDurationNs\nf,10,9000\n");
    for (file, wanted) in
        [("stream.csv", json!([2, 30, 20])), ("stats.csv", json!([10, 9000, null]))]
    {
        let rows = home.json(&format!("report {file} --by name"))["rows"].take();
        assert_eq!(each(&rows, "name"), json!(["f"]));
        assert_eq!(json!([rows[0]["count"], rows[0]["time_ns"], rows[0]["longest_ns"]]), wanted);
    }
    assert_eq!(home.json("report stream.csv --by zone")["rows"][0]["values"]["L3_MISS"], 3);
}

#[test]
fn rocprofv3_kernels_have_their_process_if_the_file_has_one() {
    let home = Home::new();
    let header = "Dispatch_Id,Process_Id,Kernel_Name,Counter_Name,Counter_Value";
    for (pid, process) in [(7, json!({"pid": 7, "name": "pid 7"})), (8, json!(null))] {
        let file = format!("{pid}.csv");
        home.write(&file, format!("{header}\n1,7,f,SQ_WAVES,4\n2,{pid},f,SQ_WAVES,4\n"));
        assert_eq!(home.json(&format!("report {file} --by name"))["rows"][0]["process"], process);
    }
}

#[test]
fn two_gpus_are_never_averaged_together() {
    let home = Home::new();
    home.write(
        "a.csv",
        "time_s,Device,Load[%],Reads[events]\n0,0,90,1\n0,1,10,2\n1,0,90,1\n1,1,10,2\n",
    );
    let total = home.json("report a.csv --counters Load,Reads");
    assert_eq!(total["rows"][0]["values"], json!({"Load": null, "Reads": 6}));
    assert_eq!(each(&total["warnings"], "kind"), json!(["several-devices"]));
    let rows = home.json("report a.csv --by context")["rows"].take();
    assert_eq!(each(&rows, "context"), json!(["GPU 0", "GPU 1"]));
    for choice in ["--context 'GPU 1'", "--within 'GPU 1'"] {
        let one = home.json(&format!("report a.csv {choice}"));
        assert_eq!(one["rows"][0]["values"]["Load"].as_f64(), Some(10.0), "{choice}");
    }
}
