//! Events, cancellation and settings.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::error::Result;
use crate::events::EventBatch;

/// Short enough that a proxy keeps the request open, and that a closed page soon frees its thread.
const EVENT_WAIT: Duration = Duration::from_secs(20);

#[derive(Deserialize, TS)]
pub struct EventsParams {
    after: Option<u64>,
}

pub fn next_events(call: &Call, params: EventsParams) -> Result<EventBatch> {
    Ok(call.events.wait(params.after, EVENT_WAIT))
}

#[derive(Deserialize, TS)]
pub struct CancelParams {
    job: u64,
}

pub fn cancel(call: &Call, params: CancelParams) -> Result<()> {
    call.cancellations.add(params.job);
    Ok(())
}

pub fn settings(call: &Call, _: Nothing) -> Result<BTreeMap<String, Value>> {
    Ok(call.settings.get()?.settings)
}

#[derive(Deserialize, TS)]
pub struct SettingParams {
    key: String,
    /// Null removes the setting.
    value: Value,
}

pub fn set_setting(call: &Call, SettingParams { key, value }: SettingParams) -> Result<()> {
    Ok(call.settings.update(|stored| {
        match value {
            Value::Null => stored.settings.remove(&key),
            value => stored.settings.insert(key, value),
        };
    })?)
}
