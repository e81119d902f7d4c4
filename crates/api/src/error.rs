use std::error::Error;
use std::fmt::{self, Display};

use oascope_capture::CaptureError;
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = ApiError> = std::result::Result<T, E>;

/// What the UI branches on. Everything else about a failure is in its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    Failed,
    /// The caller broke the protocol or a limit.
    BadRequest,
    Cancelled,
    /// Going on would lose a recording.
    Unsaved,
    /// Installing the upstream metric files would help.
    MissingMetrics,
}

/// Why a command failed, in words for the user.
///
/// Any error converts to it with `?`, which is why it cannot implement `Error` itself.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ApiError {
    pub code: ErrorCode,
    pub message: String,
}

impl ApiError {
    pub(crate) fn new(code: ErrorCode, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::new(ErrorCode::Failed, message)
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, message)
    }
}

impl<E: Error + 'static> From<E> for ApiError {
    fn from(error: E) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let mut message = String::new();
        for cause in causes.map(ToString::to_string) {
            // Some errors quote their cause, and others leave it to be appended.
            if !message.contains(&cause) {
                message = if message.is_empty() { cause } else { format!("{message}: {cause}") };
            }
        }
        Self::new(code_of(&error), message)
    }
}

fn code_of(error: &(dyn Error + 'static)) -> ErrorCode {
    if let Some(CaptureError::Cancelled) = error.downcast_ref() {
        ErrorCode::Cancelled
    } else if error.to_string().contains("`oascope metrics install`") {
        // Several crates can find that a set is missing, and each names this cure.
        ErrorCode::MissingMetrics
    } else {
        ErrorCode::Failed
    }
}

impl Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Names the file in an error that does not.
pub(crate) trait OnFile<T> {
    fn on_file(self, action: &str, path: &std::path::Path) -> Result<T>;
}

impl<T, E: Display> OnFile<T> for Result<T, E> {
    fn on_file(self, action: &str, path: &std::path::Path) -> Result<T> {
        self.map_err(|error| {
            ApiError::failed(format!("cannot {action} {}: {error}", path.display()))
        })
    }
}

/// Refuses a size that the caller chose and that lies past its limit.
pub(crate) fn at_most(limit: usize, asked: usize, what: &str) -> Result<usize> {
    if asked > limit {
        return Err(ApiError::bad_request(format!(
            "{asked} {what} are more than the limit of {limit}"
        )));
    }
    Ok(asked)
}
