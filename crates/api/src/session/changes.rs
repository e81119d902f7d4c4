//! How the present session follows the user's edits, and captures that open and close.

use std::path::PathBuf;
use std::sync::Arc;

use oascope_workspace::file_name;
use oascope_workspace::session::Entry;

use super::markers::{NewerMarkers, adopt_view};
use super::present::{Absent, Session};
use crate::captures::OpenCapture;
use crate::error::Result;
use crate::events::Event;
use crate::state::State;

impl State {
    /// Makes a change that the user asked for, and tells every page.
    pub fn edit_session<T>(&self, edit: impl FnOnce(&mut Session) -> T) -> T {
        let captures = self.captures.all();
        let entries =
            captures.iter().map(|open| (open.id.0, entry_of(open, open.path()))).collect();
        let mut session = self.session.lock();
        let before = session.work.clone();
        let result = edit(&mut session);
        let Session { work, absent, is_modified, .. } = &mut *session;
        work.capture_notes.retain(|_, notes| !notes.is_empty());
        *is_modified |= !work.says_the_same_as(&before);
        absent.retain(|it| !it.is_closed || work.refers_to(it.capture));
        self.write_draft(&session, entries);
        self.events.publish(Event::SessionChanged);
        result
    }

    /// Closes every capture but the unsaved recordings, and begins an empty session.
    pub fn close_session(&self, discard: bool) -> Result<()> {
        if !discard {
            self.session.lock().require_saved()?;
        }
        self.begin_session(Session::default(), &[])
    }

    pub fn begin_session(&self, session: Session, captures: &[Arc<OpenCapture>]) -> Result<()> {
        self.remove_draft(&self.session.lock());
        for other in self.captures.all() {
            if !other.is_unsaved() && captures.iter().all(|open| open.id != other.id) {
                self.close_capture(&other)?;
            }
        }
        self.session.lock().replace_with(session);
        self.events.publish(Event::SessionChanged);
        Ok(())
    }

    /// A capture that has just closed leaves a hole if it is compared or has a note. With the last one, the session ends.
    pub fn leave_session(&self, closed: &OpenCapture) {
        let (mut entry, path) = (entry_of(closed, closed.name().into()), closed.path());
        let is_lasting = !closed.is_unsaved() && !self.files.is_temporary(&path);
        let reason = format!("{} was closed.", file_name(&path));
        entry.absolute_path = is_lasting.then(|| path.clone());

        let mut session = self.session.lock();
        let capture = closed.id.0;
        if self.captures.all().is_empty() {
            self.remove_draft(&session);
            session.replace_with(Session::default());
        } else if session.work.refers_to(capture) {
            session.absent.push(Absent { capture, entry, reason, found: None, is_closed: true });
            // So that the hole can be filled from the recent files.
            self.remember_file(&path, false);
        }
        self.events.publish(Event::SessionChanged);
    }

    /// A capture that has just opened takes the place that was kept for it, if any was.
    pub fn join_session(&self, open: &OpenCapture) {
        let fingerprint = open.status().fingerprint.clone();
        let mut session = self.session.lock();
        let is_same = |it: &Absent| fingerprint.is_some() && it.entry.fingerprint == fingerprint;
        let Some(position) = session.absent.iter().position(is_same) else { return };
        let Absent { capture, entry, .. } = session.absent.remove(position);
        session.work.renumber(|id| Some(if id == capture { open.id.0 } else { id }));
        drop(session);
        adopt_view(self, open, &entry.view, NewerMarkers::Keep);
        self.events.publish(Event::SessionChanged);
    }
}

pub fn entry_of(open: &OpenCapture, path: PathBuf) -> Entry {
    let status = open.status();
    Entry::new(path, status.fingerprint.clone(), status.view.clone())
}
