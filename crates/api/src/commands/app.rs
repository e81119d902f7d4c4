//! Events, cancellation and settings.

use std::collections::BTreeMap;
use std::time::Duration;

use oascope_workspace::apply_edit;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::error::Result;
use crate::events::{Event, EventBatch};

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
    /// The value as the caller last saw it. With it, only the difference is applied.
    #[ts(optional)]
    from: Option<Value>,
}

/// Gives the setting as it is now.
pub fn set_setting(
    call: &Call,
    SettingParams { key, value, from }: SettingParams,
) -> Result<Value> {
    let edited = call.settings.update(|stored| {
        let current = stored.settings.remove(&key).unwrap_or_default();
        let edited = from.map(|from| apply_edit(&current, &from, &value)).unwrap_or(value);
        if !edited.is_null() {
            stored.settings.insert(key.clone(), edited.clone());
        }
        edited
    })?;
    call.events.publish(Event::SettingChanged { key });
    Ok(edited)
}
