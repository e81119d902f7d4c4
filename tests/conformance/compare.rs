//! Two kernels measured on a Kaby Lake: one divides half as many floats as the other.

use oascope_testkit::Home;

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
