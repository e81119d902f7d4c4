//! News for the UI. An event says only that something changed; the UI then asks for what it shows.

use std::collections::VecDeque;
use std::time::Duration;

use oascope_problem::Problem;
use parking_lot::{Condvar, Mutex};
use serde::Serialize;
use ts_rs::TS;

use crate::captures::CaptureId;

/// How far a listener may fall behind before it misses events.
const MAX_KEPT_EVENTS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A capture was opened, saved or closed.
    CapturesChanged,
    CaptureGrew {
        capture: CaptureId,
        duration_ns: u64,
        reports: u64,
    },
    RecordingChanged {
        recording: RecordingStatus,
    },
    Progress {
        job: u64,
        label: String,
        fraction: Option<f64>,
    },
    /// `take_offered_files` has something.
    FilesOffered,
    FilesHovering {
        hovering: bool,
    },
    /// The user's own counters were edited.
    CountersChanged,
    SessionChanged,
    SettingChanged {
        key: String,
    },
    ViewChanged {
        capture: CaptureId,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RecordingStatus {
    pub capture: CaptureId,
    pub running: bool,
    pub error: Option<Problem>,
}

#[derive(Serialize, TS)]
pub struct EventBatch {
    pub events: Vec<Event>,
    /// The next call's `after`.
    pub cursor: u64,
}

#[derive(Default)]
pub struct Events {
    log: Mutex<Log>,
    published: Condvar,
}

#[derive(Default)]
struct Log {
    newest: VecDeque<Event>,
    total: u64,
}

impl Events {
    pub fn publish(&self, event: Event) {
        let mut log = self.log.lock();
        if log.newest.len() == MAX_KEPT_EVENTS {
            log.newest.pop_front();
        }
        log.newest.push_back(event);
        log.total += 1;
        self.published.notify_all();
    }

    /// The events past a cursor, waiting for one if need be. With no cursor, only the present cursor.
    pub fn wait(&self, after: Option<u64>, timeout: Duration) -> EventBatch {
        let mut log = self.log.lock();
        self.published.wait_while_for(&mut log, |log| Some(log.total) == after, timeout);
        let unseen =
            log.total.saturating_sub(after.unwrap_or(log.total)).min(log.newest.len() as u64)
                as usize;
        EventBatch {
            events: log.newest.range(log.newest.len() - unseen..).cloned().collect(),
            cursor: log.total,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hover(number: usize) -> Event {
        Event::FilesHovering { hovering: number.is_multiple_of(2) }
    }

    #[test]
    fn a_listener_gets_each_event_after_its_cursor_once() {
        let events = Events::default();
        events.publish(Event::FilesOffered);
        let start = events.wait(None, Duration::MAX);
        assert_eq!(start.events, []);

        let batch = std::thread::scope(|scope| {
            scope.spawn(|| events.publish(hover(0)));
            events.wait(Some(start.cursor), Duration::from_secs(60))
        });
        assert_eq!(batch.events, [hover(0)]);
        assert_eq!(events.wait(Some(batch.cursor), Duration::ZERO).events, []);
    }

    #[test]
    fn a_listener_far_behind_gets_the_newest_events() {
        let events = Events::default();
        (0..MAX_KEPT_EVENTS + 5).for_each(|number| events.publish(hover(number)));
        let expected: Vec<_> = (5..MAX_KEPT_EVENTS + 5).map(hover).collect();
        assert_eq!(events.wait(Some(0), Duration::ZERO).events, expected);
    }
}
