//! Reads counter tables: Intel unitrace, rocprof v1, rocprofv3, rocprofiler-compute, and plain CSV or TSV.
//!
//! The dialect, the separator and the decimal mark are told from the content.
//!
//! ```
//! use oascope_tables::{Rule, Table};
//!
//! let table = Table::parse(b"Kernel;GpuTime[ns];XVE_ACTIVE[%]\ngemm;2000;87,5\n")?;
//! assert_eq!(table.rows[0].end_ns, 2000);
//! let active = table.column("xve_active").unwrap();
//! assert_eq!((active.values[0], active.rule), (87.5, Rule::TimeWeightedMean));
//! # Ok::<(), oascope_tables::TableError>(())
//! ```

mod builder;
mod columns;
mod error;
mod header;
mod key;
mod known;
mod layout;
mod lines;
mod number;
mod own;
mod read;
mod records;
mod rule;
mod summaries;
mod sysinfo;
mod table;
mod text;
mod timing;
mod units;

pub use error::TableError;
pub use table::{Column, Dialect, KnownCounter, Row, Rule, Table, UNTIMED_ROW_NS, Warning};
