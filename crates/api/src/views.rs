//! The views of the open captures. The stored file is the truth, since other processes may edit it too.

use oascope_workspace::Views;
use serde_json::Value;

use crate::captures::{OpenCapture, Status};
use crate::error::Result;
use crate::events::Event;
use crate::state::State;

impl Status {
    pub fn view_key(&self) -> String {
        match &self.fingerprint {
            Some(fingerprint) if self.claim.is_none() => fingerprint.clone(),
            _ => Views::key_of_unsaved(&self.path),
        }
    }
}

impl State {
    pub fn read_view(&self, open: &OpenCapture) -> Value {
        let mut status = open.status();
        if let Some(stored) = self.views.get(&status.view_key()).filter(|_| !status.view_is_ahead) {
            status.view = stored;
        }
        status.view.clone()
    }

    /// Stores and gives what `edit` makes of the view. If it cannot be stored, it is still held for a session.
    pub fn edit_view(&self, open: &OpenCapture, edit: impl Fn(&Value) -> Value) -> Result<Value> {
        let mut status = open.status();
        let outcome = self.views.update(&status.view_key(), |stored| {
            edit(if stored.is_null() || status.view_is_ahead { &status.view } else { stored })
        });
        let view = outcome.as_ref().map_or_else(|_| edit(&status.view), Value::clone);
        status.view_is_ahead = outcome.is_err();
        // Or a page whose edit cannot be stored would hear of it, and send it again, without end.
        if view != status.view {
            status.view = view;
            self.events.publish(Event::ViewChanged { capture: open.id });
        }
        Ok(outcome?)
    }
}
