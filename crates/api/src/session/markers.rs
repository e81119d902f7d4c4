//! A session's view of a capture meets the markers that were added since it was saved.

use std::path::Path;

use oascope_workspace::session::Entry;
use oascope_workspace::{file_name, fingerprint};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::captures::OpenCapture;
use crate::error::{ApiError, ErrorCode, Result};
use crate::named_gpu::VIEW_KEY;
use crate::state::State;

/// What becomes of a capture's markers that the session does not have.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum NewerMarkers {
    Keep,
    Discard,
}

fn markers(view: &Value) -> &[Value] {
    view["markers"].as_array().map_or(&[], Vec::as_slice)
}

fn newer_markers(stored: &Value, of_session: &Value) -> Vec<Value> {
    markers(stored).iter().filter(|it| !markers(of_session).contains(it)).cloned().collect()
}

pub fn refuse_to_lose_markers(state: &State, entry: &Entry, path: &Path) -> Result<()> {
    let stored = fingerprint(path).ok().and_then(|key| state.views.get(&key)).unwrap_or_default();
    match newer_markers(&stored, &entry.view).first() {
        Some(marker) if entry.view.is_object() => {
            let (name, text) = (file_name(path), marker["text"].as_str().unwrap_or_default());
            let cause = format!("{name} has markers that the session lacks, such as “{text:.80}”");
            Err(ApiError::new(ErrorCode::Unsaved, cause))
        }
        _ => Ok(()),
    }
}

/// Gives a capture the view that a session has of it.
pub fn adopt_view(state: &State, open: &OpenCapture, view: &Value, newer: NewerMarkers) {
    if !view.is_object() {
        return;
    }
    // A read-only home must not keep a session from opening. The view is then held in memory.
    let _ = state.edit_view(open, |stored| {
        let (mut adopted, added) = (view.clone(), newer_markers(stored, view));
        if newer == NewerMarkers::Keep && !added.is_empty() {
            adopted["markers"] = [markers(view), &added].concat().into();
        }
        if view[VIEW_KEY].is_null() && stored[VIEW_KEY].is_object() {
            adopted[VIEW_KEY] = stored[VIEW_KEY].clone();
        }
        adopted
    });
}
