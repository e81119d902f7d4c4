use oascope_problem::{Curable, Problem};

/// Why a table could not be read. Messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The content is something else altogether; every other error means a table with a fault.
    #[error("no line of counter names followed by rows of numbers was found")]
    NotATable,
    #[error("the table has more than {limit}")]
    TooLarge { limit: &'static str },
    #[error("the table has a header but no rows")]
    NoRows,
    #[error("the table has no column of counter values")]
    NoCounters,
    #[error("this is {what}")]
    Refused { what: &'static str, advice: &'static str },
    #[error("line {line} may sum up other rows, or may be data")]
    PossibleTotal { line: usize },
    #[error("this CSV of oascope's does not say how much time each row measured")]
    UnknownLengths,
    #[error("this rocprofv3 table lacks its {name} column")]
    MissingColumn { name: &'static str },
    #[error("line {line}: two columns are named {name}")]
    DuplicateColumn { line: usize, name: String },
    #[error("line {line}: this dispatch already has a value of {name}")]
    DuplicateValue { line: usize, name: String },
    #[error("line {line} has {found} cells, but the header has {expected}")]
    RaggedRow { line: usize, found: usize, expected: usize },
    #[error("line {line} opens a quote that takes in the rows after it")]
    OpenQuote { line: usize },
    #[error("the row on line {line} is longer than 16 MiB")]
    OverlongRow { line: usize },
    #[error("line {line}: {text:?} in column {column} is not a number")]
    NotANumber { line: usize, column: String, text: String },
    #[error(
        "line {line}: the mark in {text:?} could be a decimal mark or a thousands separator, and no other number \
         settles it"
    )]
    AmbiguousNumber { line: usize, text: String },
}

impl Curable for TableError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::TooLarge { .. } => problem.advise("Split it, or keep fewer counters."),
            Self::NoCounters => problem.advise("Run the profiler with counter collection turned on."),
            Self::Refused { advice, .. } => problem.advise(advice),
            Self::PossibleTotal { .. } => problem.advise("If it is a total or an average, delete it. If it is data, name it otherwise, or number the rows in a column called Index."),
            Self::UnknownLengths => problem.advise("Write it again with this release, or add a column called measured_ns."),
            Self::DuplicateColumn { .. } => problem.advise("Rename or remove one."),
            Self::DuplicateValue { .. } => problem.advise("Keep each pass in a file of its own."),
            Self::RaggedRow { .. } => problem.advise("Look for a missing cell, or for a separator inside a name or number that is not in quotes."),
            Self::OpenQuote { .. } => problem.advise("Close the quote, or remove it."),
            Self::OverlongRow { .. } => problem.advise("Look there for a quote that is not closed."),
            Self::NotANumber { .. } => problem.advise("Correct it, or empty the cell if it is unknown."),
            Self::AmbiguousNumber { .. } => problem.advise("Save the table comma-separated, with decimal points and no thousands separators."),
            _ => problem,
        }
    }
}
