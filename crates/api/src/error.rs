use std::error::Error;
use std::fmt::{self, Display};

use oascope_problem::Curable;
pub use oascope_problem::{ErrorCode, Problem};
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = ApiError> = std::result::Result<T, E>;

/// Why a command failed. Any error converts to it with `?`, which is why it cannot implement `Error` itself.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ApiError {
    #[serde(flatten)]
    pub problem: Problem,
    /// The cause and the cure as one text, for programs that only pass it on.
    message: String,
}

impl ApiError {
    /// Commands fail with one of five codes. Why a device cannot be recorded has its own in `devices`.
    pub(crate) fn of(mut problem: Problem) -> Self {
        use ErrorCode::{BadRequest, Cancelled, Failed, MissingMetrics, Unsaved};

        if !matches!(problem.code, BadRequest | Cancelled | MissingMetrics | Unsaved) {
            problem.code = Failed;
        }
        Self { message: problem.to_string(), problem }
    }

    pub(crate) fn new(code: ErrorCode, cause: impl Display) -> Self {
        Self::of(Problem::new(code, cause))
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::new(ErrorCode::Failed, cause)
    }

    pub(crate) fn advise(self, text: &str) -> Self {
        Self::of(self.problem.advise(text))
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, cause)
    }
}

impl<E: Error + 'static> From<E> for ApiError {
    fn from(error: E) -> Self {
        Self::of(problem_of(&error))
    }
}

/// The problem behind an error of any type, with the context that was wrapped around it.
pub fn problem_of(error: &(dyn Error + 'static)) -> Problem {
    fn of<E: Curable + 'static>(error: &(dyn Error + 'static)) -> Option<Problem> {
        error.downcast_ref().map(E::problem)
    }
    let curable = [
        of::<Problem>,
        of::<oascope_analysis::Error>,
        of::<oascope_capture::CaptureError>,
        of::<oascope_compare::CompareError>,
        of::<oascope_export::ExportError>,
        of::<oascope_install::InstallError>,
        of::<oascope_metrics::MetricsError>,
        of::<oascope_record::Error>,
        of::<oascope_sim::Error>,
        of::<oascope_tables::TableError>,
        of::<oascope_workspace::WorkspaceError>,
    ];
    curable.iter().find_map(|of| of(error)).unwrap_or_else(|| match error.source() {
        Some(source) => problem_of(source).context(error),
        None => Problem::failed(error),
    })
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
