//! `verify` on counts that a real GPU gave.

use oascope_testkit::Home;

use crate::reference::{files, shared};

#[test]
fn the_real_kaby_lake_recordings_pass() {
    let recordings = files(&shared("real/kaby-lake"), "record");
    assert_eq!(recordings.len(), 3);
    let metrics = shared("upstream/mesa-25.0.7");
    for recording in recordings {
        let result = Home::new().json(&format!("verify {recording:?} --metrics {metrics:?}"));
        let checks = result["checks"].as_array().unwrap();
        // Nine ratios, the GPU's clock and the timestamp.
        assert_eq!(checks.iter().filter(|check| check["passed"] == true).count(), 11, "{result:#}");
    }
}
