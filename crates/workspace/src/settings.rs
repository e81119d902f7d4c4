use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Whatever the UI wants kept between launches. The values mean nothing on this side.
#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    pub settings: BTreeMap<String, serde_json::Value>,
}
