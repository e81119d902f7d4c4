//! Our reader's text against that of Debian's `i915-perf-reader`, on each generation where IGT is right.

use oascope_testkit::{Home, Outcome};

use crate::reference::shared;

#[test]
fn every_counter_of_every_report_is_printed_alike() {
    let home = Home::new();
    for platform in ["bdw", "sklgt2", "icl", "tglgt2", "dg1", "adl"] {
        let file = shared(&format!("recordings/upstream/{platform}-RenderBasic.record"));
        let mut ours = home.command("igt reader");
        ours.arg("--metrics").arg(shared("upstream/mesa-25.0.7"));
        let [ours, theirs] = [ours, home.program("i915-perf-reader")]
            .map(|mut reader| Outcome::of(reader.args(["-c", "all", "-r"]).arg(&file)).success());
        assert!(theirs.lines().count() > 300, "{theirs}");
        assert_eq!(ours, theirs, "{platform}");
    }
}
