//! One command being run.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{ApiError, ErrorCode, OnFile, Result};
use crate::events::Event;
use crate::state::State;

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// A command and its parameters, as the UI sends them.
#[derive(Debug, Deserialize)]
pub struct Request {
    pub(crate) command: String,
    #[serde(default)]
    pub(crate) params: serde_json::Map<String, serde_json::Value>,
    /// The caller's number for this call, by which it follows progress and cancels.
    pub(crate) job: Option<u64>,
}

/// A command's result, ready to send.
#[derive(Debug)]
pub enum Reply {
    Json(String),
    Binary(Vec<u8>),
}

/// The parameters of a command that takes none.
#[derive(Deserialize, TS)]
pub struct Nothing {}

/// A result that is sent as bytes.
#[derive(TS)]
#[ts(type = "ArrayBuffer")]
pub struct Binary(pub Vec<u8>);

pub trait IntoReply {
    fn into_reply(self) -> Result<Reply>;
}

impl<T: Serialize> IntoReply for T {
    fn into_reply(self) -> Result<Reply> {
        Ok(Reply::Json(serde_json::to_string(&self)?))
    }
}

impl IntoReply for Binary {
    fn into_reply(self) -> Result<Reply> {
        Ok(Reply::Binary(self.0))
    }
}

/// What a command works with: the app's state, and the means to report progress.
#[derive(Clone)]
pub struct Call {
    pub state: Arc<State>,
    job: Option<u64>,
    last_progress: Arc<Mutex<Instant>>,
}

impl Call {
    pub fn new(state: Arc<State>, job: Option<u64>) -> Self {
        Self { state, job, last_progress: Arc::new(Mutex::new(Instant::now())) }
    }

    /// Reports how far long work has come, from 0 to 1, and fails once the caller has cancelled it.
    pub fn progress(&self, label: &str, fraction: impl Into<Option<f64>>) -> Result<()> {
        let Some(job) = self.job else { return Ok(()) };
        if self.cancellations.contains(job) {
            return Err(ApiError::new(ErrorCode::Cancelled, "cancelled"));
        }
        let mut last = self.last_progress.lock();
        if last.elapsed() >= PROGRESS_PERIOD {
            *last = Instant::now();
            self.events.publish(Event::Progress {
                job,
                label: label.to_owned(),
                fraction: fraction.into(),
            });
        }
        Ok(())
    }

    /// Opens a file whose reading is reported as progress, and can be cancelled.
    pub fn read_with_progress<'a>(
        &'a self,
        label: &'a str,
        path: &Path,
    ) -> Result<ProgressReader<'a>> {
        let file = File::open(path).on_file("read", path)?;
        let length = file.metadata().on_file("read", path)?.len();
        Ok(ProgressReader { call: self, label, file: file.take(length), length, stopped: None })
    }
}

pub struct ProgressReader<'a> {
    call: &'a Call,
    label: &'a str,
    file: io::Take<File>,
    length: u64,
    stopped: Option<ApiError>,
}

impl ProgressReader<'_> {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The outcome of the work that read from this, with a cancellation in place of the error that it caused.
    pub fn finish<T>(self, outcome: Result<T>) -> Result<T> {
        self.stopped.map_or(outcome, Err)
    }
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stopped = self
            .call
            .progress(self.label, 1.0 - self.file.limit() as f64 / self.length as f64)
            .err();
        if self.stopped.is_some() {
            return Err(io::Error::other("cancelled"));
        }
        match self.file.read(buffer)? {
            0 if !buffer.is_empty() && self.file.limit() > 0 => {
                Err(io::Error::other("a file shrank as it was read"))
            }
            read => Ok(read),
        }
    }
}

impl Deref for Call {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}
