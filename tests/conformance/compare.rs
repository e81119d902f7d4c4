//! Two kernels measured on a Kaby Lake: one divides half as many floats as the other.

use oascope_testkit::{Home, each};

use crate::reference::shared;

#[test]
fn half_the_work_takes_half_the_time_at_the_same_frequency() {
    let [baseline, candidate, metrics] = [
        "real/kaby-lake/divide-float16.record",
        "real/kaby-lake/divide-float8.record",
        "upstream/mesa-25.0.7",
    ]
    .map(shared);
    let arguments = format!(
        "compare {baseline:?} {candidate:?} --metrics {metrics:?} --counters GpuTime,AvgGpuCoreFrequency"
    );
    let comparison = Home::new().json(&arguments);
    let (time, frequency) = (&comparison["counters"][0], &comparison["counters"][1]);
    assert_eq!(time["verdict"], "lower");
    assert!((time["change_percent"].as_f64().unwrap() + 50.0).abs() < 0.5, "{time}");
    assert!(frequency["change_percent"].as_f64().unwrap().abs() < 0.1, "{frequency}");
}

#[test]
fn a_real_kernel_is_the_same_kernel_on_another_grid() {
    let (home, original) = (Home::new(), shared("real/tables/unitrace-pvc-query.txt"));
    let text = std::fs::read_to_string(&original).unwrap();
    home.write("regridded.txt", text.replace("{56; 1; 1} {64; 8; 1}", "{28; 1; 1} {128; 8; 1}"));
    let comparison = home.json(&format!("compare {original:?} regridded.txt"));
    assert_eq!(comparison["headline"]["sentence"], "Unchanged in kernel time");
    assert_eq!(each(&comparison["zones"], "change_percent"), serde_json::json!([0.0, 0.0]));
}
