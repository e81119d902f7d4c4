use serde::Serialize;
use ts_rs::TS;

/// Something to know before believing the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Caution {
    /// A stable word for scripts, such as `frequency-differs`.
    pub kind: String,
    pub message: String,
}

impl Caution {
    pub(crate) fn new(kind: &str, message: impl Into<String>) -> Caution {
        Caution { kind: kind.to_owned(), message: message.into() }
    }
}
