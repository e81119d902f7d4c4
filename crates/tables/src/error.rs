/// Why a table could not be read. Messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The content is something else altogether; every other error means a table with a fault.
    #[error("no line of counter names followed by rows of numbers was found")]
    NotATable,
    #[error("the table has more than {limit}; split it, or keep fewer counters")]
    TooLarge { limit: &'static str },
    #[error("the table has a header but no rows")]
    NoRows,
    #[error(
        "the table has no column of counter values; run the profiler with counter collection turned on"
    )]
    NoCounters,
    #[error(
        "this file describes a GPU and holds no counters; open the table beside it (usually pmc_perf.csv)"
    )]
    OnlySysinfo,
    #[error("this rocprofv3 table lacks its {name} column")]
    MissingColumn { name: &'static str },
    #[error("line {line}: two columns are named {name}; rename or remove one")]
    DuplicateColumn { line: usize, name: String },
    #[error(
        "line {line}: this dispatch already has a value of {name}; keep each pass in a file of its own"
    )]
    DuplicateValue { line: usize, name: String },
    #[error(
        "line {line} has {found} cells, but the header has {expected}; \
         look for a missing cell, or for a separator inside a name or number that is not in quotes"
    )]
    RaggedRow { line: usize, found: usize, expected: usize },
    #[error(
        "line {line} opens a quote that takes in the rows after it; close the quote, or remove it"
    )]
    OpenQuote { line: usize },
    #[error(
        "the row on line {line} is longer than 16 MiB; look there for a quote that is not closed"
    )]
    OverlongRow { line: usize },
    #[error(
        "line {line}: {text:?} in column {column} is not a number; correct it, or empty the cell if it is unknown"
    )]
    NotANumber { line: usize, column: String, text: String },
    #[error(
        "line {line}: the mark in {text:?} could be a decimal mark or a thousands separator, and no other number \
         settles it; save the table comma-separated, with decimal points and no thousands separators"
    )]
    AmbiguousNumber { line: usize, text: String },
}
