//! Input past the limits of `docs/limits.md` is refused, under a cap on memory and processor time.

use std::fs::File;

use oascope_capture::{Capture, Grouping, OpenOptions, Query, Window};
use oascope_testkit::{Home, Outcome, assert_says};

use crate::recordings::{busy_for, five_intervals, home};

/// Ends a run that hangs. A busy machine charges twice the time or more, so every case must stay far below it.
const HANG_CPU_S: u32 = 60;

#[track_caller]
fn assert_refused(home: &Home, arguments: &str, limit: &str) {
    let script = format!("ulimit -d 500000 -t {HANG_CPU_S} && exec \"$0\" {arguments}");
    let outcome = Outcome::of(home.program("bash").args(["-c", &script]).arg(Home::binary()));
    assert!(outcome.status.is_some(), "{arguments} was killed at a cap: {}", outcome.stderr);
    assert!(
        matches!(outcome.status, Some(1 | 2)),
        "{arguments}: {:?} {}",
        outcome.status,
        outcome.stderr
    );
    assert_says(&outcome.stderr, &[limit]);
}

/// Takes no room on the disk.
fn grow(home: &Home, name: &str, bytes: u64) {
    File::options().write(true).open(home.path(name)).unwrap().set_len(bytes).unwrap();
}

#[test]
fn metric_xml() {
    let home = Home::new();
    let counter = |number: usize, equation: &str| {
        format!(
            r#"<counter symbol_name="C{number}" name="" data_type="float" units="" equation="{equation}"/>"#
        )
    };
    let attributes: String = (0..100_000).map(|number| format!(" a{number}=''")).collect();
    for (body, limit) in [
        ("<a>".repeat(1_000_000), "32"),
        ((0..50_000).map(|number| counter(number, "1")).collect(), "1024"),
        (counter(0, &format!("1{}", " 1 UADD".repeat(500_000))), "1024"),
        (format!("<counter{attributes}/>"), "64"),
    ] {
        let set = format!(
            r#"<metrics><set name="S" symbol_name="S" chipset="ICL" hw_config_guid="1">{body}</set></metrics>"#
        );
        home.write("oa-icl.xml", set);
        assert_refused(&home, "counters S --platform icl --metrics .", limit);
    }
    grow(&home, "oa-icl.xml", 100 << 30);
    assert_refused(&home, "sets --metrics .", "128 MiB");
    assert_refused(&home, "metrics install --from .", "128 MiB");
}

#[test]
fn archives() {
    let home = Home::new();
    let mut archive = tar::Builder::new(Vec::new());
    archive
        .append_data(&mut tar::Header::new_gnu(), "a".repeat(2 << 20), std::io::empty())
        .unwrap();
    home.write("long.tar", archive.into_inner().unwrap());
    assert_refused(&home, "metrics install --from long.tar", "1 MiB");
}

#[test]
fn formulas() {
    let home = home();
    for (formula, limit) in [
        ("(".repeat(1000) + "1", "64"),
        ("1+".repeat(1000) + "1", "512"),
        ("1".repeat(100_000), "4096"),
    ] {
        assert_refused(&home, &format!("report a.record --define 'A={formula}'"), limit);
    }
    let chain: String =
        (0..500).map(|link| format!(" --define C{link}=C{0}+C{0}", link + 1)).collect();
    assert_refused(&home, &format!("report a.record {chain} --define C500=1"), "32");
}

#[test]
fn tables() {
    let home = Home::new();
    let header: String = (0..100_000).map(|column| format!(",c{column}")).collect();
    home.write("wide.csv", format!("Kernel{header}\nadd{}\n", ",1".repeat(100_000)));
    assert_refused(&home, "report wide.csv", "65,536");
    home.write("wide.csv", ("a,".repeat(4 << 20) + "\n").repeat(4));
    assert_refused(&home, "report wide.csv", "65,536");
    home.write("wide.csv", ",".repeat(64 << 20));
    assert_refused(&home, "report wide.csv", "16 MiB in one line");
    let part_of_a_row = format!("\"\n\"{}", ",".repeat(1 << 20));
    home.write("wide.csv", format!("start_ns,end_ns,context,A\n{}", part_of_a_row.repeat(64)));
    assert_refused(&home, "report wide.csv", "line 2 is longer than 16 MiB");
    grow(&home, "wide.csv", 100 << 30);
    assert_refused(&home, "report wide.csv", "2 GiB");
}

#[test]
fn sessions_and_saved_counters() {
    let home = home();
    let session = |rest: &str| format!(r#"{{"version": 1, "format": "oascope-session", {rest}}}"#);
    for (text, limit) in [
        (session(&format!(r#""layout": {}"#, "[".repeat(1_000_000))), "recursion limit"),
        (session(&format!(r#""captures": [{}{{}}]"#, "{},".repeat(10_000))), "256"),
    ] {
        home.write("a.oasession", text);
        assert_refused(&home, "serve --port 0 a.oasession", limit);
    }
    grow(&home, "a.oasession", 100 << 30);
    assert_refused(&home, "serve --port 0 a.oasession", "16 MiB");
    home.write("config/oascope/counters.toml", "");
    grow(&home, "config/oascope/counters.toml", 100 << 30);
    assert_refused(&home, "report a.record", "16 MiB");
}

#[test]
fn a_file_that_shrinks_or_changes_while_open_gives_an_error() {
    let home = Home::new();
    let mut recording = five_intervals();
    (0..5000).for_each(|_| busy_for(&mut recording, 1, 50));
    let whole = recording.bytes();
    for changed in [&whole[..whole.len() / 3], &vec![0xff; whole.len()]] {
        let capture =
            Capture::open(&home.write("a.record", &whole), &OpenOptions::default()).unwrap();
        let selection = capture.select(&["GpuBusy"]).unwrap();
        home.write("a.record", changed);
        let query = Query::new(&selection, &Window::default(), Grouping::Report);
        assert_says(
            &capture.rows(&query, |_| Ok(())).unwrap_err().to_string(),
            &["shrank or was rewritten"],
        );
    }
}
