//! Recording into an open capture. A live view is a capture whose file grows.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use oascope_record::{Plan, Recording};
use oascope_workspace::{create_private_folder, file_name, fingerprint};

use crate::call::Call;
use crate::captures::{Follower, OpenCapture};
use crate::error::{ApiError, OnFile, Result};
use crate::events::{Event, RecordingStatus};
use crate::files::safe_name;
use crate::state::State;

const REFRESH_PERIOD: Duration = Duration::from_millis(100);

impl Call {
    /// Starts a recording among the unsaved ones, and opens it.
    pub fn record(&self, plan: Plan) -> Result<Arc<OpenCapture>> {
        // One at a time, so that two cannot choose the same file.
        let _starting = self.starting_recording.lock();
        let folder = self.folders.unsaved();
        create_private_folder(&folder).on_file("create", &folder)?;
        let program = plan.command.first().and_then(|it| Path::new(it).file_stem()?.to_str());
        let recorded = plan.workload.as_ref().or(plan.sets.first());
        let subject = program.or(recorded.map(String::as_str)).unwrap_or("capture");
        let name = self.next_name(&safe_name(subject));
        let path = folder.canonicalize().on_file("open", &folder)?.join(name);

        // Opening it below claims it.
        let plan = Plan { caller_follows_file: true, ..plan };
        let recording = Recording::start(&plan, &self.catalog(), &path)?;
        let mut warnings = recording.setup().warnings.clone();
        if let Some(problem) = &recording.setup().no_counters {
            warnings.insert(0, format!("only the sensors are recorded, since {problem}"));
            // Which sensors there are, and so which tracks to open with, shows in their first sample.
            while recording.progress().reports < 2 && !recording.progress().finished {
                thread::sleep(REFRESH_PERIOD);
            }
        }
        let open = self.open_growing_capture(path, warnings)?;
        let (keep_going, stop) = channel();
        let stop_recorder = Box::new(recording.stopper());
        let (state, followed) = (self.state.clone(), open.clone());
        let thread = thread::spawn(move || follow(&state, &followed, recording, &stop));
        *open.follower.lock() = Some(Follower { keep_going, stop_recorder, thread });
        self.events.publish(Event::CapturesChanged);
        Ok(open)
    }

    /// Numbers go on from the highest among the open, the kept and the recent files.
    fn next_name(&self, subject: &str) -> String {
        let data = &self.folders.data;
        let folders = [self.folders.unsaved(), data.join("captures"), data.join("sessions")];
        let kept = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
        let recent = self.recent.get().into_iter().flat_map(|it| it.files).map(|it| it.path);
        let open = self.captures.all().into_iter().map(|open| open.path());
        let number = |name: String| -> Option<u32> {
            name.strip_prefix(subject)?.strip_prefix('-')?.strip_suffix(".oascope")?.parse().ok()
        };
        let highest = kept.chain(recent).chain(open).filter_map(|it| number(file_name(&it))).max();
        format!("{subject}-{}.oascope", u64::from(highest.unwrap_or(0)) + 1)
    }
}

fn follow(state: &State, open: &OpenCapture, recording: Recording, stop: &Receiver<()>) {
    let mut read = Ok(());
    while read.is_ok()
        && stop.recv_timeout(REFRESH_PERIOD) == Err(RecvTimeoutError::Timeout)
        && !recording.progress().finished
    {
        read = catch_up(state, open);
    }
    let recorded = recording.stop().map_err(ApiError::from).map(|summary| {
        // The file cannot tell why a program has no zones.
        if summary.command.is_some() {
            open.status().recording_warnings.extend(summary.warnings);
        }
    });
    let outcome = recorded.and(read).and(catch_up(state, open));

    match fingerprint(&open.path()) {
        Ok(fingerprint) => open.status().fingerprint = Some(fingerprint),
        // A recording that got no interval leaves no file.
        Err(_) => state.forget_capture(open.id),
    }
    let error = outcome.err().map(|error| error.problem);
    let recording = RecordingStatus { capture: open.id, running: false, error };
    state.events.publish(Event::RecordingChanged { recording });
}

fn catch_up(state: &State, open: &OpenCapture) -> Result<()> {
    if open.refresh()? {
        let capture = open.read();
        let (duration_ns, reports) = (capture.info().duration_ns, capture.info().reports);
        state.events.publish(Event::CaptureGrew { capture: open.id, duration_ns, reports });
    }
    Ok(())
}
