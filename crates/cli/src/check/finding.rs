use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The set does not load, cannot be recorded, or has a counter without a meaningful value.
    Error,
    /// It works, but perhaps not as its author meant.
    Warning,
}

#[derive(Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub line: usize,
    /// `None` for a fault of the whole file.
    pub set: Option<String>,
    pub message: String,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

impl Finding {
    pub const COLUMNS: [&str; 4] = ["severity", "line", "set", "message"];

    pub fn cells(&self) -> [String; 4] {
        let set = self.set.clone().unwrap_or_default();
        [self.severity.name().into(), self.line.to_string(), set, self.message.clone()]
    }
}
